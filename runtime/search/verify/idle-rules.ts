import type { Analysis, Footprint } from '../../../charts/footprint.ts';
import { mayMatch } from '../../../charts/messages.ts';
import { OVER, TURN, WINNER } from '../../../charts/model.ts';
import { elementsOf } from '../../../charts/walk.ts';

/** The actions of a game, which a search leaves out, and the rules that only an action may be able to set off. */
function behindActions(
  { footprints, monitored, specification }: Analysis,
  isIdle: (footprint: Footprint) => boolean,
): Set<Footprint> {
  const hasPlayers = specification.model.players.length > 0;
  const found = new Set(footprints.filter(({ chart }) => hasPlayers && chart.kind === 'action'));
  for (const { sends, implied, writes } of found) {
    const hearing = [...sends, ...implied].flatMap((sent) =>
      monitored.near(sent).flatMap(({ message, owner }) => (mayMatch(sent, message) ? [owner] : [])),
    );
    const written = [...writes].filter((id) => id !== TURN && id !== OVER && id !== WINNER);
    const reading = footprints.filter(({ reads }) => written.some((id) => reads.has(id)));
    for (const footprint of [...hearing, ...reading]) if (isIdle(footprint)) found.add(footprint);
  }
  return found;
}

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
  const idle = new Set(footprints.filter((_, index) => fired[index] === 0));
  const unreached = behindActions(analysis, (footprint) => idle.has(footprint));
  const settings = specification.model.properties.filter(({ setting }) => setting);
  const isDead = (footprint: Footprint): boolean =>
    acts(footprint) && !unreached.has(footprint) && !settings.some(({ id }) => footprint.reads.has(id));
  return { dead: [...idle].filter(isDead), excused: [...idle].filter((footprint) => !isDead(footprint)) };
}
