import { phrases } from '../../grammar/parse/conditions.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { anyCell, core, describing } from '../../grammar/parse/things.ts';
import {
  type Input,
  costing,
  extended,
  form,
  listOf,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { supplied } from '../../grammar/parse/slots.ts';
import type { Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import type { Noun, Vocabulary } from '../../grammar/parse/vocabulary.ts';
import { isPast } from '../../grammar/text/inflection.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { isPieces, itemsOf, type Act, type Adjunct, type Deed, type Verb } from './deed.ts';

/** The syntax of what a move does, written once for every verb: active, passive, or as a noun. */

const { phrase } = phrases;

export const INSTEAD = wordings({ 'instead of': 0 });

/** The name of a kind of piece. */
export const kindName = mapped(knownNoun, ({ name, sort }) => (sort === 'kind' ? name : undefined));

/** Any of the game's pieces, or of the marks that stand for them. */
export function anyPiece({ mark }: Vocabulary, at: Range): Described {
  return mark
    ? { ...anyCell('any', at), adjectives: ['occupied'], nouns: [MARK] }
    : describing('any', { name: 'piece', sort: 'piece' }, at);
}

export const MARK: Noun = { name: 'Square', sort: 'cell', adjective: 'occupied' };

const unnamed = wordings<'they' | 'opponent'>({
  'one|any|another of your|their own': 'they',
  'one|any|another of yours|theirs': 'they',
  "one|any of the|your|their opponent 's": 'opponent',
});
export const oneOfTheirs: Reader<Phrase> = (input, start) =>
  mapped(
    unnamed,
    (word, at): Phrase => ({ ...anyPiece(input.vocabulary, at), possessor: { kind: 'pronoun', word, at } }),
    -0.5,
  )(input, start);
const eachOther = wordings({ 'each other': 0, 'one another': 0 });

const anything = oneOf<Phrase>(
  form`[the] other ${core}`(([found], at): Phrase => ({ ...found, determiner: 'other', at })),
  form`all [of] [the] ${number} ${core}`(([, found], at): Phrase => ({ ...found, determiner: 'every', at })),
  (input, start) =>
    mapped(eachOther, (_, at): Phrase => ({
      ...anyPiece(input.vocabulary, at),
      modifiers: [{ kind: 'alike', names: ['kind'], phrase: { kind: 'pronoun', word: 'moved', at }, at }],
    }))(input, start),
);

/** In "Black's king and queen" and "every knight and bishop next to it", what is said of one is said of both. */
const sharing = form`${phrases.described} and ${oneOf(phrases.described, core)}`(
  ([one, other], at): Phrase | undefined => {
    const isShared =
      (one.possessor ?? one.determiner !== 'none') &&
      one.modifiers.length === 0 &&
      other.determiner === 'none' &&
      !other.possessor;
    const items = [
      { ...one, modifiers: other.modifiers, at: one.at },
      { ...other, determiner: one.determiner, possessor: one.possessor, adjectives: one.adjectives },
    ];
    return isShared && !one.amount ? { kind: 'list', conjunction: 'and', items, at } : undefined;
  },
  -0.2,
);

export const pieces: Reader<Phrase> = rule(() =>
  [phrase, costing(0.2, core), anything, sharing, form`a total of ${phrase}`(([found]) => found)].map(
    (each: Reader<Phrase>) => mapped(each, (found) => (isPieces(found) ? found : undefined)),
  ),
);

/** In "no piece may enter the centre except a king", the exception is not of the place. */
function isNoKind(modifier: Predicate): boolean {
  return modifier.kind === 'not' && modifier.predicate.kind === 'is' && isPieces(modifier.predicate.phrase);
}

/** "Twice in a row" names no place. */
function isInARow({ tokens }: Input, at: number): boolean {
  return /^(?:twice|times|turns|moves) in a row$/.test(
    tokens
      .slice(Math.max(0, at - 2), at + 2)
      .map(({ word }) => word)
      .join(' '),
  );
}

/** Squares, regions, ranks and the like. */
export const places: Reader<Phrase> = rule(() => [
  (input, at) =>
    (isInARow(input, at) ? [] : phrase(input, at)).filter(({ value }) =>
      itemsOf(value).every((item) => {
        const { placed, players, adjectives, names } = input.vocabulary;
        if (item.kind === 'described')
          return (
            !isPieces(item) &&
            !item.modifiers.some(isNoKind) &&
            (item.nouns[0].sort === 'cell' || placed.has(item.nouns[0].name))
          );
        const name = item.kind === 'name' ? item.words.join(' ') : undefined;
        if (name !== undefined)
          return (
            !players.includes(name) &&
            name !== 'game' &&
            (!adjectives.has(name) || names.has(name) || (item.kind === 'name' && item.article))
          );
        return item.kind === 'stripe' || item.kind === 'part' || item.kind === 'measured';
      }),
    ),
]);

/** A place after a verb of motion says where to, sooner than where the piece stands. */
const PLACE_OF_OBJECT = 0.5;
const ADJUNCT = 0.02;

const objectOf =
  (verb: Verb): Reader<Phrase> =>
  (input, at) => [
    ...(verb.takes.some((role) => role !== 'target') ? pieces(input, at) : []).map((reading) => {
      const last = itemsOf(reading.value).at(-1);
      const isBare =
        last?.kind === 'described' &&
        last.modifiers.some(
          ({ at: [start] }) => !/^(?:that|which|standing|sitting)$/.test(input.tokens[start].word),
        );
      return isBare && verb.takes[0] === 'mover'
        ? { ...reading, cost: reading.cost + PLACE_OF_OBJECT }
        : reading;
    }),
    ...(verb.takes.includes('target') ? places(input, at) : []),
    // A game's own verb may take a card or a number.
    ...(verb.name === 'own' ? costing(0.5, phrase)(input, at) : []),
  ];

const verb = rule<Verb>(() => [supplied('deed')]);
const only = optional(wordings({ 'only|solely': true, 'nothing|none but': true }));

const act: Reader<Act & { isObjectOnly?: boolean }> = rule(() => [
  (input, at) =>
    verb(input, at).flatMap(({ end, cost, value }) => [
      // In "cross or land on a corner", the object is still to come.
      ...(value.needsObject && input.tokens[end]?.word !== 'or'
        ? []
        : [{ end, cost, value: { verb: value, at: [at, end] as const } }]),
      ...only(input, end).flatMap((before) =>
        objectOf(value)(input, before.end).map((object) => ({
          end: object.end,
          cost: cost + object.cost,
          value: {
            verb: value,
            object: object.value,
            isObjectOnly: before.value,
            at: [at, object.end] as const,
          },
        })),
      ),
    ]),
  form`make~|play~|perform~|do~|have~|use~ [a|an|any|the] ${actNoun}`(([found], at) => ({ ...found, at })),
]);

export const actNoun: Reader<Act> = rule(() => [supplied('deedNoun')]);

const or = wordings({ ',': 0, '[,] or|nor': 0 });
const either = <Item>(item: Reader<Item>): Reader<Item[]> => listOf(item, or, ADJUNCT);

const GOING = ['move', 'leap'];
const attacking = wordings({ 'give~|deliver~ check': 'attack', 'attack~|check~|threaten~': 'attack' });

/** "Moves, captures and gives check like a knight" is whichever the player likes, and says what the piece attacks. */
const allOf = mapped(
  listOf(oneOf<Act | 'attack'>(act, costing(-0.1, attacking)), wordings({ ',': 0, '[,] and|or': 0 }), -0.05),
  ([first, ...others]) =>
    first !== 'attack' &&
    others.length > 0 &&
    GOING.includes(first.verb.name) &&
    !first.object &&
    others.every((each) => each === 'attack' || (each.verb.name === 'capture' && !each.object))
      ? {
          acts: [first, ...others.filter((each) => each !== 'attack')],
          isOfAttacks: others.includes('attack'),
        }
      : undefined,
);

const single = rule<Adjunct>(() => [supplied('adjunct')]);

/** "On the bottom row or above another disc". */
const eitherPlace = form`${single} [,] or ${single}`(
  (parts, at): Adjunct | undefined =>
    parts.every(({ role }) => role === 'target')
      ? {
          role: 'target',
          at,
          bind: (doing, whole, manner) =>
            doing.either(parts.map((each) => (inner) => each.bind(inner, whole, manner))),
        }
      : undefined,
  0.3,
);

export const adjunct: Reader<Adjunct> = rule(() => [
  form`${only} ${oneOf(single, eitherPlace)}`(([isOnly, found]) => ({ ...found, isOnly })),
]);

export const adjuncts: Reader<Adjunct[]> = rule(() => [
  extended<Adjunct[]>(
    (_, at) => [{ end: at, cost: 0, value: [] }],
    (sofar) =>
      oneOf(
        mapped(adjunct, (next) => [...sofar, next], ADJUNCT),
        form`, ${adjunct}`(([next]) => [...sofar, next], 0.3),
        form`[,] but ${adjunct}`(([next]) => (next.isOnly ? [...sofar, next] : undefined), 0.3),
        // What "only" has ruled out is said again.
        form`, not|never ${adjunct}`(() => (sofar.at(-1)?.isOnly ? sofar : undefined), 0.3),
        form`[,] not even ${adjunct}`(() => sofar, 0.3),
        form`[,] even ${adjunct}`(() => sofar, 0.3),
        form`only`(
          () =>
            sofar.length > 0 && !sofar.at(-1)?.isOnly
              ? sofar.map((each, index) => (index === sofar.length - 1 ? { ...each, isOnly: true } : each))
              : undefined,
          0.6,
        ),
        form`[,] but not|never ${adjunct}`(
          ([next]) => [
            ...sofar,
            {
              ...next,
              role: next.deed ? 'deed' : 'state',
              isDenied: true,
              gaits: undefined,
              phrase: undefined,
              bind: (doing, whole, manner) => doing.deny((inner) => next.bind(inner, whole, manner)),
            },
          ],
          0.3,
        ),
      ),
  ),
]);

export function deedOf(acts: Act[], more: Adjunct[], at: Range): Deed {
  return { acts, adjuncts: more, at };
}

const attributed: Reader<Deed> = rule(() => [
  form`[a|an|any|the|all|every|their|your] ${supplied('attribute')} ${actNoun} ${adjuncts}`(
    ([first, found, more], at) => deedOf([found], [first, ...more], at),
    0.1,
  ),
]);

/** "Capture a pawn", "move or capture backwards". The verb may be in any form. */
export const active: Reader<Deed> = rule(() => [
  form`${wordings({ 'make~|play~': 0, 'answer~|reply~|respond~ with': 0 })} ${either(form`a|an ${actNoun}`(([found]) => found))} ${adjuncts}`(
    ([, acts, more], at) => deedOf(acts, more, at),
    0.1,
  ),
  form`make~|give~|deliver~|play~ ${attributed}`(([deed], at) => ({ ...deed, at }), 0.1),
  form`make~|play~|place~ a|the|one|any [legal] [move|stone|disc|mark] that|which ${(input, at) => active(input, at)}`(
    ([deed], at) => ({ ...deed, at }),
    0.1,
  ),
  form`${oneOf<{ acts: (Act & { isObjectOnly?: boolean })[]; isOfAttacks?: boolean }>(
    mapped(either(act), (acts) => ({ acts })),
    allOf,
  )} ${adjuncts} ${optional(costing(0.6, wordings({ only: true, 'but|and nothing else': true })))}`(
    ([{ acts, isOfAttacks }, more, isLastOnly], at) => {
      const last = acts[acts.length - 1];
      // In "capture or flip a disc", the object is of both.
      const shared = acts.map((each) =>
        each.object || each.verb.takes[0] !== last.verb.takes[0] ? each : { ...each, object: last.object },
      );
      if (shared.some(({ verb: each, object }) => each.needsObject && !object)) return undefined;
      if (isLastOnly && (more.length > 0 || !last.object)) return undefined;
      return {
        ...deedOf(shared, more, at),
        isOfAttacks,
        isObjectOnly: last.isObjectOnly ?? (isLastOnly && more.length === 0),
      };
    },
  ),
]);

export const gerund: Reader<Deed> = (input, at) =>
  input.tokens[at]?.word.endsWith('ing') ? active(input, at) : [];

export const present: Reader<Deed> = (input, at) => {
  const word = input.tokens[at]?.word ?? '';
  return isPast(word) || word.endsWith('ing') || /^ha(?:s|ve)$/.test(word) ? [] : active(input, at);
};

/** After "is" or "be": "captured by a pawn". Its subject is yet to be given. */
export const passive: Reader<Deed> = rule(() => [
  form`${either(
    mapped(verb, (found, at): Act | undefined =>
      found.takes.length > 0 || found.isSuffered ? { verb: found, at } : undefined,
    ),
  )} ${adjuncts}`(([acts, more], at) => deedOf(acts, more, at)),
]);

/** "Castling", "a capture with a pawn", "diagonal moves". */
export const nominal: Reader<Deed> = rule(() => [
  gerund,
  form`a|any|every|all [single] move|moves|placement that|which [would] ${active}`(([deed], at) => ({
    ...deed,
    at,
  })),
  form`moves that|which [would] ${active}`(([deed], at) => ({ ...deed, at })),
  attributed,
  form`[a|an|any|the|all|every] ${listOf(actNoun, wordings({ ',': 0, '[,] or|and': 0 }), ADJUNCT)} ${adjuncts}`(
    ([acts, more], at) => deedOf(acts, more, at),
    0.1,
  ),
]);

/** Gives a passive its subject, unless that is not what its verbs take. */
export function withPatient(deed: Deed, patient: Phrase): Deed | undefined {
  const fits = deed.acts.every(({ verb: { takes } }) =>
    takes.some((role) => (role === 'target') !== isPieces(patient)),
  );
  return fits ? { ...deed, acts: deed.acts.map((each) => ({ ...each, object: patient })) } : undefined;
}
