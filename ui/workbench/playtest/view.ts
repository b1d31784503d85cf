import { mdiPlay, mdiStop } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import {
  BOTS,
  DEFAULT_EFFORT,
  type BotName,
  type PlaytestOptions,
  type PlaytestReport,
} from '../../../index.ts';
import { GAMES_WITH_BEST } from '../../../internal.ts';
import { counted } from '../../../protocols/counted.ts';
import {
  advantageText,
  branchingText,
  figure,
  lengthText,
  unfinishedText,
} from '../../../protocols/playtest-text.ts';
import { theme } from '../../theme.ts';
import { icon } from '../controls.ts';
import { widgetStyles } from '../debugger/widgets.ts';
import { premises } from '../premises.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { branchingPlot, comparisonTable, lengthPlot, outcomeTable } from './plots.ts';
import { Run } from './run.ts';
import { playtestStyles } from './styles.ts';

const BOT_LABELS: Record<BotName, string> = { random: 'Random', mcts: 'Tree search', best: 'Best' };

/** Plays many games of the rules that are running, and plots how they went. */
class PlayoutPlaytest extends WorkspaceView {
  static override styles = [theme, widgetStyles, playtestStyles];

  protected readonly watched = ['running', 'diagnostics', 'failure'] as const;
  private run: Run | undefined;
  /** The last report under other rules than those of the run. */
  private earlier: PlaytestReport | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.run?.stop();
  }

  override render(): TemplateResult | typeof nothing {
    const { run, workspace } = this;
    const { running } = workspace.state;
    if (!running) return nothing;
    const { players } = running.specification.model;
    if (players.length === 0 && !run?.isRunning)
      return html`<p class="frame faint">A playtest needs a game, and these rules have no players.</p>`;
    const report = run?.report?.();
    return html`<div class="frame">
      ${this.form(players)} ${premises(workspace, run?.rules)}
      ${run ? this.standing(run, report) : html`<p class="faint">Bots play many games, to show who wins and which rules never fire.</p>`}
      ${run && run.rules !== running.rules ? html`<p class="wrong">The rules have changed since this playtest began.</p>` : nothing}
      ${report ? this.findings(report) : nothing}
    </div>`;
  }

  private form(players: string[]): TemplateResult {
    const field = (label: string, name: string, least: number, usual: string): TemplateResult =>
      html`<label
        ><span>${label}</span><input type="number" name=${name} min=${least} placeholder=${usual}
      /></label>`;
    const [action, path] = this.run?.isRunning ? ['Stop', mdiStop] : ['Run', mdiPlay];
    return html`<form
      class="row"
      aria-label="Playtest"
      @submit=${(event: SubmitEvent) => this.submit(event, players)}
    >
      ${field('Games', 'games', 1, '1000')}
      ${players.map(
        (player) =>
          html`<label>
            <span>${player}</span>
            <select name="bot" aria-label="${player}'s bot">
              ${BOTS.map((bot) => html`<option value=${bot}>${BOT_LABELS[bot]}</option>`)}
            </select>
          </label>`,
      )}
      ${field('Search effort', 'effort', 1, String(DEFAULT_EFFORT))}
      ${field('Most moves', 'maxMoves', 1, 'usual')} ${field('Seed', 'seed', 0, 'any')}
      <button class="tool" ?formnovalidate=${this.run?.isRunning}>${icon(path)}${action}</button>
    </form>`;
  }

  private submit(event: SubmitEvent, players: string[]): void {
    event.preventDefault();
    const rules = this.workspace.state.running?.rules;
    if (this.run?.isRunning) return this.run.stop();
    if (!rules || !(event.target instanceof HTMLFormElement)) return;
    const data = new FormData(event.target);
    const [games, effort, maxMoves, seed = rules.seed] = ['games', 'effort', 'maxMoves', 'seed'].map(
      (name) => (data.get(name) === '' ? undefined : Number(data.get(name))),
    );
    const bots = Object.fromEntries(
      players.map((player, index) => [player, data.getAll('bot')[index] as BotName]),
    );
    const options = { games, effort, maxMoves, seed, bots, position: rules.position };
    const learning = async (): Promise<PlaytestOptions> => {
      if (!Object.values(bots).includes('best')) return options;
      return {
        ...options,
        games: games ?? GAMES_WITH_BEST,
        learnt: await (await this.workspace.driver.tutor()).ready(),
      };
    };
    if (this.run?.rules !== rules) this.earlier = this.run?.report?.() ?? this.earlier;
    this.run = new Run(rules, learning(), () => this.requestUpdate());
    this.requestUpdate();
  }

  private standing({ failure, isRunning, games }: Run, report: PlaytestReport | undefined): TemplateResult {
    const played = report?.games ?? 0;
    if (isRunning)
      return html`<p class="row">
        <progress aria-label="Games played" max=${games || 1} value=${played}></progress>
        ${games > 0 ? `${figure(played)} of ${figure(games)}` : 'Starting…'}
      </p>`;
    if (failure) return html`<p class="wrong" role="alert">${failure}</p>`;
    const count = `${played === games && report ? 'Played' : 'Stopped after'} ${counted(played, 'game')}`;
    return html`<p aria-live="polite">${count}${report ? `, with seed ${report.seed}` : ''}.</p>`;
  }

  private findings(report: PlaytestReport): TemplateResult {
    const [{ neverFired, untried }, { earlier }] = [report, this];
    const seating = ({ bots, effort }: PlaytestReport): string => JSON.stringify([bots, effort]);
    const links = (rules: string[]): TemplateResult[] =>
      rules.map(
        (rule) => html`<button class="plain link" @click=${() => this.workspace.goTo(rule)}>${rule}</button>`,
      );
    return html`<section class="card" aria-label="Results">
        ${outcomeTable(report)} ${unfinishedText(report).map((line) => html`<p class="faint">${line}</p>`)}
        ${advantageText(report).map((line) => html`<p>${line}</p>`)}
      </section>
      ${earlier && seating(earlier) === seating(report) ? comparisonTable(earlier, report) : nothing}
      <section class="card" aria-label="Never fired">
        <h3>Never fired</h3>
        <p>${neverFired.length > 0 ? links(neverFired) : 'None.'}</p>
        ${untried.length > 0 ? html`<p class="faint">Not tried, since bots take no actions: ${links(untried)}</p>` : nothing}
      </section>
      <section class="card half" aria-label="Moves in a game">
        <h3>Moves in a game</h3>
        ${lengthPlot(report)}
        <p>${lengthText(report)}</p>
      </section>
      <section class="card half" aria-label="Legal moves">
        <h3>Legal moves</h3>
        ${branchingPlot(report)}
        <p>${branchingText(report)}</p>
      </section>`;
  }
}

customElements.define('playout-playtest', PlayoutPlaytest);
