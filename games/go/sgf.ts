import { PlayoutError } from '../../index.ts';
import { RECORD_LIMITS, TOO_LONG } from '../records/limits.ts';
import { quoted } from '../records/text.ts';
import { mainLines, type SgfNode } from './sgf-syntax.ts';

export type Colour = 'Black' | 'White';

export interface GoMove {
  player: Colour;
  /** As the board names it, such as "j9", or null for a pass. */
  square: string | null;
}

/** What is put on each point, with no move: a colour's stone, or null to clear it. */
export type Stones = Map<string, Colour | null>;

/** The main line of one game of an SGF file. Nothing in it has been put to the rules yet. */
export interface GoRecord {
  line: number;
  /** The first value of each property of the root, such as PB and RE. */
  tags: Record<string, string>;
  size: number;
  komi?: number;
  /** The HA property, or 0. Most files give the stones as well, in `setUp`. */
  handicap: number;
  /** The stones that are there before the first move. */
  setUp: Map<string, Colour>;
  /** Who moves first. */
  toPlay: Colour;
  moves: GoMove[];
  /** Stones that are added or taken off later, by the number of moves before that. */
  edits: Map<number, Stones>;
  /** Why the game could not be read to its end. What comes before the fault is here. */
  error?: string;
}

/** The board's columns skip I, as GTP's do. SGF's do not, and its rows run from the top. */
const COLUMNS = 'abcdefghjklmnopqrstuvwxyz';
const SET_UP = [
  ['AE', null],
  ['AB', 'Black'],
  ['AW', 'White'],
] as const;
const COLOURS: Partial<Record<string, Colour>> = { B: 'Black', 1: 'Black', W: 'White', 2: 'White' };

function squareAt(column: number, row: number, size: number): string {
  return `${COLUMNS[column]}${size - row}`;
}

/** The two letters by which SGF writes a Square. */
export function sgfPoint(square: string, size: number): string {
  return String.fromCharCode(97 + COLUMNS.indexOf(square[0]), 97 + size - Number(square.slice(1)));
}

function readPoint(value: string, size: number, property: string): [column: number, row: number] {
  const letters = value.trim().toLowerCase();
  const [column, row] = [letters.charCodeAt(0) - 97, letters.charCodeAt(1) - 97];
  if (/^[a-z]{2}$/.test(letters) && column < size && row < size) return [column, row];
  throw new PlayoutError(`${quoted(`${property}[${value}]`)} is no point of a ${size} by ${size} board.`);
}

/** One point, or the rectangle between two, as in "aa:cc". */
function readPoints(value: string, size: number, property: string): string[] {
  const corners = value.split(':');
  const [one, other = one] = (corners.length > 2 ? [value] : corners).map((corner) =>
    readPoint(corner, size, property),
  );
  const [columns, rows] = [0, 1].map((axis) =>
    Array.from(
      { length: Math.abs(one[axis] - other[axis]) + 1 },
      (_, step) => Math.min(one[axis], other[axis]) + step,
    ),
  );
  return columns.flatMap((column) => rows.map((row) => squareAt(column, row, size)));
}

function readNumber(tags: GoRecord['tags'], property: string, form: RegExp): number | undefined {
  const text = (tags[property] ?? '').trim();
  if (text === '') return undefined;
  if (form.test(text)) return Number(text.replace(',', '.'));
  throw new PlayoutError(`${quoted(`${property}[${text}]`)} should hold a number.`);
}

function readRoot(record: GoRecord, nodes: SgfNode[]): void {
  const { tags } = record;
  // Some programs put the game's details in a second node, before the first move.
  for (const node of nodes) {
    for (const [property, [value]] of node) tags[property] ??= value;
    if (node.has('B') || node.has('W')) break;
  }
  if ((readNumber(tags, 'GM', /^\d+$/) ?? 1) !== 1)
    throw new PlayoutError(`This is a record of another game than Go: it has GM[${tags.GM}], not GM[1].`);
  const [columns, rows = columns] = (tags.SZ?.trim() || '19').split(':').map(Number);
  if (columns !== rows || !Number.isInteger(rows) || rows < 2 || rows > COLUMNS.length)
    throw new PlayoutError(
      `${quoted(`SZ[${tags.SZ}]`)} is not the size of a square board that can be played.`,
    );
  record.size = rows;
  record.komi = readNumber(tags, 'KM', /^[-+]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)$/);
  record.handicap = readNumber(tags, 'HA', /^\d{1,3}$/) ?? 0;
}

function readNode(record: GoRecord, node: SgfNode): void {
  const { size, moves, edits } = record;
  for (const [property, colour] of SET_UP) {
    for (const value of node.get(property) ?? []) {
      if (value.trim() === '') continue;
      const stones = edits.get(moves.length) ?? new Map<string, Colour | null>();
      for (const square of readPoints(value, size, property)) stones.set(square, colour);
      edits.set(moves.length, stones);
    }
  }
  for (const [property, values] of node) {
    const player = COLOURS[property];
    if (!player) continue;
    for (const value of values) {
      if (moves.length === RECORD_LIMITS.plies) throw new PlayoutError(TOO_LONG);
      const isPass = value.trim() === '' || (value.trim().toLowerCase() === 'tt' && size <= 19);
      moves.push({ player, square: isPass ? null : squareAt(...readPoint(value, size, property), size) });
    }
  }
}

function settleStart(record: GoRecord): void {
  const { edits, moves, setUp, tags, handicap } = record;
  for (const [square, colour] of edits.get(0) ?? []) if (colour) setUp.set(square, colour);
  edits.delete(0);
  record.toPlay =
    moves.at(0)?.player ?? COLOURS[tags.PL?.trim()[0]?.toUpperCase()] ?? (handicap > 1 ? 'White' : 'Black');
}

/** Older servers give a handicap by its number alone, and mean the usual points. */
export function hasFixedHandicap({ handicap, setUp, toPlay }: GoRecord): boolean {
  return handicap > 1 && setUp.size === 0 && toPlay === 'White';
}

/** The games of an SGF file, one by one. A damaged game has an `error`, and those after it are still read. */
export function* readSgf(text: string): Generator<GoRecord> {
  for (const { nodes, line, error } of mainLines(text)) {
    const record: GoRecord = {
      line,
      tags: {},
      size: 19,
      handicap: 0,
      setUp: new Map(),
      toPlay: 'Black',
      moves: [],
      edits: new Map(),
      error,
    };
    try {
      readRoot(record, nodes);
      for (const node of nodes) readNode(record, node);
    } catch (fault) {
      if (!(fault instanceof PlayoutError)) throw fault;
      record.error = fault.message;
    }
    settleStart(record);
    yield record;
  }
}
