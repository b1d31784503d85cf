export const [EXACT, AT_LEAST, AT_MOST] = [1, 2, 3];

const [CHECK, MOVE, SCORE, FACTS, STATIC, WIDTH] = [0, 1, 2, 3, 4, 5];
const MOST_ENTRIES = 2 ** 19;
export const UNJUDGED = 2 ** 30;

/** What one search has found out about positions, by their hashes. Each search starts with nothing. */
export class Transpositions {
  private entries = new Int32Array(0);
  private mask = 0;
  /** Entries of an earlier search count as empty, which saves clearing them. */
  private era = 0;

  begin(work: number): void {
    const size = Math.min(MOST_ENTRIES, 2 ** Math.ceil(Math.log2(Math.max(256, work))));
    if (this.entries.length < size * WIDTH) this.entries = new Int32Array(size * WIDTH);
    this.mask = size - 1;
    this.era = (this.era + 1) % 2 ** 20 || (this.entries.fill(0), 1);
  }

  /** The entry of a position, or -1. */
  find(low: number, high: number): number {
    const at = (low & this.mask) * WIDTH;
    return this.entries[at + CHECK] === high && this.entries[at + FACTS] >> 10 === this.era ? at : -1;
  }

  move(at: number): number {
    return this.entries[at + MOVE];
  }

  score(at: number): number {
    return this.entries[at + SCORE];
  }

  /** The evaluation of the position itself, or `UNJUDGED`. */
  standing(at: number): number {
    return this.entries[at + STATIC];
  }

  depth(at: number): number {
    return (this.entries[at + FACTS] >> 2) & 255;
  }

  bound(at: number): number {
    return this.entries[at + FACTS] & 3;
  }

  /** A much deeper entry of this search is kept. */
  keep(
    low: number,
    high: number,
    depth: number,
    bound: number,
    score: number,
    move: number,
    standing: number,
  ): void {
    const { entries } = this;
    const at = (low & this.mask) * WIDTH;
    const isCurrent = entries[at + FACTS] >> 10 === this.era;
    if (isCurrent && this.depth(at) > depth + (depth === 0 ? 0 : 2)) return;
    if (move !== 0 || !isCurrent || entries[at + CHECK] !== high) entries[at + MOVE] = move;
    entries[at + CHECK] = high;
    entries[at + SCORE] = score;
    entries[at + FACTS] = (this.era << 10) | (depth << 2) | bound;
    entries[at + STATIC] = standing;
  }
}
