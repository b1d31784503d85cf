import type { Pair, Parting, Run } from './pair.ts';

/** Of a step that draws, so many seeds are tried. */
const SEEDS_TRIED = 12;
/** With more runs waiting, or more steps from one state, the sweep gives up. */
const MOST_RUNS = 100_000;
const MOST_STEPS = 1000;

/** Breadth-first search of both programs at once, so the first parting that it finds is a shortest. */
export class Sweep {
  /** Whether it has had to leave out some outcome of chance, or some states. */
  isSample: boolean;
  private readonly pair: Pair;
  private readonly seen = new Set<string>();
  private level: Run[];
  private next: Run[] = [];
  private done = 0;
  private hasGivenUp = false;
  /** Every run of fewer steps has been looked at. */
  depth = 0;

  constructor(pair: Pair, start: Run) {
    this.pair = pair;
    this.level = [start];
    this.isSample = pair.startDraws;
  }

  get hasEnded(): boolean {
    return this.level.length === 0 || this.hasGivenUp;
  }

  /** The runs of the present length that are still to be looked at. */
  get left(): number {
    return this.level.length - this.done;
  }

  get isWhole(): boolean {
    return this.level.length === 0 && !this.hasGivenUp && !this.isSample;
  }

  /** Looks at the end of one run. */
  advance(): Parting | undefined {
    const run = this.level[this.done];
    const parting = this.pair.at(run, () => this.expand(run));
    if (parting || this.hasGivenUp || ++this.done < this.level.length) return parting;
    this.depth++;
    this.hasGivenUp = this.seen.size > MOST_RUNS;
    [this.level, this.next, this.done] = [this.next, [], 0];
    return undefined;
  }

  private expand(run: Run): Parting | undefined {
    const { pair } = this;
    const { steps, gained, lost } = pair.choice();
    if (gained.length + lost.length > 0) return { run };
    this.hasGivenUp = steps.length > MOST_STEPS;
    for (const step of this.hasGivenUp ? [] : steps) {
      for (let seed = 0; seed < SEEDS_TRIED; seed++) {
        const chance = pair.sides[0].chance;
        const verdict = pair.try(step, seed);
        if (verdict === 'differs') return { run, step, seed: pair.seed };
        if (verdict === 'alike' && this.isNew()) this.next.push(pair.extended(step));
        this.isSample ||=
          verdict === 'unpaired' || chance !== pair.sides[0].chance || pair.seed !== undefined;
        pair.retreat();
        if (pair.seed === undefined) break;
      }
    }
    return undefined;
  }

  private isNew(): boolean {
    const { seen } = this;
    const [before, after] = this.pair.sides;
    const { size } = seen;
    if (size > MOST_RUNS) return false;
    // A state's key does not hold the move that is under way.
    return seen.add(before.isPaused ? String(size) : `${before.state} ${after.state}`).size > size;
  }
}
