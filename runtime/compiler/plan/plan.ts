import type { Formula, Term, Variable } from '../../../charts/model/query.ts';
import type { Enumeration, SetSource } from '../relation-code.ts';

/** Where a variable's values come from. */
export type Source =
  | { kind: 'scan' | 'vacant' }
  | { kind: 'equal'; term: Term }
  | { kind: 'range'; low: Term; high: Term }
  | { kind: 'index'; piece: Term; owner?: Term }
  | ({ kind: 'set' } & SetSource)
  | { kind: 'relation'; enumeration: Enumeration };

/** Nested loops and tests that find each solution. */
export type Plan =
  | { kind: 'filter'; tests: Formula[]; next: Plan }
  | { kind: 'generate'; variable: Variable; source: Source; next: Plan }
  | { kind: 'branch'; branches: Plan[] }
  /** `unique`: no solution can be reached twice. */
  | { kind: 'solved'; unique: boolean };

export interface Problem {
  unbound: Variable[];
  parts: Formula[];
  /** What has been tested on the way here. */
  known: Formula[];
  unique: boolean;
  /** How many plans stand side by side already; past a limit, alternatives are tested rather than split. */
  width: number;
}

export interface Choice {
  variable: Variable;
  source: Source;
  fanOut: number;
  /** The parts that the source makes true, and the hidden variables that only they speak of. */
  uses: Formula[];
  absorbs?: Variable[];
}
