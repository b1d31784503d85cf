import type { Aspect } from '../../../charts/model/model.ts';
import type { Table } from '../../game/table.ts';
import { BitWriter } from '../states/bits.ts';

/** Gives a function that packs some aspects of the position that the machine is in. Its key is good until the next. */
export function positionKeys({ machine, objects }: Table, aspects: Aspect[]): () => BitWriter {
  const key = new BitWriter();
  const writers = aspects.map(({ each, term }): (() => void) => {
    if (each && term.kind === 'whether') {
      const list = machine.compileQuery<number[]>([], ({ code }) => code.list(each, term.where));
      return () => key.numbers(list(machine.turn));
    }
    const value = machine.compileQuery<number>(each ? [each] : [], ({ code }) => code.term(term));
    if (!each) return () => key.number(value(machine.turn));
    const extent = machine.layout.extent(each.type);
    const fixed = extent.added ? undefined : objects.members(extent);
    return () => {
      const members = fixed ?? objects.members(extent);
      key.number(members.length);
      for (const object of members) key.number(value(machine.turn, object));
    };
  });
  return () => {
    key.clear();
    for (const write of writers) write();
    key.finish();
    return key;
  };
}
