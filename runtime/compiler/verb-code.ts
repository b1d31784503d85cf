import type { Meanings, VerbMeaning } from '../../charts/model/meanings.ts';
import type { Value, ValueType } from '../../charts/model/model.ts';
import type { Formula, Measure, Term, Variable } from '../../charts/model/query.ts';
import type { Layout } from '../forms/layout.ts';
import type { Topology } from '../forms/topology.ts';
import type { Expressions, MeasureCode, RelationCode } from './relation-code.ts';
import type { Expr, Name } from './tree/code.ts';

/** What the compiler asks of a concept's verbs, and what it lends them. */

/** Prohibitions see an event before its effect, and listeners after: a moving piece is on a different Square. */
export type Moment = 'before' | 'after';

/** An event's arguments, in the order of its verb's roles, and what its verb `changes`. */
export interface EventParts<Part> {
  args: Part[];
  old?: Part;
  value?: Part;
}

export interface VerbCode extends VerbMeaning {
  effect(effects: Effects, event: EventParts<Name>): void;
  /** The event in a trace, given each argument as a value and in English, and what was `noted`. */
  text(event: { values: Value[]; texts: string[]; piece?: { kind: string; owner: string | null } }): string;
  /** Whether its first argument is the Square of a piece, which the trace notes, and without which the message is passed over. */
  actsOnPiece?: boolean;
  /** Whether its first argument may be nothing. */
  needsNoSubject?: boolean;
  /** A test that it still counts. Otherwise nothing happens, and no rule hears of it. */
  applies?(code: Expressions): Expr;
  /** A value that is worked out before the effect, which may assign to it, and perhaps the one that it replaces. */
  changes?: {
    type(layout: Layout): ValueType;
    old?(code: Expressions): Expr;
    value(code: Expressions, args: Name[], old?: Name): Expr;
  };
  /** What a pattern sees in a role, if that is not the argument of that name. */
  role?(role: string, moment: Moment, event: EventParts<Variable>): Term | undefined;
}

/** What an effect can do. It differs between the scheduler's code, a trial's and a fused superstep's. */
export interface Effects {
  readonly code: Expressions;
  /** The index of the chart that sends. */
  readonly sendingChart: Expr;
  /** Whether any rule that runs here reads a property, or listens to a verb. */
  isRead(property: string): boolean;
  isHeard(verb: string): boolean;
  write(property: string, owner: Expr, value: Expr): void;
  /** Changes what a Square holds. */
  put(square: Expr, holding: Expr): void;
  /** Takes the variables that stand for the piece on one Square to another. */
  follow(from: Expr, to: Expr): void;
  /** Sends a verb that this one `implies`, at once. If that is forbidden, the whole event is refused. */
  send(verb: string, args: Expr[]): void;
  /** Refuses the whole event, as one that cannot be had. */
  fail(): void;
}

/** The code of all the concepts. */
export interface Concepts extends Meanings {
  relation(formula: Formula): RelationCode | undefined;
  measure(name: Measure): MeasureCode;
  verb(name: string): VerbCode | undefined;
  topology(layout: Layout): Topology | undefined;
}
