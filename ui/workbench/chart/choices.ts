import { html, nothing, type TemplateResult } from 'lit';
import { oneLine, type Chart, type Specification, type Uses } from '../../../index.ts';

/** The ways to get to a chart. */

type Go = (name: string) => void;

const HOW: Record<Uses['groups'][number]['how'], string> = {
  use: 'Used by',
  'use indirectly': 'Through other definitions',
  write: 'Changed by',
  read: 'Read by',
  name: 'Takes part in',
};

function bySection({ charts, examples }: Specification): [string, Chart[]][] {
  const sections = new Map<string, Chart[]>();
  for (const chart of [...charts, ...examples]) {
    const section = chart.section || (chart.kind === 'example' ? 'Examples' : 'Rules');
    if (!sections.get(section)?.push(chart)) sections.set(section, [chart]);
  }
  return [...sections];
}

function row(title: string, buttons: TemplateResult[]): TemplateResult {
  return html`<div class="row" role="group" aria-label=${title}>
    <span class="faint">${title}</span>
    <div class="names">${buttons}</div>
  </div>`;
}

export function chartMenu(specification: Specification, selected: string, go: Go): TemplateResult {
  const option = ({ name }: Chart): TemplateResult =>
    html`<option value=${name} .selected=${name === selected}>${name}</option>`;
  return html`<select
    aria-label="Chart"
    @change=${({ target }: { target: HTMLSelectElement }) => go(target.value)}
  >
    ${bySection(specification).map(
      ([section, charts]) => html`<optgroup label=${section}>${charts.map(option)}</optgroup>`,
    )}
  </select>`;
}

export function chartIndex(specification: Specification, go: Go): TemplateResult {
  const sections = bySection(specification);
  if (sections.length === 0)
    return html`<p class="faint">
      There is no rule yet. Write one, such as <q>When the user presses the button, the bell rings</q>, and it
      is drawn here.
    </p>`;
  const button = ({ name, span }: Chart): TemplateResult =>
    html`<button title=${oneLine(span.text)} @click=${() => go(name)}>${name}</button>`;
  return html`<section aria-label="All charts">
    <h2>Choose a chart <span class="faint">or put the cursor in a rule</span></h2>
    ${sections.map(([section, charts]) => row(section, charts.map(button)))}
  </section>`;
}

export function useList(sentence: string, uses: Uses[], go: Go): TemplateResult {
  const button = (name: string): TemplateResult => html`<button @click=${() => go(name)}>${name}</button>`;
  const listed = ({ subject, groups }: Uses): TemplateResult => {
    const used = groups.filter(({ charts }) => charts.length > 0);
    return html`<h2>${subject}</h2>
      ${used.map(({ how, charts }) => row(HOW[how], charts.map(button)))}
      ${used.length === 0 ? html`<p class="faint">No rule uses it.</p>` : nothing}`;
  };
  return html`<section aria-label="Uses">
    <p class="faint"><q>${oneLine(sentence)}</q> is not a rule, so it has no chart of its own.</p>
    ${uses.map(listed)}
  </section>`;
}
