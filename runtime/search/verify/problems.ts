import type { Coverage } from '../states/coverage.ts';
import type { Trace } from '../states/trace.ts';

/** What `verify` finds. The first five are refusals that no rule meant. */
export type ProblemKind =
  | 'deadlock'
  | 'step-limit'
  | 'copy-limit'
  | 'undefined'
  | 'host'
  | 'hot-violation'
  | 'stuck'
  | 'open-obligation'
  | 'race'
  | 'never-fires'
  | 'requirement'
  | 'assumptions'
  | 'claim'
  | 'vacuous-claim';

/** The trace is a shortest. It is empty for a fault at the start, and for what never happens. */
export interface Problem extends Trace {
  kind: ProblemKind;
  rules: string[];
  message: string;
}

/** The trace shows where a claim or a requirement is broken, or where what a claim calls possible happens. */
export interface ClaimVerdict extends Partial<Trace> {
  name: string;
  verdict: 'holds' | 'broken' | 'unknown';
}

export interface Verification extends Coverage {
  /** The states in which the game is over, or nothing more can happen. */
  terminal: number;
  problems: Problem[];
  requirements: ClaimVerdict[];
  claims: ClaimVerdict[];
  /** The rules that did nothing in this search, and are not known to be at fault for it. */
  idle: string[];
}
