import { CHANCE, HISTORY } from '../../../charts/model/meanings.ts';
import {
  GAME,
  initialOf,
  isPublic,
  KIND,
  PARTNER,
  PLAYER,
  TURN,
  type Property,
} from '../../../charts/model/model.ts';
import { MOVER, property, type Definition, type Term } from '../../../charts/model/query.ts';
import type { Machine } from '../../machine.ts';
import { FIRST_ARGUMENT, NO_PARENT, PARENT } from '../../machine/move-list.ts';

/** A machine's pieces, players and listed moves, as the numbers that a search reads. Squares are ids here. */
export class Ground {
  readonly cells: Int32Array;
  readonly players: number;
  readonly kinds: string[];
  readonly firstSquare: number;
  /** How many Squares can hold pieces: none in a game without any. */
  readonly squares: number;
  /** The address of a Square's piece is this plus its id. */
  readonly pieces: number;
  readonly turnCell: number;
  /** By what a Square holds: its index among the kinds or -1, and its owner. */
  readonly kindOf: Int32Array;
  readonly ownerOf: Int32Array;
  /** By player: their partner, or 0. It is empty if nobody has one. */
  readonly partners: number[];
  /** By signature: where an entry keeps its first Square and its last, or 0. */
  private readonly fromSlot: Int32Array;
  private readonly toSlot: Int32Array;

  constructor(readonly machine: Machine) {
    const { layout, store, prepared } = machine;
    const { model, board } = layout;
    this.cells = store.cells;
    this.players = model.players.length;
    this.kinds = model.pieces.map(({ name }) => name);
    this.firstSquare = layout.firstSquare;
    this.squares = board && this.kinds.length > 0 ? board.size : 0;
    this.pieces = layout.pieces;
    this.turnCell = layout.base(TURN) + layout.idOf(GAME);
    const firstKind = layout.hasClass(KIND) ? layout.extent(KIND).first : 1;
    const length = layout.piece(firstKind + this.kinds.length, 0);
    this.kindOf = Int32Array.from({ length }, (_, held) => Math.max(-1, layout.kindOf(held) - firstKind));
    this.ownerOf = Int32Array.from({ length }, (_, held) => layout.ownerOf(held));
    const partner = model.properties.find(({ id }) => id === PARTNER);
    this.partners = partner ? [0, ...this.playersIn(partner)] : [];
    const slots = prepared.signatures.all.map((signature) =>
      signature.slots.flatMap(({ type }, slot) => (type === board?.class ? [FIRST_ARGUMENT + slot] : [])),
    );
    this.fromSlot = Int32Array.from(slots, (each) => (each.length > 1 ? each[0] : 0));
    this.toSlot = Int32Array.from(slots, (each) => each.at(-1) ?? 0);
  }

  /** The definitions that only look at the position: they try no move, and read neither chance nor the past. */
  get plainDefinitions(): Definition[] {
    const { analysis } = this.machine.prepared;
    return analysis.specification.definitions.filter(({ id, cases }) => {
      if (cases.length === 0) return false;
      const args: Term[] = [MOVER, ...cases[0].parameters.slice(1)];
      const { asks, reads } = analysis.reading({ kind: 'defined', definition: id, args });
      return asks.length === 0 && !reads.has(CHANCE) && !reads.has(HISTORY);
    });
  }

  isWritten(id: string): boolean {
    return this.machine.prepared.analysis.footprints.some(({ writes }) => writes.has(id));
  }

  /** What a Square holds, or 0, as for no Square. */
  on(square: number): number {
    return square === 0 || this.squares === 0 ? 0 : this.cells[this.pieces + square];
  }

  countPieces(): number {
    let count = 0;
    for (let at = this.pieces + this.firstSquare, end = at + this.squares; at < end; at++)
      if (this.cells[at] !== 0) count++;
    return count;
  }

  /** The Squares that hold a piece, or a part of a figure. */
  takenSquares(): Set<number> {
    const { machine } = this;
    const { topology } = machine.prepared.planner;
    const taken = new Set<number>();
    for (let square = this.firstSquare; square < this.firstSquare + this.squares; square++)
      if (this.on(square) !== 0) taken.add(square);
    for (const { parts, place, heading, whole, number } of machine.layout.model.figures) {
      const { first, size } = machine.layout.extent(parts);
      for (let part = first; part < first + size && topology; part++) {
        const [start, toward] = [place, heading].map((id) => machine.read(id, machine.read(whole, part)));
        if (start !== 0) taken.add(topology.shifted(start, toward, machine.read(number, part) - 1));
      }
    }
    return taken;
  }

  /** Whose an object is: by a property of its own, or as a part of a figure. */
  ownerTerm(object: Term, type: string): Term | undefined {
    const { layout } = this.machine;
    const own = layout.propertiesOf(type).find((each) => each.type === PLAYER && !isPublic(each));
    if (own) return property(object, own.id);
    const figure = layout.model.figures.find(({ parts }) => parts === type);
    return figure && this.ownerTerm(property(object, figure.whole), figure.class);
  }

  /** By object of a class, from the first: the player whose it is for good, if its objects are players'. */
  ownersOf(type: string): number[] | undefined {
    const owner = this.machine.layout
      .propertiesOf(type)
      .find((each) => each.type === PLAYER && each.initials && !this.isWritten(each.id));
    return owner && this.playersIn(owner);
  }

  /** Gives each of two partners the sum of their amounts, in place. */
  pool(byPlayer: Float64Array): Float64Array {
    const { partners } = this;
    for (let player = 1; player < partners.length; player++)
      if (partners[player] > player)
        byPlayer[partners[player]] = byPlayer[player] += byPlayer[partners[player]];
    return byPlayer;
  }

  /** The Square that a listed move starts from, if its first event names two, or 0. */
  from(at: number): number {
    return this.argument(at, this.fromSlot);
  }

  /** The last Square that its first event names, or 0. */
  to(at: number): number {
    return this.argument(at, this.toSlot);
  }

  private playersIn(of: Property): number[] {
    const { layout } = this.machine;
    return layout.extent(of.owner).of.objects.map((each) => layout.encode(initialOf(of, each), false));
  }

  private argument(last: number, slots: Int32Array): number {
    const { events } = this.machine.list;
    let at = last;
    while (events[at + PARENT] !== NO_PARENT) at = events[at + PARENT] | 0;
    const slot = slots[events[at] | 0];
    return slot === 0 ? 0 : events[at + slot] | 0;
  }
}
