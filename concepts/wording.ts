import type { FormulaOf, Measure, Relations, Term } from '../charts/model/query.ts';
import type { Context, Scope } from '../grammar/bind/scope.ts';
import { COST } from '../grammar/parse/words.ts';
import { costing, oneOf, rule, type Reader } from '../grammar/parse/readings.ts';
import type { Slots } from '../grammar/parse/slots.ts';
import type {
  Fact,
  Measured,
  Predicate,
  Phrase,
  Condition,
  Relation,
  Work,
} from '../grammar/parse/syntax.ts';
import type { Range } from '../grammar/text/sentences.ts';
import type { ClauseSaying, Registers, Saying, Wording } from '../grammar/words.ts';

/** How a concept is spoken of. Each relation, measure and verb that it has needs its English. */
export interface ConceptWords<
  Related extends keyof Relations = never,
  Measures extends Measure = never,
  Verb extends string = never,
> {
  /** Its heading in the reference. */
  title: string;
  needs?: Wording['needs'];
  wordings: Wording<Scope>[];
  /** For the one concept that reads whole sentences in a way of its own. */
  registers?: Registers<Context>;
  relations: { [Kind in Related]: (say: Saying, formula: FormulaOf<Kind>) => string };
  measures: Record<Measures, (say: Saying, args: Term[]) => string>;
  verbs: Record<Verb, (say: ClauseSaying) => string>;
}

const VERB_SLOTS: readonly string[] = ['action', 'passive', 'happening', 'step'] satisfies (keyof Slots)[];

/** A row that is read in one place of a sentence. */
export function wording<Slot extends keyof Slots>(
  slot: Slot,
  says: string,
  means: string,
  ...forms: Reader<Slots[Slot]>[]
): Wording<Scope> {
  const role = VERB_SLOTS.includes(slot) ? 'verb' : 'defined';
  return { says, means, role, reads: { slot, reader: oneOf(...forms) } };
}

/** Rows for words that stand inside other wordings. */
export function glossed(role: Wording['role'], table: Record<string, string>): Wording<Scope>[] {
  return Object.entries(table).map(([says, means]) => ({ says, means, role }));
}

/** `parts` are the phrases inside it, from which names are inferred. */
export function relation(at: Range, parts: unknown, bind: Relation['bind']): Predicate {
  return { kind: 'relation', parts, bind, at };
}

export function fact(at: Range, parts: unknown, bind: Fact['bind']): Condition {
  return { kind: 'fact', parts, bind, at };
}

export function work(at: Range, parts: unknown, bind: Work['bind']): Work {
  return { kind: 'work', parts, bind, at };
}

export function measured(at: Range, parts: unknown, bind: Measured['bind']): Phrase {
  return { kind: 'measured', parts, bind, at };
}

/** Reads only in a program with players, and gives way to the program's own names. */
export function inGames<Value>(build: () => Reader<Value>[]): Reader<Value> {
  const reader = costing(COST.synonym, rule<Value>(build));
  return (input, at) =>
    input.vocabulary.isGame && !input.vocabulary.isFirstEdition ? reader(input, at) : [];
}

/** Reads only in a sentence that is read as a rulebook's, where no word is guessed. */
export function inRegister<Value>(reader: Reader<Value>): Reader<Value> {
  const once = rule<Value>(() => [reader]);
  return (input, at) => (input.isClosed ? once(input, at) : []);
}
