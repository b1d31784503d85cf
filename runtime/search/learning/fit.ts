import { Draws, seedState } from '../../machine/chance.ts';
import { softmax, type Evaluation, type Noted } from '../evaluation/evaluation.ts';
import type { Ground } from '../evaluation/ground.ts';
import type { Sharing } from './sharing.ts';

/** A position, and by player the chance of winning that it should be given. */
export interface Lesson extends Noted {
  chances: Float64Array;
}

/** The latest lessons are kept, up to so many features in all, and so many lessons. */
const MOST_KEPT = { features: 16_000_000, lessons: 150_000 };
/** For each new lesson, so much of an old one is let go. */
const FORGOTTEN = 0.7;
/** The weights that are used are a mean over about this share of the steps so far, since each step is noisy. */
const AVERAGED = 0.05;
const BATCH = 256;
/** How often each lesson is gone over, on average. */
const REPEATS = 24;
/** Adam's step, at first and after many steps, and the number of steps by which it has come half way. */
const RATE = { first: 0.015, last: 0.001, halved: 600 };
const [MOMENTUM, MEMORY, FLOOR] = [0.9, 0.995, 0.002];
/** A parameter is held back as if so many lessons had shown it to be 0. */
const DOUBT = { broad: 0.1, fine: 60 };

/** Logistic regression by Adam, of the changes to the weights that an evaluation had at first. */
export class Fit {
  readonly averaged: Float32Array;
  private readonly weights: Float32Array;
  private readonly base: Float32Array;
  private readonly values: Float64Array;
  private readonly means: Float64Array;
  private readonly squares: Float64Array;
  private readonly draws = new Draws();
  private readonly width: number;
  private readonly ground: Ground;
  private lessons: Lesson[] = [];
  private features = 0;
  private owed = 0;
  private steps = 0;

  /** What was learnt before weighs as so many `earlier` lessons, so that the first few games do not undo it. */
  constructor(
    evaluation: Evaluation,
    private readonly sharing: Sharing,
    seed: number,
    private readonly earlier: number,
  ) {
    this.base = evaluation.weights.slice();
    this.averaged = evaluation.weights.slice();
    this.weights = evaluation.weights.slice();
    this.width = evaluation.sum.width;
    this.ground = evaluation.ground;
    [this.values, this.means, this.squares] = [0, 1, 2].map(() => new Float64Array(sharing.isBroad.length));
    this.draws.state = seedState(seed);
  }

  /** Takes in a game's lessons, and goes over a fair share of all that are kept. */
  learn(lessons: Lesson[]): void {
    for (const lesson of lessons) this.features += lesson.places.length;
    this.lessons.push(...lessons);
    // Old lessons were drawn with worse weights, and would hold the new ones back.
    let stale = Math.floor(lessons.length * FORGOTTEN);
    for (const { places } of this.lessons.slice(0, stale)) this.features -= places.length;
    while (this.features > MOST_KEPT.features || this.lessons.length - stale > MOST_KEPT.lessons)
      this.features -= this.lessons[stale++].places.length;
    this.lessons.splice(0, stale);
    for (this.owed += (lessons.length * REPEATS) / BATCH; this.owed >= 1; this.owed--) this.step();
  }

  private step(): void {
    const { values, means, squares, weights, sharing } = this;
    const { parameters, factors, isBroad } = sharing;
    const byWeight = new Float32Array(weights.length);
    for (let n = 0; n < BATCH; n++)
      this.addSlope(this.lessons[this.draws.below(this.lessons.length)], byWeight);
    const slopes = new Float64Array(values.length);
    for (let term = 0; term < factors.length; term++)
      slopes[parameters[term]] += byWeight[sharing.weights[term]] * factors[term];
    const rate = RATE.last + (RATE.first - RATE.last) / (1 + (this.steps + this.earlier / 20) / RATE.halved);
    const unbiased = 1 - MEMORY ** ++this.steps;
    const caution = (1 + this.earlier / 4000) / (this.lessons.length + BATCH);
    for (let at = 0; at < values.length; at++) {
      const slope = slopes[at] / BATCH + values[at] * (isBroad[at] ? DOUBT.broad : DOUBT.fine) * caution;
      means[at] += (1 - MOMENTUM) * (slope - means[at]);
      squares[at] += (1 - MEMORY) * (slope * slope - squares[at]);
      values[at] -=
        ((isBroad[at] ? 2 * rate : rate) * means[at]) / (Math.sqrt(squares[at] / unbiased) + FLOOR);
    }
    weights.set(this.base);
    for (let term = 0; term < factors.length; term++)
      weights[sharing.weights[term]] += values[parameters[term]] * factors[term];
    const { averaged } = this;
    const share = 1 / (1 + AVERAGED * this.steps);
    for (let at = 0; at < weights.length; at++) averaged[at] += share * (weights[at] - averaged[at]);
  }

  /** Adds the gradient of one lesson's cross-entropy. */
  private addSlope({ places, values, stage, chances }: Lesson, slopes: Float32Array): void {
    const { weights, width } = this;
    const half = weights.length / 2;
    const errors = new Float64Array(chances.length);
    for (let at = 0; at < places.length; at++) {
      const place = places[at];
      errors[1 + ((place / width) | 0)] +=
        values[at] * (weights[place] * (1 - stage) + weights[half + place] * stage);
    }
    softmax(this.ground.pool(errors));
    for (let player = 1; player < errors.length; player++) errors[player] -= chances[player];
    this.ground.pool(errors);
    for (let at = 0; at < places.length; at++) {
      const place = places[at];
      const slope = errors[1 + ((place / width) | 0)] * values[at];
      slopes[place] += slope * (1 - stage);
      slopes[half + place] += slope * stage;
    }
  }
}
