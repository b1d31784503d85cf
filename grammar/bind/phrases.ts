import { NUMBER, PIECE_KIND, PIECE_OWNER, PLAYER, USER, type ValueType } from '../../charts/model/model.ts';
import { listed, nameKey } from '../../charts/model/names.ts';
import {
  and,
  constant,
  equal,
  exists,
  MOVER,
  not,
  or,
  property,
  type Formula,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { bindName, bindPart, numberOf, stateOf, unbound, type Use } from './names.ts';
import { stem } from '../text/inflection.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { UNSETTLED } from '../declare/model-builder.ts';
import { emptyBox, type Box } from './box.ts';
import { liesIn, countOf, isPiled } from './piles.ts';
import type { Referent, Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Described, Phrase } from '../parse/syntax.ts';

/**
 * The term for a phrase. With a box, in a test or a message to be matched, "a" and "any" introduce a variable;
 * with none, in something to be done, the phrase must be definite.
 */
export function bindTerm(scope: Scope, written: Phrase, use: Use, box?: Box): Term {
  const phrase = scope.substitutes.get(written) ?? written;
  if (phrase.kind === 'bound') return phrase.term;
  const numeric = (part: Phrase): Term => bindNumber(scope, part, box);
  switch (phrase.kind) {
    case 'literal':
      return { kind: 'constant', value: scope.builder.value(phrase.value), span: scope.span(phrase.at) };
    case 'name':
      return bindName(scope, phrase, use, box);
    case 'described':
      return bindDescribed(scope, phrase, box);
    case 'part':
      return bindPart(scope, bindOwner(scope, phrase.owner, box), phrase.name, phrase.at);
    case 'pronoun':
      return bindPronoun(scope, phrase.word, phrase.at);
    case 'arithmetic':
      return {
        kind: 'arithmetic',
        operator: phrase.operator,
        left: numeric(phrase.left),
        right: numeric(phrase.right),
      };
    case 'count':
      return countOf(scope, matches(scope, phrase.of));
    case 'pick':
      return { kind: phrase.kind, ...matches(scope, phrase.of) };
    case 'total': {
      const { variable, where } = matches(scope, phrase.of);
      const of = scope.expect(bindPart(scope, variable, phrase.name, phrase.at), NUMBER, phrase.at);
      return { kind: 'total', variable, where, of };
    }
    case 'measured':
      return phrase.bind(scope, box);
    case 'applied': {
      const [{ definition, slots }] = scope.context.signatures.get(phrase.template.id) ?? [];
      const args = phrase.args.map((arg, index) =>
        slots[index] === NUMBER ? numeric(arg) : bindObject(scope, arg, slots[index], box),
      );
      return { kind: 'quantity', definition: definition.id, args: [scope.player(), ...args] };
    }
    case 'whether':
      return {
        kind: 'whether',
        where: scope.test((inner) => scope.context.bindCondition(scope, phrase.condition, inner)),
      };
    case 'wildcard':
      return bindWildcard(scope, phrase, box);
    case 'list':
    case 'stripe': {
      const span = scope.span(phrase.at);
      throw new Mistake(
        'syntax',
        span,
        `"${span.text}" is several things, where one is needed. Name one, or say "every …".`,
      );
    }
  }
}

export function bindNumber(scope: Scope, phrase: Phrase, box?: Box): Term {
  return scope.expect(numberOf(scope, bindTerm(scope, phrase, 'tested', box), phrase.at), NUMBER, phrase.at);
}

export function bindObject(scope: Scope, phrase: Phrase, type: ValueType, box?: Box): Term {
  return scope.expect(bindTerm(scope, phrase, 'thing', box), type, phrase.at);
}

/** The owner of a property is an object, article or no. */
export function bindOwner(scope: Scope, phrase: Phrase, box?: Box): Term {
  const term = bindTerm(scope, phrase, 'thing', box);
  const isName = term.kind === 'constant' && typeof term.value === 'string';
  return isName ? constant(scope.builder.object(String(term.value), scope.span(phrase.at))) : term;
}

function bindWildcard(scope: Scope, phrase: Phrase & { kind: 'wildcard' }, box?: Box): Term {
  const noun = phrase.numeric ? 'number' : 'value';
  if (!box) throw unbound(scope, phrase.at, noun, phrase.label);
  const variable = scope.variable(`the ${noun}`, phrase.numeric ? NUMBER : UNSETTLED, phrase.label);
  box.variables.push(variable);
  if (phrase.range) {
    const [low, high] = phrase.range.map((end) => bindNumber(scope, end, box));
    box.conditions.push({ kind: 'range', value: variable, low, high, span: scope.span(phrase.at) });
  }
  scope.referents.push({ term: variable, nouns: [], label: phrase.label ?? noun });
  return variable;
}

function bindPronoun(scope: Scope, word: (Phrase & { kind: 'pronoun' })['word'], at: Range): Term {
  const span = scope.span(at);
  if (word === 'head' && scope.head) return scope.head;
  if (word === 'subject' && scope.lastSubject) return scope.lastSubject;
  if (word === 'moved' && scope.moved) return scope.moved;
  if (word === 'they' && scope.isOfSeveral && scope.topic && /^(?:they|them)$/i.test(span.text))
    return scope.topic;
  const { players } = scope.builder.model;
  if (word !== 'it' && players.length > 0) {
    if (word === 'opponent') return { kind: 'measure', measure: 'opponent', args: [scope.player()] };
    if (word === 'mover') return MOVER;
    // In "a player Q has lost their king", the king is Q's.
    const subject = scope.busy.at(-1);
    return subject?.kind === 'variable' && subject.type === PLAYER && !scope.isFirstEdition
      ? subject
      : scope.player();
  }
  if (word === 'opponent' || word === 'mover') return constant(scope.builder.object(word, span));
  if (scope.topic) return scope.topic;
  const free = scope.referents.filter(
    ({ term, implied }) => !implied && !scope.busy.includes(term) && scope.typeOf(term) !== PLAYER,
  );
  const named = free.filter(({ term }) => term.kind !== 'constant');
  const pool =
    named.length > 0
      ? named
      : free.filter(({ term }) => term.kind === 'constant' && term.value !== USER).slice(-1);
  const candidates = [...new Map(pool.map((each) => [each.term, each])).values()];
  // In "the lift arrives at a Floor, the door opens and it closes", the door has come between.
  const last = scope.referents.findLast(
    ({ term }) => term === scope.lastSubject && term.kind === 'constant' && term.value !== USER,
  );
  const isLater =
    last && candidates.length === 1 && scope.referents.indexOf(last) > scope.referents.indexOf(candidates[0]);
  if (isLater && free.includes(last) && !scope.isFirstEdition) candidates.push(last);
  if (candidates.length === 1) return candidates[0].term;
  if (candidates.length === 0) {
    throw new Mistake(
      'unbound-lifeline',
      span,
      `Nothing before "${span.text}" says what it is. Name the thing instead.`,
    );
  }
  const names = [...new Set(candidates.map(({ label, nouns }) => label ?? `the ${nouns[0]}`))];
  const [noun] = candidates[0].nouns;
  const problem =
    names.length === 1
      ? `more than one ${noun}. Give the one that you mean a label, as in "their ${noun} S", and use that.`
      : `${listed(names, 'or')}. Name the one that you mean.`;
  throw new Mistake('ambiguous', span, `"${span.text}" could be ${problem}`);
}

export function isPiece({ nouns }: Described): boolean {
  return nouns.every(({ sort }) => sort === 'piece' || sort === 'kind');
}

/** The class that a description ranges over. A piece is found by the Square that holds it. */
export function classOf(scope: Scope, phrase: Described): ValueType {
  const span = scope.span(phrase.at);
  const [first, ...rest] = phrase.nouns;
  if (first.sort === 'unknown') {
    const known = scope.builder.vocabulary.nouns.entries().map(({ name }) => name);
    const advice = [...scope.builder.vocabulary.templates.values()]
      .flat()
      .some(({ id }) => /^is an? /.test(id) && id.endsWith(` ${first.name}`))
      ? `It is defined as a description, so name the class too: "… that is a ${first.name}".`
      : `Declare it, as in "There are 3 ${first.name}s."`;
    throw unknownName(span, first.name, `There is no class or piece called "${first.name}".`, known, advice);
  }
  if (isPiece(phrase) || first.sort === 'cell') return scope.builder.squares(span).name;
  if (rest.length === 0) return first.name;
  throw new Mistake(
    'mismatch',
    span,
    `"${span.text}" joins different classes. Write a test or a rule for each.`,
  );
}

function antecedent(scope: Scope, phrase: Described): Referent | undefined {
  if (phrase.label) return scope.labelled(phrase.label);
  if (phrase.determiner !== 'the' && (phrase.determiner !== 'none' || phrase.possessor)) return undefined;
  if (phrase.adjectives.includes('chosen')) return scope.referents.findLast(({ chosen }) => chosen);
  if (phrase.modifiers.length > 0) return undefined;
  if (
    phrase.nouns[0].name === PLAYER &&
    scope.builder.vocabulary.isGame &&
    !phrase.isThat &&
    phrase.adjectives.length === 0
  )
    return { term: scope.player(), nouns: [] };
  if (phrase.adjectives.length > 0 && phrase.nouns[0].adjective && !phrase.isThat) return undefined;
  const noun = phrase.nouns[0].sort === 'cell' ? classOf(scope, phrase) : phrase.nouns[0].name;
  const fitting = scope.referents.filter(({ nouns }) => nouns.includes(noun));
  // In "the Square behind that Square" and "a Square is behind that Square", the second is an earlier one.
  const isSelf = (term: Term): boolean =>
    term === scope.head || (phrase.isThat === true && term === scope.busy.at(-1));
  return fitting.findLast(({ term }) => !isSelf(term) || scope.isFirstEdition) ?? fitting.at(-1);
}

function bindDescribed(scope: Scope, phrase: Described, box?: Box): Term {
  const { builder } = scope;
  const { determiner, label, modifiers, possessor, at } = phrase;
  const type = classOf(scope, phrase);
  const noun = phrase.nouns[0].name;
  if (
    noun === PLAYER &&
    determiner === 'the' &&
    scope.sentence.tokens[at[1] - 1]?.word === 'players' &&
    modifiers.length === 0
  )
    scope.refuse(at, 'are several, where one is needed. Say "each player" or "a player".');
  const known = antecedent(scope, phrase)?.term;
  const isObject = label !== undefined && (builder.frozen ? !box : builder.classOf(label)?.name === type);
  const named = known ?? (label && isObject ? constant(builder.spelling(label)) : undefined);
  if (named) {
    if (named === MOVER) scope.actor ??= MOVER;
    if (
      phrase.adjectives.some((word) => word === 'enemy' || word === 'opposing') &&
      !antecedent(scope, phrase)?.isEnemy
    )
      scope.refuse(
        at,
        `could be the ${noun} already spoken of, or another. For another, say "an enemy ${noun}".`,
        'ambiguous',
      );
    if (box && modifiers.length > 0) restrict(scope, named, phrase, box);
    return named;
  }
  if (
    determiner === 'no' ||
    (phrase.amount ? !isOne(phrase.amount) : determiner === 'every' && box && !scope.isGeneric)
  )
    scope.refuse(
      at,
      `is ${determiner === 'no' ? 'none' : 'several'}, where one is needed. Speak of one at a time, as in "any ${noun}".`,
    );
  const definite = determiner === 'the' || determiner === 'none';
  const bare = !possessor && modifiers.length === 0 && phrase.adjectives.length === 0;
  if (definite && bare && !label) {
    if (type === PLAYER && builder.model.players.length > 0) return scope.player();
    if (builder.classOf(noun) && !isPiece(phrase)) return constant(builder.spelling(noun));
  }
  if (definite && bare && !box?.matching) throw unbound(scope, at, noun, label);
  if (box) return introduce(scope, phrase, box);
  if (!definite) throw unbound(scope, at, noun, label);
  const { variable, where } = matches(scope, phrase);
  // "The piece on S" is S itself.
  if (where.kind === 'compare' && where.comparison === '=' && where.left === variable) return where.right;
  return { kind: 'first', variable, where };
}

export function isOne({ comparison, value }: NonNullable<Described['amount']>): boolean {
  return comparison === '=' && value.kind === 'literal' && value.value === 1;
}

/** Adds a new variable that fits the description. */
export function introduce(scope: Scope, phrase: Described, box: Box): Variable {
  const variable = scope.variable(
    `the ${phrase.nouns[0].name}`,
    classOf(scope, phrase),
    phrase.label,
    isPiece(phrase),
  );
  box.variables.push(variable);
  restrict(scope, variable, phrase, box);
  return variable;
}

/** A variable of its own, and what it must satisfy. */
export function matches(
  scope: Scope,
  phrase: Described,
  also?: (variable: Variable, box: Box) => void,
): { variable: Variable; where: Formula } {
  return scope.within(() => openMatches(scope, phrase, also));
}

/** As `matches`, but the variable stays in scope. */
export function openMatches(
  scope: Scope,
  phrase: Described,
  also?: (variable: Variable, box: Box) => void,
): { variable: Variable; where: Formula } {
  const box = emptyBox();
  const variable = introduce(scope, phrase, box);
  scope.within(() => also?.(variable, box));
  const others = box.variables.filter((each) => each !== variable);
  scope.referents = scope.referents.filter(({ term }) => term.kind !== 'variable' || !others.includes(term));
  return { variable, where: exists(others, and(...box.conditions)) };
}

/** Says of a term all that a description says. */
export function restrict(scope: Scope, term: Term, phrase: Described, box: Box): void {
  const { nouns, possessor, adjectives, modifiers, label, at } = phrase;
  const span = scope.span([at[0], modifiers[0]?.at[0] ?? at[1]]);
  const add = (formula: Formula): number => box.conditions.push({ ...formula, span });
  const type = classOf(scope, phrase);
  const holder = possessor && bindTerm(scope, possessor, 'thing', box);
  // "Its own king" is its owner's.
  const owner =
    holder && isPiece(phrase) && scope.typeOf(holder) === type ? property(holder, PIECE_OWNER) : holder;
  if (isPiece(phrase)) {
    const kind = property(term, PIECE_KIND);
    if (nouns.every(({ sort }) => sort === 'kind'))
      add(or(...nouns.map(({ name }) => equal(kind, constant(name)))));
    else if (!owner && !(term.kind === 'variable' && term.piece)) add(not(equal(kind, constant(null))));
  }
  const ownerType = owner && scope.typeOf(owner);
  const [asPart, asWhole] = [scope.builder.figure(type, 'parts'), scope.builder.figure(type, 'class')];
  const linked =
    owner &&
    !isPiece(phrase) &&
    ownerType !== PLAYER &&
    scope.builder.propertyOf(type, 'owner')?.type !== ownerType
      ? partLink(scope, term, owner)
      : undefined;
  if (owner && asPart && asPart.class === ownerType) add(equal(property(term, asPart.whole), owner));
  else if (owner && asWhole && asWhole.parts === ownerType) add(equal(term, property(owner, asWhole.whole)));
  else if (
    possessor &&
    owner &&
    isPiled(scope, type) &&
    !(ownerType === PLAYER && scope.builder.propertyOf(type, 'owner'))
  )
    add(liesIn(scope, term, owner, possessor.at));
  else if (linked) add(linked);
  else if (possessor && owner) {
    const place = isPiece(phrase) ? property(term, PIECE_OWNER) : bindPart(scope, term, 'owner', at);
    scope.agree(place, owner, at, possessor.at);
    add(equal(place, owner));
  }
  const last = scope.referents.findLast(
    (each) => each.term !== term && scope.typeOf(each.term) === type,
  )?.term;
  const unlike =
    type === PLAYER && scope.actor ? scope.actor : (last ?? (type === PLAYER ? MOVER : undefined));
  if (unlike && (phrase.determiner === 'other' || adjectives.includes('other')))
    add(not(equal(term, unlike)));
  for (const word of adjectives)
    if (word !== 'other' && word !== 'chosen') add(bindAdjective(scope, term, word, at));
  if (phrase.total !== undefined) checkTotal(scope, phrase, box.conditions.at(-1));
  const names = nouns.map(({ name, sort }) => (sort === 'cell' ? type : name));
  const isOwned =
    owner !== undefined || adjectives.some((word) => ['enemy', 'friendly', 'opposing'].includes(word));
  const isEnemy =
    owner?.kind === 'measure' || adjectives.some((word) => word === 'enemy' || word === 'opposing');
  const takesOver =
    !label && (phrase.amount !== undefined || ['every', 'no', 'none'].includes(phrase.determiner));
  scope.referents.push({
    term,
    nouns: isPiece(phrase) ? [...names, 'piece'] : names,
    label,
    isOwned,
    isEnemy,
    takesOver,
  });
  const outer = { head: scope.head, busy: scope.busy };
  for (const modifier of modifiers) {
    Object.assign(scope, { head: term, busy: [term] });
    const from = box.conditions.length;
    scope.context.bindPredicate(scope, term, modifier, box);
    locate(box, from, scope, [modifier.at[0], modifier.at[1]]);
  }
  Object.assign(scope, outer);
}

/** A thing is another's if one of that one's properties holds it or, failing that, if one of its own holds that one. */
export function partLink(scope: Scope, thing: Term, whole: Term): Formula | undefined {
  const ways = (holder: Term, held: Term): Formula[] =>
    scope.builder
      .propertiesOf(scope.typeOf(holder))
      .flatMap(({ id, type, declared }) =>
        declared && type === scope.typeOf(held) ? equal(held, property(holder, id)) : [],
      );
  const found = [ways(whole, thing), ways(thing, whole)].find(({ length }) => length > 0);
  return found && or(...found);
}

/** "The four corners" must be four. */
function checkTotal(scope: Scope, { total, at }: Described, last: Formula | undefined): void {
  const count = last?.kind === 'region' ? scope.builder.regions.get(last.region)?.squares.length : undefined;
  if (count !== total)
    scope.refuse(
      at,
      `${count ? `are ${count} here` : 'does not say which those are'}. Name them, as in "The middle is c3 to f6."`,
      'mismatch',
    );
}

/** Gives a place to the conditions from `from` on that have none. */
export function locate(box: Box, from: number, scope: Scope, at: Range): void {
  for (let index = from; index < box.conditions.length; index++) {
    if (!box.conditions[index].span)
      box.conditions[index] = { ...box.conditions[index], span: scope.span(at) };
  }
}

export function bindAdjective(scope: Scope, term: Term, word: string, at: Range): Formula {
  const { builder } = scope;
  const type = scope.typeOf(term);
  const lower = word.toLowerCase();
  const template = builder.vocabulary.templates
    .get(stem(nameKey(word)))
    ?.find(({ shape, parts }) => shape === 'state' && parts.length === 1);
  const defined =
    template && scope.context.signatures.get(template.id)?.find(({ slots }) => slots[0] === type);
  if (defined) return { kind: 'defined', definition: defined.definition.id, args: [scope.player(), term] };
  const isDeclared = builder
    .propertiesOf(type)
    .some(({ name, values }) => name === word || values?.includes(word));
  const builtIn = isDeclared
    ? undefined
    : scope.context.words.ask('adjective', lower, (holds) => holds(scope, term, lower, at));
  if (builtIn) return builtIn;
  const opposite =
    /^un./.test(lower) &&
    !builder.vocabulary.adjectives.has(word) &&
    builder.vocabulary.adjectives.get(word.slice(2));
  if (opposite) return not(bindAdjective(scope, term, opposite, at));
  const { place, value } = stateOf(scope, term, word, at);
  scope.agree(place, value, at, at);
  return equal(place, value);
}

/** Binds a phrase that may be a list, or start with "every", "no" or a number, and says something of it. */
export function quantify(
  scope: Scope,
  phrase: Phrase,
  use: Use,
  box: Box,
  say: (term: Term, box: Box) => void,
): void {
  if (phrase.kind === 'list') {
    forItems(scope, phrase, box, (item, inner) => quantify(scope, item, use, inner, say));
  } else if (phrase.kind === 'part' && isQuantified(phrase.owner)) {
    quantify(scope, phrase.owner, 'thing', box, (owner, inner) =>
      say(bindPart(scope, owner, phrase.name, phrase.at), inner),
    );
  } else if (phrase.kind !== 'described' || !isQuantified(phrase)) {
    say(bindTerm(scope, phrase, use, box), box);
  } else if (phrase.amount) {
    const left = countOf(scope, matches(scope, phrase, say));
    box.conditions.push({
      kind: 'compare',
      comparison: phrase.amount.comparison,
      left,
      right: bindNumber(scope, phrase.amount.value, box),
    });
  } else {
    const counterexample = scope.test((inner) => {
      const variable = introduce(scope, phrase, inner);
      if (phrase.determiner === 'no') say(variable, inner);
      else inner.conditions.push(not(scope.test((claim) => say(variable, claim))));
    });
    const { variables = [], where } = counterexample.kind === 'exists' ? counterexample : {};
    const size =
      where && variables.length === 1 ? countOf(scope, { variable: variables[0], where }) : undefined;
    box.conditions.push(size?.kind === 'property' ? equal(size, constant(0)) : not(counterexample));
    // "Both rooks" says that there are two.
    if (scope.sentence.tokens[phrase.at[0]]?.word === 'both' && isPiece(phrase) && !scope.isFirstEdition)
      box.conditions.push({
        kind: 'compare',
        comparison: '>=',
        left: { kind: 'count', ...matches(scope, phrase) },
        right: constant(2),
      });
  }
}

function isQuantified(phrase: Phrase): boolean {
  if (phrase.kind === 'part') return isQuantified(phrase.owner);
  return (
    phrase.kind === 'described' &&
    (phrase.amount !== undefined || phrase.determiner === 'every' || phrase.determiner === 'no')
  );
}

export function forItems(
  scope: Scope,
  list: Phrase & { kind: 'list' },
  box: Box,
  say: (item: Phrase, box: Box) => void,
): void {
  if (list.conjunction === 'and') for (const item of list.items) say(item, box);
  else box.conditions.push(or(...list.items.map((item) => scope.test((inner) => say(item, inner)))));
}
