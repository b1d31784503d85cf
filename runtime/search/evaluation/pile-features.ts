import { initialOf, PLAYER, type PileSort } from '../../../charts/model/model.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';

/** With more things than this, there are too many to weigh one by one. */
const MOST_THINGS = 200;
/** A count is told apart up to this, as a void, a singleton and a doubleton are from a longer suit. */
const FEW = 3;

/** A property that tells things apart and never changes, as a card's suit does. */
interface Trait {
  name: string;
  /** By thing, from the first: the index of its value. */
  of: number[];
  values: number;
}

function traitsOf(ground: Ground, type: string): Trait[] {
  const { layout } = ground.machine;
  const { objects } = layout.extent(type).of;
  return layout
    .propertiesOf(type)
    .filter((each) => each.type !== PLAYER && !ground.isWritten(each.id))
    .map((each): Trait => {
      const found = objects.map((object) => initialOf(each, object));
      const values = [...new Set(found)];
      return { name: each.name, of: found.map((value) => values.indexOf(value)), values: values.length };
    })
    .filter(({ values }) => values > 1);
}

/** What lies in piles: which cards a player has, how their hand is made up, and where their checkers stand. */
export function pileFeatures(ground: Ground, sum: Sum): Observer[] {
  const { layout } = ground.machine;
  return (layout.model.piles ?? []).flatMap((sort): Observer[] => {
    if (layout.extent(sort.of).size > MOST_THINGS) return [];
    const traits = traitsOf(ground, sort.of);
    const isHeld = ground.ownersOf(sort.class) !== undefined;
    return [
      ...(isHeld || ground.ownersOf(sort.of) ? [counts(ground, sum, sort)] : []),
      ...(traits.length > 0 && (sort.faces === 'owner' || ground.players === 1)
        ? [things(ground, sum, sort, traits)]
        : []),
      ...(sort.faces === 'owner' ? traits.map((trait) => groups(ground, sum, sort, trait)) : []),
    ];
  });
}

/** Calls `visit` for each thing in a pile of a sort, both counted from 0, with the pile's player or else the thing's. */
function walker(
  ground: Ground,
  sort: PileSort,
): (visit: (thing: number, pile: number, player: number) => void) => void {
  const { cells, machine } = ground;
  const [all, piles] = [sort.of, sort.class].map((type) => machine.layout.extent(type));
  const places = machine.layout.base(sort.place) + all.first;
  const [holders, owners] = [sort.class, sort.of].map((type) => ground.ownersOf(type));
  return (visit) => {
    for (let thing = 0; thing < all.size; thing++) {
      const pile = cells[places + thing] - piles.first;
      if (pile < 0 || pile >= piles.size) continue;
      const player = holders?.[pile] ?? owners?.[thing] ?? 1;
      if (player !== 0) visit(thing, pile, player);
    }
  };
}

/** How many things a player has in each pile, and whether that is just one or several: a blot, or a point that is made. */
function counts(ground: Ground, sum: Sum, sort: PileSort): Observer {
  const { layout } = ground.machine;
  const { size } = layout.extent(sort.class);
  const isBoard = sort.class === layout.board?.class;
  const [each, alone, several] = ['', 'lone ', 'more than one '].map((words) =>
    sum.declare({
      name: `${words}${sort.of} count in ${sort.class}`,
      ...(isBoard ? { size, axis: 'squares' } : { size: 1, axis: 'apart' }),
    }),
  );
  const walk = walker(ground, sort);
  const found = new Int32Array((ground.players + 1) * size);
  const count = (_: number, pile: number, player: number): number => found[player * size + pile]++;
  return () => {
    walk(count);
    for (let at = size; at < found.length; at++) {
      if (found[at] === 0) continue;
      const player = (at / size) | 0;
      const pile = isBoard ? at % size : 0;
      sum.add(player, each + pile, found[at]);
      sum.add(player, (found[at] === 1 ? alone : several) + pile, 1);
      found[at] = 0;
    }
  };
}

/** Each thing for itself. Those that agree in a trait share a part of their weight. */
function things(ground: Ground, sum: Sum, sort: PileSort, traits: Trait[]): Observer {
  const { size } = ground.machine.layout.extent(sort.of);
  const kin = (thing: number): string[] => [
    ...traits.map(({ name, of }) => `${name} ${of[thing]}`),
    String(traits.map(({ of }) => of[thing])),
  ];
  const first = sum.declare({ name: `${sort.of} in ${sort.class}`, size, axis: 'objects', kin });
  const walk = walker(ground, sort);
  const add = (thing: number, _: number, player: number): void => sum.add(player, first + thing, 1);
  return () => walk(add);
}

/** How many things of each suit, or of each rank, a player holds. */
function groups(ground: Ground, sum: Sum, sort: PileSort, { name, of, values }: Trait): Observer {
  const kin = (at: number): string[] => [`count ${at % FEW}`, `${at}`];
  const first = sum.declare({
    name: `few of a ${name} in ${sort.class}`,
    size: values * FEW,
    axis: 'objects',
    kin,
  });
  const walk = walker(ground, sort);
  const found = new Int32Array((ground.players + 1) * values);
  const count = (thing: number, _: number, player: number): number => found[player * values + of[thing]]++;
  return () => {
    walk(count);
    for (let at = values; at < found.length; at++) {
      if (found[at] > 0)
        sum.add((at / values) | 0, first + (at % values) * FEW + Math.min(FEW, found[at]) - 1, 1);
      found[at] = 0;
    }
  };
}
