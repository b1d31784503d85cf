// Quoridor for two, 9 by 9, with ten walls each. Player 0 goes from e1 to row 9, and player 1 from e9 to row 1.
// A pawn jumps straight over the other; if a wall or the edge is behind that, it goes to either side of it.
// Walls neither overlap nor cross, and must leave each pawn a path, for which pawns are no obstacle.
// Actions: a square, `e2`, or a wall, named by the lowest and leftmost of the four squares that it touches:
// `e3h` lies between rows 3 and 4 along e and f, and `e3v` between e and f along rows 3 and 4.

import { type Actor, coordinates, range, Referee, square, wonBy } from './referee.ts';

/** A square is numbered 9 × row + column. */
const [UP, DOWN, RIGHT, LEFT] = [9, -9, 1, -1];
const STEPS = [UP, DOWN, RIGHT, LEFT];
const GOAL_ROWS = [8, 0];
const rowOf = (at: number): number => Math.floor(at / 9);
const nameOf = (at: number): string => square(at % 9, rowOf(at));
const WALL_PLACES = range(81).filter((at) => at % 9 < 8 && rowOf(at) < 8);

type Wall = 'h' | 'v';

export class Quoridor extends Referee {
  pawns = [4, 76];
  wallsLeft = [10, 10];
  walls: (Wall | undefined)[] = range(81).map(() => undefined);
  player = 0;

  protected toAct(): Actor {
    return this.player;
  }

  protected legal(): string[] {
    const actions = this.destinations().map(nameOf);
    if (this.wallsLeft[this.player] === 0) return actions;
    for (const at of WALL_PLACES)
      for (const wall of ['h', 'v'] as const) if (this.mayBuild(at, wall)) actions.push(nameOf(at) + wall);
    return actions;
  }

  protected perform(action: string): void {
    const [column, row] = coordinates(action);
    if (action.length === 3) {
      this.walls[9 * row + column] = action[2] as Wall;
      this.wallsLeft[this.player]--;
    } else {
      this.pawns[this.player] = 9 * row + column;
      if (row === GOAL_ROWS[this.player]) this.outcome = wonBy(this.player, 2);
    }
    this.player = 1 - this.player;
  }

  private isOpen(from: number, step: number): boolean {
    const lower = Math.min(from, from + step);
    if (lower < 0) return false;
    return step === UP || step === DOWN
      ? rowOf(lower) < 8 && this.walls[lower] !== 'h' && this.walls[lower + LEFT] !== 'h'
      : lower % 9 < 8 && this.walls[lower] !== 'v' && this.walls[lower + DOWN] !== 'v';
  }

  private destinations(): number[] {
    const [own, other] = [this.pawns[this.player], this.pawns[1 - this.player]];
    return STEPS.filter((step) => this.isOpen(own, step)).flatMap((step) => {
      if (own + step !== other) return [own + step];
      if (this.isOpen(other, step)) return [other + step];
      return STEPS.filter((side) => side !== -step && this.isOpen(other, side)).map((side) => other + side);
    });
  }

  private mayBuild(at: number, wall: Wall): boolean {
    const along = wall === 'h' ? RIGHT : UP;
    if (this.walls[at] || this.walls[at + along] === wall || this.walls[at - along] === wall) return false;
    this.walls[at] = wall;
    const leavesPaths = this.hasPath(0) && this.hasPath(1);
    this.walls[at] = undefined;
    return leavesPaths;
  }

  private hasPath(player: number): boolean {
    const reached = new Set([this.pawns[player]]);
    for (const at of reached) {
      if (rowOf(at) === GOAL_ROWS[player]) return true;
      for (const step of STEPS) if (this.isOpen(at, step)) reached.add(at + step);
    }
    return false;
  }
}
