import { anyCell, core } from '../../grammar/parse/things.ts';
import type { Predicate } from '../../grammar/parse/syntax.ts';
import { stem } from '../../grammar/text/inflection.ts';
import { condition, predicate } from '../../grammar/parse/conditions.ts';
import {
  extended,
  form,
  Input,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { type Range } from '../../grammar/text/sentences.ts';
import { occasion, onOccasion } from '../history/past-words.ts';
import {
  circumstance,
  isComparing,
  leads,
  trailing,
  who,
  type Circumstance,
  type Event,
  type Who,
} from './clauses.ts';
import { type Consequence, type Outcome } from './consequences.ts';
import { type Deed, type Shaped, type Verb } from './deed.ts';
import { INSTEAD, active, gerund, nominal, pieces, present } from './deed-syntax.ts';
import {
  DRAWS,
  changing,
  flipped,
  IS_SCORED,
  LOSES,
  MISSES_A_TURN,
  STOPS,
  takenOff,
  MOVES_AGAIN,
  otherEffects,
  pieceEffect,
  playerEffect,
  WINS,
  type Effect,
} from './effects.ts';
import { tally } from '../history/tallies.ts';
import { fact } from '../wording.ts';
import { labelOf } from './labels.ts';
import { compare } from './formulas.ts';
import { MOVE_VERB, PASS, stateWord, TURN } from './lexicon.ts';
import { player } from './players.ts';
import { forming, shape } from './shapes.ts';

import { values } from '../pieces/worth-words.ts';
import { repeating } from './remarks.ts';

/** How a rulebook says what follows, and how a game ends. */

const someone = (at: Range, event?: Event): Who => ({ sort: 'any', tests: [], event, at });
const forWhom = optional(
  oneOf<Who>(
    form`for ${who}`(([found]) => found),
    form`for the player who gives|delivers|makes|causes|plays it`(
      (_, at): Who => ({ sort: 'mover', tests: [], at }),
      -1,
    ),
  ),
);
const RESULT = wordings({
  'a|an [immediate|instant|automatic] win|victory': WINS,
  'a|an [immediate|instant|automatic] loss|defeat': LOSES,
  'a draw|tie': DRAWS,
  'wins|victories': WINS,
  losses: LOSES,
});
const COUNTS = wordings({
  'is|are': 0,
  'count~ as': 0,
  'is|are counted|scored|treated as': 0,
  'result~ in': 0,
});
const A_DRAW = wordings({
  '[a|any|every|all] draw|draws|tie|ties': 0,
  '[a|any|every|all] drawn|tied game|games': 0,
  '[a|any|every|all] game|games that would [otherwise] be|end [in] [a] drawn|tied|draw|tie': 0,
});
const onEvent = (event: Event, at: Range): Circumstance => ({
  test: { kind: 'event', event },
  sense: 'if',
  isDenied: false,
  at,
});
const drawn = (at: Range): Circumstance => ({ test: { kind: 'drawn' }, sense: 'if', isDenied: false, at });
const shaped = (found: Shaped, at: Range): Deed => ({
  acts: [{ verb: forming(found), at }],
  adjuncts: [],
  at,
});
const shaping = mapped(shape, shaped);
const lining = mapped(active, (deed) => (deed.acts[0].verb.shape ? deed : undefined));

type Ending = Outcome & Partial<Pick<Consequence, 'circumstances' | 'isInstead'>>;

const playerEffects = extended(
  mapped(playerEffect, (first) => [first]),
  (sofar) => form`and ${playerEffect}`(([next]) => [...sofar, next]),
);
const AT_ONE_TIME = optional(wordings({ 'at once': 0 }));

/** "Having two corners" is read as "has two corners". */
const asPresent: Reader<Predicate> = (input, at) => {
  if (!input.tokens[at]?.word.endsWith('ing')) return [];
  const tokens = input.tokens.map((token, index) =>
    index === at && token.word === 'having' ? { ...token, word: 'has', stem: stem('has') } : token,
  );
  return predicate(
    new Input({ ...input.sentence, tokens }, input.vocabulary, { isQuick: true, isClosed: true }),
    at,
  );
};

const outcome: Reader<Ending> = rule(() => [
  form`${who} [then] ${playerEffects}`(([subject, effects]): Ending => ({ who: subject, effects })),
  form`${who} ${wordings({ 'at the end [of] [the] [game]': 0, 'when the game ends': 0 })} ${playerEffects}`(
    ([subject, , effects], at): Ending => ({
      who: subject,
      effects,
      circumstances: [{ ...drawn(at), test: { kind: 'final' } }],
    }),
    -1,
  ),
  form`the game ${wordings({ 'ends and': 0, 'is over and': 0 })} ${who} ${playerEffects}`(
    ([, subject, effects]): Ending => ({ who: subject, effects }),
  ),
  form`${wordings({ 'the winner is': WINS, 'the loser is': LOSES, 'the game is won by': WINS, 'the game is lost by': LOSES, 'the game|win goes to': WINS })} ${who}`(
    ([effect, subject]): Ending => ({ who: subject, effects: [effect] }),
  ),
  form`the|it [game] ${COUNTS} ${RESULT} for ${who}`(([, effect, subject]): Ending => ({
    who: subject,
    effects: [effect],
  })),
  mapped(otherEffects, (effects): Ending => ({ effects })),
  form`${who} [can|may] win~ [the] [game] by ${nominal}`(([subject, deed], at): Ending => ({
    who: subject,
    effects: [WINS],
    circumstances: [onEvent({ deed, by: subject }, at)],
  })),
  form`${who} [can|may] [still] win~ [the] [game] with [just|only] ${oneOf(
    shaping,
    mapped(number, (length, at) => shaped({ length }, at)),
  )}`(([subject, deed], at): Ending => ({
    who: subject,
    effects: [WINS],
    circumstances: [onEvent({ deed, by: subject }, at)],
  })),
  form`${oneOf(nominal, shaping)} [still] ${oneOf<Effect>(
    mapped(playerEffect, (effect) => (effect === MOVES_AGAIN ? undefined : effect)),
    form`give~|grant~|earn~ ${optional(wordings({ you: 0, 'the|a|that player': 0 }))} ${wordings({ another: 0, 'a|an extra': 0, 'a second': 0 })} turn|move [at] [once]`(
      () => MOVES_AGAIN,
    ),
    form`end~ the game in a draw`(() => DRAWS),
    form`draw~ [the] [game]`(() => DRAWS),
    form`end~ the game`(() => STOPS),
    form`cost~ ${wordings({ 'you your': 0, 'the player their': 0 })} next turn|move`(() => MISSES_A_TURN),
  )} ${forWhom}`(([deed, effect, subject], at): Ending =>
    subject
      ? { who: subject, effects: [effect], circumstances: [onEvent({ deed }, at)] }
      : { who: someone(at, { deed }), effects: [effect] },
  ),
  form`${player} [can|may] win~ only with|by ${shaping}`(([subject, deed], at): Ending => ({
    who: { ...someone(at, { deed }), ...subject },
    effects: [WINS],
    isInstead: true,
  })),
  form`${player} [can|may] only win~ with|by ${shaping}`(([subject, deed], at): Ending => ({
    who: { ...someone(at, { deed }), ...subject },
    effects: [WINS],
    isInstead: true,
  })),
  // What a move does besides, with the move as its subject.
  form`${gerund} ${wordings({ 'flip~': flipped, 'capture~|remove~': takenOff })} ${pieces}`(
    ([deed, how, phrase], at): Ending | undefined =>
      phrase.kind === 'described' && ['every', 'any'].includes(phrase.determiner) && !phrase.amount
        ? { effects: [changing(phrase, how)], circumstances: [onEvent({ deed }, at)] }
        : undefined,
  ),
  form`${oneOf(nominal, shaping)} ${COUNTS} ${RESULT} ${forWhom}`(
    ([deed, , effect, subject], at): Ending | undefined =>
      // "Stalemate is a win" does not say for whom.
      !subject &&
      effect !== DRAWS &&
      deed.acts[0].verb.name === 'check' &&
      !deed.acts[0].object &&
      deed.at[1] - deed.at[0] === 1
        ? undefined
        : { who: subject, effects: [effect], circumstances: [onEvent({ deed }, at)] },
  ),
  form`${A_DRAW} ${COUNTS} ${RESULT} for ${who}`(
    ([, , effect, subject], at): Ending => ({ who: subject, effects: [effect], circumstances: [drawn(at)] }),
    -1,
  ),
  form`${A_DRAW} ${wordings({ 'go~ to': 0, 'is|are won by': 0, 'is|are awarded to': 0 })} ${who}`(
    ([, , subject], at): Ending => ({ who: subject, effects: [WINS], circumstances: [drawn(at)] }),
  ),
  form`${who} win~ ${A_DRAW}`(([subject], at): Ending => ({
    who: subject,
    effects: [WINS],
    circumstances: [drawn(at)],
  })),
  form`${oneOf<unknown>(
    wordings({ 'it takes': 0 }),
    form`${player} need~`(([subject]) => (subject.sort === 'any' ? 0 : undefined)),
  )} ${shaping} to win`(([, deed], at): Ending => ({
    who: someone(at, { deed }),
    effects: [WINS],
    isInstead: true,
  })),
  form`${oneOf(shaping, nominal)} is|are enough|sufficient ${optional(form`for ${player}`(([found]) => found))} to win`(
    ([deed, subject], at): Ending => ({ who: { ...someone(at, { deed }), ...subject }, effects: [WINS] }),
  ),
  form`${player} [still] [only] need~ [only|just] ${oneOf(
    shaping,
    mapped(number, (length, at) => shaped({ length }, at)),
  )} ${optional(wordings({ 'to win': 0 }))}`(([subject, deed], at): Ending => ({
    who: { ...someone(at, { deed }), ...subject },
    effects: [WINS],
    isInstead: true,
  })),
  form`${player} ${wordings({ must: 0, 'need~ to': 0 })} ${lining} to win`(
    ([subject, , deed], at): Ending => ({
      who: { ...someone(at, { deed }), ...subject },
      effects: [WINS],
      isInstead: true,
    }),
    -1,
  ),
  form`to win [,] ${player} ${oneOf(
    form`${wordings({ must: 0, 'need~ to': 0 })} ${lining}`(([, deed]) => deed),
    form`need~ ${shaping}`(([deed]) => deed),
  )}`(([subject, deed], at): Ending => ({
    who: { ...someone(at, { deed }), ...subject },
    effects: [WINS],
    isInstead: true,
  })),
  form`only ${shaping} win~|count~`(([deed], at): Ending => ({
    who: someone(at, { deed }),
    effects: [WINS],
    isInstead: true,
  })),
  form`${present} to win [the] [game]`(
    ([deed], at): Ending => ({ who: someone(at, { deed }), effects: [WINS] }),
    0.2,
  ),
  form`${oneOf<Deed | Predicate>(present, predicate)} [,] and that is ${RESULT}`(
    ([said, effect], at): Ending => ({
      who: 'acts' in said ? someone(at, { deed: said }) : { ...someone(at), tests: [said] },
      effects: [effect],
    }),
  ),
  form`${present} [,] and that ${playerEffect}`(([deed, effect], at): Ending => ({
    who: someone(at, { deed }),
    effects: [effect],
  })),
  form`${present} [,] and ${who} ${playerEffects}`(
    ([deed, subject, effects], at): Ending => ({
      who: subject,
      effects,
      circumstances: [onEvent({ deed }, at)],
    }),
    0.2,
  ),
  form`${pieces} ${pieceEffect} ${oneOf(
    form`${wordings({ 'when|if|after|once': 0 })} it|they ${present}`(([, deed]) => deed),
    form`after|on|upon ${gerund}`(([deed]) => deed),
  )}`(
    ([piece, effect, deed], at): Ending => ({
      effects: [effect],
      circumstances: [onEvent({ deed: { ...deed, piece } }, at)],
    }),
    -0.5,
  ),
  form`${predicate} [,] and you ${playerEffects}`(
    ([test, effects], at): Ending => ({ who: { ...someone(at), tests: [test] }, effects }),
    0.25,
  ),
  form`${who} ${circumstance} ${playerEffects}`(
    ([subject, circumstances, effects]): Ending | undefined =>
      isComparing(subject) ? { who: subject, effects, circumstances } : undefined,
    0.3,
  ),
  form`${who} open~|start~|begin~ [the] [game] with two [consecutive] moves|turns ${optional(wordings({ 'in a row': 0 }))}`(
    ([subject], at): Ending => ({
      who: {
        ...subject,
        event: {
          deed: {
            acts: [{ verb: TURN, at }],
            adjuncts: [onOccasion({ counter: 'player', range: [1, 1] }, at)],
            at,
          },
        },
      },
      effects: [MOVES_AGAIN],
    }),
  ),
  form`${pieces} ${oneOf(
    form`that|which ${present}`(([deed]) => deed),
    gerund,
  )} ${playerEffect} ${optional(wordings({ 'for its owner|side|player': 0 }))}`(
    ([piece, deed, effect], at): Ending => ({
      who: someone(at, { deed: { ...deed, piece } }),
      effects: [effect],
    }),
  ),
  form`a full board ${optional(oneOf<unknown>(form`${wordings({ 'with no': 0, 'without [a]': 0 })} ${oneOf<unknown>(shape, wordings({ 'winner|line': 0 }))}`(() => 0)))} ${COUNTS} ${RESULT} for ${who}`(
    ([, , effect, subject], at): Ending => ({
      who: subject,
      effects: [effect],
      circumstances: [
        {
          ...drawn(at),
          test: {
            kind: 'state',
            condition: { kind: 'exists', phrase: { ...anyCell('no', at), adjectives: ['empty'] }, at },
          },
        },
      ],
    }),
  ),
  (input, start) =>
    form`${who} [can|may] win~ [the] [game] by ${(inner, at) => asPresent(inner, at)} ${AT_ONE_TIME}`(
      ([subject, test]): Ending => ({
        who: { ...subject, tests: [...subject.tests, test] },
        effects: [WINS],
      }),
      -0.3,
    )(input, start),
  form`${asPresent} ${AT_ONE_TIME} ${oneOf(
    playerEffect,
    form`${COUNTS} ${RESULT}`(([, effect]) => effect),
  )}`(
    ([test, , effect], at): Ending => ({ who: { ...someone(at), tests: [test] }, effects: [effect] }),
    -0.1,
  ),
  form`after|on ${gerund} , ${pieces} ${pieceEffect}`(
    ([deed, piece, effect], at): Ending | undefined =>
      piece.kind === 'described' && piece.determiner === 'a'
        ? { effects: [effect], circumstances: [onEvent({ deed: { ...deed, piece } }, at)] }
        : undefined,
    -1,
  ),
  form`${pieces} ${gerund} ${pieceEffect}`(([piece, deed, effect], at): Ending => ({
    effects: [effect],
    circumstances: [onEvent({ deed: { ...deed, piece } }, at)],
  })),
  form`${shaping} is|are needed|required to win`(([deed], at): Ending => ({
    who: someone(at, { deed }),
    effects: [WINS],
    isInstead: true,
  })),
  form`${pieces} that|which ${present} ${oneOf(
    mapped(pieceEffect, (effect) => [effect]),
    form`${pieceEffect} and ${otherEffects}`(([effect, more]) => [effect, ...more]),
  )}`(([piece, deed, effects], at): Ending => ({
    effects,
    circumstances: [onEvent({ deed: { ...deed, piece } }, at)],
  })),
  form`${number} [consecutive] pass|passes ${optional(wordings({ 'in a row': 0 }))} end~ the game`(
    ([count], at): Ending | undefined => {
      const deed = { acts: [{ verb: PASS, at: [at[0] + 1, at[0] + 2] as const }], adjuncts: [], at };
      const condition = fact(at, [], (scope, box) =>
        box.conditions.push(compare(tally(scope, deed, { of: 'game' }, 'run'), '>=', count)),
      );
      // More than two would have to take the place of the game's own ending.
      return count <= 2
        ? { effects: [STOPS], circumstances: [{ ...drawn(at), test: { kind: 'state', condition } }] }
        : undefined;
    },
    -1,
  ),
  form`${who} ${oneOf<Verb>(
    wordings({
      'make~|take~|get~|play~|has|have two [consecutive] moves|turns [in] [a] [row]': TURN,
      'move~|play~|go~ twice [in] [a] [row]': TURN,
    }),
    form`place~|put~|drop~|play~|mark~ two ${knownNoun}`(() => MOVE_VERB),
  )} ${occasion}`(([subject, verb, timing], at): Ending => ({
    who: { ...subject, event: { deed: { acts: [{ verb, at }], adjuncts: [timing], at } } },
    effects: [MOVES_AGAIN],
  })),
]);

type Proviso = Partial<Pick<Consequence, 'isInstead' | 'isAdded' | 'otherwise' | 'circumstances'>> & {
  isScored?: boolean;
};

const AMOUNTS = wordings({ 'number|numbers|totals|counts|scores|amounts|material|corners': 0 });
const EQUAL = wordings({ 'equal|level|tied|even': 0, 'the same': 0 });
const LEVEL = oneOf<unknown>(
  wordings({
    otherwise: 0,
    'if they|both [players] have the same number': 0,
    'if it is a draw': 0,
    'in a tie': 0,
  }),
  form`if ${optional(
    oneOf<unknown>(
      wordings({ 'they|both|that|it is|are': 0 }),
      form`[the] ${AMOUNTS} is|are`(() => 0),
    ),
  )} ${EQUAL}`(() => 0),
);
/** "Equal numbers", "two each". */
const levelness = oneOf<unknown>(
  form`${EQUAL} [a] ${optional(AMOUNTS)}`(() => 0),
  form`${number} ${optional(core)} each|apiece`(() => 0),
  wordings({ 'a draw|tie': 0 }),
);
const asBefore = oneOf<unknown>(
  IS_SCORED,
  wordings({
    'the game ends as usual': 0,
    'play goes on': 0,
    'play continues': 0,
    'the game continues': 0,
    'the usual|normal count|rules|result decides|apply|applies|stands': 0,
  }),
);
const proviso: Reader<Proviso> = rule(() => [
  form`[,] ${INSTEAD} ${oneOf<unknown>(wordings({ 'win~|lose~|draw~': 0, 'the player with more|fewer|most|fewest': 0, 'the game being drawn': 0, '[it] [being] a draw': 0 }), number, shape, who)}`(
    (): Proviso => ({ isInstead: true }),
  ),
  form`[,] ${INSTEAD} passing`((): Proviso => ({})),
  form`instead`((): Proviso => ({ isInstead: true })),
  form`${wordings({ too: 0, 'as well': 0 })}`((): Proviso => ({ isAdded: true })),
  form`, ${wordings({ 'diagonals included': 0, 'including diagonals|diagonally': 0, 'in any direction': 0, 'even if they are not connected|adjacent': 0, 'even with gaps [between] [them]': 0, '[whether] connected|adjacent or not': 0 })}`(
    (): Proviso => ({}),
  ),
  form`[,] ${wordings({ 'regardless of the [disc|final] count|score': 0, 'whatever the [disc|final] count|score': 0 })}`(
    (): Proviso => ({}),
  ),
  form`[,] not ${number}`((): Proviso => ({ isInstead: true })),
  form`;|, [and|but] ${LEVEL} [,] ${outcome}`(([, otherwise]): Proviso | undefined =>
    otherwise.circumstances ? undefined : { otherwise },
  ),
  form`;|, [and|but|with] ${levelness} [is|are|being|mean~|give~|count~] [as] [still] a draw|tie`(
    (): Proviso => ({ otherwise: { effects: [DRAWS] } }),
  ),
  form`;|, [and|but] ${who} win~ ${wordings({ 'a tie|draw': 0, 'ties|draws': 0 })}`(
    ([subject]): Proviso => ({ otherwise: { who: subject, effects: [WINS] } }),
    -2,
  ),
  form`;|, [and|but] it is a draw|tie if they have ${number} each`((): Proviso => ({
    otherwise: { effects: [DRAWS] },
  })),
  form`, ${wordings({ 'even with|by': 0 })} ${stateWord}`((_, at): Proviso => ({
    circumstances: [{ ...drawn(at), test: { kind: 'granted', tests: [] } }],
  })),
  form`;|, [and|but] ${LEVEL} [,] ${asBefore}`((): Proviso => ({}), -1),
  form`[,] ${wordings({ and: 0, which: 0 })} ${IS_SCORED}`((): Proviso => ({ isScored: true })),
  form`, ${values}`((): Proviso => ({})),
  form`,|; [and] ${nominal} counts [too]`(([deed]): Proviso | undefined =>
    labelOf(deed.acts[0].verb) ? {} : undefined,
  ),
  form`;|, [and] [the] discs|pieces|stones are counted only ${LEVEL}`((): Proviso => ({}), -1),
  form`before ${oneOf<unknown>(
    wordings({ 'lines are checked': 0, 'checking for a win|line': 0 }),
    form`checking for ${shape}`(() => 0),
  )}`((_, at): Proviso => ({ circumstances: [{ ...drawn(at), test: { kind: 'granted', tests: [] } }] })),
  form`, whoever ${predicate}`(([found]): Proviso | undefined => (found.kind === 'defined' ? {} : undefined)),
  form`,|; [with|and] ${nominal} count~ as ${nominal}`(([one, other], at): Proviso => ({
    circumstances: [{ test: { kind: 'truth', deeds: [one, other] }, sense: 'if', isDenied: false, at }],
  })),
  form`;|, [and|but] ${outcome} ${LEVEL}`(
    ([otherwise]): Proviso | undefined => (otherwise.circumstances ? undefined : { otherwise }),
    -0.5,
  ),
  form`;|, [but] if ${condition} , ${asBefore}`(([found], at): Proviso => ({
    circumstances: [{ test: { kind: 'state', condition: found }, sense: 'if', isDenied: true, at }],
  })),
]);

export const consequence: Reader<Consequence> = rule(() => [
  form`${leads} ${outcome} ${repeating(proviso)} ${trailing} ${repeating(proviso)}`(
    ([before, core, early, after, late], at) => {
      const all = [...early, ...late];
      if (all.some(({ isScored }) => isScored) && core.effects[0] !== STOPS) return undefined;
      return {
        ...core,
        ...Object.assign({}, ...all),
        circumstances: [
          ...before,
          ...(core.circumstances ?? []),
          ...after,
          ...all.flatMap((each) => each.circumstances ?? []),
        ],
        at,
      };
    },
  ),
]);
