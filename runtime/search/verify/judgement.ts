import type { Claim } from '../../../charts/model/chart.ts';
import { quote } from '../../game/refusals.ts';
import { traceOf, type Trace } from '../states/trace.ts';
import type { ClaimVerdict, Problem } from './problems.ts';

/** What a search has found out about the requirements and claims. */
export interface Evidence {
  /** Every state was seen, and they are those of the usual start and strategy. */
  isWhole: boolean;
  isConclusive: boolean;
  /** By claim or requirement: what `check` says of a name or a value in it that no rule gives. */
  slips: ReadonlyMap<string, string>;
}

/** A run in which what is looked for happens. `when` says where in it, if that is not at its end. */
export interface Witness {
  trace: Trace;
  when?: string;
}

export interface Judgement {
  verdict: ClaimVerdict;
  problem?: Problem;
}

/** What is judged: a claim, or a requirement. */
export type Assertion = Pick<Claim, 'name' | 'span'> & { kind: Claim['kind'] | 'requirement' };

/** Gives the verdict. `idle` says why it would hold whatever the rules did, if it would. */
export function judge(
  { name, kind, span }: Assertion,
  witness: Witness | undefined,
  idle: string | undefined,
  { isWhole, isConclusive, slips }: Evidence,
): Judgement {
  const faulty = (verdict: ClaimVerdict, problem: Problem['kind'], message: string): Judgement => ({
    verdict,
    problem: { kind: problem, rules: [name], message, ...(witness?.trace ?? traceOf({}, [])) },
  });
  const slip = slips.get(name);
  if (witness && kind === 'possible') return { verdict: { name, verdict: 'holds', ...witness.trace } };
  if (witness) {
    const lead = kind === 'recoverable' ? `After this run, nothing bears out` : 'This run breaks';
    const message = `${lead} ${name}${witness.when ? `, ${witness.when}` : ''}: ${quote(span)}.`;
    return faulty(
      { name, verdict: 'broken', ...witness.trace },
      kind === 'requirement' ? kind : 'claim',
      message,
    );
  }
  if (!isWhole) return { verdict: { name, verdict: 'unknown' } };
  if (kind === 'possible') {
    const message = `No reachable state bears out ${name}: ${quote(span)}.${slip ? ` ${slip}` : ''}`;
    return faulty({ name, verdict: 'broken' }, 'claim', message);
  }
  const why = kind === 'recoverable' ? undefined : (slip ?? idle);
  return why && isConclusive
    ? faulty(
        { name, verdict: 'holds' },
        'vacuous-claim',
        `${name} holds only because its subject never happens. ${why}`,
      )
    : { verdict: { name, verdict: 'holds' } };
}
