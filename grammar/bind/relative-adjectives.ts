import { PIECE_OWNER } from '../../charts/model/model.ts';
import { and, constant, equal, not, property, type Formula, type Term } from '../../charts/model/query.ts';
import { type Direction } from '../../charts/model/board.ts';
import { Mistake } from '../text/mistake.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';

/** The board's adjectives whose meaning depends on who is moving, or from where. */

const NEIGHBOURS = new Map<string, Direction>([
  ['adjacent', 'any'],
  ['neighbouring', 'any'],
  ['neighboring', 'any'],
  ['orthogonally adjacent', 'orthogonally'],
  ['diagonally adjacent', 'diagonally'],
]);

export const RELATIVE_ADJECTIVES = ['friendly', 'enemy', 'opposing', ...NEIGHBOURS.keys()];

export function relativeAdjective(scope: Scope, square: Term, word: string, at: Range): Formula | undefined {
  const direction = NEIGHBOURS.get(word);
  if (direction)
    return {
      kind: 'path',
      from: origin(scope, square, at),
      to: square,
      path: { kind: 'steps', direction, steps: 1 },
    };
  if (!RELATIVE_ADJECTIVES.includes(word) || scope.builder.model.pieces.length === 0) return undefined;
  const [owner, player] = [property(square, PIECE_OWNER), scope.player()];
  if (word === 'friendly') return equal(owner, player);
  return scope.builder.model.players.length === 2
    ? equal(owner, { kind: 'measure', measure: 'opponent', args: [player] })
    : and(not(equal(owner, player)), not(equal(owner, constant(null))));
}

/** The one other Square or piece that the sentence has named. */
function origin(scope: Scope, square: Term, at: Range): Term {
  const others = new Set(
    scope.referents.flatMap(({ term }) =>
      term !== square && scope.typeOf(term) === scope.typeOf(square) ? [term] : [],
    ),
  );
  const [only] = others;
  if (others.size === 1) return only;
  const span = scope.span(at);
  throw new Mistake(
    'ambiguous',
    span,
    `"${span.text}" does not say next to what. Name it, as in "next to S".`,
  );
}
