import { bitCount, nthBit } from './words.ts';

/** What is kept of one word of a move set's targets: its bits, its tag, its origin, and how many it has left. */
export const TAG = 1;
export const ORIGIN = 2;
const SIZE = 3;
export const WIDTH = 4;

/** Where the moves of a set share a stride, its origin is the difference in ids from a target, less this. */
export const STRIDING = 1024;

/** One number for the shape of some moves, and which word of the board's is theirs. */
export function tagOf(shape: number, word: number): number {
  return (shape << 8) | (word << 5);
}

/** Sets of moves from which one is to be drawn, so that the others need never be listed. Generated code adds them. */
export class GatheredMoves {
  /** Of the move that was last taken. */
  shape = 0;
  origin = 0;
  readonly cells: Int32Array;
  private top = 0;

  constructor(
    mostWords: number,
    private readonly firstSquare: number,
  ) {
    this.cells = new Int32Array((mostWords + 1) * WIDTH);
  }

  /** Gives the number of moves, once so many cells have been filled. */
  count(top: number): number {
    const { cells } = this;
    let count = 0;
    for (let at = 0; at < top; at += WIDTH) count = (count + (cells[at + SIZE] = bitCount(cells[at]))) | 0;
    this.top = top;
    return count;
  }

  /** Takes out the move at an index among those that are left, and gives its target. */
  take(index: number): number {
    const { cells } = this;
    let at = 0;
    let rest = index;
    // Going on to the end is quicker than a branch that cannot be foreseen.
    for (let each = 0, end = this.top, sum = 0; each < end; each += WIDTH) {
      const size = cells[each + SIZE];
      const isPassed = ((sum = (sum + size) | 0) - index - 1) >> 31;
      at = (at + (WIDTH & isPassed)) | 0;
      rest = (rest - (size & isPassed)) | 0;
    }
    const place = nthBit(cells[at], rest);
    cells[at + SIZE]--;
    cells[at] ^= 1 << place;
    const target = this.firstSquare + (cells[at + TAG] & 255) + place;
    const origin = cells[at + ORIGIN];
    this.origin = origin + ((origin >> 31) & (target + STRIDING));
    this.shape = cells[at + TAG] >> 8;
    return target;
  }
}
