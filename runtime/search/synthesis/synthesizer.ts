import { isRefusal } from '../../game/admission.ts';
import type { Request } from '../../game/choosers.ts';
import type { Controller } from '../../game/strategies.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import type { Note } from '../../machine/support.ts';
import { Ledger, TIME, type Debt } from '../runs/debts.ts';
import type { Edge, Node } from '../runs/run-graph.ts';
import { brokenIn } from '../states/breaches.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { Search, unrepeatable } from '../states/search.ts';
import { beginningOf, type Origin } from '../states/starts.ts';
import { type Running, type SpaceOptions, type Transition, EXCLUDED } from '../states/state-space.ts';
import { traceOf, type Trace } from '../states/trace.ts';
import { describeFault, faultIn, faultOf } from '../verify/faults.ts';
import { Arena, Driver } from './arena.ts';
import { Contest } from './contest.ts';
import { TableController } from './controller.ts';
import { courseOf, Follower, linesOf, type Course, type Line, type Round } from './duel.ts';
import { Stretch } from './stretch.ts';
import type { Engine } from '../../game/engine.ts';
import { momentName } from './moments.ts';
import { Table } from '../../game/table.ts';
import { quote } from '../../game/refusals.ts';

/** Where the system cannot meet them, the trace is a run in which it holds out as long as it can. */
export interface Synthesis extends Coverage, Trace {
  /** Whether the system can always meet its requirements. Null says that a bound came first. */
  realizable: boolean | null;
  /** If it can: the strategy that does. */
  controller?: Controller;
  /** If it cannot: how the trace ends, and a game against the outside's winning strategy, after these choices for the system. */
  reason?: string;
  duel?: (choices: readonly number[]) => Round;
}

/** Builds the game from the verifier's states and transitions, and solves it. */
export class Synthesizer extends Search<Synthesis> {
  private readonly arena = new Arena(this.memory);
  private readonly ledger: Ledger;
  private readonly isByRegions: boolean;
  private readonly stretch: Stretch;
  /** Only to name events. */
  private readonly names: Table;
  /** The first node that the walk from the current state has added. */
  private firstNew = 0;
  private hasMove = false;
  private hasTransition = false;

  constructor(origin: Origin, engine: Engine, options: SearchOptions & SpaceOptions) {
    super(origin, { ...options, allOrders: false });
    this.isByRegions = options.clock === 'regions';
    this.ledger = new Ledger(this.codec.copies, this.isByRegions);
    this.stretch = new Stretch(this.arena, this.ledger, this.machine.store, () => this.space.lasts);
    this.names = new Table(engine, 'oldest');
    this.steer = (run) => {
      const own = new Set<Node>();
      this.stretch.beginRun();
      return new Driver(this.machine, (requests) => this.explore(requests, run, own));
    };
  }

  protected found(id: number): void {
    this.arena.at(id);
  }

  protected override started(id: number): void {
    this.arrive(this.endAt(id, this.space.table.startNotes));
  }

  protected override startRefused(): void {
    this.arrive(this.arena.failure);
  }

  protected override entered(): void {
    const { arena } = this;
    const node = arena.at(this.current);
    if (this.current === 0) this.vouch(!this.limits.has('chance'));
    node.debts = this.stretch.setOut(node);
    this.firstNew = arena.nodes.length;
    this.hasMove = this.hasTransition = false;
  }

  /** What comes after a broken requirement cannot change the answer, and may have no end. */
  protected override keeps(): boolean {
    if (!brokenIn(this.machine, this.space.notes, 'requirement')) return true;
    this.stepped(ABSENT);
    return false;
  }

  protected override stepped(to: number): void {
    this.noteTransition();
    this.arrive(this.endAt(to, this.space.notes));
  }

  protected override refused(outcome: number): void {
    if (faultIn(this.space, outcome) === undefined) return;
    this.noteTransition();
    if (!this.space.steerer) this.stretch.beginRun();
    this.arrive(this.arena.failure);
  }

  protected override excluded(): void {
    this.noteTransition();
  }

  protected override left(): void {
    const { space, arena, machine } = this;
    const from = this.stretch.outset;
    from.isWhole = !space.isPartial && space.unlisted.sampled.size === 0;
    this.vouch(from.isWhole);
    const canMove = this.hasMove || machine.isOver || !from.isWhole;
    const isStuck =
      !canMove && !this.hasTransition && (machine.turn !== 0 || machine.prepared.offers.length > 0);
    if (isStuck) arena.link(from, arena.failure, from.debts, true);
    else if (space.canIdle(canMove)) arena.link(from, from, from.debts, true);
  }

  protected answer(coverage: Coverage): Synthesis {
    const { arena } = this;
    if (this.size === 0 && !this.limits.has('chance')) this.vouch(true);
    arena.close();
    const owed = new Set(arena.states.flatMap(({ debts }) => [...debts]));
    const goals = [...this.ledger.all].filter(([, debt]) => owed.has(debt) && !debt.isFair);
    const fairness = [TIME, ...[...owed].filter(({ isFair }) => isFair)];
    const solve = (fatal: Node[]): Contest =>
      new Contest(
        arena.nodes,
        fatal,
        goals.map(([, debt]) => debt),
        fairness,
      );
    const wary = solve([arena.failure, arena.unknown]);
    const open = { ...coverage, ...traceOf({}, []) };
    if (!wary.lost.has(arena.root)) {
      // A controller must know every moment at which an event can come.
      const isExact = coverage.tick === null || (this.isByRegions && this.space.clock.isRegular);
      const controller = isExact
        ? this.controllerOf(
            wary,
            goals.map(([name]) => name),
          )
        : undefined;
      return { ...open, realizable: controller ? true : null, controller };
    }
    const hopeful = arena.unknown.into.length > 0 ? solve([arena.failure]) : wary;
    if (!hopeful.lost.has(arena.root) || this.isByRegions) return { ...open, realizable: null };
    const { outcome, trace, loop, replay } = this.roundOf(courseOf(arena, hopeful));
    const duel = (choices: readonly number[]): Round => this.roundOf(courseOf(arena, hopeful, choices));
    return { ...coverage, realizable: false, reason: outcome, trace, ...(loop && { loop }), replay, duel };
  }

  /** A moment that has been seen is not gone into again. One that comes round within its own superstep is left open. */
  private explore(requests: Request[], { branches, isTime }: Running, own: Set<Node>): number | undefined {
    const { arena, ledger } = this;
    const name = momentName(this.machine, this.codec, requests, isTime);
    const known = arena.moments.get(name);
    const moment =
      known ?? arena.addMoment(name, requests.length, ledger.setOf([TIME, ...ledger.now().keys()]));
    if (this.stretch.outset !== arena.root) this.noteTransition();
    if (own.has(moment)) this.limits.add('orders');
    this.arrive(own.has(moment) ? arena.unknown : moment);
    if (known && branches.isOnNewGround) return undefined;
    own.add(moment);
    const place = branches.choose(requests.length);
    this.stretch.takeOption(moment.out[place].to);
    return place;
  }

  private noteTransition(): void {
    this.hasTransition = true;
    this.hasMove ||= this.space.role === 'move';
  }

  /** Says of the moments that have just been explored whether they were explored whole. */
  private vouch(isWhole: boolean): void {
    const { nodes, failure, unknown } = this.arena;
    for (const node of nodes.slice(this.firstNew))
      if (node.state === undefined && node !== failure && node !== unknown) node.isWhole = isWhole;
  }

  private endAt(state: number, notes: Note[]): Node {
    const { arena } = this;
    if (brokenIn(this.machine, notes, 'requirement')) return arena.failure;
    return state === ABSENT ? arena.unknown : arena.at(state);
  }

  private arrive(to: Node): void {
    this.arena.link(this.stretch.from, to, this.stretch.keptTo(to));
  }

  private controllerOf(contest: Contest, goals: string[]): Controller {
    const { arena } = this;
    const table = new Map<string, number[]>();
    for (const [name, moment] of arena.moments) {
      if (contest.lost.has(moment) || moment.out.length === 0) continue;
      const places = contest.choicesAt(moment).map((index) => arena.placeOf(moment.out[index]));
      if (places.some((place) => place > 0)) table.set(name, places);
    }
    return new TableController(goals, table, this.size > 0 ? this.space.clock.beat : 0, this.machine.layout);
  }

  /** Plays a course in a real game. */
  private roundOf({ legs: [opening, ...legs], loop }: Course): Round {
    const { arena, machine, stretch } = this;
    const follower = new Follower(arena, stretch, this.names);
    this.steer = ({ isTime }) => {
      stretch.beginRun();
      follower.beginRun();
      return new Driver(machine, (requests) =>
        follower.choose(arena.moments.get(momentName(machine, this.codec, requests, isTime)), requests),
      );
    };
    follower.leg = opening;
    stretch.setOut(arena.root);
    return this.fromStart((start): Round | undefined => {
      const { found } = start;
      const notes = isRefusal(found) ? undefined : this.space.table.startNotes;
      if (
        (!isRefusal(found) && this.isExcluded(found) && !follower.pending) ||
        !follower.endsAt(notes ? this.endAt(this.find(), notes) : arena.failure)
      )
        return undefined;
      if (follower.pending)
        return {
          ...traceOf({}, []),
          happened: linesOf(follower.pending.happened),
          choices: follower.choices,
        };
      const happened: (Line | number)[] = isRefusal(found) ? [] : [...found.startTrace];
      const transitions: Transition[] = [];
      let outcome = isRefusal(found)
        ? `The program cannot start. ${faultOf(found).message}`
        : this.breachText(notes);
      for (const leg of legs) {
        const played = this.playLeg(follower, leg);
        happened.push(...played.happened);
        if (played.transition) transitions.push(played.transition);
        outcome = played.outcome;
      }
      const choices = follower.choices;
      if (loop) outcome = endlessText(loop.debt);
      const repeated = loop && transitions.splice(loop.from - 1);
      return {
        ...traceOf(beginningOf(start), transitions, repeated),
        happened: linesOf(happened),
        choices,
        ...(choices.length === 0 && { outcome: outcome ?? 'No event can come from here on.' }),
      };
    });
  }

  private playLeg(
    follower: Follower,
    leg: Edge[],
  ): { transition?: Transition; happened: (Line | number)[]; outcome?: string } {
    const { space, arena } = this;
    let played: ReturnType<Synthesizer['playLeg']> | undefined;
    // With this, each run keeps its notes.
    space.summarise = () => 0;
    follower.leg = leg;
    this.stretch.setOut(leg[0].from);
    space.walk((result) => {
      if (!space.steerer) follower.beginRun();
      const isFault = result !== COMMITTED && result !== EXCLUDED && faultIn(space, result) !== undefined;
      const end =
        result === COMMITTED ? this.endAt(this.find(), space.notes) : isFault ? arena.failure : undefined;
      if (!follower.endsAt(end)) return false;
      const wait = space.isTime ? [space.waited] : [];
      const transition = space.transition();
      const entries = space.steerer
        ? space.table.entriesOf(space.notes)
        : [{ text: transition.text, rule: null }];
      const outcome = isFault ? describeFault(space, result).message : this.breachText(space.notes);
      played = follower.pending
        ? { happened: [...wait, ...follower.pending.happened] }
        : { transition, happened: [...wait, ...entries], outcome };
      return true;
    });
    if (!played) throw unrepeatable();
    return played;
  }

  private breachText(notes: Note[] | undefined): string | undefined {
    const chart = brokenIn(this.machine, notes, 'requirement');
    return chart && `${chart.name} is broken: ${quote(chart.span)}.`;
  }
}

function endlessText({ cut }: Debt): string | undefined {
  return cut && `It can go on so for ever, and ${cut.chart.chart.name} never gets ${quote(cut.span)}.`;
}
