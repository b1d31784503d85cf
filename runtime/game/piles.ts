import { append } from '../../charts/model/names.ts';
import { Machine } from '../machine.ts';
import { Objects } from './objects.ts';

/** Makes the sizes and heights agree with where things are, after those were given one by one. */
export function settlePiles(machine: Machine, objects: Objects): void {
  const { layout } = machine;
  for (const { class: type, of, size, ordered, place, height, shuffled } of layout.model.piles ?? []) {
    const heightOf = (thing: number): number => machine.read(height, thing);
    const byPile = new Map<number, number[]>();
    for (const thing of objects.members(layout.extent(of))) append(byPile, machine.read(place, thing), thing);
    for (const pile of objects.members(layout.extent(type))) {
      const things = byPile.get(pile) ?? [];
      const inOrder = things.filter((thing) => !shuffled || heightOf(thing) > 0);
      inOrder.sort((one, other) => heightOf(one) - heightOf(other));
      inOrder.forEach((thing, index) => machine.write(height, thing, index + 1));
      machine.write(size, pile, things.length);
      machine.write(ordered, pile, inOrder.length);
    }
  }
}

/** Deals the things that lie nowhere, by chance, into the piles that hold fewer than their sizes say. */
export function fillPiles(machine: Machine, objects: Objects): void {
  const { layout, support } = machine;
  for (const { class: type, of, size, ordered, place, height } of layout.model.piles ?? []) {
    const all = objects.members(layout.extent(of));
    const loose = all.filter((thing) => machine.read(place, thing) === 0);
    for (const pile of objects.members(layout.extent(type))) {
      const heights = all.flatMap((thing) =>
        machine.read(place, thing) === pile ? machine.read(height, thing) : [],
      );
      const free = Array.from({ length: machine.read(ordered, pile) }, (_, index) => index + 1).filter(
        (each) => !heights.includes(each),
      );
      for (let count = heights.length; count < machine.read(size, pile) && loose.length > 0; count++) {
        const [thing] = loose.splice(support.random(0, loose.length - 1), 1);
        machine.write(place, thing, pile);
        machine.write(height, thing, free.pop() ?? 0);
      }
    }
  }
}
