import { PIECE_OWNER, type Model, type View } from '../index.ts';
import type { SquareView } from '../internal.ts';
import { groupBy } from '../protocols/offers.ts';

/** Where the Squares of each shape of board are drawn. Lengths are in widths of a cell, from the top left. */

export type Board = NonNullable<View['board']>;

export interface Point {
  x: number;
  y: number;
}

/** A Square, and its centre. */
export interface Placed extends Point {
  square: SquareView;
  /** Its height, on a board that is folded, and whether it is in the upper row. */
  tall?: number;
  isHanging?: boolean;
}

export interface Layout {
  width: number;
  height: number;
  /** From the top, and from the left. A ring or a track that is not folded is one row, in its own order. */
  rows: Placed[][];
}

/** From the centre of a hexagon to a corner, and from one row of them to the next. */
export const HEXAGON_RADIUS = 1 / Math.sqrt(3);
const HEXAGON_PITCH = 1.5 * HEXAGON_RADIUS;
/** From one cell of a ring or a track to the next. */
const STRIDE = 1.15;
const LONGEST_STRAIGHT = 10;

export const POINT_LENGTH = 5;
/** Round the cells of a folded board. */
const RIM = 0.45;

export function isPath({ shape }: Board): boolean {
  return shape === 'ring' || shape === 'track';
}

/** Sowing goes anticlockwise, with the first player's pits nearest, and each store on its owner's right. */
function layOutPits({ squares, fold }: Board, isFlipped: boolean): Layout {
  const half = squares.length / 2;
  const hasStores = fold === 'pits and stores';
  const [width, height] = [(half + Number(hasStores) - 1) * STRIDE + 1 + RIM, STRIDE + 1 + 2 * RIM];
  const placed = squares.map((square, index): Placed => {
    const [along, isHanging] = [index % half, index >= half !== isFlipped];
    const isStore = hasStores && along === half - 1;
    const x = (RIM + 1) / 2 + (along + Number(hasStores)) * STRIDE;
    const y = height / 2 + (isStore ? 0 : STRIDE / 2);
    return {
      square,
      isHanging,
      tall: isStore ? STRIDE + 1 : 1,
      ...(isHanging ? { x: width - x, y: height - y } : { x, y }),
    };
  });
  return { width, height, rows: inTwoRows(placed) };
}

/** From the near right to the left, and back along the far side. A bar parts the quarters. */
function layOutPoints({ squares }: Board, isFlipped: boolean): Layout {
  const half = squares.length / 2;
  const bar = half % 2 === 0 ? 1.1 : 0;
  const [width, height] = [half + bar + 2 * RIM, 2 * POINT_LENGTH + 1.2 + 2 * RIM];
  const placed = squares.map((square, index): Placed => {
    const [column, isHanging] = [index < half ? half - 1 - index : index - half, index >= half !== isFlipped];
    const y = RIM + POINT_LENGTH / 2;
    return {
      square,
      isHanging,
      tall: POINT_LENGTH,
      x: RIM + column + 0.5 + (column < half / 2 ? 0 : bar),
      y: isHanging ? y : height - y,
    };
  });
  return { width, height, rows: inTwoRows(placed) };
}

function inTwoRows(placed: Placed[]): Placed[][] {
  return [true, false].map((isUpper) =>
    placed.filter(({ isHanging }) => isHanging === isUpper).sort((one, other) => one.x - other.x),
  );
}

/** What a step of so many columns and rows comes to on the screen. */
export function offsetOf({ shape }: Board, columns: number, rows: number): Point {
  return shape === 'hexagons'
    ? { x: columns + rows / 2, y: -rows * HEXAGON_PITCH }
    : { x: columns, y: -rows };
}

function centreOf(board: Board, { column, row }: SquareView, index: number): Point {
  const { length } = board.squares;
  if (board.shape === 'ring') {
    // Clockwise from the top.
    const radius = STRIDE / 2 / Math.sin(Math.PI / Math.max(length, 2));
    const angle = (2 * Math.PI * (index + 0.5)) / length;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  }
  if (board.shape !== 'track') return offsetOf(board, column, row);
  // A long track winds upward, to and fro.
  const across = Math.max(LONGEST_STRAIGHT, Math.ceil(Math.sqrt(length)));
  const [lap, along] = [Math.floor(index / across), index % across];
  return { x: (lap % 2 === 0 ? along : across - 1 - along) * STRIDE, y: -lap * STRIDE };
}

export function layOut(board: Board, isFlipped: boolean): Layout {
  if (board.fold) return (board.fold === 'points' ? layOutPoints : layOutPits)(board, isFlipped);
  const sign = isFlipped ? -1 : 1;
  const centres = board.squares.map((square, index) => ({ square, ...centreOf(board, square, index) }));
  const extent = (axis: keyof Point, margin: number): [start: number, length: number] => {
    const values = centres.map((centre) => sign * centre[axis]).sort((one, other) => one - other);
    return [values[0] - margin, values[values.length - 1] - values[0] + 2 * margin];
  };
  const [left, width] = extent('x', 0.5);
  const [top, height] = extent('y', board.shape === 'hexagons' ? HEXAGON_RADIUS : 0.5);
  const placed = centres.map(({ square, x, y }) => ({ square, x: sign * x - left, y: sign * y - top }));
  if (isPath(board)) return { width, height, rows: [placed] };
  const rows = [...groupBy(placed, ({ square }) => square.row).values()];
  return { width, height, rows: isFlipped ? rows.map((row) => row.toReversed()) : rows.toReversed() };
}

/** Whether a player's pieces are set up along the far edge, so that they would rather see the board from there. */
export function startsAtTop(
  { board, classes, setup, players }: Model,
  player: string,
  drawn?: Board,
): boolean {
  if (drawn?.fold) return player === (drawn.squares.at(-1)?.owner ?? players[1]);
  const squares = classes.find(({ name }) => name === board?.class)?.objects ?? [];
  const places = setup
    .filter(({ property, value }) => property === PIECE_OWNER && value === player)
    .map(({ object }) => squares.indexOf(object) / squares.length);
  return (board?.rows ?? 0) > 1 && places.length > 0 && places.every((place) => place >= 0.5);
}
