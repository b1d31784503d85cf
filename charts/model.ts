import type { Span } from './diagnostic.ts';
import type { Formula, Term, Variable } from './query.ts';

/** A number, a truth value, the name of an object or of a plain value such as "open", or nothing. */
export type Value = string | number | boolean | null;

/** `NUMBER`, `TRUTH`, `WORD`, or the name of a class. */
export type ValueType = string;
export const NUMBER = '#number';
export const TRUTH = '#truth';
/** Any name: an object or a plain value. */
export const WORD = '#word';

/** The built-in classes and objects. */
export const PLAYER = 'player';
export const KIND = 'kind';
export const GAME = 'game';
export const USER = 'user';
export const SYSTEM = 'system';

/** The built-in properties, by id. A piece is the kind and the owner of the Square that holds it. */
export const PIECE_KIND = 'piece.kind';
export const PIECE_OWNER = 'piece.owner';
export const TURN = 'game.turn';
export const WINNER = 'game.winner';
export const OVER = 'game.over';

export interface ObjectClass {
  name: string;
  objects: string[];
  /** A lone object, such as "the oven", is a class of its own. */
  lone: boolean;
  /** A lone object that is spoken of with "a": "a draw". */
  indefinite?: boolean;
  /** Events may name further objects of a class that nothing declares, or that is declared with none. */
  declared: boolean;
  span: Span;
}

export interface Property {
  id: string;
  name: string;
  /** The class that has it. */
  owner: string;
  type: ValueType;
  /** The plain values that a declaration allows. */
  values?: string[];
  initial: Value;
  declared: boolean;
  /** Belongs to the piece on a Square, and travels with it. */
  carried?: boolean;
  /** Its name is an adjective: "A Square can be lit." */
  flag?: boolean;
  setting?: boolean;
  span: Span;
}

export interface Board {
  /** The class of its cells, whose objects run a1, b1, … row by row from the bottom. */
  class: string;
  columns: number;
  rows: number;
}

export interface PieceKind {
  name: string;
  /** Its letter in diagrams. */
  letter?: string;
}

export interface Fact {
  object: string;
  property: string;
  value: Value;
}

/** One thing that two equal positions agree in: a term, for each object of a class if `each` is given. */
export interface Aspect {
  each?: Variable;
  term: Term;
}

export interface Looks {
  chequered: boolean;
  moveNumbers: boolean;
  /** Icon names by piece kind, player or value. */
  icons: { of: string; icon: string; span: Span }[];
  /** Colours by player or value. */
  colours: { of: string; colour: string }[];
  /** The properties that a Square shows, when it is not a piece that shows. */
  face?: { property: string; colouredBy?: string };
  tints: { square: Variable; where: Formula; colour: string }[];
  statuses: { text: string; adds: boolean; where: Formula }[];
  /** Values shown beside the board. */
  displays: { label: string; term: Term }[];
}

/** What a host method touches, by property id. */
export interface HostedVerb {
  verb: string;
  reads: string[];
  writes: string[];
}

export interface Model {
  classes: ObjectClass[];
  properties: Property[];
  /** Plain values, such as "open". */
  words: string[];
  players: string[];
  board?: Board;
  pieces: PieceKind[];
  regions: { name: string; squares: string[] }[];
  /** What differs at the start from each property's initial value. */
  setup: Fact[];
  /** What makes two positions the same. */
  position: Aspect[];
  hosted: HostedVerb[];
  looks: Looks;
}

/** Columns run a to z, then aa, ab and on. */
export function columnName(column: number): string {
  return (
    (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(97 + (column % 26))
  );
}

export function squareName(column: number, row: number): string {
  return `${columnName(column)}${row + 1}`;
}
