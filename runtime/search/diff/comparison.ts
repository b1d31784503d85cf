import type { Specification } from '../../../charts/model/chart.ts';
import { listed } from '../../../charts/model/names.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import type { Origin } from '../states/starts.ts';
import { areAlike, areSameRules } from './changes.ts';
import { contrastAt, NO_CONTRAST, type Contrast } from './difference.ts';
import { Pair, type Both, type Parting, type Run } from './pair.ts';
import { shortened } from './shorten.ts';
import { Steering } from './steering.ts';
import { Sweep } from './sweep.ts';
import { MOST_COMPARED, Walk, WIDE } from './walk.ts';

export interface DiffOptions {
  /** How many random games may be played without a difference. Normally 1,000. */
  games?: number;
  /** The longest time to search. Normally 10. */
  seconds?: number;
  /** Fixes the search's own random choices. Normally 0. */
  seed?: number;
}

export interface DiffProgress {
  /** Whether a difference has been found. The search then goes on for a shorter run. */
  differs: boolean;
  /** The random games that the two sets of rules have played alike. */
  games: number;
  /** The states that were compared, in those and in other runs. */
  positions: number;
}

export interface Difference extends DiffProgress, Contrast {
  /** Whether the answer is proven: there is no shorter run, or no difference at all. */
  complete: boolean;
  /** What the search cannot vouch for, in sentences. */
  limits: string[];
}

/** A game that has not ended by then is left. */
const LONGEST_GAME = 400;
/** One try at a shorter run lists about so many moves at most. */
const MOST_SHORTENED = 200_000;
const FEW_RUNS = 20_000;
const GAMES_BESIDE_PROOF = 100;
/** The work that each method does before the next has its turn. */
const TURN = 2000;
/** For each step of a run, the work after which it is taken as the best. */
const PATIENCE = 60_000;
/** The work that is done however few games are asked for. */
const LEAST_WORK = 200_000;

/**
 * Looks for a run after which two programs differ. Three methods take turns: a sweep of all short runs, walks that are
 * steered toward the changed sentences, and random games. Once there is a run, shortening it takes the games' place.
 */
export class Comparison {
  private readonly specifications: Both<Specification>;
  private readonly options: Required<DiffOptions>;
  private readonly search: Generator<void>;
  private readonly origins: () => Both<Origin>;
  private parts: { pair: Pair; sweep: Sweep } | undefined;
  private best: Parting | undefined;
  private improvedAt = 0;
  private games = 0;
  private unfinished = 0;
  private game: Walk | undefined;
  private spent = 0;
  private hasEnded = false;

  /** `origins` is not called if the rules and the host methods are plainly the same. */
  constructor(
    specifications: Both<Specification>,
    origins: () => Both<Origin>,
    hasSameHost: boolean,
    options: DiffOptions,
  ) {
    const { games = 1000, seconds = 10, seed = 0 } = options;
    if (!(games >= 1 && seconds > 0))
      throw new PlayoutError('A comparison needs at least one game, and some time.');
    this.specifications = specifications;
    this.origins = origins;
    this.options = { games, seconds, seed };
    this.search = this.steps();
    this.hasEnded = hasSameHost && areSameRules(...specifications);
  }

  get progress(): DiffProgress {
    return {
      differs: this.best !== undefined,
      games: this.games,
      positions: this.parts?.pair.positions ?? 0,
    };
  }

  /** Searches for about so many milliseconds, or to the end. Gives whether it has ended. */
  advance(milliseconds = Infinity): boolean {
    const [began, left] = [Date.now(), 1000 * this.options.seconds - this.spent];
    while (!this.hasEnded) {
      const isDone = this.search.next().done === true;
      this.hasEnded = isDone || Date.now() - began >= left;
      if (Date.now() - began >= milliseconds) break;
    }
    this.spent += Date.now() - began;
    return this.hasEnded;
  }

  /** What has been found so far. The search can go on afterwards. */
  finish(): Difference {
    if (!this.parts) this.advance(0);
    const { parts, best, progress } = this;
    const contrast = parts && best && contrastAt(parts.pair, best, this.origins()[0].start(best.run.start));
    const doubts = this.doubts();
    const limits = [...doubts, ...(best ? [] : this.uncompared())];
    return { ...progress, ...(contrast ?? NO_CONTRAST), complete: doubts.length === 0, limits };
  }

  private *steps(): Generator<void> {
    const pair = new Pair(this.origins(), this.options.seed);
    const start = { start: this.options.seed, length: 0 };
    const sweep = new Sweep(pair, start);
    this.parts = { pair, sweep };
    const atOnce = pair.at(start, () => pair.startsAlike) ? sweep.advance() : { run: start };
    if (atOnce) return this.offer(atOnce);
    yield;
    const steering = pair.at(start, () => new Steering(pair));
    const isShortenable = ({ run }: Parting): boolean => run.length * pair.widest < MOST_SHORTENED;
    const methods: [isUseful: () => boolean, advance: () => Parting | undefined][] = [
      [() => !sweep.hasEnded && sweep.depth < steering.bound, () => sweep.advance()],
      [() => steering.hasPlaces && !this.isProofNear, () => steering.advance()],
      [
        () => (this.best ? !this.isProofNear && isShortenable(this.best) : this.games < this.options.games),
        () => (this.best ? shortened(pair, this.best) : this.playOn(pair, start, steering)),
      ],
    ];
    while (methods.some(([isUseful]) => isUseful()))
      for (const [isUseful, advance] of methods)
        for (const end = pair.work + TURN; pair.work < end && isUseful(); yield) {
          this.offer(advance());
          steering.bound = this.best?.run.length ?? Infinity;
          if (this.isSettled(pair, sweep)) return;
        }
  }

  /** Whether the sweep is soon through all shorter runs. It then has all the time. */
  private get isProofNear(): boolean {
    const { best, parts: { sweep } = {} } = this;
    return !!sweep && !sweep.hasEnded && sweep.depth + 1 === best?.run.length && sweep.left < FEW_RUNS;
  }

  private isSettled({ work }: Pair, sweep: Sweep): boolean {
    const { best } = this;
    if (best)
      return (
        best.run.length <= sweep.depth ||
        (!this.isProofNear && work - this.improvedAt > PATIENCE * best.run.length)
      );
    if (sweep.isWhole && this.games >= GAMES_BESIDE_PROOF) return true;
    // A small game is soon played a thousand times, and a little more work may then prove the answer.
    if (this.games < this.options.games) return false;
    return sweep.hasEnded || work > LEAST_WORK;
  }

  private playOn(pair: Pair, start: Run, steering: Steering): Parting | undefined {
    const from = pair.startDraws ? { start: pair.draws.below(1_000_000), length: 0 } : start;
    if (!this.game && !pair.at(from, () => pair.startsAlike)) return { run: from };
    const game = (this.game ??= new Walk(pair, from, LONGEST_GAME));
    const parting = game.advance(steering.note);
    if (!game.hasEnded || parting) return parting;
    this.games++;
    if (game.run.length === LONGEST_GAME) this.unfinished++;
    return (this.game = undefined);
  }

  /** A run as long as the best is taken too, since it may be easier to shorten. */
  private offer(parting: Parting | undefined): void {
    const length = this.best?.run.length ?? Infinity;
    if (!parting || parting.run.length > length) return;
    if (parting.run.length < length) this.improvedAt = this.parts?.pair.work ?? 0;
    this.best = parting;
  }

  private doubts(): string[] {
    if (!this.parts) return [];
    const { best, unfinished } = this;
    const { pair, sweep } = this.parts;
    const sampled = new Set(
      pair.sides.flatMap(({ unlisted }) => [...unlisted.sampled].map(({ name }) => name)),
    );
    const tick = Math.min(...pair.sides.map(({ clock }) => clock.tick || Infinity));
    const gaps = [
      sweep.isSample && 'Only some outcomes of chance were tried.',
      sampled.size > 0 && `In the events of ${listed([...sampled])}, some values stood in for the rest.`,
      tick < Infinity && `Time passed in steps of ${tick / 1000} s, or to the next deadline.`,
    ];
    if (best) {
      const isProven = best.run.length === 0 || (best.run.length <= sweep.depth && !gaps.some(Boolean));
      return isProven ? [] : ['This is the shortest run that was found. There may be a shorter one.'];
    }
    const isSwept = sweep.isWhole;
    return [
      !isSwept &&
        (sweep.depth > 0
          ? `Every run of up to ${sweep.depth} ${sweep.depth === 1 ? 'move' : 'moves'} was tried, but only some longer ones. A rare position may have been missed.`
          : 'Not every run was tried. A rare position may have been missed.'),
      !isSwept &&
        pair.widest > MOST_COMPARED &&
        `Where there were more than ${MOST_COMPARED} moves, only some were played.`,
      pair.widest > WIDE &&
        'There are so many moves that they were listed in only a few positions of each game.',
      !isSwept && unfinished > 0 && `${unfinished} of the games had not ended after ${LONGEST_GAME} moves.`,
      ...gaps,
    ].filter((text) => text !== false);
  }

  private uncompared(): string[] {
    const [before, after] = this.specifications.map(({ model }) => model);
    const common = this.parts?.pair.common.properties;
    const own = [...before.properties, ...after.properties].filter(
      ({ id, setting }) => !setting && common?.has(id) === false,
    );
    return [
      own.length > 0 &&
        `Only one set of rules keeps ${listed(own.map(({ name }) => `"${name}"`))}, so that counts only where it decides something.`,
      !areAlike(before.looks, after.looks) && 'The looks differ, and are not compared.',
    ].filter((text) => text !== false);
  }
}
