import { NUMBER, PLAYER, TRUTH } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { constant, equal, or, type Term } from '../../charts/model/query.ts';
import { bindPart, isThing, numberOf } from './names.ts';
import { bindAdjective, classOf, forItems, introduce, quantify, restrict } from './phrases.ts';
import { bindAt, isDescription } from './places.ts';
import { unknownName } from '../text/mistake.ts';
import { sameName } from '../declare/model-builder.ts';
import type { Box } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Described, Phrase } from '../parse/syntax.ts';

/** What "is" can say: that two things are one, or that one fits a description or an adjective. */

export function bindIs(scope: Scope, subject: Term, phrase: Phrase, box: Box, subjectAt: Range): void {
  const { builder } = scope;
  const type = scope.typeOf(subject);
  if (phrase.kind === 'list')
    return forItems(scope, phrase, box, (item, inner) => bindIs(scope, subject, item, inner, subjectAt));
  if (isDescription(scope, phrase)) {
    if (classOf(scope, phrase) === type && (type !== PLAYER || isThing(scope, subject)))
      return restrict(scope, subject, phrase, box);
    const kinds = kindsOf(phrase);
    if (kinds) return void box.conditions.push(or(...kinds.map((kind) => equal(subject, kind))));
    return void box.conditions.push(
      scope.test((inner) =>
        equate(scope, subject, introduce(scope, phrase, inner), inner, subjectAt, phrase.at),
      ),
    );
  }
  const word = adjectiveIn(scope, subject, phrase);
  if (word !== undefined) return void box.conditions.push(bindAdjective(scope, subject, word, phrase.at));
  if (phrase.kind === 'stripe') return bindAt(scope, subject, phrase, box, subjectAt);
  refuseUndeclaredValue(scope, subject, phrase);
  quantify(scope, phrase, 'value', box, (value, inner) => {
    const counted = scope.typeOf(value) === NUMBER && isThing(scope, subject) && !builder.model.board;
    const truth = scope.typeOf(value) === TRUTH && isThing(scope, subject);
    const left = truth
      ? bindPart(scope, subject, 'state', subjectAt)
      : counted
        ? numberOf(scope, subject, subjectAt)
        : subject;
    equate(
      scope,
      left,
      scope.typeOf(left) === NUMBER ? numberOf(scope, value, phrase.at) : value,
      inner,
      subjectAt,
      phrase.at,
    );
  });
}

function equate(scope: Scope, left: Term, right: Term, box: Box, leftAt: Range, rightAt: Range): void {
  scope.agree(left, right, leftAt, rightAt);
  box.conditions.push(
    equal(left, right.kind === 'constant' ? { ...right, span: scope.span(rightAt) } : right),
  );
}

/** "A queen", as a value rather than as a piece on the board. */
export function kindsOf(phrase: Described): Term[] | undefined {
  const plain =
    phrase.modifiers.length === 0 && phrase.adjectives.length === 0 && !phrase.possessor && !phrase.label;
  return plain && phrase.nouns.every(({ sort }) => sort === 'kind')
    ? phrase.nouns.map(({ name }) => constant(name))
    : undefined;
}

/** The word in "S is empty" or "the lamp turns on", which describes an object rather than naming another. */
export function adjectiveIn(scope: Scope, subject: Term, phrase: Phrase): string | undefined {
  const type = scope.typeOf(subject);
  const isObject = scope.builder.classNamed(type)?.declared === true || isThing(scope, subject);
  const quotedWord = phrase.kind === 'literal' && typeof phrase.value === 'string' ? phrase.value : undefined;
  const word = phrase.kind === 'name' && !phrase.article ? phrase.words.join(' ') : quotedWord;
  if (!isObject || word === undefined || scope.labelled(word) || scope.builder.typeOf(word) === type)
    return undefined;
  const namesValue =
    phrase.kind === 'name' &&
    phrase.words.length > 1 &&
    (scope.labelled(phrase.words[0]) ?? scope.builder.classOf(phrase.words[0]));
  const isValue = !isThing(scope, subject) && !scope.builder.vocabulary.adjectives.has(word);
  return namesValue || isValue || (quotedWord !== undefined && !isThing(scope, subject)) ? undefined : word;
}

/** A bare word must be one of a property's declared values. A quoted one is only warned about. */
export function refuseUndeclaredValue(scope: Scope, place: Term, phrase: Phrase): void {
  if (place.kind !== 'property' || phrase.kind !== 'name' || phrase.article || phrase.words.length > 1)
    return;
  const { name, values } = scope.builder.property(place.property);
  const [word] = phrase.words;
  if (
    !values ||
    values.some((value) => sameName(value, word)) ||
    scope.labelled(word) ||
    scope.builder.unownedProperty(word)
  )
    return;
  throw unknownName(
    scope.span(phrase.at),
    word,
    `The ${name} is never "${word}".`,
    values,
    `It can be ${listed(values, 'or')}.`,
  );
}
