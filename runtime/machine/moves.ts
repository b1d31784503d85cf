import type { Draws } from './chance.ts';
import {
  COUNT,
  GATHER,
  LIST,
  NO_SECOND,
  PROPOSE,
  UNFUSED,
  UNTRIED,
  type CompiledProgram,
  type DirectCode,
} from './compiled.ts';
import { PAUSE } from '../forms/layout.ts';
import type { Legality } from './legality.ts';
import type { Pause, Pauses } from './pauses.ts';
import type { Store } from './store.ts';
import { NO_PARENT, OUTCOME, PARENT, type MoveList } from './move-list.ts';
import { COMMITTED, PAUSED, REFUSED } from './scheduler.ts';
import { DISCARD, KEEP, UNSTEERED, type Transactions } from './transactions.ts';

/** What this needs of the machine. */
interface Machine {
  readonly list: MoveList;
  readonly store: Store;
  readonly code: CompiledProgram;
  readonly transactions: Transactions;
  readonly legality: Legality;
  readonly pauses: Pauses;
  readonly turn: number;
  readonly isOver: boolean;
}

/** Direct code takes longer to write than this many lists of moves take to make without it. */
const WARM_UP = 100;

/** Drawing moves blindly stops after so many have been refused, since the same ones can come again and again. */
const MOST_REFUSED = 4;

/** The legal moves of the machine's present state: listed, counted, played, or drawn at random. */
export class Moves {
  private readonly machine: Machine;
  private readonly list: MoveList;
  private readonly write: () => DirectCode | undefined;
  private direct: DirectCode | undefined = undefined;
  private coldLists = WARM_UP;
  /** How many of the moves last offered are not in the list. */
  private unlisted = 0;

  /** `write` gives nothing for a program that the scheduler must run whole. */
  constructor(machine: Machine, write: () => DirectCode | undefined) {
    this.machine = machine;
    this.list = machine.list;
    this.write = write;
  }

  /** Writes the direct code now, before a search. */
  warmUp(): void {
    if (this.coldLists === 0) return;
    this.coldLists = 0;
    this.direct = this.machine.transactions.direct = this.write();
  }

  /**
   * Adds the moves on offer to the list, each with its outcome, and gives the number that are legal.
   * Given a Square's id, it may leave out those whose last Square is another; given 0, those that name one.
   */
  listAll(square?: number): number {
    return this.offer(LIST, square);
  }

  count(): number {
    const from = this.list.top;
    const count = this.offer(COUNT, undefined);
    this.list.top = from;
    return count;
  }

  /** Plays a listed move. It counts as `COMMITTED` if it ends at another player's decision, or at one after a draw. */
  play(at: number): number {
    const { direct, machine } = this;
    const outcome =
      direct && machine.store.cells[PAUSE] === 0 ? this.fused(direct.play, at, NO_SECOND) : UNFUSED;
    return outcome === UNFUSED ? this.playScheduled(at) : outcome;
  }

  private playScheduled(at: number): number {
    const { transactions, code, pauses, store, list } = this.machine;
    const [before, pause] = [store.top, pauses.current];
    const courses = pause ? pauses.unwind(pause) : UNSTEERED;
    const [mark, next] = [store.top, list.top];
    const outcome = transactions.schedule(code.play, at, KEEP, courses);
    const goesOn = outcome === PAUSED && next < list.top;
    if (goesOn) pauses.hold(at, next, mark, courses);
    list.top = next;
    if (goesOn || outcome === COMMITTED) return COMMITTED;
    store.rollback(before);
    return REFUSED;
  }

  /**
   * Plays one of the legal moves, each as likely as any other, and gives its entry, or -1. The caller takes the entries
   * off the list. A move is drawn first and tested afterwards, unless it might be the start of several.
   */
  playRandom(draws: Draws): number {
    const { machine, list } = this;
    const sample = this.direct?.sample;
    const { trialsDraw } = machine.legality;
    for (let refused = 0, from = list.top; sample && refused < MOST_REFUSED && !machine.isOver; refused++) {
      const at = sample(machine.turn, draws);
      if (at < 0) break;
      if ((!trialsDraw || machine.legality.judge(at) === COMMITTED) && this.play(at) === COMMITTED) return at;
      list.top = from;
    }
    return this.playOffered(draws);
  }

  /** Draws among the moves that are listed and those that are only gathered, until one commits. */
  private playOffered(draws: Draws): number {
    const { direct, list, machine } = this;
    const { top: from } = list;
    const { turn } = machine;
    // Playing a move that draws would show only that one outcome is allowed.
    let left = this.offer(machine.legality.trialsDraw ? LIST : GATHER, undefined);
    let { unlisted } = this;
    const end = list.top;
    const listed = ((end - from) / list.stride) | 0;
    for (; left > 0; list.top = end) {
      const index = draws.below(listed + unlisted);
      if (direct && index >= listed) {
        const at = direct.playGathered(turn, index - listed);
        if (at >= 0 && (list.events[at + OUTCOME] === COMMITTED || this.play(at) === COMMITTED)) return at;
        unlisted--;
        left--;
        continue;
      }
      const at = from + list.stride * index;
      const outcome = list.events[at + OUTCOME];
      if (outcome !== COMMITTED && outcome !== UNTRIED) continue;
      if ((outcome === COMMITTED || !direct?.blocked(list.events, at)) && this.play(at) === COMMITTED)
        return at;
      list.events[at + OUTCOME] = REFUSED;
      left--;
    }
    return -1;
  }

  /** The number of move sequences of exactly this length from here. The last level is counted, not played. */
  perft(depth: number): number {
    if (depth <= 1) return depth === 0 ? 1 : this.count();
    const { list } = this;
    const { store } = this.machine;
    const from = list.top;
    const mark = store.top;
    this.offer(LIST, undefined);
    let count = 0;
    for (let at = from, end = list.top; at < end; at += list.stride) {
      if (list.events[at + OUTCOME] === COMMITTED && this.play(at) === COMMITTED)
        count += this.perft(depth - 1);
      store.rollback(mark);
    }
    list.top = from;
    return count;
  }

  /** Gives the number of moves that are legal or untried. */
  private offer(mode: number, square: number | undefined): number {
    const { machine, list, direct } = this;
    const pause = machine.pauses.current;
    this.unlisted = 0;
    if (pause) return this.offerOwed(pause);
    if (machine.isOver) return 0;
    const from = list.top;
    if (!direct) return this.offerSlowly();
    let count = 0;
    if (square === undefined) count = direct.offer(machine.turn, mode);
    else direct.offerOn(machine.turn, square);
    if (direct.repeats || square !== undefined) list.dropRepeats(from);
    this.unlisted = count;
    for (let at = from; at < list.top; at += list.stride) {
      if (list.events[at + OUTCOME] === UNFUSED) this.judge(direct, at);
      const outcome = list.events[at + OUTCOME];
      if (outcome === COMMITTED || outcome === UNTRIED) count++;
    }
    return count;
  }

  /** Gives a listed move its outcome. One that pauses adds its continuations to the list. */
  private judge(direct: DirectCode, at: number): void {
    const { list, machine } = this;
    const mark = list.top;
    let outcome = this.fused(direct.trial, at, PROPOSE);
    if (outcome === PAUSED) list.continueWith(at, mark);
    else if (outcome === UNFUSED) {
      outcome = machine.legality.judge(at);
      for (let next = mark; next < list.top; next += list.stride) list.events[next + OUTCOME] = UNFUSED;
    }
    list.events[at + OUTCOME] = outcome;
  }

  /** Runs the move that ends at an entry, if it has at most two events. */
  private fused(run: DirectCode['play'], at: number, atPause: number): number {
    const { events } = this.list;
    const parent = events[at + PARENT] | 0;
    if (parent === NO_PARENT) return run(events, at, atPause);
    return events[parent + PARENT] === NO_PARENT ? run(events, parent, at) : UNFUSED;
  }

  private offerSlowly(): number {
    const { code, store, legality, turn } = this.machine;
    const [from, mark] = [this.list.top, store.top];
    if (this.coldLists === 1) this.warmUp();
    else if (this.coldLists > 0) this.coldLists--;
    code.moves(turn);
    store.rollback(mark);
    return legality.judgeAll(from);
  }

  private offerOwed(pause: Pause): number {
    const { code, store, list, pauses, transactions, legality } = this.machine;
    const mark = store.top;
    const courses = pauses.unwind(pause);
    const at = pauses.relist(pause);
    const from = list.top;
    transactions.schedule(code.trial, at, DISCARD, courses);
    const count = legality.judgeAll(from, courses);
    store.rollback(mark);
    return count;
  }
}
