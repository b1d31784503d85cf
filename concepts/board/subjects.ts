import type { Formula, Term } from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import type { Box } from '../../grammar/bind/box.ts';
import { quantify } from '../../grammar/bind/phrases.ts';
import type { Scope, Subject } from '../../grammar/bind/scope.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';

/** The subject of a test, which must be a Square or something that stands on one. */
export function squareOf(scope: Scope, { term, at }: Subject): Term {
  if (scope.captured.has(term))
    scope.refuse(
      at,
      'has left the board by then. Name the place: "when a piece is captured on a Square T, …".',
    );
  return scope.expect(term, squareClass(scope, at), at);
}

/** Says something of a Square, or of each, some or none of several. */
export function ofSquares(scope: Scope, phrase: Phrase, box: Box, say: (square: Term) => Formula): void {
  quantify(scope, phrase, 'thing', box, (term, inner) =>
    inner.conditions.push(say(squareOf(scope, { term, at: phrase.at }))),
  );
}

export function isSquare(scope: Scope, term: Term): boolean {
  return scope.typeOf(term) === scope.builder.model.board?.class;
}
