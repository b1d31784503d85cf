import type { Board } from '../charts/model.ts';
import type { Direction, Path } from '../charts/query.ts';
import type { Extent } from './layout.ts';

/** Columns to the right and rows up. */
export type Vector = readonly [number, number];

const SIDEWAYS: Vector[] = [
  [1, 0],
  [-1, 0],
];
const VERTICAL: Vector[] = [
  [0, 1],
  [0, -1],
];
const DIAGONAL: Vector[] = [
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];
const RISING: Vector[] = [
  [-1, 1],
  [1, 1],
];
const FALLING: Vector[] = [
  [-1, -1],
  [1, -1],
];

/** As the first player sees them. In `any`, opposites stand side by side. */
const VECTORS: Record<Direction, Vector[]> = {
  any: [...SIDEWAYS, ...VERTICAL, ...DIAGONAL],
  orthogonally: [...SIDEWAYS, ...VERTICAL],
  diagonally: DIAGONAL,
  sideways: SIDEWAYS,
  vertically: VERTICAL,
  up: [[0, 1]],
  down: [[0, -1]],
  left: [[-1, 0]],
  right: [[1, 0]],
  forward: [[0, 1]],
  backward: [[0, -1]],
  'diagonally forward': RISING,
  'diagonally backward': FALLING,
  'diagonally up': RISING,
  'diagonally down': FALLING,
};

/** The displacements of a path: whole for steps and leaps, one step's for sight and lines. */
export function vectorsOf(path: Path): Vector[] {
  let vectors: Vector[];
  if (path.kind === 'leap') {
    vectors = DIAGONAL.flatMap(([x, y]): Vector[] => [
      [x * path.across, y * path.along],
      [x * path.along, y * path.across],
    ]);
  } else {
    const steps = path.kind === 'steps' ? path.steps : 1;
    vectors = VECTORS[path.direction].map(([x, y]) => [x * steps, y * steps]);
  }
  const usable = vectors.filter(
    ([x, y]) => Number.isInteger(x) && Number.isInteger(y) && (x !== 0 || y !== 0),
  );
  return [...new Map(usable.map((vector) => [vector.join(), vector])).values()];
}

export function reversed(vectors: Vector[]): Vector[] {
  return vectors.map(([x, y]) => [0 - x, 0 - y]);
}

/** Tables over a grid, indexed by Square id. Ids off the board have no neighbours and are in line with nothing. */
export class Geometry {
  /** Two Squares' difference in `place`, plus `centre`, indexes a table of `strides`. */
  readonly place: Int32Array;
  readonly centre: number;
  /** From 1. */
  readonly column: Int32Array;
  readonly row: Int32Array;
  /** One more than the greatest id that a table covers. */
  readonly extent: number;
  private readonly board: Board & Extent;
  private readonly tables = new Map<string, Int32Array>();

  constructor(board: Board & Extent) {
    this.board = board;
    this.extent = board.first + board.capacity;
    this.centre = 4 * board.columns * board.rows;
    this.place = new Int32Array(this.extent).fill(this.centre);
    this.column = new Int32Array(this.extent);
    this.row = new Int32Array(this.extent);
    for (let index = 0; index < board.size; index++) {
      const [x, y] = [index % board.columns, Math.floor(index / board.columns)];
      this.place[board.first + index] = y * 2 * board.columns + x;
      this.column[board.first + index] = x + 1;
      this.row[board.first + index] = y + 1;
    }
  }

  /** At `id * vectors.length + k`, the Square along vector `k`, or 0. A second half has them turned round. */
  neighbours(vectors: Vector[]): Int32Array {
    return this.table(`next ${vectors.join(' ')}`, 2 * this.extent * vectors.length, (table) => {
      const { first, size, columns, rows } = this.board;
      for (const [half, set] of [vectors, reversed(vectors)].entries()) {
        for (let id = first; id < first + size; id++) {
          for (const [k, [x, y]] of set.entries()) {
            const [column, row] = [this.column[id] + x, this.row[id] + y];
            const isInside = column >= 1 && column <= columns && row >= 1 && row <= rows;
            table[(half * this.extent + id) * set.length + k] = isInside ? id + y * columns + x : 0;
          }
        }
      }
    });
  }

  /** By difference in place: the change of id along the vector that leads there, once or `repeated`, or 0. */
  strides(vectors: Vector[], repeated: boolean): Int32Array {
    return this.table(`strides ${repeated} ${vectors.join(' ')}`, 2 * this.centre + 1, (table) => {
      const { columns, rows } = this.board;
      for (const [x, y] of vectors) {
        for (let n = 1; Math.abs(n * x) < columns && Math.abs(n * y) < rows && (repeated || n === 1); n++) {
          table[this.centre + n * (y * 2 * columns + x)] = y * columns + x;
        }
      }
    });
  }

  members(key: string, ids: number[]): Int32Array {
    return this.table(`members ${key}`, this.extent, (table) => ids.forEach((id) => (table[id] = 1)));
  }

  private table(key: string, length: number, fill: (table: Int32Array) => void): Int32Array {
    let table = this.tables.get(key);
    if (!table) {
      this.tables.set(key, (table = new Int32Array(length)));
      fill(table);
    }
    return table;
  }
}
