import type { ValueType, PileSort } from '../../charts/model/model.ts';
import { pilesOf, pileSort } from '../../charts/model/piles.ts';
import {
  equal,
  type Term,
  type Variable,
  type Formula,
  property,
  type Message,
  conjuncts,
  type Operator,
  constant,
  and,
  not,
  PUT,
  or,
} from '../../charts/model/query.ts';
import { includes, freeVariables } from '../../charts/model/walk.ts';
import type { Phrase } from '../parse/syntax.ts';
import { plural, singular } from '../text/inflection.ts';
import { unknownName } from '../text/mistake.ts';
import type { Range } from '../text/sentences.ts';
import { Scope } from './scope.ts';
import { WORD } from '../../charts/model/values.ts';

/** Tests of the things that lie in piles. */

export function isPiled(scope: Scope, type: ValueType): boolean {
  return pilesOf(scope.builder.model, type).length > 0;
}

/** Whether a phrase speaks of things that lie in piles. */
export function namesPiled(scope: Scope, phrase: Phrase): boolean {
  if (phrase.kind === 'list') return phrase.items.every((item) => namesPiled(scope, item));
  if (phrase.kind === 'described') return isPiled(scope, phrase.nouns[0].name);
  return isPiled(
    scope,
    scope.builder.classOf(phrase.kind === 'name' ? phrase.words.join(' ') : '')?.name ?? '',
  );
}

/** The pile that a term stands for. A player stands for their hand, which is the first such pile of theirs. */
export function asPile(
  scope: Scope,
  holder: Term,
  things: ValueType,
  at: Range,
): { pile: Term; sort: PileSort } {
  const type = scope.typeOf(holder);
  const sorts = pilesOf(scope.builder.model, things);
  const own = sorts.find((sort) => sort.class === type);
  if (own) return { pile: holder, sort: own };
  const sort = sorts.find(({ belongs }) => belongs && scope.builder.property(belongs.as).owner === type);
  if (sort?.belongs) return { pile: property(holder, sort.belongs.as), sort };
  const known = sorts.map((each) => each.class);
  const { text } = scope.span(at);
  throw unknownName(
    scope.span(at),
    text.replace(/^the /i, ''),
    `"${text}" is no pile of ${plural(things)}.`,
    known,
    `Declare it, as in "The table is a face-up pile of ${plural(things)}."`,
  );
}

export function liesIn(scope: Scope, thing: Term, holder: Term, at: Range): Formula {
  const { pile, sort } = asPile(scope, holder, scope.typeOf(thing), at);
  return equal(property(thing, sort.place), pile);
}

/** "In hand" is in the player's, and "in hands" in anyone's. */
export function holderIn(scope: Scope, phrase: Phrase): Phrase {
  const isBare =
    phrase.kind === 'described' && phrase.determiner === 'none' && !phrase.possessor && !phrase.label;
  const { word } = scope.sentence.tokens[phrase.at[1] - 1];
  if (isBare && singular(word) !== word) return { ...phrase, determiner: 'any' };
  const { belongs } = (isBare && pileSort(scope.builder.model, phrase.nouns[0].name)) || {};
  const owner: Phrase = { kind: 'pronoun', word: 'they', at: phrase.at };
  return belongs
    ? { kind: 'part', owner, name: scope.builder.property(belongs.as).name, at: phrase.at }
    : phrase;
}

/** How many match. For all that a pile holds, that is its size, which everyone may know. */
export function countOf(scope: Scope, { variable, where }: { variable: Variable; where: Formula }): Term {
  const { left, right } = where.kind === 'compare' && where.comparison === '=' ? where : {};
  const sort = right && pileSort(scope.builder.model, scope.typeOf(right));
  const isWhole =
    sort && left?.kind === 'property' && left.owner === variable && left.property === sort.place;
  return isWhole && !includes(freeVariables(right), variable)
    ? property(right, sort.size)
    : { kind: 'count', variable, where };
}

/** For a test of how many things one pile holds: a thing's coming or going that makes it true. */
export function resizing(
  scope: Scope,
  { binds, where }: { binds: Variable[]; where: Formula },
): Omit<Message, 'span'> | undefined {
  const [only, ...more] = conjuncts(where);
  const test = only?.kind === 'not' ? only.part : only;
  if (more.length > 0 || test?.kind !== 'compare' || test.left.kind !== 'property') return undefined;
  const { left: size, right } = test;
  const sort = scope.builder.model.piles?.find((each) => each.size === size.property);
  if (!sort || right.kind !== 'constant') return undefined;
  const thing = scope.variable(`the ${sort.of}`, sort.of);
  const [from, to] = ['source', 'target'].map((name) => scope.variable(`the ${name}`, WORD));
  const changed = (here: Term, there: Term, operator: Operator): Formula => {
    const before: Formula = {
      ...test,
      left: { kind: 'arithmetic', operator, left: size, right: constant(1) },
    };
    return and(equal(here, size.owner), not(equal(there, size.owner)), only === test ? not(before) : before);
  };
  return {
    verb: PUT,
    sender: thing,
    args: [
      { role: 'from', term: from },
      { role: 'to', term: to },
    ],
    binds: [thing, from, to, ...binds],
    where: and(where, or(changed(to, from, 'minus'), changed(from, to, 'plus'))),
  };
}
