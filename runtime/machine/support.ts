import { LIMITS } from '../../charts/model/limits.ts';
import { below, keyed, nextState } from './chance.ts';
import { CHANCE_KEY, CHANCE_STATE } from '../forms/layout.ts';
import { PlayoutError } from './playout-error.ts';
import { PositionHistory } from './position-history.ts';
import type { Scheduler, Steps } from './scheduler.ts';
import type { Store } from './store.ts';

/** One event as it happened. After the arguments comes the piece that moves or is captured, or a write's old value. */
export interface Note {
  signature: number;
  args: number[];
  /** The index of the chart that sent it, or -1. */
  chart: number;
}

export function compareRows(one: number[], other: number[]): number {
  const at = one.findIndex((value, index) => value !== other[index]);
  return at < 0 ? 0 : one[at] - other[at];
}

/** So many are sorted faster by insertion than by the library. */
const FEW = 64;

/** What generated code asks of the parts that run it. */
export interface Callers {
  /** Whether any of the moves that are listed from an entry on is legal. They are taken off the list. */
  hasLegal: (from: number) => boolean;
  /** Whether the move at the last entry can end so that a test holds. It is taken off the list. */
  leadsTo: (at: number, holds: () => boolean) => boolean;
  /** Whether a player sees an object or, given its index in the model, knows one property of it. */
  sees: (player: number, object: number, property: number) => boolean;
  describePosition: () => void;
}

/** The functions that generated code calls. */
export class Support {
  readonly history: PositionHistory;
  /** The one empty list, which nothing may add to. */
  readonly none: number[] = [0].slice(1);
  /** By chart: 1 once it has offered, done or refused something. */
  readonly fired: Uint8Array;
  trace: Note[] | undefined = undefined;
  /** Set by a search that looks at the state between the messages of a traced superstep. It is given those so far. */
  beforeMessage: ((sent: Note[]) => void) | undefined = undefined;
  /** Set by a search, which takes every outcome of chance in turn. The outcomes below a `split` are alike, as are the rest. */
  draw: ((state: number, count: number, split?: number) => number) | undefined = undefined;
  /** Told of each copy that closes in play: its chart, 1 more than the element whose test last failed, and its variables. */
  onEnded: ((chart: number, failed: number, values: number[]) => void) | undefined = undefined;
  readonly hasLegal: Callers['hasLegal'];
  readonly leadsTo: Callers['leadsTo'];
  readonly sees: Callers['sees'];
  /** Whether a question about what a player could otherwise do is being answered. */
  isSupposing = false;
  /** How many questions the direct code is answering, one inside another. */
  asking = 0;
  /** Set by the game that has the machine, if it has a secret. */
  cipher: ((state: number) => number) | undefined = undefined;
  /** Set by the game that has the machine. */
  callHost: (signature: number, fire: Steps['fire'], ...args: number[]) => void = () => {};
  private readonly store: Store;
  private readonly scheduler: Scheduler;

  constructor(store: Store, scheduler: Scheduler, charts: number, callers: Callers) {
    this.hasLegal = callers.hasLegal;
    this.leadsTo = callers.leadsTo;
    this.sees = callers.sees;
    this.fired = new Uint8Array(charts);
    this.store = store;
    this.scheduler = scheduler;
    this.history = new PositionHistory(store, callers.describePosition);
  }

  note(signature: number, args: number[]): void {
    if (this.trace) this.beforeMessage?.(this.trace);
    this.trace?.push({ signature, args, chart: this.scheduler.sendingChart() });
  }

  /** What a chart says in the middle of a step, and nothing hears. */
  noteAside(signature: number, args: number[], chart: number): void {
    this.trace?.push({ signature, args, chart });
  }

  /** Rounds off the noise of binary fractions, so that 0.1 plus 0.2 is 0.3. */
  tidy(value: number): number {
    return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  }

  /** Takes the sign of the divisor, as counting round a ring needs. */
  modulo(value: number, divisor: number): number {
    return this.tidy(value - Math.floor(value / divisor) * divisor);
  }

  /** With a `bound`, all that matters of the number is whether it is greater: so a search need try only two. */
  random(low: number, high: number, bound?: number): number {
    const state = nextState(this.store.cells[CHANCE_STATE]);
    this.store.set(CHANCE_STATE, state);
    const [first, last] = [Math.ceil(Math.min(low, high)), Math.floor(Math.max(low, high))];
    const [key, count] = [
      this.cipher?.(state) ?? keyed(state, this.store.cells[CHANCE_KEY]),
      last - first + 1,
    ];
    if (!this.draw) return first + below(key, count);
    return first + this.draw(key, count, bound === undefined ? undefined : Math.floor(bound) - first + 1);
  }

  pick(ids: number[]): number {
    return ids.length === 0 ? 0 : ids[this.random(0, ids.length - 1)];
  }

  /** A number that marks nothing yet in a table of visits, but for its first place, which stands for no Square. */
  stamp(seen: Int32Array): number {
    if (seen[0] === 0x3fffffff) seen.fill(0);
    return ++seen[0];
  }

  isInRange(value: number, low: number, high: number): boolean {
    return Number.isInteger(value) && value >= low && value <= high;
  }

  rangeEnd(low: number, high: number): number {
    if (high - low < LIMITS.offers && Number.isSafeInteger(low)) return high;
    throw new PlayoutError(
      `A range may hold at most ${LIMITS.offers.toLocaleString('en')} numbers, and ${low} to ${high} is more.`,
    );
  }

  /** `ids` with one more. Most lists stay empty, so none is made until then. */
  including(ids: number[], id: number): number[] {
    if (ids === this.none) return [id];
    ids.push(id);
    return ids;
  }

  /** Sorted, and each once. */
  ascending(ids: number[]): number[] {
    if (ids.length > FEW) return [...new Set(ids)].sort((one, other) => one - other);
    let kept = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      let at = kept;
      while (at > 0 && ids[at - 1] > id) at--;
      if (at > 0 && ids[at - 1] === id) continue;
      for (let to = kept++; to > at; to--) ids[to] = ids[to - 1];
      ids[at] = id;
    }
    if (kept < ids.length) ids.length = kept;
    return ids;
  }

  /** In the order of a number that each has, whose cells start at `heights`. */
  fromBottom(ids: number[], heights: number): number[] {
    const { numbers } = this.store;
    let at = 1;
    while (at < ids.length && numbers[heights + ids[at - 1]] <= numbers[heights + ids[at]]) at++;
    if (at >= ids.length) return ids;
    return ids.sort((one, other) => numbers[heights + one] - numbers[heights + other]);
  }

  replace(ids: number[], from: number, to: number): void {
    const at = ids.indexOf(from);
    if (at >= 0) ids[at] = to;
  }

  lastFirst(ids: number[]): number[] {
    return ids.length > 1 ? ids.reverse() : ids;
  }

  ascendingRows(rows: number[][]): number[][] {
    return rows
      .sort(compareRows)
      .filter((row, index) => index === 0 || compareRows(row, rows[index - 1]) !== 0);
  }

  lesser(best: number[] | undefined, row: number[]): number[] {
    return best && compareRows(best, row) <= 0 ? best : row;
  }
}
