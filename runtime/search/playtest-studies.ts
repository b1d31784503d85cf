import type { PlaytestOptions, PlaytestPlan } from './playtest-plan.ts';
import { rateOf, scoreOf, type PlaytestReport, type Rate } from './playtest-report.ts';

/** Questions that take more than one playtest. */

/** Each rung of the ladder thinks so many times as long as the one below. */
const STEP = 8;

/** How a stronger bot did against a weaker. An effort of 0 is random play. */
export interface SkillRung {
  stronger: number;
  weaker: number;
  games: number;
  /** The stronger one's, with a draw as a share. */
  score: Rate;
}

/**
 * How much skill matters: `best` at three efforts, each against the one below and the lowest against random play.
 * The stronger takes each seat in turn, with the weaker in all the others. `play` runs one playtest.
 */
export async function measureSkill(
  plan: PlaytestPlan,
  play: (options: PlaytestOptions) => PlaytestReport | Promise<PlaytestReport>,
): Promise<SkillRung[]> {
  const players = Object.keys(plan.bots);
  const efforts = [...new Set([0, ...[STEP * STEP, STEP, 1].map((part) => Math.ceil(plan.effort / part))])];
  const games = Math.ceil(plan.games / players.length);
  const rungs: SkillRung[] = [];
  for (const [below, stronger] of efforts.slice(1).entries()) {
    const weaker = efforts[below];
    let points = 0;
    for (const player of players) {
      const others = { bot: weaker === 0 ? 'random' : 'best', effort: weaker || 1 } as const;
      const report = await play({
        ...plan,
        ...others,
        games,
        bots: { [player]: 'best' },
        efforts: { [player]: stronger },
      });
      points += games * scoreOf(report, player).rate;
    }
    const all = games * players.length;
    rungs.push({ stronger, weaker, games: all, score: rateOf(points, all) });
  }
  return rungs;
}

/** The second rate less the first, with Newcombe's 95% interval. */
function changeOf(before: Rate, after: Rate): Rate {
  const rate = after.rate - before.rate;
  return {
    rate,
    low: rate - Math.hypot(after.rate - after.low, before.high - before.rate),
    high: rate + Math.hypot(after.high - after.rate, before.rate - before.low),
  };
}

/** What differs between the reports of two variants. */
export interface PlaytestChanges {
  /** For the players that both have. */
  winRates: Record<string, Rate>;
  drawRate: Rate;
  unfinishedRate: Rate;
  meanLength: { change: number; low: number; high: number };
}

export function comparePlaytests(before: PlaytestReport, after: PlaytestReport): PlaytestChanges {
  const error = ({ lengths, meanLength, games }: PlaytestReport): number =>
    Math.sqrt(
      lengths.counts.reduce((sum, [length, count]) => sum + count * (length - meanLength) ** 2, 0) /
        (games * Math.max(1, games - 1)),
    );
  const [change, margin] = [
    after.meanLength - before.meanLength,
    1.96 * Math.hypot(error(before), error(after)),
  ];
  const players = Object.keys(before.winRates).filter((player) => Object.hasOwn(after.winRates, player));
  return {
    winRates: Object.fromEntries(
      players.map((each) => [each, changeOf(before.winRates[each], after.winRates[each])]),
    ),
    drawRate: changeOf(before.drawRate, after.drawRate),
    unfinishedRate: changeOf(before.unfinishedRate, after.unfinishedRate),
    meanLength: { change, low: change - margin, high: change + margin },
  };
}
