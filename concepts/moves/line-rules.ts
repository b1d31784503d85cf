import type { Direction } from '../../charts/model/board.ts';
import { and, not, or, type Formula } from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { bindPlace } from './deed.ts';
import { places } from './deed-syntax.ts';
import { mapFormula, mapTerm, type Rewriter } from '../../charts/model/walk.ts';
import { mapped, form, oneOf, optional, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import { number } from '../../grammar/parse/words.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { isLineEnding } from './consequences.ts';
import type { Draft, Law } from './draft.ts';
import { LINE_WAYS, lineWays, shape } from './shapes.ts';

/** Sentences that change which lines win. */

/** The lines that win are narrowed to some directions. */
function counting(ways: Direction[], at: Range, avoiding?: { place: Phrase; ways: Direction[] }): Law {
  const narrowing = (scope: Scope): Rewriter => ({
    term: (term) => mapTerm(term, narrowing(scope)),
    formula(formula): Formula {
      if (formula.kind !== 'run') return mapFormula(formula, narrowing(scope));
      const isOutside =
        avoiding &&
        not(
          substitution([]).formula(
            scope.test((box) => bindPlace(scope, formula.member, avoiding.place, box)),
          ),
        );
      const where = (way: Direction): Formula =>
        isOutside && avoiding.ways.includes(way) ? and(formula.where, isOutside) : formula.where;
      return or(
        ...ways
          .filter((way) => (formula.direction ?? way) === way)
          .map((direction) => ({ ...formula, direction, where: where(direction) })),
      );
    },
  });
  const enact = (draft: Draft): void => {
    const old = draft.earlier.filter((chart) => isLineEnding(draft, chart));
    if (old.length === 0)
      throw draft.scope().refusal(at, 'speaks of lines that win, and no earlier rule has one.');
    for (const chart of old) {
      const span = spanOf(draft.sentence);
      draft.addBefore(chart, {
        kind: chart.kind,
        prechart: chart.prechart,
        main: chart.main.map((step) =>
          step.kind === 'if' ? { ...step, where: narrowing(draft.scope()).formula(step.where), span } : step,
        ),
      });
      draft.remove(chart);
    }
  };
  return { phase: 'rule', enact };
}

const lines = oneOf<Direction[]>(
  form`[a] ${lineWays} line|lines|row|rows|win|wins|connections|threes|fours|fives ${optional(form`of ${number}`(() => 0))}`(
    ([ways]) => ways,
  ),
  form`[a] ${shape}`(([found]) => ('ways' in found ? found.ways : undefined)),
  wordings<Direction[]>({
    '[the] [two] diagonals': ['diagonally'],
    'a diagonal': ['diagonally'],
    verticals: ['vertically'],
    horizontals: ['sideways'],
    '[the] columns': ['vertically'],
    '[the] rows': ['sideways'],
    'rows and columns': ['sideways', 'vertically'],
  }),
);
const AS_A_WIN = optional(
  wordings({
    'as a win': 0,
    'as wins': 0,
    'for|towards|toward a win': 0,
    'the game': 0,
    'any more': 0,
    'as [a] [winning] line|lines': 0,
    'as three|four|five [in] [a] [row]': 0,
  }),
);

export const lineRule: Reader<Law> = rule(() => [
  form`${lines} ${wordings({ 'do|does|will not': 0, 'no longer': 0, never: 0 })} count~|win~ ${AS_A_WIN}`(
    ([ways], at) =>
      counting(
        LINE_WAYS.filter((each) => !ways.includes(each)),
        at,
      ),
  ),
  form`${lines} ${wordings({ 'is|are not': 0, 'is|are no longer': 0 })} ${wordings({ 'a win': 0, 'wins|counted': 0, 'winning [line|lines]': 0 })}`(
    ([ways], at) =>
      counting(
        LINE_WAYS.filter((each) => !ways.includes(each)),
        at,
      ),
  ),
  (input, start) =>
    form`${oneOf(
      lines,
      mapped(shape, () => LINE_WAYS),
      wordings({ lines: LINE_WAYS }),
    )} ${wordings({ 'along|in|on|across': false, 'through|using|including': true })} ${places} ${wordings({ 'do|does|will not': 0, never: 0 })} count~|win~ ${AS_A_WIN}`(
      ([ways, isThrough, place], at) => {
        const words = input.tokens
          .slice(...place.at)
          .map(({ word }) => word)
          .join(' ');
        const along = isThrough
          ? LINE_WAYS
          : /\b(?:row|rank)s?$/.test(words)
            ? ['sideways']
            : /\b(?:column|file)s?$/.test(words)
              ? ['vertically']
              : undefined;
        return along && counting(LINE_WAYS, at, { place, ways: ways.filter((way) => along.includes(way)) });
      },
    )(input, start),
  form`${lines} is|are worthless|void|ignored`(([ways], at) =>
    counting(
      LINE_WAYS.filter((each) => !ways.includes(each)),
      at,
    ),
  ),
  form`only ${lines} count~|win~ ${AS_A_WIN} ${optional(form`[,] not ${lines}`(([found]) => found))}`(
    ([ways, , others], at) => (others?.some((each) => ways.includes(each)) ? undefined : counting(ways, at)),
  ),
]);
