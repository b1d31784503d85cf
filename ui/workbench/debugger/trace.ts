import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { counted } from '../../../protocols/counted.ts';
import type { Entry } from '../../../protocols/session.ts';
import { capitalised } from '../../panels.ts';
import { showRefusal } from '../../quotation.ts';
import type { Refused } from '../state.ts';
import type { Workspace } from '../workspace.ts';
import type { Debugger } from './debugger.ts';
import type { Visit } from './machine.ts';
import type { Summary } from './queries.ts';
import { ruleLink, stepDetails } from './step-details.ts';

/** How one superstep is drawn: closed, refused, or open at a step. */

function messages(
  workspace: Workspace,
  { lines, more }: Summary,
  open?: (line: number) => void,
): TemplateResult {
  const words = (text: string, line: number): TemplateResult =>
    open
      ? html`<button class="plain" title="Go to this step" @click=${() => open(line)}>${text}</button>`
      : html`<span class="plain">${text}</span>`;
  return html`<ol>
    ${lines.map(({ text, rule }, line) => html`<li class="line">${words(text, line)}${rule ? ruleLink(workspace, rule) : nothing}</li>`)}
    ${more > 0 ? html`<li class="faint">${words(`and ${counted(more, 'more message')}`, lines.length)}</li>` : nothing}
  </ol>`;
}

export function startRow(workspace: Workspace, summary: Summary): TemplateResult | typeof nothing {
  if (summary.lines.length === 0) return nothing;
  return html`<li class="superstep">
    <span class="plain head numbered"><span class="number">0</span>The start</span
    >${messages(workspace, summary)}
  </li>`;
}

export function entryRow(
  workspace: Workspace,
  control: Debugger,
  at: number,
  { text, notation }: Entry,
  summary: Summary = { lines: [], more: 0 },
): TemplateResult {
  return html`<li class="superstep">
    <button class="plain head numbered" title="Go to this step" @click=${() => control.openEntry(at)}>
      <span class="number">${at + 1}</span>${capitalised(text)}
      ${notation && notation !== text ? html`<span class="tag">${notation}</span>` : nothing}
    </button>
    ${messages(workspace, summary, (line) => control.openEntry(at, line))}
  </li>`;
}

export function refusedRow(
  workspace: Workspace,
  control: Debugger,
  refused: Refused,
  text: string,
): TemplateResult {
  const { rule, sentence } = refused.refusal;
  return html`<li class="superstep refused line">
    <button class="plain head numbered" title="See why" @click=${() => control.openRefused(refused)}>
      <span class="number" aria-hidden="true">✕</span>${capitalised(text)} <span class="tag">refused</span>
    </button>
    ${rule && sentence ? ruleLink(workspace, rule) : nothing}
  </li>`;
}

export function heldRow(control: Debugger, text: string): TemplateResult {
  return html`<li class="superstep line">
    <button class="plain head numbered" title="Go to this move" @click=${() => control.openHeld()}>
      <span class="number"></span>${capitalised(text)} <span class="tag">not played yet</span>
    </button>
  </li>`;
}

export function visitRow(
  workspace: Workspace,
  control: Debugger,
  { kind, look }: Visit,
  title: string,
): TemplateResult {
  const { outline, index: now, step, length, refusal, failed } = look;
  const scrub = ({ target }: Event): unknown =>
    target instanceof HTMLInputElement && control.goToStep(target.valueAsNumber - 1);
  const steps = outline.map(
    ({ index, lines, more }) =>
      html`<li aria-current=${index === now ? 'step' : nothing} class=${classMap({ future: index > now })}>
        ${(lines.length > 0 ? lines : [{ text: 'time passes', rule: null }]).map(
          ({ text, rule }, line) =>
            html`<div class="line">
              <button class="plain numbered" @click=${() => control.goToStep(index)}>
                <span class="number">${line > 0 ? '' : index === now ? '▶' : index + 1}</span>${text}
              </button>
              ${rule ? ruleLink(workspace, rule) : nothing}
            </div>`,
        )}
        ${more > 0 ? html`<div class="plain faint"><span class="number"></span>and ${more} more</div>` : nothing}
        ${index === now && step ? stepDetails(workspace, step, failed, (choice) => control.choose(choice)) : nothing}
      </li>`,
  );
  return html`<li class=${classMap({ superstep: true, open: true, refused: kind === 'refused' && !step })}>
    ${
      step
        ? html`<div class="row scrubber">
            <h3>Step ${now + 1} of ${length}</h3>
            <input
              type="range"
              aria-label="Step"
              min="1"
              max=${length}
              .value=${String(now + 1)}
              @input=${scrub}
            />
            ${kind === 'held' ? html`<span class="tag">not played yet</span>` : nothing}
          </div>`
        : nothing
    }
    <ol aria-label="Steps">
      ${steps}
    </ol>

    ${refusal ? showRefusal(`Refused: ${title}`, refusal) : nothing}
  </li>`;
}
