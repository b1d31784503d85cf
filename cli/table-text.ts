import type { View } from '../index.ts';
import type { PileView, Tabletop, Thing } from '../internal.ts';
import { shortName } from '../protocols/lines.ts';
import { groupBy } from '../protocols/offers.ts';

/** What lies off the board, a line for each pile. */

/** Of a taller stack, only so many from the top are listed. */
const DEEPEST = 13;

function thingText({ name, look, pips, marks = [], uses, by }: Thing): string {
  const notes = [...marks, ...(uses === undefined ? [] : [`uses ${uses}`])];
  const face = look === 'die' ? `${name}=${pips ?? '?'}` : shortName(name);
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
    ...table.piles.flatMap(pileLines),
    listText(table.things),
  ];
}
