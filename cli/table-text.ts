import type { View } from '../index.ts';
import type { PileView, PoseView, Tabletop, Thing } from '../internal.ts';
import { shortName } from '../protocols/lines.ts';
import { groupBy } from '../protocols/offers.ts';

/** What lies off the board, a line for each pile. */

/** Of a taller stack, only so many from the top are listed. */
const DEEPEST = 13;

/** A card with no suit or rank goes by what is written on it, as on the page. */
function thingText({ name, look, pips, marks = [], uses, by, suit, rank, label }: Thing): string {
  const notes = [...marks, ...(uses === undefined ? [] : [`uses ${uses}`])];
  const face =
    look === 'die'
      ? `${name}=${pips ?? '?'}`
      : (suit ?? rank) === undefined && label
        ? label
        : shortName(name);
  return `${by ? `${by} ` : ''}${face}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

function listText(things: Thing[]): string {
  const texts = things.map(thingText);
  return texts.join(texts.some((text) => text.includes(' ')) ? ', ' : ' ');
}

/** From the bottom up. */
function pileLines({ name, look, things, lies, faces, holder, swept = [] }: PileView): string[] {
  const last = swept.length > 0 ? [`last ${name}: ${listText(swept)}`] : [];
  if (things.length === 0) return faces === 'up' && holder === undefined ? [...last, `${name}: empty`] : [];
  if (look === 'disc') return [`${name}: ${things.length}`];
  const seen = things.filter((thing) => thing !== null);
  const shown = lies === 'stack' ? seen.slice(-DEEPEST) : seen;
  const others = things.length - shown.length;
  const parts = [
    others > 0 && `${others} ${seen.length < things.length ? 'unseen' : 'beneath'}`,
    listText(shown),
  ];
  return [...last, `${name}: ${parts.filter(Boolean).join(', ')}`];
}

function sheetLines({ sheet }: Tabletop): string[] {
  if (sheet.length === 0) return [];
  const owners = [...new Set(sheet.flatMap(({ cells }) => cells.map(({ owner }) => owner)))];
  const rows = [
    ['', ...owners.map((owner) => owner ?? '')],
    ...sheet.map(({ name, cells }) => [
      name,
      ...owners.map((owner) => String(cells.find((cell) => cell.owner === owner)?.value ?? '.')),
    ]),
  ];
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  return rows.map((row) =>
    row.map((text, at) => (at === 0 ? text.padEnd(widths[at]) : text.padStart(widths[at]))).join('  '),
  );
}

/** Side by side, each over its name. An @ is the cell that a move names. */
export function poseLines(poses: PoseView[]): string[] {
  const height = Math.max(...poses.flatMap(({ cells }) => cells.map(([, up]) => up + 1)));
  const drawings = poses.map(({ name, cells }) => {
    const left = Math.min(...cells.map(([across]) => across));
    const width = Math.max(name.length, ...cells.map(([across]) => 2 * (across - left) + 1));
    const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => ' '));
    for (const [at, [across, up]] of cells.entries())
      rows[height - 1 - up][2 * (across - left)] = at === 0 ? '@' : '#';
    return [...rows.map((row) => row.join('')), name.padEnd(width)];
  });
  return drawings[0].map((_, row) =>
    drawings
      .map((drawing) => drawing[row])
      .join('   ')
      .trimEnd(),
  );
}

export function tableLines({ table, standings = [] }: View): string[] {
  const values = [
    ...groupBy(
      standings.filter(({ value }) => value !== null),
      ({ of }) => of,
    ),
  ].map(([of, own]) => {
    const texts = own.map(({ label, value }) => (value === true ? label : `${label} ${value}`));
    return `${of === null ? '' : `${of}: `}${texts.join(', ')}`;
  });
  if (!table) return values;
  const shapes = table.shapes?.flatMap(({ name, isSpent }) => (isSpent ? [] : name)) ?? [];
  const reserves = [
    ...groupBy(
      table.reserves.filter(({ count }) => count > 0),
      ({ owner }) => owner,
    ),
  ].map(
    ([owner, own]) =>
      `${owner} has in hand: ${own.map(({ shows, count }) => `${shows} ×${count}`).join(', ')}`,
  );
  return [
    ...sheetLines(table),
    ...values,
    ...reserves,
    shapes.length > 0 ? `Shapes: ${shapes.join(' ')}` : '',
    ...table.piles.flatMap(pileLines),
    listText(table.things),
  ];
}
