import { CHANCE } from '../../../charts/model/meanings.ts';
import { NUMBER, type Property } from '../../../charts/model/model.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';
import { changing } from './rule-features.ts';

const MOST = { faces: 20, dice: 30 };

/** A die is whatever has a number in a small range that a rule sets by chance. */
function isFace({ machine }: Ground, { id, owner, range }: Property): boolean {
  return (
    range !== undefined &&
    range[1] - range[0] < MOST.faces &&
    machine.layout.extent(owner).size <= MOST.dice &&
    machine.prepared.analysis.footprints.some(({ reads, writes }) => reads.has(CHANCE) && writes.has(id))
  );
}

/**
 * How many dice show each face, and how many are alike: of them all, and of those that have each other property, as
 * being kept. Dice that are nobody's count for the player who is to decide.
 */
export function diceFeatures(ground: Ground, sum: Sum): Observer[] {
  const { machine, players, cells } = ground;
  const { layout, store } = machine;
  const properties = changing(ground);
  return properties
    .filter((each) => isFace(ground, each))
    .flatMap((face) => {
      const [least, most] = face.range ?? [0, 0];
      const faces = most - least + 1;
      const { first, size } = layout.extent(face.owner);
      const [shown, owners] = [layout.base(face.id) + first, ground.ownersOf(face.owner)];
      const others = properties.filter(
        (each) => each !== face && each.owner === face.owner && (each.flag || each.type === NUMBER),
      );
      return [undefined, ...others].map((other): Observer => {
        const name = other ? `${face.id} by ${other.name}` : face.id;
        const byFace = sum.declare({ name: `${name} shown`, size: faces, axis: 'apart' });
        const alike = sum.declare({ name: `${name} alike`, size, axis: 'apart' });
        const amounts = other ? layout.base(other.id) + first : 0;
        const amountOf = (die: number): number =>
          !other ? 1 : other.flag ? Number(cells[amounts + die] !== 0) : store.numbers[amounts + die] || 0;
        const found = new Float64Array((players + 1) * faces);
        return (decider) => {
          found.fill(0);
          for (let die = 0; die < size; die++) {
            const value = store.numbers[shown + die] - least;
            if (value >= 0) found[(owners?.[die] ?? decider) * faces + value] += amountOf(die);
          }
          for (let at = faces; at < found.length; at++) {
            if (found[at] < 1) continue;
            sum.add((at / faces) | 0, byFace + (at % faces), found[at]);
            sum.add((at / faces) | 0, alike + Math.min(size, found[at] | 0) - 1, 1);
          }
        };
      });
    });
}
