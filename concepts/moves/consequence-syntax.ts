import { anyCell } from '../../grammar/parse/things.ts';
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
import { type Deed, type Shaped } from './deed.ts';
import { INSTEAD, active, gerund, nominal, pieces } from './deed-syntax.ts';
import {
  DRAWS,
  LOSES,
  MOVES_AGAIN,
  otherEffects,
  pieceEffect,
  playerEffect,
  WINS,
  type Effect,
} from './effects.ts';
import { TURN } from './lexicon.ts';
import { player } from './players.ts';
import { forming, shape } from './shapes.ts';

import { repeating } from './permission-syntax.ts';

/** How a rulebook says what follows, and how a game ends. */

const someone = (at: Range, event?: Event): Who => ({ sort: 'any', tests: [], event, at });
const forWhom = optional(
  oneOf<Who>(
    form`for ${who}`(([found]) => found),
    form`for the player who gives|delivers|makes|causes it`(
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
const present: Reader<Deed> = (input, at) =>
  /ing$|ed$/.test(input.tokens[at]?.word) ? [] : active(input, at);

const AT_ONE_TIME = optional(wordings({ 'at the same time': 0, 'at once': 0 }));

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
  form`${who} ${playerEffects}`(([subject, effects]): Ending => ({ who: subject, effects })),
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
  form`${who} [can|may] win~ [the] [game] with ${shaping}`(([subject, deed], at): Ending => ({
    who: subject,
    effects: [WINS],
    circumstances: [onEvent({ deed, by: subject }, at)],
  })),
  form`${oneOf(nominal, shaping)} ${oneOf<Effect>(
    mapped(playerEffect, (effect) => (effect === MOVES_AGAIN ? undefined : effect)),
    form`give~|grant~|earn~ ${optional(wordings({ you: 0, 'the|a|that player': 0 }))} ${wordings({ another: 0, 'an extra|additional': 0, 'a bonus|second|free [extra]': 0 })} turn|move|go`(
      () => MOVES_AGAIN,
    ),
    form`end~ the game in a draw`(() => DRAWS),
    form`draw~ [the] [game]`(() => DRAWS),
  )}`(([deed, effect], at): Ending | undefined => ({ who: someone(at, { deed }), effects: [effect] })),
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
  form`${player} [only|still] need~ [only|just] ${oneOf(
    shaping,
    mapped(number, (length, at) => shaped({ length }, at)),
  )} ${optional(wordings({ 'to win': 0 }))}`(([subject, deed], at): Ending => ({
    who: { ...someone(at, { deed }), ...subject },
    effects: [WINS],
    isInstead: true,
  })),
  form`${player} ${wordings({ must: 0, 'has|have|need~ to': 0 })} ${lining} [in] [order] to win`(
    ([subject, , deed], at): Ending => ({
      who: { ...someone(at, { deed }), ...subject },
      effects: [WINS],
      isInstead: true,
    }),
    -1,
  ),
  form`to win [,] ${player} ${oneOf(
    form`${wordings({ must: 0, 'has|have|need~ to': 0 })} ${lining}`(([, deed]) => deed),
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
  form`${present} [,] and ${who} ${playerEffects}`(
    ([deed, subject, effects], at): Ending => ({
      who: subject,
      effects,
      circumstances: [onEvent({ deed }, at)],
    }),
    0.2,
  ),
  form`${pieces} ${pieceEffect} ${oneOf(
    form`${wordings({ 'when|whenever|if|after|once': 0, 'as soon as': 0 })} it|they ${present}`(
      ([, deed]) => deed,
    ),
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
  form`${present} [,] and the game is yours`(([deed], at): Ending => ({
    who: someone(at, { deed }),
    effects: [WINS],
  })),
  form`${who} open~|start~|begin~ [the] [game] with two moves|turns ${optional(wordings({ 'in a row': 0 }))}`(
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
  form`${who} ${oneOf<unknown>(
    wordings({
      'make~|take~|get~|play~|has|have two moves|turns [in] [a] [row]': 0,
      'move~|play~|go~ twice [in] [a] [row]': 0,
    }),
    form`place~|drop~|play~|mark~ two ${knownNoun}`(() => 0),
  )} ${occasion}`(([subject, , timing], at): Ending => ({
    who: { ...subject, event: { deed: { acts: [{ verb: TURN, at }], adjuncts: [timing], at } } },
    effects: [MOVES_AGAIN],
  })),
]);

type Proviso = Partial<Pick<Consequence, 'isInstead' | 'isAdded' | 'otherwise' | 'circumstances'>>;

const LEVEL = wordings({
  otherwise: 0,
  'if they|both [players] have the same number': 0,
  'if they|both|numbers|counts are equal|level|tied': 0,
  'if the numbers|counts|scores are equal|level|tied': 0,
  'if it is a tie': 0,
  'if equal|tied|level': 0,
});
const proviso: Reader<Proviso> = rule(() => [
  form`[,] ${INSTEAD} ${oneOf<unknown>(wordings({ 'win~|lose~|draw~': 0, 'the player with more|fewer|most|fewest': 0, 'the game being drawn': 0, '[it] [being] a draw': 0 }), number, shape, who)}`(
    (): Proviso => ({ isInstead: true }),
  ),
  form`[,] ${INSTEAD} passing`((): Proviso => ({})),
  form`instead`((): Proviso => ({ isInstead: true })),
  form`${wordings({ too: 0, 'as well': 0 })}`((): Proviso => ({ isAdded: true })),
  form`, ${wordings({ 'diagonals included': 0, 'including diagonals|diagonally': 0, 'in any direction': 0 })}`(
    (): Proviso => ({}),
  ),
  form`[,] ${wordings({ 'regardless of the [disc|final] count|score': 0, 'whatever the [disc|final] count|score': 0 })}`(
    (): Proviso => ({}),
  ),
  form`[,] not ${number}`((): Proviso => ({ isInstead: true })),
  form`;|, [and|but] ${LEVEL} [,] ${outcome}`(([, otherwise]): Proviso | undefined =>
    otherwise.circumstances ? undefined : { otherwise },
  ),
  form`;|, [and|but] ${wordings({ 'equal|level numbers|totals|counts|scores are|mean|give a draw|tie': 0, 'a tie is a draw': 0 })}`(
    (): Proviso => ({ otherwise: { effects: [DRAWS] } }),
  ),
  form`;|, [and|but] ${outcome} ${LEVEL}`(([otherwise]): Proviso | undefined =>
    otherwise.circumstances ? undefined : { otherwise },
  ),
  form`;|, [but] if ${condition} , ${wordings({ 'the game ends': 0, 'the game is scored|decided': 0, 'the discs|pieces|stones are counted': 0 })} as usual|normal`(
    ([found], at): Proviso => ({
      circumstances: [{ test: { kind: 'state', condition: found }, sense: 'if', isDenied: true, at }],
    }),
  ),
]);

export const consequence: Reader<Consequence> = rule(() => [
  form`${leads} ${outcome} ${repeating(proviso)} ${trailing} ${repeating(proviso)}`(
    ([before, core, early, after, late], at) => {
      const all = [...early, ...late];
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
