import type { Direction } from '../../charts/model/board.ts';
import { and, constant, equal, not, or, type Formula, type FormulaOf } from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { mapFormula, mapTerm, type Rewriter } from '../../charts/model/walk.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { mapped, form, oneOf, optional, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { number } from '../../grammar/parse/words.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { isLineEnding } from './consequences.ts';
import { bindPlace, type Line } from './deed.ts';
import { places } from './deed-syntax.ts';
import type { Draft, Law } from './draft.ts';
import { ownerOf } from './formulas.ts';
import { player } from './players.ts';
import { LINE_WAYS, lineWays, placed, shape } from './shapes.ts';

/** Sentences that change which lines win. */

/** The direction in which a place such as "the bottom row" runs. */
function lengthwise(scope: Scope, place: Phrase): Direction {
  const words = scope.sentence.tokens.slice(...place.at).map(({ word }) => word);
  if (words.some((word) => /^(?:row|rank)s?$/.test(word))) return 'sideways';
  if (words.some((word) => /^(?:column|file)s?$/.test(word))) return 'vertically';
  throw scope.refusal(place.at, 'is no row or column for a line to lie in. Say "through", or name one.');
}

/** A test for a line, less the lines that are void. */
function without(
  scope: Scope,
  run: FormulaOf<'run'>,
  { length, ways = LINE_WAYS, through, within }: Line,
): Formula {
  const place = through ?? within;
  const isLonger = run.length.kind === 'constant' && length > Number(run.length.value);
  if (length > 0 && (isLonger ? place : run.length.kind === 'constant' && length < Number(run.length.value)))
    scope.refuse([0, scope.sentence.tokens.length], 'speaks of lines of another length than those that win.');
  const isOutside =
    place && not(substitution([]).formula(scope.test((box) => bindPlace(scope, run.member, place, box))));
  return or(
    ...LINE_WAYS.filter((way) => (run.direction ?? way) === way).flatMap((direction): Formula[] => {
      const line = { ...run, direction };
      if (!ways.includes(direction) || (within && lengthwise(scope, within) !== direction)) return [line];
      if (isLonger) return [and(line, not(substitution([]).formula({ ...line, length: constant(length) })))];
      return isOutside ? [{ ...line, where: and(run.where, isOutside) }] : [];
    }),
  );
}

function voiding(lines: Line, at: Range, name?: string): Law {
  const narrowing = (scope: Scope): Rewriter => ({
    term: (term) => mapTerm(term, narrowing(scope)),
    formula(formula): Formula {
      if (formula.kind !== 'run') return mapFormula(formula, narrowing(scope));
      const left = without(scope, formula, lines);
      return name ? or(and(not(equal(ownerOf(scope, formula.square), constant(name))), formula), left) : left;
    },
  });
  const enact = (draft: Draft): void => {
    const old = [...draft.earlier, ...draft.made].filter(
      (chart) => draft.moves.charts.includes(chart) && isLineEnding(draft, chart),
    );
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

const anyLength = (ways?: Direction[]): Line => ({ length: 0, ways });
const lines = oneOf<Line>(
  placed(
    oneOf<Line>(
      form`[a] ${lineWays} line|lines|row|rows|win|wins|connections ${optional(form`of ${number}`(([length]) => length))}`(
        ([ways, length = 0]) => ({ length, ways }),
      ),
      mapped(
        wordings<Direction[]>({
          '[the] [two] diagonals': ['diagonally'],
          verticals: ['vertically'],
          horizontals: ['sideways'],
          '[the] columns': ['vertically'],
          '[the] rows': ['sideways'],
          'rows and columns': ['sideways', 'vertically'],
          lines: LINE_WAYS,
        }),
        anyLength,
      ),
      form`${number} [or] [more]`(([length]) => ({ length }), 0.5),
    ),
  ),
  mapped(shape, (found) => ('length' in found && !found.isExact ? found : undefined)),
);
const AS_A_WIN = wordings({
  'as a win': 0,
  'as wins': 0,
  'to win': 0,
  'towards|toward a win': 0,
  'the game': 0,
  'as [a] [winning] line|lines': 0,
  'as three|four|five [in] [a] [row]': 0,
});
const asAWin = optional(AS_A_WIN);
const NOT = wordings({ 'do|does|will not': 0, 'no longer': 0, never: 0 });
const isVoid = oneOf<unknown>(
  form`${NOT} count~|win~ ${asAWin} [at] [all]`(() => 0),
  wordings({
    'is|are not [a] win|wins|counted': 0,
    'is|are no longer [a] win|wins|counted': 0,
    'is|are not [a] winning [line|lines]': 0,
    'is|are worthless|void|ignored': 0,
    'count~ for nothing': 0,
  }),
);
const forWhom = optional(form`for ${player}`(([found]) => found));

export const lineRule: Reader<Law> = rule(() => [
  form`${lines} ${isVoid} ${forWhom}`(([found, , whom], at) =>
    whom && !whom.name ? undefined : voiding(found, at, whom?.name),
  ),
  form`${player} can|may not win with|by ${lines}`(([{ name, sort }, found], at) =>
    (name ?? sort === 'any') ? voiding(found, at, name) : undefined,
  ),
  form`${wordings({ 'a winning line': 0, 'the line': 0, it: 0 })} must be exactly ${number} [long]`(
    ([, length], at) => voiding({ length: length + 1 }, at),
  ),
  form`we do not count ${lines}`(([found], at) => voiding(found, at)),
  form`${places} ${NOT} count~ ${AS_A_WIN}`(([within], at) => voiding({ length: 0, within }, at), 0.5),
  form`only ${lines} count~|win~ ${asAWin} ${forWhom} ${optional(form`[,] not ${lines}`(([found]) => found))}`(
    ([{ ways, length, through, within }, , whom, others], at) =>
      !ways ||
      (through ?? within) ||
      (whom && !whom.name) ||
      others?.ways?.some((each) => ways.includes(each))
        ? undefined
        : voiding({ length, ways: LINE_WAYS.filter((each) => !ways.includes(each)) }, at, whom?.name),
  ),
]);
