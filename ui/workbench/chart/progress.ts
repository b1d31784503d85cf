import { html, nothing, type TemplateResult } from 'lit';
import { oneLine, type Chart, type Cut, type LiveCopy } from '../../../index.ts';
import type { ChartKind } from '../../../internal.ts';
import type { Run } from './queries.ts';

/** Where a chart's copies stand and stood: as cuts to draw, and in words. */

const MOST_LINES = 100;

const NO_COPIES: Partial<Record<ChartKind, string>> = {
  offer: 'An offer: it says what may be played, and has no live copies.',
  action: 'An offer that holds at any time. It has no live copies.',
  prohibition: 'A prohibition: it is always in force, and has no live copies.',
  exception: 'An exception: it is always in force.',
  example: 'An example: a scenario that must be possible. It takes no part in play.',
};

function textsOf(bindings: LiveCopy['bindings']): Record<string, string> {
  return Object.fromEntries(
    Object.entries(bindings).map(([name, value]) => [name, String(value ?? 'nothing')]),
  );
}

export function cutsOf(copies: readonly LiveCopy[], run: Run | null): Cut[] {
  return [
    ...copies.map(({ element, bindings }) => ({ element, bindings: textsOf(bindings) })),
    ...(run?.stops ?? []).map(({ element, bindings, fate }) => ({
      element,
      bindings: textsOf(bindings),
      past: fate,
    })),
  ];
}

function list<Item>(
  title: string,
  items: readonly Item[],
  line: (item: Item) => TemplateResult,
): TemplateResult {
  const rest = items.length - MOST_LINES;
  return html`<h2>${title}</h2>
    <ul aria-label=${title}>
      ${items.slice(0, MOST_LINES).map((item) => html`<li>${line(item)}</li>`)}
      ${rest > 0 ? html`<li>and ${rest} more</li>` : nothing}
    </ul>`;
}

function copyLine({ span, hot, bindings }: LiveCopy): TemplateResult {
  const values = Object.entries(textsOf(bindings)).map(([name, value]) => `${name} = ${value}`);
  const bound = values.length > 0 ? `, with ${values.join(', ')}` : '';
  return html`${hot ? 'Hot' : 'Cold'} at <q>${oneLine(span.text)}</q>${bound}`;
}

/** Each copy in full, since a cut has room for one line. */
export function copyList(copies: readonly LiveCopy[]): TemplateResult | typeof nothing {
  return copies.length > 0 ? list('Live copies', copies, copyLine) : nothing;
}

export function sentList(run: Run | null): TemplateResult | typeof nothing {
  if (!run || run.sent.length < 2) return nothing;
  return list('Sent', run.sent, (text) => html`<q>${text}</q>`);
}

function runWords({ cause, stops, sent, truncated }: Run, isAlive: boolean): TemplateResult {
  const idle = stops.length > 0 || isAlive ? 'it sent nothing' : 'it was not triggered';
  const more = sent.length > 1 ? ` and ${sent.length - 1} more` : '';
  const did = sent.length > 0 ? html`it sent <q>${sent[0]}</q>${more}` : idle;
  return html`After <q>${cause}</q> ${did}${truncated ? ', in the steps that were followed' : ''}.`;
}

/** `moment` names the debugger's step, if one is shown in the place of the game at rest. */
export function summary(
  { kind }: Chart,
  copies: readonly LiveCopy[],
  run: Run | null,
  moment: string | undefined,
): TemplateResult {
  if (run?.isOffered) return html`<b>It allowed</b> <q>${run.cause}</q>. An offer has no live copies.`;
  const idle = NO_COPIES[kind];
  if (idle && copies.length === 0 && !run?.sent.length) return html`${idle}`;
  const count = `${copies.length || 'No'} live ${copies.length > 1 ? 'copies' : 'copy'}.`;
  if (moment !== undefined) return html`${moment}: <b>${count}</b>`;
  const story = run ? runWords(run, copies.length > 0) : 'Play, and its progress is drawn here.';
  return html`<b>${count}</b> ${story}`;
}
