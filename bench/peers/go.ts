import wgo from 'wgo';
import { randomBelow, type Ending } from '../sample.ts';

const { Color, Position } = wgo;
type Board = InstanceType<typeof Position>;

const SIDES = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
];

/** Whether every neighbour of a point holds a stone of this colour. */
function isSurrounded(board: Board, x: number, y: number, colour: number): boolean {
  for (const side of SIDES) if ((board.get(x + side[0], y + side[1]) ?? colour) !== colour) return false;
  return true;
}

function isEye(board: Board, x: number, y: number): boolean {
  const { turn, size } = board;
  if (!isSurrounded(board, x, y, turn)) return false;
  let flaws = x === 0 || y === 0 || x === size - 1 || y === size - 1 ? 1 : 0;
  for (const corner of CORNERS) if (board.get(x + corner[0], y + corner[1]) === -turn) flaws++;
  return flaws < 2;
}

function emptyPoints({ grid }: Board): number[] {
  const points = [];
  for (let point = 0; point < grid.length; point++) if (grid[point] === Color.EMPTY) points.push(point);
  return points;
}

/** Black's area less White's, once every empty point lies within one colour's stones. */
function margin(board: Board): number {
  const owner = (x: number, y: number): number =>
    Number(isSurrounded(board, x, y, Color.BLACK)) - Number(isSurrounded(board, x, y, Color.WHITE));
  return board.grid.reduce<number>(
    (sum, stone, point) => sum + (stone || owner(Math.floor(point / board.size), point % board.size)),
    0,
  );
}

/**
 * A reference playout. wgo's `Game` copies the position at each move, so this changes one `Position` in place, and
 * keeps the empty points and the ko itself.
 */
export function wgoPlayout(size: number, komi: number): Ending {
  const board = new Position(size);
  const captures = (): number => board.capCount.black + board.capCount.white;
  let empty = emptyPoints(board);
  let ko = -1;

  function place(point: number): boolean {
    const [x, y] = [Math.floor(point / size), point % size];
    if (point === ko || isEye(board, x, y)) return false;
    const [before, isAlone] = [captures(), isSurrounded(board, x, y, -board.turn)];
    if (!board.applyMove(x, y)) return false;
    const taken = captures() - before;
    const side =
      taken === 1 && isAlone
        ? SIDES.find(([dx, dy]) => board.get(x + dx, y + dy) === Color.EMPTY)
        : undefined;
    ko = side ? point + side[0] * size + side[1] : -1;
    return true;
  }

  function placeAny(): boolean {
    const before = captures();
    for (let untried = empty.length - 1; untried >= 0; untried--) {
      const at = randomBelow(untried + 1);
      const point = empty[at];
      empty[at] = empty[untried];
      empty[untried] = point;
      if (!place(point)) continue;
      empty[untried] = empty[empty.length - 1];
      empty.pop();
      if (captures() > before) empty = emptyPoints(board);
      return true;
    }
    return false;
  }

  let moves = 0;
  for (let passes = 0; passes < 2 && moves < 3 * size * size; moves++) {
    passes = placeAny() ? 0 : passes + 1;
    if (passes === 0) continue;
    ko = -1;
    board.turn = -board.turn;
  }
  return { moves, score: (Math.sign(margin(board) - komi) + 1) / 2 };
}
