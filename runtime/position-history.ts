import { scramble } from './chance.ts';
import { MOVES_MADE } from './layout.ts';
import { doubled, type Store } from './store.ts';

/**
 * The positions from which each move was made, as 64-bit hashes of what the rules say makes two the same.
 * Only their count is in the store: rolling that back forgets the later ones.
 */
export class PositionHistory {
  hashes: Int32Array = new Int32Array(64);
  /** Generated: calls `mix` on each part of the present position. */
  describe: () => void = () => {};
  private low = 0;
  private high = 0;
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  mix(value: number): void {
    this.low = scramble(this.low + value + 1);
    const high = Math.imul(this.high ^ value, 0x2c1b3c6d) + 0x297a2d39;
    this.high = (high << 15) | (high >>> 17);
  }

  mixNumber(value: number): void {
    this.mix(value | 0);
    this.mix(Math.floor(value / 2 ** 32) | 0);
    this.mix(((value % 1) * 2 ** 31) | 0);
  }

  record(): void {
    this.hash();
    this.add(this.low, this.high);
  }

  add(low: number, high: number): void {
    const at = 2 * this.store.cells[MOVES_MADE];
    if (at === this.hashes.length) this.hashes = doubled(this.hashes);
    this.hashes[at] = low;
    this.hashes[at + 1] = high;
    this.store.set(MOVES_MADE, at / 2 + 1);
  }

  /** How often the present position has stood, this time included. */
  occurrences(): number {
    this.hash();
    let count = 1;
    for (let move = this.store.cells[MOVES_MADE] - 1; move >= 0; move--) if (this.isHashOf(move)) count++;
    return count;
  }

  recurs(movesAgo: number): boolean {
    const move = this.store.cells[MOVES_MADE] - movesAgo;
    this.hash();
    return movesAgo === 0 || (move >= 0 && movesAgo > 0 && this.isHashOf(move));
  }

  private isHashOf(move: number): boolean {
    return this.hashes[2 * move] === this.low && this.hashes[2 * move + 1] === this.high;
  }

  private hash(): void {
    this.low = this.high = 0;
    this.describe();
  }
}
