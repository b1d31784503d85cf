import type { Direction, Path } from '../../charts/model/board.ts';
import type { Formula, Term, Variable } from '../../charts/model/query.ts';

/** Two Squares that are joined through others, of each of which `where` holds. */
export interface Joined {
  from: Term;
  to: Term;
  direction: Direction;
  member: Variable;
  where: Formula;
}

declare module '../../charts/model/query.ts' {
  interface Relations {
    /** `facing` is the player whose forward is meant. */
    path: { from: Term; to: Term; path: Path; facing?: Term };
    between: { square: Term; from: Term; to: Term };
    region: { square: Term; region: string };
    light: { square: Term };
    /** The Square is in an unbroken line of at least `length` Squares that all match. It may run any way, unless one is given. */
    run: { square: Term; length: Term; member: Variable; where: Formula; direction?: Direction };
    /** Steps through matching Squares lead from one to the other, and both match. */
    connected: Joined;
    /** They are in line, with one or more Squares between, which all match. */
    beyond: Joined;
  }

  interface Measures {
    row: true;
    column: true;
    /** Of a Square, counted from a player's side. */
    rank: true;
    /** A diagonal step counts as one. */
    distance: true;
    /** From one Square to another, toward a direction. */
    advance: true;
    /** The Square that lies from one toward a direction, by so many steps. */
    shifted: true;
    /** A direction after 1, 2 or 3 turns: right, round or left. */
    turned: true;
  }
}

export type BoardRelation = 'path' | 'between' | 'region' | 'light' | 'run' | 'connected' | 'beyond';
export type BoardMeasure = 'row' | 'column' | 'rank' | 'distance' | 'advance' | 'shifted' | 'turned';
