import type { Direction } from '../../charts/model/board.ts';
import { not, type Formula, type Term } from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { anyCell } from '../../grammar/parse/things.ts';
import { form, wordings } from '../../grammar/parse/readings.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { glossed, wording, type ConceptWords } from '../wording.ts';
import { BORDER_WORDINGS } from './border-words.ts';
import { DRAWING_WORDING } from './drawing-words.ts';
import { LINE_WORDINGS, lineText } from './line-words.ts';
import { MEASURE_ENGLISH, MEASURE_WORDINGS } from './measure-words.ts';
import { PATH_WORDINGS, pathEnglish, wayText } from './path-words.ts';
import type { BoardMeasure, BoardRelation } from './relations.ts';
import { isSquare } from './subjects.ts';
import { ZONE_WORDINGS } from './zone-words.ts';

function shade(scope: Scope, square: Term, word: string): Formula | undefined {
  if (!isSquare(scope, square)) return undefined;
  return word === 'light' ? { kind: 'light', square } : not({ kind: 'light', square });
}

/** Next to the one other Square or piece that the sentence has named. */
function adjacent(scope: Scope, to: Term, word: string, at: Range): Formula | undefined {
  if (!isSquare(scope, to)) return undefined;
  const others = new Set(
    scope.referents.flatMap(({ term }) => (term !== to && isSquare(scope, term) ? [term] : [])),
  );
  const [from] = others;
  const direction =
    (['orthogonally', 'diagonally'] as const).find((way) => word.startsWith(way)) ??
    ('any' satisfies Direction);
  if (others.size === 1) return { kind: 'path', from, to, path: { kind: 'steps', direction, steps: 1 } };
  const span = scope.span(at);
  throw new Mistake(
    'ambiguous',
    span,
    `"${span.text}" does not say next to what. Name it, as in "next to S".`,
  );
}

export const words: ConceptWords<BoardRelation, BoardMeasure> = {
  title: 'The board',
  needs: 'board',
  wordings: [
    DRAWING_WORDING,
    ...BORDER_WORDINGS,
    { says: 'light|dark', means: 'The shade of a cell. a1 is dark.', role: 'defined', adjective: shade },
    {
      says: 'adjacent|neighbouring|neighboring|orthogonally adjacent|diagonally adjacent',
      means: 'Next to the one other cell or piece that the sentence names.',
      role: 'defined',
      adjective: adjacent,
    },
    ...PATH_WORDINGS,
    ...LINE_WORDINGS,
    ...MEASURE_WORDINGS,
    ...ZONE_WORDINGS,
    wording(
      'place',
      'in the same row as|in the same column as',
      'A cell is in its own row and column too.',
      form`in|on the same ${wordings({ 'row|rank': 'row', 'column|file': 'column' })} as ${phrases.phrase}`(
        ([name, other], at) => ({ kind: 'alike', names: [name], phrase: other, at }),
        -0.5,
      ),
    ),
    wording(
      'statement',
      'the board is full',
      'No cell is empty.',
      form`the board|grid ${wordings({ 'is|becomes [completely] full|filled': 0, 'fills [up]': 0 })}`(
        (_, at) => ({
          kind: 'exists',
          phrase: { ...anyCell('no', at), adjectives: ['empty'] },
          at,
        }),
      ),
    ),
    ...glossed('defined', { 'the edge': 'The cells that lack a neighbour.' }),
  ],
  relations: {
    path: pathEnglish,
    between: (say, { square, from, to }) =>
      `${say.term(square)} is between ${say.term(from)} and ${say.term(to)}`,
    region: (say, { square, region }) => `${say.term(square)} is in the ${region}`,
    light: (say, { square }) => `${say.term(square)} is light`,
    run: (say, { square, length, member, where, direction }) =>
      `${say.term(square)} is in ${lineText(direction)} of ${say.term(length)} ${say.described(member, where)}`,
    connected: (say, { from, to, direction, member, where }) =>
      `${say.term(to)} is connected ${wayText(direction)} to ${say.term(from)} through ${say.described(member, where)}`,
    beyond: (say, { from, to, direction, member, where }) =>
      `${say.term(to)} is ${wayText(direction)} across ${say.described(member, where)} from ${say.term(from)}`,
  },
  measures: MEASURE_ENGLISH,
  verbs: {},
};
