import { bitCount, nthBit } from './words.ts';

/** The numbers that are kept of one word of a move set's targets, after how many it has left. */
const WORD = 1;
const FIRST = 2;
const ORIGIN = 3;
const SHAPE = 4;
const WIDTH = 5;

/** Where the moves of a set share a stride, its `origin` is the difference in ids from a target, less this. */
export const STRIDING = 1024;

/** Sets of moves from which one is to be drawn, so that the others need never be listed. */
export class GatheredMoves {
  /** Of the move that was last taken. */
  shape = 0;
  origin = 0;
  top = 0;
  private readonly cells: Int32Array;

  constructor(mostWords: number) {
    this.cells = new Int32Array((mostWords + 1) * WIDTH);
  }

  /** `first` is the id that the word's lowest bit stands for. Gives how many moves it has added. */
  add(word: number, first: number, origin: number, shape: number): number {
    const { cells, top } = this;
    const size = bitCount(word);
    cells[top] = size;
    cells[top + WORD] = word;
    cells[top + FIRST] = first;
    cells[top + ORIGIN] = origin;
    cells[top + SHAPE] = shape;
    // An empty word is written over.
    this.top = top + (((0 - size) >> 31) & WIDTH);
    return size;
  }

  /** Takes out the move at an index among those that are left, and gives its target. */
  take(index: number): number {
    const { cells } = this;
    let at = 0;
    let rest = index;
    // Going on to the end is quicker than a branch that cannot be foreseen.
    for (let each = 0, end = this.top, sum = 0; each < end; each += WIDTH) {
      const size = cells[each];
      const isPassed = ((sum = (sum + size) | 0) - index - 1) >> 31;
      at = (at + (WIDTH & isPassed)) | 0;
      rest = (rest - (size & isPassed)) | 0;
    }
    const place = nthBit(cells[at + WORD], rest);
    cells[at]--;
    cells[at + WORD] ^= 1 << place;
    const target = cells[at + FIRST] + place;
    const origin = cells[at + ORIGIN];
    this.origin = origin + ((origin >> 31) & (target + STRIDING));
    this.shape = cells[at + SHAPE];
    return target;
  }
}
