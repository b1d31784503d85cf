import type { PileSort } from '../../../charts/model/model.ts';
import { Game } from '../../game/game.ts';
import type { Objects } from '../../game/objects.ts';
import { settlePiles } from '../../game/piles.ts';
import type { Machine } from '../../machine.ts';
import { Draws, seedState } from '../../machine/chance.ts';
import type { Observation } from './witness.ts';

/** By thing: the piles that it may be in. One that is not here may be in any. */
export type Whereabouts = Map<number, ReadonlySet<number>>;

/** An observation in the machine's numbers. */
export interface Spread {
  values: [property: string, object: number, value: number][];
  /** By thing that is seen: its pile. */
  seen: Map<number, number>;
  /** By pile. */
  sizes: Map<number, number>;
}

/** How many swaps for each unseen thing are tried after a deal, so that the order of dealing favours none. */
const SWAPS = 4;

/** Lays things out in the piles of whichever game has the machine. Things and piles are ids here. */
export class Layer {
  private readonly machine: Machine;
  private readonly objects: Objects;
  /** By pile. */
  private readonly sorts = new Map<number, PileSort>();
  /** By thing: one of the sorts that it can lie in, which all name the same properties of it. */
  private readonly things = new Map<number, PileSort>();
  private readonly located = new Map<string, ReturnType<Objects['locate']>>();
  private readonly draws = new Draws();

  constructor(like: Game) {
    ({ machine: this.machine, objects: this.objects } = Game.tableOf(like));
    const { layout } = this.machine;
    for (const sort of layout.model.piles ?? [])
      for (const [type, map] of [
        [sort.class, this.sorts],
        [sort.of, this.things],
      ] as const) {
        const { first, size } = layout.extent(type);
        for (let id = first; id < first + size; id++) map.set(id, sort);
      }
  }

  read({ facts }: Observation): Spread {
    const found: Spread = { values: [], seen: new Map(), sizes: new Map() };
    for (const [key, fact] of facts) {
      const place = this.located.get(key) ?? this.objects.locate(fact.object, fact.property);
      const { id: object, property } = place;
      const value = this.objects.encode(fact.value, property.type);
      this.located.set(key, place);
      found.values.push([property.id, object, value]);
      if (property.id === this.things.get(object)?.place && value !== 0) found.seen.set(object, value);
      if (property.id === this.sorts.get(object)?.size) found.sizes.set(object, value);
    }
    return found;
  }

  isShuffled(pile: number): boolean {
    return this.sorts.get(pile)?.shuffled ?? false;
  }

  /** The things that can lie in a pile. */
  thingsOf(pile: number): number[] {
    return [...this.things].flatMap(([thing, { of }]) => (of === this.sorts.get(pile)?.of ? thing : []));
  }

  /** A player's own piles that hold something unseen. */
  handsOf(player: number, spread: Spread): number[] {
    return [...new Set(this.gapsIn(spread))].filter((pile) => {
      const { faces, belongs } = this.sorts.get(pile) ?? {};
      return (
        faces === 'owner' &&
        belongs &&
        spread.values.some(([id, object, value]) => id === belongs.to && object === pile && value === player)
      );
    });
  }

  /** By thing: its pile. */
  places(): Map<number, number> {
    return new Map([...this.things].map(([thing, { place }]) => [thing, this.machine.read(place, thing)]));
  }

  /** For each thing: the piles that it has been in since a mark, from the first to the present one. */
  routesSince(mark: number): number[][] {
    const { layout, store } = this.machine;
    const routes = new Map(
      [...this.things].map(([thing, { place }]) => [layout.base(place) + thing, [] as number[]]),
    );
    for (let at = mark; at < store.top; at += 2) routes.get(store.journal[at])?.push(store.journal[at + 1]);
    for (const [address, route] of routes) route.push(store.cells[address]);
    return [...routes.values()];
  }

  hasSizes({ sizes }: Spread): boolean {
    return [...this.sorts].every(([pile, { size }]) => this.machine.read(size, pile) === sizes.get(pile));
  }

  /** Sets all that is seen, and deals the rest where it may be. Where there is no such deal, it comes as near as it can. */
  lay(spread: Spread, may: Whereabouts, seed: number): void {
    const { machine, things, sorts } = this;
    this.draws.state = seedState(seed);
    for (const [id, object, value] of spread.values) machine.write(id, object, value);
    const gaps = this.shuffled(this.gapsIn(spread));
    const unseen = this.shuffled([...things.keys()].filter((thing) => !spread.seen.has(thing)));
    const canLie = (thing: number, gap: number): boolean =>
      things.get(thing)?.of === sorts.get(gaps[gap])?.of;
    const mayLie = (thing: number, gap: number): boolean =>
      may.get(thing)?.has(gaps[gap]) !== false && canLie(thing, gap);
    const filled = gaps.map(() => 0);
    for (const thing of unseen.filter((each) => !seat(each, filled, mayLie))) seat(thing, filled, canLie);
    for (let left = SWAPS * gaps.length; left > 0; left--) {
      const [one, other] = [this.draws.below(gaps.length), this.draws.below(gaps.length)];
      if (mayLie(filled[one], other) && mayLie(filled[other], one))
        [filled[one], filled[other]] = [filled[other], filled[one]];
    }
    for (const thing of unseen) this.put(thing, 0, 0);
    const heights = new Map<number, number>();
    for (const [gap, pile] of gaps.entries()) {
      const height = (heights.get(pile) ?? 0) + 1;
      heights.set(pile, height);
      this.put(filled[gap], pile, height <= machine.read(sorts.get(pile)?.ordered ?? '', pile) ? height : 0);
    }
    settlePiles(machine, this.objects);
  }

  /** Makes these the only unseen things in a pile. Those that it held then lie nowhere. */
  refill(pile: number, things: number[], { seen }: Spread): void {
    for (const [thing, place] of this.places()) if (place === pile && !seen.has(thing)) this.put(thing, 0, 0);
    for (const thing of things) this.put(thing, pile, 1);
    settlePiles(this.machine, this.objects);
  }

  private put(thing: number, pile: number, height: number): void {
    const sort = this.things.get(thing);
    if (!sort) return;
    this.machine.write(sort.place, thing, pile);
    this.machine.write(sort.height, thing, height);
  }

  /** A pile for each unseen thing that it holds. */
  private gapsIn({ seen, sizes }: Spread): number[] {
    const room = new Map(sizes);
    for (const pile of seen.values()) room.set(pile, (room.get(pile) ?? 0) - 1);
    return [...room].flatMap(([pile, count]) => Array.from({ length: count }, () => pile));
  }

  private shuffled(list: number[]): number[] {
    for (let at = list.length - 1; at > 0; at--) {
      const other = this.draws.below(at + 1);
      [list[at], list[other]] = [list[other], list[at]];
    }
    return list;
  }
}

/** Finds a gap for a thing, moving others on if it must: an augmenting path of a bipartite matching. */
function seat(
  thing: number,
  filled: number[],
  fits: (thing: number, gap: number) => boolean,
  tried = new Set<number>(),
): boolean {
  let gap = filled.findIndex((other, at) => other === 0 && fits(thing, at));
  if (gap < 0)
    gap = filled.findIndex(
      (other, at) => !tried.has(at) && fits(thing, at) && seat(other, filled, fits, tried.add(at)),
    );
  if (gap >= 0) filled[gap] = thing;
  return gap >= 0;
}
