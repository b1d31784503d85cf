import { NUMBER, type Property } from '../../charts/model/model.ts';
import {
  property,
  not,
  equal,
  type Term,
  constant,
  and,
  exists,
  type Formula,
  type Comparison,
} from '../../charts/model/query.ts';
import { present } from '../../grammar/bind/arguments.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { bindSubject } from '../../grammar/bind/messages.ts';
import { bindPart } from '../../grammar/bind/names.ts';
import { matches, bindNumber, classOf, bindTerm } from '../../grammar/bind/phrases.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { be } from '../../grammar/parse/clauses.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { wordings, form, type Reader } from '../../grammar/parse/readings.ts';
import type { Described, Phrase, Happening, Condition } from '../../grammar/parse/syntax.ts';
import { knownNoun, knownPart } from '../../grammar/parse/words.ts';
import { type Range, spanOf } from '../../grammar/text/sentences.ts';
import { inGames, fact, wording, type ConceptWords, measured, relation } from '../wording.ts';
import { RANKS, SET_DECLARATIONS } from './declaring-words.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { whose } from '../../grammar/parse/things.ts';

const { described, phrase } = phrases;

/** What makes one thing higher than another, if the sentence does not say. */
const MEASURES = ['rank', 'value', 'face', 'number'];

function rankNamed(scope: Scope, thing: Term, word: string): Formula | undefined {
  const rank = scope.builder.propertyOf(scope.typeOf(thing), 'rank');
  const found = Object.values(rank?.initials ?? {}).find(
    (each) => typeof each === 'number' && RANKS[each - 1] === word,
  );
  return rank && found !== undefined ? equal(property(thing, rank.id), constant(found)) : undefined;
}

/** Of those that fit, the first that none outdoes; and its amount. */
function extreme(
  scope: Scope,
  comparison: Comparison,
  among: Described,
  by: string | undefined,
  at: Range,
): [Term, Term] {
  const type = classOf(scope, among);
  const name = by ?? MEASURES.find((each) => scope.builder.propertyOf(type, each)?.type === NUMBER);
  if (name === undefined)
    throw scope.refusal(at, `does not say by what. Say "the ${type} with the highest … among …".`);
  const amount = (term: Term): Term => scope.expect(bindPart(scope, term, name, at), NUMBER, at);
  const [best, rival] = [matches(scope, among), matches(scope, among)];
  const outdoes: Formula = {
    kind: 'compare',
    comparison,
    left: amount(rival.variable),
    right: amount(best.variable),
  };
  const first: Term = {
    kind: 'first',
    variable: best.variable,
    where: and(best.where, not(exists([rival.variable], and(rival.where, outdoes)))),
  };
  return [first, amount(first)];
}

/** So many of them agree in a property. With "every" or "all", each agrees with each. */
function agreeing(things: Described, name: string, at: Range): Condition {
  return fact(at, things, (scope, box) => {
    const one = { ...things, amount: undefined, determiner: 'any' } as const;
    const [model, other] = [matches(scope, one), matches(scope, one)];
    const isAlike = equal(
      bindPart(scope, other.variable, name, at),
      bindPart(scope, model.variable, name, at),
    );
    const { amount } = things;
    if (!amount && things.determiner === 'no')
      throw scope.refusal(at, 'needs a number: "no two …" is "it is not the case that two …".');
    if (!amount)
      return void box.conditions.push(
        not(exists([model.variable, other.variable], and(model.where, other.where, not(isAlike)))),
      );
    const comparison = amount.comparison === '=' && !amount.isExact ? '>=' : amount.comparison;
    if (comparison.startsWith('<'))
      throw scope.refusal(
        at,
        'could be said of some value, or of all. Say "it is not the case that at least …".',
        'ambiguous',
      );
    const left: Term = { kind: 'count', variable: other.variable, where: and(other.where, isAlike) };
    box.conditions.push(
      exists(
        [model.variable],
        and(model.where, { kind: 'compare', comparison, left, right: bindNumber(scope, amount.value, box) }),
      ),
    );
  });
}

/** The property that a die's face is: its one number that has a range. */
function faceOf(scope: Scope, die: Term, at: Range): Property & { range: [number, number] } {
  const type = scope.typeOf(die);
  const [face, ...others] = scope.builder
    .propertiesOf(type)
    .flatMap(({ range, ...rest }) => (range ? { ...rest, range } : []));
  if (face && others.length === 0) return face;
  throw scope.refusal(
    at,
    `needs one number with a range: "A ${type} has a value, which is a number from 1 to 6."`,
    'mismatch',
  );
}

function bindRoll(scope: Scope, happening: Happening, box?: Box): Core {
  const sender = bindSubject(scope, happening, box);
  const { id, range } = faceOf(scope, sender, happening.at);
  const to: Term = { kind: 'measure', measure: 'random', args: range.map(constant) };
  return { verb: '#set', property: id, sender, args: box ? [] : present({ to }) };
}

/** Reads only where there are dice, and takes "the Dice" for all of them. */
const dice: Reader<Phrase> = (input, at) =>
  input.vocabulary.nouns.has('die') && !input.vocabulary.isFirstEdition
    ? phrase(input, at).map((reading) => {
        const { value } = reading;
        const isAll =
          value.kind === 'described' &&
          !value.amount &&
          ['the', 'none'].includes(value.determiner) &&
          input.tokens[(value.modifiers[0]?.at[0] ?? reading.end) - 1].word === 'dice';
        return isAll ? { ...reading, value: { ...value, determiner: 'every' as const } } : reading;
      })
    : [];

/** Its place in the list that declares it, from 1. */
function numberOf({ builder, sentence }: Scope, thing: Term, type: string): Term | undefined {
  const list = builder.classNamed(type);
  if (!list?.declared || list.lone || builder.frozen || !builder.vocabulary.isGame) return undefined;
  const initials = Object.fromEntries(list.objects.map((name, index) => [name, index + 1]));
  const { id } = builder.addProperty(list, 'number', spanOf(sentence), {
    declared: true,
    type: NUMBER,
    initials,
  });
  return property(thing, id);
}

const pairedNoun: Reader<Noun> = (input, at) =>
  knownNoun(input, at).filter(({ value }) => input.vocabulary.paired.has(value.name) && !value.adjective);

/** The one of a set that is for these things. A mark that is only a number stands for it. */
function pairFor({ name }: Noun, keys: Phrase[], at: Range): Phrase {
  return measured(at, keys, (scope, box) => {
    const variable = scope.variable(`the ${name}`, name);
    const all = scope.builder.propertiesOf(name);
    const dimensions = all.filter(({ initials }) => initials);
    const tests = keys.map((key) => {
      const term = bindTerm(scope, key, 'thing', box);
      const index = dimensions.findIndex(({ type }) => type === scope.typeOf(term));
      if (index < 0) throw scope.refusal(key.at, `is nothing that a ${name} is for.`, 'mismatch');
      return equal(property(variable, dimensions.splice(index, 1)[0].id), term);
    });
    if (dimensions.some((each) => each.name !== 'number'))
      throw scope.refusal(at, `could be any of several. Say its ${dimensions[0].name} too.`, 'ambiguous');
    const found: Term = { kind: 'first', variable, where: and(...tests) };
    const [only, ...more] = all.filter(({ initials }) => !initials);
    return only?.name === 'value' && more.length === 0 ? property(found, only.id) : found;
  });
}

const showing = form`show~ ${phrases.atom}`(([face], at) =>
  relation(at, face, (scope, subject, box) =>
    bindPredicate(
      scope,
      property(subject.term, faceOf(scope, subject.term, subject.at).id),
      { kind: 'is', phrase: face, at },
      box,
    ),
  ),
);

const superlative = wordings({
  'highest|greatest|largest|higher|larger': '>',
  'lowest|least|smallest|lower|smaller': '<',
});

export const words: ConceptWords = {
  title: 'Sets of things',
  needs: 'players',
  wordings: [
    { ...SET_DECLARATIONS, role: 'keyword' },
    {
      says: [...new Set(RANKS)].join('|'),
      means: 'A playing card of that rank.',
      role: 'defined',
      needs: undefined,
      adjective: rankNamed,
    },
    {
      says: 'number',
      means: "`C's number` is its place in the list that declares it, from 1.",
      role: 'defined',
      part: (scope, thing) => numberOf(scope, thing, scope.typeOf(thing)),
    },
    wording(
      'value',
      'for',
      "One of a set: `the player's mark for C`, `the Foundation for C's suit`.",
      inGames(() => [
        form`${whose} ${pairedNoun} for ${phrases.atom}`(
          ([owner, noun, key], at) => pairFor(noun, [owner, key], at),
          -1,
        ),
        form`the ${pairedNoun} for ${phrases.atom}`(([noun, key], at) => pairFor(noun, [key], at), -1),
      ]),
    ),
    wording('verbal', 'shows', '`No Die shows 6` is said of its value.', (input, at) =>
      input.vocabulary.nouns.has('die') && !input.vocabulary.isFirstEdition ? showing(input, at) : [],
    ),
    wording(
      'thing',
      'highest|lowest',
      '`The highest heart on the table` goes by rank or value; `the highest score among the players` is a number. Of equals, the first is taken.',
      inGames(() => [
        form`the ${superlative} ${described}`(([comparison, among], at) =>
          among.determiner === 'none' && !among.amount && !among.possessor
            ? measured(at, among, (scope) => extreme(scope, comparison, among, undefined, at)[0])
            : undefined,
        ),
        form`the ${superlative} ${knownPart} of|among ${described}`(
          ([comparison, by, among], at) =>
            measured(at, among, (scope) => extreme(scope, comparison, among, by, at)[1]),
          -0.5,
        ),
        form`the ${knownNoun} with the ${superlative} ${knownPart} among ${described}`(
          ([{ name }, comparison, by, among], at) =>
            name === among.nouns[0].name
              ? measured(at, among, (scope) => extreme(scope, comparison, among, by, at)[0])
              : undefined,
        ),
      ]),
    ),
    wording(
      'statement',
      'the same',
      '`Three Dice show the same value` holds if at least three do. Also `exactly 2 …` and `all the …`.',
      inGames(() => [
        form`${described} show~|has|have the same ${knownPart}`(([things, name], at) =>
          agreeing(things, name, at),
        ),
      ]),
    ),
    wording(
      'happening',
      'rolled',
      '`The Dice are rolled`: each gets a value from its range, by chance.',
      form`${dice} ${be} rolled|rerolled|thrown`(
        ([subject, how], at): Happening => ({
          kind: 'happening',
          subject,
          ...how,
          action: { verb: '#roll', args: [], own: { bind: bindRoll }, at },
          at,
        }),
        -1,
      ),
    ),
  ],
  relations: {},
  measures: {},
  verbs: {},
};
