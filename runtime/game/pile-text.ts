import { type Fact, initialOf, PLAYER, type PileSort, type Model } from '../../charts/model/model.ts';
import { pileSort } from '../../charts/model/piles.ts';
import { append } from '../../charts/model/names.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import type { Objects } from './objects.ts';

/**
 * What a pile holds, as a part of a position: `Ann's hand=[2 of clubs, ace of hearts]` from the bottom up, and
 * `deck={5 of clubs, 9 of spades}` for things that are shuffled, and so in no order.
 */

/** Captures the pile, the opening bracket and the things. */
export const PILE_ENTRY = /\s*([^\s="][^="]*)=([[{])([^[\]{}=]*)[\]}](?=\s|$)/uy;

/** A name from a table may hold any sign. */
export function canListPiles({ piles = [], classes }: Model): boolean {
  return classes
    .filter(({ name }) => piles.some((sort) => sort.class === name || sort.of === name))
    .every(({ objects }) => objects.every((name) => !/[,="“”[\]{}]/.test(name)));
}

/** Leaves out a pile that holds only what starts there, in its first order. */
export function writePiles(objects: Objects): string[] {
  const { layout } = objects;
  const sorts = new Map(layout.model.piles?.map((sort) => [sort.of, sort]));
  return [...sorts.values()].flatMap(({ of, place, height }) => {
    const first = (id: string, thing: string): unknown => initialOf(layout.property(id), thing);
    const byPile = new Map<string, { thing: string; at: number }[]>();
    for (const thing of layout.extent(of).of.objects) {
      const pile = objects.get(thing, place);
      if (pile !== null) append(byPile, String(pile), { thing, at: Number(objects.get(thing, height)) });
    }
    return [...byPile].flatMap(([pile, things]) => {
      const shuffled = things.filter(({ at }) => at === 0);
      const ordered = things.filter(({ at }) => at > 0).sort((one, other) => one.at - other.at);
      const isAsAtFirst = ordered.every(
        ({ thing }, index) =>
          first(place, thing) === pile &&
          (index === 0 || Number(first(height, thing)) > Number(first(height, ordered[index - 1].thing))),
      );
      const entry = (some: typeof things, [open, close]: string): string[] =>
        some.length > 0 ? [`${pile}=${open}${some.map(({ thing }) => thing).join(', ')}${close}`] : [];
      return [...entry(shuffled, '{}'), ...(isAsAtFirst ? [] : entry(ordered, '[]'))];
    });
  });
}

/** A player stands for their first pile. */
function pileCalled(objects: Objects, name: string): { pile: string; sort: PileSort } {
  const { layout } = objects;
  const type = layout.extentOf(layout.knownId(name) ?? 0)?.of.name ?? '';
  const own = layout.model.piles?.find(
    ({ belongs }) => belongs && layout.property(belongs.as).owner === PLAYER,
  );
  if (type === PLAYER && own?.belongs) return { pile: String(objects.get(name, own.belongs.as)), sort: own };
  const sort = pileSort(layout.model, type);
  if (sort) return { pile: name, sort };
  throw new PlayoutError(`There is no pile "${name}".`);
}

/** The things lie above any that start in the pile and are put nowhere else. Each is added to those `piled` so far. */
export function readPile(objects: Objects, [, name, bracket, list]: string[], piled: Set<number>): Fact[] {
  const { layout } = objects;
  const { pile, sort } = pileCalled(objects, name.trim());
  if (bracket === '{' && !sort.shuffled)
    throw new PlayoutError(`No rule shuffles ${pile}, so give its order, in square brackets.`);
  return (list.trim() === '' ? [] : list.split(',')).flatMap((written, index) => {
    const object = written.trim();
    const { id } = objects.locate(object, sort.place);
    if (piled.has(id)) throw new PlayoutError(`"${object}" is in two places in the position.`);
    piled.add(id);
    return [
      { object, property: sort.place, value: pile },
      { object, property: sort.height, value: bracket === '{' ? 0 : layout.extent(sort.of).size + index + 1 },
    ];
  });
}
