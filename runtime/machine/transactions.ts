import { LIMITS } from '../../charts/model/limits.ts';
import type { Copies } from './copies.ts';
import {
  ACTIVE,
  AFTER_TRIGGERED,
  AGE,
  DEADLINE,
  isHot,
  isPatient,
  type LoweredChart,
} from '../forms/cuts.ts';
import { ENDED, UNFUSED, type CompiledProgram, type DirectCode } from './compiled.ts';
import { CLOCK, NEXT_AGE } from '../forms/layout.ts';
import { FIRST_ARGUMENT, NO_PARENT, PARENT, type MoveList } from './move-list.ts';
import { PlayoutError } from './playout-error.ts';
import { COMMITTED, PAUSED, REFUSED, type Scheduler, type Steps } from './scheduler.ts';
import type { Store } from './store.ts';
import type { Support } from './support.ts';

export interface Workings {
  store: Store;
  copies: Copies;
  scheduler: Scheduler;
  list: MoveList;
  support: Support;
  code: CompiledProgram;
  charts: LoweredChart[];
  /** The cell that says whose turn it is, or 0 with no players. */
  turnCell: number;
  /** By signature: 1 for a player's move, 2 for a player's action, 0 for any other event. */
  isMove: Uint8Array;
  /** The steps that must remember positions. */
  recording: Steps[];
  usesChance: boolean;
}

/** Why the last transaction was refused. */
export interface Failure {
  kind: number;
  site: number;
  against: number;
}

interface Timer {
  copy: number;
  due: number;
  age: number;
}

/** By an event's place in its move: what steers the draws that follow it, and is called just before it is sent. */
export type Courses = readonly ((() => void) | undefined)[];
export const UNSTEERED: Courses = [];

/** What `attempt` leaves in the store. */
export const DISCARD = 0;
export const KEEP = 1;

/** Legality that is asked for inside a trial runs a trial of its own, so many deep at most. */
const DEEPEST = 32;

/** An event and its superstep, as a whole: tried and rolled back, or kept. One may run inside another. */
export class Transactions {
  readonly failure: Failure = { kind: 0, site: 0, against: 0 };
  /** The site of the rule that the last paused move is waiting for. */
  owedSite = 0;
  depth = 0;
  direct: DirectCode | undefined = undefined;
  private readonly parts: Workings;
  private readonly store: Store;
  private readonly scheduler: Scheduler;
  private readonly copies: Copies;
  private readonly list: MoveList;
  private readonly code: CompiledProgram;
  private readonly patient: LoweredChart[];
  private readonly timed: LoweredChart[];
  private readonly saysAfterThat: boolean;
  /** The milliseconds that the present transaction lets pass, if it is the clock's. */
  private elapsing = 0;

  constructor(parts: Workings) {
    this.parts = parts;
    this.store = parts.store;
    this.scheduler = parts.scheduler;
    this.copies = parts.copies;
    this.list = parts.list;
    this.code = parts.code;
    this.patient = parts.charts.filter(({ cuts }) =>
      cuts.some((cut) => cut.phase === ACTIVE && isPatient(cut)),
    );
    this.timed = parts.charts.filter(({ cuts }) => cuts.some(({ seconds }) => seconds));
    this.saysAfterThat = parts.charts.some(({ cuts }) => cuts.some(({ phase }) => phase === AFTER_TRIGGERED));
  }

  /**
   * Runs the move that ends at an entry of the list. If it pauses, the events that could follow are added
   * to the list. A refused move is always rolled back.
   */
  attempt(steps: Steps, at: number, keep: number, courses = UNSTEERED): number {
    const { direct, list, store, code } = this;
    if (direct && at !== NO_PARENT && list.events[at + PARENT] === NO_PARENT && this.isUnwatched()) {
      const mark = store.top;
      const outcome =
        steps === code.play && courses.length === 0
          ? direct.play(list.events, at, ENDED)
          : steps === code.trial
            ? direct.trial(list.events, at, ENDED)
            : steps === code.foresight
              ? direct.foresee(list.events, at, ENDED)
              : UNFUSED;
      if (keep === DISCARD) store.rollback(mark);
      // Only the scheduler can say why a move is refused.
      if (outcome === COMMITTED || (outcome === REFUSED && steps === code.trial)) return outcome;
    }
    return this.schedule(steps, at, keep, courses);
  }

  /** As `attempt`, but never as a fused superstep. */
  schedule(steps: Steps, at: number, keep: number, courses = UNSTEERED): number {
    const { store, scheduler, copies } = this;
    const { support } = this.parts;
    const { draw } = support;
    const mark = store.top;
    const {
      head,
      tail,
      floor,
      deferredBase,
      deferredTop,
      mover,
      sender,
      steps: count,
      failure,
      chooser,
      depths,
      depth,
    } = scheduler;
    const { top, free, age, givenAge } = copies;
    if (++this.depth > DEEPEST)
      throw new PlayoutError(
        'Whether a move is legal depends on itself. Test the board instead of asking what a player can do.',
      );
    scheduler.head = scheduler.floor = tail;
    scheduler.deferredBase = deferredTop;
    scheduler.sender =
      scheduler.steps =
      scheduler.failure =
      scheduler.depth =
      copies.free =
      copies.givenAge =
        0;
    if (this.saysAfterThat) scheduler.depths = new Map();
    if (this.depth === 1) scheduler.visits = 0;
    if (keep === DISCARD) scheduler.chooser = undefined;
    if (age < store.cells[NEXT_AGE]) copies.age = store.cells[NEXT_AGE];

    const outcome = at === NO_PARENT ? this.passTime(steps) : this.run(steps, at, courses);
    if (at === NO_PARENT) scheduler.timersStarted = undefined;
    if (outcome === PAUSED) this.proposeOwed(at);
    if (outcome === REFUSED && this.depth === 1) this.noteFailure();
    if (outcome === REFUSED || keep === DISCARD) store.rollback(mark);

    scheduler.head = head;
    scheduler.tail = tail;
    scheduler.floor = floor;
    scheduler.deferredBase = deferredBase;
    scheduler.deferredTop = deferredTop;
    scheduler.mover = mover;
    scheduler.sender = sender;
    scheduler.steps = count;
    scheduler.failure = failure;
    scheduler.chooser = chooser;
    scheduler.depths = depths;
    scheduler.depth = depth;
    support.draw = draw;
    copies.top = top;
    copies.free = free;
    copies.age = age;
    copies.givenAge = givenAge;
    this.depth--;
    return outcome;
  }

  /** Lets time pass, deadline by deadline, as one transaction. */
  elapse(milliseconds: number): number {
    this.elapsing = milliseconds;
    return this.attempt(this.code.play, NO_PARENT, KEEP);
  }

  /** When the next waiting copy is due, in milliseconds on the program's clock. */
  nextDeadline(): number {
    return this.timers().reduce((soonest, copy) => Math.min(soonest, this.deadlineOf(copy)), Infinity);
  }

  /** A fused superstep tells nobody of its steps, and one that gives up has drawn on chance to no purpose. */
  private isUnwatched(): boolean {
    const { support, usesChance } = this.parts;
    return (
      !this.scheduler.chooser &&
      !this.scheduler.isFirstEdition &&
      !support.trace &&
      !support.onEnded &&
      !(usesChance && support.draw)
    );
  }

  private noteFailure(): void {
    const { failure, failedSite, failedAgainst } = this.scheduler;
    this.failure.kind = failure;
    this.failure.site = failedSite;
    this.failure.against = failedAgainst;
  }

  private run(steps: Steps, at: number, courses: Courses): number {
    const { scheduler, list, store, parts } = this;
    const parent = list.events[at + PARENT] | 0;
    if (parent !== NO_PARENT && this.run(steps, parent, courses) !== PAUSED) return REFUSED;
    if (courses.length > 0) courses[list.placeOf(at)]?.();
    if (parent !== NO_PARENT) {
      this.pay(steps, at);
      return this.settle(steps);
    }
    const role = parts.isMove[list.events[at] | 0];
    if (role === 0) scheduler.mover = store.cells[parts.turnCell];
    else scheduler.mover = list.events[at + FIRST_ARGUMENT] | 0;
    if (role === 1) {
      // A player whom a rule asks about is tried as if it were their turn. One who moves out of turn takes it.
      const isRecorded = parts.recording.includes(steps);
      if (isRecorded && this.depth === 1) parts.support.history.record();
      if (store.cells[parts.turnCell] !== scheduler.mover) store.set(parts.turnCell, scheduler.mover);
      if (isRecorded && this.depth > 1) parts.support.history.record();
    }
    if (this.patient.length > 0) this.wakePatient();
    steps.fire(list.events, at);
    return this.settle(steps);
  }

  /** A player who may add to a move, and has nothing to add, stops without being asked. */
  private settle(steps: Steps): number {
    const { scheduler, list } = this;
    for (;;) {
      const outcome = scheduler.settle(steps);
      if (outcome !== PAUSED) return outcome;
      const [copy] = scheduler.owing();
      if (isHot(scheduler.cutOf(copy))) return outcome;
      const mark = list.top;
      this.code.owed(copy);
      const hasChoice = list.top - mark > list.stride;
      if (!hasChoice) this.pay(steps, mark);
      list.top = mark;
      if (hasChoice) return outcome;
    }
  }

  private pay(steps: Steps, at: number): void {
    const { scheduler, list } = this;
    const owing = scheduler.owing();
    scheduler.actAs(owing[0]);
    steps.fire(list.events, at);
    for (const copy of owing) {
      if (scheduler.owing().includes(copy)) steps.pay(copy, list.events, at);
      scheduler.dropEarlierEntries(copy);
    }
  }

  private proposeOwed(at: number): void {
    const { list, scheduler } = this;
    const [copy] = scheduler.owing();
    const mark = list.top;
    this.owedSite = scheduler.cutOf(copy).site;
    if (at === NO_PARENT || list.chain(at).length >= LIMITS.moveSteps) return;
    this.code.owed(copy);
    list.dropRepeats(mark);
    list.continueWith(at, mark);
  }

  private wakePatient(): void {
    for (const chart of this.patient) {
      for (const copy of this.copies.listed(chart))
        if (this.scheduler.cutOf(copy).phase === ACTIVE) this.scheduler.wake(copy);
    }
  }

  private timers(): number[] {
    return this.timed
      .flatMap((chart) => this.copies.listed(chart))
      .filter((copy) => this.scheduler.cutOf(copy).seconds);
  }

  private deadlineOf(copy: number): number {
    return this.store.numbers[(copy + DEADLINE) / 2];
  }

  private passTime(steps: Steps): number {
    const { store, scheduler } = this;
    const end = store.numbers[CLOCK / 2] + this.elapsing;
    scheduler.mover = store.cells[this.parts.turnCell];
    this.wakePatient();
    // Soonest last. A copy that has since moved on no longer matches its entry.
    const entry = (copy: number): Timer => ({
      copy,
      due: this.deadlineOf(copy),
      age: store.cells[copy + AGE],
    });
    const queue = this.timers()
      .map(entry)
      .filter(({ due }) => due <= end);
    const order = (one: Timer, other: Timer): number => other.due - one.due || other.age - one.age;
    queue.sort(order);
    const started: number[] = (scheduler.timersStarted = []);
    while (queue.length > 0) {
      const { due } = queue[queue.length - 1];
      store.setNumber(CLOCK / 2, due);
      scheduler.depths?.clear();
      scheduler.actAs(0);
      for (let next = queue.at(-1); next?.due === due; next = queue.at(-1)) {
        const { copy, age } = queue.splice(-1)[0];
        if (
          store.cells[copy + AGE] !== age ||
          !scheduler.cutOf(copy).seconds ||
          this.deadlineOf(copy) !== due
        )
          continue;
        scheduler.turn(scheduler.cutOf(copy).site);
        steps.resume(copy);
      }
      const outcome = scheduler.settle(steps);
      if (outcome !== COMMITTED) return outcome;
      const added = started
        .splice(0)
        .map(entry)
        .filter((timer) => timer.due <= end && timer.age !== 0);
      if (added.length === 0) continue;
      for (const timer of added) queue.push(timer);
      scheduler.visits += queue.length;
      queue.sort(order);
    }
    store.setNumber(CLOCK / 2, end);
    return COMMITTED;
  }
}
