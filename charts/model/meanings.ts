import type { Model, ValueType } from './model.ts';
import type { Formula, Measure, Message, Term } from './query.ts';

/** What the analyses need to know of a concept's relations, measures and verbs. */

/** State that is no property: the earlier positions, and the draws of chance. */
export const HISTORY = '#history';
export const CHANCE = '#chance';

export interface RelationMeaning<Of extends Formula = Formula> {
  /** The state that it reads, beside what its parts do: property ids, `HISTORY` or `CHANCE`. */
  reads(formula: Of, model: Model): string[];
  /** Pairs of terms that differ whenever it holds. */
  apart?(formula: Of): [Term, Term][];
  /** If all that it reads is that the Squares between two are empty: a test of such a Square, and the rest of what it says. */
  clearWay?(formula: Of): { crosses(square: Term): Formula; rest: Formula } | undefined;
  /** If it reads just one of the earlier positions: how many moves ago that stood. */
  looksBack?(formula: Of): Term;
}

export interface MeasureMeaning {
  reads: string[];
  /** Its value is a whole number between its arguments. */
  isBetween?: boolean;
}

export interface VerbMeaning {
  /** An event of it, in general: "a piece moves". */
  topic: string;
  /** The type of each role, the sender first if there is one. */
  roles(model: Model): Record<string, ValueType>;
  /** The properties that its effect reads, beside its arguments, and those that it writes. */
  reads: string[];
  writes(model: Model): string[];
  /** The events that it can bring about by itself. */
  implies?: Pick<Message, 'verb' | 'property' | 'sender'>[];
  /** The role that must be a Square of the board, or else the event is refused. */
  target?: string;
}

/** The meanings of all the concepts. The core's own formulas and verbs, and an author's verbs, have none. */
export interface Meanings {
  relation(formula: Formula): RelationMeaning | undefined;
  measure(name: Measure): MeasureMeaning;
  verb(name: string): VerbMeaning | undefined;
}
