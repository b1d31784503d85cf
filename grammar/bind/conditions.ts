import { isOneRow } from '../../charts/model/board.ts';
import { GAME, NUMBER, PIECE_KIND, PLAYER, WINNER, WORD } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import {
  and,
  constant,
  equal,
  not,
  or,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { bindOutdoing } from './amounts.ts';
import { bindIs } from './equality.ts';
import { bindPart, numberOf } from './names.ts';
import { bindNumber, bindObject, forItems, locate, matches, quantify } from './phrases.ts';
import { bindAt, bindHolds, bindLine, counted, facingOf, holdingTheSame, needPieces } from './places.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { UNSETTLED } from '../declare/model-builder.ts';
import type { Box, Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Condition, Phrase, Predicate } from '../parse/syntax.ts';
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
    case 'line':
      box.conditions.push(
        scope.test((inner) => {
          const square = scope.variable('the Square', scope.builder.squares(scope.span(condition.at)).name);
          inner.variables.push(square);
          inner.conditions.push(bindLine(scope, square, condition.line, condition.at));
        }),
      );
      break;
    case 'whole':
      bindDefined(scope, [], condition, box);
      break;
    case 'recurs':
      box.conditions.push({ kind: 'recurs', movesAgo: bindNumber(scope, condition.movesAgo, box) });
  }
  locate(box, from, scope, condition.at);
}

/** "There is no winner" speaks of a property, where no class has the name. */
function asProperty(scope: Scope, phrase: Phrase): Phrase {
  const noun =
    phrase.kind === 'described' && ['any', 'no'].includes(phrase.determiner) ? phrase.nouns[0] : undefined;
  return noun?.sort === 'unknown' && scope.builder.unownedProperty(noun.name)
    ? { kind: 'name', words: [noun.name], article: true, at: phrase.at }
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
  const squareClass = (): string => scope.builder.squares(scope.span(at)).name;
  const square = (): Term => scope.expect(subject, squareClass(), subjectAt);
  const eachSquare = (phrase: Phrase, say: (other: Term) => Formula): void =>
    quantify(scope, phrase, 'thing', box, (other, inner) =>
      add(say(scope.expect(other, squareClass(), phrase.at)), inner),
    );
  switch (predicate.kind) {
    case 'is':
      return bindIs(scope, subject, predicate.phrase, box, subjectAt);
    case 'outdoes':
      return bindOutdoing(scope, subject, predicate, box);
    case 'near': {
      const right = bindNumber(scope, predicate.steps, box);
      return eachSquare(predicate.phrase, (other) => {
        const left: Term = { kind: 'measure', measure: 'distance', args: [other, square()] };
        return and(
          { kind: 'compare', comparison: predicate.comparison, left, right },
          not(equal(square(), other)),
        );
      });
    }
    case 'alike':
      return quantify(scope, predicate.phrase, 'thing', box, (other, inner) => {
        for (const name of predicate.names)
          add(equal(bindPart(scope, subject, name, at), bindPart(scope, other, name, at)), inner);
      });
    case 'holds':
      return bindHolds(scope, square(), predicate.phrase, box);
    case 'at':
      return bindAt(scope, subject, predicate.phrase, box, subjectAt);
    case 'has': {
      const { phrase } = predicate;
      if (phrase.kind === 'list')
        return forItems(scope, phrase, box, (item, inner) =>
          bindPredicate(scope, subject, { ...predicate, phrase: item }, inner, subjectAt),
        );
      const type = scope.typeOf(subject);
      if (phrase.kind !== 'described' || (type !== PLAYER && !scope.builder.figure(type, 'class')))
        return bindHolds(scope, square(), phrase, box);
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
    case 'path': {
      const { path } = predicate;
      const way = path.kind === 'steps' ? path.direction : undefined;
      if (
        (way === 'up' || way === 'down') &&
        (!scope.builder.model.board || scope.typeOf(subject) === NUMBER)
      ) {
        // "Above" and "below" compare numbers too.
        return bindPredicate(
          scope,
          subject,
          { kind: 'compare', comparison: way === 'up' ? '>' : '<', phrase: predicate.from, at },
          box,
          subjectAt,
        );
      }
      if (path.kind === 'sight') needPieces(scope, at);
      const counts =
        predicate.count?.kind === 'list' ? predicate.count.items : predicate.count && [predicate.count];
      const board = scope.builder.board(scope.span(at));
      return eachSquare(predicate.from, (from) => {
        const isRelative = path.kind !== 'leap' && path.direction.endsWith('ward') && !isOneRow(board);
        const facing = !isRelative
          ? undefined
          : predicate.facing
            ? bindObject(scope, predicate.facing, PLAYER, box)
            : facingOf(scope, from, at);
        const found: Formula = { kind: 'path', from, to: square(), path, ...(facing && { facing }) };
        return counts
          ? or(...counts.map((count) => counted(found, bindNumber(scope, count, box), board)))
          : found;
      });
    }
    case 'between': {
      if (!scope.builder.model.board || scope.typeOf(subject) === NUMBER) {
        bindPredicate(
          scope,
          subject,
          { kind: 'compare', comparison: '>=', phrase: predicate.from, at },
          box,
          subjectAt,
        );
        return bindPredicate(
          scope,
          subject,
          { kind: 'compare', comparison: '<=', phrase: predicate.to, at },
          box,
          subjectAt,
        );
      }
      const from = bindObject(scope, predicate.from, squareClass(), box);
      return eachSquare(predicate.to, (to) => ({ kind: 'between', square: square(), from, to }));
    }
    case 'range': {
      const [low, high] = [predicate.from, predicate.to].map((end) => bindNumber(scope, end, box));
      return add({ kind: 'range', value: scope.expect(subject, NUMBER, subjectAt), low, high });
    }
    case 'run':
      return add(bindLine(scope, square(), predicate.line, at));
    case 'connected':
    case 'beyond':
      return eachSquare(predicate.to, (from) => {
        const { kind, direction, through } = predicate;
        const { variable, where } = through ? matches(scope, through) : holdingTheSame(scope, from, at);
        scope.expect(variable, squareClass(), through?.at ?? at);
        return { kind, from, to: square(), direction, member: variable, where };
      });
    case 'defined':
      return bindDefined(scope, [{ term: subject, at: subjectAt }], predicate, box);
    case 'can': {
      needPlayer(scope, subject, subjectAt, at);
      const move =
        predicate.move && scope.within(() => predicate.move && scope.context.bindMove(scope, predicate.move));
      return add(
        move
          ? { kind: 'legal', player: subject, move }
          : { kind: 'legal', player: subject, except: scope.ownVerb },
      );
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
    case 'sees':
      if (scope.isDefining) {
        const advice = 'A definition, or a sentence that says who sees what, has to test the board itself.';
        throw new Mistake(
          'circular',
          scope.span(at),
          `Only a rule, an example or a claim can ask what a player sees. ${advice}`,
        );
      }
      return quantify(scope, predicate.phrase, 'thing', box, (seen, inner) => {
        const player = scope.expect(subject, PLAYER, subjectAt);
        const id = seen.kind === 'variable' && seen.piece ? PIECE_KIND : undefined;
        add(
          seen.kind === 'property'
            ? { kind: 'sees', player, object: seen.owner, property: seen.property }
            : { kind: 'sees', player, object: seen, ...(id && { property: id }) },
          inner,
        );
      });
    case 'won':
      needPlayer(scope, subject, subjectAt, at);
      return add(equal(property(constant(scope.builder.spelling(GAME)), WINNER), subject));
    case 'whose':
      return bindPredicate(scope, bindPart(scope, subject, predicate.name, at), predicate.predicate, box);
    case 'such':
      return bindCondition(scope, predicate.condition, box);
    case 'not':
      return add(
        not(scope.test((inner) => bindPredicate(scope, subject, predicate.predicate, inner, subjectAt))),
      );
  }
}

function needPlayer(scope: Scope, subject: Term, subjectAt: Range, at: Range): void {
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
