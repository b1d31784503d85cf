import type { Comparison } from '../../charts/model/query.ts';
import { bindNumber } from '../../grammar/bind/phrases.ts';
import { obligation } from '../../grammar/parse/clauses.ts';
import { compared, phrases } from '../../grammar/parse/conditions.ts';
import { amountWords, literalPhrase } from '../../grammar/parse/things.ts';
import { form, optional } from '../../grammar/parse/readings.ts';
import type { Condition, Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { fact, measured, wording, type ConceptWords } from '../wording.ts';

const { value } = phrases;

function occurrences(at: Range): Phrase {
  return measured(at, [], () => ({ kind: 'measure', measure: 'occurrences', args: [] }));
}

function hasOccurred(comparison: Comparison, count: Phrase, at: Range): Condition {
  return { kind: 'statement', subject: occurrences(at), predicate: compared(comparison, count, at), at };
}

function recurs(movesAgo: Phrase, at: Range): Condition {
  return fact(at, movesAgo, (scope, box) =>
    box.conditions.push({ kind: 'recurs', movesAgo: bindNumber(scope, movesAgo, box) }),
  );
}

export const words: ConceptWords<'recurs', 'occurrences'> = {
  title: 'The past',
  needs: 'players',
  wordings: [
    wording(
      'statement',
      'position has occurred',
      '`… at least 3 times`, or `… before`. It counts how often this position has stood, this time included.',
      form`the position has occurred ${optional(amountWords)} ${value} time|times`(
        ([found = '>=', count], at) => hasOccurred(found, count, at),
      ),
      form`the position has occurred before`((_, at) => hasOccurred('>=', literalPhrase(2, at), at)),
      form`the position has not occurred before`((_, at) => hasOccurred('<', literalPhrase(2, at), at)),
    ),
    wording(
      'value',
      'the number of times',
      '`… the position has occurred` is that count.',
      form`the number of times the position has occurred`((_, at) => occurrences(at)),
    ),
    wording(
      'statement',
      'moves ago',
      '`The position is the same as 2 moves ago`.',
      form`the position is the same as ${value} move|moves ago`(([movesAgo], at) => recurs(movesAgo, at)),
    ),
    wording(
      'requirement',
      'position must',
      'After `in the end`: `… not have occurred before`, `… not be the same as 2 moves ago`.',
      form`the position ${obligation} be the same as ${value} move|moves ago`(([isDenied, movesAgo], at) => {
        const condition = recurs(movesAgo, at);
        return {
          kind: 'requirement',
          condition: isDenied ? { kind: 'denial', condition, at } : condition,
          at,
        };
      }, -1),
      form`the position must not have occurred before`((_, at) => ({
        kind: 'requirement',
        condition: hasOccurred('<', literalPhrase(2, at), at),
        at,
      })),
    ),
  ],
  relations: { recurs: (say, { movesAgo }) => `the position is the same as ${say.term(movesAgo)} moves ago` },
  measures: { occurrences: () => 'the number of times the position has occurred' },
  verbs: {},
};
