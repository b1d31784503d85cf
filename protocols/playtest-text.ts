import { comparePlaytests, type PlaytestReport } from '../index.ts';
import type { Rate } from '../internal.ts';

/** The wording of a playtest's report, which the command and the workbench share. */

export interface Outcome extends Rate {
  label: string;
  count: number;
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 1 });
}

export function percent(rate: number): string {
  return `${(100 * rate).toFixed(1)}%`;
}

export function intervalText({ low, high }: Rate): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** Each player's wins, the draws, and the unfinished games if there are any. */
export function outcomesOf(report: PlaytestReport): Outcome[] {
  const { wins, winRates, draws, drawRate, unfinished, unfinishedRate } = report;
  return [
    ...Object.entries(wins).map(([player, count]) => ({
      label: `${player} wins`,
      count,
      ...winRates[player],
    })),
    { label: 'Drawn', count: draws, ...drawRate },
    ...(unfinished > 0 ? [{ label: 'Unfinished', count: unfinished, ...unfinishedRate }] : []),
  ];
}

export function unfinishedText({ unfinished, stuck, maxMoves }: PlaytestReport): string[] {
  return [
    ...(unfinished > stuck ? [`Cut off at move ${figure(maxMoves)}: ${figure(unfinished - stuck)}.`] : []),
    ...(stuck > 0 ? [`Stuck, with no legal move and no result: ${figure(stuck)}.`] : []),
  ];
}

/** Only where all the players search alike does the first one's score say anything of the game. */
export function advantageText({ bots, efforts, firstPlayer: { player, score } }: PlaytestReport): string[] {
  const seats = Object.values(bots);
  if (efforts || seats.length < 2 || seats.some((bot) => bot === 'random' || bot !== seats[0])) return [];
  const even = 1 / seats.length;
  const verdict =
    score.low > even
      ? 'an advantage'
      : score.high < even
        ? 'a disadvantage'
        : 'no advantage that these games can show';
  return [`${player} moves first and scores ${percent(score.rate)} (${intervalText(score)}): ${verdict}.`];
}

/** For each outcome and for the length: its label, its value in each report, the change, and the change's interval. */
export function comparisonRows(before: PlaytestReport, after: PlaytestReport): string[][] {
  const { winRates, drawRate, unfinishedRate, meanLength } = comparePlaytests(before, after);
  const signed = (value: number): string => `${value > 0 ? '+' : ''}${value.toFixed(1)}`;
  const row = (label: string, of: (report: PlaytestReport) => Rate, { rate, low, high }: Rate): string[] => [
    label,
    percent(of(before).rate),
    percent(of(after).rate),
    signed(100 * rate),
    `${signed(100 * low)} to ${signed(100 * high)}`,
  ];
  return [
    ...Object.entries(winRates).map(([player, change]) =>
      row(`${player} wins`, (each) => each.winRates[player], change),
    ),
    row('Drawn', (each) => each.drawRate, drawRate),
    ...(before.unfinished + after.unfinished > 0
      ? [row('Unfinished', (each) => each.unfinishedRate, unfinishedRate)]
      : []),
    [
      'Moves',
      figure(before.meanLength),
      figure(after.meanLength),
      signed(meanLength.change),
      `${signed(meanLength.low)} to ${signed(meanLength.high)}`,
    ],
  ];
}

export function lengthText({ meanLength, lengths: { median, shortest, longest } }: PlaytestReport): string {
  return `mean ${figure(meanLength)}, median ${figure(median)}, from ${figure(shortest)} to ${figure(longest)}`;
}

export function branchingText({ branching: { mean, most, positions, games } }: PlaytestReport): string {
  const sample = games === 1 ? 'the first game' : `the first ${games} games`;
  return `mean ${figure(mean)}, at most ${figure(most)} (positions counted: ${figure(positions)}, from ${sample})`;
}
