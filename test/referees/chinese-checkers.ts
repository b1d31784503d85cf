// Chinese checkers on the star of 121 holes, with ten pegs each for 2 to 6 players. A peg steps to a neighbouring
// hole, or makes a chain of hops, each over one neighbouring peg of any colour, and stops where it likes but for
// where it began. It may enter and leave any corner. The first with all ten pegs in the opposite corner wins,
// which ends the game. There is no rule against blocking, and no draw.
// Actions: a whole move by its ends, as in `d1-e5`, or `pass` for a player who has none. Rows are `a` to `q`
// from the top, and a row's holes are numbered from 1 on the left.

import { type Actor, range, Referee, wonBy } from './referee.ts';

/** The players' corners, which are numbered clockwise from the top. */
const SEATS: Record<number, number[]> = {
  2: [0, 3],
  3: [0, 2, 4],
  4: [0, 1, 3, 4],
  5: [0, 1, 2, 3, 4],
  6: [0, 1, 2, 3, 4, 5],
};

/** From the centre: `x` grows along a row to the right, and `y` downwards to the right. */
export interface Hole {
  name: string;
  x: number;
  y: number;
  /** -1 in the central hexagon. */
  corner: number;
}

/** The star is two triangles laid over each other. */
function isOnStar(x: number, y: number): boolean {
  return Math.max(x, y, -x - y) <= 4 || Math.min(x, y, -x - y) >= -4;
}

export const HOLES: Hole[] = range(17, -8).flatMap((y, row) =>
  range(17, -8)
    .filter((x) => isOnStar(x, y))
    .map((x, index) => ({
      name: String.fromCharCode(97 + row) + (index + 1),
      x,
      y,
      corner: [-y, x, x + y, y, -x, -x - y].findIndex((distance) => distance > 4),
    })),
);

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const nameAt = (x: number, y: number): string | undefined =>
  HOLES.find((hole) => hole.x === x && hole.y === y)?.name;

/** In each direction from a hole, the next hole and the one beyond it. */
const LINES = Object.fromEntries(
  HOLES.map(({ name, x, y }) => [
    name,
    DIRECTIONS.map(([dx, dy]) => [nameAt(x + dx, y + dy), nameAt(x + 2 * dx, y + 2 * dy)]),
  ]),
);

const holesOf = (corner: number): string[] =>
  HOLES.filter((hole) => hole.corner === corner).map(({ name }) => name);

export class ChineseCheckers extends Referee {
  pegs: string[][];
  targets: string[][];
  player = 0;

  constructor(players = 2) {
    super();
    this.pegs = SEATS[players].map(holesOf);
    this.targets = SEATS[players].map((corner) => holesOf((corner + 3) % 6));
  }

  protected toAct(): Actor {
    return this.player;
  }

  protected legal(): string[] {
    const taken = new Set(this.pegs.flat());
    const moves = this.pegs[this.player].flatMap((from) =>
      destinations(from, taken).map((to) => `${from}-${to}`),
    );
    return moves.length > 0 ? moves : ['pass'];
  }

  protected perform(action: string): void {
    const own = this.pegs[this.player];
    if (action !== 'pass') {
      const [from, to] = action.split('-');
      own[own.indexOf(from)] = to;
    }
    if (own.every((hole) => this.targets[this.player].includes(hole)))
      this.outcome = wonBy(this.player, this.pegs.length);
    this.player = (this.player + 1) % this.pegs.length;
  }
}

function destinations(from: string, taken: Set<string>): string[] {
  const steps = LINES[from].flatMap(([next]) => (next && !taken.has(next) ? [next] : []));
  // Hops go two holes at a time, so a chain never lands beside its start, nor hops over it.
  const reached = new Set([from]);
  for (const at of reached)
    for (const [over, to] of LINES[at]) if (over && to && taken.has(over) && !taken.has(to)) reached.add(to);
  reached.delete(from);
  return [...steps, ...reached];
}
