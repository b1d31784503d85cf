import type { Chart, Element, Message, Specification, Value } from '../../../index.ts';
import type { Variable } from '../../../internal.ts';

/** By the variable's id. Id 0 is "the player". */
export type Bindings = Readonly<Record<number, Value>>;

export interface Event {
  verb: string;
  sender: Value;
  args: Record<string, Value>;
  property?: string;
}

/** An event with what patterns can ask of it besides: the piece concerned, or a write's two values. */
export interface Happening extends Event {
  piece?: Value;
  before?: Value;
  after?: Value;
}

export interface Step extends Event {
  /** Null for an event from outside. */
  rule: string | null;
}

export type ElementOf<Kind> = Element & { kind: Kind };

/** What a copy has yet to do. Branches and loops are unrolled into this as they are reached. */
export type Item =
  | Element
  | { kind: 'block'; elements: readonly Element[] }
  | { kind: 'bind'; variable: Variable; value: Value }
  | { kind: 'again'; loop: ElementOf<'while'> }
  /** Of a test that must hold from now on: it does, it waits for the end of the superstep, or it has been reported. */
  | { kind: 'holding' | 'doubted' | 'reported'; test: ElementOf<'condition'> };

export interface Copy {
  chart: Chart;
  /** Its first item is the cut. */
  rest: readonly Item[];
  /** The messages above the cut. */
  passed: readonly Message[];
  bindings: Bindings;
  /** Milliseconds until the wait at the cut ends. */
  timer?: number;
  depth?: number;
  /** Its time is up, and it has only the rest of this superstep. */
  isLate?: boolean;
}

/** A "cannot" with no end, or an "instead of". */
export interface Standing {
  chart: Chart;
  element: ElementOf<'forbid' | 'instead'>;
  bindings: Bindings;
}

export interface Transaction {
  mover: Value;
  events: number;

  standing: readonly Standing[];
}

export interface State {
  /** By property, then object. A piece has a name of its own, which its Square holds as `#piece`. */
  values: Record<string, ReadonlyMap<Value, Value>>;
  /** By class, with the objects that events have named. */
  objects: Readonly<Record<string, string[]>>;
  /** Oldest first. */
  copies: Copy[];
  /** The states before each move so far. */
  past: readonly State[];
  pieceCount: number;
  /** The charts that have been broken since the trace was last written. */
  breaches?: readonly string[];
  /** Present while a superstep runs, and while a move is paused. */
  transaction?: Transaction;
}

export class Refused extends Error {
  readonly kind: string;
  readonly rules: string[];

  constructor(kind: string, ...rules: string[]) {
    super([kind, ...rules].join(' '));
    this.kind = kind;
    this.rules = rules;
  }
}

export function read(state: State, object: Value, property: string): Value {
  return state.values[property]?.get(object) ?? null;
}

export function write(state: State, object: Value, property: string, value: Value): void {
  if (read(state, object, property) !== value)
    state.values[property] = new Map(state.values[property]).set(object, value);
}

/** Nothing counts as false. */
export function same(one: Value | undefined, other: Value | undefined): boolean {
  return (one ?? false) === (other ?? false);
}

export function isPieceName(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith('#piece ');
}

export function namePiece(state: State, square: Value): void {
  const piece = `#piece ${++state.pieceCount}`;
  write(state, square, '#piece', piece);
  write(state, piece, '#square', square);
}

export function cloned(state: State): State {
  return {
    ...state,
    values: { ...state.values },
    copies: state.copies.map((copy) => ({ ...copy })),
    transaction: state.transaction && { ...state.transaction },
  };
}

export function blankValue({ type }: { type: string }): Value {
  return type === '#number' ? 0 : type === '#truth' ? false : null;
}

export function initialState({ model }: Specification, facts = model.setup): State {
  const objects = Object.fromEntries(model.classes.map((each) => [each.name, each.objects]));
  const state: State = { values: {}, objects, copies: [], past: [], pieceCount: 0 };
  for (const property of model.properties) {
    for (const object of objects[property.owner] ?? []) {
      const { initials = {}, initial } = property;
      write(
        state,
        object,
        property.id,
        (object in initials ? initials[object] : initial) ?? blankValue(property),
      );
    }
  }
  for (const { object, property, value } of facts) write(state, object, property, value);
  for (const square of model.board ? objects[model.board.class] : []) {
    if (read(state, square, 'piece.kind') !== null) namePiece(state, square);
  }
  return state;
}

// oxlint-disable-next-line typescript/no-explicit-any -- it can be any part of a chart
type Node = Record<string, any>;

const nodeLists = new WeakMap<object, Node[]>();

/** Every object within a piece of plain data, itself included. */
export function nodesOf(data: unknown): Node[] {
  if (typeof data !== 'object' || data === null) return [];
  if (!nodeLists.has(data)) {
    const inner = Object.entries(data).flatMap(([key, value]) => (key === 'span' ? [] : nodesOf(value)));
    nodeLists.set(data, [data, ...inner]);
  }
  return nodeLists.get(data)!;
}
