import { scramble } from './chance.ts';
import { MOVES_MADE } from '../forms/layout.ts';
import { doubled, type Store } from './store.ts';

const BUCKET = 4095;

/**
 * The positions from which each move was made, as 64-bit hashes of what the rules say makes two the same.
 * Only their count is in the store: rolling that back forgets the later ones.
 */
export class PositionHistory {
  hashes: Int32Array = new Int32Array(64);
  /** Generated: calls `begin`, and then `mix` on each part of the present position. */
  private readonly describe: () => void;
  /** A position may be told by what is legal in it. The trials for that see no history, which would be circular. */
  isDescribing = false;
  /** Chains of the moves, from 1, whose hashes end alike: the latest of each, and for each move the one before. */
  private readonly latest = new Int32Array(BUCKET + 1);
  private earlier: Int32Array = new Int32Array(64);
  /** By move: how often its position had stood by then. */
  private counts: Int32Array = new Int32Array(64);
  private linked = 0;
  private low = 0;
  private high = 0;
  /** The state of which those two are the hash. */
  private hashedTop = -1;
  private hashedRollbacks = 0;
  private readonly store: Store;

  constructor(store: Store, describe: () => void) {
    this.describe = describe;
    this.store = store;
  }

  /** Starts from 64 bits that are a hash already. */
  begin(low: number, high: number): void {
    this.low = low;
    this.high = high;
  }

  mix(value: number): void {
    this.low = scramble(this.low + value + 1);
    const high = Math.imul(this.high ^ value, 0x2c1b3c6d) + 0x297a2d39;
    this.high = (high << 15) | (high >>> 17);
  }

  mixNumber(value: number): void {
    this.mix(value | 0);
    if (value === (value | 0)) return;
    this.mix(Math.floor(value / 2 ** 32) | 0);
    this.mix(((value % 1) * 2 ** 31) | 0);
  }

  record(): void {
    if (this.isDescribing) return;
    this.hash();
    this.add(this.low, this.high);
  }

  add(low: number, high: number): void {
    const at = 2 * this.store.cells[MOVES_MADE];
    if (this.linked > at / 2) this.link(at / 2);
    if (at === this.hashes.length) this.hashes = doubled(this.hashes);
    this.hashes[at] = low;
    this.hashes[at + 1] = high;
    this.store.set(MOVES_MADE, at / 2 + 1);
  }

  /** Takes up the history of another game. */
  adopt(hashes: Int32Array): void {
    this.link(0);
    this.hashes = hashes;
  }

  /** How often the present position has stood, this time included. */
  occurrences(): number {
    if (this.isDescribing) return 1;
    this.hash();
    this.link(this.store.cells[MOVES_MADE]);
    return this.countOf(this.low, this.high) + 1;
  }

  recurs(movesAgo: number): boolean {
    if (this.isDescribing) return movesAgo === 0;
    const move = this.store.cells[MOVES_MADE] - movesAgo;
    this.hash();
    return movesAgo === 0 || (move >= 0 && movesAgo > 0 && this.isHashOf(move));
  }

  /** Makes the chains hold just so many moves. */
  private link(count: number): void {
    const { latest, hashes } = this;
    for (; this.linked > count; this.linked--)
      latest[hashes[2 * this.linked - 2] & BUCKET] = this.earlier[this.linked - 1];
    for (; this.linked < count; this.linked++) {
      const bucket = hashes[2 * this.linked] & BUCKET;
      if (this.linked === this.earlier.length) this.earlier = doubled(this.earlier);
      if (this.linked === this.counts.length) this.counts = doubled(this.counts);
      this.counts[this.linked] = this.countOf(hashes[2 * this.linked], hashes[2 * this.linked + 1]) + 1;
      this.earlier[this.linked] = latest[bucket];
      latest[bucket] = this.linked + 1;
    }
  }

  private countOf(low: number, high: number): number {
    const { hashes } = this;
    for (let move = this.latest[low & BUCKET] - 1; move >= 0; move = this.earlier[move] - 1)
      if (hashes[2 * move] === low && hashes[2 * move + 1] === high) return this.counts[move];
    return 0;
  }

  private isHashOf(move: number): boolean {
    return this.hashes[2 * move] === this.low && this.hashes[2 * move + 1] === this.high;
  }

  private hash(): void {
    const { store } = this;
    if (this.hashedTop === store.top && this.hashedRollbacks === store.rollbacks) return;
    this.isDescribing = true;
    this.describe();
    this.isDescribing = false;
    this.hashedTop = store.top;
    this.hashedRollbacks = store.rollbacks;
  }
}
