import { css, html, nothing, type TemplateResult } from 'lit';
import type { Value } from '../../../index.ts';
import { icon } from '../controls.ts';

/** What the debugger, the model and the panel have in common. */

/** Disabled for the eye and the ear only, so that it keeps the focus when its last use is spent. */
export function tool(
  name: string,
  path: string,
  act: () => void,
  isEnabled = true,
  hint?: string,
): TemplateResult {
  return html`<button
    class="tool"
    title=${hint ?? nothing}
    aria-disabled=${!isEnabled}
    @click=${() => isEnabled && act()}
  >
    ${icon(path)}${name}
  </button>`;
}

/** For a query that fails because the worker is lost. The page reports that, so a view need not. */
export function keepAsItWas(): void {}

export function valueLabel(value: Value | undefined): string {
  return String(value ?? 'nothing');
}

export function searchField(label: string, text: string, change: (text: string) => void): TemplateResult {
  return html`<input
    type="search"
    aria-label=${label}
    placeholder=${label}
    .value=${text}
    @input=${({ target }: Event) => target instanceof HTMLInputElement && change(target.value)}
  />`;
}

export function includesText(text: string, sought: string): boolean {
  return text.toLowerCase().includes(sought.trim().toLowerCase());
}

export const widgetStyles = css`
  :host {
    --tinted: color-mix(in srgb, var(--accent) 11%, var(--card));
    font-size: 0.875rem;
  }
  button,
  select,
  input {
    min-height: 2rem;
    padding: 0.15rem 0.6rem;
  }
  input:not([type='checkbox']) {
    min-width: 0;
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    background: var(--card);
    color: inherit;
    font: inherit;
  }
  svg:not(.token) {
    flex: none;
    width: 1.15rem;
    height: 1.15rem;
    fill: currentColor;
  }
  .tool {
    display: inline-flex;
    align-items: center;
    gap: 0.3rem;
    white-space: nowrap;
  }
  .tool[aria-disabled='true'] {
    background: none;
    opacity: 0.45;
    cursor: default;
  }
  [inert] {
    opacity: 0.55;
  }
  .plain {
    min-height: 1.6rem;
    padding: 0 0.35rem;
    border: 0;
    border-radius: 0.35rem;
    background: none;
    text-align: left;
  }
  .link {
    color: var(--accent);
    font-size: 0.8rem;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem;
  }
  .premise {
    flex-basis: 100%;
    grid-column: 1 / -1;
    padding-left: 0.5rem;
    border-left: 4px solid var(--accent);
    overflow-wrap: anywhere;
  }
  .faint {
    color: var(--faint);
  }
  .tag {
    padding: 0 0.45rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    color: var(--faint);
    font-size: 0.72rem;
    font-weight: 400;
    white-space: nowrap;
  }
  h3 {
    margin: 0;
    color: var(--faint);
    font-size: 0.72rem;
    font-weight: 600;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  ol,
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  @media (pointer: coarse) {
    button,
    select,
    input,
    .plain {
      min-height: 2.25rem;
    }
  }
`;
