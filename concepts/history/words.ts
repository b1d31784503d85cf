import { positionAspects } from '../../charts/analysis/footprint.ts';
import { TURN } from '../../charts/model/model.ts';
import type { Comparison } from '../../charts/model/query.ts';
import { elementsOf, partsOf, queriesOf, type Query } from '../../charts/model/walk.ts';
import { bindNumber } from '../../grammar/bind/phrases.ts';
import { obligation } from '../../grammar/parse/clauses.ts';
import { compared, phrases } from '../../grammar/parse/conditions.ts';
import { amountWords, literalPhrase } from '../../grammar/parse/things.ts';
import { form, optional } from '../../grammar/parse/readings.ts';
import type { Condition, Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Completing } from '../../grammar/words.ts';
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

/** Where positions differ by whose turn it is, the position that a move ends in is the one after the turn has passed. */
function waitForTurn({ builder: { model, vocabulary }, charts }: Completing): void {
  const hasTurn = positionAspects(model).some(
    ({ term }) => term.kind === 'property' && term.property === TURN,
  );
  const looksBack = (query: Query): boolean =>
    query.kind === 'recurs' ||
    (query.kind === 'measure' && query.measure === 'occurrences') ||
    partsOf(query).some(looksBack);
  for (const chart of hasTurn && !vocabulary.isFirstEdition ? charts : []) {
    const elements = elementsOf(chart);
    // An ending that no "when" sets off is tested when the turn passes too.
    const isSaid = /\bin the end\b/i.test(chart.span.text);
    for (const [at, element] of elements.entries())
      if (
        isSaid &&
        element.kind === 'barrier' &&
        element.until === 'end' &&
        elements
          .slice(at + 1, at + 2)
          .flatMap(queriesOf)
          .some(looksBack)
      )
        element.until = 'passed';
  }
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
    {
      ...wording(
        'value',
        'the number of times',
        '`… the position has occurred` is that count.',
        form`the number of times the position has occurred`((_, at) => occurrences(at)),
      ),
      completes: waitForTurn,
    },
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
