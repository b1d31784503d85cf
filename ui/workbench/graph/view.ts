import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { theme } from '../../theme.ts';
import { Channel } from '../channel.ts';
import type * as chartQueries from '../chart/queries.ts';
import { messageOf } from '../message-of.ts';
import type { Running } from '../state.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import './canvas.ts';
import type { Picked } from './canvas.ts';
import { edgeFilters, hiddenRow, nameList, neighbourRows, plainLegend, selectedEntry } from './legend.ts';
import { closeOptions, options } from './options.ts';
import type * as queries from './queries.ts';
import type { Drawing, Highlight, Settings } from './queries.ts';
import { graphStyles } from './styles.ts';

/** Nearly all charts share some property, so data edges hide the rest until they are asked for. */
const DEFAULTS: Settings = {
  group: 'communities',
  ignoreArguments: false,
  kinds: ['causal', 'unified', 'blocking', 'legality'],
  folded: [],
  around: null,
};

interface Wanted {
  running: Running;
  settings: Settings;
  selected: string | null;
}

/** How the charts depend on each other. */
export class GraphView extends WorkspaceView {
  static override styles = [theme, graphStyles];
  static override properties = {
    settings: { state: true },
    search: { state: true },
    explains: { state: true },
    shown: { state: true },
    fired: { state: true },
    failure: { state: true },
  };

  protected readonly watched = ['running', 'selected', 'fired', 'tab'] as const;
  declare private settings: Settings;
  declare private search: string;
  declare private explains: boolean;
  declare private shown: (Wanted & { drawing: Drawing; highlight: Highlight | null }) | undefined;
  declare private fired: string[];
  declare private failure: string | undefined;
  /** A worker of its own, so that neither the game nor the editor waits for a large layout. */
  private readonly worker = new Channel();
  private asked: Wanted | undefined;
  private isAsking = false;

  constructor() {
    super();
    this.settings = DEFAULTS;
    this.search = '';
    this.explains = false;
    this.fired = [];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.worker.close();
  }

  protected override workspaceChanged(changed: Changed): void {
    if (this.workspace.state.tab === 'graph' && (changed.has('fired') || changed.has('tab')))
      void this.noteFired();
  }

  protected override render(): TemplateResult {
    const { shown, failure, settings } = this;
    if (!shown) {
      const waiting = this.workspace.state.running
        ? 'Drawing the graph…'
        : 'The graph needs rules with no errors.';
      return html`<p class="faint">${failure ?? waiting}</p>`;
    }
    const { drawing, highlight } = shown;
    if (drawing.clusterOf.size === 0)
      return html`<p class="faint">There is no rule yet. Each one that you write appears here.</p>`;
    const found = this.found(drawing);
    return html`<div class="whole" @pointerdown=${closeOptions}>
      <header>
        <input
          type="search"
          aria-label="Find a chart"
          placeholder="Search"
          .value=${this.search}
          @input=${({ target }: { target: HTMLInputElement }) => (this.search = target.value)}
          @keydown=${({ key }: KeyboardEvent) => key === 'Enter' && found.length > 0 && this.go(found[0])}
        />
        ${edgeFilters(drawing, settings.kinds, (kinds) => this.change({ kinds }))}
        ${options(drawing, settings, (changes) => this.change(changes))}
      </header>
      ${failure ? html`<p>${failure} This is the last graph that could be drawn.</p>` : nothing}
      <div class="stage">
        <playout-graph-canvas
          .drawing=${drawing}
          .highlight=${highlight}
          .arrangement=${shown.settings}
          .fired=${this.fired}
          .found=${found}
          @pick=${({ detail }: CustomEvent<Picked>) => this.pick(detail)}
        ></playout-graph-canvas>
        ${highlight && shown.selected !== null ? this.neighbours(shown.selected, drawing, highlight) : nothing}
      </div>
      <footer>${this.footer(drawing, highlight, found)}</footer>
    </div>`;
  }

  protected override updated(): void {
    void this.catchUp();
  }

  private footer(
    drawing: Drawing,
    highlight: Highlight | null,
    found: string[],
  ): TemplateResult | typeof nothing {
    if (this.search.trim() === '') return highlight ? nothing : plainLegend(drawing);
    const entries = found.map((name) => ({ name }));
    return html`<div class="row">
      <span class="entry">Found ${found.length || 'none'}</span
      >${nameList('Found', entries, (name) => this.go(name))}
    </div>`;
  }

  private neighbours(selected: string, drawing: Drawing, { neighbours, hidden }: Highlight): TemplateResult {
    const { around, kinds } = this.settings;
    const tick = (label: string, isOn: boolean, toggle: () => void): TemplateResult =>
      html`<label><input type="checkbox" .checked=${isOn} @change=${toggle} />${label}</label>`;
    // A list of its own for each chart, so that it starts at the top.
    return html`${keyed(
      selected,
      html`<section aria-label="Neighbours of the selected chart">
        <div class="row legend">
          ${selectedEntry(drawing, selected)}
          ${tick('Why', this.explains, () => (this.explains = !this.explains))}
          ${tick('Neighbours only', around !== null, () => this.change({ around: around === null ? selected : null, folded: [] }))}
        </div>
        ${hiddenRow(hidden, () => this.change({ kinds: [...kinds, ...hidden.kinds] }))}
        ${neighbourRows(drawing, neighbours, (name) => this.go(name), this.explains)}
      </section>`,
    )}`;
  }

  /** The charts whose names have the words sought, then those whose sentences have. */
  private found({ clusterOf }: Drawing): string[] {
    const sought = this.search.trim().toLowerCase();
    if (sought === '') return [];
    const has = (text: string): boolean => text.toLowerCase().replace(/\s+/g, ' ').includes(sought);
    const byName = [...clusterOf.keys()].filter(has).sort((one, other) => one.length - other.length);
    const bySentence = this.shown?.running.specification.charts.filter(({ span }) => has(span.text)) ?? [];
    return [...new Set([...byName, ...bySentence.map(({ name }) => name)])];
  }

  private change(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
  }

  private pick(picked: Picked): void {
    const { folded } = this.settings;
    if (!picked) return this.workspace.set({ selected: null });
    if (picked.kind === 'node') return this.go(picked.name);
    const others = folded.filter((name) => name !== picked.name);
    this.change({ folded: others.length < folded.length ? others : [...folded, picked.name] });
  }

  private go(name: string): void {
    const cluster = this.shown?.drawing.clusterOf.get(name);
    if (cluster !== undefined && this.settings.folded.includes(cluster))
      this.pick({ kind: 'cluster', name: cluster });
    this.search = '';
    // Where only one pane fits, the first click shows the neighbours and the second the sentence.
    this.workspace.goTo(name, { stay: name !== this.workspace.state.selected });
  }

  /** The rules that sent something, and the offer that allowed the move. */
  private async noteFired(): Promise<void> {
    const { fired, snapshot } = this.workspace.state;
    const ask = this.workspace.gameQueries<typeof chartQueries>('chart');
    const isFromOutside = snapshot?.trace.some(({ rule }) => rule === null);
    const offer = isFromOutside ? await ask('lastOffer').catch(() => null) : null;
    if (fired === this.workspace.state.fired) this.fired = offer === null ? fired : [offer, ...fired];
  }

  /** One question at a time: what changes meanwhile is asked for together, after the answer. */
  private async catchUp(): Promise<void> {
    const { running, selected, tab } = this.workspace.state;
    if (!running || tab !== 'graph' || this.isAsking) return;
    const { settings, asked, shown } = this;
    if (settings.around !== null && settings.around !== selected) return this.change({ around: selected });
    if (asked?.running === running && asked.settings === settings && asked.selected === selected) return;
    const wanted = (this.asked = { running, settings, selected });
    const ask = this.worker.textQueries<typeof queries>('graph', () => running.rules);
    this.isAsking = true;
    try {
      const isDrawn = shown?.running === running && shown.settings === settings;
      const [drawing, highlight] = await Promise.all([
        isDrawn ? shown.drawing : ask('draw', settings),
        selected === null ? null : ask('highlight', settings, selected),
      ]);
      this.shown = { ...wanted, drawing, highlight };
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.isAsking = false;
    this.requestUpdate();
  }
}

customElements.define('playout-graph', GraphView);
