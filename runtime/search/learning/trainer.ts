import { Game } from '../../game/game.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import { GUESSES } from '../best.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import { NOTHING_LEARNT, type Learnt, type Method } from '../evaluation/learnt.ts';
import { imagine } from '../imagine.ts';
import { methodsFor } from '../methods/methods.ts';
import { derivedSeed } from '../searcher.ts';
import { CONTEST_GAMES, prevails } from './contest.ts';
import { Fit } from './fit.ts';
import { Average, playItself } from './self-play.ts';
import { sharingOf } from './sharing.ts';
import { symmetriesOf } from './symmetry.ts';

/** The search for each move of self-play starts small, and grows with the square root of all the work done. */
const WORK_A_MOVE = { least: 100, growth: 0.06, most: 4000 };
/** Earlier games weigh as so many lessons each, up to a limit, so that a changed rule still gets through. */
const EARLIER = { lessonsAGame: 40, most: 20_000 };
/** Alpha-beta prunes if passing is better in less than this share of positions. */
const SELDOM = 0.06;
/** Comparing the methods may take this share of the work of self-play. */
const CONTEST_SHARE = 0.25;
/** Tree search cannot show itself with less work for a move than so many times a game's length. For that, the share is stretched. */
const FAIR = { workALength: 150, mostStretch: 8 };

export interface TrainerOptions {
  /** What to start from, which may have been learnt under other rules. */
  from?: Learnt;
  /** 0 unless given. */
  seed?: number;
}

/** Learns a game by self-play, a game at a time. The same seed and number of games give the same result. */
export class Trainer {
  /** The games that this trainer has played, and the work that they took. */
  games = 0;
  work = 0;
  private moves = 0;
  private readonly from: Learnt;
  private readonly seed: number;
  private readonly start: Game;
  private readonly evaluation: Evaluation;
  private readonly fit: Fit;
  private readonly losses: Average[];
  private readonly burden = new Average(400);
  private method: Method;
  private comparedAt: number;

  /** Its games start as `game` did. Throws a `PlayoutError` for rules with no players, or a bad `from`. */
  constructor(game: Game, { from = NOTHING_LEARNT, seed = 0 }: TrainerOptions = {}) {
    if (game.model.players.length === 0)
      throw new PlayoutError('Training needs a game, and these rules have no players.');
    const { engine } = Game.tableOf(game);
    const evaluation = (this.evaluation = Evaluation.of(engine, from));
    const sharing = sharingOf(evaluation, symmetriesOf(engine, evaluation.ground));
    const methods = methodsFor(evaluation.survey);
    const isInherited = from.comparedAt > 0 && methods.includes(from.method);
    this.from = from;
    this.seed = derivedSeed(seed, from.games);
    this.start = game.again({ seed, drivesDevices: false });
    this.fit = new Fit(evaluation, sharing, seed, Math.min(EARLIER.most, from.games * EARLIER.lessonsAGame));
    this.losses = evaluation.ground.kinds.map(() => new Average(300));
    this.method = isInherited ? from.method : methods[0];
    this.comparedAt = isInherited ? from.comparedAt : 0;
  }

  /** All that is known so far. */
  get learnt(): Learnt {
    const { ground, survey, worth, prunes } = this.loaded();
    const worths = ground.kinds.map((kind, index): [string, number] => [kind, worth[index]]);
    return {
      ...NOTHING_LEARNT,
      games: this.from.games + this.games,
      method: this.method,
      comparedAt: this.comparedAt,
      prunes,
      worth: Object.fromEntries(
        worths.filter(([, points], index) => points !== 0 && index !== survey.loneKind),
      ),
      weights: this.evaluation.tables(),
    };
  }

  /** Plays one game and learns from it. One that is stopped counts for nothing, and gives false. */
  play(shouldStop?: () => boolean): boolean {
    const { least, growth, most } = WORK_A_MOVE;
    const workAMove = Math.min(most, least + growth * Math.sqrt(this.work));
    const evaluation = this.loaded();
    const game = this.start.again({ seed: derivedSeed(~this.seed, this.games) });
    const found = imagine(game, derivedSeed(this.seed, this.games), (explorer) =>
      playItself(evaluation, explorer, { number: this.games, workAMove, shouldStop }),
    );
    if (!found) return false;
    this.games++;
    this.moves += found.moves;
    this.work += found.work + least;
    for (const [kind, points] of found.losses) this.losses[kind].add(points);
    for (const isBurden of found.burdens) this.burden.add(Number(isBurden));
    this.fit.learn(found.lessons);
    return true;
  }

  /** Has the methods of search play each other, and keeps the winner; unless they were compared far more thoroughly before. */
  compareMethods(shouldStop?: () => boolean): void {
    const evaluation = this.loaded();
    const challengers = methodsFor(evaluation.survey).filter((method) => method !== this.method);
    const moves = (CONTEST_GAMES * challengers.length * this.moves) / this.games;
    const even = Math.min(100_000, (CONTEST_SHARE * this.work) / moves);
    const fair = Math.min(FAIR.mostStretch * even, (FAIR.workALength * this.moves) / this.games);
    const workAMove = Math.round(Math.max(even, fair));
    if (challengers.length === 0 || !(workAMove > this.comparedAt / 2)) return;
    // With less, making the guesses would take far longer than the training did.
    if (this.start.model.hides && workAMove < GUESSES.work) return;
    const contest = { evaluation, start: this.start, seed: this.seed, workAMove, shouldStop };
    for (const challenger of challengers)
      if (prevails(challenger, this.method, contest)) this.method = challenger;
    this.comparedAt = workAMove;
  }

  /** Other searches share the evaluation, so it is given this trainer's weights each time. */
  private loaded(): Evaluation {
    const { evaluation, from } = this;
    const known = new Map(Object.entries(from.worth));
    evaluation.weights.set(this.fit.averaged);
    evaluation.changed();
    evaluation.worth.set(
      evaluation.ground.kinds.map((kind, at) => this.losses[at].mean(known.get(kind) ?? 0)),
    );
    evaluation.prunes = this.burden.mean(from.prunes ? 0 : 1) < SELDOM;
    return evaluation;
  }
}
