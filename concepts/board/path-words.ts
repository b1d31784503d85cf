import { isOneRow, STEPS, type Board, type Direction, type Path } from '../../charts/model/board.ts';
import { NUMBER, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  DIRECT,
  equal,
  not,
  or,
  property,
  type Comparison,
  type Formula,
  type FormulaOf,
  type Measure,
  type Operator,
  type Term,
} from '../../charts/model/query.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { bindNumber, bindObject } from '../../grammar/bind/phrases.ts';
import { needPieces } from '../../grammar/bind/places.ts';
import type { Scope, Subject } from '../../grammar/bind/scope.ts';
import { forPlayer, phrases } from '../../grammar/parse/conditions.ts';
import { anyCell } from '../../grammar/parse/things.ts';
import { form, oneOf, optional, wordings } from '../../grammar/parse/readings.ts';
import type { Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { verbWords } from '../../grammar/parse/words.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Saying } from '../../grammar/words.ts';
import { glossed, relation, wording } from '../wording.ts';
import { anyWay, path, stride } from './directions.ts';
import { ofSquares, squareOf } from './subjects.ts';

/** How one Square lies from another. */

const { phrase, value, described } = phrases;

/** Forward from a piece is its owner's forward; from a Square, the player's. */
function facingOf(scope: Scope, from: Term, at: Range): Term {
  if (scope.builder.model.players.length === 0) {
    throw new Mistake(
      'unknown-name',
      scope.span(at),
      'With no players nothing says which way is forward. Say "up" or "down".',
    );
  }
  const first = scope.referents.find(({ term }) => term === from);
  const isOwned = from.kind === 'first' ? from.variable.piece : first?.nouns.includes('piece');
  return isOwned ? property(from, PIECE_OWNER) : scope.player();
}

/** With no board, and for a number, "above", "below" and "between" compare. */
function isCompared(scope: Scope, { term }: Subject): boolean {
  return !scope.builder.model.board || scope.typeOf(term) === NUMBER;
}

function isUpright(way: Path): way is Path & { kind: 'steps' } {
  return way.kind === 'steps' && (way.direction === 'up' || way.direction === 'down');
}

function compared(comparison: Comparison, other: Phrase, at: Range): Predicate {
  return { kind: 'compare', comparison, phrase: other, at };
}

/** With a `count`, so many steps along a line. */
export function lying(
  parts: { path: Path; from: Phrase; facing?: Phrase; count?: Phrase },
  at: Range,
): Predicate {
  const { path: way, facing: viewer, count } = parts;
  return relation(at, parts, (scope, subject, box) => {
    if (isUpright(way) && isCompared(scope, subject))
      return bindPredicate(
        scope,
        subject.term,
        compared(way.direction === 'up' ? '>' : '<', parts.from, at),
        box,
        subject.at,
      );
    if (way.kind === 'sight') needPieces(scope, at);
    const counts = count?.kind === 'list' ? count.items : count && [count];
    const board = scope.builder.board(scope.span(at));
    const isRelative = way.kind !== 'leap' && way.direction.endsWith('ward') && !isOneRow(board);
    ofSquares(scope, parts.from, box, (from) => {
      const facing =
        isRelative && (viewer ? bindObject(scope, viewer, PLAYER, box) : facingOf(scope, from, at));
      const found: Formula = {
        kind: 'path',
        from,
        to: squareOf(scope, subject),
        path: way,
        ...(facing && { facing }),
      };
      return counts
        ? or(...counts.map((each) => counted(found, bindNumber(scope, each, box), board)))
        : found;
    });
  });
}

/** So many steps along a line, where the number is worked out in play. A ring may be gone round several times. */
function counted(line: FormulaOf<'path'>, count: Term, board: Board): Formula {
  const { from, to, path } = line;
  const measure = (name: Measure, ...args: Term[]): Term => ({ kind: 'measure', measure: name, args });
  const sum = (left: Term, operator: Operator, right: Term): Term => ({
    kind: 'arithmetic',
    operator,
    left,
    right,
  });
  if (board.shape !== 'ring' || path.kind === 'leap')
    return or(
      and(line, equal(measure('distance', from, to), count)),
      and(equal(to, from), equal(count, constant(0))),
    );
  const gap = sum(measure('column', to), 'minus', measure('column', from));
  const ways = STEPS.ring[path.direction].map(([x]) =>
    equal(sum(sum(gap, x > 0 ? 'minus' : 'plus', count), 'modulo', constant(board.columns)), constant(0)),
  );
  return and(not(equal(from, constant(null))), or(...ways));
}

export function near(comparison: Comparison, steps: Phrase, of: Phrase, at: Range): Predicate {
  return relation(at, [steps, of], (scope, subject, box) => {
    const right = bindNumber(scope, steps, box);
    ofSquares(scope, of, box, (other) => {
      const square = squareOf(scope, subject);
      const left: Term = { kind: 'measure', measure: 'distance', args: [other, square] };
      return and({ kind: 'compare', comparison, left, right }, not(equal(square, other)));
    });
  });
}

function between([one, other]: [Phrase, Phrase], at: Range): Predicate {
  return relation(at, [one, other], (scope, subject, box) => {
    if (isCompared(scope, subject)) {
      for (const bound of [compared('>=', one, at), compared('<=', other, at)])
        bindPredicate(scope, subject.term, bound, box, subject.at);
      return;
    }
    const from = bindObject(scope, one, scope.builder.squares().name, box);
    ofSquares(scope, other, box, (to) => ({ kind: 'between', square: squareOf(scope, subject), from, to }));
  });
}

export const PATH_WORDINGS = [
  wording(
    'place',
    'next to|adjacent to',
    'One step away: in any of eight directions, unless one is named.',
    form`${path} ${phrase} ${forPlayer}`(([found, from, facing], at) =>
      from.kind === 'arithmetic' && !isUpright(found) ? undefined : lying({ path: found, from, facing }, at),
    ),
  ),
  wording(
    'place',
    'steps',
    'Exactly so far, whatever lies between: `two steps forward from S`, `1 or 2 steps diagonally from S`.',
    form`${oneOf(value, phrases.list)} step|steps ${anyWay} [away] from ${phrase} ${forPlayer}`(
      ([count, direction, from, facing], at) =>
        lying({ path: { kind: 'line', direction }, count, from, facing }, at),
      0.3,
    ),
  ),
  wording(
    'place',
    'within|at distance',
    'At most, or exactly, so many steps away, which need not be in one line: `within 2 steps of S`.',
    form`${wordings({ 'at [a] distance [of]': '=', within: '<=' })} ${value} [step|steps] of|from ${phrase}`(
      ([comparison, steps, of], at) => near(comparison, steps, of, at),
    ),
  ),
  wording(
    'place',
    'between',
    'Strictly between two cells, on a straight line. Of a number, from the one to the other.',
    form`between ${value} and ${value}`(between),
  ),
  ...glossed('defined', {
    'in front of|behind|beside|left of|right of': 'One step that way, as are `above` and `below`.',
    somewhere: 'Any distance that way: `somewhere behind S`.',
    'a leap of': 'So far one way and so far the other, in any orientation: `a leap of 1 by 2 from S`.',
    'in sight of': 'In a straight line, with no piece between.',
    'in line with': 'In a straight line, whatever lies between.',
    orthogonally: 'Along a row or a column.',
    diagonally: 'Along a diagonal. It can go before `forward`, `backward`, `up` or `down`.',
    'sideways|horizontally': 'Along a row.',
    vertically: 'Along a column.',
    'forward|backward|ahead': 'From a piece, as its owner faces; from a cell, as the player faces.',
  }),
  wording(
    'action',
    'step forward',
    '`Moves their pawn one step forward` is a move to the cell that lies so.',
    form`${verbWords} ${optional(value)} ${stride} ${optional(form`to ${described}`(([to]) => to))}`(
      ([verb, moved, way, to], at) => {
        const modifier = lying({ path: way, from: { kind: 'pronoun', word: 'moved', at } }, at);
        const target = { ...(to ?? anyCell('the', at)), modifiers: [...(to?.modifiers ?? []), modifier] };
        return {
          verb,
          args: [...(moved ? [{ role: DIRECT, phrase: moved }] : []), { role: 'to', phrase: target }],
          at,
        };
      },
    ),
  ),
];

export function wayText(direction: Direction): string {
  return direction === 'any' ? 'in any direction' : direction;
}

function pathText(way: Path): string {
  if (way.kind === 'leap') return `a leap of ${way.across} by ${way.along} from`;
  const direction = way.direction === 'any' ? '' : `${way.direction} `;
  if (way.kind === 'steps') return `${way.steps} ${way.steps === 1 ? 'step' : 'steps'} ${direction}from`;
  return `${direction}${way.kind === 'sight' ? 'in sight of' : 'in line with'}`;
}

export function pathEnglish(say: Saying, { from, to, path: way, facing }: FormulaOf<'path'>): string {
  return `${say.term(to)} is ${pathText(way)} ${say.term(from)}${facing ? ` as seen by ${say.term(facing)}` : ''}`;
}
