import type { Figure } from './row.ts';

const WIDTHS = [52, 22, 24, 7, 14, 3];

function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function amount(value: number, unit: string): string {
  return `${rounded(value)}${unit === 'x' ? '' : ' '}${unit}`;
}

function line(cells: string[]): string {
  return `| ${cells.map((cell, column) => cell.padEnd(WIDTHS[column])).join(' | ')} |`;
}

/** Whether a figure meets its target, if it has one. */
export function isMet({ value, peer, atLeast, atMost }: Figure): boolean | undefined {
  if (atLeast === undefined && atMost === undefined) return undefined;
  const judged = value / (peer?.value ?? 1);
  return judged >= (atLeast ?? -Infinity) && judged <= (atMost ?? Infinity);
}

/** The head of a Markdown table. */
export const HEAD = [
  line(['Work', 'Playout', 'Beside', 'Ratio', 'Target', 'Met']),
  line(WIDTHS.map((width) => '-'.repeat(width))),
].join('\n');

export function figureLine(figure: Figure): string {
  const { what, value, unit, peer, atLeast, atMost } = figure;
  const bound = (sign: string, limit?: number): string[] =>
    limit === undefined ? [] : [`${sign} ${amount(limit, peer ? 'x' : unit)}`];
  const met = isMet(figure);
  return line([
    what,
    amount(value, unit),
    peer ? `${peer.name}, ${rounded(peer.value)}` : '',
    peer ? amount(value / peer.value, 'x') : '',
    [...bound('≥', atLeast), ...bound('≤', atMost)].join(', '),
    met === undefined ? '' : met ? 'yes' : 'NO',
  ]);
}

export function meansOf(figures: Figure[]): Figure[] {
  const means = new Map(figures.flatMap(({ mean }) => (mean ? [[mean.what, mean]] : [])));
  return [...means.values()].map((mean) => {
    const logs = figures
      .filter((each) => each.mean?.what === mean.what)
      .map(({ value, peer }) => Math.log(value / (peer?.value ?? 1)));
    return { ...mean, value: Math.exp(logs.reduce((sum, each) => sum + each) / logs.length), unit: 'x' };
  });
}
