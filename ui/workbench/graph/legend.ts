import { html, nothing, type TemplateResult } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import type { Relation } from '../../../index.ts';
import type { EdgeKind } from '../../../internal.ts';
import type { Drawing, Highlight, Neighbour } from './queries.ts';

/** The legend does the work too: its edges are the filters, and its colours list the charts that have them. */

const MOST_NAMES = 200;

function sample({ legend }: Drawing, entry: EdgeKind | Relation): TemplateResult {
  return html`<span aria-hidden="true">${unsafeHTML(legend.get(entry)?.svg)}</span>`;
}

export function edgeFilters(
  drawing: Drawing,
  chosen: EdgeKind[],
  choose: (kinds: EdgeKind[]) => void,
): TemplateResult {
  const filter = (kind: EdgeKind): TemplateResult => {
    const others = chosen.filter((other) => other !== kind);
    const isOn = chosen.includes(kind);
    return html`<label title=${drawing.legend.get(kind)?.meaning ?? ''}>
      <input type="checkbox" .checked=${isOn} @change=${() => choose(isOn ? others : [...others, kind])} />
      ${kind}${sample(drawing, kind)}
    </label>`;
  };
  return html`<div class="kinds" role="group" aria-label="Kinds of edge">${drawing.kinds.map(filter)}</div>`;
}

export function plainLegend(drawing: Drawing): TemplateResult {
  return html`<div class="row legend">
    <span class="faint">Select a chart to see</span>
    <span class="entry">${sample(drawing, 'upstream')}what it depends on</span>
    <span class="entry">${sample(drawing, 'downstream')}what depends on it</span>
    <span class="entry"><span class="fired-sample"></span>fired</span>
  </div>`;
}

/** With `explains`, each name has its reasons beside it, and not only under the pointer. */
export function nameList(
  label: string,
  entries: Neighbour[],
  go: (name: string) => void,
  explains = false,
): TemplateResult {
  const rest = entries.length - MOST_NAMES;
  const entry = ({ name, reasons = [] }: Neighbour): TemplateResult =>
    html`<button title=${reasons.join('\n') || nothing} @click=${() => go(name)}>${name}</button>${
        explains ? reasons.map((reason) => html`<p class="reason">${reason}</p>`) : nothing
      }`;
  return html`<div class="names" role="group" aria-label=${label}>
    ${entries.slice(0, MOST_NAMES).map(entry)}
    ${rest > 0 ? html`<span class="entry faint">and ${rest} more</span>` : nothing}
  </div>`;
}

export function selectedEntry(drawing: Drawing, name: string): TemplateResult {
  return html`<span class="entry chosen">${sample(drawing, 'selected')}<b class="chosen">${name}</b></span>`;
}

export function hiddenRow(
  { count, kinds }: Highlight['hidden'],
  show: () => void,
): TemplateResult | typeof nothing {
  if (count === 0) return nothing;
  return html`<div class="row hidden">
    <span>${count} more hidden by the ${[...kinds].join(', ')} ${kinds.size > 1 ? 'filters' : 'filter'}</span>
    <button aria-label="Show the hidden neighbours" @click=${show}>Show</button>
  </div>`;
}

export function neighbourRows(
  drawing: Drawing,
  { upstream, downstream, unified }: Highlight['neighbours'],
  go: (name: string) => void,
  explains: boolean,
): TemplateResult {
  const row = (entry: EdgeKind | Relation, words: string, entries: Neighbour[]): TemplateResult =>
    html`<div class="neighbours">
      <span class="entry">${sample(drawing, entry)}${words}: ${entries.length || 'none'}</span>
      ${nameList(words, entries, go, explains)}
    </div>`;
  return html`${row('upstream', 'Depends on', upstream)} ${row('downstream', 'Depended on by', downstream)}
  ${unified.length > 0 ? row('unified', 'Unified with', unified) : nothing}`;
}
