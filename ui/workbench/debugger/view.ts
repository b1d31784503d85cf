import { mdiClose, mdiPause, mdiPlay, mdiStepBackward, mdiStepForward } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import type { PlayInput } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import type { Entry } from '../../../protocols/session.ts';
import { quotationStyles } from '../../quotation.ts';
import { theme } from '../../theme.ts';
import { inputText } from '../../../protocols/event-text.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { Debugger } from './debugger.ts';
import type { Visit } from './machine.ts';
import type { Overview } from './queries.ts';
import { PAGE, rowsOf, type Row } from './rows.ts';
import './rule-list.ts';
import { copyList } from './step-details.ts';
import { debuggerStyles } from './styles.ts';
import { entryRow, heldRow, refusedRow, startRow, visitRow } from './trace.ts';
import { keepAsItWas, tool, widgetStyles } from './widgets.ts';

/** What is drawn. It is replaced whole, so that its parts always agree. */
interface Page extends Overview {
  history: Entry[];
  visit: Visit | undefined;
  rows: Row[];
  /** How many rows come before and after these. */
  before: number;
  after: number;
}

/** In pixels. */
const SCRUBBER_HEIGHT = 40;

function isVisited(row: Row, { kind, subject }: Visit): boolean {
  if (row.kind === 'refused') return row.refused.input === subject.input;
  return row.kind === 'entry' && kind === 'played' && row.at === subject.at;
}

/** The trace, with the controls that step through it, beside the rules. */
class PlayoutDebugger extends WorkspaceView {
  static override styles = [theme, quotationStyles, widgetStyles, debuggerStyles];

  protected readonly watched = ['snapshot', 'refused', 'tab'] as const;
  private made: Debugger | undefined;
  private page: Page | undefined;
  /** The first row of the page, or nothing to follow the game. */
  private first: number | undefined;
  private readonly unfolded = new Set<number>();
  /** The page that was last drawn. */
  private drawn: Page | undefined;
  private showsRules = false;
  private isAtEnd = true;
  private hadFocus = false;

  private get control(): Debugger {
    return (this.made ??= new Debugger(this.workspace, () => this.workspaceChanged()));
  }

  protected override workspaceChanged(): void {
    const { snapshot, refused, tab } = this.workspace.state;
    const { visit, ask } = this.control;
    if (!snapshot || tab !== 'debugger') return;
    const { history } = snapshot;
    const all = rowsOf(history, refused, this.unfolded, visit?.subject.at);
    if (visit !== this.page?.visit) {
      const index = visit ? all.findIndex(({ at }) => at >= visit.subject.at) : -1;
      const offset = index - (this.page?.before ?? 0);
      if (offset < 0 || offset >= PAGE) this.first = index < 0 ? undefined : Math.max(0, index - PAGE / 2);
    }
    const last = Math.max(0, all.length - PAGE);
    const before = Math.min(this.first ?? last, last);
    const rows = all.slice(before, before + PAGE);
    const entries = rows.flatMap(({ kind, at }) => (kind === 'entry' ? at : []));
    const show = (overview: Overview): void => {
      this.page = { ...overview, rows, before, after: last - before, history, visit };
      this.requestUpdate();
    };
    ask('overview', entries).then(show, keepAsItWas);
  }

  override willUpdate(): void {
    this.hadFocus = Boolean(this.shadowRoot?.activeElement);
  }

  override updated(): void {
    const { page, drawn, renderRoot } = this;
    const trace = renderRoot.querySelector('.trace');
    const current =
      renderRoot.querySelector<HTMLElement>('[aria-current=step]') ??
      renderRoot.querySelector<HTMLElement>('.open');
    this.drawn = page;
    if (!trace || !page) return;
    const hasMoved = page.visit !== drawn?.visit;
    // Only the trace is scrolled: the window must stay where it is.
    if (current && hasMoved)
      trace.scrollTop =
        current.offsetTop - Math.max(SCRUBBER_HEIGHT, (trace.clientHeight - current.offsetHeight) / 2);
    else if (!page.visit && page.after === 0 && (this.isAtEnd || hasMoved))
      trace.scrollTop = trace.scrollHeight;
    // A step that was chosen by keyboard takes its button with it.
    if (hasMoved && this.hadFocus && !this.shadowRoot?.activeElement)
      (current?.querySelector('button') ?? renderRoot.querySelector('button'))?.focus({
        preventScroll: true,
      });
  }

  override render(): TemplateResult {
    const { workspace, control } = this;
    const history = workspace.snapshot?.history ?? [];
    const onScroll = ({ target }: Event): void => {
      if (target instanceof Element)
        this.isAtEnd = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
    };
    return html`<div class=${classMap({ frame: true, rules: this.showsRules })}>
      ${this.toolbar(history)}
      <div class="trace" @scroll=${onScroll}>${this.page ? this.trace(this.page) : nothing}</div>
      <playout-rule-list
        .workspace=${workspace}
        .control=${control}
        .breakpoints=${control.breakpoints}
      ></playout-rule-list>
    </div>`;
  }

  private toolbar(history: Entry[]): TemplateResult {
    const { control } = this;
    const { mode, visit } = control;
    const later = visit ? history.length - visit.subject.at - Number(visit.kind === 'played') : 0;
    const canGoBack = visit ? visit.look.index + visit.subject.at > 0 : history.length > 0;
    const canStep = mode !== 'paused' || typeof this.workspace.snapshot?.nextDeadline === 'number';
    const flip = (): void => {
      this.showsRules = !this.showsRules;
      this.requestUpdate();
    };
    return html`<div class="row toolbar">
      ${
        mode === 'running'
          ? tool('Pause', mdiPause, () => control.pause(), true, 'Stop time, and hold the next move')
          : tool(later > 0 ? 'Play on from here' : 'Continue', mdiPlay, () => control.resume())
      }
      ${tool('Back', mdiStepBackward, () => control.back(), canGoBack, 'One message back')}
      ${tool('Step', mdiStepForward, () => control.forward(), canStep, 'One message forward')}
      ${visit ? tool(control.held ? 'Drop' : 'Close', mdiClose, () => control.leave(), true, 'Return to the game as it is') : nothing}
      <p class="mode" aria-live="polite">${control.failure ?? this.advice(later)}</p>
      <button class="flip" aria-pressed=${this.showsRules} @click=${flip}>Breakpoints</button>
    </div>`;
  }

  private advice(later: number): TemplateResult {
    const { mode, visit, breakpoints } = this.control;
    if (mode === 'running')
      return html`<b>Running</b
        >${breakpoints.size > 0 ? `, with ${counted(breakpoints.size, 'breakpoint')}` : ''}`;
    if (!visit) return html`<b>Paused.</b> The next move will be held.`;
    const loss = later > 0 ? ` Playing on takes back ${counted(later, 'later superstep')}.` : '';
    return html`<b>${visit.stoppedBy === undefined ? 'Stepping.' : `Stopped at ${visit.stoppedBy}.`}</b
      >${loss}`;
  }

  private trace(page: Page): TemplateResult {
    const { workspace } = this;
    const { visit, rows, before, after, start, copies, moreCopies } = page;
    const items = rows.map((row) =>
      visit && isVisited(row, visit) ? this.opened(visit) : this.row(row, page),
    );
    if (visit && !rows.some((row) => isVisited(row, visit))) {
      const index = rows.findIndex(({ kind, at }) => kind !== 'refused' && at >= visit.subject.at);
      items.splice(index < 0 ? items.length : index, 0, this.opened(visit));
    }
    const { held } = this.control;
    if (held && visit?.kind !== 'held') items.push(heldRow(this.control, this.textOf(held.subject.input)));
    const turn = (name: string, first: number | undefined): TemplateResult =>
      html`<button class="plain link" @click=${() => ((this.first = first), this.workspaceChanged())}>
        ${name}
      </button>`;
    const isResting = !visit && after === 0 && copies.length > 0;
    return html`${before > 0 ? html`<p class="row">${turn('First', 0)}${turn(`Earlier (${before})`, Math.max(0, before - PAGE))}</p>` : nothing}
      <ol aria-label="Trace">
        ${before === 0 ? startRow(workspace, start) : nothing}${items}
      </ol>
      ${after > 0 ? html`<p class="row">${turn(`Later (${after})`, before + PAGE)}${turn('Latest', undefined)}</p>` : nothing}
      ${
        items.length === 0
          ? html`<p class="empty faint">
              Play, and each message is listed here with the rule that sent it. Click the dot beside a rule to
              stop when it acts.
            </p>`
          : nothing
      }
      ${
        isResting
          ? html`<div class="waiting">
              ${copyList(workspace, 'Waiting now', copies)}
              ${moreCopies > 0 ? html`<p class="faint">and ${moreCopies} more</p>` : nothing}
            </div>`
          : nothing
      }`;
  }

  private textOf(input: PlayInput): string {
    const { snapshot } = this.workspace;
    return snapshot ? inputText(snapshot.model, input) : '';
  }

  private opened(visit: Visit): TemplateResult {
    return visitRow(this.workspace, this.control, visit, this.textOf(visit.subject.input));
  }

  private row(row: Row, { history, summaries, before }: Page): TemplateResult {
    const { workspace, control } = this;
    if (row.kind === 'refused')
      return refusedRow(workspace, control, row.refused, this.textOf(row.refused.input));
    if (row.kind === 'entry')
      return entryRow(workspace, control, row.at, history[row.at], summaries.get(row.at));
    const seconds = history
      .slice(row.at, row.end)
      .reduce((sum, { events }) => sum + Number(events[0].args?.seconds), 0);
    const unfold = (): void => {
      this.unfolded.add(row.at);
      this.first = before;
      this.workspaceChanged();
    };
    return html`<li class="superstep">
      <button class="plain faint" aria-expanded="false" @click=${unfold}>
        <span class="number" aria-hidden="true">▸</span>${counted(Number(seconds.toFixed(1)), 'second')} in
        ${counted(row.end - row.at, 'superstep')}
      </button>
    </li>`;
  }
}

customElements.define('playout-debugger', PlayoutDebugger);
