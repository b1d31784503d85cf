import { below, nextState, seedState } from '../../machine/chance.ts';
import type { Branches } from './branches.ts';

/** A run of draws that is rarer than this is not followed, since a seed that gives it could not be found in good time. */
export const RAREST = 100_000;
const SPAN = 2 ** 32;
const SEEDS_TRIED = 200 * RAREST;

/**
 * Takes the place of chance, and gives every outcome in turn. A draw that is rolled back leaves its number to the
 * next, as it does in play: so what is decided is the range in which the number at each place of the stream lies.
 */
export class Draws {
  /** This run's outcome is too rare, and must be left out. */
  isTooRare = false;
  private readonly branches: Branches;
  private readonly ranges = new Map<number, { low: number; high: number }>();
  private start = 0;
  private probability = 1;

  constructor(branches: Branches) {
    this.branches = branches;
  }

  get wasUsed(): boolean {
    return this.ranges.size > 0;
  }

  /** Begins a run, at this state of the stream. */
  begin(state: number): void {
    if (this.wasUsed) this.ranges.clear();
    this.start = state;
    this.probability = 1;
    this.isTooRare = false;
  }

  readonly draw = (state: number, count: number, split?: number): number => {
    if (this.isTooRare) return below(state, count);
    const place = (state - this.start) | 0;
    const { low, high } = this.ranges.get(place) ?? { low: 0, high: SPAN };
    const [first, last] = [low, high - 1].map((end) => Math.floor((end / SPAN) * count));
    if (!(first < last) || (split !== undefined && (split <= first || split > last))) {
      this.ranges.set(place, { low, high });
      return first;
    }
    this.isTooRare = split === undefined && this.probability * RAREST < 0.999 * (last - first + 1);
    if (this.isTooRare) return below(state, count);
    const taken = this.branches.choose(split === undefined ? last - first + 1 : 2);
    const [index, end] =
      split === undefined
        ? [first + taken, first + taken + 1]
        : taken === 0
          ? [first, split]
          : [split, count];
    const range = {
      low: Math.max(low, Math.ceil((index * SPAN) / count)),
      high: Math.min(high, Math.ceil((end * SPAN) / count)),
    };
    this.probability *= (range.high - range.low) / (high - low);
    this.isTooRare = this.probability * RAREST < 0.999;
    this.ranges.set(place, range);
    return index;
  };

  /** What has been decided of the draws from this state of the stream on. */
  ahead(state: number): number[] {
    const found = [];
    for (let place = (state - this.start) | 0; this.wasUsed;) {
      const range = this.ranges.get((place = nextState(place)));
      if (!range) break;
      found.push(range.low, range.high);
    }
    return found;
  }

  /** The lowest seed with which real chance does as this run did. */
  findSeed(): number {
    const ranges = [...this.ranges];
    const fits = (state: number): boolean =>
      ranges.every(([place, { low, high }]) => {
        const drawn = below((state + place) | 0, SPAN);
        return drawn >= low && drawn < high;
      });
    for (let seed = 0; seed < SEEDS_TRIED; seed++) if (fits(seedState(seed))) return seed;
    throw new Error('No seed gives this outcome.');
  }
}
