import { createActor } from 'xstate';
import { ELAPSE, type Chart, type PlayInput, type Refusal } from '../../../index.ts';
import type { Refused } from '../state.ts';
import { messageOf } from '../message-of.ts';
import type { Changed, Workspace } from '../workspace.ts';
import { followed, type Breakpoints } from './breakpoints.ts';
import { debuggerMachine, type Visit } from './machine.ts';
import type * as queries from './queries.ts';
import type { Subject } from './queries.ts';

const LAST = Number.MAX_SAFE_INTEGER;

/** What the debugger does to a workspace. It draws nothing. */
export class Debugger {
  breakpoints: Breakpoints = new Map();
  /** Why the last command failed. */
  failure: string | undefined;
  readonly ask;
  private readonly workspace: Workspace;
  private readonly notify: () => void;
  private readonly actor = createActor(debuggerMachine);
  /** Commands run one after another, so that none starts from a step that another is leaving. */
  private queue: Promise<unknown> = Promise.resolve();
  /** What the debugger plays itself has already been past the breakpoints. */
  private isPlaying = false;
  private hasStoppedClock = false;
  /** The messages that were chosen by hand on the way to a refusal. */
  private readonly refusedChoices = new WeakMap<Refusal, number[]>();
  private wantedStep = 0;
  private seed: number | undefined;
  /** Those that the breakpoints are of. */
  private charts: Chart[];

  constructor(workspace: Workspace, notify: () => void) {
    this.workspace = workspace;
    this.notify = notify;
    this.charts = workspace.state.running?.specification.charts ?? [];
    this.ask = workspace.gameQueries<typeof queries>('debugger');
    this.actor.start().subscribe(() => this.publish());
    workspace.set({ hold: async (input) => (await this.inTurn(() => this.hold(input))) ?? false });
    workspace.subscribe((changed) => this.follow(changed));
  }

  get mode(): 'running' | 'paused' | 'stepping' {
    const { value } = this.actor.getSnapshot();
    return value === 'stepping' ? value : value.resting;
  }

  get visit(): Visit | undefined {
    return this.actor.getSnapshot().context.visit;
  }

  /** The move that has yet to be played, whichever superstep is shown. */
  get held(): Visit | undefined {
    return this.actor.getSnapshot().context.held;
  }

  toggleBreakpoint(rule: string): void {
    const others = [...this.breakpoints].filter(([other]) => other !== rule);
    this.breakpoints = new Map(this.breakpoints.has(rule) ? others : [...others, [rule, undefined]]);
    this.notify();
  }

  pause(): void {
    this.actor.send({ type: 'pause' });
  }

  /** Goes back to the game as it is. A held move is dropped. */
  leave(): void {
    this.actor.send({ type: 'leave' });
  }

  /** Plays on from the step that is shown, to the next breakpoint. */
  resume(): void {
    void this.inTurn(async () => {
      const { visit } = this;
      if (visit && (await this.stopIn(visit.kind, visit.subject, visit.look.index + 1))) return;
      const held = visit && this.heldAfter(visit);
      if (held && (await this.stopIn('held', held, 0))) return;
      if (held) await this.keep({ kind: 'held', subject: held, look: await this.ask('look', held, 0) });
      else if (visit) await this.keep(visit);
      this.actor.send({ type: 'run' });
    });
  }

  forward(): void {
    void this.inTurn(async () => {
      const { visit } = this;
      const { history = [], nextDeadline = null } = this.workspace.snapshot ?? {};
      if (!visit) {
        if (nextDeadline === null) return this.pause();
        return this.show('held', this.now({ verb: ELAPSE, args: { seconds: nextDeadline } }), 0);
      }
      const { kind, subject, look } = visit;
      if (look.index + 1 < look.length) return this.show(kind, subject, look.index + 1);
      const held = this.heldAfter(visit);
      if (held) return this.show('held', held, 0);
      const next = kind === 'played' ? subject.at + 1 : subject.at;
      if (kind !== 'held' && next < history.length) return this.show('played', this.played(next), 0);
      if (kind === 'held') await this.keep(visit);
      this.pause();
    });
  }

  back(): void {
    void this.inTurn(async () => {
      const { visit } = this;
      if (visit && visit.look.index > 0) return this.show(visit.kind, visit.subject, visit.look.index - 1);
      const at = (visit?.subject.at ?? this.workspace.snapshot?.history.length ?? 0) - 1;
      if (at >= 0) await this.show('played', this.played(at), LAST);
    });
  }

  /** Of the steps that a dragged slider passes while one is being fetched, only the last is shown. */
  goToStep(index: number): void {
    this.wantedStep = index;
    void this.inTurn(async () => {
      const { visit, wantedStep } = this;
      if (visit && wantedStep === index) await this.show(visit.kind, visit.subject, index);
    });
  }

  openHeld(): void {
    void this.inTurn(async () => this.held && this.show('held', this.held.subject, this.held.look.index));
  }

  /** Shows an entry of the history: at its event, or at one of the messages that the system sent in it. */
  openEntry(at: number, line?: number): void {
    void this.inTurn(async () => {
      const subject = this.played(at);
      await this.show(
        'played',
        subject,
        line === undefined ? 0 : await this.ask('stepOfLine', subject, line),
      );
    });
  }

  openRefused({ at, earlier, input, refusal }: Refused, stoppedBy?: string): void {
    const choices = this.refusedChoices.get(refusal) ?? [];
    // Rules that never settle are understood from their beginning, and other refusals from their end.
    const index = refusal.kind === 'step-limit' ? 0 : LAST;
    void this.inTurn(() => this.show('refused', { at, earlier, input, choices }, index, stoppedBy));
  }

  /** Sends one of the enabled messages next. The superstep is then another, which has yet to be played. */
  choose(choice: number): void {
    void this.inTurn(async () => {
      const { subject, look, kind } = this.visit ?? {};
      if (!subject || !look?.step || !kind) return;
      const made = look.choices.slice(0, look.step.choicesMade);
      if (look.step.enabled.length < 2 || look.choices[made.length] === choice)
        return this.show(kind, subject, look.index + 1);
      await this.show('held', { ...subject, choices: [...made, choice] }, look.index + 1);
    });
  }

  private inTurn<Result>(command: () => Promise<Result>): Promise<Result | undefined> {
    const result = this.queue.then(command).then(
      (value) => ((this.failure = undefined), value),
      (error: unknown) => void (this.failure = messageOf(error)),
    );
    this.queue = result.then(this.notify);
    return result;
  }

  /** The held move, if it is what follows this superstep. */
  private heldAfter({ kind, subject }: Visit): Subject | undefined {
    const held = this.held?.subject;
    return kind !== 'held' && held?.at === subject.at + Number(kind === 'played') ? held : undefined;
  }

  private now(input: PlayInput): Subject {
    const { history = [], pending = [] } = this.workspace.snapshot ?? {};
    return { at: history.length, earlier: pending, input, choices: [] };
  }

  private played(at: number): Subject {
    const { events = [], choices = [] } = this.workspace.snapshot?.history[at] ?? {};
    return { at, earlier: [], input: events, choices };
  }

  private async show(
    kind: Visit['kind'],
    subject: Subject,
    index: number,
    stoppedBy?: string,
  ): Promise<void> {
    const look = await this.ask('look', subject, index);
    this.actor.send({ type: 'show', visit: { kind, subject, look, stoppedBy } });
    if (stoppedBy !== undefined) this.workspace.set({ selected: stoppedBy, tab: 'debugger' });
  }

  private async stopIn(kind: Visit['kind'], subject: Subject, from: number): Promise<boolean> {
    const stop = await this.ask('nextStop', subject, [...this.breakpoints.keys()], from);
    if (stop) await this.show(kind, subject, stop.index, stop.rule);
    return stop !== undefined;
  }

  private async hold(input: PlayInput): Promise<boolean> {
    this.leave();
    if (this.mode === 'running' && this.breakpoints.size === 0) return false;
    const subject = this.now(input);
    const first = await this.ask('firstNewStep', subject);
    if (first < 0) return false;
    if (this.mode === 'running') return this.stopIn('held', subject, first);
    await this.show('held', subject, first);
    this.workspace.set({ tab: 'debugger' });
    return true;
  }

  /** Makes this superstep the last of the game. What came after it is taken back. */
  private async keep({ kind, subject, look }: Visit): Promise<void> {
    const { workspace } = this;
    const { at } = subject;
    const length = kind === 'played' ? at + 1 : at;
    this.isPlaying = true;
    if (length < (workspace.snapshot?.history.length ?? 0)) await workspace.send({ type: 'go-back', length });
    if (kind === 'held' && look.refusal) {
      this.refusedChoices.set(look.refusal, subject.choices);
      workspace.noteRefusal({ input: subject.input, refusal: look.refusal });
    } else if (kind === 'held')
      await workspace.send({ type: 'replay', events: look.events, choices: look.choices });
    this.isPlaying = false;
  }

  private publish(): void {
    const { workspace, visit, mode } = this;
    const { step, index = 0, length = 0 } = visit?.look ?? {};
    const caption = `Step ${index + 1} of ${length}: ${step?.happened[0]?.text ?? 'time passes'}`;
    const controls = [
      { name: 'Back', act: () => this.back() },
      { name: 'Step', act: () => this.forward() },
      { name: 'Close', act: () => this.leave() },
    ];
    if (visit?.kind === 'held' || (visit && this.heldAfter(visit)))
      controls[2] = { name: 'Continue', act: () => this.resume() };
    else if (this.held) controls[2] = { name: 'To the held move', act: () => this.openHeld() };
    const shownStep = step && {
      caption,
      controls,
      view: step.view,
      state: step.state,
      copies: step.copies,
      acts: visit?.look.acts ?? [],
    };
    const wasStopped = this.hasStoppedClock;
    this.hasStoppedClock = mode !== 'running' && (wasStopped || workspace.state.isClockRunning);
    workspace.set({
      shownStep: shownStep ?? null,
      isClockRunning: mode === 'running' && (wasStopped || workspace.state.isClockRunning),
    });
    this.notify();
  }

  private follow(changed: Changed): void {
    const { snapshot, shownStep, isClockRunning, refused, running } = this.workspace.state;
    if (changed.has('running') && running) {
      const { charts } = running.specification;
      this.breakpoints = followed(this.breakpoints, this.charts, charts, running.rules.sources);
      this.charts = charts;
      this.notify();
    }
    if (this.isPlaying || !snapshot) return;
    const { visit } = this;
    const isNewGame = this.seed !== undefined && this.seed !== snapshot.seed;
    this.seed = snapshot.seed;
    if (changed.has('isClockRunning') && isClockRunning && this.mode !== 'running') {
      this.actor.send({ type: 'run' });
    } else if (visit) {
      const reach = Math.max(visit.subject.at + Number(visit.kind === 'played'), this.held?.subject.at ?? 0);
      const isGone = reach > snapshot.history.length;
      const isDismissed = changed.has('shownStep') && !shownStep && visit.look.step;
      if (isNewGame || isGone || isDismissed || changed.has('position') || changed.has('earlier'))
        this.leave();
      else if (changed.has('running')) this.revisit(visit);
    } else if (changed.has('refused')) {
      const last = refused.at(-1);
      const rule = last?.refusal.rules.find((name) => this.breakpoints.has(name));
      if (last && last.refusal.kind !== 'not-offered' && rule !== undefined && !changed.has('snapshot'))
        this.openRefused(last, rule);
    } else if (changed.has('snapshot') && snapshot.trace[0]?.verb === ELAPSE) {
      // Time passes in the worker, where nothing can hold it, so its breakpoints are met afterwards.
      const subject = this.played(snapshot.history.length - 1);
      if (snapshot.trace.some(({ rule }) => rule !== null && this.breakpoints.has(rule)))
        void this.inTurn(async () => this.visit ?? this.stopIn('played', subject, 0));
    }
  }

  /** Under new rules the same event may go another way. */
  private revisit({ kind, subject, look }: Visit): void {
    const again = kind === 'played' ? this.played(subject.at) : { ...subject, choices: [] };
    void this.inTurn(() => this.show(kind, again, look.index));
  }
}
