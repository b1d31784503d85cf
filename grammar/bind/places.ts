import { STEPS, type Board } from '../../charts/model/board.ts';
import { KIND, NUMBER, PIECE_KIND, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import { nearestName } from '../../charts/model/names.ts';
import {
  and,
  constant,
  equal,
  not,
  or,
  property,
  type Formula,
  type Measure,
  type Operator,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { bindPart } from './names.ts';
import {
  bindNumber,
  bindObject,
  bindTerm,
  classOf,
  forItems,
  isPiece,
  matches,
  quantify,
  restrict,
} from './phrases.ts';
import { declareEdge } from '../declare/game.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName } from '../declare/model-builder.ts';
import type { Box, Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Described, Line, Phrase } from '../parse/syntax.ts';

/** Tests of where a thing is, and of what a Square holds. */

export function needPieces(scope: Scope, at: Range): void {
  if (scope.builder.classNamed(KIND)) return;
  throw new Mistake(
    'unknown-name',
    scope.span(at),
    'This needs pieces. Declare them: "The pieces are king and pawn."',
  );
}

/** Forward from a piece is its owner's forward; from a Square, the player's. */
export function facingOf(scope: Scope, from: Term, at: Range): Term {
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

/** Whether a description says what something is like, rather than which one it is. */
export function isDescription(scope: Scope, phrase: Phrase): phrase is Described {
  if (phrase.kind !== 'described' || phrase.amount || (phrase.label && scope.labelled(phrase.label)))
    return false;
  if (phrase.label && scope.builder.classOf(phrase.label)) return false;
  return ['a', 'any', 'other'].includes(phrase.determiner) || (phrase.determiner === 'none' && !phrase.label);
}

export function bindHolds(scope: Scope, square: Term, phrase: Phrase, box: Box): void {
  needPieces(scope, phrase.at);
  if (phrase.kind === 'list')
    return forItems(scope, phrase, box, (item, inner) => bindHolds(scope, square, item, inner));
  if (phrase.kind === 'literal' && phrase.value === null)
    return void box.conditions.push(equal(property(square, PIECE_KIND), constant(null)));
  if (phrase.kind === 'described' && phrase.determiner === 'no') {
    return void box.conditions.push(
      not(scope.test((inner) => bindHolds(scope, square, { ...phrase, determiner: 'a' }, inner))),
    );
  }
  if (isDescription(scope, phrase) && isPiece(phrase)) return restrict(scope, square, phrase, box);
  const held = bindTerm(scope, phrase, 'thing', box);
  if (scope.typeOf(held) === KIND) box.conditions.push(equal(property(square, PIECE_KIND), held));
  else box.conditions.push(equal(square, scope.expect(held, scope.typeOf(square), phrase.at)));
}

/** The region that a phrase names, if it does. */
export function regionOf(scope: Scope, phrase: Phrase): string | undefined {
  const { builder } = scope;
  const name = phrase.kind === 'name' ? phrase.words.join(' ') : '';
  if (sameName(name, 'edge') && builder.model.board && !builder.regions.has(name))
    declareEdge(builder, scope.span(phrase.at));
  return builder.regions.get(name)?.name;
}

export function bindAt(scope: Scope, subject: Term, phrase: Phrase, box: Box, subjectAt: Range): void {
  const region = regionOf(scope, phrase);
  if (!region) refuseMisspeltPlace(scope, phrase);
  const squares = scope.builder.squares(scope.span(phrase.at));
  const square = scope.expect(subject, squares.name, subjectAt);
  if (region) return void box.conditions.push({ kind: 'region', square, region });
  if (phrase.kind === 'list')
    return forItems(scope, phrase, box, (item, inner) => bindAt(scope, square, item, inner, subjectAt));
  if (phrase.kind === 'name' && sameName(phrase.words.join(' '), 'board')) return;
  if (phrase.kind === 'stripe') {
    const { measure, possessor } = phrase;
    const { columns = 0, rows = 0 } = scope.builder.model.board ?? {};
    const index = constant(phrase.index > 0 ? phrase.index : measure === 'column' ? columns : rows);
    const player = possessor && measure !== 'column' ? bindObject(scope, possessor, PLAYER, box) : undefined;
    const place: Term = player
      ? { kind: 'measure', measure: 'rank', args: [square, player] }
      : { kind: 'measure', measure: measure === 'column' ? 'column' : 'row', args: [square] };
    return void box.conditions.push(equal(place, index));
  }
  if (isDescription(scope, phrase) && classOf(scope, phrase) === squares.name)
    return restrict(scope, square, phrase, box);
  quantify(scope, phrase, 'thing', box, (other, inner) =>
    inner.conditions.push(equal(square, scope.expect(other, squares.name, phrase.at))),
  );
}

/** "In chek" reads as a place, so a new name there is held against regions and the words of definitions. */
function refuseMisspeltPlace(scope: Scope, phrase: Phrase): void {
  const { builder } = scope;
  const name = phrase.kind === 'name' ? phrase.words.join(' ') : '';
  if (name.length < 3 || builder.classOf(name) || builder.vocabulary.names.has(name) || scope.labelled(name))
    return;
  const wordings = [...builder.vocabulary.templates.values()].flat().flatMap(({ id }) => id.split(' '));
  const known = [...builder.model.regions.map((region) => region.name), ...wordings];
  if (nearestName(name, known))
    throw unknownName(scope.span(phrase.at), name, `Nothing is called "${name}".`, known, '');
}

export function bindLine(scope: Scope, square: Term, { length, members, same }: Line, at: Range): Formula {
  const { variable, where } = matches(scope, members);
  scope.expect(variable, scope.typeOf(square), members.at);
  const alike: Formula[] = [];
  if (same !== undefined) {
    const [theirs, ours] = [variable, square].map((owner) => bindPart(scope, owner, same, at));
    alike.push(equal(theirs, ours));
    // Blank Squares do not share a mark.
    if (scope.typeOf(ours) !== NUMBER) alike.push(not(equal(ours, constant(null))));
  }
  return {
    kind: 'run',
    square,
    length: bindNumber(scope, length),
    member: variable,
    where: and(where, ...alike),
  };
}

/** What a group is connected through, if nothing else is said. */
export function holdingTheSame(scope: Scope, from: Term, at: Range): { variable: Variable; where: Formula } {
  needPieces(scope, at);
  const variable = scope.variable('the Square', scope.builder.squares().name);
  const parts = scope.builder.model.pieces.length > 1 ? [PIECE_KIND, PIECE_OWNER] : [PIECE_OWNER];
  return { variable, where: and(...parts.map((id) => equal(property(variable, id), property(from, id)))) };
}

/** So many steps along a line, where the number is worked out in play. A ring may be gone round several times. */
export function counted(line: Formula & { kind: 'path' }, count: Term, board: Board): Formula {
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
