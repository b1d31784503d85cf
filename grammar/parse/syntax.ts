import type { Value } from '../../charts/model/model.ts';
import type { Comparison, Operator } from '../../charts/model/query.ts';
import type { Range } from '../text/sentences.ts';
import type { Noun, Template } from './vocabulary.ts';
import type { Chart } from '../../charts/model/chart.ts';

/** What a sentence says, before any name in it is looked up. */

export type Determiner = 'a' | 'any' | 'other' | 'every' | 'no' | 'the' | 'none';

/** "Any empty Square S that …": things of a class, or pieces. */
export interface Described {
  kind: 'described';
  at: Range;
  determiner: Determiner;
  /** "At least 3". */
  amount?: { comparison: Comparison; value: Phrase; isExact?: boolean };
  /** "That player", who may not be "the player". */
  isThat?: boolean;
  /** "The four corners": how many there are said to be. */
  total?: number;
  /** It is one or more whole ranks or rows. */
  isStripe?: boolean;
  /** It is where the piece has been. */
  isRevisited?: boolean;
  possessor?: Phrase;
  adjectives: string[];
  nouns: Noun[];
  label?: string;
  modifiers: Predicate[];
}

/** What a concept has read: a value, something said of a subject, or a whole test. `scope.ts` adds how each is bound. */
export interface Measured {
  kind: 'measured';
  parts: unknown;
}
export interface Relation {
  kind: 'relation';
  parts: unknown;
}
export interface Fact {
  kind: 'fact';
  parts: unknown;
}

export type Phrase =
  | Described
  | ({ at: Range } & (
      | { kind: 'name'; words: string[]; article: boolean }
      | { kind: 'literal'; value: Value }
      | { kind: 'part'; owner: Phrase; name: string }
      /** The last three are never written: the noun before a relative clause, what is changed, and what is moved. */
      | { kind: 'pronoun'; word: 'it' | 'they' | 'opponent' | 'mover' | 'head' | 'subject' | 'moved' }
      /** "Any value", "any number N from 1 to 6". */
      | { kind: 'wildcard'; numeric: boolean; label?: string; range?: [Phrase, Phrase] }
      | { kind: 'list'; conjunction: 'and' | 'or'; items: Phrase[] }
      | { kind: 'arithmetic'; operator: Operator; left: Phrase; right: Phrase }
      | { kind: 'count' | 'pick'; of: Described }
      | { kind: 'total'; name: string; of: Described }
      | Measured
      | { kind: 'applied'; template: Template; args: Phrase[] }
      | { kind: 'whether'; condition: Condition }
      /** A rank, row or column; -1 is the last. */
      | {
          kind: 'stripe';
          measure: 'rank' | 'row' | 'column';
          index: number;
          isOrdinal?: boolean;
          possessor?: Phrase;
        }
    ));

export type Predicate = { at: Range } & (
  | { kind: 'is' | 'holds' | 'has' | 'at'; phrase: Phrase }
  | { kind: 'compare'; comparison: Comparison; phrase: Phrase }
  | { kind: 'range'; from: Phrase; to: Phrase }
  | Relation
  | { kind: 'defined'; template: Template; args: (Phrase | undefined)[]; for?: Phrase }
  | { kind: 'can'; move?: Action; otherwise?: boolean; after?: Condition }
  /** Its amount of a property, or of some things, beside another's or, with no other, beside that of all the rest. */
  | { kind: 'outdoes'; comparison: Comparison; amount?: string | Phrase; other?: Phrase }
  /** It agrees with the other in these properties. */
  | { kind: 'alike'; names: string[]; phrase: Phrase }
  | { kind: 'parity'; remainder: number }
  | { kind: 'whose'; name: string; predicate: Predicate }
  | { kind: 'such'; condition: Condition }
  | { kind: 'not'; predicate: Predicate }
);

export type Condition = { at: Range } & (
  | { kind: 'statement'; subject?: Phrase; predicate: Predicate }
  /** `mixed`: "and" and "or" stand together with nothing to group them. */
  | { kind: 'and' | 'or'; parts: Condition[]; mixed?: boolean }
  /** "It is [not] the case that …": what it introduces is its own. */
  | { kind: 'denial' | 'claim'; condition: Condition }
  | { kind: 'exists'; phrase: Phrase }
  | Fact
  | { kind: 'whole'; template: Template; args: (Phrase | undefined)[]; for?: Phrase }
);

export interface OwnVerb {}

/** A verb and what follows it. A built-in verb starts with #. */
export interface Action {
  at: Range;
  verb: string;
  args: { role: string; phrase: Phrase }[];
  /** Its sender and arguments are a concept's to bind. */
  own?: OwnVerb;
  /** The subject is a thing whose state changes, as after "becomes" and "turns on". */
  ofState?: boolean;
  /** "Is no longer lit". */
  undone?: boolean;
  /** Who is said to make a write. A property of theirs may be named without them. */
  agent?: Phrase;
  /** A further test on the event, after "where". */
  where?: Condition;
}

export interface Happening {
  kind: 'happening';
  at: Range;
  /** Left out when it is the last clause's, and in a passive. */
  subject?: Phrase;
  passive?: boolean;
  modality: 'plain' | 'must' | 'may' | 'cannot' | 'not';
  eventually?: boolean;
  anytime?: boolean;
  outOfTurn?: boolean;
  /** "Once" or "again", which say something only of an event in a sequence. */
  often?: string;
  within?: Phrase;
  /** In an example: the rule that is to refuse it. */
  refusedBy?: string;
  action: Action;
}

/** Steps that a concept has read, and makes the elements of. */
export interface Work {
  kind: 'work';
  parts: unknown;
  at: Range;
}

export type Clause =
  | Happening
  | Work
  | ({ at: Range } & (
      | { kind: 'state'; condition: Condition }
      | { kind: 'requirement'; condition: Condition; eventually?: boolean; within?: Phrase }
      | { kind: 'assignment'; name: Phrase; value: Phrase }
      | { kind: 'delay'; seconds: Phrase }
      | { kind: 'nothing' }
    ));

export type Step =
  | Clause
  | ({ at: Range } &
      /** `order` is for a sentence that watches, and says which of the two comes first. */
      (
        | { kind: 'until'; happening: Clause; ending: Clause; order?: 'before' | 'only after' }
        | {
            kind: 'if';
            guard: Clause[];
            negated: boolean;
            body: Step[];
            otherwise: Step[];
            together: boolean;
          }
        | { kind: 'while'; guard: Clause[]; body: Step[] }
        | { kind: 'repeat'; times: Phrase; body: Step[] }
        | { kind: 'each'; every: boolean; phrase: Described; body: Step[] }
        | { kind: 'instead'; replaced: Clause; body: Step[] }
        | { kind: 'unordered'; needs: 'all' | 'one'; steps: Step[] }
        | { kind: 'barrier'; until: 'settled' | 'end' }
        /** ", and then" between two steps of a loop. */
        | { kind: 'then' }
      ));

/** How a sentence that only watches begins: "it is required that", "it is always possible that". */
export interface Stance {
  watch: NonNullable<Chart['watch']>;
  how?: 'always' | 'never' | 'possible' | 'recoverable' | 'recurring' | 'eventual';
}

export interface RuleSyntax {
  stance?: Stance;
  triggers: Step[];
  body: Step[];
  example?: { position?: string };
}

/** Calls `visitor` on every object of a syntax tree that has a kind, outermost first. */
export function visitSyntax(
  tree: unknown,
  visitor: (node: Step | Condition | Predicate | Phrase) => void,
): void {
  if (typeof tree !== 'object' || tree === null) return;
  // Only these four sorts of node have both a kind and a place.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  if ('kind' in tree && 'at' in tree) visitor(tree as Step);
  for (const part of Array.isArray(tree) ? tree : Object.values(tree)) {
    // A place is a pair of numbers, and a name a list of words.
    if (typeof part === 'object' && !(Array.isArray(part) && typeof part[0] !== 'object'))
      visitSyntax(part, visitor);
  }
}
