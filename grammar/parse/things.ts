import type { Comparison } from '../../charts/model/query.ts';
import type { Range } from '../text/sentences.ts';
import {
  costing,
  extended,
  form,
  mapped,
  oneOf,
  optional,
  repeated,
  rule,
  wordings,
  type Reader,
} from './readings.ts';
import { supplied } from './slots.ts';
import type { Described, Determiner, Phrase, Predicate } from './syntax.ts';
import type { Noun } from './vocabulary.ts';
import { adjective, knownNoun, label, nameWords, number, ordinal, partName, unknownNoun } from './words.ts';

/** Noun phrases: "any of the opponent's pawns next to S". */

/** A noun's later modifiers cost a little, so that each goes to the nearest noun that can take it. */
const FURTHER_MODIFIER = 0.01;
/** In "fires from a Ship at T", what is not on the board cannot be at T, so the verb takes it. */
const NO_PLACE = 1;

export const amountWords: Reader<Comparison> = wordings({
  'at least': '>=',
  'at most': '<=',
  'more than': '>',
  'fewer|less than': '<',
  'no more than': '<=',
  'no fewer|less than': '>=',
  exactly: '=',
});

const determiner: Reader<Determiner> = wordings({
  'a|an': 'a',
  '[the] any': 'any',
  some: 'any',
  '[the] any other': 'other',
  another: 'other',
  'every|each|all|both': 'every',
  either: 'any',
  no: 'no',
  neither: 'no',
  the: 'the',
});

const partitive: Reader<Determiner> = wordings({
  'any|one|either of': 'any',
  'any one of': 'any',
  'each|all|both of': 'every',
  all: 'every',
  'every|each one of': 'every',
  'none|neither of': 'no',
});

export function literalPhrase(value: number | string | boolean | null, at: Range): Phrase {
  return { kind: 'literal', value, at };
}

/** A noun with nothing more said of it. */
export function describing(determiner: Determiner, noun: Noun, at: Range): Described {
  return { kind: 'described', determiner, adjectives: [], nouns: [noun], modifiers: [], at };
}

/** The board's cells, whatever they are called. */
export function anyCell(determiner: Determiner, at: Range): Described {
  return describing(determiner, { name: 'Square', sort: 'cell' }, at);
}

/** "The oven's window" and "the window of the oven" are "the oven window". */
export function partOf(owner: Phrase, name: string, at: Range): Phrase {
  return owner.kind === 'name' && owner.article
    ? { ...owner, words: [...owner.words, ...name.split(' ')], at }
    : { kind: 'part', owner, name, at };
}

const nouns: Reader<Noun[]> = oneOf(
  mapped(knownNoun, (noun) => [noun]),
  form`${repeated(form`${knownNoun} [,]`(([noun]) => noun))} or ${knownNoun}`(([some, last]) =>
    [...some, last].some(({ adjective: word }) => word) ? undefined : [...some, last],
  ),
);
const coreOf = (heads: Reader<Noun[]>): Reader<Described> =>
  form`${optional(repeated(adjective))} ${heads} ${optional(label)}`(
    ([adjectives = [], found, name], at) => ({
      kind: 'described',
      determiner: 'none',
      adjectives: [...adjectives, ...(found[0].adjective ? [found[0].adjective] : [])],
      nouns: found,
      label: name,
      modifiers: [],
      at,
    }),
  );
export const core = rule<Described>(() => [coreOf(nouns)]);

// "S's kind" is a property, though "kind" is a class too.
const ownCore = form`[own] ${core}`(([found]) => found, 0.05);
const they = (at: Range): Phrase => ({ kind: 'pronoun', word: 'they', at });
export const owned = (owner: Phrase, start: number): Reader<Phrase> =>
  oneOf<Phrase>(
    mapped(ownCore, (found, [, end]) => ({ ...found, possessor: owner, at: [start, end] })),
    mapped(partName, (name, [, end]) => partOf(owner, name, [start, end])),
    form`[own] ${stripe}`(([found], [, end]) => ({ ...found, possessor: owner, at: [start, end] })),
  );
const stripeName = wordings({ rank: 'rank', row: 'row', 'column|file': 'column' });
export const stripe = oneOf<Phrase & { kind: 'stripe' }>(
  form`${ordinal} ${stripeName}`(([index, measure], at) => ({
    kind: 'stripe',
    measure,
    index,
    isOrdinal: true,
    at,
  })),
  form`${stripeName} ${number}`(([measure, index], at) => ({ kind: 'stripe', measure, index, at })),
  form`${wordings({ 'bottom row': 1, 'top row': -1 })}`(([index], at) => ({
    kind: 'stripe',
    measure: 'row',
    index,
    at,
  })),
);
const ownedByPronoun: Reader<Phrase> = (input, at) => {
  const word = input.tokens[at]?.word;
  const isYours = input.vocabulary.isGame && ['your', 'his', 'her'].includes(word);
  if (word !== 'their' && word !== 'its' && !isYours) return [];
  input.reached(at + 1);
  const owner: Phrase =
    word === 'its' ? { kind: 'pronoun', word: 'it', at: [at, at + 1] } : they([at, at + 1]);
  return owned(owner, at)(input, at + 1);
};

const simple = rule<Phrase>(() => [
  form`the|their|an opponent`((_, at) => ({ kind: 'pronoun', word: 'opponent', at })),
  form`that|this ${core}`(([found], at) => ({ ...found, determiner: 'the', isThat: true, at })),
  form`the mover`((_, at) => ({ kind: 'pronoun', word: 'mover', at })),
  form`it|itself`((_, at) => ({ kind: 'pronoun', word: 'it', at })),
  form`they|them`((_, at) => they(at)),
  form`${determiner} ${core}`(([found, described], at) => ({ ...described, determiner: found, at })),
  form`every|each other ${core}`(([found], at) => ({
    ...found,
    determiner: 'every',
    adjectives: ['other', ...found.adjectives],
    at,
  })),
  form`${optional(wordings({ 'the|a|an|that': true }))} ${nameWords}`(
    ([article = false, words], at) => ({ kind: 'name', words, article, at }),
    0.05,
  ),
  costing(0.1, core),
  form`${determiner} ${coreOf(mapped(unknownNoun, (noun) => [noun]))}`(([found, described], at) =>
    found === 'the' || found === 'a' ? undefined : { ...described, determiner: found, at },
  ),
  ownedByPronoun,
  supplied('thing'),
]);

const possessive = wordings({ "'s": true });
export const chain = rule<Phrase>(() => [
  extended(simple, (owner, start) => (input, at) => {
    if (possessive(input, at).length > 0) return owned(owner, start)(input, at + 1);
    // "The Square mark" needs no apostrophe.
    if (owner.kind !== 'described' && !(owner.kind === 'pronoun' && owner.word === 'opponent')) return [];
    return mapped(partName, (name, [, end]): Phrase => ({ kind: 'part', owner, name, at: [start, end] }))(
      input,
      at,
    );
  }),
]);

/** "Their", or "the player's". */
export const whose: Reader<Phrase> = oneOf<Phrase>(
  form`their|your`((_, at) => they(at)),
  form`${chain} 's`(([owner]) => owner),
);

const counted = (
  found: Phrase,
  comparison: Comparison,
  value: Phrase,
  at: Range,
  isExact = false,
): Phrase | undefined =>
  found.kind === 'described'
    ? { ...found, determiner: 'any', amount: { comparison, value, isExact }, at }
    : undefined;
export const numeral = mapped(number, literalPhrase);
const countable = oneOf<Phrase>(
  core,
  form`of ${chain}`(([whole]) => whole),
);
const sharedThing: Reader<Described> = (input, at) =>
  input.vocabulary.shared.size === 0
    ? []
    : simple(input, at).flatMap(({ value, ...rest }) =>
        value.kind === 'described' && !value.possessor && input.vocabulary.shared.has(value.nouns[0].name)
          ? { ...rest, value }
          : [],
      );

const quantified = rule<Phrase>(() => [
  chain,
  form`${sharedThing} of ${chain}`(([found, possessor], at) => ({ ...found, possessor, at })),
  form`${partitive} ${chain}`(([found, whole], at) =>
    whole.kind === 'described' ? { ...whole, determiner: found, at } : undefined,
  ),
  form`${numeral} or ${wordings({ more: '>=', 'fewer|less': '<=' })} ${countable}`(
    ([value, comparison, found], at) => counted(found, comparison, value, at),
  ),
  form`${numeral} ${countable} or ${wordings({ more: '>=', 'fewer|less': '<=' })}`(
    ([value, found, comparison], at) => counted(found, comparison, value, at),
  ),
  form`any ${numeral} ${countable}`(([value, found], at) => counted(found, '=', value, at), 0.2),
  form`${optional(amountWords)} ${numeral} ${countable}`(([comparison, value, found], at) =>
    counted(found, comparison ?? '=', value, at, comparison === '='),
  ),
]);

/** "Hearts" as Cards. On its own it is better read as the suit, and so is no reading of `chain`. */
export const ofValue: Reader<Described> = mapped(
  core,
  (found) => (found.nouns[0].adjective ? found : undefined),
  0.1,
);

/** A thing, with the modifiers that follow it. */
export function narrowedBy(modifier: Reader<Predicate>): Reader<Phrase> {
  const modifying =
    (head: Described, start: number): Reader<Phrase> =>
    (input, at) => {
      const [{ sort, name }] = head.nouns;
      const hasPlace =
        sort !== 'class' || input.vocabulary.placed.has(name) || input.vocabulary.piled.has(name);
      return modifier(input, at).map(({ end, cost, value: found }) => ({
        end,
        cost:
          cost + head.modifiers.length * FURTHER_MODIFIER + (found.kind === 'at' && !hasPlace ? NO_PLACE : 0),
        value: { ...head, modifiers: [...head.modifiers, found], at: [start, end] },
      }));
    };
  return rule<Phrase>(() => [
    extended(quantified, (head, start) => (head.kind === 'described' ? modifying(head, start) : undefined)),
    extended<Phrase>(ofValue, (head, start) =>
      head.kind === 'described' ? modifying(head, start) : undefined,
    ),
  ]);
}
