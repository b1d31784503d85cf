import type { Direction, Path, Vector } from '../../charts/model/board.ts';
import type { Extent } from './layout.ts';

/**
 * How a board's Squares are joined, as tables by Square id. Ids off the board have no neighbours and are in line with nothing.
 * A bit set takes one word for each 32 Squares.
 */
export interface Topology {
  readonly board: Extent;
  /** One more than the greatest id that a table covers. */
  readonly extent: number;
  /** Whether a line can come back to where it began. */
  readonly wraps: boolean;
  /** Whether a displacement is the same difference of ids wherever it leads to a Square. */
  readonly isRegular: boolean;
  /** The most steps that any line takes. */
  readonly span: number;
  /** From 1. */
  readonly column: Int32Array;
  readonly row: Int32Array;
  readonly rows: number;
  /** Two Squares' difference in `place`, plus `centre`, indexes a table of `ways`. */
  readonly place: Int32Array;
  readonly centre: number;
  /** One step each way that a word covers, with opposites side by side. */
  steps(direction: Direction): Vector[];
  /** The displacements of a path: whole for steps and leaps, one step's for sight and lines. */
  along(path: Path): Vector[];
  /** At `id * vectors.length + k`, the Square along vector `k`, or 0. A second half has them turned round. */
  neighbours(vectors: Vector[]): Int32Array;
  /** By difference in place: 1 more than the index of the vector that leads there, once or `repeated`, or 0. */
  ways(vectors: Vector[], repeated: boolean): Int32Array;
  /** For each Square, a bit set of those that lie from it by one of the vectors, once or `repeated`. A second half may have them turned round. */
  reach(vectors: Vector[], repeated: boolean, bothWays?: boolean): Int32Array;
  /** The `reach` of each vector alone, repeated, in the order of `ways`: an empty one comes first. */
  rays(vectors: Vector[]): Int32Array;
  /** For each Square, `most` bit sets: its `counts` unbroken lines of a length along the vectors, with the first again to fill up. */
  lines(vectors: Vector[], length: number): { table: Int32Array; counts: Int32Array; most: number };
  /** For each difference of ids that one of the vectors can make, a bit set of the Squares on which it then lands. */
  slides(vectors: Vector[]): Map<number, Int32Array>;
  /** The fewest steps in any direction. */
  distance(from: number, to: number): number;
  /** The step of a declared direction. */
  stepOf(direction: number): Vector | undefined;
  /** The Square so many steps from another toward a declared direction, or 0. */
  shifted(id: number, direction: number, count: number): number;
  /** How far one Square lies from another toward a direction, whatever it lies to the side. Not a number for no Square. */
  advance(from: number, to: number, direction: number): number;
  /** The declared direction after so many turns to the right, or 0. Two turns are half a circle on any board. */
  turned(direction: number, turns: number): number;
}
