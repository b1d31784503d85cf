import type { Machine } from '../../machine.ts';
import { OUTCOME } from '../../machine/move-list.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import { doubled } from '../../machine/store.ts';
import type { Evaluation } from '../evaluation/evaluation.ts';
import type { Ground } from '../evaluation/ground.ts';
import { MOST_PLIES } from '../evaluation/tracker.ts';

/** The ranks of moves, from the first to be tried. Quiet moves lie within `MOST_HISTORY` of 0. */
const REMEMBERED = 2 ** 29;
export const SHARP = 2 ** 26;
export const KILLER = 2 ** 20;
const MOST_HISTORY = 2 ** 14;
const HISTORY_BITS = 13;

/** The moves of each ply of a search, as a stack, and which of them to try first. */
export class MoveOrder {
  entries: Int32Array = new Int32Array(1024);
  keys: Int32Array = new Int32Array(1024);
  ranks: Int32Array = new Int32Array(1024);
  top = 0;
  /** How many moves were legal in the latest list, kept or not. */
  legal = 0;
  /** A capture loses if the Square is covered and the taker is worth so much more than what it takes. */
  private evenTrade = 0;
  private readonly ground: Ground;
  private readonly machine: Machine;
  /** By a move's key: how often it has refuted something, less how often it failed to. */
  private readonly history = new Int32Array(1 << HISTORY_BITS);
  /** By ply: the last two quiet moves that refuted something. */
  private readonly killers = new Int32Array(2 * MOST_PLIES + 2);
  /** By the key of a move: the last that refuted it. */
  private readonly replies = new Int32Array(1 << HISTORY_BITS);

  constructor(private readonly evaluation: Evaluation) {
    this.ground = evaluation.ground;
    this.machine = this.ground.machine;
  }

  begin(): void {
    for (const each of [this.history, this.killers, this.replies]) each.fill(0);
    this.top = 0;
    this.evenTrade = this.evaluation.leastWorth;
  }

  /** The worth of what a listed move lands on. */
  prize(at: number): number {
    const held = this.ground.on(this.ground.to(at));
    return held === 0 ? 0 : this.evaluation.worth[this.ground.kindOf[held]];
  }

  /** Lists the legal moves, or only the sharp ones. The caller sets `top`, and the machine's list, back. */
  list(ply: number, remembered: number, previous: number, isSharpOnly: boolean): void {
    const { list, moves } = this.machine;
    const from = list.top;
    this.legal = moves.listAll();
    const { events, stride, top } = list;
    const reply = this.replies[previous >>> (32 - HISTORY_BITS)];
    while (this.top + this.legal > this.entries.length) this.grow();
    const { entries, keys, ranks, killers } = this;
    let kept = this.top;
    for (let at = from; at < top; at += stride) {
      if (events[at + OUTCOME] !== COMMITTED) continue;
      const isSharp = this.evaluation.survey.isSharp(at);
      if (isSharpOnly && !isSharp) continue;
      const key = list.key(at);
      let rank: number;
      if (key === remembered) rank = REMEMBERED;
      else if (isSharp) rank = this.rankOfSharp(at);
      else if (key === killers[2 * ply]) rank = KILLER + 2;
      else if (key === killers[2 * ply + 1]) rank = KILLER + 1;
      else rank = key === reply ? KILLER : this.history[key >>> (32 - HISTORY_BITS)];
      entries[kept] = at;
      keys[kept] = key;
      ranks[kept++] = rank;
    }
    this.top = kept;
  }

  /** Brings the best of the moves from one on to that place. */
  bringBest(first: number, end: number): void {
    const { entries, keys, ranks } = this;
    let best = first;
    for (let at = first + 1; at < end; at++) if (ranks[at] > ranks[best]) best = at;
    if (best === first) return;
    const entry = entries[best];
    const key = keys[best];
    const rank = ranks[best];
    entries[best] = entries[first];
    keys[best] = keys[first];
    ranks[best] = ranks[first];
    entries[first] = entry;
    keys[first] = key;
    ranks[first] = rank;
  }

  /** Notes that a quiet move refuted the previous one, and that those from `first` up to it did not. */
  reward(first: number, at: number, ply: number, depth: number, previous: number): void {
    const { keys, killers, history } = this;
    const bonus = Math.min(MOST_HISTORY / 8, 32 * depth * depth);
    for (let each = first; each <= at; each++) {
      const index = keys[each] >>> (32 - HISTORY_BITS);
      history[index] += (each === at ? bonus : -bonus) - (((history[index] * bonus) / MOST_HISTORY) | 0);
    }
    this.replies[previous >>> (32 - HISTORY_BITS)] = keys[at];
    if (killers[2 * ply] === keys[at]) return;
    killers[2 * ply + 1] = killers[2 * ply];
    killers[2 * ply] = keys[at];
  }

  /** The dearest prize first, by the cheapest taker. One that loses by the trade comes after the killers. */
  private rankOfSharp(at: number): number {
    const { ground } = this;
    const { worth, survey } = this.evaluation;
    const taker = ground.on(ground.from(at));
    const prize = this.prize(at);
    const stake = taker === 0 ? 0 : worth[ground.kindOf[taker]];
    if (
      prize !== 0 &&
      stake > prize + this.evenTrade &&
      survey.reach?.covers(3 - ground.ownerOf[taker], ground.to(at))
    )
      return 0;
    return SHARP + Math.max(0, Math.min(SHARP, KILLER + 16 * prize - stake));
  }

  private grow(): void {
    this.entries = doubled(this.entries);
    this.keys = doubled(this.keys);
    this.ranks = doubled(this.ranks);
  }
}
