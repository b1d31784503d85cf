import { PIECE_OWNER } from '../../../charts/model/model.ts';
import {
  and,
  equal,
  exists,
  MOVER,
  property,
  type Definition,
  type Formula,
} from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { pinned } from '../../forms/pinned.ts';
import type { Machine } from '../../machine.ts';

/** A definition that relates a piece to Squares, as "threatens" does, compiled to bit sets. */
export interface Reach {
  id: string;
  /** Leaves in `found` the Squares that the piece on one reaches. */
  gather: (player: number, square: number) => void;
  found: Int32Array;
  /** Whether any of a player's pieces reaches a Square. */
  covers(player: number, square: number): boolean;
}

export function compileReach(machine: Machine, { id }: Definition, type: string): Reach {
  const [from, to] = [0, 1].map(() => freshVariable({ name: '', type }));
  const holds: Formula = { kind: 'defined', definition: id, args: [MOVER, from, to] };
  const found = pinned(new Int32Array(machine.layout.indexWords));
  const isOwn = equal(property(from, PIECE_OWNER), MOVER);
  return {
    id,
    found,
    gather: machine.compileQuery([from], ({ code, out }) => {
      code.loose.delete(from);
      const words = out.constant(found, 'found');
      for (const [at, word] of code.gathered(to, holds).entries()) out.write`${words}[${at}] = ${word};`;
      return 0;
    }),
    covers: machine.compileQuery([to], ({ code }) => code.test(exists([from], and(isOwn, holds)))),
  };
}
