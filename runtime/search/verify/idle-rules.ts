import type { Analysis, Footprint } from '../../../charts/analysis/footprint.ts';
import { elementsOf } from '../../../charts/model/walk.ts';

/** A rule that only guards has done its job if it never has to refuse anything. */
function acts({ chart, sends, owes }: Footprint): boolean {
  const forbids = chart.kind === 'universal' && elementsOf(chart).some(({ kind }) => kind === 'forbid');
  return sends.length + owes.length > 0 || forbids;
}

/** The rules that never fired in a search of everything: those that are dead, and those with an excuse. */
export function sortIdleRules(
  analysis: Analysis,
  fired: Uint8Array,
): { dead: Footprint[]; excused: Footprint[] } {
  const { footprints, specification } = analysis;
  const idle = footprints.filter(({ chart }, index) => fired[index] === 0 && !chart.watch);
  const settings = specification.model.properties.filter(({ setting }) => setting);
  const isDead = (footprint: Footprint): boolean =>
    acts(footprint) && !settings.some(({ id }) => footprint.reads.has(id));
  return { dead: idle.filter(isDead), excused: idle.filter((footprint) => !isDead(footprint)) };
}
