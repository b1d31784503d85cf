import { bitCount } from '../sets/bits.ts';
import { MOST_WORDS } from '../sets/square-sets.ts';

/** The numbers that are kept of one fan, after how many moves it has left. */
const SHAPE = 1;
const ORIGIN = 2;
const WORDS = 3;
const STRIDE = WORDS + MOST_WORDS;

/** Sets of moves from which one is to be drawn, so that the others need never be listed. */
export class GatheredFans {
  /** Of the move that was last taken. */
  shape = 0;
  origin = 0;
  top = 0;
  private readonly cells: Int32Array;

  constructor(most: number) {
    this.cells = new Int32Array(most * STRIDE);
  }

  add(size: number, shape: number, origin: number, first: number, second = 0, third = 0, fourth = 0): void {
    const { cells, top } = this;
    cells[top] = size;
    cells[top + SHAPE] = shape;
    cells[top + ORIGIN] = origin;
    cells[top + WORDS] = first;
    cells[top + WORDS + 1] = second;
    cells[top + WORDS + 2] = third;
    cells[top + WORDS + 3] = fourth;
    this.top = top + STRIDE;
  }

  /** Takes out the move at an index among those that are left, and gives the place of its target on the board. */
  take(index: number): number {
    const { cells } = this;
    let [at, rest] = [0, index];
    for (; rest >= cells[at]; at += STRIDE) rest -= cells[at];
    cells[at]--;
    this.shape = cells[at + SHAPE];
    this.origin = cells[at + ORIGIN];
    let word = at + WORDS;
    for (let size; rest >= (size = bitCount(cells[word])); word++) rest -= size;
    let bits = cells[word];
    for (; rest > 0; rest--) bits &= (bits - 1) | 0;
    const bit = bits & ((0 - bits) | 0);
    cells[word] ^= bit;
    return 32 * (word - at - WORDS) + 31 - Math.clz32(bit);
  }
}
