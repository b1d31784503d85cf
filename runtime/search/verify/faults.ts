import type { Refusal } from '../../events.ts';
import type { Machine } from '../../machine.ts';
import { siteOf } from '../../refusals.ts';
import { FORBIDDEN, PAUSED, UNMET } from '../../scheduler.ts';
import type { StateSpace } from '../states/state-space.ts';
import type { Problem, ProblemKind } from './problems.ts';

/** Tells the refusals that are faults from those that a rule makes on purpose. */

const FAULTS = ['deadlock', 'step-limit', 'copy-limit', 'undefined', 'host'] as const;

/** Time stops at a deadline that is the user's to meet, and that is what the deadline is for. */
function isUsersDeadline({ prepared }: Machine, site: number): boolean {
  const cut = prepared.lowered.cuts.find((each) => each.site === site);
  return cut?.seconds !== undefined && cut.arrows.every(({ mode }) => mode !== 'executed');
}

/** A name for the fault in the transition being visited, if there is one. Nobody can be refused the passing of time. */
export function faultIn(space: StateSpace, outcome: number): string | undefined {
  const { machine } = space.table;
  const { failure, owedSite } = machine.transactions;
  if (outcome === PAUSED) return `owed ${owedSite}`;
  const { kind, site, against } = failure;
  const isMeant =
    (kind === FORBIDDEN || kind === UNMET) && (space.waited === 0 || isUsersDeadline(machine, site));
  return isMeant ? undefined : `${kind} ${site} ${against}`;
}

type Fault = Pick<Problem, 'kind' | 'rules' | 'message'>;

/** A refusal of what nobody asked for, such as the start. */
export function faultOf({ kind, rules, message }: Refusal): Fault {
  const own: ProblemKind | undefined = FAULTS.find((fault) => fault === kind);
  return own
    ? { kind: own, rules, message: message.replace(' Nothing has changed.', '') }
    : { kind: 'hot-violation', rules, message: `The system breaks a rule by itself. ${message}` };
}

export function describeFault({ table }: StateSpace, outcome: number): Fault {
  if (outcome !== PAUSED) return faultOf(table.failure());
  const rule = siteOf(table.machine, table.machine.transactions.owedSite)?.chart.name ?? '';
  return {
    kind: 'hot-violation',
    rules: [rule],
    message: `${rule} asks for a move, which time passing cannot begin.`,
  };
}
