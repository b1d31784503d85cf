import type { Refusal } from '../../game/events.ts';
import type { Machine } from '../../machine.ts';
import { siteOf } from '../../game/refusals.ts';
import { FORBIDDEN, PAUSED, UNMET } from '../../machine/scheduler.ts';
import type { StateSpace } from '../states/state-space.ts';
import type { Problem, ProblemKind } from './problems.ts';

/** Tells the refusals that are faults from those that a rule makes on purpose. */

const FAULTS = ['deadlock', 'step-limit', 'copy-limit', 'undefined', 'host'] as const;

/** Time stops at a deadline that is the user's to meet, and that is what the deadline is for. */
function isUsersDeadline({ prepared }: Machine, site: number): boolean {
  const cut = prepared.lowered.cuts.find((each) => each.site === site);
  return cut?.seconds !== undefined && cut.arrows.every(({ mode }) => mode !== 'executed');
}

/** A name for the fault in the transition being visited, if there is one. A player can be refused, but a train or time cannot. */
export function faultIn(space: StateSpace, outcome: number): string | undefined {
  const { machine } = space.table;
  const { failure, owedSite } = machine.transactions;
  if (outcome === PAUSED) return `owed ${owedSite}`;
  const { kind, site, against } = failure;
  const isMeant =
    (kind === FORBIDDEN || kind === UNMET) &&
    (space.isTime ? isUsersDeadline(machine, site) : space.player !== 0);
  return isMeant ? undefined : `${kind} ${site} ${against}`;
}

type Fault = Pick<Problem, 'kind' | 'rules' | 'message'>;

/** A refusal of what cannot be refused, such as the start. */
export function faultOf(
  { kind, rules, message }: Refusal,
  lead = 'The system breaks a rule by itself.',
  advice = '',
): Fault {
  const own: ProblemKind | undefined = FAULTS.find((fault) => fault === kind);
  return own
    ? { kind: own, rules, message: message.replace(' Nothing has changed.', '') }
    : { kind: 'hot-violation', rules, message: `${lead} ${message}${advice}` };
}

export function describeFault(space: StateSpace, outcome: number): Fault {
  const { table } = space;
  if (outcome !== PAUSED && space.isTime) return faultOf(table.failure());
  if (outcome !== PAUSED) {
    const lead = `Nothing keeps "${space.transition().text}" from happening here, and then`;
    return faultOf(table.failure(), lead, ' If it cannot happen then, say so with "cannot".');
  }
  const rule = siteOf(table.machine, table.machine.transactions.owedSite)?.chart.name ?? '';
  return {
    kind: 'hot-violation',
    rules: [rule],
    message: space.isTime
      ? `${rule} asks for a move, which time passing cannot begin.`
      : `Nothing keeps "${space.transition().text}" from happening here, and then ${rule} asks for a reply that cannot be given.`,
  };
}
