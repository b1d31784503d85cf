import type { Vector } from '../../../charts/model/board.ts';
import type { Formula, Term, Variable } from '../../../charts/model/query.ts';

/** A formula about one Square, as all the Squares of which it holds. */
export type SquareSet =
  | { kind: 'and' | 'or'; parts: SquareSet[] }
  | { kind: 'not'; part: SquareSet }
  /** Every Square or none. */
  | { kind: 'when'; test: Formula }
  | { kind: 'occupied' }
  /** Those whose piece has this kind, or this owner. */
  | { kind: 'kind' | 'owner'; term: Term }
  | { kind: 'one'; square: Term }
  /** Those that pass a test of the board's geometry, which may differ by player. */
  | { kind: 'fixed'; variable: Variable; where: Formula; player?: Variable }
  /** Those that lie from a Square by one of the vectors: once, any number of times, or as far as the first piece. */
  | { kind: 'steps' | 'line' | 'sight'; square: Term; vectors: Vector[]; facing?: Term }
  /** Those in line from a Square, in the direction that leads from one Square to another. */
  | { kind: 'ray'; square: Term; from: Term; to: Term }
  /** Those that lie by one of the vectors from at `least` so many of `part`. */
  | { kind: 'moved'; part: SquareSet; vectors: Vector[]; facing?: Term; least: number }
  /** Those that come just after an unbroken line of `through`, from any of `part`. */
  | { kind: 'beyond'; part: SquareSet; vectors: Vector[]; through: SquareSet }
  /** Those to which steps through `through` lead from any of `part`. */
  | { kind: 'connected'; part: SquareSet; vectors: Vector[]; through: SquareSet }
  /** Those that are in `part` when the variable stands for the owner of their piece, or for nothing. */
  | { kind: 'byOwner'; owner: Variable; part: SquareSet };

export const EVERY_SQUARE: SquareSet = { kind: 'and', parts: [] };

/** A larger board has too many words to keep in variables. */
export const MOST_WORDS = 4;
