import { state } from '../../grammar/parse/conditions.ts';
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
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { gaits } from '../pieces/gaits.ts';
import { knownNoun, number, ordinal } from '../../grammar/parse/words.ts';
import { type Range } from '../../grammar/text/sentences.ts';
import { onOccasion, possessed } from '../history/past-words.ts';
import {
  circumstance,
  leads,
  trailing,
  who,
  type Circumstance,
  type Mood,
  type Permission,
} from './clauses.ts';
import { bindTarget, itemsOf, type Deed } from './deed.ts';
import {
  INSTEAD,
  kindName,
  active,
  adjuncts,
  nominal,
  passive,
  pieces,
  places,
  withPatient,
} from './deed-syntax.ts';
import { adjunctOf, besides, goingSo } from './adjuncts.ts';
import { CAPTURE_VERB } from './captures.ts';
import { labelOf } from './labels.ts';
import { MOVE_VERB, TURN } from './lexicon.ts';
import { player, type Player } from './players.ts';

/** How a rulebook says what may, may not and must be done. */

const ALLOWED = 'allowed|permitted|able|free|entitled';
const mood: Reader<Pick<Permission, 'mood' | 'only'>> = rule(() => [
  form`${wordings<Mood>({
    'may|can [always|now|still|ever]': 'may',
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
    'must|shall [always|still|first]': 'must',
    '[always] has|have|need~ to': 'must',
    'is|are obliged|required|forced to': 'must',
  })} ${optional(wordings({ 'only [ever]': 'verb' as const }))}`(([found, only]) => ({ mood: found, only })),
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

const powers = mapped(
  oneOf(
    form`the|a ${kindName} 's move|moves|movement|powers`(([name]) => name),
    form`the move|moves|movement|powers of a|the ${kindName}`(([name]) => name),
  ),
  (name, at) => goingSo([{ like: [name] }], at),
);

const permission: Reader<Core> = rule(() => [
  form`${ONLY} ${who} ${mood} ${active}`(([only, subject, how, deed]): Core => ({
    who: subject,
    ...how,
    only: only ?? how.only,
    deed,
  })),
  form`${who} must ${optional(wordings({ 'do so|it': 0, 'make|play it': 0, 'make|play that|the|such [a] move|capture': 0, 'play|go there': 0, 'take it': 0, 'make|play one': 0 }))}`(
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
  form`${wordings({ 'do not': 0, never: 0 })} ${active}`(([, deed]): Core => ({ mood: 'cannot', deed })),
  form`${pieces} is|are ${wordings({ 'immune from|to capture': 0, 'invulnerable|uncapturable|invincible': 0, 'safe from capture': 0 })} ${adjuncts}`(
    ([object, , more], at): Core => ({
      mood: 'cannot',
      isSuffered: true,
      deed: {
        acts: [{ verb: CAPTURE_VERB, object: generic(object), at: [object.at[1], at[1]] }],
        adjuncts: more,
        at,
      },
    }),
  ),
  form`${pieces} ${wordings({ 'is|are frozen|immobile|immobilised|immobilized|paralysed|paralyzed': 0, '[must] stay~|remain~ put': 0, '[must] stay~|remain~ where it|they|she|he is|are': 0 })} ${optional(wordings({ 'and can|may not move': 0 }))} ${adjuncts}`(
    ([piece, , , more], at): Core => ({
      mood: 'cannot',
      deed: { ...anyMove(more, at), piece: generic(piece) },
    }),
  ),
  form`${pieces} ${wordings({ 'must [always] stay|remain|keep': 0, 'has|have to stay|remain': 0, 'is|are confined|restricted|limited': 0 })} ${adjuncts}`(
    ([piece, , more], at): Core | undefined =>
      more.length > 0 && more.every(({ role }) => role !== 'origin')
        ? { mood: 'may', only: 'verb', deed: { ...anyMove(more, at), piece: generic(piece) } }
        : undefined,
  ),
  form`${pieces} ${wordings({ 'get~|gain~|has|have': 0 })} ${powers}`(([piece, , gait], at): Core => ({
    mood: 'may',
    isAdded: true,
    deed: { ...anyMove([gait], at), piece: generic(piece) },
  })),
  form`${pieces} always ${active}`(([piece, deed]) =>
    ofThing(piece, { mood: 'must' }, undefined, { ...deed, piece: generic(piece) }),
  ),
  form`${places} is|are|stays|stay|remains ${wordings({ shut: 0, 'off limits': 0, 'off-limits|blocked|forbidden|closed|unplayable': 0, 'out of bounds|play': 0 })} ${optional(form`to|for ${player}`(([found]) => found))} ${adjuncts}`(
    ([object, , whom, more], at): Core => ({
      who: whom && { ...whom, tests: [] },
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
  form`${nominal} ${wordings({ 'does|do not end the game': 0, 'is|are not a draw': 0, 'no longer ends the game': 0 })}`(
    ([deed]): Core | undefined => (labelOf(deed.acts[0].verb) ? { mood: 'cannot', deed } : undefined),
  ),
  form`there is no draw by ${nominal}`(([deed]): Core | undefined =>
    labelOf(deed.acts[0].verb) ? { mood: 'cannot', deed } : undefined,
  ),
  form`${nominal} is|are ${optional(wordings({ 'only|always': true }))} ${adjuncts}`(
    ([deed, isOnly, more]): Core | undefined =>
      more.length > 0 && (isOnly ?? more.some((each) => each.isOnly))
        ? { mood: 'may', only: 'verb', deed: further(deed, more) }
        : undefined,
    0.3,
  ),
  form`no move may|can ${active}`(([deed]): Core => ({ mood: 'cannot', deed })),
  form`${pieces} ${wordings({ 'must [always]': 0, 'has|have to': 0 })} stay|keep|remain ${wordings({ off: 0, 'out of': 0, 'away from': 0, 'clear of': 0 })} ${places}`(
    ([piece, , , object], at): Core => ({
      mood: 'cannot',
      deed: { acts: [{ verb: MOVE_VERB, object, at }], adjuncts: [], piece: generic(piece), at },
    }),
  ),
  form`${pieces} is|are ${passive}`(
    ([subject, deed]) =>
      deed.acts[0].verb.name === 'promote'
        ? suffering(subject, { mood: 'plain' }, undefined, deed)
        : undefined,
    0.2,
  ),
  form`the first ${knownNoun} [played] ${optional(wordings({ 'of the game': 0 }))} ${mood} ${oneOf(
    form`be ${passive}`(([deed]) => deed),
    active,
  )}`(([noun, , how, deed], at): Core | undefined =>
    noun.sort === 'class'
      ? undefined
      : {
          ...how,
          deed: further(deed, [
            onOccasion({ counter: 'unsaid', range: [1, 1], of: anyMove([], [at[0] + 2, at[0] + 3]) }, at),
          ]),
        },
  ),
  form`it is ${standing} to ${active}`(([how, deed]): Core => ({ ...how, deed })),
  form`if|when|whenever ${nominal} is|are legal|possible|available [,] ${wordings({ 'it must be played|made|taken': 0, 'it has to be played|made|taken': 0, 'you|they must make|play|take it': 0, 'the player must make|play|take it': 0, 'it is compulsory|mandatory|forced': 0 })}`(
    ([deed], at): Core => ({ mood: 'must', deed, circumstances: [able(at)] }),
  ),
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
    form`be ${places}`(
      ([phrase], at) =>
        anyMove([adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase })], at),
      0.2,
    ),
    form`be ${nominal}`(([deed]) => deed),
    form`be [made|played] ${adjuncts}`(([more], at) => (more.length > 0 ? anyMove(more, at) : undefined)),
  )}`(([timing, how, deed]): Core => {
    // To pass is a first move too.
    const acts = deed.acts.map((act) =>
      act.verb === MOVE_VERB && !act.object && timing.length > 0 && how.mood === 'must'
        ? { ...act, verb: TURN }
        : act,
    );
    return { ...how, deed: further({ ...deed, acts }, timing) };
  }),
  form`${oneOf(
    form`${player} 's`(([found]) => found),
    mapped(wordings({ 'your|their': 0 }), (_, at): Player => ({ sort: 'any', at })),
  )} ${ordinal} ${pieces} ${mood} ${oneOf(
    form`be ${passive}`(([deed]) => deed),
    active,
    form`be ${adjuncts}`(([more], at) => (more.length > 0 ? anyMove(more, at) : undefined)),
  )}`(([owner, index, piece, how, deed], at): Core | undefined => {
    const count =
      piece.kind === 'described' && piece.amount?.value.kind === 'literal'
        ? Number(piece.amount.value.value)
        : 1;
    const timing = onOccasion(
      {
        counter: 'player',
        range: [index, index + count - 1],
        name: owner.name,
        of: { acts: [{ verb: MOVE_VERB, at: piece.at }], adjuncts: [], at: piece.at },
      },
      at,
    );
    return index > 0 &&
      (count === 1 || index === 1) &&
      piece.kind === 'described' &&
      piece.modifiers.length === 0
      ? { ...how, deed: further(deed, [timing]) }
      : undefined;
  }),
]);

type Remark = Partial<
  Pick<Permission, 'attacks' | 'isInstead' | 'isAdded' | 'isStillLegal' | 'circumstances'>
> & { isQuiet?: boolean };

const subjectAgain = optional(oneOf<unknown>(wordings({ 'it|they|she|he': 0 }), pieces));
const CHECKS = wordings({
  'give~|deliver~ check': 0,
  'check~ [a|the] [enemy] [king]': 0,
  'attack~|threaten~|guard~|control~ [the] [squares|them]': 0,
});
const checkTail = optional(
  oneOf<unknown>(
    wordings({
      'there|normally': 0,
      'as usual|normal|before': 0,
      'from further|farther [away]': 0,
      'from there': 0,
      'behind it|them': 0,
      'around it|them': 0,
      'from|at [any] [a] greater|longer distance|range': 0,
      'from beyond that [range|distance]': 0,
      'at|from any distance': 0,
      'that|this way': 0,
      'in that|those direction|directions': 0,
      'along it|them': 0,
    }),
    form`to ${pieces} ${optional(wordings({ '[standing] there': 0 }))}`(() => 0),
  ),
);
const WITHIN = wordings({
  'within|at|from that range|distance': 0,
  'that far|way': 0,
  'in those|that direction|directions': 0,
});
const USUAL = wordings({
  'its|their|the|her|his usual|normal|regular|ordinary|standard|own [way] move|moves|movement|way': 0,
  'its|their|her|his own': 0,
  'as usual|normal': 0,
  'moving [as] normally|usual|normal': 0,
});

const aMove = oneOf<unknown>(
  wordings({ 'moving|playing': 0, '[making] a|their|your [normal|regular|usual] move|turn|mark': 0 }),
  form`${wordings({ 'marking|placing|dropping|playing|moving': 0 })} ${oneOf(pieces, places)}`(([, found]) =>
    found.kind === 'described' && found.modifiers.length === 0 ? 0 : undefined,
  ),
);

const remark: Reader<Remark> = rule(() => [
  form`[,|;] [but|though|although|and|yet] ${subjectAgain} [can|may|does|do] still ${CHECKS} ${checkTail}`(
    (): Remark => ({ attacks: 'still' }),
  ),
  form`[,|;] [and|but|so] ${subjectAgain} ${wordings({ 'do|does|can not': 0, 'no longer': 0, never: 0 })} ${CHECKS} ${checkTail}`(
    (): Remark => ({ attacks: 'no longer' }),
  ),
  form`[,|;] [but|though|although] ${subjectAgain} can|may still be checked|attacked ${checkTail}`(
    (): Remark => ({ attacks: 'still' }),
  ),
  form`[,|;] [but|though|although|and] ${subjectAgain} ${CHECKS} as usual|normal|before`((): Remark => ({
    attacks: 'still',
  })),
  form`[,] nor|or ${CHECKS} ${checkTail}`(
    (_, at): Remark | undefined => (at[1] - at[0] > 4 ? { attacks: 'no longer' } : undefined),
    -0.5,
  ),
  form`[,|;] [and|but] ${subjectAgain} ${oneOf<unknown>(
    form`${CHECKS} only ${WITHIN}`(() => 0),
    form`only ${CHECKS} ${WITHIN}`(() => 0),
  )} [too]`((): Remark => ({ attacks: 'no longer' }), -1),
  form`[,|;] and ${subjectAgain} ${CHECKS} ${wordings({ 'through|over them': 0, 'that way': 0, 'in the same way': 0 })} ${optional(wordings({ 'as well': 0, too: 0 }))}`(
    (): Remark => ({ attacks: 'still' }),
    -1,
  ),
  // Pieces that may not stand side by side are those that would be in check there.
  form`[,|;] [but|though|although] ${oneOf<unknown>(
    wordings({ they: 0 }),
    form`[the] [two] ${kindName}`(() => 0),
  )} ${wordings({ 'still may|can not': 0, 'may|can still not': 0 })} ${wordings({ 'be|stand|move adjacent [to] [each] [other]': 0, 'be|stand|move next to each other': 0, 'touch [each] [other]': 0 })}`(
    (): Remark => ({ attacks: 'still' }),
    -1,
  ),
  form`[,|;] [but|though|although] ${subjectAgain} is|are [still] checked|attacked [there] ${optional(wordings({ 'as usual|normal': 0 }))}`(
    (): Remark => ({ attacks: 'still' }),
  ),
  form`[,] but not capture ${gaits}`((): Remark => ({ isQuiet: true }), -1),
  form`[,] ${INSTEAD} ${aMove} ${circumstance}`(([, , circumstances]): Remark => ({ circumstances })),
  form`[,] ${INSTEAD} ${USUAL}`((): Remark => ({ isInstead: true })),
  form`[,] ${INSTEAD} [on] ${oneOf<unknown>(
    places,
    form`the|their ${ordinal}`(() => 0),
    gaits,
    number,
  )}`((): Remark => ({ isInstead: true }), 0.2),
  form`[,] ${INSTEAD} ${aMove}`((): Remark => ({})),
  form`[,|;] [but|though|although|and] ${wordings({ 'check|checks count~|work~|apply as usual|normal': 0, 'check|checks is|are unaffected|unchanged': 0, 'check|checks still count~|apply': 0, 'this does not affect check|checks': 0 })}`(
    (): Remark => ({ attacks: 'still' }),
  ),
  form`[,|;] [but|though|although|and] ${wordings({ 'a move that outflanks them|it is still legal': 0, 'the move is still legal|allowed': 0, 'they still count for making a move legal': 0 })}`(
    (): Remark => ({ isStillLegal: true }),
  ),
  form`[,|;] [but|though|although|and] ${subjectAgain} ${wordings({ 'can|may|do|does not': 0, never: 0 })} capture~ ${wordings({ 'that|this way': 0, 'in that direction': 0, 'when|while doing so': 0, 'with that|this move': 0 })}`(
    (): Remark => ({ isQuiet: true }),
    -1,
  ),
  form`[,|;] [but|though|although|and] ${nominal} is|are ${wordings({ 'unaffected|exempt|excepted': 0, 'still allowed|legal|permitted': 0, fine: 0, 'not affected': 0 })}`(
    ([deed], at): Remark => ({
      circumstances: [
        { test: { kind: 'event', event: { deed, isSameMove: true } }, sense: 'if', isDenied: true, at },
      ],
    }),
  ),
  form`[,|;] [and] ${nominal} count~ as ${nominal} [only]`(([one, other], at): Remark => ({
    circumstances: [{ test: { kind: 'truth', deeds: [one, other] }, sense: 'if', isDenied: false, at }],
  })),
  form`;|, [and] ${pieces} must start|be|stand ${state}`(([subject, predicate], at): Remark | undefined =>
    subject.kind === 'described' && subject.determiner === 'the'
      ? {
          circumstances: [
            {
              test: { kind: 'state', condition: { kind: 'statement', subject, predicate, at } },
              sense: 'if',
              isDenied: false,
              at,
            },
          ],
        }
      : undefined,
  ),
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
    form`${INSTEAD} ${aMove} ,`((): Remark => ({})),
    wordings<Remark>({ 'as a|their|your move|turn ,': {}, 'on your|their turn ,': {} }),
  ),
);

export function repeating<Value>(reader: Reader<Value>): Reader<Value[]> {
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

export const permissions: Reader<Permission[]> = rule(() => [
  form`${opening} ${leads} ${opening} ${permission} ${trailing} ${repeating(alsoDoes)} ${repeating(remark)}`(
    ([first, before, second, core, after, more, remarks], at) => {
      const said: Remark = Object.assign({}, first, second, ...remarks);
      const common = { ...core, ...said, at };
      if (more.length > 0 && (core.isSuffered || !core.deed)) return undefined;
      const isSplit =
        more.some(({ deed, how }) => deed.acts[0].verb.name === 'capture' && how?.mood !== 'cannot') ||
        undefined;
      const piece = core.deed?.piece;
      const quiet = said.isQuiet
        ? [besides({ acts: [{ verb: CAPTURE_VERB, at }], adjuncts: [], at }, at, true)]
        : [];
      const circumstances = [
        ...before,
        ...(core.circumstances ?? []),
        ...after,
        ...remarks.flatMap((each) => each.circumstances ?? []),
      ];
      return [
        { ...common, isSplit, deed: core.deed && further(core.deed, quiet), circumstances },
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
