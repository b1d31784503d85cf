import { html, nothing, type TemplateResult } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import type { EdgeKind, Relation } from '../../../index.ts';
import type { Drawing, Highlight } from './queries.ts';

/** The legend does the work too: its edges are the filters, and its colours list the charts that have them. */

const MOST_NAMES = 40;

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

export const firedEntry = html`<span class="entry"><span class="fired-sample"></span>fired</span>`;

export function plainLegend(drawing: Drawing): TemplateResult {
  return html`<div class="row legend">
    <span class="faint">Select a chart to see</span>
    <span class="entry">${sample(drawing, 'upstream')}what it depends on</span>
    <span class="entry">${sample(drawing, 'downstream')}what depends on it</span>
    ${firedEntry}
  </div>`;
}

export function nameList(label: string, names: string[], go: (name: string) => void): TemplateResult {
  const rest = names.length - MOST_NAMES;
  return html`<div class="names" role="group" aria-label=${label}>
    ${names.slice(0, MOST_NAMES).map((name) => html`<button @click=${() => go(name)}>${name}</button>`)}
    ${rest > 0 ? html`<span class="entry faint">and ${rest} more</span>` : nothing}
  </div>`;
}

export function selectedEntry(drawing: Drawing, name: string): TemplateResult {
  return html`<span class="entry chosen">${sample(drawing, 'selected')}<b class="chosen">${name}</b></span>`;
}

export function neighbourRows(
  drawing: Drawing,
  { upstream, downstream, unified }: Highlight['neighbours'],
  go: (name: string) => void,
): TemplateResult {
  const row = (entry: EdgeKind | Relation, words: string, names: string[]): TemplateResult =>
    html`<div class="row neighbours">
      <span class="entry">${sample(drawing, entry)}${words}: ${names.length || 'none'}</span>
      ${nameList(words, names, go)}
    </div>`;
  return html`${row('upstream', 'Depends on', upstream)} ${row('downstream', 'Depended on by', downstream)}
  ${unified.length > 0 ? row('unified', 'Unified with', unified) : nothing}`;
}
