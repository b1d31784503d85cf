import type { Operator } from '../../charts/model/query.ts';
import type { Range } from '../text/sentences.ts';
import {
  extended,
  form,
  mapped,
  optional,
  repeated,
  rule,
  wordings,
  type Reader,
  oneOf,
} from './readings.ts';
import { supplied } from './slots.ts';
import type { Condition, Described, Phrase, Predicate } from './syntax.ts';
import { applied } from './templates.ts';
import { literalPhrase, narrowedBy, numeral, partOf, stripe, ofValue } from './things.ts';
import { label, literal, partName } from './words.ts';

const LIST_ITEM = 0.2;

export interface Phrases {
  /** One thing or value, with no arithmetic outside brackets. */
  atom: Reader<Phrase>;
  /** "From 1 to 6". */
  bounds: Reader<[Phrase, Phrase]>;
  /** One thing or value, with arithmetic but no "and" or "or". */
  value: Reader<Phrase>;
  /** A value, or a list of them. */
  phrase: Reader<Phrase>;
  list: Reader<Phrase>;
  described: Reader<Described>;
  /** A number of seconds. */
  duration: Reader<Phrase>;
}

const secondsPerUnit = wordings({
  'millisecond|milliseconds|ms': 0.001,
  'second|seconds': 1,
  'minute|minutes': 60,
  'hour|hours': 3600,
  'day|days': 86_400,
});

function inSeconds(count: Phrase, unit: number, at: Range): Phrase {
  if (count.kind === 'literal' && typeof count.value === 'number') {
    return literalPhrase(Number((count.value * unit).toPrecision(12)), at);
  }
  return unit === 1
    ? count
    : { kind: 'arithmetic', operator: 'times', left: count, right: literalPhrase(unit, at), at };
}

function operations(operand: Reader<Phrase>, operator: Reader<Operator>): Reader<Phrase> {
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
}

function listsOf(value: Reader<Phrase>): Reader<Phrase> {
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
  return rule<Phrase>(() => [listOf('or'), listOf('and')]);
}

function durationsOf(value: Reader<Phrase>): Reader<Phrase> {
  return rule<Phrase>(() => [
    form`${value} ${secondsPerUnit}`(([count, unit], at) => inSeconds(count, unit, at)),
    form`a|an ${secondsPerUnit}`(([unit], at) => literalPhrase(unit, at)),
    form`half a|an ${secondsPerUnit}`(([unit], at) => literalPhrase(unit / 2, at)),
  ]);
}

/** Noun phrases and values. They hold modifiers and conditions, which hold phrases in turn. */
export function phraseGrammar(modifier: Reader<Predicate>, condition: Reader<Condition>): Phrases {
  const modified = narrowedBy(modifier);
  const described = oneOf(
    mapped(modified, (found) => (found.kind === 'described' ? found : undefined)),
    ofValue,
  );
  const bounds =
    form`from|between ${(input, at) => atom(input, at)} to|and ${(input, at) => atom(input, at)}`(
      ([low, high]): [Phrase, Phrase] => [low, high],
    );
  const atom: Reader<Phrase> = rule<Phrase>(() => [
    mapped(literal, ({ value: found }, at) => literalPhrase(found, at)),
    form`a|an ${numeral}`(([found], at) => ({ ...found, at }), 1),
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
    supplied('value'),
    form`the number of ${described}`(([of], at) => ({ kind: 'count', of, at })),
    form`the total ${partName} of ${described}`(([name, of], at) => ({ kind: 'total', name, of, at })),
    form`the ${applied(atom)}`(([found], at) => ({ kind: 'applied', ...found, at }), -0.5),
    form`half [of] ${atom}`(
      ([left], at) => ({ kind: 'arithmetic', operator: 'divided by', left, right: literalPhrase(2, at), at }),
      -0.1,
    ),
    form`the ${wordings({ 'sum of': 'plus', 'product of': 'times' })} ${atom} and ${atom}`(
      ([operator, left, right], at) => ({ kind: 'arithmetic', operator, left, right, at }),
      -0.1,
    ),
    form`whether ${condition}`(([found], at) => ({ kind: 'whether', condition: found, at })),
    form`[the] ${stripe}`(([found], at) => ({ ...found, at })),
    modified,
    form`the ${partName} of ${atom}`(([name, owner], at) => partOf(owner, name, at), 0.1),
    form`( ${phrase} )`(([inner]) => inner),
  ]);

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

  const list = listsOf(value);
  const phrase: Reader<Phrase> = rule(() => [value, list]);

  return { atom, bounds, value, phrase, list, described, duration: durationsOf(value) };
}
