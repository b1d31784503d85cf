import { refuseDescription } from '../declare/descriptions.ts';
import { isLabel } from '../../charts/model/closed-words.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import {
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  type ObjectClass,
  type Property,
  type Value,
} from '../../charts/model/model.ts';
import { listed, nameKey, nearestName } from '../../charts/model/names.ts';
import { constant, property, type Term } from '../../charts/model/query.ts';
import { withArticle } from '../../charts/model/wording.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName, type ModelBuilder } from '../declare/model-builder.ts';
import type { Box } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Phrase } from '../parse/syntax.ts';

type Name = Phrase & { kind: 'name' };

/**
 * How a phrase is used decides what a new name in it is: a `thing` is an object, what is `tested` or changed
 * is a property, and a `value` is a plain word unless it has an article.
 */
export type Use = 'thing' | 'tested' | 'value';

export function bindName(scope: Scope, phrase: Name, use: Use, box?: Box): Term {
  const { words, at } = phrase;
  const { builder } = scope;
  const whole = words.join(' ');
  const span = scope.span(at);
  const local = scope.labelled(whole)?.term;
  if (local) return local;
  const owner = scope.labelled(words[0])?.term;
  if (owner) return bindPart(scope, owner, words.slice(1).join(' '), at);
  refuseEarlyLabel(scope, phrase);
  const bareValue = use === 'value' && !phrase.article && builder.isSpelled(whole);
  if (bareValue || builder.classOf(whole)) return constant(builder.spelling(whole));
  const known = knownValue(scope, words, at);
  if (known) return known;
  if (
    !phrase.article &&
    words.length === 1 &&
    /^\p{L}$/u.test(whole) &&
    builder.model.board &&
    !builder.frozen
  ) {
    if (!box?.matching) throw unbound(scope, at, builder.model.board.class, whole);
    const variable = scope.variable(whole, builder.model.board.class, whole);
    box.variables.push(variable);
    scope.referents.push({ term: variable, nouns: [variable.type], label: whole });
    return variable;
  }
  const lapsed = scope.expired.find(({ label }) => label !== undefined && sameName(label, words[0]));
  if (lapsed) throw unbound(scope, at, lapsed.nouns[0] ?? 'value', words[0]);
  const isClassMember = builder.vocabulary.nouns.has(words[words.length - 1]);
  // "The next Lamp" is no property of something called "next".
  if (
    isClassMember &&
    words.length > 1 &&
    phrase.article &&
    !scope.isFirstEdition &&
    !builder.frozen &&
    !builder.classOf(words.slice(0, -1).join(' '))
  )
    return constant(builder.object(whole, span));
  if (use === 'tested' || (use === 'value' && phrase.article && words.length > 1 && !isClassMember)) {
    const found = inferProperty(builder, words, span);
    return { kind: 'property', owner: constant(found.object), property: found.property.id, span };
  }
  if (use === 'thing' && !scope.isFirstEdition && !builder.frozen)
    refuseDescription(builder.model, whole, span);
  if (!phrase.article) return constant(builder.spelling(whole));
  refuseSlip(builder, whole, span);
  return constant(builder.object(whole, span));
}

/** In "when S is lit and the user clicks any Square S", S is no object of that name. */
function refuseEarlyLabel(scope: Scope, { words: [word], at, article }: Name): void {
  const { tokens } = scope.sentence;
  if (article || !isLabel(word) || scope.isFirstEdition || scope.builder.classOf(word)?.declared) return;
  const later = tokens.findIndex(
    ({ text }, index) =>
      index > at[0] && text === word && scope.builder.vocabulary.nouns.has(tokens[index - 1].text),
  );
  if (later > 0) throw unbound(scope, at, tokens[later - 1].text, word);
}

/** A property or quantity that is already known, with or without its owner. */
function knownValue(scope: Scope, words: string[], at: Range): Term | undefined {
  const { builder } = scope;
  const whole = words.join(' ');
  const quantity = scope.context.signatures.get(nameKey(whole))?.find(({ slots }) => slots.length === 0);
  if (quantity) return { kind: 'quantity', definition: quantity.definition.id, args: [scope.player()] };
  const unowned = builder.unownedProperty(whole);
  const lone = unowned && builder.classNamed(unowned.owner)?.objects[0];
  if (unowned && lone)
    return { kind: 'property', owner: constant(lone), property: unowned.id, span: scope.span(at) };
  for (let split = words.length - 1; split > 0; split--) {
    const [object, name] = [words.slice(0, split).join(' '), words.slice(split).join(' ')];
    const owner = builder.classOf(object)
      ? constant(builder.spelling(object))
      : knownValue(scope, words.slice(0, split), at);
    const found = owner && knownPart(scope, owner, name, at);
    if (found) return found;
  }
  return undefined;
}

/** The last word is the property, and the rest is its owner. One word alone belongs to the program. */
export function inferProperty(
  builder: ModelBuilder,
  words: string[],
  span: Span,
): { object: string; property: Property } {
  const whole = words.join(' ');
  const name = words[words.length - 1];
  const ownerName = words.slice(0, -1).join(' ');
  const closed = words.findLastIndex(
    (_, index) => index > 0 && builder.classOf(words.slice(0, index).join(' '))?.declared,
  );
  const closedOwner = closed > 0 ? builder.classOf(words.slice(0, closed).join(' ')) : undefined;
  if (closedOwner && !builder.classOf(ownerName))
    throw noSuchPart(builder, closedOwner, words.slice(closed).join(' '), span);
  if (!builder.classOf(ownerName)) refuseSlip(builder, whole, span);
  const object = ownerName ? builder.object(ownerName, span) : builder.globalOwner(span).objects[0];
  const owner = builder.classOf(object);
  if (!owner || (builder.frozen && !ownerName)) {
    throw unknownName(
      span,
      whole,
      `Nothing is called "${whole}".`,
      builder.vocabulary.allWords(),
      'Use a name from the rules.',
    );
  }
  return {
    object,
    property: builder.propertyOf(owner.name, name) ?? newProperty(builder, owner, name, span),
  };
}

/** In a program with declarations, a new name that is nearly a declared one is a slip. */
function refuseSlip(builder: ModelBuilder, name: string, span: Span): void {
  if (
    builder.frozen ||
    builder.declaredNames.length === 0 ||
    nearestName(name, builder.declaredNames) === undefined
  )
    return;
  throw unknownName(span, name, `Nothing is called "${name}".`, builder.declaredNames, '');
}

function newProperty(builder: ModelBuilder, owner: ObjectClass, name: string, span: Span): Property {
  if (owner.declared || builder.frozen) throw noSuchPart(builder, owner, name, span);
  return builder.addProperty(owner, name, span);
}

function holderOf(owner: ObjectClass): string {
  return owner.lone ? `The ${owner.objects[0]}` : `A ${owner.name}`;
}

function noSuchPart(builder: ModelBuilder, owner: ObjectClass, name: string, span: Span): Mistake {
  const known = builder.propertiesOf(owner.name).map((each) => each.name);
  const advice = `Declare it: "${holderOf(owner)} has ${withArticle(name)}, which is a ${name === 'owner' ? PLAYER : 'number'}."`;
  return unknownName(
    span,
    name,
    `${holderOf(owner)} has no "${name}".`,
    [
      ...known,
      ...builder.vocabulary.parts.entries(),
      ...builder.vocabulary.nouns.entries().map((noun) => noun.name),
    ],
    advice,
  );
}

function knownPart(scope: Scope, owner: Term, name: string, at: Range): Term | undefined {
  const type = scope.typeOf(owner);
  const key = nameKey(name);
  const found = scope.builder.propertyOf(type, name);
  if (found) return { kind: 'property', owner, property: found.id, span: scope.span(at) };
  const quantity = scope.context.signatures.get(key)?.find(({ slots }) => slots[0] === type);
  if (quantity)
    return { kind: 'quantity', definition: quantity.definition.id, args: [scope.player(), owner] };
  const figure = scope.builder.figure(type, 'parts');
  if (figure && key === 'place') return scope.expect(owner, scope.builder.squares().name, at);
  // A part has whatever its figure has.
  if (figure) return knownPart(scope, property(owner, figure.whole), name, at);
  // The cells of a ring or a track have one coordinate, which is their number.
  const word = key === 'number' && type === scope.builder.model.board?.class ? 'column' : key;
  return scope.context.words.ask('part', word, (part) => part(scope, owner, word));
}

export function bindPart(scope: Scope, owner: Term, name: string, at: Range): Term {
  const known = knownPart(scope, owner, name, at);
  if (known) return known;
  const span = scope.span(at);
  const found = scope.builder.classNamed(scope.typeOf(owner));
  if (!found) {
    const advice =
      'Only an object has properties: name one, or declare what this holds ("…, which is a Square").';
    throw new Mistake('mismatch', span, `Nothing says what has a "${name}" here. ${advice}`);
  }
  return { kind: 'property', owner, property: newProperty(scope.builder, found, name, span).id, span };
}

/** Whether a term is an object that could be in a state, rather than a value to compare. */
export function isThing(scope: Scope, term: Term): boolean {
  return (
    term.kind !== 'property' &&
    term.kind !== 'quantity' &&
    scope.builder.classNamed(scope.typeOf(term)) !== undefined
  );
}

/** An object that is counted, as in "the timer increases", has a value. */
export function numberOf(scope: Scope, term: Term, at: Range): Term {
  const owner = isThing(scope, term) ? scope.builder.classNamed(scope.typeOf(term)) : undefined;
  return owner && (!owner.declared || scope.builder.propertyOf(owner.name, 'value'))
    ? bindPart(scope, term, 'value', at)
    : term;
}

/** The property and value that an adjective stands for: a flag, a declared value, an owner, or else the state. */
export function stateOf(scope: Scope, thing: Term, word: Value, at: Range): { place: Term; value: Term } {
  const { builder } = scope;
  const owner = builder.classNamed(scope.typeOf(thing));
  const span = scope.span(at);
  const name = String(word);
  if (!owner) throw new Mistake('mismatch', span, `Nothing says what is "${name}" here. Name an object.`);
  const all = builder.propertiesOf(owner.name);
  const flag = all.find((each) => each.type === TRUTH && sameName(each.name, name));
  if (flag) return { place: property(thing, flag.id), value: constant(true) };
  const type = builder.typeOf(word);
  const having = all.filter(
    (each) => each.declared && (each.values?.some((value) => sameName(value, name)) ?? each.type === type),
  );
  const builtIn = having.find(({ id }) => id === PIECE_KIND || id === PIECE_OWNER);
  if (having.length > 1 && !builtIn) {
    const readings = listed(
      having.map((each) => `its ${each.name}`),
      'or',
    );
    throw new Mistake(
      'ambiguous',
      span,
      `"${name}" could be ${readings}. Name the property, as in "its ${having[0].name} is ${name}".`,
    );
  }
  const value: Term = { kind: 'constant', value: builder.value(word), span };
  if (having.length > 0) return { place: property(thing, (builtIn ?? having[0]).id), value };
  if (!owner.declared) return { place: bindPart(scope, thing, 'state', at), value };
  const advice = `Define it ("${holderOf(owner)} is ${name} if …") or declare it ("${holderOf(owner)} can be ${name}").`;
  const templates = [...builder.vocabulary.templates.values()].flat().map(({ id }) => id.replace(/^is /, ''));
  throw unknownName(
    span,
    name,
    `Nothing says when ${holderOf(owner).replace(/^./, (first) => first.toLowerCase())} is "${name}".`,
    [...builder.vocabulary.adjectives.entries(), ...templates],
    advice,
  );
}

/** A lifeline that nothing has bound. */
export function unbound(scope: Scope, at: Range, noun: string, label?: string): Mistake {
  const span = scope.span(at);
  const lapsed = scope.expired.some((each) =>
    label ? each.label !== undefined && sameName(each.label, label) : each.nouns.includes(noun),
  );
  const question = label ? `which ${noun} ${label} is` : `which ${noun} is meant`;
  const named = label && isLabel(label) ? `${noun} ${label}` : noun;
  const message = lapsed
    ? `On some paths nothing says ${question}: it is bound only inside a branch, loop or "not" that has ended. ` +
      'Bind it on every path, or move this part inside.'
    : `Nothing says ${question}, and there can be many. ` +
      `Bind it in an event first ("when the user clicks any ${named}, …") or say "every ${named}".`;
  const determiner = lapsed ? undefined : /^(?:the|that|any|an?)(?=\s)/i.exec(span.text)?.[0];
  const fixes = determiner
    ? [
        {
          title: `Say "every ${noun}"`,
          start: span.start,
          end: span.start + determiner.length,
          text: 'every',
        },
      ]
    : [];
  return new Mistake('unbound-lifeline', span, message, fixes);
}
