import type { Draws } from './chance.ts';
import {
  COUNT,
  GATHER,
  LIST,
  MISSED,
  ENDED,
  PROPOSE,
  UNFUSED,
  UNTRIED,
  WAYS,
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

/** How many moves an entry with this outcome stands for. */
function waysOf(outcome: number): number {
  return outcome > WAYS ? (outcome - WAYS) | 0 : Number(outcome === COMMITTED || outcome === UNTRIED);
}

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
    const outcome = direct && machine.store.cells[PAUSE] === 0 ? this.fused(direct.play, at, ENDED) : UNFUSED;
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
    const from = list.top;
    // Playing a move that draws would show only that one outcome is allowed.
    const { trialsDraw } = machine.legality;
    if (!trialsDraw && !machine.isOver && !machine.pauses.current) {
      const at = this.direct?.sample?.(machine.turn, draws, true) ?? MISSED;
      if (this.completes(at)) return at;
      list.top = from;
    }
    return this.drawAmong(
      from,
      this.offer(trialsDraw && this.direct?.playGathered ? LIST : GATHER, undefined),
      draws,
    );
  }

  /** Plays at random until the game is over or stuck, and gives the number of moves, which is at `most` so many. */
  playOut(draws: Draws, most: number): number {
    const { direct, list, machine } = this;
    const from = list.top;
    let isStuck = false;
    const finish = (at: number, gathered: number): boolean => {
      if (at === MISSED)
        isStuck = !direct || this.drawAmong(from, this.judged(direct, from, gathered), draws) < 0;
      else if (!this.completes(at)) isStuck = this.playRandom(draws) < 0;
      list.top = from;
      return !isStuck;
    };
    for (let played = 0; ; played++) {
      if (direct && !machine.legality.trialsDraw) played += direct.playOut(draws, most - played, finish);
      isStuck ||=
        played === most || (machine.isOver && !machine.pauses.current) || this.playRandom(draws) < 0;
      list.top = from;
      if (isStuck) return played;
    }
  }

  /** Whether a move that the direct code has drawn has been played, or now is. */
  private completes(at: number): boolean {
    return at >= 0 && (this.list.events[at + OUTCOME] === COMMITTED || this.play(at) === COMMITTED);
  }

  /**
   * Draws among so many moves, which are listed from an entry on or only gathered, until one commits. One that is
   * gathered counts for the most ways that it may have, until it is drawn and its own are known.
   */
  private drawAmong(from: number, count: number, draws: Draws): number {
    const { direct, list, machine } = this;
    const { turn } = machine;
    const most = direct?.mostWays ?? 1;
    let gathered = this.unlisted;
    let listed = count - gathered;
    for (let end = list.top; gathered + listed > 0; list.top = end) {
      const index = draws.below(listed + gathered * most) - listed;
      let at = MISSED;
      if (index < 0) at = this.takeListed(from, index + listed--);
      else if (direct?.playGathered) {
        at = direct.playGathered(turn, (index / most) | 0, true);
        gathered--;
        if (most > 1 && at >= 0) {
          const ways = this.judged(direct, at, 0);
          end = list.top;
          at = index % most < ways ? this.takeListed(at, index % most) : MISSED;
          listed += at === MISSED ? ways : ways - 1;
        }
      }
      if (this.completes(at)) return at;
    }
    return -1;
  }

  /** Takes out a move by its index among those that the entries from `from` on stand for. Gives -1 if it cannot be played. */
  private takeListed(from: number, index: number): number {
    const { direct, list } = this;
    let at = from;
    let rest = index;
    for (let ways; rest >= (ways = waysOf(list.events[at + OUTCOME])); at += list.stride) rest -= ways;
    const outcome = list.events[at + OUTCOME];
    if (direct && outcome > WAYS) {
      const mark = list.top;
      this.judge(direct, at);
      list.events[at + OUTCOME] = outcome - 1;
      return this.takeListed(mark, rest);
    }
    list.events[at + OUTCOME] = REFUSED;
    if (outcome !== UNTRIED) return at;
    const { legality } = this.machine;
    return direct?.blocked(list.events, at) || (legality.trialsDraw && legality.judge(at) !== COMMITTED)
      ? -1
      : at;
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
    if (square === undefined) return this.judged(direct, from, direct.offer(machine.turn, mode));
    direct.offerOn(machine.turn, square);
    list.dropRepeats(from);
    return this.judged(direct, from, 0);
  }

  /** Judges what the direct code has left to do of its list, and gives the number of moves with those that are unlisted. */
  private judged(direct: DirectCode, from: number, unlisted: number): number {
    const { list } = this;
    let count = (this.unlisted = unlisted);
    if (direct.repeats) list.dropRepeats(from);
    for (let at = from; at < list.top; at += list.stride) {
      if (list.events[at + OUTCOME] === UNFUSED) this.judge(direct, at);
      count += waysOf(list.events[at + OUTCOME]);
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

  /** Runs the move that ends at an entry. */
  private fused(run: DirectCode['play'], at: number, atPause: number): number {
    const { list } = this;
    if (list.events[at + PARENT] === NO_PARENT) return run(list.events, at, atPause);
    return run(list.events, list.entryAt(at, 0), at);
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
