import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Chart, Uses } from '../../../index.ts';
import { theme } from '../../theme.ts';
import { messageOf } from '../message-of.ts';
import type { Running } from '../state.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import { chartIndex, chartMenu, useList } from './choices.ts';
import './diagram.ts';
import type { Phrase } from './diagram.ts';
import { copyList, cutsOf, sentList, summary } from './progress.ts';
import type * as queries from './queries.ts';
import { chartStyles } from './styles.ts';

const KEY = html`<details>
  <summary>How to read a chart</summary>
  <ul>
    <li>
      Time runs down. Each upright line is an object; a dashed one stands for whichever object binds it.
    </li>
    <li>Whenever what is in the dashed hexagon happens, what is in the box below it follows.</li>
    <li>A solid arrow is sent by this chart. A dashed one is waited for.</li>
    <li>Hot (red, with a filled head or a thick outline) must happen. Cold (blue, hollow or thin) may.</li>
    <li>
      A solid line across is a live copy's cut. A dotted one is where a copy stood during the last move.
    </li>
    <li>In the debugger, what the chart does in the step that is shown is ringed.</li>
  </ul>
</details>`;

/** The editor has no file that holds its sentence. */
function standardRule({ span }: Chart): TemplateResult {
  return html`<p class="standard">A standard rule: <q>${span.text}</q>.</p>`;
}

/** The selected sentence as a live sequence chart, or else the way to one. */
export class ChartView extends WorkspaceView {
  static override styles = [theme, chartStyles];
  static override properties = { life: { state: true }, uses: { state: true }, failure: { state: true } };

  protected readonly watched = [
    'running',
    'selected',
    'statement',
    'snapshot',
    'shownStep',
    'pointed',
    'tab',
  ] as const;
  /** With the chart that it is about, so that it is never drawn on another. */
  declare private life: (queries.Life & { chart: Chart }) | undefined;
  declare private uses: { text: string; found: Uses[] } | undefined;
  declare private failure: string | undefined;
  private isAsking = false;
  private isStale = false;

  protected override workspaceChanged(changed: Changed): void {
    if (changed.size === 1 && changed.has('pointed')) return;
    if (changed.has('selected') || changed.has('statement')) this.scrollTop = 0;
    this.isStale = true;
    void this.catchUp();
  }

  protected override render(): TemplateResult {
    const { running, statement } = this.workspace.state;
    if (!running) return html`<p class="faint">Charts are drawn once the rules have no errors.</p>`;
    const chart = statement ? undefined : this.workspace.selectedChart;
    if (chart) return this.showChart(chart, running);
    const uses = statement && this.uses;
    return html`${uses ? useList(uses.text, uses.found, this.go) : nothing}
    ${guard([running], () => chartIndex(running.specification, this.go))}`;
  }

  private showChart(chart: Chart, { specification, rules }: Running): TemplateResult {
    const { workspace } = this;
    const { shownStep, pointed } = workspace.state;
    const life = this.life?.chart === chart ? this.life : undefined;
    const copies = shownStep?.copies.filter(({ rule }) => rule === chart.name) ?? life?.copies ?? [];
    const run = shownStep ? null : (life?.run ?? null);
    return html`<header>
        ${guard([chart], () => chartMenu(specification, chart.name, this.go))}
        <p>
          ${this.failure ?? (life || shownStep ? summary(chart, copies, run, shownStep?.caption) : nothing)}
        </p>
      </header>
      ${rules.sources.some(({ file }) => file === chart.span.file) ? nothing : standardRule(chart)}
      <playout-chart-diagram
        .chart=${chart}
        .model=${specification.model}
        .cuts=${cutsOf(copies, run)}
        .pointed=${pointed}
        .current=${shownStep?.acts.flatMap(({ rule, span }) => (rule === chart.name ? span : [])) ?? []}
        @point=${({ detail }: CustomEvent<Phrase | null>) => workspace.set({ pointed: detail })}
        @reveal=${({ detail }: CustomEvent<Phrase | null>) => detail && workspace.reveal(detail)}
      ></playout-chart-diagram>
      <footer>${copyList(copies)}${sentList(run)}${KEY}</footer>`;
  }

  private readonly go = (name: string): void => {
    this.workspace.set({ statement: null });
    this.workspace.goTo(name, { stay: true });
  };

  /** One question at a time, so that a fast clock cannot queue them up before the player's moves. */
  private async catchUp(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale && this.workspace.state.tab === 'chart') {
      this.isStale = false;
      this.failure = await this.ask().then(() => undefined, messageOf);
    }
    this.isAsking = false;
  }

  private async ask(): Promise<void> {
    const { running, statement } = this.workspace.state;
    const chart = this.workspace.selectedChart;
    const ask = this.workspace.gameQueries<typeof queries>('chart');
    if (!running) return;
    if (statement) {
      const { text = '' } = running.rules.sources.find(({ file }) => file === statement.file) ?? {};
      const found = await ask('uses', statement);
      this.uses = { text: text.slice(statement.start, statement.end), found };
    } else if (chart) this.life = { ...(await ask('lifeOf', chart.name)), chart };
  }
}

customElements.define('playout-chart', ChartView);
