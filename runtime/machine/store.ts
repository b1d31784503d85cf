/**
 * All of a program's state, in one buffer, with a journal of what each write replaced.
 * Trials, refusals and undo are all `rollback` to an earlier length of the journal.
 */
export class Store {
  readonly cells: Int32Array;
  /** The same memory. A number takes two cells. */
  readonly numbers: Float64Array;
  journal: Int32Array = new Int32Array(256);
  /** The journal's length: the mark to roll back to. */
  top = 0;
  /** Counts whatever makes a length of the journal stand for another state than before. */
  rollbacks = 0;

  constructor(size: number) {
    this.cells = new Int32Array(size + (size & 1));
    this.numbers = new Float64Array(this.cells.buffer);
  }

  set(address: number, value: number): void {
    const top = this.top;
    if (top === this.journal.length) this.grow();
    const journal = this.journal;
    journal[top] = address;
    journal[top + 1] = this.cells[address];
    this.top = top + 2;
    this.cells[address] = value;
  }

  /**
   * Sets a property of a Square that has bit sets, `words` apart: one of all that have it, and one for each value up to
   * `values`. The Square is a bit of the cell `word` in the first, and of none if that is 0.
   */
  setIndexed(address: number, value: number, word: number, bit: number, words: number, values: number): void {
    const { cells } = this;
    const old = cells[address];
    this.set(address, value);
    if (word === 0) return;
    if ((old === 0) !== (value === 0)) this.set(word, cells[word] ^ bit);
    if (old > 0 && old <= values) this.set(word + old * words, cells[word + old * words] ^ bit);
    if (value > 0 && value <= values) this.set(word + value * words, cells[word + value * words] ^ bit);
  }

  /** For a caller that makes several writes, and sets `top` itself. */
  journalWithRoom(writes: number): Int32Array {
    if (this.top + 2 * writes > this.journal.length) this.grow();
    return this.journal;
  }

  setNumber(index: number, value: number): void {
    this.set(2 * index, 0);
    this.set(2 * index + 1, 0);
    // Adding zero turns -0 into 0, so that equal numbers have equal cells.
    this.numbers[index] = value + 0;
  }

  rollback(mark: number): void {
    const { cells, journal } = this;
    for (let top = this.top; top > mark; top -= 2) cells[journal[top - 2]] = journal[top - 1];
    // One mark that came boxed would make this a floating-point field for good, and every write slow.
    this.top = mark | 0;
    this.forget();
  }

  /** Gives a way back to the present state, whose cells are so many. After a long game, a copy is quicker than the journal. */
  rewinder(size: number): () => void {
    const [mark, saved] = [this.top, this.cells.slice(0, size)];
    return () => {
      if (this.top - mark > size >> 3) {
        this.cells.set(saved);
        this.top = mark;
      }
      this.rollback(mark);
    };
  }

  /** Goes back to an earlier state by further writes, so that every mark still holds. */
  revert(mark: number): void {
    for (let at = this.top; at > mark; at -= 2) this.set(this.journal[at - 2], this.journal[at - 1]);
  }

  /** Makes all that was remembered of the state stale. */
  forget(): void {
    this.rollbacks++;
  }

  private grow(): void {
    this.journal = doubled(this.journal);
  }
}

export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}
