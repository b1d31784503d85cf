import { PIECE_KIND, PLAYER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  not,
  or,
  property,
  type Comparison,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { bindNumber, bindTerm, quantify } from '../../grammar/bind/phrases.ts';
import { bindSide } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { negated } from '../../grammar/parse/conditions.ts';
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
import { amountWords, anyCell, chain, core, describing } from '../../grammar/parse/things.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { number, ordinal } from '../../grammar/parse/words.ts';
import { isParticiple, isPast } from '../../grammar/text/inflection.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { isSquare } from '../board/subjects.ts';
import { coordinate, isAtHome, zone } from '../board/zone-words.ts';
import { adjunctOf, besides } from '../moves/adjuncts.ts';
import { bindPlace, isPieces, isPlural, type Adjunct, type Deed, type Verb } from '../moves/deed.ts';
import {
  actNoun,
  anyPiece,
  active,
  nominal,
  passive,
  pieces,
  places,
  withPatient,
} from '../moves/deed-syntax.ts';
import type { Doing } from '../moves/doing.ts';
import { compare, isNothing, ownerOf, rivalOf, sum } from '../moves/formulas.ts';
import { GameMoves } from '../moves/game-moves.ts';
import { CAPTURE_VERB, counted } from '../moves/captures.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { stateWord } from '../moves/lexicon.ts';
import { player } from '../moves/players.ts';
import { fact, inRegister, measured, relation, wording } from '../wording.ts';
import { oldestPiece, type End, lastKind, lastMover, lastSquare, tally, type Holder } from './tallies.ts';

/** How rulebooks speak of the past: the Nth move, how often, in a row, and what has been done. */

type Bound = [Comparison, number];

const MOVES = 'move|moves|turn|turns|go|goes';
const moves = wordings({ [MOVES]: 0 });
const times = oneOf(
  wordings({ once: 1, twice: 2, thrice: 3 }),
  form`${number} time|times`(([count]) => count),
);
const IN_A_ROW = wordings({
  'in a row': 0,
  'on consecutive|successive turns|moves': 0,
});
const PER_GAME = wordings({ 'per|a|each game': 0, 'in|during a|the|each|one game': 0 });

/** Which of the moves so counted, from 1. */
const which: Reader<[number, number]> = rule(() => [
  form`[very] ${ordinal} ${moves}`(([index]): [number, number] | undefined =>
    index > 0 ? [index, index] : undefined,
  ),
  form`first ${number} ${moves}`(([count]): [number, number] => [1, count]),
]);

/** "Move 10" is `numbered`: in pairs where pieces move, as their records have it. */
type Counter = 'player' | 'piece' | 'game' | 'unsaid' | 'numbered';

export const occasion: Reader<Adjunct> = rule(() => [
  form`${wordings({ 'on|in|during|for|with|as|within|at': 0, after: 1, before: -1, until: -2 })} ${possessed}`(
    ([sense, found], at) => onOccasion({ ...found, sense }, at),
  ),
  form`${wordings({ on: 0, after: 1, before: -1, until: -2, from: 2 })} move|turn ${number} [on|onward|onwards]`(
    ([sense, index], at) => onOccasion({ counter: 'numbered', range: [index, index], sense }, at),
  ),
]);

interface Occasion {
  counter: Counter;
  range: [number, number];
  /** On them, after them, before them, or from them on. */
  sense?: number;
  name?: string;
  /** It is the move after some deed, which the sentence names. */
  isNext?: boolean;
  /** It comes round again after so many. */
  period?: number;
  /** The moves that count, where not all do. */
  of?: Deed;
}

/** "Your first move", "the first five moves of the game". */
export const possessed: Reader<Occasion> = rule(() => [
  form`${wordings<Counter>({ 'your|their|his|her [own]': 'player', "its|their owner 's": 'player', 'its [own]': 'piece' })} ${which} ${optional(wordings({ 'of the game': 0 }))}`(
    ([counter, range]) => ({ counter, range }),
  ),
  form`${oneOf<unknown>(
    wordings({ 'your|their|his|her|the': 0 }),
    form`the|your|their opponent 's`(() => 0),
  )} [very] next|following ${moves}`((): Occasion => ({ counter: 'player', range: [1, 1], isNext: true })),
  form`every ${ordinal} ${moves} ${wordings({ 'a player makes': 0, 'you make': 0, 'of yours': 0, 'of|by each player': 0 })}`(
    ([period]): Occasion | undefined =>
      period > 1 ? { counter: 'player', range: [period, period], period } : undefined,
  ),
  form`${wordings({ 'the start|beginning of the game': 0, 'the start': 0 })}`((): Occasion => ({
    counter: 'player',
    range: [1, 1],
  })),
  form`${player} 's ${which} ${optional(wordings({ 'of the game': 0 }))}`(
    ([who, range]): Occasion | undefined =>
      who.sort === 'any' || who.sort === 'named' ? { counter: 'player', range, name: who.name } : undefined,
  ),
  form`the ${which} ${optional(wordings<Counter>({ 'of the game': 'unsaid', 'of|by|for|on each|either player|side': 'player', each: 'player' }))}`(
    ([range, counter = 'unsaid']) => ({ counter, range }),
  ),
]);

export function onOccasion(
  { counter: said, range: [first, last], sense = 0, name, of, isNext, period }: Occasion,
  at: Range,
): Adjunct {
  if (isNext)
    return adjunctOf('next', at, ({ scope }) =>
      scope.refuse(at, 'does not say next after what. Start with "After a player …,".'),
    );
  return adjunctOf('occasion', at, (doing, { piece, acts }) => {
    const { scope, from } = doing;
    // In "pawns … on their first move", it is the pawn's.
    const isOfPieces =
      piece?.kind === 'described' &&
      isPlural(scope, piece) &&
      scope.sentence.tokens[at[0] + 1]?.word === 'their' &&
      scope.sentence.tokens[at[0] + 2]?.word !== 'owner';
    // In "neither side … after its tenth move", there is no piece.
    const isOfSide = said === 'piece' && !piece && acts.every(({ object }) => !object);
    const isPaired = said === 'numbered' && GameMoves.of(scope).verbs.some((verb) => verb.from);
    const counter = isOfPieces ? 'piece' : isOfSide || isPaired ? 'player' : said;
    // Where pieces move, players number their moves in pairs as often as one by one.
    if (counter === 'unsaid' && last > 1 && GameMoves.of(scope).verbs.some((verb) => verb.from))
      scope.refuse(
        at,
        'could count the moves of both players together, or of each. Say "each player\'s …", or "until 10 moves have been made in total".',
        'ambiguous',
      );
    if (counter === 'piece' && !from) return doing.require(false);
    const holder: Holder =
      counter === 'player'
        ? { of: 'player', term: doing.player }
        : counter === 'piece' && from
          ? { of: 'piece', term: from }
          : { of: 'game' };
    const all = tally(scope, of, holder);
    const made = period ? sum(all, 'modulo', constant(period)) : all;
    const bounds: Bound[] =
      sense === 1
        ? [['>=', last]]
        : sense === 2
          ? [['>=', first - 1]]
          : sense < 0
            ? [['<', first - 1]]
            : first === last
              ? [['=', first - 1]]
              : [['<', last]];
    doing.require(
      and(
        ...(name ? [equal(doing.player, constant(name))] : []),
        // In a position that was set up, a piece that is not at home has moved.
        ...(counter === 'piece' && from && last === 1 && sense === 0 ? [isAtHome(scope, from, from)] : []),
        ...bounds.map(([comparison, count]) => compare(made, comparison, count)),
      ),
    );
  });
}

export function isAboutSame({ sentence }: Scope, [from, to]: Range): boolean {
  const words = sentence.tokens.slice(from, to).map(({ word }) => word);
  return words.some(
    (word, index) =>
      word === 'same' &&
      !['as', 'move', 'time', 'colour'].some((next) => words.slice(index + 1, index + 3).includes(next)),
  );
}

interface Often {
  count: number;
  /** `most`: no more than so often. `nth`: just that time. */
  sort: 'plain' | 'most' | 'beyond' | 'nth';
  /** "The first capture" is the game's, where "their first capture" is a player's. */
  isOfGame?: boolean;
  isRun?: boolean;
}

function soOften({ count, sort, isRun, isOfGame }: Often, at: Range): Adjunct {
  return adjunctOf('often', at, (doing: Doing, whole: Deed, { isAllowed }) => {
    const { scope, from } = doing;
    const deed = { ...whole, adjuncts: whole.adjuncts.filter(({ role }) => role !== 'often') };
    const within = whole.adjuncts.find(({ role }) => role === 'once');
    if (within && (isRun || scope.sentence.tokens[within.at[1] - 1].word !== 'turn'))
      scope.refuse(at, 'counts moves, in a turn or in the game. Say "per turn" or "per game".');
    const isOfPiece =
      !isRun &&
      !within &&
      at[0] > (whole.piece?.at[0] ?? 0) &&
      from &&
      whole.piece !== undefined &&
      !(whole.piece.kind === 'described' && whole.piece.possessor);
    const sofar = tally(
      scope,
      deed,
      isOfGame
        ? { of: 'game' }
        : isOfPiece
          ? { of: 'piece', term: from }
          : { of: 'player', term: doing.player },
      isRun ? 'run' : within ? 'turn' : 'count',
    );
    // "The same piece twice" is one repetition.
    const limit =
      isRun &&
      [whole, whole.piece, ...whole.acts.map(({ object }) => object)].some(
        (each) => each && isAboutSame(scope, each.at),
      )
        ? count - 1
        : count;
    const isLimit = sort === 'most' || (isAllowed && sort === 'plain');
    const [comparison, bound]: Bound = isLimit
      ? ['<', limit]
      : sort === 'beyond'
        ? ['>=', limit]
        : [sort === 'nth' ? '=' : '>=', limit - 1];
    if (comparison !== '>=' || bound > 0) doing.require(compare(sofar, comparison, bound));
  });
}

const often: Reader<Often> = rule(() => [
  form`${optional(wordings<Often['sort']>({ 'at most': 'most', 'up to': 'most', 'no more than': 'most', 'a maximum of': 'most', 'more than': 'beyond', 'at least': 'plain' }))} ${times} ${optional(
    oneOf(
      mapped(IN_A_ROW, () => true),
      mapped(PER_GAME, () => false),
    ),
  )}`(([sort = 'plain', count, isRun]) => ({ count, sort, isRun })),
  form`[for] a|the ${ordinal} time ${optional(IN_A_ROW)}`(([count, run]): Often | undefined =>
    count > 0 ? { count, sort: 'nth', isRun: run !== undefined } : undefined,
  ),
  form`on|in|for ${number} ${optional(wordings({ 'of your|their|his|her [own]': 0 }))} ${oneOf<unknown>(
    form`${moves} ${IN_A_ROW}`(() => 0),
    form`consecutive|successive ${moves} ${optional(wordings({ 'of your|their own': 0 }))}`(() => 0),
  )}`(([count]): Often => ({ count, sort: 'plain', isRun: true })),
  form`${number} ${moves} ${IN_A_ROW}`(([count]): Often => ({ count, sort: 'plain', isRun: true })),
  form`${number} ${moves} ${PER_GAME}`(([count]): Often => ({ count, sort: 'plain' })),
  form`on|in consecutive|successive ${moves}`((): Often => ({ count: 2, sort: 'plain', isRun: true })),
]);

function holderOf(scope: Scope, subject: Term, at: Range): Holder {
  if (isSquare(scope, subject)) return { of: 'piece', term: subject };
  return { of: 'player', term: scope.expect(subject, PLAYER, at) };
}

function boundOf(scope: Scope, { bound }: ReturnType<typeof counted>, sofar: Term): Formula {
  return bound
    ? compare(sofar, bound.isPlain ? '>=' : bound.comparison, bindNumber(scope, bound.value))
    : compare(sofar, '>=', 1);
}

/** That a deed has been done, as often as it says, or that it was the last thing that was. */
export function hasDone(scope: Scope, holder: Holder, deed: Deed, isJust = false): Formula {
  const [act, ...others] = deed.acts;
  if (act.object?.kind === 'list' && act.object.conjunction === 'and' && others.length === 0 && !isJust)
    return and(
      ...act.object.items.map((object) =>
        hasDone(scope, holder, { ...deed, acts: [{ ...act, object, at: object.at }] }),
      ),
    );
  const within = deed.adjuncts.find(({ role }) => role === 'once');
  const isThisTurn = within && scope.sentence.tokens.slice(...within.at).some(({ word }) => word === 'this');
  // "Has captured two at once" is of one move, and not of their sum.
  const amount = within && !isThisTurn ? { things: act.object } : counted(act.object);
  if (others.length > 0 && deed.acts.some(({ object }) => counted(object).bound))
    scope.refuse(deed.at, 'counts two things at once. Give each a sentence of its own.');
  const acts = [{ ...act, object: amount.things }, ...others];
  if (isJust && holder.of === 'piece') {
    const owner = ownerOf(scope, holder.term);
    return and(
      equal(lastSquare(scope, owner), holder.term),
      hasDone(scope, { of: 'player', term: owner }, deed, true),
    );
  }
  const sofar = tally(scope, { ...deed, acts }, holder, isJust ? 'run' : isThisTurn ? 'turn' : 'count');
  if (isJust && amount.bound)
    scope.refuse(deed.at, "can only be asked of a player's last move, and of one piece.");
  const kept = boundOf(scope, amount, sofar);
  // A game may start from a position in which it plainly has happened.
  const place =
    act.object && !isPieces(act.object) && deed.adjuncts.length === 0 && !amount.bound
      ? act.object
      : undefined;
  if (holder.of === 'player' && place && !isJust && scope.builder.vocabulary.mark)
    return or(
      kept,
      scope.test((box) =>
        quantify(scope, place, 'thing', box, (square, inner) =>
          inner.conditions.push(equal(ownerOf(scope, square), holder.term)),
        ),
      ),
    );
  if (holder.of !== 'piece' || !place) return kept;
  const isThere = scope.test((box) => bindPlace(scope, holder.term, place, box));
  return or(act.verb.name === 'leave' ? not(isThere) : isThere, kept);
}

export function done(deed: Deed, at: Range, isJust = false): Predicate {
  return relation(at, { isJust }, (scope, subject, box) =>
    box.conditions.push(hasDone(scope, holderOf(scope, subject.term, subject.at), deed, isJust)),
  );
}

const startingWith =
  (test: (word: string) => boolean, reader: Reader<Deed>): Reader<Deed> =>
  (input, at) =>
    input.tokens[at] && test(input.tokens[at].word) ? reader(input, at) : [];
const LAST_TURN = wordings({
  'on|in|with the|their|your|his|her [own] last move|turn': true,
  "on its owner 's last move|turn": true,
  'last turn|move': true,
});
const movesMade = form`${optional(amountWords)} ${number} ${moves}`(([comparison = '>=', count]): Bound => [
  comparison,
  count,
]);

/** What follows "has" or "has not". */
const perfect: Reader<Predicate> = rule(() => [
  form`${optional(wordings({ 'already|yet|ever|previously': false, just: true }))} ${startingWith(isParticiple, active)} [yet|before|already]`(
    ([isJust, deed], at) => done(deed, at, isJust),
  ),
  form`[already|yet] made|played|had|taken|completed ${movesMade} [each]`(
    ([[comparison, count]], at) =>
      relation(at, [], (scope, subject, box) =>
        box.conditions.push(
          compare(tally(scope, undefined, holderOf(scope, subject.term, subject.at)), comparison, count),
        ),
      ),
    -0.2,
  ),
  form`[already|yet|ever] been ${passive}`(([deed], at) =>
    deed.acts.every(({ verb }) => verb.isSuffered && verb.takes.length === 0)
      ? relation(at, [], (scope, { term }, box) => {
          const sufferer = isSquare(scope, term) ? ownerOf(scope, term) : scope.expect(term, PLAYER, at);
          box.conditions.push(hasDone(scope, { of: 'player', term: rivalOf(sufferer) }, deed));
        })
      : undefined,
  ),
  form`[already|yet|ever] been in ${stateWord} ${optional(wordings({ 'at any time|point|stage': 0, before: 0 }))}`(
    ([state], at) =>
      relation(at, [], (scope, { term }, box) => {
        const player = isSquare(scope, term) ? ownerOf(scope, term) : scope.expect(term, PLAYER, at);
        const isSo = (own: Scope, who: Term): Formula =>
          own.test((inner) => bindPredicate(own, who, state, inner));
        const verb: Verb = {
          name: 'be',
          takes: [],
          bind: (doing) => doing.require(isSo(doing.scope, doing.player)),
        };
        box.conditions.push(
          or(
            isSo(scope, player),
            hasDone(scope, { of: 'player', term: player }, { acts: [{ verb, at }], adjuncts: [], at }),
          ),
        );
      }),
  ),
  form`[already|yet] made|given ${optional(amountWords)} ${number} ${actNoun}`(
    ([comparison = '>=', count, act], at) =>
      relation(at, [], (scope, subject, box) => {
        const sofar = tally(
          scope,
          { acts: [act], adjuncts: [], at },
          holderOf(scope, subject.term, subject.at),
        );
        box.conditions.push(compare(sofar, comparison, count));
      }),
    -0.1,
  ),
  form`[already|yet] lost ${pieces}`(([lost], at) =>
    relation(at, [], (scope, subject, box) =>
      box.conditions.push(hasLost(scope, scope.expect(subject.term, PLAYER, subject.at), lost)),
    ),
  ),
]);

/** Their queen is lost if they have none, whether or not this game saw it taken. */
function hasLost(scope: Scope, loser: Term, lost: Phrase): Formula {
  if (lost.kind !== 'described')
    throw scope.refusal(lost.at, 'is several things. Give each a test of its own.');
  const kind: Described = { ...lost, possessor: undefined, determiner: 'a' };
  const possessor: Phrase = { kind: 'pronoun', word: 'they', at: lost.at };
  scope.substitutes.set(possessor, { kind: 'bound', term: loser });
  const hasNone = scope.test((box) =>
    quantify(scope, { ...kind, amount: undefined, determiner: 'no', possessor }, 'thing', box, () => {}),
  );
  const isAll =
    lost.determiner === 'every' || (!lost.amount && lost.determiner !== 'a' && lost.determiner !== 'any');
  if (isAll) return hasNone;
  return hasDone(
    scope,
    { of: 'player', term: rivalOf(loser) },
    { acts: [{ verb: CAPTURE_VERB, object: kind, at: lost.at }], adjuncts: [], at: lost.at },
  );
}

/** "Twenty stones have been played", "White's queen has been captured", "two corners have been marked". */
function hasBeenDone(scope: Scope, patient: Phrase, deed: Deed): Formula {
  const isCapture = deed.acts.every(({ verb }) => verb.name === 'capture') && deed.adjuncts.length === 0;
  if (!isPieces(patient) && deed.adjuncts.length === 0)
    return scope.test((box) =>
      quantify(scope, patient, 'thing', box, (square, inner) =>
        inner.conditions.push(not(isNothing(ownerOf(scope, square)))),
      ),
    );
  if (patient.kind !== 'described')
    throw scope.refusal(patient.at, 'is not a kind of piece. Say which, as in "a pawn has been captured".');
  const { possessor, determiner } = patient;
  if (isCapture && possessor) return hasLost(scope, bindSide(scope, possessor), patient);
  if (isCapture && determiner === 'every')
    return scope.test((box) => quantify(scope, { ...patient, determiner: 'no' }, 'thing', box, () => {}));
  if (determiner === 'every') scope.refuse(patient.at, 'are several. Say how many.');
  const general: Described = { ...patient, possessor: undefined, determiner: 'a' };
  const holder: Holder = possessor ? { of: 'player', term: bindSide(scope, possessor) } : { of: 'game' };
  const test = hasDone(scope, holder, withPatient(deed, general) ?? deed);
  return determiner === 'no' ? not(test) : test;
}

const EACH = wordings({
  each: true,
  'by|for each|both|either player|players|side|sides': true,
  'per player|side': true,
  'in total|all': false,
  altogether: false,
});

/** So many moves have been made, or so many in a row without some deed. */
function haveGoneBy(
  [comparison, count]: Bound,
  isEach: boolean | undefined,
  without: Deed[] | undefined,
  at: Range,
): Condition {
  return fact(at, [], (scope, box) => {
    const { players } = scope.builder.model;
    if (isEach === undefined && GameMoves.of(scope).verbs.some((verb) => verb.from))
      scope.refuse(
        at,
        'could count the moves of both players together, or of each. Add "in total", or "each".',
        'ambiguous',
      );
    const idle: Deed | undefined = without && {
      acts: [],
      adjuncts: without.map((deed) => besides(deed, deed.at, true)),
      at,
    };
    if (isEach && !idle)
      box.conditions.push(
        ...players.map((name) =>
          compare(tally(scope, undefined, { of: 'player', term: constant(name) }), comparison, count),
        ),
      );
    else
      box.conditions.push(
        compare(
          tally(scope, idle, { of: 'game' }, idle ? 'run' : 'count'),
          comparison,
          isEach ? count * players.length : count,
        ),
      );
  });
}

/** Where every move places one piece, pieces are moves. */
const played: Reader<Described> = (input, at) =>
  input.vocabulary.offered.has(verbKey('pass')) ? [] : playedPiece(input, at);
const manyMoves =
  form`[a] [total] [of] ${optional(amountWords)} ${number} [consecutive|successive] ${oneOf<unknown>(moves, played)} ${optional(IN_A_ROW)}`(
    ([comparison = '>=', count]): Bound => [comparison, count],
  );
const lacking = optional(
  extended(
    form`${wordings({ without: 0, 'with no': 0 })} ${nominal}`(([, deed]) => [deed]),
    (sofar) => form`${wordings({ 'and no': 0, 'or [a]': 0 })} ${nominal}`(([, deed]) => [...sofar, deed]),
  ),
);

/** "Twenty moves each", after "after" or "until". */
export const elapsed: Reader<Condition> = rule(() => [
  form`[the] [end] [of] the ${ordinal} ${oneOf<unknown>(moves, played)} ${optional(wordings({ 'of the game': 0, 'is|has [been] played|placed|made': 0 }))}`(
    ([count], at) => (count > 0 ? haveGoneBy(['>=', count], undefined, undefined, at) : undefined),
    0.5,
  ),
  form`[the] [end] [of] their|your|his ${ordinal} ${moves}`(
    ([count], at) =>
      fact(at, oneself(at), (scope, box) =>
        box.conditions.push(
          compare(tally(scope, undefined, { of: 'player', term: scope.player() }), '>=', count),
        ),
      ),
    0.3,
  ),
  form`${manyMoves} ${optional(EACH)} ${lacking}`(([bound, isEach, without], at) =>
    haveGoneBy(bound, isEach, without, at),
  ),
  form`[the] [end] [of] ${player} 's ${ordinal} ${moves}`(
    ([{ name, sort }, count], at) =>
      name
        ? fact(at, [], (scope, box) =>
            box.conditions.push(
              compare(tally(scope, undefined, { of: 'player', term: constant(name) }), '>=', count),
            ),
          )
        : sort === 'any'
          ? haveGoneBy(['>=', count], true, undefined, at)
          : undefined,
    0.3,
  ),
]);

const lastOf = (owner: Phrase, at: Range, end?: End): Phrase =>
  measured(at, [], (scope) => lastSquare(scope, bindSide(scope, owner), end));
const rival = (at: Range): Phrase => ({ kind: 'pronoun', word: 'opponent', at });
const oneself = (at: Range): Phrase => ({ kind: 'pronoun', word: 'they', at });
const PLAYED = 'played|placed|dropped|moved|marked|used|put|made|chose|chosen';

/** "… that your opponent has just played", "… just played by the opponent". */
const lastPlayed: Reader<Phrase> = rule(() => [
  form(
    [`[that|which|where]`, '[has|have] just|last ' + PLAYED + ' [in|on|into|to]', ''],
    chain,
    optional(LAST_TURN),
  )(([who]) => who),
  form(
    [`[that|which|where]`, PLAYED + ' [in|on|into|to]', ''],
    chain,
    oneOf<unknown>(LAST_TURN, wordings({ last: 0 })),
  )(([who]) => who),
  form([`[that|which] [has|was] just|last [been] ${PLAYED} by`, ''], chain)(([who]) => who),
  form([`[that|which] [has|was] just|last [been] ${PLAYED}`])((_, at) => rival(at)),
]);

const stripeName = wordings({ 'column|file': 'column', 'row|rank': 'row' });

function inLineWith(measure: 'row' | 'column', last: Phrase, at: Range): Described {
  return zone(at, (scope, square) => {
    const other = last.kind === 'measured' ? last.bind(scope) : square;
    return and(not(isNothing(other)), equal(coordinate(measure, square), coordinate(measure, other)));
  });
}

function besideColumn(last: Phrase, at: Range): Described {
  return zone(at, (scope, square) => {
    const other = bindTerm(scope, last, 'thing');
    return and(
      not(isNothing(other)),
      or(
        ...[1, -1].map((gap) =>
          equal(coordinate('column', square), sum(coordinate('column', other), 'plus', constant(gap))),
        ),
      ),
    );
  });
}

/** It marks the test that only the end of the game can settle. */
export const LAST_MOVER = {};

const AGAIN = /^(?:row|succession|running|consecutive(?:ly)?|successive)$/;

function ofKindOf(who: Phrase, at: Range): Described {
  const isAlike = relation(at, [], (scope, { term }, box) =>
    box.conditions.push(equal(property(term, PIECE_KIND), lastKind(scope, bindSide(scope, who)))),
  );
  return { ...describing('any', { name: 'piece', sort: 'piece' }, at), modifiers: [isAlike] };
}

/** "The same" with nothing to compare is the same as on the player's last turn, in a sentence that says "in a row". */
function repeated(at: Range): Phrase {
  return measured(at, [], (scope) => {
    if (!scope.sentence.tokens.some(({ word }) => AGAIN.test(word)))
      scope.refuse(
        at,
        'does not say the same as what. Add "twice in a row", or "as the opponent\'s last move".',
      );
    return lastSquare(scope, scope.player());
  });
}

const being = (head: Described, other: Phrase, at: Range): Described => ({
  ...head,
  determiner: 'any',
  modifiers: [{ kind: 'at', phrase: other, at }],
  at,
});
// Where there are several kinds, "your last knight" is the one that is left.
const playedPiece: Reader<Described> = (input, at) =>
  input.vocabulary.nouns.entries().filter(({ sort }) => sort === 'kind').length > 2
    ? []
    : core(input, at).filter(
        ({ value }) => isPieces(value) && value.adjectives.every((word) => word === 'occupied'),
      );
const lastMove: Reader<Phrase> = rule(() => [
  form`${oneOf(
    form`${player} 's`(([who], at): Phrase =>
      who.name
        ? { kind: 'name', words: [who.name], article: false, at }
        : who.sort === 'rival'
          ? rival(at)
          : oneself(at),
    ),
    form`your|their|his|her [own]`((_, at) => oneself(at)),
    form`the`((_, at) => rival(at)),
  )} last ${oneOf<End>(
    wordings({ move: 'target' }),
    mapped(playedPiece, () => 'placed'),
  )} [played|placed]`(([owner, end], at) => lastOf(owner, at, end)),
]);

export const PAST_WORDINGS = [
  wording(
    'adjunct',
    'first move',
    "Which of a player's moves it is, or of the game's: `on their first turn`, `during each player's first five moves`, `after move 10`.",
    occasion,
  ),
  wording(
    'adjunct',
    'once|twice|in a row',
    "How often the player has done it, this time included: `once per game`, `for the third time`, `on two turns in a row`. Where a piece is the subject, it is that piece's count.",
    mapped(often, soOften),
  ),
  wording(
    'adjunct',
    'again',
    'With `on their next turn`.',
    form`again ${occasion}`(([found]) => (found.role === 'next' ? found : undefined)),
  ),
  wording(
    'attribute',
    'three checks',
    'The same, as a number before a noun.',
    form`${optional(wordings<Often['sort']>({ 'at most': 'most', 'more than': 'beyond', 'at least': 'plain' }))} ${number}`(
      ([sort = 'plain', count], at) =>
        count > 1 || sort !== 'plain' ? soOften({ count, sort }, at) : undefined,
    ),
    (input, start) =>
      mapped(
        ordinal,
        (count, at) =>
          count > 0
            ? soOften({ count, sort: 'nth', isOfGame: input.tokens[start - 1]?.word === 'the' }, at)
            : undefined,
        0.5,
      )(input, start),
  ),
  wording(
    'verbal',
    'has moved|has just',
    'What a player or a piece has done: `has castled`, `has made five moves`, `has just captured`, `has lost their queen`.',
    inRegister(
      oneOf(
        form`${oneOf<unknown>(
          form`make~|play~|place~|drop~|mark~|fill~ the last|final ${oneOf<unknown>(moves, core)} ${optional(wordings({ 'of the game': 0, 'in the grid': 0, 'on the board': 0 }))}`(
            () => 0,
          ),
          wordings({ 'move~|play~ last': 0 }),
        )}`(
          (_, at) =>
            relation(at, LAST_MOVER, (scope, { term }, box) =>
              box.conditions.push(equal(lastMover(scope), term)),
            ),
          -1,
        ),
        form`has|have ${perfect}`(([found], at) => ({ ...found, at })),
        form`has|have not|never ${perfect}`(([found], at) => negated(found, at)),
        form`${optional(wordings({ just: true }))} ${startingWith(isPast, active)} ${optional(LAST_TURN)}`(
          ([isJust, deed, last], at) => done(deed, at, isJust ?? last),
          0.3,
        ),
      ),
    ),
  ),
  wording(
    'statement',
    'has been',
    '`A queen has been captured`, `twenty stones have been played`, `ten moves have been made in total`.',
    inRegister(
      oneOf(
        form`${oneOf(pieces, places)} has|have ${optional(wordings({ 'not [yet]': true, already: false }))} been ${passive}`(
          ([patient, isDenied, deed], at) =>
            fact(at, patient, (scope, box) =>
              box.conditions.push(
                isDenied ? not(hasBeenDone(scope, patient, deed)) : hasBeenDone(scope, patient, deed),
              ),
            ),
        ),
        form`${pieces} has|have left the board`(
          ([patient], at) =>
            fact(at, patient, (scope, box) =>
              box.conditions.push(
                hasBeenDone(scope, patient, { acts: [{ verb: CAPTURE_VERB, at }], adjuncts: [], at }),
              ),
            ),
          -1,
        ),
        form`${manyMoves} ${optional(EACH)} ${wordings({ 'have been made|played': 0, 'are made|played': 0, '[have] pass~|elapse~': 0, 'go by': 0 })} ${optional(EACH)} ${lacking}`(
          ([bound, before, , after, without], at) => haveGoneBy(bound, before ?? after, without, at),
        ),
        form`${wordings({ 'each player|side makes|plays': 0, 'each player|side has made|played': 0, 'both players|sides [have] make~|play~': 0 })} ${manyMoves} [each] ${lacking}`(
          ([, bound, without], at) => haveGoneBy(bound, true, without, at),
          -0.3,
        ),
        form`${wordings({ 'there is no': 0, 'there has been no': 0, 'there have been no': 0, 'there are no': 0 })} ${nominal} for|in ${manyMoves} ${optional(EACH)}`(
          ([, deed, bound, isEach], at) => haveGoneBy(bound, isEach, [deed], at),
        ),
      ),
    ),
  ),
  wording(
    'thing',
    'last move',
    "Where a player last played: `the opponent's last move`, `the stone that was just played`, `the same piece` or `the same column` twice in a row.",
    inRegister(
      oneOf<Phrase>(
        lastMove,
        form`the last ${core} [that] ${chain} ${wordings({ [PLAYED]: 0 })}`(
          ([head, who], at) => being(head, lastOf(who, at, 'placed'), at),
          -0.3,
        ),
        (input, start) =>
          form`your|their oldest ${optional(oneOf<unknown>(core, wordings({ one: 0 })))}`((_, at) =>
            being(anyPiece(input.vocabulary, at), measured(at, [], oldestPiece), at),
          )(input, start),
        form`the ${core} that|which did it|so`(([head], at) => being(head, lastOf(rival(at), at), at), -0.3),
        form`the ${core} ${lastPlayed}`(([head, who], at) => being(head, lastOf(who, at), at), -0.3),
        form`the [same] ${stripeName} ${lastPlayed}`(
          ([measure, who], at) => inLineWith(measure, lastOf(who, at), at),
          -0.3,
        ),
        form`the [same] ${stripeName} as|of ${lastMove}`(
          ([measure, last], at) => inLineWith(measure, last, at),
          -0.6,
        ),
        form`the same ${stripeName} as ${chain} [just|last] [did|played] ${optional(LAST_TURN)}`(
          ([measure, who], at) =>
            who.kind === 'pronoun' ? inLineWith(measure, lastOf(who, at), at) : undefined,
          -0.6,
        ),
        form`${wordings({ 'the same kind|type of piece': 0, 'a piece of the same kind|type': 0 })} ${oneOf(
          form`[as] ${optional(wordings({ 'the one|piece': 0 }))} ${lastPlayed}`(([, who]) => who),
          form`as ${chain} [just|last] [did|moved] ${optional(LAST_TURN)}`(([who]) =>
            who.kind === 'pronoun' ? who : undefined,
          ),
        )}`(([, last], at) => ofKindOf(last, at), -0.6),
        (input, start) =>
          input.tokens.some(({ word }) => AGAIN.test(word))
            ? form`the same kind|type of piece`((_, at) => ofKindOf(oneself(at), at))(input, start)
            : [],
        form`${wordings({ 'a column next|adjacent to': 0, 'a column beside': 0 })} ${oneOf(
          lastMove,
          form`the column|one ${lastPlayed}`(([who], at) => lastOf(who, at)),
        )}`(([, last], at) => besideColumn(last, at), -0.6),
        form`the [same] column ${oneOf(
          form`as|of ${lastMove}`(([last]) => last),
          form`[as] ${lastPlayed}`(([who], at) => lastOf(who, at)),
          form`last played`((_, at) => lastOf(rival(at), at)),
        )} or [in] ${wordings({ 'a|an neighbouring|neighboring|adjacent column|one': 0, 'one next to it': 0, 'a column next to it': 0 })}`(
          ([last], at) => ({
            kind: 'list',
            conjunction: 'or',
            items: [inLineWith('column', last, at), besideColumn(last, at)],
            at,
          }),
          -1,
        ),
        form`the [same] ${wordings({ 'row or column': 0, 'column or row': 0, 'rank or file': 0 })} as ${oneOf(
          lastMove,
          form`the ${core} ${lastPlayed}`(([, who], at) => lastOf(who, at)),
          form`the last ${core} [that] ${chain} ${wordings({ [PLAYED]: 0 })}`(([, who], at) =>
            lastOf(who, at, 'placed'),
          ),
        )}`(
          ([, last], at) => ({
            kind: 'list',
            conjunction: 'or',
            items: [inLineWith('row', last, at), inLineWith('column', last, at)],
            at,
          }),
          -0.6,
        ),
        form`the square [that] it ${wordings({ '[has] [just] left': 0, '[has] [just] come|came from': 0, 'moved from': 0 })} ${LAST_TURN}`(
          (_, at) => ({
            isRevisited: true,
            ...zone(at, (scope, square) => {
              const piece = scope.moved ?? square;
              const owner = ownerOf(scope, piece);
              return and(
                equal(square, lastSquare(scope, owner, 'origin')),
                equal(piece, lastSquare(scope, owner)),
              );
            }),
          }),
        ),
        form`the same ${stripeName}`(([measure], at) => inLineWith(measure, repeated(at), at)),
        form`the same ${core}`(([head], at) =>
          isPieces(head) ? being(head, repeated(at), at) : being(anyCell('any', at), repeated(at), at),
        ),
      ),
    ),
  ),
];
