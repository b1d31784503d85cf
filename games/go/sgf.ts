import { PlayoutError } from '../../index.ts';
import { RECORD_LIMITS, TOO_LONG } from '../records/limits.ts';
import { quoted } from '../records/text.ts';
import { ruleSetCalled } from './counting.ts';
import { mainLines, unescaped, type SgfNode } from './sgf-syntax.ts';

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
  text: string;
  /** The first value of each property of the root, such as PB and RE. */
  tags: Record<string, string>;
  size: number;
  komi?: number;
  /** As go.lsc names it. */
  ruleSet?: string;
  /** The HA property, or 0. Most files give the stones as well, in `setUp`. */
  handicap: number;
  /** The stones that are there before the first move. */
  setUp: Map<string, Colour>;
  /** Who moves first. */
  toPlay: Colour;
  moves: GoMove[];
  /** Stones that are added or taken off later, by the number of moves before that. */
  edits: Map<number, Stones>;
  /** Who a PL property says is to play, by the number of moves before it. */
  turns: Map<number, Colour>;
  /** Whose each point is after the last move, if the record says. */
  territory: Map<string, Colour>;
  remarks: string[];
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
const TERRITORY = [
  ['TB', 'Black'],
  ['TW', 'White'],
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

/** The Fox server writes hundredths, and Chinese records count komi in stones of two points: 375 and 3.75 are 7.5. */
function komiInPoints(written: number, { tags, ruleSet }: GoRecord): number {
  const isInHundredths = written % 25 === 0 && Math.abs(written) > (/foxwq/i.test(tags.AP ?? '') ? 0 : 200);
  const komi = isInHundredths ? written / 100 : written;
  const isQuarter = Math.abs(komi % 0.5) === 0.25;
  const isInStones =
    ruleSet === 'Chinese'
      ? isQuarter || (isInHundredths && komi >= 2 && komi <= 4)
      : isQuarter && isInHundredths;
  return isInStones ? 2 * komi : komi;
}

function readRoot(record: GoRecord, nodes: SgfNode[]): void {
  const { tags } = record;
  // Some programs put the game's details in a second node, before the first move.
  for (const node of nodes) {
    for (const [property, [value]] of node) tags[property] ??= unescaped(value);
    if (node.has('B') || node.has('W')) break;
  }
  const result = nodes.find((node) => node.has('RE'))?.get('RE');
  if (result) tags.RE = unescaped(result[0]);
  if ((readNumber(tags, 'GM', /^\d+$/) ?? 1) !== 1)
    throw new PlayoutError(`This is a record of another game than Go: it has GM[${tags.GM}], not GM[1].`);
  const [columns, rows = columns] = (tags.SZ?.trim() || '19').split(':').map(Number);
  if (columns !== rows || !Number.isInteger(rows) || rows < 2 || rows > COLUMNS.length)
    throw new PlayoutError(
      `${quoted(`SZ[${tags.SZ}]`)} is not the size of a square board that can be played.`,
    );
  record.size = rows;
  record.ruleSet = ruleSetCalled(tags.RU ?? '');
  if (record.ruleSet === undefined && tags.RU?.trim())
    record.remarks.push(`The rule set ${quoted(tags.RU)} is not known here, and is passed over.`);
  const komi = readNumber(tags, 'KM', /^[-+]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)$/);
  record.komi = komi && komiInPoints(komi, record);
  if (record.komi !== komi) record.remarks.push(`KM[${komi}] is read as a komi of ${record.komi} points.`);
  record.handicap = readNumber(tags, 'HA', /^\d{1,3}$/) ?? 0;
}

function readNode(record: GoRecord, node: SgfNode): void {
  const { size, moves, edits, turns, territory } = record;
  for (const [property, colour] of SET_UP) {
    for (const value of node.get(property) ?? []) {
      if (value.trim() === '') continue;
      const stones = edits.get(moves.length) ?? new Map<string, Colour | null>();
      for (const square of readPoints(value, size, property)) stones.set(square, colour);
      edits.set(moves.length, stones);
    }
  }
  for (const [property, values] of node) {
    const next = property === 'PL' && COLOURS[values[0].trim()[0]?.toUpperCase()];
    if (next) turns.set(moves.length, next);
    const player = COLOURS[property];
    if (!player) continue;
    for (const value of values) {
      if (moves.length === RECORD_LIMITS.plies) throw new PlayoutError(TOO_LONG);
      const isPass = value.trim() === '' || (value.trim().toLowerCase() === 'tt' && size <= 19);
      moves.push({ player, square: isPass ? null : squareAt(...readPoint(value, size, property), size) });
      // Territory that was marked before a stone was placed was not the last word.
      if (!isPass) territory.clear();
    }
  }
  if (TERRITORY.some(([property]) => node.has(property))) territory.clear();
  for (const [property, colour] of TERRITORY)
    for (const value of node.get(property)?.filter((each) => each.trim() !== '') ?? [])
      for (const square of readPoints(value, size, property)) territory.set(square, colour);
}

function settleStart(record: GoRecord): void {
  const { edits, moves, setUp, turns, handicap } = record;
  for (const [square, colour] of edits.get(0) ?? []) if (colour) setUp.set(square, colour);
  edits.delete(0);
  record.toPlay = moves.at(0)?.player ?? turns.get(0) ?? (handicap > 1 ? 'White' : 'Black');
}

/** Older servers give a handicap by its number alone, and mean the usual points. */
export function hasFixedHandicap({ handicap, setUp, toPlay }: GoRecord): boolean {
  return handicap > 1 && setUp.size === 0 && toPlay === 'White';
}

/** How many handicap stones Black has that the record places itself. */
export function freeHandicapOf(record: GoRecord): number {
  return record.handicap > 1 && !hasFixedHandicap(record) ? record.handicap : 0;
}

/** The games of an SGF file, one by one. A damaged game has an `error`, and those after it are still read. */
export function* readSgf(file: string): Generator<GoRecord> {
  for (const { nodes, line, text, error } of mainLines(file)) {
    const record: GoRecord = {
      line,
      text,
      tags: {},
      size: 19,
      handicap: 0,
      setUp: new Map(),
      toPlay: 'Black',
      moves: [],
      edits: new Map(),
      turns: new Map(),
      territory: new Map(),
      remarks: [],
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
