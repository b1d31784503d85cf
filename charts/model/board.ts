export const DIRECTIONS = [
  'any',
  'orthogonally',
  'diagonally',
  'sideways',
  'vertically',
  'up',
  'down',
  'left',
  'right',
  'forward',
  'backward',
  'diagonally forward',
  'diagonally backward',
  'diagonally up',
  'diagonally down',
] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** How one Square lies from another: so many steps, a leap, in sight (nothing between), or anywhere in line. */
export type Path =
  | { kind: 'steps'; direction: Direction; steps: number }
  | { kind: 'leap'; across: number; along: number }
  | { kind: 'sight' | 'line'; direction: Direction };

export type BoardShape = 'grid' | 'hexagons' | 'ring' | 'track';

export interface Board {
  /** The class of its cells, whose objects run row by row from the bottom left. */
  class: string;
  /** Each row of hexagons lies half a cell to the right of the one below. A ring or a track is one row. */
  shape: BoardShape;
  columns: number;
  rows: number;
  /** Hexagons with two corners cut off, so that the whole is a hexagon too. */
  cut?: boolean;
  /** For a board that is drawn: the places that have a cell, counted row by row from the bottom left. */
  cells?: number[];
  /** If its cells are joined only by the lines that are drawn: the two cells of each, by their order. */
  links?: [number, number][];
  /** The classes of the lines between cells, and of the points where those meet. Each has an `across` and an `up`, in cells from the bottom left. */
  sides?: string;
  corners?: string;
}

/** Columns to the right and rows up. */
export type Vector = readonly [number, number];

export function isOneRow({ shape }: Pick<Board, 'shape'>): boolean {
  return shape === 'ring' || shape === 'track';
}

/** The column and the row of each cell, from 0, in the order of the class's objects. */
export function placesOf({ columns, rows, cut, cells }: Omit<Board, 'class'>): Vector[] {
  if (cells) return cells.map((at) => [at % columns, Math.floor(at / columns)]);
  const all = Array.from({ length: columns * rows }, (_, at): Vector => [
    at % columns,
    Math.floor(at / columns),
  ]);
  return cut ? all.filter(([x, y]) => Math.abs(x + y - (columns - 1)) <= (columns - 1) / 2) : all;
}

export function reversed(vectors: readonly Vector[]): Vector[] {
  return vectors.map(([x, y]) => [0 - x, 0 - y]);
}

/** Where so many steps lead from a displacement, each of them in turn. */
export function stepsFrom([x, y]: Vector, [across, up]: Vector, count: number): Vector[] {
  return Array.from({ length: count }, (_, step) => [x + across * (step + 1), y + up * (step + 1)]);
}

export function isSameVector(one: Vector, other: Vector | undefined): boolean {
  return one[0] === other?.[0] && one[1] === other[1];
}

/** Opposites stand side by side. */
function bothWays(...vectors: Vector[]): Vector[] {
  return vectors.flatMap((vector) => [vector, ...reversed([vector])]);
}

const EAST: Vector[] = [[1, 0]];

function directionsOf(
  up: Vector[],
  rising: Vector[],
  diagonals: Vector[],
  all: Vector[],
): Record<Direction, Vector[]> {
  return {
    any: bothWays(...all),
    orthogonally: bothWays(...EAST, ...up),
    diagonally: bothWays(...diagonals),
    sideways: bothWays(...EAST),
    vertically: bothWays(...up),
    up,
    down: reversed(up),
    left: reversed(EAST),
    right: EAST,
    forward: up,
    backward: reversed(up),
    'diagonally forward': rising,
    'diagonally backward': reversed(rising),
    'diagonally up': rising,
    'diagonally down': reversed(rising),
  };
}

// prettier-ignore
const [UP, RISING, HEXAGONS_UP, HEXAGON_DIAGONALS]: Vector[][] = [
  [[0, 1]],
  [[1, 1], [-1, 1]],
  [[0, 1], [-1, 1]],
  [[1, 1], [-1, 2], [-2, 1]],
];
const ALONG = { ...directionsOf([], [], [], EAST), forward: EAST, backward: reversed(EAST) };

/** One step each way that a word covers, as the first player sees it. */
export const STEPS: Record<BoardShape, Record<Direction, Vector[]>> = {
  grid: directionsOf(UP, RISING, RISING, [...EAST, ...UP, ...RISING]),
  hexagons: directionsOf(HEXAGONS_UP, HEXAGONS_UP, HEXAGON_DIAGONALS, [...EAST, ...HEXAGONS_UP]),
  ring: ALONG,
  track: ALONG,
};

/** A quarter turn clockwise or, among hexagons, a sixth. */
export function turned([x, y]: Vector, shape: BoardShape): Vector {
  return shape === 'hexagons' ? [x + y, 0 - x] : [y, 0 - x];
}

/** The displacements of a path: whole for steps and leaps, one step's for sight and lines. */
export function vectorsOf(path: Path, { shape }: Pick<Board, 'shape'>): Vector[] {
  let vectors: Vector[];
  if (path.kind === 'leap') {
    const { across, along } = path;
    vectors = STEPS[shape].orthogonally.flatMap(([x, y]): Vector[] => {
      const [u, v] = turned([x, y], shape);
      return [
        [x * across + u * along, y * across + v * along],
        [x * along + u * across, y * along + v * across],
      ];
    });
  } else {
    const steps = path.kind === 'steps' ? path.steps : 1;
    vectors = STEPS[shape][path.direction].map(([x, y]) => [x * steps, y * steps]);
  }
  const usable = vectors.filter(
    ([x, y]) => Number.isInteger(x) && Number.isInteger(y) && (x !== 0 || y !== 0),
  );
  return [...new Map(usable.map((vector) => [vector.join(), vector])).values()];
}

/** The step that a point of the compass, or "up", "down", "left" or "right", names on a board of this shape. */
export function compassStep(name: string, shape: BoardShape): Vector | undefined {
  const [, vertical, sideways] =
    /^(north|up|south|down)?(east|right|west|left)?$/.exec(name.toLowerCase().replace(/[\s_-]/g, '')) ?? [];
  const y = vertical === undefined ? 0 : /^[nu]/.test(vertical) ? 1 : -1;
  const x = sideways === undefined ? 0 : /^[er]/.test(sideways) ? 1 : -1;
  const step: Vector = shape === 'hexagons' && y !== 0 ? [(x - y) / 2, y] : [x, y];
  return STEPS[shape].any.find((each) => each[0] === step[0] && each[1] === step[1]);
}

/** Columns run a to z, then aa, ab and on, perhaps without one letter. */
export function columnName(column: number, skipped = ''): string {
  const letters = 'abcdefghijklmnopqrstuvwxyz'.replace(skipped, '');
  const before = column < letters.length ? '' : columnName(Math.floor(column / letters.length) - 1, skipped);
  return before + letters[column % letters.length];
}
