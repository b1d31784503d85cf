import type { Topology } from '../../forms/topology.ts';
import { bitCount } from '../../machine/words.ts';
import type { Feature, Observer, Sum } from './feature.ts';
import type { Reach } from './reach.ts';
import type { Survey } from './survey.ts';

const SIDES = ['own', 'other'];
/** Distances beyond this count as this. */
const FARTHEST = 7;
/** With more kinds than this, there are too many pairs of them to learn. */
const MOST_PAIRED = 16;

/** What the pieces are, where they stand, what is beside them and what they reach. */
export class PieceFeatures {
  /** The place of the first kind's weight on the first Square. */
  readonly places: number;
  readonly observers: Observer[];
  /** The Squares that hold a player's piece, and by player the one that holds their lone piece. */
  private readonly standing: Int32Array;
  private readonly lone: Int32Array;
  private count = 0;

  constructor(
    private readonly survey: Survey,
    private readonly topology: Topology,
    private readonly sum: Sum,
  ) {
    const { ground, reach, loneKind, travels } = survey;
    this.standing = new Int32Array(ground.squares);
    this.lone = new Int32Array(ground.players + 1);
    this.places = this.byKind((kind) => `${kind} on`, ground.squares, 'squares');
    const isPaired = ground.kinds.length <= MOST_PAIRED;
    const isDuel = ground.players === 2;
    this.observers = [
      this.onSquares(),
      ...(isPaired ? [this.neighbours()] : []),
      ...(isDuel && loneKind >= 0 ? [this.distances()] : []),
      ...(isDuel && travels && ground.machine.layout.index ? [this.unopposed()] : []),
      ...(isPaired && reach ? [this.reaching(reach)] : []),
    ];
  }

  private byKind(name: (kind: string) => string, size: number, axis: Feature['axis']): number {
    return this.survey.ground.kinds.map((kind) => this.sum.declare({ name: name(kind), size, axis }))[0];
  }

  /** For each kind, a feature for each kind of its own side and then of another. */
  private byPair(verb: string, size: number, axis: Feature['axis']): number {
    const { kinds } = this.survey.ground;
    const names = kinds.flatMap((kind) =>
      kinds.flatMap((other) => SIDES.map((side) => `${kind} ${verb} ${side} ${other}`)),
    );
    return names.map((name) => this.sum.declare({ name, size, axis }))[0];
  }

  /** It comes first, and lists the pieces for the others. */
  private onSquares(): Observer {
    const { sum, standing, lone, places } = this;
    const { cells, pieces, firstSquare, squares, kindOf, ownerOf } = this.survey.ground;
    const { loneKind } = this.survey;
    return () => {
      let count = 0;
      for (let player = 0; player < lone.length; player++) lone[player] = 0;
      for (let place = 0; place < squares; place++) {
        const held = cells[pieces + firstSquare + place];
        if (held === 0 || ownerOf[held] === 0) continue;
        standing[count++] = firstSquare + place;
        if (kindOf[held] === loneKind) lone[ownerOf[held]] = firstSquare + place;
        sum.add(ownerOf[held], places + kindOf[held] * squares + place, 1);
      }
      this.count = count;
    };
  }

  private neighbours(): Observer {
    const { sum, standing, topology } = this;
    const { cells, pieces, kindOf, ownerOf, kinds } = this.survey.ground;
    const ways = topology.steps('any').length;
    const next = topology.neighbours(topology.steps('any'));
    const first = this.byPair('beside', ways, 'directions');
    const row = 2 * kinds.length * ways;
    return () => {
      for (let n = 0; n < this.count; n++) {
        const square = standing[n];
        const held = cells[pieces + square];
        const owner = ownerOf[held];
        const start = first + kindOf[held] * row;
        for (let way = 0; way < ways; way++) {
          const beside = next[square * ways + way];
          const other = beside === 0 ? 0 : cells[pieces + beside];
          if (other !== 0)
            sum.add(owner, start + (2 * kindOf[other] + (ownerOf[other] === owner ? 0 : 1)) * ways + way, 1);
        }
      }
    };
  }

  /** How far each piece is from each side's lone piece. */
  private distances(): Observer {
    const { sum, standing, lone, topology } = this;
    const { cells, pieces, kindOf, ownerOf, kinds } = this.survey.ground;
    const [own, other] = SIDES.map((side) =>
      this.byKind((kind) => `${kind} away from ${side} ${kinds[this.survey.loneKind]}`, FARTHEST, 'amounts'),
    );
    const add = (square: number, held: number, target: number, first: number): void => {
      if (target === 0 || target === square) return;
      const distance = Math.min(FARTHEST, topology.distance(square, target));
      sum.add(ownerOf[held], first + kindOf[held] * FARTHEST + distance - 1, 1);
    };
    return () => {
      for (let n = 0; n < this.count; n++) {
        const square = standing[n];
        const held = cells[pieces + square];
        add(square, held, lone[ownerOf[held]], own);
        add(square, held, lone[3 - ownerOf[held]], other);
      }
    };
  }

  /** A piece of a common kind with no enemy of that kind ahead of it, in its column or the next: a passed pawn. */
  private unopposed(): Observer {
    const { sum, standing } = this;
    const { row, column, extent } = this.topology;
    const { cells, pieces, kindOf, ownerOf, firstSquare, squares, kinds, machine } = this.survey.ground;
    const { layout } = machine;
    const words = layout.indexWords;
    const owners = layout.index?.owners ?? 0;
    const ahead = layout.tabulated(2 * extent, (id, at) => {
      const square = at % extent;
      return (
        Math.abs(column[id] - column[square]) <= 1 && (row[id] - row[square]) * (at < extent ? 1 : -1) > 0
      );
    });
    const firsts = Int32Array.from(kinds, (kind, index) =>
      this.survey.crowds[index] > 4
        ? sum.declare({ name: `${kind} unopposed on`, size: squares, axis: 'squares' })
        : -1,
    );
    const alike = Int32Array.from(kinds, (kind) => layout.indexOfKind(layout.idOf(kind)));
    return () => {
      for (let n = 0; n < this.count; n++) {
        const square = standing[n];
        const kind = kindOf[cells[pieces + square]];
        if (firsts[kind] < 0) continue;
        const owner = ownerOf[cells[pieces + square]];
        const mask = ((owner - 1) * extent + square) * words;
        let met = 0;
        for (let word = 0; word < words; word++)
          met |= ahead[mask + word] & cells[alike[kind] + word] & cells[owners + (3 - owner) * words + word];
        if (met === 0) sum.add(owner, firsts[kind] + square - firstSquare, 1);
      }
    };
  }

  /** How many Squares a piece reaches, how many of those are next to the enemy's lone piece, and whose pieces. */
  private reaching({ id, gather, found }: Reach): Observer {
    const { sum, standing, lone, topology } = this;
    const { cells, pieces, kindOf, ownerOf, firstSquare, kinds, players, machine } = this.survey.ground;
    const { indexWords: words, index: { occupied = 0, owners = 0 } = {} } = machine.layout;
    const around = topology.reach(topology.steps('any'), false);
    const counts = this.byKind((kind) => `${kind} ${id}`, 3, 'apart');
    const pressure = sum.declare({ name: `pressure ${id}`, size: 1, axis: 'apart' });
    const targets = this.byPair(id, 2, 'apart');
    const row = 4 * kinds.length;
    const pressing = new Int32Array(players + 1);
    return (decider) => {
      for (let n = 0; n < this.count; n++) {
        const square = standing[n];
        const kind = kindOf[cells[pieces + square]];
        const owner = ownerOf[cells[pieces + square]];
        const zone = lone[(owner % players) + 1] * words;
        const start = targets + kind * row + (owner === decider ? 0 : 1);
        let free = 0;
        let near = 0;
        gather(owner, square);
        for (let word = 0; word < words; word++) {
          const bits = found[word];
          if (bits === 0) continue;
          free += bitCount(bits & ~cells[owners + owner * words + word]);
          if ((bits & around[zone + word]) !== 0) near += bitCount(bits & around[zone + word]);
          for (let left = bits & cells[occupied + word]; left !== 0; left &= (left - 1) | 0) {
            const other = cells[pieces + firstSquare + 32 * word + 31 - Math.clz32(left & (-left | 0))];
            sum.add(owner, start + 4 * kindOf[other] + (ownerOf[other] === owner ? 0 : 2), 1);
          }
        }
        sum.add(owner, counts + 3 * kind, free / 4);
        sum.add(owner, counts + 3 * kind + 1, Math.sqrt(free));
        if (near !== 0) sum.add(owner, counts + 3 * kind + 2, near);
        pressing[owner] += near;
      }
      for (let player = 1; player <= players; player++) {
        sum.add(player, pressure, (pressing[player] * pressing[player]) / 16);
        pressing[player] = 0;
      }
    };
  }
}
