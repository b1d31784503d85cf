import { CHANCE } from '../../../charts/model/meanings.ts';
import { seedState } from '../../machine/chance.ts';
import { elapseEvent, moveOf } from '../../game/event-text.ts';
import type { Move } from '../../game/events.ts';
import { CHANCE_STATE, CLOCK } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import { FIRST_ARGUMENT, NO_PARENT } from '../../machine/move-list.ts';
import { isAtCut } from '../../game/refusals.ts';
import {
  COMMITTED,
  CROWDED,
  ENDLESS,
  FORBIDDEN,
  PAUSED,
  REFUSED,
  UNDECIDED,
  type Chooser,
} from '../../machine/scheduler.ts';
import type { Note } from '../../machine/support.ts';
import type { Table } from '../../game/table.ts';
import { choicesOf } from '../../game/transaction-choices.ts';
import { KEEP, DISCARD } from '../../machine/transactions.ts';
import { Branches } from './branches.ts';
import { Clock } from './clock.ts';
import { Draws } from './draws.ts';
import { isOpenToSender, listingsOf, playerOf, type Listing, type Role } from './listed-events.ts';
import { Orders } from './orders.ts';
import { StateCodec } from './state-codec.ts';
import { UnlistedEvents } from './unlisted-events.ts';
import { regionGauge } from './regions.ts';
import { brokenIn, breachesIn } from './breaches.ts';

/** Why some transitions were left out: outcomes of chance, orders, ways to finish a move, or moments in time. */
export type Gap = 'chance' | 'orders' | 'continuations' | 'timing';

/** One transaction, as `game.replay` takes it. */
export interface Transition extends Move {
  choices: number[];
}

/** An outcome beside the scheduler's: the transition breaks an assumption, so it does not happen. */
export const EXCLUDED = -1;

/** One run of a transaction, for whoever makes the system's choices in it. */
export interface Running {
  branches: Branches;
  /** Is shared by the runs of one transaction. */
  earlier: Set<string>;
  isTime: boolean;
  /** What tells a moment from another with the same state. */
  more(): number[];
  /** Tries the transaction out. */
  transact?: () => number;
}

/** Makes the system's choices in one run, and keeps them so that it can be run again. */
export interface Steerer extends Chooser {
  readonly order: number[];
}

/** Is called with the state as a transition leaves it, unless that was refused. True ends the walk, and keeps the state. */
export type Visit = (outcome: number) => boolean;

/** Looks at the moments that a transition passes through. */
export interface Lookout {
  /** What it has seen in the run so far. A run that is begun again cuts this back. */
  readonly seen: number[];
  /** Is called before each message of a run, with those that have been sent. */
  beforeMessage?: (sent: Note[]) => void;
  /** Is called where a move waits for another player, or for a player who has seen what chance gave. */
  atRest(): void;
}

export interface SpaceOptions {
  /** Follows every order in which the system may send its messages, and not just the default. */
  allOrders?: boolean;
  /** Visits some other orders too, only to compare them with the default. */
  comparesOrders?: boolean;
  /** Seconds. */
  tick?: number;
  /** Lets time pass in every way that it can, rather than by ticks: see `Clock`. Traces cannot be made. */
  clock?: 'blurred' | 'regions';
  /** Lets no time pass. */
  isTimeless?: boolean;
}

/** Runs for one event, over all its outcomes, orders and continuations. */
const MOST_RUNS = 200_000;
/** Those for other orders, where they are only compared. */
const MOST_COMPARED = 200;
/** What one that goes on to a limit counts for. */
const ENDLESS_RUN = MOST_RUNS / 3;
/** After so many outcomes that are too rare to follow, the rest are not looked at. */
export const MOST_TOO_RARE = 20;
/** Where the outcomes cannot all be followed, those of so many seeds are. */
export const SEEDS_SAMPLED = 8;

/** Every transition from the state that a game is in: each event from outside, with each outcome of chance, and time. */
export class StateSpace {
  /** The game that has the machine. */
  table: Table;
  readonly codec: StateCodec;
  readonly unlisted: UnlistedEvents;
  readonly clock: Clock;
  private readonly options: SpaceOptions;
  private readonly isWatched: boolean;
  readonly hasAssumptions: boolean;
  private readonly allOrders: boolean;
  /** Whether any order but the default is visited. */
  readonly reorders: boolean;
  readonly gaps = new Set<Gap>();
  /** Whether the last walk left something out. */
  isPartial = false;
  /** The transactions that went on to the limit on steps or on copies. */
  endless = 0;
  /** Differs for each event from outside, and is the same for all its runs. */
  event = 0;
  /** Of the transition being visited: the journal's length before it, the milliseconds it let pass, and its order. */
  mark = 0;
  waited = 0;
  orders: Orders | undefined;
  role: Role = 'move';
  /** What happened in it, if the search follows that. */
  notes: Note[] = [];
  /** Set by a search that follows what happens: all that it makes of the part of a superstep so far. */
  summarise: ((notes: Note[]) => number) | undefined;
  lookout: Lookout | undefined;
  /** Set by a search in which the system does not keep to the default order, and the one that it gave last. */
  steer: ((run: Running) => Steerer | undefined) | undefined;
  steerer: Steerer | undefined;
  /** A wait to try besides the usual ones, in milliseconds. */
  extraWait = 0;

  private readonly machine: Machine;
  private readonly listings: Listing[];
  private readonly branches = new Branches();
  private readonly draws = new Draws(this.branches);
  private readonly hasChance: boolean;
  private visit: Visit = () => false;
  /** The last event of the transition being visited. */
  entry = NO_PARENT;
  /** The real seed of this run, if chance is not being taken apart. */
  private seed: number | undefined;
  private tooRare = 0;
  private runsLeft = 0;
  private commits = 0;

  /** The table's game must have the machine. */
  constructor(table: Table, codec: StateCodec, options: SpaceOptions) {
    const { allOrders = false, comparesOrders = false, tick, isTimeless = false } = options;
    const { machine } = table;
    const drawing = machine.prepared.analysis.footprints.filter(({ reads }) => reads.has(CHANCE));
    this.table = table;
    this.machine = machine;
    this.codec = codec;
    this.unlisted = new UnlistedEvents(table);
    this.allOrders = allOrders;
    this.reorders = allOrders || comparesOrders;
    this.listings = listingsOf(machine);
    this.clock = new Clock(machine, codec.copies, tick, isTimeless);
    this.options = options;
    this.hasChance = drawing.length > 0;
    const { charts } = machine.prepared.analysis.specification;
    this.isWatched = charts.some(({ watch }) => watch);
    this.hasAssumptions = charts.some(({ watch }) => watch === 'assumption');
    if (options.clock === 'regions') {
      codec.copies.gauge = regionGauge(this.clock.beat);
      if (!this.clock.isRegular) this.gaps.add('timing');
    }
    // What is on offer is worked out apart from any transaction, so a trace could not fix it.
    if (drawing.some(({ chart }) => chart.kind === 'offer' || chart.kind === 'prohibition'))
      this.gaps.add('chance');
  }

  /** Whether the transition being visited drew on chance. */
  get drew(): boolean {
    return this.seed !== undefined || this.draws.wasUsed;
  }

  /** Whether it is in an order that the search does not follow. */
  get isOnlyCompared(): boolean {
    return this.orders !== undefined && !this.allOrders;
  }

  get isByRegions(): boolean {
    return this.options.clock === 'regions';
  }

  /** Whether it is the passing of time. */
  get isTime(): boolean {
    return this.entry === NO_PARENT;
  }

  /** Whether a run of such transitions goes on for ever. A player who only takes one action after another has yet to move. */
  get lasts(): boolean {
    return this.isTime ? this.waited > 0 : this.machine.turn !== 0 && this.role !== 'action';
  }

  /** The player who sent its last event, or 0. */
  get player(): number {
    return this.isTime ? 0 : this.playerAt(this.entry);
  }

  /** The player who sent its first event, or 0. */
  get firstPlayer(): number {
    return this.isTime ? 0 : this.playerAt(this.machine.list.chain(this.entry)[0]);
  }

  /** The transition being visited. */
  transition(): Transition {
    const move =
      this.entry === NO_PARENT ? moveOf([elapseEvent(this.waited / 1000)]) : this.table.moveAt(this.entry);
    const seed = this.seed ?? (this.draws.wasUsed ? this.draws.findSeed() : undefined);
    return { ...move, choices: choicesOf(seed, (this.orders ?? this.steerer)?.order ?? []) };
  }

  /** Whether the present state can last for ever. A player who has a move makes one in the end. */
  canIdle(hasMove: boolean): boolean {
    const { isOver, turn } = this.machine;
    return isOver || (this.clock.untilDeadline === Infinity && (turn === 0 || !hasMove));
  }

  /** A quick look, by trials. Only a walk can show that there is none. */
  seemsToHaveTransition(): boolean {
    const { list, store, legality } = this.machine;
    const [from, mark] = [list.top, store.top];
    this.machine.code.moves(this.machine.turn);
    const found = list.top > from && legality.anyCompletes(from);
    store.rollback(mark);
    return found;
  }

  /** Visits each transition. Gives whether a visit ended the walk. */
  walk(visit: Visit): boolean {
    const { list } = this.machine;
    const from = list.top;
    this.visit = visit;
    this.isPartial = false;
    this.waited = 0;
    const isEnded =
      !this.machine.isOver && (this.listings.some(this.walkListed) || this.walkUnlisted() || this.walkTime());
    list.top = from;
    return isEnded;
  }

  private readonly walkListed = (listing: Listing): boolean => {
    const { list, store } = this.machine;
    const [from, mark] = [list.top, store.top];
    listing.list();
    store.rollback(mark);
    list.dropRepeats(from);
    this.role = listing.role;
    for (let at = from, end = list.top; at < end; at += list.stride)
      if (listing.isSifted ? this.walkEvent(at) : this.walkOffered(at)) return true;
    return false;
  };

  private walkUnlisted(): boolean {
    const { list, store, turn } = this.machine;
    const [from, mark] = [list.top, store.top];
    for (const event of this.unlisted.events) {
      const at = this.unlisted.propose(this.table, event);
      const isEarly = at !== undefined && (this.playerAt(at) || turn) !== turn;
      this.role = isEarly && event.role === 'move' ? 'aside' : event.role;
      if (at !== undefined && this.walkOffered(at)) return true;
      store.rollback(mark);
      list.top = from;
    }
    return false;
  }

  /** What a "cannot" forbids does not happen. What only comes too early for some rule is visited, as refused. */
  private walkOffered(at: number): boolean {
    const { list, code, transactions, prepared } = this.machine;
    const site = code.blocked(list.events, at);
    if (site === 0) {
      const signature = list.events[at];
      const { length } = prepared.signatures.all[signature].slots;
      const args = Array.from({ length }, (_, slot) => list.events[at + FIRST_ARGUMENT + slot]);
      return isOpenToSender(this.table, { signature, args }) && this.walkEvent(at);
    }
    if (!isAtCut(this.machine, site)) return false;
    this.beginEvent();
    const isExcluded = this.hasAssumptions && this.breaksAssumption(at);
    [this.entry, this.orders, this.steerer] = [at, undefined, undefined];
    this.draws.begin(0);
    Object.assign(transactions.failure, { kind: FORBIDDEN, site, against: 0 });
    return this.visit(isExcluded ? EXCLUDED : REFUSED);
  }

  /** Of an event that is held back: whether it would, if it came. */
  private breaksAssumption(at: number): boolean {
    const { support, transactions, code, list } = this.machine;
    const [fired, from] = [support.fired.slice(), list.top];
    const notes: Note[] = (support.trace = []);
    transactions.attempt(code.play, at, DISCARD);
    support.trace = undefined;
    support.fired.set(fired);
    list.top = from;
    return brokenIn(this.machine, notes, 'assumption') !== undefined;
  }

  /** Time goes on to the next deadline, or by one tick, so that events can come on the way. */
  private walkTime(): boolean {
    const { tick, untilDeadline: left } = this.clock;
    if (this.extraWait > 0 && this.walkWait(this.extraWait)) return true;
    if (left === Infinity) return false;
    if (this.isByRegions) return this.walkWait(this.clock.untilNextRegion);
    return this.walkWait(left) || (tick < left && !this.options.clock && this.walkWait(tick));
  }

  private walkWait(milliseconds: number): boolean {
    this.waited = milliseconds;
    this.role = 'aside';
    return this.walkEvent(NO_PARENT);
  }

  private beginEvent(): void {
    this.event++;
    this.tooRare = 0;
    this.seed = undefined;
    if (this.lookout) this.lookout.seen.length = 0;
  }

  /** The scheduler's own order comes first, so that the others can be compared with it. */
  private walkEvent(at: number): boolean {
    this.beginEvent();
    if (this.walkOrders(at)) return true;
    for (let seed = 0; this.tooRare > 0 && seed < SEEDS_SAMPLED; seed++) {
      this.seed = seed;
      if (this.walkOrders(at)) return true;
    }
    return false;
  }

  private walkOrders(at: number): boolean {
    this.runsLeft = MOST_RUNS;
    this.branches.clear();
    if (this.walkBranches(at, false, 0)) return true;
    this.branches.clear();
    if (!this.allOrders) this.runsLeft = MOST_COMPARED;
    return this.reorders && this.walkBranches(at, true, 0);
  }

  /** Every run of a move whose first `fixed` decisions are made. If it pauses, each way to go on is run from its start. */
  private walkBranches(at: number, reorders: boolean, fixed: number): boolean {
    const { branches, machine, lookout } = this;
    const { list, store } = machine;
    const seen = lookout?.seen.length ?? 0;
    const [from, mark] = [list.top, store.top];
    const earlier = reorders || this.steer ? new Set<string>() : undefined;
    const isPlayable = at === NO_PARENT || this.survivesChance(at);
    do {
      if (this.runsLeft <= 0)
        return this.leaveOut(reorders ? 'orders' : this.hasChance ? 'chance' : 'continuations');
      if (this.tooRare >= MOST_TOO_RARE && this.seed === undefined) return false;
      const fired = this.hasAssumptions ? machine.support.fired.slice() : undefined;
      const outcome = this.run(at, earlier);
      const failure = outcome === REFUSED ? machine.transactions.failure.kind : 0;
      if (failure === ENDLESS || failure === CROWDED) this.noteEndless();
      if (this.draws.isTooRare) {
        if (!this.isOnlyCompared) this.tooRare++;
        this.leaveOut('chance');
      } else if (fired && brokenIn(machine, this.notes, 'assumption')) {
        machine.support.fired.set(fired);
        // A reply that is assumed not to come could still be given.
        this.commits++;
        if (this.visit(EXCLUDED)) return true;
      } else if (!isPlayable && outcome !== REFUSED) {
        // Only the outcome that fails is visited, since it is why `play` refuses the event.
      } else if (outcome === PAUSED && at !== NO_PARENT) {
        if (list.top > from && (this.drew || this.playerAt(from) !== this.playerAt(at))) lookout?.atRest();
        store.rollback(mark);
        if (this.walkReplies(at, from, reorders)) return true;
      } else if (failure !== UNDECIDED) {
        if (outcome === COMMITTED) this.commits++;
        if (this.visit(outcome)) return true;
      } else if (this.steer) this.commits++;
      store.rollback(mark);
      list.top = from;
      if (lookout) lookout.seen.length = seen;
    } while (branches.next(fixed));
    return false;
  }

  /** The ways to go on from a pause. If none can, an event that no player sent is visited as paused: nobody chose it, so it is a fault. */
  private walkReplies(at: number, from: number, reorders: boolean): boolean {
    const { list, transactions } = this.machine;
    const [{ owedSite }, { commits }, { depth }] = [transactions, this, this.branches];
    for (let next = from, end = list.top; next < end; next += list.stride)
      if (this.walkBranches(next, reorders, depth)) return true;
    if (this.commits > commits || this.isPartial || this.playerAt(at) !== 0) return false;
    [this.entry, transactions.owedSite] = [at, owedSite];
    return this.visit(PAUSED);
  }

  /** Whether no outcome of an event's own draws refuses it, with the earlier draws of its move as they last fell. */
  private survivesChance(at: number): boolean {
    const { legality, support, store } = this.machine;
    if (!legality.trialsDraw) return true;
    const mark = store.top;
    this.draws.isTooRare = false;
    if (this.seed === undefined) support.draw = this.draws.draw;
    else store.set(CHANCE_STATE, seedState(this.seed));
    const survives = legality.coursesFor(at) !== undefined;
    support.draw = undefined;
    store.rollback(mark);
    return survives;
  }

  private run(at: number, earlier: Set<string> | undefined): number {
    const { machine, draws } = this;
    const { store, support, scheduler } = machine;
    this.runsLeft--;
    this.entry = at;
    this.mark = store.top;
    this.branches.depth = 0;
    if (this.hasChance) {
      draws.begin(store.cells[CHANCE_STATE]);
      if (this.seed === undefined) support.draw = draws.draw;
      else store.set(CHANCE_STATE, seedState(this.seed));
    }
    try {
      const running = earlier && this.runningWith(earlier);
      if (running && this.steer) scheduler.chooser = this.steerer = this.steer(running);
      else
        this.orders = scheduler.chooser =
          running && new Orders(machine, { ...running, codec: this.codec }, running.earlier);
      support.beforeMessage = this.lookout?.beforeMessage;
      if (this.isWatched || (this.summarise ?? support.beforeMessage)) support.trace = this.notes = [];
      const outcome = this.transact();
      if (outcome === COMMITTED && !this.options.clock && this.clock.isOffBeat && !this.isOnlyCompared)
        this.gaps.add('timing');
      return outcome;
    } finally {
      support.draw = support.trace = support.beforeMessage = scheduler.chooser = undefined;
      if (this.orders?.isCutShort) this.leaveOut('orders');
    }
  }

  private readonly transact = (): number => {
    const { transactions, code } = this.machine;
    return this.isTime ? this.passTime() : transactions.attempt(code.play, this.entry, KEEP);
  };

  private passTime(): number {
    if (this.options.clock !== 'blurred') return this.machine.transactions.elapse(this.waited);
    const { outcome, waited } = this.clock.blur(this.branches);
    this.waited = waited;
    return outcome;
  }

  private playerAt(at: number): number {
    const { events } = this.machine.list;
    return playerOf(this.machine, events[at], events[at + FIRST_ARGUMENT]);
  }

  private runningWith(earlier: Set<string>): Running {
    const { machine, branches, draws } = this;
    const { cells, numbers } = machine.store;
    const chance = (): number[] =>
      this.seed === undefined ? draws.ahead(cells[CHANCE_STATE]) : [cells[CHANCE_STATE]];
    const all = (): number[] => [
      numbers[CLOCK / 2],
      this.summarise?.(this.notes) ?? 0,
      ...(this.lookout?.seen.toSorted((one, other) => one - other) ?? []),
      -1,
      ...breachesIn(machine, this.notes).sort((one, other) => one - other),
      -1,
      ...chance(),
    ];
    return { branches, earlier, isTime: this.isTime, more: all, transact: this.transact };
  }

  private noteEndless(): void {
    this.endless++;
    this.runsLeft -= ENDLESS_RUN;
  }

  /** Notes that the walk is not whole. */
  leaveOut(gap: Gap): false {
    if (this.isOnlyCompared) return false;
    this.gaps.add(gap);
    this.isPartial = true;
    return false;
  }
}
