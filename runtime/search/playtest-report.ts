import type { PlaytestOutline, PlaytestPlan } from './playtest-plan.ts';
import type { Tally } from './tally.ts';
import { isAmong, shareOf } from './winners.ts';

/** The normal quantile for 95% confidence. */
const Z = 1.959964;

/** A share of the games, with its 95% confidence interval. */
export interface Rate {
  rate: number;
  low: number;
  high: number;
}

export interface PlaytestReport extends Omit<PlaytestPlan, 'learnt'> {
  /** A shared win counts for each who shares it. */
  wins: Record<string, number>;
  /** Each game is worth 1, which its winners share or, if it has none, all the players. */
  points: Record<string, number>;
  draws: number;
  /** The games with no result: those cut off at `maxMoves`, and the `stuck` ones, which had no legal move. */
  unfinished: number;
  stuck: number;
  winRates: Record<string, Rate>;
  drawRate: Rate;
  unfinishedRate: Rate;
  /** Who is to decide at the start, with their score. An even game gives each player the same. */
  firstPlayer: { player: string; score: Rate };
  /** In whole moves, over all the games. */
  meanLength: number;
  lengths: { shortest: number; median: number; longest: number; counts: [length: number, games: number][] };
  /** The legal moves in some `positions` of the first `games` games: one in every `stride`. */
  branching: {
    mean: number;
    most: number;
    games: number;
    stride: number;
    positions: number;
    byMove: [move: number, mean: number][];
  };
  /** The rules that offered, did or refused nothing in any game. */
  neverFired: string[];
  /** Actions, such as resigning, and the rules that only they set off. Bots take no actions. */
  untried: string[];
}

/** Wilson's interval, which stays sound for few games and for rates near 0 or 1. */
export function rateOf(count: number, games: number): Rate {
  const middle = (count + Z ** 2 / 2) / (games + Z ** 2);
  const margin = (Z * Math.sqrt((count * (games - count)) / games + Z ** 2 / 4)) / (games + Z ** 2);
  return {
    rate: count / games,
    low: count === 0 ? 0 : middle - margin,
    high: count === games ? 1 : middle + margin,
  };
}

/** A player's share of the points. Where games are shared, the interval is on the safe side. */
export function scoreOf({ points, games }: Pick<PlaytestReport, 'points' | 'games'>, player: string): Rate {
  return rateOf(points[player], games);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function lengthsOf({ lengths, games }: Tally): PlaytestReport['lengths'] {
  const counts = [...lengths.entries()].filter(([, count]) => count > 0);
  let passed = 0;
  const median = lengths.findIndex((count) => (passed += count) >= games / 2);
  return { shortest: counts[0][0], median, longest: counts[counts.length - 1][0], counts };
}

function branchingOf(
  { sampled, branches, mostBranches, games }: Tally,
  sample: PlaytestOutline['sample'],
): PlaytestReport['branching'] {
  const positions = sum(sampled);
  return {
    mean: positions && sum(branches) / positions,
    most: mostBranches,
    games: Math.min(games, sample.games),
    stride: sample.stride,
    positions,
    byMove: sampled.flatMap((count, made): [number, number][] =>
      count > 0 ? [[made + 1, branches[made] / count]] : [],
    ),
  };
}

/** What the games so far have shown. There must be at least one. */
export function reportOf(outline: PlaytestOutline, tally: Tally): PlaytestReport {
  const {
    plan: { learnt: _learnt, ...plan },
    players,
    first,
    rules,
    sample,
  } = outline;
  const { games, results, stuck } = tally;
  const [draws, unfinished] = [results[0] ?? 0, games - sum(results)];
  const byPlayer = (worth: (winners: number, player: number) => number): [string, number][] =>
    players.map((name, index) => [
      name,
      sum(results.map((count, winners) => count * worth(winners, index + 1))) +
        unfinished * worth(0, index + 1),
    ]);
  const wins = byPlayer((winners, player) => Number(isAmong(winners, player)));
  const points = Object.fromEntries(byPlayer((winners, player) => shareOf(winners, player, players.length)));
  const idle = rules.filter((_, index) => !tally.fired[index]);
  return {
    ...plan,
    games,
    wins: Object.fromEntries(wins),
    points,
    draws,
    unfinished,
    stuck,
    winRates: Object.fromEntries(wins.map(([player, count]) => [player, rateOf(count, games)])),
    drawRate: rateOf(draws, games),
    unfinishedRate: rateOf(unfinished, games),
    firstPlayer: { player: first, score: scoreOf({ points, games }, first) },
    meanLength: sum(tally.lengths.map((count, length) => count * length)) / games,
    lengths: lengthsOf(tally),
    branching: branchingOf(tally, sample),
    neverFired: idle.filter(({ isOfAction }) => !isOfAction).map(({ name }) => name),
    untried: idle.filter(({ isOfAction }) => isOfAction).map(({ name }) => name),
  };
}
