import type { PlaytestReport } from '../index.ts';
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

export function lengthText({ meanLength, lengths: { median, shortest, longest } }: PlaytestReport): string {
  return `mean ${figure(meanLength)}, median ${figure(median)}, from ${figure(shortest)} to ${figure(longest)}`;
}

export function branchingText({ branching: { mean, most, positions, games } }: PlaytestReport): string {
  const sample = games === 1 ? 'the first game' : `the first ${games} games`;
  return `mean ${figure(mean)}, at most ${figure(most)} (positions counted: ${figure(positions)}, from ${sample})`;
}
