import { css, html, type TemplateResult } from 'lit';

/** Small parts that the frame's elements share. */

export function icon(path: string): TemplateResult {
  return html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
}

/** Its name is shown beside the icon where there is room, unless it is `bare`. */
export function toolButton(
  name: string,
  path: string,
  act: () => void,
  { bare = false, disabled = false } = {},
): TemplateResult {
  return html`<button class="tool" title=${name} aria-label=${name} ?disabled=${disabled} @click=${act}>
    ${icon(path)}${bare ? '' : html`<span>${name}</span>`}
  </button>`;
}

export interface TabItem<Key> {
  key: Key;
  label: string | TemplateResult;
}

/** One stop for Tab, with the arrows, Home and End within it. */
export function tabList<Key>(
  name: string,
  tabs: TabItem<Key>[],
  current: Key,
  choose: (key: Key) => void,
): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    const at = tabs.findIndex(({ key }) => key === current);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    if (!(event.key in moves) || !(event.currentTarget instanceof HTMLElement)) return;
    const next = (moves[event.key] + tabs.length) % tabs.length;
    event.preventDefault();
    choose(tabs[next].key);
    event.currentTarget.querySelectorAll('button')[next].focus();
  };
  return html`<div role="tablist" aria-label=${name} @keydown=${onKey}>
    ${tabs.map(
      ({ key, label }) =>
        html`<button
          role="tab"
          aria-selected=${key === current}
          tabindex=${key === current ? 0 : -1}
          @click=${() => choose(key)}
        >
          ${label}
        </button>`,
    )}
  </div>`;
}

export const controlStyles = css`
  [hidden] {
    display: none !important;
  }
  button,
  select,
  input {
    min-height: 2rem;
    padding-block: 0.15rem;
  }
  input,
  textarea {
    padding: 0.3rem 0.5rem;
    border: 1px solid var(--line);
    border-radius: 0.4rem;
    background: var(--card);
    color: inherit;
    font: inherit;
  }
  button svg {
    flex: none;
    width: 1.15rem;
    fill: currentColor;
  }
  .tool {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 0.35rem;
    padding-inline: 0.5rem;
    border-color: transparent;
    white-space: nowrap;
  }
  .tool:not(:hover) {
    background: none;
  }
  button.main:enabled {
    border-color: transparent;
    background: var(--accent);
    color: var(--card);
    font-weight: 600;
  }
  .strip {
    display: flex;
    flex: none;
    align-items: center;
    padding-right: 0.25rem;
    border-bottom: 1px solid var(--line);
    background: var(--ground);
  }
  [role='tablist'] {
    display: flex;
    flex: 1;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  [role='tab'] {
    flex: none;
    min-height: 2.35rem;
    border: none;
    border-radius: 0;
    color: var(--faint);
    white-space: nowrap;
    outline-offset: -2px;
  }
  [role='tab']:not(:hover) {
    background: none;
  }
  [role='tab'][aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--ink);
    font-weight: 600;
  }
  .banner {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem 0.5rem;
    padding: 0.35rem 0.75rem;
    border-left: 4px solid var(--tone, var(--accent));
    background: color-mix(in srgb, var(--tone, var(--accent)) 10%, var(--card));
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }
  .banner.trouble {
    --tone: var(--wrong);
  }
  .banner > p {
    flex: 1 1 12rem;
    margin: 0;
  }
  dialog {
    width: min(34rem, 100vw - 1.5rem);
    max-width: none;
    padding: 1.1rem 1.25rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--card);
    color: inherit;
    box-shadow: 0 12px 40px #0005;
  }
  dialog::backdrop {
    background: #0005;
  }
  dialog h2 {
    margin: 0;
    font-size: 1.1rem;
  }
  form {
    display: grid;
    gap: 0.7rem;
  }
  form p {
    margin: 0;
    font-size: 0.875rem;
  }
  form label {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
    align-items: center;
    gap: 0.75rem;
    overflow-wrap: anywhere;
  }
  [type='checkbox'] {
    justify-self: start;
  }
  .answers {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0.5rem;
  }
`;
