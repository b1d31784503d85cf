import type { Term } from '../../../charts/query.ts';
import { freeVariables } from '../../../charts/walk.ts';
import type { Machine } from '../../machine.ts';

const SECOND = 1000;

function divisor(one: number, other: number): number {
  return other === 0 ? one : divisor(other, one % other);
}

/**
 * The milliseconds by which a search lets time pass, or 0 if no rule waits for the clock. It is half of what
 * divides every wait, so that an event can come strictly inside the shortest. A wait that varies counts as a second.
 */
export function tickOf(machine: Machine): number {
  const { lowered, analysis, layout } = machine.prepared;
  const isSetting = (id: string): boolean => !id.startsWith('#') && layout.property(id).setting === true;
  const lengthOf = (seconds: Term): number => {
    if (freeVariables(seconds).length > 0 || ![...analysis.reading(seconds).reads].every(isSetting))
      return SECOND;
    const value =
      seconds.kind === 'constant' ? Number(seconds.value) : machine.compileTerm(seconds).evaluate(0);
    return value > 0 && Number.isFinite(value) ? Math.max(1, Math.round(value * SECOND)) : SECOND;
  };
  const common = lowered.cuts
    .flatMap(({ seconds }) => (seconds ? [lengthOf(seconds)] : []))
    .reduce(divisor, 0);
  return common % 2 === 0 ? common / 2 : common;
}
