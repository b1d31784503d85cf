import { NUMBER, PIECE_OWNER, PLAYER, WORD } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { constant, equal, not, or, property, type Formula, type Term } from '../../charts/model/query.ts';
import { bindOutdoing } from './amounts.ts';
import { bindIs } from './equality.ts';
import { bindPart, numberOf } from './names.ts';
import { bindNumber, bindObject, forItems, locate, quantify } from './phrases.ts';
import { liesIn, namesPiled } from './piles.ts';
import { bindAt, bindHolds } from './places.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { UNSETTLED } from '../declare/model-builder.ts';
import type { Box } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Condition, Phrase, Predicate } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';
import { describeType } from '../declare/types.ts';

/** Adds what a condition says to a box. */
export function bindCondition(scope: Scope, condition: Condition, box: Box): void {
  const from = box.conditions.length;
  const test = (inner: Condition): Formula => scope.test((own) => bindCondition(scope, inner, own));
  switch (condition.kind) {
    case 'statement':
      bindStatement(scope, condition, box);
      break;
    case 'and':
    case 'or':
      if (condition.mixed) throw mixedJoiners(scope, condition.at);
      if (condition.kind === 'or') box.conditions.push(or(...condition.parts.map(test)));
      else for (const part of condition.parts) bindCondition(scope, part, box);
      break;
    case 'claim':
      box.conditions.push(test(condition.condition));
      break;
    case 'denial':
      box.conditions.push(not(test(condition.condition)));
      break;
    case 'exists':
      quantify(scope, asProperty(scope, condition.phrase), 'tested', box, (term, inner) => {
        const isUnset = equal(term, constant(null));
        const isDenied = condition.phrase.kind === 'described' && condition.phrase.determiner === 'no';
        if (term.kind === 'property' || term.kind === 'quantity')
          inner.conditions.push(isDenied ? isUnset : not(isUnset));
        else if (term.kind === 'constant')
          scope.expect(term, scope.builder.model.board?.class ?? NUMBER, condition.phrase.at);
      });
      break;
    case 'fact':
      condition.bind(scope, box);
      break;
    case 'whole':
      bindDefined(scope, [], condition, box);
  }
  locate(box, from, scope, condition.at);
}

/** "There is no winner" and "there is a current suit" speak of a property, where no class has the name. */
function asProperty(scope: Scope, phrase: Phrase): Phrase {
  if (phrase.kind !== 'described' || !['a', 'any', 'no'].includes(phrase.determiner)) return phrase;
  const [noun] = phrase.nouns;
  const words = [...phrase.adjectives, noun.name];
  const isName = words.length > 1 ? phrase.modifiers.length === 0 : noun.sort === 'unknown';
  return isName && scope.builder.unownedProperty(words.join(' '))
    ? { kind: 'name', words, article: true, at: phrase.at }
    : phrase;
}

function mixedJoiners(scope: Scope, at: Range): Mistake {
  const span = scope.span(at);
  const text = span.text.replace(/,?\s+(and|or)\s+/gi, ' $1 ').replace(/\s+/g, ' ');
  const bracketed = (joiner: string): string =>
    `(${text.split(new RegExp(` ${joiner} `, 'i')).join(`) ${joiner} (`)})`;
  const advice = 'Put a comma before the word that divides it, or use brackets.';
  return new Mistake(
    'ambiguous',
    span,
    `This can be read in two ways: (1) ${bracketed('or')}; (2) ${bracketed('and')}. ${advice}`,
  );
}

function bindStatement(
  scope: Scope,
  { subject, predicate, at }: Condition & { kind: 'statement' },
  box: Box,
): void {
  const outer = scope.busy;
  const say = (term: Term, inner: Box): void => {
    scope.busy = [...outer, term];
    if (term.kind === 'variable' && inner.variables.includes(term) && subject?.kind !== 'name')
      scope.subjects.add(term);
    bindPredicate(scope, term, predicate, inner, subject?.at ?? at);
    // A subject that "every" or "no" introduced is gone with its box.
    scope.lastSubject = inner === box || term.kind !== 'variable' ? term : undefined;
    scope.busy = outer;
  };
  if (subject) quantify(scope, subject, 'tested', box, say);
  else if (scope.lastSubject) say(scope.lastSubject, box);
  else throw new Mistake('syntax', scope.span(at), 'This part has no subject. Say what it is about.');
}

export function bindPredicate(
  scope: Scope,
  subject: Term,
  predicate: Predicate,
  box: Box,
  subjectAt = predicate.at,
): void {
  const { at } = predicate;
  const add = (formula: Formula, to = box): void => void to.conditions.push(formula);
  const square = (): Term => scope.expect(subject, scope.builder.squares(scope.span(at)).name, subjectAt);
  switch (predicate.kind) {
    case 'is':
      return bindIs(scope, subject, predicate.phrase, box, subjectAt);
    case 'outdoes':
      return bindOutdoing(scope, subject, predicate, box);
    case 'relation':
      return predicate.bind(scope, { term: subject, at: subjectAt }, box);
    case 'alike':
      return quantify(scope, predicate.phrase, 'thing', box, (other, inner) => {
        for (const name of predicate.names)
          add(equal(bindPart(scope, subject, name, at), bindPart(scope, other, name, at)), inner);
      });
    case 'holds':
      if (!namesPiled(scope, predicate.phrase)) return bindHolds(scope, square(), predicate.phrase, box);
      return quantify(scope, predicate.phrase, 'thing', box, (thing, inner) =>
        add(liesIn(scope, thing, subject, subjectAt), inner),
      );
    case 'at':
      return bindAt(scope, subject, predicate.phrase, box, subjectAt);
    case 'has': {
      const { phrase } = predicate;
      if (phrase.kind === 'list')
        return forItems(scope, phrase, box, (item, inner) =>
          bindPredicate(scope, subject, { ...predicate, phrase: item }, inner, subjectAt),
        );
      const type = scope.typeOf(subject);
      const isOwned =
        phrase.kind === 'described' &&
        type === PLAYER &&
        scope.builder.propertyOf(phrase.nouns[0].name, 'owner');
      // "Has no Cards in their hand" says the place twice.
      const isPlaced = phrase.kind === 'described' && phrase.modifiers.some(({ kind }) => kind === 'at');
      if (namesPiled(scope, phrase) && !isOwned)
        return isPlaced
          ? quantify(scope, phrase, 'thing', box, () => {})
          : bindPredicate(scope, subject, { ...predicate, kind: 'holds' }, box, subjectAt);
      if (phrase.kind !== 'described' || (type !== PLAYER && !scope.builder.figure(type, 'class')))
        return bindHolds(scope, square(), phrase, box);
      if (phrase.determiner === 'every')
        scope.refuse(
          phrase.at,
          'is no amount that one can have. Give a number, or say "all of their … are …".',
        );
      const possessor: Phrase = { kind: 'pronoun', word: 'they', at: subjectAt };
      scope.substitutes.set(possessor, { kind: 'bound', term: subject });
      return quantify(scope, { ...phrase, possessor }, 'thing', box, () => {});
    }
    case 'compare': {
      const left = scope.expect(numberOf(scope, subject, subjectAt), NUMBER, subjectAt);
      return quantify(scope, predicate.phrase, 'tested', box, (other, inner) => {
        const right = scope.expect(numberOf(scope, other, predicate.phrase.at), NUMBER, predicate.phrase.at);
        add({ kind: 'compare', comparison: predicate.comparison, left, right }, inner);
      });
    }
    case 'range': {
      const [low, high] = [predicate.from, predicate.to].map((end) => bindNumber(scope, end, box));
      return add({ kind: 'range', value: scope.expect(subject, NUMBER, subjectAt), low, high });
    }
    case 'defined':
      return bindDefined(scope, [{ term: subject, at: subjectAt }], predicate, box);
    case 'can': {
      needPlayer(scope, subject, subjectAt, at);
      const { move: action, otherwise, after: outcome } = predicate;
      if (!action) return add({ kind: 'legal', player: subject, except: scope.ownVerb || undefined });
      return scope.within(() => {
        const move = scope.context.bindMove(scope, action);
        const after = outcome && scope.test((inner) => bindCondition(scope, outcome, inner));
        add({
          kind: 'legal',
          player: subject,
          move,
          ...(otherwise && { otherwise }),
          ...(after && { after }),
        });
      });
    }
    case 'parity': {
      const left = scope.expect(numberOf(scope, subject, subjectAt), NUMBER, subjectAt);
      return add(
        equal(
          { kind: 'arithmetic', operator: 'modulo', left, right: constant(2) },
          constant(predicate.remainder),
        ),
      );
    }
    case 'whose':
      return bindPredicate(scope, bindPart(scope, subject, predicate.name, at), predicate.predicate, box);
    case 'such':
      return bindCondition(scope, predicate.condition, box);
    case 'not': {
      const denied = isBareMove(scope, predicate.predicate)
        ? { kind: 'can' as const, at }
        : predicate.predicate;
      return add(not(scope.test((inner) => bindPredicate(scope, subject, denied, inner, subjectAt))));
    }
  }
}

/** "Cannot move", with no more said, is "has no legal move". */
function isBareMove(scope: Scope, predicate: Predicate): boolean {
  const move = predicate.kind === 'can' && !scope.isFirstEdition ? predicate.move : undefined;
  return (
    move !== undefined && verbKey(move.verb) === verbKey('move') && move.args.length === 0 && !move.where
  );
}

export function needPlayer(scope: Scope, subject: Term, subjectAt: Range, at: Range): void {
  if (scope.typeOf(subject) === PLAYER) return;
  const { text } = scope.span(at);
  const templates = [...scope.builder.vocabulary.templates.values()].flat().map(({ id }) => id.split(' ')[1]);
  const problem = `Nothing says when ${scope.span(subjectAt).text} "${text}", and only a player has moves.`;
  throw unknownName(
    scope.span(at),
    text.split(/\s+/)[1] ?? text,
    problem,
    templates.filter(Boolean),
    'Define it in a sentence with "if".',
  );
}

function bindDefined(
  scope: Scope,
  subjects: { term: Term; at: Range }[],
  use: (Predicate & { kind: 'defined' }) | (Condition & { kind: 'whole' }),
  box: Box,
): void {
  const all = scope.context.signatures.get(use.template.id) ?? [];
  const type = subjects[0] && scope.typeOf(subjects[0].term);
  // What only a player can be, such as in check, is said of a piece's owner.
  if (
    subjects[0]?.term.kind === 'variable' &&
    subjects[0].term.piece &&
    all.every(({ slots }) => slots[0] === PLAYER)
  )
    return bindDefined(scope, [{ ...subjects[0], term: property(subjects[0].term, PIECE_OWNER) }], use, box);
  const isPart = type !== undefined && scope.builder.figure(type, 'parts') !== undefined;
  const signature =
    all.find(({ slots }) => !type || type === WORD || type === UNSETTLED || slots[0] === type) ??
    all.find(({ slots }) => isPart && slots[0] === scope.builder.model.board?.class);
  if (!signature) {
    const span = scope.span(use.at);
    const wanted = listed(
      all.map(({ slots }) => describeType(slots[0])),
      'or',
    );
    throw new Mistake(
      'mismatch',
      span,
      `"${span.text}" is said of ${wanted}, not of ${describeType(type)}. Define it for this too, or change the subject.`,
    );
  }
  const player = use.for ? bindObject(scope, use.for, PLAYER, box) : scope.player();
  const fill = (terms: Term[], inner: Box): void => {
    const index = terms.length - subjects.length;
    if (index === use.args.length)
      return void inner.conditions.push({
        kind: 'defined',
        definition: signature.definition.id,
        args: [player, ...terms],
      });
    const [phrase, slot] = [use.args[index], signature.slots[terms.length]];
    if (phrase)
      return quantify(scope, phrase, 'thing', inner, (term, own) =>
        fill([...terms, scope.expect(term, slot, phrase.at)], own),
      );
    const anything = scope.variable(`the ${slot}`, slot);
    inner.variables.push(anything);
    fill([...terms, anything], inner);
  };
  fill(
    subjects.map(({ term, at }) => scope.expect(term, signature.slots[0], at)),
    box,
  );
}
