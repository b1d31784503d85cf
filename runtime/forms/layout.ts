import type { Board } from '../../charts/model/board.ts';
import { positionAspects, type Analysis } from '../../charts/analysis/footprint.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import {
  KIND,
  NUMBER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  type Aspect,
  type Model,
  type ObjectClass,
  type Property,
  type Value,
  type ValueType,
} from '../../charts/model/model.ts';
import { append, nameKey } from '../../charts/model/names.ts';
import { pinned } from './pinned.ts';

/** The ids of a class's objects are consecutive. */
export interface Extent {
  of: ObjectClass;
  first: number;
  /** How many the rules name. */
  size: number;
  /** How many have storage: the board's includes captured pieces, an inferred class's those that events will name. */
  capacity: number;
  /** For an inferred class, the cell that counts the objects that events have named. */
  added?: number;
}

/** The cells at the start of the store. `CLOCK` is a number, and takes two. */
export const CLOCK = 2;
export const CHANCE_STATE = 4;
export const RESULT_RULE = 5;
export const MOVES_MADE = 6;
export const CAPTURES_MADE = 7;
export const POOL_TOP = 8;
export const POOL_FREE = 9;
export const NEXT_AGE = 10;
export const CHANCE_KEY = 11;
export const PAUSE = 12;
const FIRST_FREE_CELL = 14;
const MOST_WORDS = 4;
const NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/;

/**
 * Where everything is kept. Every name is a number: 0 is nothing, then come the players, the kinds of piece,
 * the other objects and the plain values. A piece is one cell, its kind above its owner.
 */
export class Layout {
  readonly model: Model;
  readonly board?: Board & Extent;
  /** The address of a Square's piece is this plus its id. */
  readonly pieces: number = 0;
  readonly ownerBits: number;
  /**
   * With the index on: bit sets of the Squares that hold a piece, `indexWords` cells each. One is of them all. The others
   * go by the id of an owner and, if there are several kinds, of a kind.
   */
  readonly index?: { occupied: number; owners: number };
  readonly indexWords: number = 0;
  /** The same for each property of a Square that is true or a player, and starts as neither: the set of those that have it, and then one for each player. */
  readonly indexed = new Map<string, { first: number; players: number }>();
  /** If positions are compared by their pieces: the two cells of a hash of them, kept up with every change. */
  readonly piecesHash?: number;
  /** Where a generated function leaves a bit set for its caller. */
  readonly scratch: Int32Array;
  readonly trueId: number;
  size = FIRST_FREE_CELL;

  private readonly extents = new Map<string, Extent>();
  private readonly properties = new Map<string, { property: Property; base: number }>();
  private readonly propertiesByClass = new Map<string, Property[]>();
  private readonly extentById: (Extent | undefined)[] = [undefined];
  private readonly ids = new Map<string, number>();
  private eachAlone: Int32Array | undefined;
  private readonly names: (string | undefined)[] = [undefined];

  constructor({ specification: { model }, readsHistory }: Analysis, indexed: boolean) {
    this.model = model;
    const rank = ({ name }: ObjectClass): number => (name === PLAYER ? 0 : name === KIND ? 1 : 2);
    for (const of of model.classes.toSorted((one, other) => rank(one) - rank(other))) this.addClass(of);
    this.trueId = this.idOf('true');
    this.ownerBits = 32 - Math.clz32(model.players.length);
    if (model.board) this.board = { ...model.board, ...this.extent(model.board.class) };
    if (this.board) this.indexWords = Math.ceil(this.board.size / 32);
    if (this.board && model.pieces.length > 0) {
      this.pieces = this.allocate(this.board.capacity) - this.board.first;
      const ids = 1 + model.players.length + (model.pieces.length > 1 ? model.pieces.length : 0);
      if (indexed)
        this.index = {
          occupied: this.allocate(this.indexWords),
          owners: this.allocate(ids * this.indexWords),
        };
      if (readsHistory && positionAspects(model).filter(isPiecesAspect).length === 2)
        this.piecesHash = this.allocate(2);
    }
    this.scratch = new Int32Array(this.indexWords);
    for (const property of model.properties) {
      const { first, capacity } = this.extent(property.owner);
      const width = property.type === NUMBER ? 2 : 1;
      const base = isPiecePart(property.id) ? this.pieces : this.allocate(capacity * width) / width - first;
      this.properties.set(property.id, { property, base });
      append(this.propertiesByClass, property.owner, property);
      const { id, owner, type, initial } = property;
      const players = type === PLAYER ? model.players.length : 0;
      if (
        indexed &&
        this.hasSets &&
        owner === this.board?.class &&
        !isPiecePart(id) &&
        !initial &&
        (type === TRUTH || players > 0)
      )
        this.indexed.set(id, { first: this.allocate((1 + players) * this.indexWords), players });
    }
  }

  /** A larger board has too many words to keep in variables. */
  get hasSets(): boolean {
    return this.board !== undefined && this.indexWords <= MOST_WORDS;
  }

  /** Cells are handed out in pairs, so that any of them can start a number. */
  allocate(cells: number): number {
    const address = this.size;
    this.size += cells + (cells & 1);
    return address;
  }

  /** The first cell of the bit set of a kind of piece. */
  indexOfKind(id: number): number {
    const { occupied = 0, owners = 0 } = this.index ?? {};
    return this.model.pieces.length > 1 ? owners + id * this.indexWords : occupied;
  }

  /** One word of the bit set of all the Squares. */
  wordOfBoard(word: number): number {
    return (-1 >>> Math.max(0, 32 * (word + 1) - (this.board?.size ?? 0))) | 0;
  }

  /** The id that bit 0 of a set of Squares stands for. */
  get firstSquare(): number {
    return this.board?.first ?? 0;
  }

  /** For each of so many rows, a bit set of the Squares that pass a test. */
  tabulated(rows: number, test: (id: number, row: number) => boolean): Int32Array {
    const table = pinned(new Int32Array(rows * this.indexWords));
    for (let row = 0; row < rows; row++)
      for (let place = 0; place < (this.board?.size ?? 0); place++)
        if (test(this.firstSquare + place, row)) table[row * this.indexWords + (place >> 5)] |= 1 << place;
    return table;
  }

  /** By id, the bit set of that Square alone. */
  get singletons(): Int32Array {
    return (this.eachAlone ??= this.tabulated(this.voidSquare + 1, (id, row) => id === row));
  }

  /** What a Square holds, and its two parts. With no kind there is no piece. */
  piece(kind: number, owner: number): number {
    return kind && (kind << this.ownerBits) | owner;
  }

  kindOf(holding: number): number {
    return holding >> this.ownerBits;
  }

  ownerOf(holding: number): number {
    return holding & ((1 << this.ownerBits) - 1);
  }

  hasClass(type: ValueType): boolean {
    return this.extents.has(type);
  }

  extent(className: string): Extent {
    const found = this.extents.get(className);
    if (!found) throw new Error(`No class ${className}.`);
    return found;
  }

  extentOf(id: number): Extent | undefined {
    return this.extentById[id];
  }

  propertiesOf(className: string): Property[] {
    return this.propertiesByClass.get(className) ?? [];
  }

  property(id: string): Property {
    return this.stored(id).property;
  }

  /** Add an object's id for its cell: in the store's numbers if the property is one, else in its cells. */
  base(id: string): number {
    return this.stored(id).base;
  }

  knownId(name: string): number | undefined {
    return this.ids.get(nameKey(name));
  }

  /** A name that is new becomes a plain value. */
  idOf(name: string): number {
    const key = nameKey(name);
    if (!this.ids.has(key)) this.ids.set(key, this.names.push(name) - 1);
    return this.ids.get(key) ?? 0;
  }

  /** False is nothing, so that what was never set is false. */
  encode(value: Value, asNumber: boolean): number {
    if (value === null || value === false) return 0;
    return asNumber ? Number(value) : this.idOf(String(value));
  }

  decode(stored: number, type: ValueType): Value {
    if (type === NUMBER) return stored;
    if (stored === 0) return type === TRUTH ? false : null;
    const name = this.names[stored] ?? null;
    // A number that is kept among words is still a number to the reader.
    return stored === this.trueId ? true : name !== null && NUMERAL.test(name) ? Number(name) : name;
  }

  /** The id that a captured piece's variables follow it to: a Square off the board that is always empty. */
  get voidSquare(): number {
    return this.board ? this.board.first + this.board.capacity - 1 : 0;
  }

  private stored(id: string): { property: Property; base: number } {
    const found = this.properties.get(id);
    if (!found) throw new Error(`No property ${id}.`);
    return found;
  }

  private addClass(of: ObjectClass): void {
    const size = of.objects.length;
    const isOpen = !of.lone && (!of.declared || size === 0);
    const holdsPieces = of.name === this.model.board?.class && this.model.pieces.length > 0;
    const capacity = isOpen ? size + LIMITS.namedObjects : holdsPieces ? 2 * size + 1 : size;
    const first = this.names.length;
    for (const name of of.objects) this.idOf(name);
    this.names.length = first + capacity;
    const extent = { of, first, size, capacity, added: isOpen ? this.allocate(1) : undefined };
    this.extents.set(of.name, extent);
    while (this.extentById.length < first + capacity) this.extentById.push(extent);
  }
}

export function isPiecePart(id: string): boolean {
  return id === PIECE_KIND || id === PIECE_OWNER;
}

/** Whether it is the kind, or the owner, of the piece on each Square. */
export function isPiecesAspect({ each, term }: Aspect): boolean {
  return term.kind === 'property' && term.owner === each && isPiecePart(term.property);
}
