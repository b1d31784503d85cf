import { openedBy, type Analysis, type Footprint } from '../../charts/analysis/footprint.ts';
import { START } from '../../charts/model/query.ts';
import type { Game, StartOptions } from '../game/game.ts';
import { chooseMove, hasChance } from './bots.ts';
import type { Explorer } from './explorer.ts';
import {
  isAllRandom,
  planOf,
  type PlaytestOptions,
  type PlaytestOutline,
  type PlaytestPlan,
} from './playtest-plan.ts';
import { derivedSeed } from './searcher.ts';
import { emptyTally, increase, increaseEach, type Tally } from './tally.ts';

/** Counting a position's legal moves costs far more than playing one, so branching comes from the first games only. */
const SAMPLED_GAMES = 50;
/** In those, every position is counted if the game opens with at most this many moves, and fewer in proportion if more. */
const MOVES_A_SAMPLE = 25;

/** How much `best` misjudges positions here, in log odds. Without that, it would play one game again and again. */
const VARIETY = 0.15;

/** What a playtest needs of a `Program`. */
export interface Playable {
  analysis: Analysis;
  start(options: StartOptions): Game;
}

/** Plays the games of one playtest. Each depends only on the plan and on its own number. */
export class Playtester {
  private readonly plan: PlaytestPlan;
  /** In a sampled game, the legal moves are counted at one position in so many. */
  private readonly stride: number;
  private readonly opening: Game;
  private readonly hasChance: boolean;
  /** Whether the rules for the start may draw on chance, so that each game needs a start of its own. */
  private readonly startsByChance: boolean;

  /** Throws a `PlayoutError` for a bad option or position. */
  constructor(
    private readonly program: Playable,
    options: PlaytestOptions,
  ) {
    const { analysis } = program;
    this.opening = program.start({ position: options.position, seed: options.seed, drivesDevices: false });
    this.plan = planOf(this.opening, options);
    this.hasChance = hasChance(analysis);
    this.startsByChance =
      this.hasChance &&
      analysis.footprints.some(({ monitors }) => monitors.some(({ verb }) => verb === START));
    this.stride = Math.ceil(this.opening.explore((explorer) => explorer.list()) / MOVES_A_SAMPLE) || 1;
  }

  get outline(): PlaytestOutline {
    const { analysis } = this.program;
    const actions = ofActions(analysis);
    return {
      plan: this.plan,
      players: analysis.specification.model.players,
      first: this.opening.turn ?? '',
      rules: analysis.footprints.map((each) => ({ name: each.chart.name, isOfAction: actions.has(each) })),
      sample: { games: SAMPLED_GAMES, stride: this.stride },
    };
  }

  /** Plays the games numbered from `from` up to, but not including, `to`. */
  play(from: number, to: number): Tally {
    const tally = emptyTally();
    const isRandom = isAllRandom(this.plan.bots);
    if (isRandom && !this.startsByChance) {
      this.noteStart(this.opening, tally);
      this.opening.explore((explorer) => this.playRandomly(explorer, from, to, tally));
      return tally;
    }
    for (let number = from; number < to; number++) {
      const game = this.opening.again({ seed: derivedSeed(~this.plan.seed, number) });
      this.noteStart(game, tally);
      if (isRandom) game.explore((explorer) => this.playRandomly(explorer, number, number + 1, tally));
      else this.playWithBots(game, number, tally);
    }
    return tally;
  }

  private playRandomly(explorer: Explorer, from: number, to: number, tally: Tally): void {
    const { seed, maxMoves } = this.plan;
    const rewind = explorer.rewinder();
    for (let number = from; number < to; number++) {
      explorer.seed(derivedSeed(seed, number));
      if (this.hasChance) explorer.reseedChance();
      let length = number < SAMPLED_GAMES ? 0 : explorer.playOut(maxMoves);
      for (; number < SAMPLED_GAMES && length < maxMoves && !explorer.isOver; length++) {
        this.sample(explorer, number, length, tally);
        if (!explorer.playRandom()) break;
      }
      this.noteEnd(explorer, length, tally);
      rewind();
    }
    increaseEach(tally.fired, explorer.fired);
  }

  private playWithBots(game: Game, number: number, tally: Tally): void {
    const { bots, effort, maxMoves, learnt } = this.plan;
    const efforts = new Map(Object.entries(this.plan.efforts ?? {}));
    const seed = derivedSeed(this.plan.seed, number);
    let length = 0;
    for (; length < maxMoves && !game.result; length++) {
      const player = game.turn ?? '';
      const move = chooseMove(game, {
        bot: bots[player],
        seed,
        effort: efforts.get(player) ?? effort,
        learnt,
        noise: VARIETY,
      });
      // A search fires rules in games that are never played, so the turn is tried once more by itself.
      game.explore((explorer) => {
        if (number < SAMPLED_GAMES) this.sample(explorer, number, length, tally);
        explorer.list();
        if (move) game.explain(move);
        increaseEach(tally.fired, explorer.fired);
      });
      if (!move || !game.play(move).ok) break;
    }
    game.explore((explorer) => this.noteEnd(explorer, length, tally));
  }

  private sample(explorer: Explorer, number: number, length: number, tally: Tally): void {
    // The games' offsets spread evenly over the stride, which may be longer than a game.
    const offset = Math.floor((number * this.stride) / Math.min(this.plan.games, SAMPLED_GAMES));
    if ((offset + length) % this.stride !== 0) return;
    const count = explorer.list();
    explorer.unlist();
    if (count === 0) return;
    increase(tally.sampled, length);
    increase(tally.branches, length, count);
    tally.mostBranches = Math.max(tally.mostBranches, count);
  }

  private noteStart({ startTrace, result }: Game, tally: Tally): void {
    const rules = new Set([result, ...startTrace].map((each) => each?.rule));
    increaseEach(
      tally.fired,
      this.program.analysis.footprints.map(({ chart }) => Number(rules.has(chart.name))),
    );
  }

  private noteEnd(explorer: Explorer, length: number, tally: Tally): void {
    tally.games++;
    increase(tally.lengths, length);
    if (explorer.isOver) increase(tally.results, explorer.winners);
    else if (length < this.plan.maxMoves) tally.stuck++;
  }
}

/** The actions, and the charts that nothing but an action leads to. */
function ofActions(analysis: Analysis): Set<Footprint> {
  const { footprints } = analysis;
  const withAllOpened = (starts: Footprint[]): Set<Footprint> => {
    const reached = new Set(starts);
    for (const each of reached) for (const opened of openedBy(analysis, each)) reached.add(opened);
    return reached;
  };
  const byActions = withAllOpened(footprints.filter(({ chart }) => chart.kind === 'action'));
  const otherwise = withAllOpened(footprints.filter((each) => !byActions.has(each)));
  return new Set([...byActions].filter((each) => !otherwise.has(each)));
}
