import { KIND, PIECE_KIND, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import { nearestName } from '../../charts/model/names.ts';
import { constant, equal, not, property, type Term } from '../../charts/model/query.ts';
import { bindTerm, classOf, forItems, isOne, isPiece, quantify, restrict } from './phrases.ts';
import { declareStandardRegion } from '../declare/game.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName } from '../declare/model-builder.ts';
import type { Box } from './box.ts';
import { holderIn, liesIn, isPiled } from './piles.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Described, Phrase } from '../parse/syntax.ts';

/** Tests of where a thing is, and of what a Square holds. */

export function needPieces(scope: Scope, at: Range): void {
  if (scope.builder.classNamed(KIND)) return;
  throw new Mistake(
    'unknown-name',
    scope.span(at),
    'This needs pieces. Declare them: "The pieces are king and pawn."',
  );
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
  if (phrase.kind === 'described' && phrase.amount && isPiece(phrase) && !scope.isFirstEdition)
    return quantify(scope, phrase, 'thing', box, (held, inner) => inner.conditions.push(equal(held, square)));
  if (isDescription(scope, phrase) && isPiece(phrase)) return restrict(scope, square, phrase, box);
  const held = bindTerm(scope, phrase, 'thing', box);
  if (scope.typeOf(held) === KIND) box.conditions.push(equal(property(square, PIECE_KIND), held));
  else box.conditions.push(equal(square, scope.expect(held, scope.typeOf(square), phrase.at)));
}

/** The region that a phrase names, if it does. */
export function regionOf(scope: Scope, phrase: Phrase): string | undefined {
  const { builder } = scope;
  const name = phrase.kind === 'name' ? phrase.words.join(' ') : '';
  if (builder.model.board && !builder.regions.has(name))
    declareStandardRegion(builder, scope.span(phrase.at), name);
  return builder.regions.get(name)?.name;
}

/** A player, or the owner of a piece. */
export function bindSide(scope: Scope, phrase: Phrase, box?: Box): Term {
  const term = bindTerm(scope, phrase, 'thing', box);
  return scope.typeOf(term) === scope.builder.model.board?.class
    ? property(term, PIECE_OWNER)
    : scope.expect(term, PLAYER, phrase.at);
}

export function bindAt(scope: Scope, subject: Term, phrase: Phrase, box: Box, subjectAt: Range): void {
  if (isPiled(scope, scope.typeOf(subject)))
    return quantify(scope, holderIn(scope, phrase), 'thing', box, (holder, inner) =>
      inner.conditions.push(liesIn(scope, subject, holder, phrase.at)),
    );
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
    // "The last rank" is the far one for whoever the sentence is about.
    const isRelative =
      phrase.isOrdinal &&
      scope.builder.model.players.length === 2 &&
      !scope.isFirstEdition &&
      (measure === 'rank' ||
        (measure === 'row' && phrase.index < 0 && scope.context.verbs.travelling.size > 0));
    if (possessor && measure === 'column')
      scope.refuse(possessor.at, 'has no columns of their own. Name the column by its number or letter.');
    const player =
      measure === 'column'
        ? undefined
        : possessor
          ? bindSide(scope, possessor, box)
          : isRelative
            ? scope.viewer(square)
            : undefined;
    const place: Term = player
      ? { kind: 'measure', measure: 'rank', args: [square, player] }
      : { kind: 'measure', measure: measure === 'column' ? 'column' : 'row', args: [square] };
    return void box.conditions.push(equal(place, index));
  }
  if (phrase.kind === 'described' && (phrase.amount ? !isOne(phrase.amount) : phrase.determiner === 'every'))
    scope.refuse(
      phrase.at,
      'are several places, and a thing is in one. Count the places, or say "any of …".',
    );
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
