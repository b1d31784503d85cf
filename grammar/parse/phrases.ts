import type { Comparison, Operator } from '../../charts/model/query.ts';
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
import type { Range } from '../text/sentences.ts';
import type { Condition, Described, Determiner, Phrase, Predicate } from './syntax.ts';
import { applied } from './templates.ts';
import type { Noun } from './vocabulary.ts';
import {
  adjective,
  knownNoun,
  label,
  literal,
  nameWords,
  number,
  ordinal,
  partName,
  unknownNoun,
} from './words.ts';

/** A noun's later modifiers cost a little, so that each goes to the nearest noun that can take it. */
const FURTHER_MODIFIER = 0.01;
/** In "fires from a Ship at T", what is not on the board cannot be at T, so the verb takes it. */
const NO_PLACE = 1;
const LIST_ITEM = 0.2;

export interface Phrases {
  /** One thing or value, with arithmetic but no "and" or "or". */
  value: Reader<Phrase>;
  /** A value, or a list of them. */
  phrase: Reader<Phrase>;
  list: Reader<Phrase>;
  described: Reader<Described>;
  /** A number of seconds. */
  duration: Reader<Phrase>;
}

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
  'every|each|all': 'every',
  no: 'no',
  neither: 'no',
  'the|that|this': 'the',
});

const partitive: Reader<Determiner> = wordings({
  'any|one of': 'any',
  'any one of': 'any',
  'each|all of': 'every',
  all: 'every',
  'every|each one of': 'every',
  'none of': 'no',
});

const secondsPerUnit = wordings({
  'millisecond|milliseconds|ms': 0.001,
  'second|seconds': 1,
  'minute|minutes': 60,
  'hour|hours': 3600,
  'day|days': 86_400,
});

export function literalPhrase(value: number | string | boolean | null, at: Range): Phrase {
  return { kind: 'literal', value, at };
}

/** "The oven's window" and "the window of the oven" are "the oven window". */
function partOf(owner: Phrase, name: string, at: Range): Phrase {
  return owner.kind === 'name' && owner.article
    ? { ...owner, words: [...owner.words, ...name.split(' ')], at }
    : { kind: 'part', owner, name, at };
}

function inSeconds(count: Phrase, unit: number, at: Range): Phrase {
  if (count.kind === 'literal' && typeof count.value === 'number') {
    return literalPhrase(Number((count.value * unit).toPrecision(12)), at);
  }
  return unit === 1
    ? count
    : { kind: 'arithmetic', operator: 'times', left: count, right: literalPhrase(unit, at), at };
}

/** Noun phrases and values. They hold modifiers and conditions, which hold phrases in turn. */
export function phraseGrammar(modifier: Reader<Predicate>, condition: Reader<Condition>): Phrases {
  const nouns: Reader<Noun[]> = oneOf(
    mapped(knownNoun, (noun) => [noun]),
    form`${repeated(form`${knownNoun} [,]`(([noun]) => noun))} or ${knownNoun}`(([some, last]) => [
      ...some,
      last,
    ]),
  );
  const coreOf = (heads: Reader<Noun[]>): Reader<Described> =>
    form`${optional(repeated(adjective))} ${heads} ${optional(label)}`(
      ([adjectives = [], found, name], at) => ({
        kind: 'described',
        determiner: 'none',
        adjectives,
        nouns: found,
        label: name,
        modifiers: [],
        at,
      }),
    );
  const core = rule<Described>(() => [coreOf(nouns)]);

  // "S's kind" is a property, though "kind" is a class too.
  const ownCore = form`[own] ${core}`(([found]) => found, 0.05);
  const they = (at: Range): Phrase => ({ kind: 'pronoun', word: 'they', at });
  const owned = (owner: Phrase, start: number): Reader<Phrase> =>
    oneOf<Phrase>(
      mapped(ownCore, (found, [, end]) => ({ ...found, possessor: owner, at: [start, end] })),
      mapped(partName, (name, [, end]) => partOf(owner, name, [start, end])),
      mapped(stripe, (found, [, end]) => ({ ...found, possessor: owner, at: [start, end] })),
    );
  const stripeName = wordings({ rank: 'rank', row: 'row', 'column|file': 'column' });
  const stripe = oneOf<Phrase & { kind: 'stripe' }>(
    form`${ordinal} ${stripeName}`(([index, measure], at) => ({ kind: 'stripe', measure, index, at })),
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
    if (word !== 'their' && word !== 'its') return [];
    const owner: Phrase =
      word === 'its' ? { kind: 'pronoun', word: 'it', at: [at, at + 1] } : they([at, at + 1]);
    return owned(owner, at)(input, at + 1);
  };

  const simple = rule<Phrase>(() => [
    form`the|their|an opponent`((_, at) => ({ kind: 'pronoun', word: 'opponent', at })),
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
  ]);

  const possessive = wordings({ "'s": true });
  const chain = rule<Phrase>(() => [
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

  const counted = (found: Phrase, comparison: Comparison, value: Phrase, at: Range): Phrase | undefined =>
    found.kind === 'described'
      ? { ...found, determiner: 'any', amount: { comparison, value }, at }
      : undefined;
  const numeral = mapped(number, literalPhrase);
  const quantified = rule<Phrase>(() => [
    chain,
    form`${partitive} ${chain}`(([found, whole], at) =>
      whole.kind === 'described' ? { ...whole, determiner: found, at } : undefined,
    ),
    form`${optional(amountWords)} ${numeral} ${oneOf<Phrase>(
      core,
      form`of ${chain}`(([whole]) => whole),
    )}`(([comparison = '=', value, found], at) => counted(found, comparison, value, at)),
  ]);

  const modifying =
    (head: Described, start: number): Reader<Phrase> =>
    (input, at) => {
      const [{ sort, name }] = head.nouns;
      const hasPlace = sort !== 'class' || input.vocabulary.placed.has(name);
      return modifier(input, at).map(({ end, cost, value: found }) => ({
        end,
        cost:
          cost + head.modifiers.length * FURTHER_MODIFIER + (found.kind === 'at' && !hasPlace ? NO_PLACE : 0),
        value: { ...head, modifiers: [...head.modifiers, found], at: [start, end] },
      }));
    };
  const modified = rule<Phrase>(() => [
    extended(quantified, (head, start) => (head.kind === 'described' ? modifying(head, start) : undefined)),
  ]);
  const described = mapped(modified, (found) => (found.kind === 'described' ? found : undefined));

  const bounds =
    form`from|between ${(input, at) => atom(input, at)} to|and ${(input, at) => atom(input, at)}`(
      ([low, high]): [Phrase, Phrase] => [low, high],
    );
  const atom: Reader<Phrase> = rule<Phrase>(() => [
    mapped(literal, ({ value: found }, at) => literalPhrase(found, at)),
    form`${numeral} ${secondsPerUnit}`(([count, unit], at) => inSeconds(count, unit, at)),
    form`any|a number ${optional(label)} ${optional(bounds)}`(([name, range], at) => ({
      kind: 'wildcard',
      numeric: true,
      label: name,
      range,
      at,
    })),
    form`any|a value ${optional(label)}`(([name], at) => ({
      kind: 'wildcard',
      numeric: false,
      label: name,
      at,
    })),
    form`anything|something`((_, at) => ({ kind: 'wildcard', numeric: false, at })),
    form`any`((_, at) => ({ kind: 'wildcard', numeric: false, at }), 1),
    form`the number of times the position has occurred`((_, at) => ({
      kind: 'measure',
      measure: 'occurrences',
      args: [],
      at,
    })),
    form`the number of ${described}`(([of], at) => ({ kind: 'count', of, at })),
    form`the total ${partName} of ${described}`(([name, of], at) => ({ kind: 'total', name, of, at })),
    form`a random number ${bounds}`(([args], at) => ({ kind: 'measure', measure: 'random', args, at })),
    form`a random ${described}`(([of], at) => ({ kind: 'pick', of, at })),
    form`a random ${described} 's ${partName}`(([of, name], at) => ({
      kind: 'part',
      owner: { kind: 'pick', of, at },
      name,
      at,
    })),
    form`the ${applied(atom)}`(([found], at) => ({ kind: 'applied', ...found, at }), -0.5),
    form`half [of] ${atom}`(
      ([left], at) => ({ kind: 'arithmetic', operator: 'divided by', left, right: literalPhrase(2, at), at }),
      -0.1,
    ),
    form`the ${wordings({ 'sum of': 'plus', 'product of': 'times' })} ${atom} and ${atom}`(
      ([operator, left, right], at) => ({ kind: 'arithmetic', operator, left, right, at }),
      -0.1,
    ),
    form`the distance ${bounds}`(([args], at) => ({ kind: 'measure', measure: 'distance', args, at })),
    form`the distance ${bounds} toward|towards ${atom}`(([ends, way], at) => ({
      kind: 'measure',
      measure: 'advance',
      args: [...ends, way],
      at,
    })),
    form`${chain} turned ${wordings({ '[to] [the] right': 1, 'round|around': 2, '[to] [the] left': 3 })}`(
      ([way, turns], at) => ({
        kind: 'measure',
        measure: 'turned',
        args: [way, literalPhrase(turns, at)],
        at,
      }),
      -0.5,
    ),
    form`the place ${atom} step|steps toward|towards ${atom} from ${atom}`(
      ([count, way, from], at) => ({ kind: 'measure', measure: 'shifted', args: [from, way, count], at }),
      -0.5,
    ),
    form`the rank of ${atom} for ${atom}`((args, at) => ({ kind: 'measure', measure: 'rank', args, at })),
    form`whether ${condition}`(([found], at) => ({ kind: 'whether', condition: found, at })),
    form`[the] ${stripe}`(([found], at) => ({ ...found, at })),
    modified,
    form`the ${partName} of ${atom}`(([name, owner], at) => partOf(owner, name, at), 0.1),
    form`( ${phrase} )`(([inner]) => inner),
  ]);

  const operations = (operand: Reader<Phrase>, operator: Reader<Operator>): Reader<Phrase> => {
    const step = form`${operator} ${operand}`((found) => found);
    return rule(() => [
      extended(operand, (left, start) =>
        mapped(step, ([found, right], [, end]) => ({
          kind: 'arithmetic',
          operator: found,
          left,
          right,
          at: [start, end],
        })),
      ),
    ]);
  };
  const product = operations(
    atom,
    wordings({
      'times|*': 'times',
      'multiplied by': 'times',
      'divided by': 'divided by',
      '/': 'divided by',
      'modulo|%': 'modulo',
    }),
  );
  const value = operations(product, wordings({ 'plus|+': 'plus', 'minus|-': 'minus' }));

  const afterComma = optional(repeated(form`, ${value}`(([item]) => item, LIST_ITEM)));
  const listOf = (conjunction: 'and' | 'or'): Reader<Phrase> => {
    const joined = repeated(form([`[,] ${conjunction}`, ''], value)(([item]) => item, LIST_ITEM));
    return form`[either|both] ${value} ${afterComma} ${joined}`(([first, middle = [], last], at) => ({
      kind: 'list',
      conjunction,
      items: [first, ...middle, ...last],
      at,
    }));
  };
  const list = rule<Phrase>(() => [listOf('or'), listOf('and')]);
  const phrase: Reader<Phrase> = rule(() => [value, list]);

  const duration = rule<Phrase>(() => [
    form`${value} ${secondsPerUnit}`(([count, unit], at) => inSeconds(count, unit, at)),
    form`a|an ${secondsPerUnit}`(([unit], at) => literalPhrase(unit, at)),
    form`half a|an ${secondsPerUnit}`(([unit], at) => literalPhrase(unit / 2, at)),
  ]);

  return { value, phrase, list, described, duration };
}
