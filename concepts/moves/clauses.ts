import { constant, not } from '../../charts/model/query.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { condition, modifier, negated, predicate, state, statement } from '../../grammar/parse/conditions.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Condition, Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { core } from '../../grammar/parse/things.ts';
import { isPast } from '../../grammar/text/inflection.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { values } from '../pieces/worth-words.ts';
import { fact, relation } from '../wording.ts';
import { elapsed, LAST_MOVER } from '../history/past-words.ts';
import { supplied } from '../../grammar/parse/slots.ts';
import { able, reducedTo } from './abilities.ts';
import { itemsOf, type Adjunct, type Deed, type Shaped } from './deed.ts';
import {
  active,
  deedOf,
  kindName,
  gerund,
  adjunct,
  nominal,
  passive,
  pieces,
  places,
  present,
  withPatient,
} from './deed-syntax.ts';
import { canDoSo, hasNoChoice } from './choices.ts';
import { CAPTURE_VERB } from './captures.ts';
import { leaving, stateWord } from './lexicon.ts';
import { player, type Player } from './players.ts';
import { hasShape, shape } from './shapes.ts';

/** The clauses that rulebook sentences are made of: who it is about, what happens, and on what terms. */

/** A player, with what is said of them. */
export interface Who extends Player {
  tests: Predicate[];
  /** "A player who captures a queen". */
  event?: Event;
  /** "The player with more pawns" is found among the players, where "a player with …" is each in turn. */
  isPicked?: boolean;
  isFirst?: boolean;
  /** "A player who passes while behind". */
  circumstances?: Circumstance[];
}

/** That a move does something. */
export interface Event {
  deed: Deed;
  by?: Who;
  /** The player spoken of is not the one who moves: "is checked", "their queen is captured". */
  isSuffered?: boolean;
  isDenied?: boolean;
  /** "It", "doing so": the move that the sentence is about. */
  isSameMove?: boolean;
  isRunning?: boolean;
  /** "Unless it took a pawn", which only what follows a move can say of that move. */
  isPast?: boolean;
}

export type Test =
  | { kind: 'state'; condition: Condition }
  | { kind: 'event'; event: Event }
  | { kind: 'adjunct'; adjunct: Adjunct }
  /** "Castling counts as a king move": it narrows nothing, and must be so already. */
  | { kind: 'truth'; deeds: [Deed, Deed] }
  /** "If both squares are empty". */
  | { kind: 'clear'; at: Range }
  /** "Even if …". */
  | { kind: 'granted'; tests: Test[] }
  /** "If possible", "if there is no other move", "at the end of the game", "in a draw". */
  | { kind: 'able' | 'last resort' | 'final' | 'drawn' };

export interface Circumstance {
  test: Test;
  /** `while` is asked before the move, and `once` of the game so far. */
  sense: 'if' | 'while' | 'once' | 'after';
  isDenied: boolean;
  isOnly?: boolean;
  at: Range;
}

export type Mood = 'plain' | 'may' | 'cannot' | 'must';

export interface Permission {
  who?: Who;
  mood: Mood;
  /** In "you must", it is left to be found in what the player can do. */
  deed?: Deed;
  /** "Only" stands before the subject, or before the verb. */
  only?: 'subject' | 'verb';
  /** The subject is the piece that is captured. */
  isSuffered?: boolean;
  circumstances: Circumstance[];
  /** What is said besides. */
  /** `alike`: what the piece attacks changes as its moves do. */
  attacks?: 'still' | 'no longer' | 'alike';
  isFalling?: boolean;
  /** It is done in place of a move. */
  isWholeMove?: boolean;
  isInstead?: boolean;
  isAdded?: boolean;
  /** A move that would have flipped what is spared may be made all the same. */
  isStillLegal?: boolean;
  at: Range;
}

export type Whole = Permission & { deed: Deed };

const BE = wordings({ 'is|are|gets|get': false, 'is|are not': true });
const suffered = mapped(passive, (deed) =>
  deed.acts.every(({ verb }) => verb.isSuffered && verb.takes.length === 0) ? deed : undefined,
);

/** What a player does, or has done to them. */
const doing: Reader<Event> = rule(() => [
  form`[ever|first|successfully] ${present} [first]`(([deed]) => ({ deed })),
  form`has|have ${pieces} captured|taken`(([lost], at) =>
    lost.kind === 'described' ? losing(lost, at) : undefined,
  ),
  form`manage~ to ${present}`(([deed]) => ({ deed })),
  form`${wordings({ 'does|do not': 0, 'fail~ to': 0 })} ${present}`(([, deed]) => ({ deed, isDenied: true })),
  form`is|are|gets|get ${suffered}`(([deed]) => ({ deed, isSuffered: true }), 0.3),
  form`lose~ ${pieces} ${optional(wordings({ 'by|to capture': 0, first: 0 }))}`(([lost], at) =>
    lost.kind === 'described' &&
    lost.determiner !== 'every' &&
    !lost.total &&
    !lost.modifiers.some(({ kind }) => kind === 'at')
      ? losing(lost, at)
      : undefined,
  ),
]);

function losing(lost: Described, at: Range): Event {
  return {
    deed: { acts: [{ verb: CAPTURE_VERB, object: lost, at }], adjuncts: [], at },
    isSuffered: true,
    isRunning: true,
  };
}

const predicates: Reader<Predicate[]> = rule(() => [
  extended(
    mapped(predicate, (first) => [first]),
    (sofar) =>
      oneOf(
        form`[,] and|but [who] ${predicate}`(([next]) => [...sofar, next], 0.1),
        form`[,] or [who] ${predicate}`(
          ([next], at): Predicate[] | undefined =>
            sofar.length > 1 ? undefined : [either(sofar[0], next, at)],
          0.1,
        ),
      ),
  ),
]);

function either(one: Predicate, other: Predicate, at: Range): Predicate {
  return negated(
    relation(at, [one, other], (scope, { term }, box) =>
      [one, other].forEach((each) => bindPredicate(scope, term, negated(each), box)),
    ),
  );
}

type About = Pick<Who, 'tests' | 'event' | 'circumstances'>;

const said: Reader<About> = rule(() => [
  mapped(predicates, (tests) => ({ tests })),
  mapped(doing, (event) => ({ tests: [], event }), 0.05),
  form`${doing} ${(input, at) => circumstance(input, at)}`(
    ([event, circumstances]) => ({ tests: [], event, circumstances }),
    0.2,
  ),
  form`${predicates} ${(input, at) => circumstance(input, at)}`(
    ([tests, circumstances]) =>
      circumstances.every(({ sense }) => sense === 'once') ? { tests, circumstances } : undefined,
    0.3,
  ),
  form`${predicates} and ${doing}`(([tests, event]) => ({ tests, event }), 0.2),
]);

const they = (at: Range): Phrase => ({ kind: 'pronoun', word: 'they', at });
const theirs = (found: Described): Described => ({ ...found, possessor: they(found.at) });
const ownPieces = mapped(core, theirs);

function onlyOf(phrase: Phrase, at: Range): About | undefined {
  const test = reducedTo(phrase, at);
  return test && { tests: [test] };
}

/** What narrows a player. */
const narrowing: Reader<About> = rule(() => [
  form`who|that ${said}`(([found]) => found),
  mapped(gerund, (deed) => ({ tests: [], event: { deed } }), 0.2),
  form`left ${wordings({ 'with only|just': 0, 'with nothing but': 0, 'with a lone|bare': 0 })} ${pieces}`(
    ([, found], at) => onlyOf(found, at),
  ),
  form`${wordings({ 'with only|just': 0, 'with nothing but': 0, 'with a lone|bare': 0, 'reduced|down to [a] [lone|bare|only|just]': 0 })} ${pieces}`(
    ([, found], at) => onlyOf(found, at),
  ),
  form`left with ${having}`(([found]) => ({ tests: [found] }), 0.1),
  form`whose move|turn ${present}`(([deed]) => ({ tests: [], event: { deed, isRunning: false } })),
  form`whose ${ownPieces} ${present}`(([piece, deed]) => ({
    tests: [],
    event: { deed: { ...deed, piece } },
  })),
  form`whose ${ownPieces} is|are|gets ${passive}`(([piece, found]) => {
    const deed = withPatient(found, piece);
    return deed && { tests: [], event: { deed, isSuffered: deed.acts.every(({ verb }) => verb.isSuffered) } };
  }),
  form`whose ${ownPieces} ${predicate}`(
    ([subject, found], at) => ({
      tests: [{ kind: 'such', condition: { kind: 'statement', subject, predicate: found, at }, at }],
    }),
    0.1,
  ),
  // "With no pawns" is "has no pawns".
  (input, at) =>
    /^(?:with|having|holding|owning)$/.test(input.tokens[at]?.word)
      ? mapped(having, (found) => ({ tests: [found] }))(input, at + 1)
      : [],
  form`left with no [other] [legal] move|moves`((_, at) => ({ tests: [negated({ kind: 'can', at })] })),
  form`without ${pieces}`(([found], at) => ({ tests: [negated({ kind: 'has', phrase: found, at })] })),
  form`${wordings({ 'unable to': 0, 'not able to': 0 })} move|play`((_, at) => ({
    tests: [negated({ kind: 'can', at })],
  })),
  mapped(
    modifier,
    (found) =>
      found.kind === 'defined' || found.kind === 'not' || found.kind === 'outdoes'
        ? { tests: [found] }
        : undefined,
    0.1,
  ),
  form`${optional(wordings({ not: true }))} in ${stateWord}`(([isDenied, found]) => ({
    tests: [isDenied ? negated(found) : found],
  })),
]);

const having: Reader<Predicate> = rule(() => [
  supplied('having'),
  form`no [legal] move|moves [left|available]`((_, at) => negated({ kind: 'can', at })),
  form`${oneOf(pieces, places)}`(([phrase], at) => ({ kind: 'has', phrase, at })),
]);

const plain = (found: Player): Who => ({ ...found, tests: [] });
const THE_FIRST = wordings({ '[the] first [player|side|one|person]': 0, 'whoever is [the] first': 0 });

export const who: Reader<Who> = rule(() => [
  mapped(player, plain),
  form`${player} ${narrowing}`(([found, about], at): Who => ({ ...found, ...about, at })),
  form`the player|side|one ${narrowing}`(
    ([about], at): Who => ({ sort: 'any', ...about, isPicked: !about.event, at }),
    -0.05,
  ),
  form`${wordings({ whoever: 0, 'whichever player|side': 0 })} ${said}`(([, about], at): Who => ({
    sort: 'any',
    ...about,
    isPicked: isComparing(about),
    at,
  })),
  form`${THE_FIRST} to ${oneOf<About>(
    mapped(doing, (event) => ({ tests: [], event: { ...event, isRunning: true } })),
    form`be ${suffered}`(([deed]) => ({ tests: [], event: { deed, isSuffered: true } }), 0.3),
    form`be ${state}`(([found]) => ({ tests: [found] })),
    mapped(predicate, (found) => ({ tests: [found] }), 0.05),
  )}`(([, about], at): Who => ({ sort: 'any', ...about, isFirst: true, at })),
  form`${THE_FIRST} ${narrowing}`(([, about], at): Who => ({
    sort: 'any',
    ...about,
    event: about.event && { ...about.event, isRunning: true },
    isFirst: true,
    at,
  })),
  form`${wordings({ 'a|any': false, the: true })} ${stateWord} player|side`(([isPicked, found], at): Who => ({
    sort: 'any',
    tests: [found],
    isPicked,
    at,
  })),
]);

export function isLastMover({ tests }: About): boolean {
  return tests.some((each) => each.kind === 'relation' && each.parts === LAST_MOVER);
}

/** Whether only the end of the game can say who it is. */
export function isComparing(about: About): boolean {
  return isLastMover(about) || about.tests.some((each) => each.kind === 'outdoes' && !each.other);
}

const THIS_MOVE = wordings({
  'it|this|that': 0,
  'doing so': 0,
  'the|that|this|your|their [same] move|capture|promotion|placement|check': 0,
  'the second|third|fourth|last [move|check|capture|mark|disc|stone|one]': 0,
  'the last of them': 0,
  'the move that did it': 0,
  'such a move': 0,
});
const isPronoun = (phrase: Phrase): boolean =>
  phrase.kind === 'pronoun' || (phrase.kind === 'described' && phrase.isThat === true);
const would = optional(wordings({ 'would|will': false, 'does|do|would|will not': true }));

const past: Reader<Deed> = (input, at) => (isPast(input.tokens[at]?.word ?? '') ? active(input, at) : []);

const event: Reader<Event> = rule(() => [
  // "When both players pass" takes a move of each.
  form`${(input, at) => (/^(?:both|all|every|everyone|everybody)$/.test(input.tokens[at]?.word) ? [] : who(input, at))} ${doing}`(
    ([by, found]) =>
      by.event || by.sort === 'none' || found.deed.acts[0].verb.needsResult ? undefined : { ...found, by },
  ),
  form`${oneOf<unknown>(
    THIS_MOVE,
    mapped(pieces, (found) => (isPronoun(found) ? found : undefined)),
  )} ${would} ${present} [there]`(([, isDenied, deed]) => ({ deed, isDenied, isSameMove: true })),
  form`${THIS_MOVE} did not ${present}`(([, deed]) => ({
    deed,
    isDenied: true,
    isSameMove: true,
    isPast: true,
  })),
  form`${THIS_MOVE} ${past}`(([, deed]) => ({ deed, isSameMove: true, isPast: true }), -0.3),
  form`${THIS_MOVE} was ${nominal}`(([, deed]) => ({ deed, isSameMove: true, isPast: true }), -0.6),
  form`${THIS_MOVE} ${wordings({ 'flips|captures|takes': 0 })} nothing`((_, at) => ({
    deed: deedOf([{ verb: CAPTURE_VERB, at }], [], at),
    isDenied: true,
    isSameMove: true,
  })),
  form`${THIS_MOVE} ${BE} ${nominal}`(([, isDenied, deed]) => ({ deed, isDenied, isSameMove: true }), -0.6),
  // "Unless it is capturing".
  form`it|they ${BE} ${gerund}`(
    ([isDenied, deed]) =>
      deed.acts[0].verb.name === 'check' ? undefined : { deed, isDenied, isSameMove: true },
    -0.7,
  ),
  form`${oneOf<unknown>(
    wordings({ 'you|they': 0 }),
    form`your|their|the ${kindName}`(() => 0),
  )} ${wordings({ 'is|are': [false, false], 'is|are not': [true, false], 'is|are not left': [true, true], 'do|does not end up': [true, true] })} in ${stateWord} ${optional(wordings({ afterwards: true, 'after it': true, 'after the move': true }))}`(
    ([, [isDenied, isLeft], found, isAfter = isLeft], at) =>
      isAfter
        ? { deed: deedOf([{ verb: leaving('mover', found), at }], [], at), isDenied, isSameMove: true }
        : undefined,
    -1,
  ),
  form`nothing is|gets ${passive}`(([deed]) => ({ deed, isDenied: true, isSameMove: true })),
  form`a|any [single] move ${present}`(([deed]) => ({ deed, isRunning: false })),
  form`${pieces} ${would} ${present}`(
    ([piece, isDenied, deed]) => ({ deed: { ...deed, piece }, isDenied }),
    0.05,
  ),
  form`${oneOf(pieces, places)} ${BE} ${passive}`(([patient, isDenied, found]) => {
    const deed = withPatient(found, patient);
    const isOwned = itemsOf(patient).some((item) => item.kind === 'described' && item.possessor);
    return deed && { deed, isDenied, isSuffered: isOwned && deed.acts.every(({ verb }) => verb.isSuffered) };
  }, 0.3),
  form`${nominal} ${wordings({ 'is|are made|played': 0, 'occurs|happens': 0 })}`(([deed]) => ({ deed })),
]);

const ENDS = wordings({ 'the game ends': 0, 'the game is over': 0, 'the game has ended': 0 });
const DRAWN = wordings({
  'the game is|ends drawn|tied': 0,
  'the game is|ends [in] a draw|tie': 0,
  'it is|ends [in] a draw|tie': 0,
  'the game would [otherwise] be|end [in] [a] draw|drawn|tie|tied': 0,
  'there is a draw|tie': 0,
  'the game ends with no winner': 0,
  'the game ends without a winner': 0,
  'the [final] score|scores|count|counts is|are tied|equal|level': 0,
  'the [final] score|scores|count|counts come~ out tied|equal|level': 0,
});

const test: Reader<Test[]> = rule(() => [
  mapped(condition, (found): Test[] => [{ kind: 'state', condition: found }]),
  mapped(event, (found): Test[] => [{ kind: 'event', event: found }], 0.1),
  mapped(canDoSo, (): Test[] => [{ kind: 'able' }], -0.5),
  form`${oneOf(
    form`there is a|an|any [legal] ${nominal} [available]`(([deed]) => deed),
    form`[a|an|any] ${nominal} is legal|possible|available`(([deed]) => deed),
  )}`(([deed], at): Test[] => [
    { kind: 'state', condition: { kind: 'statement', subject: they(at), predicate: able(deed, at), at } },
  ]),
  mapped(hasNoChoice, (): Test[] => [{ kind: 'last resort' }], -2),
  form`${wordings({ 'both [squares] are empty|free': 0, 'the way|path is clear|free': 0, 'nothing is in the|its way': 0, 'it|that [square] is empty': 0 })}`(
    (_, at): Test[] | undefined => [{ kind: 'clear', at }],
    -0.6,
  ),
  form`the game ${wordings({ 'is not [yet] over': 0, 'has not [yet] ended': 0, 'is still going [on]': 0 })}`(
    (): Test[] => [],
    -2,
  ),
  form`${wordings({ 'nobody|no-one': 0, 'no one': 0, 'neither player|side': 0 })} has won [yet]`(
    (): Test[] => [],
    -2,
  ),
  form`${wordings({ 'nobody|no-one': 0, 'no one': 0, 'neither player|side': 0 })} ${oneOf<unknown>(
    wordings({ wins: 0 }),
    form`gets|makes|completes ${shape}`(([found]) => ('length' in found && !found.ways ? 0 : undefined)),
  )}`((): Test[] => [{ kind: 'drawn' }], -2),
  form`${DRAWN}`((): Test[] => [{ kind: 'drawn' }], -2),
  form`${ENDS}`((): Test[] => [{ kind: 'final' }], -2),
  form`${ENDS} with|in ${equalNumbers}`(
    ([, found]): Test[] => [{ kind: 'final' }, { kind: 'state', condition: found }],
    -2,
  ),
  form`${statement} ${wordings({ 'without a winner': 0, 'with no winner': 0, 'without anyone|anybody winning': 0 })}`(
    ([found]): Test[] => [{ kind: 'state', condition: found }],
  ),
  form`${statement} ${wordings({ 'with no': 0, 'without [a]': 0 })} ${oneOf<Shaped>(shape, wordings({ line: { length: 0 } }))} [made]`(
    ([found, , lacking], at): Test[] => [
      { kind: 'state', condition: found },
      { kind: 'state', condition: nobodyHas(lacking, at) },
    ],
  ),
]);

const nobodyHas = (lacking: Shaped, at: Range): Condition =>
  fact(at, [], (scope, box) =>
    box.conditions.push(
      ...scope.builder.model.players.map((name) => not(hasShape(scope, lacking, constant(name)))),
    ),
  );

const equalNumbers: Reader<Condition> = rule(() => [
  form`${wordings({ '[an] equal number|numbers of': 0, 'the same number of': 0 })} ${pieces}`(
    ([, amount], at) =>
      amount.kind === 'described'
        ? {
            kind: 'statement',
            subject: they(at),
            predicate: {
              kind: 'outdoes',
              comparison: '=',
              amount,
              other: { kind: 'pronoun', word: 'opponent', at },
              at,
            },
            at,
          }
        : undefined,
  ),
]);

const tests: Reader<Test[]> = rule(() => [
  extended(test, (sofar) => form`[,] and|but ${test}`(([more]) => [...sofar, ...more], 0.4)),
]);

type Joining = Pick<Circumstance, 'sense' | 'isDenied'>;
const joining = (sense: Joining['sense'], isDenied = false): Joining => ({ sense, isDenied });
const conjunction = wordings<Joining>({
  'if|when|should': joining('if'),
  while: joining('while'),
  once: joining('once'),
  after: joining('after'),
  unless: joining('if', true),
  'by [the] [time]': joining('once'),
  'until|before': joining('once', true),
});

function circumstancesOf(how: Joining, all: Test[], at: Range): Circumstance[] | undefined {
  // "Unless A and B" denies the two together, and each here stands alone.
  // Nothing follows once there is a result, so "if the game is not over" is no test.
  return how.isDenied && all.length !== 1 ? undefined : all.map((each) => ({ ...how, test: each, at }));
}

/** "While in check". */
const ofPlayer = mapped(state, (found, at): Test[] | undefined =>
  found.kind === 'defined'
    ? [{ kind: 'state', condition: { kind: 'statement', subject: they(at), predicate: found, at } }]
    : undefined,
);

export const circumstance: Reader<Circumstance[]> = rule(() => [
  form`${optional(wordings({ only: true }))} ${conjunction} ${tests}`(([isOnly, how, all], at) =>
    circumstancesOf(how, all, at)?.map((each) => ({ ...each, isOnly })),
  ),
  form`${optional(wordings({ only: true }))} ${conjunction} ${ofPlayer}`(
    ([isOnly, how, all], at) => all.map((each) => ({ ...how, isOnly, test: each, at })),
    0.2,
  ),
  form`${wordings({ 'after|on|upon': 0 })} ${oneOf(gerund, nominal)}`(
    ([, deed], at) => [{ ...joining('after'), test: { kind: 'event', event: { deed } }, at }],
    0.2,
  ),
  form`unless ${oneOf(test, ofPlayer)} [,] or [unless|if|when] ${test}`(
    ([one, other], at) => [...one, ...other].map((each) => ({ ...joining('if', true), test: each, at })),
    0.3,
  ),
  form`not ${conjunction} ${tests}`(([how, all], at) =>
    how.isDenied ? undefined : circumstancesOf({ ...how, isDenied: true }, all, at),
  ),
  // What is granted narrows nothing, but an ending with it goes before the others.
  form`${wordings({ '[not] even if|when|though|while': 0, 'whether or not': 0 })} ${oneOf(tests, ofPlayer)} [yourself|instead]`(
    ([, all], at): Circumstance[] => [{ ...joining('if'), test: { kind: 'granted', tests: all }, at }],
  ),
  form`${optional(wordings({ only: true }))} ${conjunction} ${elapsed}`(([isOnly, how, found], at) => [
    { ...how, isOnly, test: { kind: 'state', condition: found }, at },
  ]),
  form`unless ${gerund}`(([deed], at) => [
    { ...joining('if', true), test: { kind: 'event', event: { deed, isSameMove: true } }, at },
  ]),
  form`except ${adjunct}`(([found], at) => [
    { ...joining('if', true), test: { kind: 'adjunct', adjunct: found }, at },
  ]),
  form`${wordings({ 'at the end [of] [the] [game]': 'final', 'in [the] case|event of a draw|tie': 'drawn', 'in a draw|tie': 'drawn' })}`(
    ([kind], at) => [{ ...joining('if'), test: { kind }, at }],
  ),
]);

/** A circumstance, or an adjunct that has been put first: "once per game". */
const lead: Reader<Circumstance[]> = rule(() => [
  form`${circumstance} [,] [then]`(([found]) => found),
  form`${values} ,`(() => []),
  form`${adjunct} [,]`(([found], at): Circumstance[] | undefined =>
    found.role === 'occasion' || found.role === 'often'
      ? [{ ...joining('if'), test: { kind: 'adjunct', adjunct: found }, at }]
      : undefined,
  ),
]);

const none: Reader<Circumstance[]> = (_, at) => [{ end: at, cost: 0, value: [] }];

export const leads: Reader<Circumstance[]> = rule(() => [
  extended(none, (sofar) => mapped(lead, (more) => [...sofar, ...more], 0.01)),
]);

export const trailing: Reader<Circumstance[]> = rule(() => [
  extended(none, (sofar) => form`[,] [but|and] ${circumstance}`(([more]) => [...sofar, ...more], 0.05)),
]);
