import type { Value } from '../../../index.ts';
import type { Scene } from './queries.ts';
import { read, write } from './state.ts';

function sortOf({ specification, state }: Scene, pile: Value) {
  return specification.model.piles!.find((sort) => state.objects[sort.class].includes(pile as string));
}

export function pileOf({ specification, state }: Scene, thing: Value): Value {
  const sort = specification.model.piles!.find(({ of }) => state.objects[of].includes(thing as string));
  return sort ? read(state, thing, sort.place) : null;
}

/** Rearranges a pile, which is some shuffled things with others in order above them. */
function arrange(scene: Scene, pile: Value, change: (shuffled: Value[], above: Value[]) => Value[][]): void {
  const { state } = scene;
  const sort = sortOf(scene, pile);
  if (!sort) return;
  const height = (thing: Value): number => Number(read(state, thing, sort.height));
  const things = state.objects[sort.of].filter((thing) => read(state, thing, sort.place) === pile);
  const [shuffled, above] = change(
    things.filter((thing) => height(thing) === 0),
    things.filter((thing) => height(thing) > 0).toSorted((one, other) => height(one) - height(other)),
  );
  for (const thing of things) write(state, thing, sort.place, null);
  for (const thing of [...shuffled, ...above]) {
    write(state, thing, sort.place, pile);
    write(state, thing, sort.height, above.indexOf(thing) + 1);
  }
  write(state, pile, sort.size, shuffled.length + above.length);
  write(state, pile, sort.ordered, above.length);
}

export function put(scene: Scene, thing: Value, pile: Value): void {
  if (pile === null) return;
  arrange(scene, pileOf(scene, thing), (...parts) =>
    parts.map((part) => part.filter((each) => each !== thing)),
  );
  arrange(scene, pile, (shuffled, above) => [shuffled, [...above, thing]]);
}

export function shuffle(scene: Scene, pile: Value): void {
  arrange(scene, pile, (shuffled, above) => [[...shuffled, ...above], []]);
}
