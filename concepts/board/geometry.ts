import {
  compassStep,
  placesOf,
  reversed,
  STEPS,
  turned,
  vectorsOf,
  type Board,
  type Direction,
  type Path,
  type Vector,
} from '../../charts/model/board.ts';
import type { Extent } from '../../runtime/forms/layout.ts';
import type { Topology } from '../../runtime/forms/topology.ts';

/** Marks no two pairs of which are the same distance apart (Erdős and Turán), so that a difference tells both Squares. */
function rulerOf(count: number): number[] {
  let prime = Math.max(count, 3);
  while (Array.from({ length: prime - 2 }, (_, at) => at + 2).some((factor) => prime % factor === 0)) prime++;
  return Array.from({ length: count }, (_, at) => 2 * prime * at + ((at * at) % prime));
}

/** The topology of a board whose Squares have columns and rows: a grid, hexagons, a ring or a track. */
export class Geometry implements Topology {
  readonly board: Board & Extent;
  readonly place: Int32Array;
  readonly centre: number;
  readonly column: Int32Array;
  readonly row: Int32Array;
  readonly rows: number;
  readonly extent: number;
  readonly wraps: boolean;
  readonly isRegular: boolean;
  readonly span: number;
  private readonly words: number;
  private readonly ids: Int32Array;
  /** The step of each declared direction, by its id. */
  private readonly declared: Map<number, Vector>;
  private readonly turnings = new Map<number, number[]>();
  /** By a Square and the signs of a step, where the line that is drawn there leads. */
  private readonly links = new Map<string, number>();
  private readonly tables = new Map<string, Int32Array>();

  constructor(board: Board & Extent, directions?: Extent) {
    this.board = board;
    this.extent = board.first + board.capacity;
    this.words = Math.ceil(board.size / 32);
    this.rows = board.rows;
    this.wraps = board.shape === 'ring';
    this.isRegular = !this.wraps && !board.cells && !board.cut;
    this.span = Math.max(board.columns, board.rows) - 1;
    const marks = board.cells && rulerOf(board.size);
    this.centre = marks ? 2 * marks[board.size - 1] + 1 : 4 * board.columns * board.rows;
    this.place = new Int32Array(this.extent).fill(this.centre);
    this.column = new Int32Array(this.extent);
    this.row = new Int32Array(this.extent);
    this.ids = new Int32Array(board.columns * board.rows);
    for (const [index, [x, y]] of placesOf(board).entries()) {
      const id = (this.ids[y * board.columns + x] = board.first + index);
      this.place[id] = marks?.[index] ?? y * 2 * board.columns + x;
      this.column[id] = x + 1;
      this.row[id] = y + 1;
    }
    for (const [from, to] of board.links?.flatMap((link) => [link, link.toReversed()]) ?? []) {
      const [one, other] = [from + board.first, to + board.first];
      const way = [this.column, this.row].map((axis) => Math.sign(axis[other] - axis[one]));
      this.links.set(`${one} ${way.join(' ')}`, other);
    }
    this.declared = new Map(
      directions?.of.objects.map((name, index) => [
        directions.first + index,
        compassStep(name, board.shape) ?? [0, 0],
      ]),
    );
    const idOf = (step: Vector): number =>
      [...this.declared].find(([, each]) => String(each) === String(step))?.[0] ?? 0;
    for (const [id, step] of this.declared) {
      const right = turned(step, board.shape);
      const [round, left] = reversed([step, board.shape === 'hexagons' ? turned(right, board.shape) : right]);
      this.turnings.set(id, [right, round, left].map(idOf));
    }
  }

  steps(direction: Direction): Vector[] {
    return STEPS[this.board.shape][direction];
  }

  along(path: Path): Vector[] {
    return vectorsOf(path, this.board);
  }

  /** The Square so many columns and rows from another, or 0. */
  private displaced(id: number, across: number, up: number): number {
    const { columns, rows, shape, links } = this.board;
    if (links) {
      const count = Math.max(Math.abs(across), Math.abs(up));
      let to = id;
      for (let step = 0; step < count; step++)
        to = this.links.get(`${to} ${across / count + 0} ${up / count + 0}`) ?? 0;
      return to;
    }
    const y = this.row[id] - 1 + up;
    let x = this.column[id] - 1 + across;
    if (shape === 'ring') x -= Math.floor(x / columns) * columns;
    return this.row[id] > 0 && x >= 0 && x < columns && y >= 0 && y < rows ? this.ids[y * columns + x] : 0;
  }

  stepOf(direction: number): Vector | undefined {
    return this.declared.get(direction);
  }

  shifted(id: number, direction: number, count: number): number {
    const step = this.declared.get(direction);
    return step && Number.isInteger(count) ? this.displaced(id, step[0] * count, step[1] * count) : 0;
  }

  advance(from: number, to: number, direction: number): number {
    const step = this.declared.get(direction);
    if (!step || this.row[from] === 0 || this.row[to] === 0) return NaN;
    const [x, y] = [this.column[to] - this.column[from], this.row[to] - this.row[from]];
    const [u, v] = step;
    return this.board.shape === 'hexagons'
      ? x * u + y * v + (x * v + y * u) / 2
      : (x * u + y * v) / (u * u + v * v) + 0;
  }

  turned(direction: number, turns: number): number {
    return this.turnings.get(direction)?.[turns - 1] ?? 0;
  }

  distance(from: number, to: number): number {
    const { shape, columns, cells } = this.board;
    if (cells) return this.walked(from)[to];
    const x = this.column[to] - this.column[from];
    const y = this.row[to] - this.row[from];
    if (shape === 'ring') return Math.min(Math.abs(x), columns - Math.abs(x));
    return Math.max(Math.abs(x), Math.abs(y), shape === 'hexagons' ? Math.abs(x + y) : 0);
  }

  /** The fewest steps to each Square, where some places have no cell or some cells no line. */
  private walked(from: number): Int32Array {
    return this.table(`walked ${from}`, this.extent, (steps) => {
      steps.fill(this.board.size)[from] = 0;
      const queue = [from];
      for (const id of queue)
        for (const [x, y] of this.steps('any')) {
          const to = this.displaced(id, x, y);
          if (to !== 0 && steps[to] > steps[id] + 1) steps[queue[queue.push(to) - 1]] = steps[id] + 1;
        }
    });
  }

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

  ways(vectors: Vector[], repeated: boolean): Int32Array {
    return this.table(`ways ${repeated} ${vectors.join(' ')}`, 2 * this.centre + 1, (table) => {
      const { columns, rows, cells, first, size } = this.board;
      for (const [k, [x, y]] of vectors.entries()) {
        for (let id = first; cells && id < first + size; id++)
          for (let to = id; (to = this.displaced(to, x, y)) !== 0;) {
            table[this.centre + this.place[to] - this.place[id]] = k + 1;
            if (!repeated) break;
          }
        if (cells) continue;
        for (let n = 1; Math.abs(n * x) < columns && Math.abs(n * y) < rows && (repeated || n === 1); n++)
          table[this.centre + n * (y * 2 * columns + x)] = k + 1;
      }
    });
  }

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

  rays(vectors: Vector[]): Int32Array {
    const length = this.extent * this.words;
    return this.table(`rays ${vectors.join(' ')}`, (vectors.length + 1) * length, (table) =>
      vectors.forEach((vector, k) => table.set(this.reach([vector], true), (k + 1) * length)),
    );
  }

  lines(vectors: Vector[], length: number): ReturnType<Topology['lines']> {
    const { first, size } = this.board;
    const through = Array.from({ length: this.extent }, (): number[][] => []);
    for (const [x, y] of vectors.filter((_, k) => k % 2 === 0))
      for (let id = first; id < first + size; id++) {
        const line = [id];
        for (let to = id; line.length < length && (to = this.displaced(to, x, y)) !== 0;) line.push(to);
        if (line.length === length) for (const each of line) through[each].push(line);
      }
    const counts = Int32Array.from(through, (lines) => lines.length);
    const most = Math.max(...counts);
    const table = this.table(
      `lines ${length} ${vectors.join(' ')}`,
      this.extent * most * this.words,
      (sets) => {
        for (const [id, lines] of through.entries())
          for (let at = 0; at < most; at++)
            for (const each of lines[at] ?? lines[0] ?? []) this.include(sets, id * most + at, each);
      },
    );
    return { table, counts, most };
  }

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
