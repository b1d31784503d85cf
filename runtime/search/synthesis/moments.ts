import { NUMBER } from '../../../charts/model/model.ts';
import type { Request } from '../../game/choosers.ts';
import type { Machine } from '../../machine.ts';
import { brokenIn } from '../states/breaches.ts';
import type { StateCodec } from '../states/state-codec.ts';

/** A name for a moment at which the system has a choice. It is the same in a search and in play. */
export function momentName(
  machine: Machine,
  codec: StateCodec,
  requests: Request[],
  isTime: boolean,
): string {
  // A chart that has just been broken may leave the same state as one that has been met.
  const broken = (['requirement', 'assumption'] as const).map((watch) =>
    Number(brokenIn(machine, machine.support.trace, watch) !== undefined),
  );
  // What has been drawn for a request is in no state.
  const drawn = requests.flatMap(({ signature, args }) =>
    machine.prepared.signatures.all[signature].slots.map(({ type }, at) =>
      type === NUMBER ? args[at] : codec.copies.rename(args[at]),
    ),
  );
  return codec.spellMoment([Number(isTime), ...broken, ...drawn]);
}
