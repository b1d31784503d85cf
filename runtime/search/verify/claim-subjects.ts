import type { Claim } from '../../../charts/model/chart.ts';
import { NUMBER, WORD } from '../../../charts/model/model.ts';
import { and, conjuncts, exists, not, type Formula } from '../../../charts/model/query.ts';

/** What a search looks for: a state that breaks the claim, or that shows what it calls possible. */
export function soughtBy({ kind, where }: Claim): Formula {
  return kind === 'always' ? not(where) : where;
}

/**
 * What a claim takes to happen at some time, and says nothing without. "Never the door is open while the motor is on"
 * takes both to, and "always every lit Lamp is warm" takes some Lamp to be lit.
 */
export function subjectsOf(claim: Claim): Formula[] {
  const { kind, where, during } = claim;
  if (kind === 'possible' || kind === 'recoverable') return [];
  const parts = conjuncts(
    kind === 'always' && where.kind === 'or' ? and(...where.parts.map(not)) : soughtBy(claim),
  );
  const together = kind === 'never' && parts.length > 1 ? parts.filter((part) => !isBound(part)) : [];
  return [...(during ? [during] : []), ...parts.flatMap(describedIn), ...together];
}

/** That a number stays within bounds is worth saying, though it never leaves them. */
function isBound(part: Formula): boolean {
  if (part.kind === 'not') return isBound(part.part);
  if (part.kind === 'exists') return conjuncts(part.where).some(isBound);
  return part.kind === 'range' || (part.kind === 'compare' && part.comparison !== '=');
}

/** In "some lit Lamp is cold", the last test is what is claimed, and each one before it says of what. */
function describedIn(part: Formula): Formula[] {
  if (part.kind !== 'exists' || part.variables.some(({ type }) => type === NUMBER || type === WORD))
    return [];
  const tests = conjuncts(part.where).slice(0, -1);
  return tests.map((test) => ({ ...exists(part.variables, test), span: test.span ?? part.span }));
}
