import type { Board } from './board.ts';
import type { Span } from './diagnostic.ts';
import type { Formula, Term, Variable } from './query.ts';
import type { Value, ValueType } from './values.ts';

export * from './values.ts';

/** The built-in properties, by id. A piece is the kind and the owner of the Square that holds it. */
export const PIECE_KIND = 'piece.kind';
export const PIECE_OWNER = 'piece.owner';
export const TURN = 'game.turn';
export const WINNER = 'game.winner';
export const OVER = 'game.over';
/** Only where a win can be shared. The winner is then the first of those who have it. */
export const WON = 'player.victorious';
/** How many pieces of one kind a player has in hand. Its class has an object for each player and kind, in that order. */
export const IN_HAND = 'reserve.count';
export const PARTNER = 'player.partner';

export interface ObjectClass {
  name: string;
  objects: string[];
  /** A lone object, such as "the oven", is a class of its own. */
  lone: boolean;
  /** A lone object that is spoken of with "a": "a draw". */
  indefinite?: boolean;
  /** What comes before its objects' names, which are phrases: "the" for "queen of spades", nothing for "North's hand". */
  article?: string;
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
  /** The objects that start with a value of their own, from a table. */
  initials?: Record<string, Value>;
  declared: boolean;
  /** Belongs to the piece on a Square, and travels with it. */
  carried?: boolean;
  /** Its name is an adjective: "A Square can be lit." */
  flag?: boolean;
  setting?: boolean;
  /** The least and the greatest whole number that it may be. */
  range?: [number, number];
  span: Span;
}

/** A class whose objects lie on the board as a straight row of parts, from a place toward a heading. */
export interface Figure {
  class: string;
  parts: string;
  /** Property ids: the first two are the figure's, and the others a part's. */
  place: string;
  heading: string;
  whole: string;
  number: string;
}

/** A class of objects that hold things in order. */
export interface PileSort {
  class: string;
  /** The class of the things. */
  of: string;
  /** Who sees them: everyone, nobody, or the player whose pile it is. */
  faces: 'up' | 'down' | 'owner';
  /** Whether some rule shuffles it. */
  shuffled: boolean;
  /** Property ids. `ordered` counts the things that lie above those which are shuffled. */
  size: string;
  ordered: string;
  /** A thing's pile, and its height there from 1. Things that are shuffled all have 0. */
  place: string;
  height: string;
  /** If each belongs to another object: the property that gives it, and the pile's own that gives that object. */
  belongs?: { as: string; to: string };
}

/** What a player sees, or with `denies` cannot see. In `where`, the mover stands for that player. */
export interface Sight {
  /** An object, or the Square of a piece. Without one, the other players' moves. */
  of?: Variable;
  /** Without one, all that the object or the piece has. */
  property?: string;
  /** Of the other players' moves, just what they do by this verb. */
  verb?: string;
  where: Formula;
  denies: boolean;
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
  /** Pieces stand where lines cross, or in round holes. */
  style?: 'lined' | 'holed';
  /** The board's colour. */
  ground?: string;
  moveNumbers: boolean;
  /** Icon names by piece kind, player or value. With an `owner`, of that player's pieces alone. */
  icons: { of: string; owner?: string; icon: string; span: Span }[];
  /** Colours by player or value. */
  colours: { of: string; colour: string }[];
  /** The properties that a Square shows, when it is not a piece that shows. */
  face?: { property: string; colouredBy?: string };
  tints: { square: Variable; where: Formula; colour: string }[];
  statuses: { text: string; adds: boolean; where: Formula }[];
  /** Classes of piles, in the rows in which they lie in the middle of the table. */
  rows?: string[][];
  /** Values shown beside the board. */
  displays: Display[];
}

/** All the objects that a description fits. */
export interface Listing {
  each: Variable;
  where: Formula;
}

/** One value, or a text made of words, values and lists. */
export type Display = { label: string; term: Term } | { label: string; parts: (string | Term | Listing)[] };

/** All that a display asks of the game. */
export function queriesShown(display: Display): (Term | Formula)[] {
  if ('term' in display) return [display.term];
  return display.parts.flatMap((part) =>
    typeof part === 'string' ? [] : 'kind' in part ? part : part.where,
  );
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
  figures: Figure[];
  piles?: PileSort[];
  regions: { name: string; squares: string[] }[];
  /** What differs at the start from each property's initial value. */
  setup: Fact[];
  /** What makes two positions the same. */
  position: Aspect[];
  hosted: HostedVerb[];
  looks: Looks;
  /** Whether the rules say who sees what. If so, all that no sight shows is hidden. */
  hides: boolean;
  sights: Sight[];
}

export function initialOf({ initial, initials }: Property, object: string): Value {
  return initials && Object.hasOwn(initials, object) ? initials[object] : initial;
}

/** What every player sees, whatever the rules hide. */
export function isPublic({ id, setting }: Property): boolean {
  return setting === true || id === TURN || id === WINNER || id === OVER;
}

export function isInRange({ range }: Property, value: Value): boolean {
  return (
    !range || (typeof value === 'number' && Number.isInteger(value) && value >= range[0] && value <= range[1])
  );
}

export function rangeText({ range }: Property): string {
  return `a whole number from ${range?.join(' to ')}`;
}
