import { CHANCE, HISTORY } from '../model/meanings.ts';
import { PASS_TURN, type Term } from '../model/query.ts';
import type { Access } from './accesses.ts';
import { allOf, below } from './claims.ts';
import type { Rehearsal } from './rehearsal.ts';
import { testsTo } from './segments.ts';
import { isPossible } from './solver.ts';

const OCCURRENCES: Term = { kind: 'measure', measure: 'occurrences', args: [] };

/**
 * Whether one ending needs a position's third occurrence, and the other is decided by the position alone each time the
 * turn passes. The two never meet: a position with no legal move ends the game when it first stands.
 */
export function wouldHaveEnded({ subject }: Rehearsal, repeated: Access, standing: Access): boolean {
  const { meaning, model } = subject;
  const { copy, moment } = standing;
  const { start, role } = copy.segment;
  const isStanding = start?.verb === PASS_TURN && role === 'opens' && !moment.step?.after;
  if (!isStanding || repeated.copy.opener !== copy.opener) return false;
  const counted = new Set(model.position.flatMap(({ term }) => [...meaning.reads(term)]));
  const isOfPosition = (id: string): boolean =>
    id !== HISTORY && id !== CHANCE && (model.position.length === 0 || counted.has(id));
  if (!testsTo(moment.step?.test).every(({ query }) => [...meaning.reads(query)].every(isOfPosition)))
    return false;
  // The first occurrence may be the start, before any turn has passed.
  const occurrences = meaning.operand(OCCURRENCES, { variable: copy.variable, state: copy.opener.state });
  return !isPossible(allOf(repeated.condition, below(occurrences, meaning.operands.constant(3), true)));
}
