import {
  compassStep,
  placesOf,
  reversed,
  turned,
  type Board,
  type Vector,
} from '../../charts/model/board.ts';
import { pinned } from '../compiler/tree/emitter.ts';
import type { Extent } from './layout.ts';

/** Tables over a board, indexed by Square id. Ids off the board have no neighbours and are in line with nothing. */
export class Geometry {
  readonly board: Board & Extent;
  /** Two Squares' difference in `place`, plus `centre`, indexes a table of `ways`. */
  readonly place: Int32Array;
  readonly centre: number;
  /** From 1. */
  readonly column: Int32Array;
  readonly row: Int32Array;
  /** One more than the greatest id that a table covers. */
  readonly extent: number;
  /** Where a generated function leaves a bit set for its caller. */
  readonly scratch: Int32Array;
  private readonly words: number;
  private readonly ids: Int32Array;
  /** The step of each declared direction, by its id. */
  private readonly steps: Map<number, Vector>;
  private readonly turnings = new Map<number, number[]>();
  private readonly tables = new Map<string, Int32Array>();

  constructor(board: Board & Extent, directions?: Extent) {
    this.board = board;
    this.extent = board.first + board.capacity;
    this.words = Math.ceil(board.size / 32);
    this.scratch = new Int32Array(this.words);
    this.centre = 4 * board.columns * board.rows;
    this.place = new Int32Array(this.extent).fill(this.centre);
    this.column = new Int32Array(this.extent);
    this.row = new Int32Array(this.extent);
    this.ids = new Int32Array(board.columns * board.rows);
    for (const [index, [x, y]] of placesOf(board).entries()) {
      const id = (this.ids[y * board.columns + x] = board.first + index);
      this.place[id] = y * 2 * board.columns + x;
      this.column[id] = x + 1;
      this.row[id] = y + 1;
    }
    this.steps = new Map(
      directions?.of.objects.map((name, index) => [
        directions.first + index,
        compassStep(name, board.shape) ?? [0, 0],
      ]),
    );
    const idOf = (step: Vector): number =>
      [...this.steps].find(([, each]) => String(each) === String(step))?.[0] ?? 0;
    for (const [id, step] of this.steps) {
      const right = turned(step, board.shape);
      const [round, left] = reversed([step, board.shape === 'hexagons' ? turned(right, board.shape) : right]);
      this.turnings.set(id, [right, round, left].map(idOf));
    }
  }

  /** The Square so many columns and rows from another, or 0. */
  displaced(id: number, across: number, up: number): number {
    const { columns, rows, shape } = this.board;
    const y = this.row[id] - 1 + up;
    let x = this.column[id] - 1 + across;
    if (shape === 'ring') x -= Math.floor(x / columns) * columns;
    return this.row[id] > 0 && x >= 0 && x < columns && y >= 0 && y < rows ? this.ids[y * columns + x] : 0;
  }

  stepOf(direction: number): Vector | undefined {
    return this.steps.get(direction);
  }

  /** The Square so many steps from another toward a declared direction, or 0. */
  shifted(id: number, direction: number, count: number): number {
    const step = this.steps.get(direction);
    return step && Number.isInteger(count) ? this.displaced(id, step[0] * count, step[1] * count) : 0;
  }

  /** How far one Square lies from another toward a direction, whatever it lies to the side. Not a number for no Square. */
  advance(from: number, to: number, direction: number): number {
    const step = this.steps.get(direction);
    if (!step || this.row[from] === 0 || this.row[to] === 0) return NaN;
    const [x, y] = [this.column[to] - this.column[from], this.row[to] - this.row[from]];
    const [u, v] = step;
    return this.board.shape === 'hexagons'
      ? x * u + y * v + (x * v + y * u) / 2
      : (x * u + y * v) / (u * u + v * v) + 0;
  }

  /** The declared direction after so many turns to the right, or 0. Two turns are half a circle on any board. */
  turned(direction: number, turns: number): number {
    return this.turnings.get(direction)?.[turns - 1] ?? 0;
  }

  /** The fewest steps in any direction. */
  distance(from: number, to: number): number {
    const { shape, columns } = this.board;
    const x = this.column[to] - this.column[from];
    const y = this.row[to] - this.row[from];
    if (shape === 'ring') return Math.min(Math.abs(x), columns - Math.abs(x));
    return Math.max(Math.abs(x), Math.abs(y), shape === 'hexagons' ? Math.abs(x + y) : 0);
  }

  /** At `id * vectors.length + k`, the Square along vector `k`, or 0. A second half has them turned round. */
  neighbours(vectors: Vector[]): Int32Array {
    return this.table(`next ${vectors.join(' ')}`, 2 * this.extent * vectors.length, (table) => {
      const { first, size } = this.board;
      for (const [half, set] of [vectors, reversed(vectors)].entries()) {
        for (let id = first; id < first + size; id++) {
          for (let k = 0; k < set.length; k++)
            table[(half * this.extent + id) * set.length + k] = this.displaced(id, set[k][0], set[k][1]);
        }
      }
    });
  }

  /** By difference in place: 1 more than the index of the vector that leads there, once or `repeated`, or 0. */
  ways(vectors: Vector[], repeated: boolean): Int32Array {
    return this.table(`ways ${repeated} ${vectors.join(' ')}`, 2 * this.centre + 1, (table) => {
      const { columns, rows } = this.board;
      for (const [k, [x, y]] of vectors.entries()) {
        for (let n = 1; Math.abs(n * x) < columns && Math.abs(n * y) < rows && (repeated || n === 1); n++)
          table[this.centre + n * (y * 2 * columns + x)] = k + 1;
      }
    });
  }

  /** For each Square, a bit set of those that lie from it by one of the vectors, once or `repeated`. A second half may have them turned round. */
  reach(vectors: Vector[], repeated: boolean, bothWays = false): Int32Array {
    const { first, size } = this.board;
    const halves = bothWays ? [vectors, reversed(vectors)] : [vectors];
    return this.table(
      `reach ${repeated} ${halves.join(';')}`,
      halves.length * this.extent * this.words,
      (table) => {
        for (const [half, set] of halves.entries()) {
          for (const [x, y] of set) {
            for (let id = first; id < first + size; id++) {
              for (let to = id; (to = this.displaced(to, x, y)) !== 0;) {
                this.include(table, half * this.extent + id, to);
                if (!repeated) break;
              }
            }
          }
        }
      },
    );
  }

  /** The `reach` of each vector alone, repeated, in the order of `ways`: an empty one comes first. */
  rays(vectors: Vector[]): Int32Array {
    const length = this.extent * this.words;
    return this.table(`rays ${vectors.join(' ')}`, (vectors.length + 1) * length, (table) =>
      vectors.forEach((vector, k) => table.set(this.reach([vector], true), (k + 1) * length)),
    );
  }

  /** For each difference of ids that one of the vectors can make, a bit set of the Squares on which it then lands. */
  slides(vectors: Vector[]): Map<number, Int32Array> {
    const { first, size } = this.board;
    const landings = new Map<number, Int32Array>();
    for (const [x, y] of vectors) {
      for (let id = first; id < first + size; id++) {
        const to = this.displaced(id, x, y);
        if (to === 0) continue;
        const landing = landings.get(to - id) ?? new Int32Array(this.words);
        landings.set(to - id, landing);
        this.include(landing, 0, to);
      }
    }
    return landings;
  }

  /** For each of so many rows, a bit set of the Squares that pass a test. */
  tabulated(rows: number, test: (id: number, row: number) => boolean): Int32Array {
    const { first, size } = this.board;
    const table = pinned(new Int32Array(rows * this.words));
    for (let row = 0; row < rows; row++)
      for (let id = first; id < first + size; id++) if (test(id, row)) this.include(table, row, id);
    return table;
  }

  members(key: string, ids: number[]): Int32Array {
    return this.table(`members ${key}`, this.extent, (table) => ids.forEach((id) => (table[id] = 1)));
  }

  private include(sets: Int32Array, row: number, id: number): void {
    const place = id - this.board.first;
    sets[row * this.words + (place >> 5)] |= 1 << place;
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
