import { form, mapped, oneOf, optional, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import { negated } from '../../grammar/parse/conditions.ts';
import type { Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { gaits, type Gait } from '../pieces/gaits.ts';
import { knownNoun, ordinal } from '../../grammar/parse/words.ts';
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
import { sharing } from './abilities.ts';
import { bindTarget, generic, isPieces, itemsOf, type Deed } from './deed.ts';
import {
  kindName,
  active,
  adjuncts,
  deedOf,
  gerund,
  present,
  nominal,
  passive,
  pieces,
  places,
  withPatient,
} from './deed-syntax.ts';
import { adjunctOf, becoming, besides, goingSo } from './adjuncts.ts';
import { CAPTURE_VERB } from './captures.ts';
import { labelOf } from './labels.ts';
import { opening, remark, repeating, type Remark } from './remarks.ts';
import { atLeast, leaving, MOVE_VERB, PASS, PROMOTE, TURN } from './lexicon.ts';
import { player, type Player } from './players.ts';

/** How a rulebook says what may, may not and must be done. */

const mood: Reader<Pick<Permission, 'mood' | 'only'>> = rule(() => [
  form`${wordings<Mood>({
    'may|can [always|now|still|ever]': 'may',
    'may|can|must|should|will not|never [ever]': 'cannot',
    'may|can no longer': 'cannot',
    'do|does not': 'cannot',
    never: 'cannot',
    'no longer': 'cannot',
    '[always] must [always|still|first]': 'must',
    '[always] need~ to': 'must',
  })} ${optional(wordings({ 'only [ever]': 'verb' as const }))}`(([found, only]) => ({ mood: found, only })),
]);

const presentMood = optional(wordings({ only: 'verb' as const }));
const ONLY = optional(wordings({ only: 'subject' as const }));

function isNo(phrase: Phrase): boolean {
  return itemsOf(phrase).some((item) => item.kind === 'described' && item.determiner === 'no');
}

type Core = Omit<Permission, 'circumstances' | 'at'> & { circumstances?: Circumstance[]; isSplit?: boolean };

function ofThing(
  subject: Phrase,
  how: Pick<Permission, 'mood' | 'only'>,
  only: Permission['only'],
  deed: Deed | undefined,
): Core | undefined {
  if (!deed || (isNo(subject) && how.mood !== 'may') || (only && how.only)) return undefined;
  // "Bishops and knights cannot capture each other" is of one of each.
  const acts = deed.acts.map((act) => {
    const [alike] = act.object?.kind === 'described' && subject.kind === 'list' ? act.object.modifiers : [];
    if (alike?.kind !== 'alike' || act.object?.kind !== 'described') return act;
    const isListed: Predicate = {
      kind: 'is',
      phrase: { kind: 'list', conjunction: 'or', items: itemsOf(generic(subject)), at: subject.at },
      at: subject.at,
    };
    return { ...act, object: { ...act.object, modifiers: [negated(alike), isListed] } };
  });
  return { mood: isNo(subject) ? 'cannot' : how.mood, only: only ?? how.only, deed: { ...deed, acts } };
}

function suffering(
  subject: Phrase,
  how: Pick<Permission, 'mood' | 'only'>,
  only: Permission['only'],
  deed: Deed,
): Core | undefined {
  const found = ofThing(subject, how, only, withPatient(deed, generic(subject)));
  return (
    found && { ...found, isSuffered: isPieces(subject) && deed.acts.every(({ verb }) => verb.isSuffered) }
  );
}

const able = (at: Range): Circumstance => ({ test: { kind: 'able' }, sense: 'if', isDenied: false, at });
const standing = wordings<Pick<Permission, 'mood' | 'only'>>({
  'not|never allowed|possible|legal': { mood: 'cannot' },
  'no longer allowed|possible|legal': { mood: 'cannot' },
  forbidden: { mood: 'cannot' },
  'allowed|possible|legal': { mood: 'may' },
  'only allowed|possible|legal': { mood: 'may', only: 'verb' },
});
const DO_SO = optional(
  wordings({
    'do so|it': 0,
    'make|play|take it|one': 0,
    'make|play that|the|such [a] move|capture': 0,
    'play|go there': 0,
  }),
);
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
  form`${who} must ${DO_SO}`(([subject]): Core => ({ who: subject, mood: 'must' }), 0.1),
  form`${pieces} that|which can [legally] ${active} must ${DO_SO}`(([piece, deed], at): Core => ({
    mood: 'must',
    deed: { ...deed, piece: generic(piece) },
    circumstances: [able(at)],
  })),
  form`${ONLY} ${pieces} ${oneOf(
    form`that|which ${present}`(([deed]) => deed),
    gerund,
  )} ${mood} ${oneOf(
    form`be ${passive}`(([deed]) => deed),
    form`become ${pieces}`(([kinds], at) => deedOf([{ verb: PROMOTE, at }], [becoming(kinds, at)], at)),
    active,
  )}`(([only, piece, when, how, deed]): Core | undefined => {
    const test = { kind: 'event', event: { deed: when, isSameMove: true } } as const;
    const core =
      deed.acts[0].verb.takes[0] === 'victim'
        ? undefined
        : ofThing(piece, how, only, { ...deed, piece: generic(piece) });
    return core && { ...core, circumstances: [{ test, sense: 'if', isDenied: false, at: when.at }] };
  }, 0.3),
  form`if|when ${pieces} can [legally] ${active} [,] it must ${DO_SO}`(([piece, deed], at): Core => ({
    mood: 'must',
    deed: { ...deed, piece },
    circumstances: [able(at)],
  })),
  // How many may stand somewhere is how many a player may have there.
  form`${pieces} ${mood} be|stand ${oneOf<Phrase | 'row' | 'column'>(
    form`on|in the same ${wordings({ 'column|file': 'column', 'row|rank': 'row' })}`(
      ([measure]) => measure,
      -1,
    ),
    form`on|in ${places}`(([place]) => place),
  )} ${optional(wordings({ 'at once': 0, 'at a|any [one] time': 0 }))}`(
    ([piece, how, where], at): Core | undefined => {
      if (piece.kind !== 'described' || !piece.amount || piece.possessor?.kind !== 'pronoun' || how.only)
        return undefined;
      const has =
        typeof where === 'string'
          ? sharing(piece, where, at)
          : atLeast({
              kind: 'has',
              phrase: { ...piece, modifiers: [{ kind: 'at', phrase: where, at }] },
              at,
            });
      return has && { mood: how.mood, deed: deedOf([{ verb: leaving('mover', has), at }], [], at) };
    },
    -0.5,
  ),
  form`${pieces} has|have no ${nominal}`(
    ([piece, deed]) => ofThing(piece, { mood: 'cannot' }, undefined, { ...deed, piece: generic(piece) }),
    0.3,
  ),
  form`${pieces} 's range is [limited] [to] ${gaits}`(([piece, found], at): Core | undefined => {
    const limits = found.map(({ reach }): Gait => ({ reach: [1, reach?.[1] ?? 0] }));
    return found.every(({ reach, ways }) => reach && !ways)
      ? { mood: 'may', only: 'verb', deed: { ...anyMove([goingSo(limits, at)], at), piece: generic(piece) } }
      : undefined;
  }),
  form`${ONLY} ${pieces} ${mood} ${active}`(([only, piece, how, deed]) =>
    ofThing(piece, how, only, { ...deed, piece: generic(piece) }),
  ),
  form`${who} ${present}`(
    ([subject, deed]): Core | undefined =>
      deed.acts[0].verb.handling ? { who: subject, mood: 'must', deed } : undefined,
    0.2,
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
  form`${patient} never get~ ${passive}`(([subject, deed]) =>
    suffering(subject, { mood: 'cannot' }, undefined, deed),
  ),
  form`we let ${pieces} ${active}`(([piece, deed]) =>
    ofThing(piece, { mood: 'may' }, undefined, { ...deed, piece }),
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
  form`${pieces} ${wordings({ 'is|are frozen|immobile|immobilised|immobilized|paralysed|paralyzed': 0, 'is|are locked [in] [place]': 0, '[must] stay~|remain~ put': 0, '[must] stay~|remain~ where it|they|she|he is|are': 0 })} ${optional(wordings({ 'and can|may not move': 0 }))} ${adjuncts}`(
    ([piece, , , more], at): Core => ({
      mood: 'cannot',
      deed: { ...anyMove(more, at), piece: generic(piece) },
    }),
  ),
  form`${pieces} ${wordings({ 'must [always] stay|remain|keep': 0, 'is|are confined|restricted|limited': 0 })} ${adjuncts}`(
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
  form`no ${nominal} ${optional(wordings({ '[is|are] allowed|possible': 0, 'may|can be made|played': 0 }))} ${adjuncts}`(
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
  form`${pieces} must [always] stay|keep|remain ${wordings({ off: 0, 'out of': 0, 'away from': 0, 'clear of': 0 })} ${places}`(
    ([piece, , object], at): Core => ({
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
  form`if|when ${nominal} is|are legal|possible|available [,] ${wordings({ 'it must be played|made|taken': 0, 'you|they must make|play|take it': 0, 'the player must make|play|take it': 0, 'it is compulsory|forced': 0 })}`(
    ([deed], at): Core => ({ mood: 'must', deed, circumstances: [able(at)] }),
  ),
  form`${nominal} is|are compulsory|forced|required`(([deed], at): Core => ({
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
    form`[both|all|each] be ${nominal}`(([deed]) => deed),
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

/** "…, and captures one square diagonally forward", "… but may not capture". */
const alsoDoes = form`[,] and|but [it|they] ${optional(mood)} ${active} ${trailing}`(
  ([how, deed, terms]) =>
    deed.acts[0].verb === PASS || (how && labelOf(deed.acts[0].verb)) ? undefined : { how, deed, terms },
  0.3,
);

function unlessItIs(kinds: Phrase): Circumstance {
  const { at } = kinds;
  const items = itemsOf(kinds).map((item): Phrase =>
    item.kind === 'described' ? { ...item, determiner: 'a' } : item,
  );
  const predicate = { kind: 'is', phrase: { kind: 'list', conjunction: 'or', items, at }, at } as const;
  const condition = {
    kind: 'statement',
    subject: { kind: 'pronoun', word: 'it', at },
    predicate,
    at,
  } as const;
  return { test: { kind: 'state', condition }, sense: 'if', isDenied: true, at };
}

const afterRemark = form`, ${circumstance}`(([circumstances]): Remark => ({ circumstances }), 0.3);

export const permissions: Reader<Permission[]> = rule(() => [
  form`${opening} ${leads} ${opening} ${permission} ${trailing} ${repeating(alsoDoes)} ${repeating(oneOf(remark, afterRemark))}`(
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
      // "May still move" is no exception to a ban on capturing.
      const isOfMoving = core.deed?.acts.some(({ verb }) => verb.name !== 'capture');
      const spared = remarks
        .flatMap((each) => each.spared ?? [])
        .map((deed) => ({
          ...deed,
          acts: deed.acts.filter(({ verb }) => isOfMoving === true || verb !== MOVE_VERB),
        }));
      if (spared.length > 0 && core.mood === 'may' && !core.only) return undefined;
      if (spared.some(({ isOfAttacks }) => isOfAttacks)) common.attacks = 'still';
      else if (core.deed?.isOfAttacks) common.attacks ??= 'alike';
      const { exempt } = said;
      if (exempt && !(core.isSuffered ?? piece)) return undefined;
      const circumstances = [
        ...(exempt ? [unlessItIs(exempt)] : []),
        ...spared.flatMap((deed): Circumstance[] =>
          deed.acts.length > 0
            ? [
                {
                  test: { kind: 'event', event: { deed, isSameMove: true } },
                  sense: 'if',
                  isDenied: true,
                  at: deed.at,
                },
              ]
            : [],
        ),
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
