import { append } from '../../../charts/model/names.ts';
import { stepsOf, type Pair, type Parting, type Run, type Step } from './pair.ts';

/** In each state, the outcomes of at most so many steps are compared. */
export const MOST_COMPARED = 48;
/** One step in so many is drawn verb first, so that a rare verb is not lost among many moves. */
const BY_VERB = 8;

/** In a game with more moves than this in a position, they are all listed only once in so many steps. */
export const WIDE = 2000;
const LISTING_PERIOD = 64;

/** Random play in both programs, a step at a time. */
export class Walk {
  run: Run;
  hasEnded = false;
  private readonly pair: Pair;
  private readonly end: number;
  private readonly period: number;

  /** It ends at a run of length `end`. With a `period`, it repeats or reverses the step of so long ago whenever it can. */
  constructor(pair: Pair, from: Run, end: number, period = 0) {
    this.pair = pair;
    this.run = from;
    this.end = end;
    this.period = period;
  }

  /** Compares the programs where it stands, and takes a step. `arrived` is called after that. */
  advance(arrived: () => void): Parting | undefined {
    const { pair, run } = this;
    return pair.at(run, () => {
      const drawn =
        pair.widest > WIDE && pair.draws.below(LISTING_PERIOD) > 0 ? pair.randomStep() : undefined;
      const { steps, gained, lost } = drawn ? { steps: [drawn], gained: [], lost: [] } : pair.choice();
      if (gained.length + lost.length > 0) return { run };
      const verbs = new Map<number, Step[]>();
      for (const step of steps) append(verbs, step[0].events.at(-1)?.signature ?? -1, step);
      const byVerb = (): Step => this.oneOf(this.oneOf([...verbs.values()]));
      const compared =
        steps.length <= MOST_COMPARED
          ? steps
          : Array.from({ length: MOST_COMPARED }, (_, index) => (index % 2 ? byVerb() : this.oneOf(steps)));
      // To resign, or to let the clock run out, would end every game early.
      const endings = new Set<Step>();
      for (const step of compared) {
        if (pair.try(step) === 'differs') return { run, step, seed: pair.seed };
        if (!step[0].isMove && pair.sides[0].machine.isOver) endings.add(step);
        pair.retreat();
      }
      this.hasEnded = run.length >= this.end || endings.size === steps.length;
      if (this.hasEnded) return undefined;
      let step = this.echo(steps) ?? (pair.draws.below(BY_VERB) === 0 ? byVerb() : this.oneOf(steps));
      while (endings.has(step)) step = this.oneOf(steps);
      const verdict = pair.take(step);
      if (verdict === 'differs') return { run, step, seed: pair.seed };
      this.hasEnded = verdict !== 'alike';
      this.run = pair.run;
      if (!this.hasEnded) arrived();
      return undefined;
    });
  }

  private echo(steps: Step[]): Step | undefined {
    const earlier = this.period === 0 ? undefined : stepsOf(this.run).at(-this.period);
    const wordsOf = ([{ events, milliseconds }]: Step): string =>
      [
        milliseconds,
        ...events.flatMap(({ signature, args }) => [
          signature,
          ...args.toSorted((one, other) => one - other),
        ]),
      ].join();
    const wanted = earlier && wordsOf(earlier.step);
    return earlier && steps.find((step) => wordsOf(step) === wanted);
  }

  private oneOf<Item>(items: Item[]): Item {
    return items[this.pair.draws.below(items.length)];
  }
}
