import { rowsOf, type Reply, type Vector } from './messages.ts';

const LISTED_CELLS = 10;
const WIDEST_DRAWING = 160;

/**
 * How a reply differs from the one that was expected, in lines, or none if they agree. The words of an error are
 * each board's own, and so is the order of a list. Silence on either side agrees with anything.
 */
export function differenceOf(expected: Reply | undefined, got: Reply | undefined): string[] {
  if (!expected || !got) return [];
  if (expected.code !== got.code) return [`expected ${summary(expected)}`, `got      ${summary(got)}`];
  if ('cells' in expected && 'cells' in got) return vectorDifference(expected, got);
  if (!('names' in expected && 'names' in got)) return [];
  return [...lacking('missing', expected.names, got.names), ...lacking('extra', got.names, expected.names)];
}

function summary(reply: Reply): string {
  return reply.code === 'Error' ? `Error: ${reply.reason}` : reply.code;
}

function lacking(label: string, names: string[], among: string[]): string[] {
  const present = new Set(among);
  const absent = names.filter((name) => !present.has(name));
  return absent.length > 0 ? [`${label}: ${absent.join(', ')}`] : [];
}

function vectorDifference(expected: Vector, got: Vector): string[] {
  const lines = (['prequel', 'postquel'] as const).flatMap((part) => {
    const [due, found] = [JSON.stringify(expected[part]), JSON.stringify(got[part])];
    return due === found ? [] : [`${part}: expected ${due}, got ${found}`];
  });
  const { size } = expected;
  if (size !== got.size) return [...lines, `expected a square of side ${size}, got ${got.size}`];
  const differing = [...expected.cells.keys()].filter((at) => expected.cells[at] !== got.cells[at]);
  if (differing.length === 0) return lines;
  for (const at of differing.slice(0, LISTED_CELLS)) {
    const place = `position ${at} (row ${Math.floor(at / size) + 1}, column ${(at % size) + 1})`;
    lines.push(
      `${place}: expected ${JSON.stringify(expected.cells[at])}, got ${JSON.stringify(got.cells[at])}`,
    );
  }
  if (differing.length > LISTED_CELLS) lines.push(`and ${differing.length - LISTED_CELLS} more positions`);
  return [...lines, ...sideBySide(expected, got)];
}

/** Both boards, with brackets round the cells that differ, if they fit. */
function sideBySide(expected: Vector, got: Vector): string[] {
  const { size } = expected;
  const width = [...expected.cells, ...got.cells].reduce((most, cell) => Math.max(most, cell.length), 0) + 2;
  if (2 * size * width > WIDEST_DRAWING) return [];
  const drawn = (vector: Vector, other: Vector): string[] =>
    rowsOf(vector).map((row, y) =>
      row
        .map((cell, x) => (cell === other.cells[y * size + x] ? ` ${cell}` : `[${cell}]`).padEnd(width))
        .join(''),
    );
  const [left, right] = [
    [' expected', ...drawn(expected, got)],
    [' got', ...drawn(got, expected)],
  ];
  return left.map((row, y) =>
    `${row.padEnd(Math.max(size * width, left[0].length))}   ${right[y]}`.trimEnd(),
  );
}
