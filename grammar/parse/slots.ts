import type { Reader } from './readings.ts';
import type { Action, Clause, Condition, Happening, Phrase, Predicate } from './syntax.ts';
import type { Noun } from './vocabulary.ts';

/** The places in a sentence for which concepts supply wordings, and what each reads. A concept may add places of its own. */
export interface Slots {
  /** Where a thing is, after "is" or a noun: "next to S". */
  place: Predicate;
  /** Anything else that narrows a noun: "holding a pawn". */
  modifier: Predicate;
  /** Anything else after "is". */
  state: Predicate;
  /** A test that starts with its own verb: "has won". */
  verbal: Predicate;
  /** A whole test: "the board is full". */
  statement: Condition;
  /** An everyday word for a cell or a piece. */
  noun: Noun;
  /** A thing, which may be owned and narrowed. */
  thing: Phrase;
  /** A value: "the distance from S to T". */
  value: Phrase;
  /** An author's verb with what follows it. */
  action: Action;
  /** What is done to the subject, after "is": "captured". */
  passive: Action;
  /** A whole event: "the turn passes". */
  happening: Happening;
  /** Words that stand for "if" and a test: "with a chance of 25 percent". */
  guard: Condition;
  /** A whole sentence, as a rulebook words it. */
  law: unknown;
  /** Something that a rule does, and that is more than one event: "each player is dealt 13 Cards". */
  step: Clause;
  /** A whole "must". */
  requirement: Clause;
}

/** Reads all that the concepts supply for a place. */
export function supplied<Slot extends keyof Slots>(slot: Slot): Reader<Slots[Slot]> {
  // `Words` keeps each slot's reader under its name.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return (input, at) =>
    (input.vocabulary.readers.get(slot) as Reader<Slots[Slot]> | undefined)?.(input, at) ?? [];
}
