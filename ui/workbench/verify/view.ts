import { mdiAutoFix, mdiChessKing, mdiSwordCross, mdiPlay, mdiShieldSearch, mdiStop } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import type { Refusal, Solution, Synthesis, Trace, Verification } from '../../../index.ts';
import type { ClaimVerdict, Coverage } from '../../../internal.ts';
import {
  coverageText,
  loopText,
  PROBLEM_TITLES,
  problemsText,
  progressText,
  prospectText,
  solutionText,
  synthesisText,
} from '../../../protocols/search-text.ts';
import type { Entry, Rules } from '../../../protocols/session.ts';
import { theme } from '../../theme.ts';
import { icon } from '../controls.ts';
import { widgetStyles } from '../debugger/widgets.ts';
import { messageOf } from '../message-of.ts';
import { playTrace } from '../play-trace.ts';
import { premises } from '../premises.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { duelCard, type Duel } from './duel.ts';
import type { Answer } from './queries.ts';
import { SearchRun } from './search-run.ts';
import { verifyStyles } from './styles.ts';

const LINES_SHOWN = 200;
/** A page has less to spare than a terminal. */
const MEGABYTES = 512;

/** Searches the states of the rules that are running, and plays what it finds on the board. */
class PlayoutVerify extends WorkspaceView {
  static override styles = [theme, widgetStyles, verifyStyles];

  protected readonly watched = ['running', 'snapshot', 'diagnostics', 'failure'] as const;
  private run: SearchRun | undefined;
  /** The game that was solved. */
  private solved: readonly Entry[] = [];
  /** The trace that was played last, and what its last event came to. */
  private played: { trace: Trace; refusal: Refusal | null } | undefined;
  /** The one that the last search followed. */
  private strategy: Rules['strategy'];
  private duel: Duel | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.run?.close();
  }

  override render(): TemplateResult | typeof nothing {
    const { run } = this;
    const { running } = this.workspace.state;
    if (!running) return nothing;
    const answer = run?.answer;
    // Playing a trace loads the same rules again.
    const isStale = run && run.rules !== running.rules && textOf(run.rules) !== textOf(running.rules);
    const { model, charts } = running.specification;
    return html`<div class="frame">
      ${this.form(
        model.players.length > 0,
        charts.some(({ watch }) => watch === 'requirement'),
      )}
      ${premises(this.workspace, run?.rules)}
      ${running.rules.strategy ? this.control(running.uncontrolled) : nothing} ${this.standing()}
      ${isStale ? html`<p class="trouble">The rules have changed since this search began.</p>` : nothing}
      ${answer && this.result(answer)}
    </div>`;
  }

  private result(answer: Answer): TemplateResult {
    if ('problems' in answer) return this.verification(answer);
    return 'realizable' in answer ? this.synthesis(answer) : this.solution(answer);
  }

  private control(uncontrolled: string | undefined): TemplateResult {
    return html`<p class=${uncontrolled ? 'trouble' : 'premise'}>
      ${uncontrolled ? `The game keeps to the default order. ${uncontrolled}` : 'The game and Verify follow the controller.'}
      <button class="plain link" @click=${() => this.playWith(undefined)}>Stop using it</button>
    </p>`;
  }

  private form(isGame: boolean, hasRequirements: boolean): TemplateResult {
    const { run } = this;
    const start = html`<button class="tool" value="verify">${icon(mdiShieldSearch)}Verify</button>
      ${hasRequirements ? html`<button class="tool" value="synthesize">${icon(mdiAutoFix)}Synthesize</button>` : nothing}
      ${isGame ? html`<button class="tool" value="solve">${icon(mdiChessKing)}Solve from here</button>` : nothing}`;
    const stop = html`<button class="tool" type="button" @click=${() => run?.stop()}>
      ${icon(mdiStop)}Stop
    </button>`;
    return html`<form class="row" aria-label="Search" @submit=${(event: SubmitEvent) => this.submit(event)}>
      <label>Depth <input type="number" name="depth" min="0" placeholder="any" /></label>
      <label>States <input type="number" name="states" min="1" placeholder="usual" /></label>
      <label><input type="checkbox" name="orders" /> Every order</label>
      ${run && run.status !== 'ended' ? stop : start}
    </form>`;
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    const { running, snapshot } = this.workspace.state;
    if (!running || !snapshot || !(event.target instanceof HTMLFormElement)) return;
    const data = new FormData(event.target);
    const [depth, states] = ['depth', 'states'].map((name) =>
      data.get(name) === '' ? undefined : Number(data.get(name)),
    );
    const { position, seed } = running.rules;
    const options = { depth, states, memory: MEGABYTES, allOrders: data.has('orders'), position, seed };
    const question = event.submitter?.getAttribute('value') ?? 'verify';
    const isControlled = question === 'verify' && !options.allOrders && !running.uncontrolled;
    this.run?.close();
    [this.solved, this.played, this.duel] = [snapshot.history, undefined, undefined];
    this.strategy = isControlled ? running.rules.strategy : undefined;
    this.run = new SearchRun(
      running.rules,
      (ask) =>
        question === 'solve'
          ? ask('solve', options, { moves: snapshot.history, seed: snapshot.seed })
          : question === 'synthesize'
            ? ask('synthesize', options)
            : ask('verify', options, this.strategy !== undefined),
      () => this.requestUpdate(),
    );
    this.requestUpdate();
  }

  private standing(): TemplateResult | typeof nothing {
    if (!this.run)
      return html`<p class="faint">
        Tries every reachable state, to find where the rules get stuck or break a claim.
      </p>`;
    const { status, failure, progress } = this.run;
    if (failure) return html`<p class="trouble" role="alert">${failure}</p>`;
    if (status === 'ended') return nothing;
    return html`<p class="row">
      <progress aria-label="Searching"></progress>${progress ? progressText(progress) : 'Starting…'}
    </p>`;
  }

  private summary(headline: string, coverage: Coverage, terminal?: number): TemplateResult {
    return html`<p aria-live="polite"><b>${headline}</b> ${coverageText(coverage, terminal).join(' ')}</p>`;
  }

  private verification(found: Verification): TemplateResult {
    const { problems, requirements, claims, idle, terminal } = found;
    return html`${this.summary(problemsText(found), found, terminal)}
    ${problems.map((problem) => this.card(PROBLEM_TITLES[problem.kind], problem.message, problem.rules, problem))}
    ${requirements.map((each) => this.verdict('Requirement', each))}
    ${claims.map((each) => this.verdict('Claim', each))}
    ${idle.length > 0 ? html`<p class="faint">Never had to act here: ${this.links(idle)}</p>` : nothing}`;
  }

  /** What is broken is among the problems. */
  private verdict(
    kind: string,
    { name, verdict, trace, replay }: ClaimVerdict,
  ): TemplateResult | typeof nothing {
    if (verdict === 'broken') return nothing;
    const title = `${kind} that ${verdict === 'holds' ? 'holds' : 'is not decided'}`;
    return this.card(title, '', [name], trace && replay && { trace, replay });
  }

  private synthesis(found: Synthesis): TemplateResult {
    const { realizable, reason = '' } = found;
    const offer = (path: string, name: string, act: () => unknown): TemplateResult =>
      html`<p><button class="tool" @click=${act}>${icon(path)}${name}</button></p>`;
    const summary = this.summary(synthesisText(found), found);
    if (realizable === null) return summary;
    if (realizable)
      return html`${summary} ${offer(mdiPlay, 'Play with the controller', () => this.playWith('synthesized'))}`;
    return html`${summary}
    ${this.duel ? duelCard(this.duel, (made) => void this.fight(made)) : offer(mdiSwordCross, 'Play the system', () => this.fight([]))}
    ${this.card('How the environment wins', reason, [], found)}`;
  }

  private card(title: string, message: string, rules: string[], trace: Trace | undefined): TemplateResult {
    const { trace: lines = [], loop } = trace ?? {};
    const hasRun = lines.length > 0 || loop !== undefined;
    const played = trace && this.played?.trace.replay === trace.replay ? this.played : undefined;
    return html`<section class="card" aria-label=${title}>
      <div class="row">
        <h3>${title}</h3>
        ${this.links(rules)}
        ${trace && hasRun ? html`<button class="tool" @click=${() => this.play(trace)}>${icon(mdiPlay)}Play it</button>` : nothing}
      </div>
      ${message ? html`<p>${message}</p>` : nothing}
      ${
        hasRun
          ? html`<ol>
              ${items(lines)}
              ${
                loop
                  ? html`<li class="loop">${loopText(loop)}</li>
                      ${items(loop)}`
                  : nothing
              }
            </ol>`
          : nothing
      }
      ${played ? html`<p class=${played.refusal ? 'trouble' : 'faint'} aria-live="polite">${playedText(played.refusal)}</p>` : nothing}
    </section>`;
  }

  private solution(solution: Solution): TemplateResult {
    const { workspace, solved } = this;
    const { history = [] } = workspace.snapshot ?? {};
    const isHere =
      history.length === solved.length && history.every(({ text }, at) => text === solved[at].text);
    return html`${this.summary(solutionText(solution), solution)}
      ${isHere ? nothing : html`<p class="faint">The game has gone on since.</p>`}
      <ul aria-label="Results of the moves">
        ${solution.moves.map(
          (move) =>
            html`<li class="row">
              <button
                class="plain link"
                ?disabled=${!isHere}
                @click=${() => workspace.send({ type: 'play', input: move })}
              >
                ${move.text}
              </button>
              <span
                >${solution.best.includes(move.text) ? html`<span class="tag">best</span>` : nothing}
                ${prospectText(move.result)}</span
              >
            </li>`,
        )}
      </ul>`;
  }

  private links(rules: string[]): TemplateResult[] {
    const { workspace } = this;
    const goTo = (rule: string): void => {
      const claim = workspace.state.running?.specification.claims.find(({ name }) => name === rule);
      if (claim) workspace.reveal(claim.span);
      else workspace.goTo(rule);
    };
    return rules.map((rule) => html`<button class="plain link" @click=${() => goTo(rule)}>${rule}</button>`);
  }

  private async play(trace: Trace): Promise<void> {
    const refusal = await playTrace(this.workspace, trace, this.run?.answer?.tick !== null, this.strategy);
    this.played = { trace, refusal };
    this.requestUpdate();
  }

  /** The moves so far were another strategy's, so a new game begins. */
  private async playWith(strategy: Rules['strategy']): Promise<void> {
    const { workspace } = this;
    await workspace.configure({ strategy, position: workspace.state.position });
    workspace.set({ isClockRunning: true });
  }

  private async fight(made: number[]): Promise<void> {
    const { run } = this;
    if (!run) return;
    try {
      const round = await run.ask('duel', made);
      await this.play(round);
      if (run === this.run) this.duel = { made, round };
    } catch (error) {
      run.failure = messageOf(error);
    }
    this.requestUpdate();
  }
}

/** A trace that is played brings its own strategy and opening, and the rules are still the same. */
function textOf(rules: Rules): string {
  return JSON.stringify({ ...rules, opening: undefined, strategy: undefined });
}

function items(lines: string[]): TemplateResult[] {
  const more = lines.length > LINES_SHOWN ? [`… and on, to ${lines.length.toLocaleString('en')}`] : [];
  return [...lines.slice(0, LINES_SHOWN), ...more].map((line) => html`<li>${line}</li>`);
}

function playedText(refusal: Refusal | null): string {
  return refusal
    ? `The board stands before the last event, which is refused. ${refusal.message}`
    : 'The board shows where it ends.';
}

customElements.define('playout-verify', PlayoutVerify);
