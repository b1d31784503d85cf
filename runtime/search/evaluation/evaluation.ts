import type { Engine } from '../../game/engine.ts';
import { diceFeatures } from './dice-features.ts';
import { Sum, type Observer } from './feature.ts';
import { figureFeatures } from './figure-features.ts';
import { goalFeature } from './goal.ts';
import type { Ground } from './ground.ts';
import { checkLearnt, NOTHING_LEARNT, POINTS, type Learnt } from './learnt.ts';
import { lineFeatures } from './line-features.ts';
import { PieceFeatures } from './piece-features.ts';
import { pileFeatures } from './pile-features.ts';
import { holdingFeatures, measureFeatures, mobilityFeature } from './rule-features.ts';
import { Survey } from './survey.ts';
import { shareOf } from '../winners.ts';

/** The weights for a board that is partly full are blended in so many steps. */
const STAGES = 16;

/** A position as training keeps it. */
export interface Noted {
  places: Uint16Array | Int32Array;
  values: Float32Array;
  /** From 0 for an empty board to 1 for a full one. */
  stage: number;
}

const byEngine = new WeakMap<Engine, Evaluation>();

/** Gives each player a score: a weighted sum of features. Their chances of winning are the softmax of the scores. */
export class Evaluation {
  readonly survey: Survey;
  readonly ground: Ground;
  readonly sum: Sum;
  /** The place of the weight of the first kind of piece on the first Square. */
  readonly places: number;
  /** All the players' weights for an empty board, and then for a full one. */
  readonly weights: Float32Array;
  /** By kind of piece, in points. */
  readonly worth: Int32Array;
  /** About what one evaluation costs, as work. */
  readonly cost: number;
  prunes = false;
  private readonly observers: Observer[];
  private blends: (Float32Array | undefined)[] = [];
  private loaded: Learnt | undefined = NOTHING_LEARNT;

  private constructor(engine: Engine) {
    const survey = (this.survey = new Survey(engine));
    const ground = (this.ground = survey.ground);
    const sum = (this.sum = new Sum(ground.players));
    const { topology } = engine.machine.prepared.planner;
    const seat = sum.declare({ name: 'seat, and turn', size: 2, axis: 'apart' });
    const pieces = topology && ground.squares > 0 ? new PieceFeatures(survey, topology, sum) : undefined;
    this.places = pieces?.places ?? 0;
    this.observers = [
      (decider) => {
        for (let player = 1; player <= ground.players; player++) sum.add(player, seat, 1);
        if (decider !== 0) sum.add(decider, seat + 1, 1);
      },
      ...(pieces?.observers ?? []),
      ...lineFeatures(ground, sum),
      ...figureFeatures(ground, sum),
      ...pileFeatures(ground, sum),
      ...diceFeatures(ground, sum),
      ...holdingFeatures(ground, sum),
      ...measureFeatures(engine, survey, sum),
      ...(survey.progress ? [goalFeature(ground, survey.progress, sum)] : []),
      ...(survey.countsMoves && !survey.reach && !survey.progress ? [mobilityFeature(ground, sum)] : []),
    ];
    this.weights = new Float32Array(2 * ground.players * sum.width);
    this.worth = new Int32Array(ground.kinds.length);
    this.cost = sum.cost + Math.min(8, (this.observers.length * Math.max(32, ground.squares)) / 512);
  }

  /** The one evaluation of a program, with these weights. Like the machine, it serves one search at a time. */
  static of(engine: Engine, learnt: Learnt): Evaluation {
    const found = byEngine.get(engine) ?? new Evaluation(engine);
    byEngine.set(engine, found);
    found.load(learnt);
    return found;
  }

  /** The worth of the cheapest piece, within reason: the yardstick for what is a small difference. */
  get leastWorth(): number {
    return Math.max(POINTS / 2.5, Math.min(POINTS, ...this.worth.filter((points) => points > 0)));
  }

  /** Call it after writing to `weights`. */
  changed(): void {
    this.blends = [];
    this.loaded = undefined;
  }

  stageOf(pieces: number): number {
    return Math.min(STAGES, Math.round((STAGES * pieces) / this.survey.fullest)) / STAGES;
  }

  /** By player, in log odds. Partners have one score. The array is used again. */
  scores(pieces = this.ground.countPieces()): Float64Array {
    const { sum, observers } = this;
    const { scores } = sum;
    const stage = this.stageOf(pieces);
    sum.weights = this.blends[stage * STAGES] ??= this.blend(stage);
    for (let player = 0; player < scores.length; player++) scores[player] = 0;
    const { decider } = this.ground.machine;
    for (let at = 0; at < observers.length; at++) observers[at](decider);
    return this.ground.pool(scores);
  }

  note(): Noted {
    const noted: number[] = (this.sum.noted = []);
    this.scores();
    this.sum.noted = undefined;
    const length = noted.length / 2;
    const places = this.weights.length < 2 ** 17 ? new Uint16Array(length) : new Int32Array(length);
    const values = new Float32Array(length);
    for (let at = 0; at < length; at++) [places[at], values[at]] = [noted[2 * at], noted[2 * at + 1]];
    return { places, values, stage: this.stageOf(this.ground.countPieces()) };
  }

  /** The weights as they are kept. */
  tables(): Learnt['weights'] {
    const tables = this.sum.features.map(({ name, first, size }): [string, number[][]] => [
      name,
      Array.from({ length: this.ground.players }, (_, player) =>
        Array.from(
          { length: 2 * size },
          (__, at) => Math.round(POINTS * this.weights[this.placeOf(player, first, size, at)] + 0) || 0,
        ),
      ),
    ]);
    return Object.fromEntries(tables.filter(([, rows]) => rows.flat().some((weight) => weight !== 0)));
  }

  private placeOf(player: number, first: number, size: number, at: number): number {
    return (at < size ? 0 : this.weights.length / 2 - size) + player * this.sum.width + first + at;
  }

  /** A feature that is new has no weight. One whose size has changed, as with the board's, starts from its mean. */
  load(learnt: Learnt): void {
    if (this.loaded === learnt) return;
    checkLearnt(learnt);
    const [tables, worth] = [new Map(Object.entries(learnt.weights)), new Map(Object.entries(learnt.worth))];
    this.weights.fill(0);
    for (const { name, first, size } of this.sum.features)
      for (const [player, row] of (tables.get(name) ?? []).slice(0, this.ground.players).entries()) {
        const mean = row.reduce((total, weight) => total + weight, 0) / (row.length || 1);
        for (let at = 0; at < 2 * size; at++)
          this.weights[this.placeOf(player, first, size, at)] =
            (row.length === 2 * size ? row[at] : mean) / POINTS;
      }
    this.worth.set(this.ground.kinds.map((kind) => worth.get(kind) ?? 0));
    this.prunes = learnt.prunes;
    this.changed();
    this.loaded = learnt;
  }

  private blend(stage: number): Float32Array {
    const { weights } = this;
    const blend = new Float32Array(weights.length / 2);
    for (let at = 0; at < blend.length; at++)
      blend[at] = weights[at] * (1 - stage) + weights[blend.length + at] * stage;
    return blend;
  }
}

/** Turns the players' scores into their chances, in place. A player who is alone plays against a score of 0. */
export function softmax(scores: Float64Array): Float64Array {
  const first = scores.length === 2 ? 0 : 1;
  let [highest, total] = [-Infinity, 0];
  for (let at = first; at < scores.length; at++) highest = Math.max(highest, scores[at]);
  for (let at = first; at < scores.length; at++) total += scores[at] = Math.exp(scores[at] - highest);
  for (let at = first; at < scores.length; at++) scores[at] /= total;
  return scores;
}

/** The chances in a game that is over, by player. One who plays alone gains nothing by giving up. */
export function sharesOf(winners: number, players: number): Float64Array {
  const shares = new Float64Array(players + 1);
  if (players === 1 && winners === 0) return shares;
  for (let player = 0; player <= players; player++) shares[player] = shareOf(winners, player, players);
  return shares;
}
