import { bindNumber } from '../../grammar/bind/phrases.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { literalPhrase } from '../../grammar/parse/things.ts';
import { form } from '../../grammar/parse/readings.ts';
import type { Condition, Phrase } from '../../grammar/parse/syntax.ts';
import { number, partName } from '../../grammar/parse/words.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { measured, wording, type ConceptWords } from '../wording.ts';

const { bounds, described } = phrases;

/** Many numbers divide this, so that "1 in 6" and "1 in 7" are exact. */
const TICKETS = 2_520_000;

function randomNumber(ends: Phrase[], at: Range): Phrase {
  return measured(at, ends, (scope, box) => ({
    kind: 'measure',
    measure: 'random',
    args: ends.map((end) => bindNumber(scope, end, box)),
  }));
}

function chance(share: number, at: Range): Condition | undefined {
  if (!(share >= 0 && share <= 1)) return undefined;
  const subject = randomNumber([literalPhrase(1, at), literalPhrase(TICKETS, at)], at);
  const phrase = literalPhrase(Math.round(share * TICKETS), at);
  return { kind: 'statement', subject, predicate: { kind: 'compare', comparison: '<=', phrase, at }, at };
}

export const words: ConceptWords<never, 'random'> = {
  title: 'Chance',
  wordings: [
    wording(
      'value',
      'a random',
      "Drawn by chance, from the game's seed: `a random number from 1 to 6`, `a random empty Square`.",
      form`a random number ${bounds}`(([ends], at) => randomNumber(ends, at)),
      form`a random ${described}`(([of], at) => ({ kind: 'pick', of, at })),
      form`a random ${described} 's ${partName}`(([of, name], at) => ({
        kind: 'part',
        owner: { kind: 'pick', of, at },
        name,
        at,
      })),
    ),
    wording(
      'guard',
      'with a chance of',
      'An "if" on a draw. Also `with a 25% chance`, `with a 1 in 4 chance` and `with probability 0.25`.',
      form`with a chance|probability of ${number} percent|%`(([share], at) => chance(share / 100, at)),
      form`with a ${number} percent|% chance`(([share], at) => chance(share / 100, at)),
      form`with a ${number} in ${number} chance`(([some, of], at) => chance(some / of, at)),
      form`with [a] probability [of] ${number}`(([share], at) => chance(share, at)),
    ),
  ],
  relations: {},
  measures: { random: (say, [low, high]) => `(a random number from ${say.term(low)} to ${say.term(high)})` },
  verbs: {},
};
