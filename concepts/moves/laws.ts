import type { Direction } from '../../charts/model/board.ts';
import { or, type Formula } from '../../charts/model/query.ts';
import { mapFormula, mapTerm, type Rewriter } from '../../charts/model/walk.ts';
import { condition } from '../../grammar/parse/conditions.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Input,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { number, ordinal } from '../../grammar/parse/words.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { occasion, onOccasion, possessed } from '../history/past-words.ts';
import { leads, trailing, who, type Circumstance, type Event, type Who } from './clauses.ts';
import { consequenceLaw, isLineEnding, type Consequence, type Outcome } from './consequences.ts';
import { itemsOf, type Deed } from './deed.ts';
import { active, adjuncts, nominal, passive, pieces, places, withPatient } from './deed-syntax.ts';
import type { Draft, Law } from './draft.ts';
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
import { MOVE_VERB, TURN } from './lexicon.ts';
import { permissionLaw, type Mood, type Permission } from './permissions.ts';
import { player } from './players.ts';
import { setUp } from './set-up.ts';
import { forming, LINE_WAYS, lineWays, shape } from './shapes.ts';

/** Whole sentences, as a rulebook words them. */

const ALLOWED = 'allowed|permitted|able|free|entitled';
const mood: Reader<Pick<Permission, 'mood' | 'only'>> = rule(() => [
  form`${wordings<Mood>({
    'may|can [always|now|still]': 'may',
    [`is|are ${ALLOWED} to`]: 'may',
    'may|can choose|opt to': 'may',
    'may|can|must|shall|should|will not|never [ever]': 'cannot',
    'may|can no longer': 'cannot',
    [`is|are not|never ${ALLOWED} to`]: 'cannot',
    [`is|are no longer ${ALLOWED} to`]: 'cannot',
    'is|are forbidden|unable to': 'cannot',
    'is|are forbidden|prohibited|banned from': 'cannot',
    'do|does not': 'cannot',
    never: 'cannot',
    'no longer': 'cannot',
    'must|shall [always]': 'must',
    'has|have|need~ to': 'must',
    'is|are obliged|required|forced to': 'must',
  })} ${optional(wordings({ only: 'verb' as const }))}`(([found, only]) => ({ mood: found, only })),
  form`is|are only ${wordings({ [ALLOWED]: 0 })} to`(() => ({ mood: 'may', only: 'verb' })),
]);

const presentMood = optional(wordings({ only: 'verb' as const }));
const ONLY = optional(wordings({ only: 'subject' as const }));

function isNo(phrase: Phrase): boolean {
  return itemsOf(phrase).some((item) => item.kind === 'described' && item.determiner === 'no');
}

/** "No knight may" is "a knight may not", and "all knights" is "a knight". */
function generic(phrase: Phrase): Phrase {
  if (phrase.kind === 'list') return { ...phrase, items: phrase.items.map(generic) };
  return phrase.kind === 'described' && ['no', 'every'].includes(phrase.determiner)
    ? { ...phrase, determiner: 'any' }
    : phrase;
}

type Core = Omit<Permission, 'circumstances' | 'at'> & { circumstances?: Circumstance[]; isSplit?: boolean };

function ofThing(
  subject: Phrase,
  how: Pick<Permission, 'mood' | 'only'>,
  only: Permission['only'],
  deed: Deed | undefined,
): Core | undefined {
  if (!deed || (isNo(subject) && how.mood !== 'may') || (only && how.only)) return undefined;
  return { mood: isNo(subject) ? 'cannot' : how.mood, only: only ?? how.only, deed };
}

function suffering(
  subject: Phrase,
  how: Pick<Permission, 'mood' | 'only'>,
  only: Permission['only'],
  deed: Deed,
): Core | undefined {
  const found = ofThing(subject, how, only, withPatient(deed, generic(subject)));
  return found && { ...found, isSuffered: deed.acts.every(({ verb }) => verb.isSuffered) };
}

const able = (at: Range): Circumstance => ({ test: { kind: 'able' }, sense: 'if', isDenied: false, at });
const standing = wordings<Pick<Permission, 'mood' | 'only'>>({
  'not|never allowed|permitted|possible|legal': { mood: 'cannot' },
  'no longer allowed|permitted|possible|legal': { mood: 'cannot' },
  'forbidden|illegal|banned|prohibited|abolished|disabled|disallowed': { mood: 'cannot' },
  'allowed|permitted|possible|legal': { mood: 'may' },
  'only allowed|permitted|possible|legal': { mood: 'may', only: 'verb' },
});
const further = (deed: Deed, more: Deed['adjuncts']): Deed => ({
  ...deed,
  adjuncts: [...deed.adjuncts, ...more],
});
const patient = oneOf(pieces, places);
const anyMove = (more: Deed['adjuncts'], at: Range): Deed => ({
  acts: [{ verb: MOVE_VERB, at }],
  adjuncts: more,
  at,
});

/** What a piece does, as far as the next thing that it does. */
const permission: Reader<Core> = rule(() => [
  form`${ONLY} ${who} ${mood} ${active}`(([only, subject, how, deed]): Core => ({
    who: subject,
    ...how,
    only: only ?? how.only,
    deed,
  })),
  form`${who} must ${optional(wordings({ 'do so|it': 0, 'make|play it': 0, 'make|play that|the move|capture': 0 }))}`(
    ([subject]): Core => ({ who: subject, mood: 'must' }),
    0.1,
  ),
  form`${ONLY} ${pieces} ${mood} ${active}`(([only, piece, how, deed]) =>
    ofThing(piece, how, only, { ...deed, piece: generic(piece) }),
  ),
  form`${pieces} ${presentMood} ${active}`(
    ([piece, only, deed]) =>
      ofThing(piece, { mood: 'plain', only }, undefined, { ...deed, piece: generic(piece) }),
    0.1,
  ),
  form`${ONLY} ${patient} ${mood} be ${passive}`(([only, subject, how, deed]) =>
    suffering(subject, how, only, deed),
  ),
  form`${patient} is|are ${wordings<Pick<Permission, 'mood' | 'only'>>({ 'never|not': { mood: 'cannot' }, always: { mood: 'must' }, only: { mood: 'may', only: 'verb' } })} ${passive}`(
    ([subject, how, deed]) => suffering(subject, how, undefined, deed),
    0.2,
  ),
  form`${pieces} always ${active}`(([piece, deed]) =>
    ofThing(piece, { mood: 'must' }, undefined, { ...deed, piece: generic(piece) }),
  ),
  form`${places} is|are ${wordings({ 'off limits': 0, 'off-limits|blocked|forbidden|closed|unplayable': 0, 'out of bounds|play': 0 })} ${adjuncts}`(
    ([object, , more], at): Core => ({
      mood: 'cannot',
      deed: { ...anyMove(more, at), acts: [{ verb: MOVE_VERB, object, at }] },
    }),
  ),
  form`${nominal} is|are ${standing} ${adjuncts}`(([deed, how, more]): Core => ({
    ...how,
    deed: further(deed, more),
  })),
  form`no ${nominal} ${optional(wordings({ 'is|are allowed|permitted|possible': 0, 'may|can be made|played': 0, 'allowed|permitted': 0 }))} ${adjuncts}`(
    ([deed, , more]): Core => ({ mood: 'cannot', deed: further(deed, more) }),
  ),
  form`there is|are no ${nominal} [rule]`(([deed]): Core => ({ mood: 'cannot', deed })),
  form`it is ${standing} to ${active}`(([how, deed]): Core => ({ ...how, deed })),
  form`${nominal} is|are compulsory|mandatory|obligatory|forced|required`(([deed], at): Core => ({
    mood: 'must',
    deed,
    circumstances: [able(at)],
  })),
  form`${nominal} ${mood} be made|played ${adjuncts}`(([deed, how, more]): Core => ({
    ...how,
    deed: further(deed, more),
  })),
  form`${oneOf(
    mapped(possessed, (found, at) => [onOccasion(found, at)]),
    mapped(wordings({ 'a|every|each|any move': 0 }), () => []),
  )} ${mood} ${oneOf(
    active,
    form`be ${nominal}`(([deed]) => deed),
    form`be [made|played] ${adjuncts}`(([more], at) => (more.length > 0 ? anyMove(more, at) : undefined)),
  )}`(([timing, how, deed]): Core => ({ ...how, deed: further(deed, timing) })),
  form`${player} 's ${ordinal} ${pieces} ${mood} ${oneOf(
    form`be ${passive}`(([deed]) => deed),
    active,
  )}`(([owner, index, piece, how, deed], at): Core | undefined => {
    const timing = onOccasion(
      {
        counter: 'player',
        range: [index, index],
        name: owner.name,
        of: { acts: [{ verb: MOVE_VERB, at: piece.at }], adjuncts: [], at: piece.at },
      },
      at,
    );
    return index > 0 && piece.kind === 'described' && piece.modifiers.length === 0
      ? { ...how, deed: further(deed, [timing]) }
      : undefined;
  }),
]);

type Remark = Partial<Pick<Permission, 'attacks' | 'isInstead' | 'isAdded'>>;

const subjectAgain = optional(oneOf<unknown>(wordings({ 'it|they': 0 }), pieces));
const CHECKS = wordings({
  'give~|deliver~ check': 0,
  'check~ [a|the] [enemy] [king]': 0,
  'attack~|threaten~ [squares]': 0,
});
const checkTail = optional(
  oneOf<unknown>(
    wordings({
      'there|normally': 0,
      'as usual|normal|before': 0,
      'from further|farther [away]': 0,
      'from there': 0,
      'at|from any distance': 0,
      'that|this way': 0,
      'in that|those direction|directions': 0,
      'along it|them': 0,
    }),
    form`to ${pieces} ${optional(wordings({ '[standing] there': 0 }))}`(() => 0),
  ),
);
const USUAL = wordings({
  'its|their|the usual|normal|regular|ordinary|standard move|moves|movement|way': 0,
  'moving [as] normally|usual|normal': 0,
});
const INSTEAD = wordings({ 'instead of': 0, 'rather than': 0, 'in place of': 0 });

const remark: Reader<Remark> = rule(() => [
  form`[,|;] [but|though|although|and|yet] ${subjectAgain} [can|may|does|do] still ${CHECKS} ${checkTail}`(
    (): Remark => ({ attacks: 'still' }),
  ),
  form`[,|;] [and|but|so] ${subjectAgain} ${wordings({ 'do|does|can not': 0, 'no longer': 0, never: 0 })} ${CHECKS} ${checkTail}`(
    (): Remark => ({ attacks: 'no longer' }),
  ),
  form`[,] ${INSTEAD} ${USUAL}`((): Remark => ({ isInstead: true })),
  form`[,] ${INSTEAD} moving|playing`((): Remark => ({})),
  form`[,] ${wordings({ 'in addition to': 0, 'as well as': 0, besides: 0 })} ${USUAL}`((): Remark => ({
    isAdded: true,
  })),
  wordings<Remark>({ instead: { isInstead: true }, 'as well': { isAdded: true }, too: { isAdded: true } }),
]);
const opening = optional(
  oneOf<Remark>(
    form`${INSTEAD} ${USUAL} ,`((): Remark => ({ isInstead: true })),
    form`${wordings({ 'in addition to': 0, 'as well as': 0, besides: 0 })} ${USUAL} ,`((): Remark => ({
      isAdded: true,
    })),
    wordings<Remark>({ 'as a|their|your move|turn ,': {}, 'on your|their turn ,': {} }),
  ),
);

function repeating<Value>(reader: Reader<Value>): Reader<Value[]> {
  return extended<Value[]>(
    (_, at) => [{ end: at, cost: 0, value: [] }],
    (sofar) => mapped(reader, (next) => [...sofar, next], 0.01),
  );
}

/** "…, and captures one square diagonally forward", "… but may not capture". */
const alsoDoes = form`[,] and|but [it|they] ${optional(mood)} ${active} ${trailing}`(
  ([how, deed, terms]) => ({ how, deed, terms }),
  0.3,
);

const permissions: Reader<Permission[]> = rule(() => [
  form`${opening} ${leads} ${permission} ${trailing} ${repeating(alsoDoes)} ${repeating(remark)}`(
    ([first, before, core, after, more, remarks], at) => {
      const common = { ...core, ...first, ...Object.assign({}, ...remarks), at };
      if (more.length > 0 && (core.isSuffered || !core.deed)) return undefined;
      const isSplit =
        more.some(({ deed, how }) => deed.acts[0].verb.name === 'capture' && how?.mood !== 'cannot') ||
        undefined;
      const piece = core.deed?.piece;
      return [
        { ...common, isSplit, circumstances: [...before, ...(core.circumstances ?? []), ...after] },
        ...more.map(({ how, deed, terms }) => ({
          ...common,
          ...how,
          deed: { ...deed, piece },
          circumstances: [...before, ...terms],
        })),
      ];
    },
  ),
]);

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
  'a win|victory': WINS,
  'a loss|defeat': LOSES,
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
const shaping = mapped(shape, (found, at): Deed => ({
  acts: [{ verb: forming(found), at }],
  adjuncts: [],
  at,
}));

type Ending = Outcome & Partial<Pick<Consequence, 'circumstances' | 'isInstead'>>;

const playerEffects = extended(
  mapped(playerEffect, (first) => [first]),
  (sofar) => form`and ${playerEffect}`(([next]) => [...sofar, next]),
);
const present: Reader<Deed> = (input, at) =>
  /ing$|ed$/.test(input.tokens[at]?.word) ? [] : active(input, at);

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
    form`give~|grant~|earn~ ${optional(wordings({ you: 0, 'the|a|that player': 0 }))} ${wordings({ another: 0, 'an extra|additional': 0, 'a bonus|second': 0 })} turn|move`(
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
  form`${who} make~|take~|get~|play~|has|have two moves|turns ${optional(wordings({ 'in a row': 0 }))} ${occasion}`(
    ([subject, , timing], at): Ending => ({
      who: { ...subject, event: { deed: { acts: [{ verb: TURN, at }], adjuncts: [timing], at } } },
      effects: [MOVES_AGAIN],
    }),
  ),
]);

type Proviso = Partial<Pick<Consequence, 'isInstead' | 'otherwise' | 'circumstances'>>;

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
  form`[,] not ${number}`((): Proviso => ({ isInstead: true })),
  form`;|, [and|but] ${LEVEL} [,] ${outcome}`(([, otherwise]): Proviso | undefined =>
    otherwise.circumstances ? undefined : { otherwise },
  ),
  form`;|, [but] if ${condition} , ${wordings({ 'the game ends': 0, 'the game is scored|decided': 0, 'the discs|pieces|stones are counted': 0 })} as usual|normal`(
    ([found], at): Proviso => ({
      circumstances: [{ test: { kind: 'state', condition: found }, sense: 'if', isDenied: true, at }],
    }),
  ),
]);

const consequence: Reader<Consequence> = rule(() => [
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

/** The lines that win are narrowed to some directions. */
function counting(ways: Direction[], at: Range): Law {
  const narrowed: Rewriter = {
    term: (term) => mapTerm(term, narrowed),
    formula(formula): Formula {
      if (formula.kind !== 'run') return mapFormula(formula, narrowed);
      return or(
        ...ways
          .filter((way) => (formula.direction ?? way) === way)
          .map((direction) => ({ ...formula, direction })),
      );
    },
  };
  const enact = (draft: Draft): void => {
    const old = draft.earlier.filter((chart) => isLineEnding(draft, chart));
    if (old.length === 0)
      throw draft.scope().refusal(at, 'speaks of lines that win, and no earlier rule has one.');
    for (const chart of old) {
      const span = spanOf(draft.sentence);
      draft.addBefore(chart, {
        kind: chart.kind,
        prechart: chart.prechart,
        main: chart.main.map((step) =>
          step.kind === 'if' ? { ...step, where: narrowed.formula(step.where), span } : step,
        ),
      });
      draft.remove(chart);
    }
  };
  return { phase: 'rule', enact };
}

const lines = oneOf<Direction[]>(
  form`[a] ${lineWays} line|lines|rows|wins|connections ${optional(form`of ${number}`(() => 0))}`(
    ([ways]) => ways,
  ),
  form`[a] ${shape}`(([found]) => ('ways' in found ? found.ways : undefined)),
  wordings<Direction[]>({
    '[the] diagonals': ['diagonally'],
    '[the] columns': ['vertically'],
    '[the] rows': ['sideways'],
    'rows and columns': ['sideways', 'vertically'],
  }),
);
const AS_A_WIN = optional(
  wordings({ 'as a win': 0, 'as wins': 0, 'for|towards|toward a win': 0, 'the game': 0, 'any more': 0 }),
);

const part: Reader<(input: Input) => (Law | undefined)[]> = rule(() => [
  mapped(setUp, (law) => () => [law]),
  form`${lines} ${wordings({ 'do|does not': 0, 'no longer': 0, never: 0 })} count~|win~ ${AS_A_WIN}`(
    ([ways], at) =>
      () => [
        counting(
          LINE_WAYS.filter((each) => !ways.includes(each)),
          at,
        ),
      ],
    -1,
  ),
  form`only ${lines} count~|win~ ${AS_A_WIN}`(
    ([ways], at) =>
      () => [counting(ways, at)],
    -1,
  ),
  (input, at) =>
    [
      ...mapped(consequence, (found) => [consequenceLaw(found, input.sentence.adds === true)])(input, at),
      ...mapped(permissions, (all) => all.map((each) => permissionLaw(each, input.sentence.adds === true)))(
        input,
        at,
      ),
    ].flatMap((reading) =>
      reading.value.includes(undefined) ? [] : [{ ...reading, value: () => reading.value }],
    ),
]);

/** A sentence may lay down several things. */
export const laws: Reader<Law[]> = rule(() => [
  (input, at) => {
    const one = mapped(part, (made) => made(input).flatMap((law) => law ?? []));
    return extended(one, (sofar) =>
      form`${wordings({ '; [and|but]': 0, '[,] and|but': 0 })} ${one}`(([, more]) => [...sofar, ...more], 1),
    )(input, at);
  },
]);
