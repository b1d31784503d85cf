import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import type { View } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import { capitalised } from '../../panels.ts';
import { ruleLink } from '../debugger/step-details.ts';
import { valueLabel } from '../debugger/widgets.ts';
import type { Changes } from '../model/changes.ts';
import type { Workspace } from '../workspace.ts';
import type { Exchange } from './queries.ts';

/** The parts of the panel that show what the program is doing. */

const MOST_VALUES = 60;

export function face({ displays }: View, status: string): TemplateResult {
  return html`<div class="face">
    ${
      displays.length > 0
        ? html`<dl>
            ${displays.map(
              ({ label, value }) =>
                html`<div>
                  <dt>${label}</dt>
                  <dd>${value ?? '–'}</dd>
                </div>`,
            )}
          </dl>`
        : nothing
    }
    <p role="status">${status}</p>
  </div>`;
}

/** While clicks are being taken, a value's name can be clicked too. */
export function valueList(
  { state: { capture } }: Workspace,
  { values, before }: Changes,
): TemplateResult | typeof nothing {
  const all = Object.entries(values).flatMap(([object, properties]) =>
    Object.entries(properties).map(([property, value]) => ({ object, property, value })),
  );
  if (all.length === 0) return nothing;
  const items = all.slice(0, MOST_VALUES).map(({ object, property, value }) => {
    const name = `${object} ${property}`;
    const changed = before.get(object)?.has(property) ?? false;
    return html`<li>
      ${capture ? html`<button class="plain link" @click=${() => capture.take({ object, property })}>${name}</button>` : html`<span>${name}</span>`}
      <b class=${classMap({ changed, blank: value === null })}>${valueLabel(value)}</b>
    </li>`;
  });
  return html`<section class="card values" aria-label="Values">
    <h3>Values</h3>
    <ul>
      ${items}
    </ul>
    ${all.length > items.length ? html`<p class="faint">${counted(all.length - items.length, 'more value')} in the model</p>` : nothing}
  </section>`;
}

export function messageList(workspace: Workspace, exchanges: Exchange[]): TemplateResult {
  const items = exchanges.map(
    ({ event, messages, more }) =>
      html`<li>
        <b>${capitalised(event)}</b>
        <ol>
          ${more > 0 ? html`<li class="faint">${counted(more, 'earlier message')}</li>` : nothing}
          ${messages.map(
            ({ text, rule, times }) =>
              html`<li>
                <span>${text}${times > 1 ? html` <span class="tag">×${times}</span>` : nothing}</span>
                ${ruleLink(workspace, rule)}
              </li>`,
          )}
        </ol>
      </li>`,
  );
  return html`<section class="card sent" aria-label="Messages">
    <h3>Messages, latest first</h3>
    ${
      items.length > 0
        ? html`<ol>
            ${items}
          </ol>`
        : html`<p class="faint">None yet.</p>`
    }
  </section>`;
}

/** "1:05.5". */
export function clockText(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}
