import type { Vector } from '../../charts/model/board.ts';
import type { MeasureMeaning, RelationMeaning } from '../../charts/model/meanings.ts';
import type { ValueType } from '../../charts/model/model.ts';
import type { Formula, Term, Variable } from '../../charts/model/query.ts';
import type { Query } from '../../charts/model/walk.ts';
import type { Layout } from '../forms/layout.ts';
import type { Topology } from '../forms/topology.ts';
import type { Bits } from './query/bits.ts';
import type { PlaceCode } from './query/place-code.ts';
import type { Expr, Name } from './tree/code.ts';
import type { Emitter } from './tree/emitter.ts';

/** What the compiler asks of a concept's relations and measures, and what it lends them. */

/** The cost of a search, where a comparison costs 1. */
export const COSTLY = 10;

/** How cheap a thing is: `fixed` reads nothing of the state, and can be tabulated; `quick` needs no search. */
type Speed = 'fixed' | 'quick';

export interface RelationCode<Of extends Formula = Formula> extends RelationMeaning<Of> {
  /** Given the cost of its parts. */
  cost(parts: number): number;
  speed?: Speed;
  test(code: Expressions, formula: Of): Expr;
  /** The values that make it true of one variable, if they can be listed from what is bound. Without it, each is tested. */
  enumeration?(formula: Of, asked: Asked): Enumeration | undefined;
  /** The same as a bit set, for a variable that stands for a Square. */
  set?(formula: Of, variable: Variable, sets: Sets): SquareSet | undefined;
  /** Where there is no such set: one that holds at least those Squares. */
  superset?(formula: Of, variable: Variable, sets: Sets): SquareSet | undefined;
  /** For a relation of two Squares: its image of a whole set, by at `least` so many members. */
  link?(formula: Of, sets: Sets, isWide: boolean, least: number): Link | undefined;
  /** Where one of its Squares can lie, on a regular board, if the others lie at known displacements from some Square. */
  spots?(formula: Of, variable: Variable, placed: Placed): Spot[] | undefined;
}

export interface Placed {
  topology: Topology;
  offsetOf(term: Term): Vector | undefined;
  /** Whether forward, for a player, is the first player's. */
  facesUp(player: Term): boolean | undefined;
}

/** A displacement, which counts only while the Squares at some others are empty. */
export interface Spot {
  offset: Vector;
  crossed?: Vector[];
}

export interface MeasureCode extends MeasureMeaning {
  cost?: number;
  speed?: Speed;
  /** Where all that matters is whether the value is `atMost` some number, that is given. */
  value(code: Expressions, args: Term[], atMost?: Expr): Expr;
}

/** A question of the planner's: where could this variable's values come from? */
export interface Asked {
  layout: Layout;
  topology: Topology;
  variable: Variable;
  /** All else that must hold, and what that says of the owner of the variable's piece. */
  parts: Formula[];
  owner: Term | undefined;
  isBound(...queries: Query[]): boolean;
}

export interface Enumeration {
  /** About how many values it gives. */
  fanOut: number;
  /** Whether they are so many that work on the whole board pays. */
  isWide?: boolean;
  /** Writes a loop that gives `value` each of them. */
  emit(code: Expressions, value: Name, body: () => void): void;
  /** Takes the place of the relation's `set`. */
  asSet?(sets: Sets): SetSource | undefined;
}

/** With `rings`, only the members that lie in the sets which that gives, one after another, so that a search can stop early. */
export interface SetSource {
  set: SquareSet;
  rings?(code: Expressions, body: (ring: Bits) => void): void;
}

export interface Link {
  ends: [Term, Term];
  /** The Squares that the variable, at one end, can be if the other end is any of `others`. */
  image(variable: Variable, others: SquareSet, unbound: Variable[]): SquareSet | undefined;
}

/** A formula about one Square, as all the Squares of which it holds. */
export type SquareSet =
  | { kind: 'and' | 'or'; parts: SquareSet[] }
  | { kind: 'not'; part: SquareSet }
  /** Every Square or none. */
  | { kind: 'when'; test: Formula }
  | { kind: 'occupied' }
  /** Those whose piece has this kind, or this owner. */
  | { kind: 'kind' | 'owner'; term: Term }
  /** Those that have an indexed property at all or, if it is given, with this player. */
  | { kind: 'having'; property: string; player?: Term }
  | { kind: 'one'; square: Term }
  /** Those that pass a test that reads no state, which may differ by player. */
  | { kind: 'fixed'; variable: Variable; where: Formula; player?: Variable }
  /** Those that are in `part` when the variable stands for the owner of their piece, or for nothing. */
  | { kind: 'byOwner'; owner: Variable; part: SquareSet }
  /** Those that lie by a displacement from one of `part`. */
  | { kind: 'moved'; part: SquareSet; by: Vector }
  /** A relation's own, made from its `parts`. It need be right only `within` some Squares, which lets one that `floods` stop early. */
  | { kind: 'made'; parts?: SquareSet[]; floods?: boolean; bits(code: Expressions, within: Bits): Bits };

export const EVERY_SQUARE: SquareSet = { kind: 'and', parts: [] };

/** Finds the sets that formulas give a variable, when all their other variables are bound. */
export interface Sets {
  readonly topology: Topology;
  /** The Squares of which a relation's own test of its `member` holds. */
  members(of: { member: Variable; where: Formula }): SquareSet | undefined;
  /** Whether a query is quick to work out, has no effect, and leaves these variables out. */
  isGiven(query: Query | undefined, ...variables: Variable[]): boolean;
}

/** Terms, formulas and sets as generated code. */
export interface Expressions {
  readonly out: Emitter;
  readonly layout: Layout;
  readonly topology: Topology;
  readonly places: PlaceCode;
  /** Only for a board that is small enough. */
  readonly sets: Sets | undefined;
  /** False for tests that run while a piece is moved past the journal, when no answer may be kept. */
  readonly remembers: boolean;
  /** Variables that may hold nothing, or an object of another class. */
  readonly loose: WeakSet<Variable>;
  /** The cell of a property, for an owner that is known to have it. */
  read(id: string, owner: Expr): Expr;
  term(term: Term): Expr;
  test(formula: Formula): Expr;
  bits(set: SquareSet): Bits;
  /** Loops in which a variable takes each value that satisfies a formula, at least once. */
  forEach(wanted: Variable[], hidden: Variable[], where: Formula, body: () => void): void;
  /** A term as an id: of that class or else nothing, if a class is given. */
  typedTerm(term: Term, type: ValueType): Expr;
  /** The same for a Square, which is then an id that the board's tables cover. */
  square(term: Term): Expr;
  /** What `use` makes of an object of the class, or 0 if the term is none. */
  guarded(term: Term, type: ValueType, use: (id: Expr) => Expr): Expr;
  /** A test that a value is an object of the class: true, if the term cannot be anything else. */
  belongs(term: Term, value: Expr, type: ValueType): Expr;
  /** A call to a function of the query's free variables, for what needs statements. */
  extracted(query: Query, prefix: string, body: () => void): Expr;
}
