import type { Chart } from '../../../charts/model/chart.ts';
import { BREACH } from '../../../charts/model/query.ts';
import type { Machine } from '../../machine.ts';
import type { Note } from '../../machine/support.ts';

/** The watching charts that some messages say are broken, by index. */
export function breachesIn({ prepared }: Machine, notes: readonly Note[] = []): number[] {
  return notes.flatMap(({ signature, chart }) =>
    prepared.signatures.all[signature].verb === BREACH ? [chart] : [],
  );
}

/** The first requirement, or assumption, that they say is broken. */
export function brokenIn(
  machine: Machine,
  notes: readonly Note[] | undefined,
  watch: Chart['watch'],
): Chart | undefined {
  const { charts } = machine.prepared.analysis.specification;
  return breachesIn(machine, notes)
    .map((index) => charts[index])
    .find((chart) => chart.watch === watch);
}
