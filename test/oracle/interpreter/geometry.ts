import type { Board, Value } from '../../../index.ts';

export type Vector = [number, number];

const opposite = ([x, y]: Vector): Vector => [0 - x, 0 - y];
const both = (vectors: Vector[]): Vector[] => [...vectors, ...vectors.map(opposite)];

/** Where the Squares lie, and how one is reached from another. Nothing is no Square, and lies nowhere. */
export class Geometry {
  private readonly board: Board;
  private readonly places = new Map<Value, Vector>();
  /** By row and column. */
  private readonly squares: string[][] = [];
  private readonly tables = new Map<boolean, Record<string, Vector[]>>();

  constructor(board: Board, names: string[]) {
    this.board = board;
    const side = (board.columns - 1) / 2;
    for (let y = 0; y < board.rows; y++) {
      for (let x = 0; x < board.columns; x++) {
        if (board.cut && (x + y < side || x + y > 3 * side)) continue;
        if (board.cells?.includes(y * board.columns + x) === false) continue;
        (this.squares[y] ??= [])[x] = names[this.places.size];
        this.places.set(names[this.places.size], [x, y]);
      }
    }
  }

  place(square: Value): Vector | undefined {
    return this.places.get(square);
  }

  /** One step each way that a word covers. */
  steps(direction: string, facesDown = false): Vector[] {
    if (!this.tables.has(facesDown)) this.tables.set(facesDown, this.table(facesDown));
    return this.tables.get(facesDown)![direction];
  }

  private table(facesDown: boolean): Record<string, Vector[]> {
    const { shape } = this.board;
    const right: Vector[] = [[1, 0]];
    // prettier-ignore
    const [up, rising, diagonals]: Vector[][] =
      shape === 'grid' ? [[[0, 1]], [[1, 1], [-1, 1]], [[1, 1], [-1, 1]]]
      : shape === 'hexagons' ? [[[0, 1], [-1, 1]], [[0, 1], [-1, 1]], [[1, 1], [-1, 2], [-2, 1]]]
      : [[], [], []];
    const ahead = (vectors: Vector[]): Vector[] => (facesDown ? vectors.map(opposite) : vectors);
    const forward = up.length === 0 ? right : ahead(up);
    return {
      any: both([...right, ...up, ...(shape === 'grid' ? diagonals : [])]),
      orthogonally: both([...right, ...up]),
      diagonally: both(diagonals),
      sideways: both(right),
      vertically: both(up),
      up,
      down: up.map(opposite),
      right,
      left: right.map(opposite),
      forward,
      backward: forward.map(opposite),
      'diagonally forward': ahead(rising),
      'diagonally backward': ahead(rising).map(opposite),
      'diagonally up': rising,
      'diagonally down': rising.map(opposite),
    };
  }

  shifted(square: Value, [dx, dy]: Vector, count = 1): Value {
    const place = this.place(square);
    if (!place) return null;
    const { shape, columns, links } = this.board;
    if (links)
      return this.along(square, [Math.sign(dx), Math.sign(dy)], count * Math.max(Math.abs(dx), Math.abs(dy)));
    const x = place[0] + dx * count;
    const column = shape === 'ring' ? ((x % columns) + columns) % columns : x;
    return this.squares[place[1] + dy * count]?.[column] ?? null;
  }

  /** On a board that is drawn with lines, a step follows the line that leaves a Square that way. */
  private along(square: Value, way: Vector, steps: number): Value {
    if (steps === 0 || square === null) return square;
    const names = [...this.places.keys()];
    const ends = this.board.links!.flatMap((link) => (link.includes(names.indexOf(square)) ? link : []));
    const next = ends
      .map((at) => names[at])
      .find((end) => String(this.offset(square, end)!.map(Math.sign)) === String(way));
    return this.along(next ?? null, way, steps - 1);
  }

  /** So far one way, and so far after a turn to the right or the left. */
  leaps(across: number, along: number): Vector[] {
    return this.steps('orthogonally').flatMap(([x, y]) =>
      [1, 3].map((way): Vector => {
        const [dx, dy] = this.turned([x, y], way);
        return [x * across + dx * along, y * across + dy * along];
      }),
    );
  }

  /** The Squares beyond one, nearest first. */
  ray(from: Value, step: Vector): Value[] {
    const line: Value[] = [];
    for (let at = this.shifted(from, step); at !== null && at !== from; at = this.shifted(at, step)) {
      line.push(at);
    }
    return line;
  }

  /** For each straight line that leads from one Square to the other, the Squares between them. */
  lines(from: Value, to: Value, steps: Vector[]): Value[][] {
    const [x, y] = this.offset(from, to) ?? [0, 0];
    return steps
      .filter(([dx, dy]) => dx * y === dy * x)
      .map((step) => this.ray(from, step))
      .flatMap((ray) => (ray.includes(to) ? [ray.slice(0, ray.indexOf(to))] : []));
  }

  offset(from: Value, to: Value): Vector | undefined {
    const [one, other] = [this.place(from), this.place(to)];
    return one && other && [other[0] - one[0], other[1] - one[1]];
  }

  distance(from: Value, to: Value): Value {
    const offset = this.offset(from, to);
    if (!offset) return null;
    const [x, y] = offset.map(Math.abs);
    if (this.board.shape === 'ring') return Math.min(x, this.board.columns - x);
    return Math.max(x, y, this.board.shape === 'hexagons' ? Math.abs(offset[0] + offset[1]) : 0);
  }

  /** The step that a direction such as "northeast" names. */
  heading(name: Value): Vector {
    const has = (words: RegExp): number => Number(words.test(String(name).toLowerCase()));
    const [x, y] = [has(/east|right/) - has(/west|left/), has(/north|up/) - has(/south|down/)];
    return this.board.shape === 'hexagons' && y !== 0 ? [(x - y) / 2, y] : [x, y];
  }

  /** 1 is right, 2 round and 3 left. */
  turned([x, y]: Vector, way: Value): Vector {
    if (way === 2) return [-x, -y];
    if (this.board.shape === 'hexagons') return way === 1 ? [x + y, -x] : [-y, x + y];
    return way === 1 ? [y, -x] : [-y, x];
  }
}
