import { mdiCancel, mdiPlay } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import type { LiveCopy, Span, Step } from '../../../index.ts';
import { icon } from '../controls.ts';
import type { Workspace } from '../workspace.ts';
import { valueLabel } from './widgets.ts';

/** What can happen next at one step, and why the rest cannot. */

const MOST_LISTED = 50;

/** Leads to a rule's sentence, or to these words in it. */
export function ruleLink(workspace: Workspace, rule: string, words?: Span): TemplateResult {
  const go = (): void => {
    workspace.goTo(rule);
    if (words) workspace.reveal(words);
  };
  return html`<button class="plain link" title="Go to the sentence" @click=${go}>${rule}</button>`;
}

function group(title: string, items: TemplateResult[]): TemplateResult | typeof nothing {
  if (items.length === 0) return nothing;
  return html`<section aria-label=${title}>
    <h3>${title}</h3>
    <ul>
      ${items.slice(0, MOST_LISTED)}
    </ul>
    ${items.length > MOST_LISTED ? html`<p class="faint">and ${items.length - MOST_LISTED} more</p>` : nothing}
  </section>`;
}

export function copyList(workspace: Workspace, title: string, copies: LiveCopy[]): ReturnType<typeof group> {
  return group(
    title,
    copies.map(
      ({ rule, span, hot, bindings }) =>
        html`<li class="line">
          <span class="words">
            <q>${span.text}</q> <span class="tag">${hot ? 'hot' : 'cold'}</span>
            ${Object.entries(bindings).map(([label, value]) => html` <span class="tag">${label} = ${valueLabel(value)}</span>`)}
          </span>
          ${ruleLink(workspace, rule, span)}
        </li>`,
    ),
  );
}

export function stepDetails(
  workspace: Workspace,
  step: Step,
  failed: LiveCopy[],
  choose: (index: number) => void,
): TemplateResult {
  const enabled = step.enabled.map(
    ({ event, rule }, index) =>
      html`<li class="line">
        <button
          class="tool choice"
          title="Send this next"
          aria-label="Send next: ${event.text}"
          @click=${() => choose(index)}
        >
          ${icon(mdiPlay)}${event.text}
        </button>
        ${ruleLink(workspace, rule)}
      </li>`,
  );
  const blocked = step.blocked.map(
    ({ event, rule, by, span }) =>
      html`<li class="line">
        <span class="words blocked">
          ${icon(mdiCancel)} ${event.text}<br />
          <span class="faint">blocked by</span>${ruleLink(workspace, by, span)}<q>${span.text}</q>
        </span>
        ${ruleLink(workspace, rule)}
      </li>`,
  );
  if (enabled.length + blocked.length + step.copies.length + failed.length === 0)
    return html`<div class="details faint">No rule asks for anything more.</div>`;
  return html`<div class="details">
    ${group('Enabled', enabled)} ${group('Blocked', blocked)}
    ${copyList(workspace, 'Live copies', step.copies)}
    ${copyList(workspace, 'Closed by a false test', failed)}
  </div>`;
}
