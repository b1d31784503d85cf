import type { Comparison } from '../../charts/model/query.ts';
import type { Phrases } from './phrases.ts';
import { literalPhrase } from './things.ts';
import { form, mapped, wordings, type Reader } from './readings.ts';
import type { Range } from '../text/sentences.ts';
import type { Action, Condition, Phrase } from './syntax.ts';
import { number } from './words.ts';

/** A change that takes a number across a bound: upward, downward, or either way. */
function crossing(comparisons: Comparison[], bound: Phrase, at: Range): Action {
  const [before, after] = ['Old0', 'New0'];
  const test = (label: string, comparison: Comparison, holds: boolean): Condition => {
    const compared = { kind: 'compare', comparison, phrase: bound, at } as const;
    const subject: Phrase = { kind: 'name', words: [label], article: false, at };
    return {
      kind: 'statement',
      subject,
      predicate: holds ? compared : { kind: 'not', predicate: compared, at },
      at,
    };
  };
  const parts = comparisons.map((each): Condition => ({
    kind: 'and',
    parts: [test(after, each, true), test(before, each, false)],
    at,
  }));
  const named = (role: string, label: string): Action['args'][number] => ({
    role,
    phrase: { kind: 'wildcard', numeric: true, label, at },
  });
  return {
    verb: '#change',
    args: [named('from', before), named('to', after)],
    where: { kind: 'or', parts, at },
    at,
  };
}

/** "Exceeds" is a test where one can stand, and an event only beside another: "exceeds 30 or drops below 16". */
const LAST_RESORT = 2;

/** The everyday verbs for numbers that change: `active` after the subject, `passive` after "is". */
export function numberVerbs(
  { value }: Phrases,
  cost: number,
): { active: Reader<Action>[]; passive: Reader<Action>[] } {
  const stepped = (verb: string, by: Phrase, at: Range): Action => ({
    verb,
    args: [{ role: 'by', phrase: by }],
    at,
  });
  const scaled = (operator: 'times' | 'divided by', right: Phrase, at: Range): Action => {
    const left: Phrase = { kind: 'pronoun', word: 'subject', at };
    return {
      verb: '#change',
      args: [{ role: 'to', phrase: { kind: 'arithmetic', operator, left, right, at } }],
      at,
    };
  };
  const way = wordings({
    'rise~|climb~|go~|get~ above|over': '>',
    'drop~|fall~|sink~|go~|get~ below|under': '<',
  });
  const step = wordings({
    'rise~|grow~': '#increase',
    'go~ up': '#increase',
    'drop~|fall~|shrink~': '#decrease',
    'go~ down': '#decrease',
  });
  return {
    active: [
      form`${step} by ${value}`(([verb, by], at) => stepped(verb, by, at), cost),
      form`${way} ${value}`(([comparison, bound], at) => crossing([comparison], bound, at), cost),
      form`reach~ ${mapped(number, literalPhrase)}`(([bound], at) => crossing(['>=', '<='], bound, at), cost),
      form`exceed~ ${value}`(([bound], at) => crossing(['>'], bound, at), LAST_RESORT),
    ],
    passive: [
      form`${wordings({ raised: '#increase', 'reduced|lowered': '#decrease' })} by ${value}`(
        ([verb, by], at) => stepped(verb, by, at),
        cost,
      ),
      form`${wordings({ multiplied: 'times', divided: 'divided by' })} by ${value}`(
        ([operator, by], at) => scaled(operator, by, at),
        cost,
      ),
      mapped(
        wordings({ doubled: 'times', halved: 'divided by' }),
        (operator, at) => scaled(operator, literalPhrase(2, at), at),
        cost,
      ),
    ],
  };
}
