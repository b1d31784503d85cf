import { substitution } from '../../charts/model/unfold.ts';
import { PIECE_KIND, PLAYER } from '../../charts/model/model.ts';
import { equal, property, TRUE, constant, DIRECT, DRAW, isTrue, MOVER } from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { type Phrase, type Predicate } from '../../grammar/parse/syntax.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { done } from '../history/past-words.ts';
import { deedOfAbility } from './abilities.ts';
import type { Chart } from '../../charts/model/chart.ts';
import { ability, THREATENS } from './game-moves.ts';
import { asWholeMove, offerHandling } from './handling.ts';
import { bindCircumstance, bindWho, withFronted } from './circumstances.ts';
import type { Circumstance, Permission, Test, Whole } from './clauses.ts';
import { bindDeed, bindPiece, isEnemy, isPieces, type Adjunct, type Deed, type Manner } from './deed.ts';
import { Doing } from './doing.ts';
import type { Draft, Law } from './draft.ts';
import { contains, isNothing, ownerOf, rivalOf, says } from './formulas.ts';
import { promoteElsewhere, spare } from './exceptions.ts';
import { FLIP } from './captures.ts';
import { labelOf } from './labels.ts';
import { LEAP, MOVE_VERB, PASS, TURN } from './lexicon.ts';
import { isMovement, isNewWay, movementLaw } from './movement.ts';
import { narrowThreats } from './threats.ts';
import { adjunctOf } from './adjuncts.ts';
import { isPass, offered, sentBy } from './move-verbs.ts';

/** What players may do, may not do and must do. */

function refusal(draft: Draft, at: Range, why: string): Mistake {
  return draft.scope().refusal(at, why);
}

/** Gives "you must" the deed of "if you can …", and takes that ability out of its terms. */
function withDeed(permission: Permission): Permission {
  if (permission.deed) return permission;
  const abilityIn = (test: Test | Predicate): Deed | undefined => {
    const said = test.kind === 'state' ? test.condition : test;
    if (said.kind === 'statement')
      return said.subject && isRival(said.subject) ? undefined : deedOfAbility(said.predicate);
    return said.kind === 'relation' ? deedOfAbility(said) : undefined;
  };
  const { who, at } = permission;
  const circumstances = permission.circumstances.flatMap((each): Circumstance[] =>
    each.test.kind === 'state' &&
    each.test.condition.kind === 'and' &&
    !each.test.condition.mixed &&
    !each.isDenied
      ? each.test.condition.parts.map((condition) => ({
          ...each,
          test: { kind: 'state', condition: condition },
        }))
      : [each],
  );
  const isAbility = ({ test, isDenied }: Circumstance): boolean => !isDenied && abilityIn(test) !== undefined;
  const found = [...(who?.tests ?? []), ...circumstances.filter(isAbility).map(({ test }) => test)].flatMap(
    (each) => abilityIn(each) ?? [],
  );
  if (found.length !== 1) return permission;
  return {
    ...permission,
    deed: found[0],
    who: who && { ...who, tests: who.tests.filter((each) => !abilityIn(each)) },
    circumstances: [
      ...circumstances.filter((each) => !isAbility(each)),
      { test: { kind: 'able' }, sense: 'if', isDenied: false, at },
    ],
  };
}

function isRival(subject: Phrase): boolean {
  return subject.kind === 'pronoun'
    ? subject.word !== 'they'
    : subject.kind !== 'described' || subject.nouns[0].name !== PLAYER;
}

/** "After capturing, you may not capture on your next move" is of a player who has just captured. */
function withLastMove(permission: Permission): Permission {
  const { deed, who, circumstances, at } = permission;
  const cause = circumstances.find(
    ({ test, isDenied }) => test.kind === 'event' && !isDenied && !test.event.isSameMove,
  );
  const event = who?.event ?? (cause?.test.kind === 'event' ? cause.test.event : undefined);
  const saysJust = contains([deed, circumstances, who?.tests], ({ isJust }) => isJust === true);
  if (deed && saysJust)
    return {
      ...permission,
      deed: { ...deed, adjuncts: deed.adjuncts.filter(({ role }) => role !== 'next') },
    };
  if (
    !deed?.adjuncts.some(({ role }) => role === 'next') ||
    !event ||
    event.isDenied ||
    event.by?.name ||
    event.by?.tests.length
  )
    return permission;
  const isRivals =
    [event.isSuffered === true, event.by?.sort === 'rival', who?.sort === 'rival'].filter(Boolean).length %
      2 ===
    1;
  const subject = { kind: 'pronoun', word: isRivals ? 'opponent' : 'they', at } as const;
  const just: Circumstance = {
    test: {
      kind: 'state',
      condition: { kind: 'statement', subject, predicate: done(event.deed, at, true), at },
    },
    sense: 'if',
    isDenied: false,
    at: cause?.at ?? at,
  };
  return {
    ...permission,
    who: who && { ...who, event: undefined, sort: who.sort === 'rival' ? 'any' : who.sort },
    deed: { ...deed, adjuncts: deed.adjuncts.filter(({ role }) => role !== 'next') },
    circumstances: [just, ...circumstances.filter((each) => who?.event !== undefined || each !== cause)],
  };
}

export function permissionLaw(written: Permission, adds: boolean): Law | undefined {
  const found = withLastMove(withDeed({ ...written, isAdded: written.isAdded ?? adds }));
  if (!found.deed || found.who?.event || (found.who && ['owner', 'mover', 'rival'].includes(found.who.sort)))
    return undefined;
  const [deed, circumstances] = withFronted(
    found.isWholeMove ? asWholeMove(found.deed) : found.deed,
    found.circumstances.filter(({ test }) => test.kind !== 'granted'),
  );
  if (contains(circumstances, ({ isPast }) => isPast === true)) return undefined;
  // "May only also" says two opposite things.
  if (adds && found.only === 'verb') return undefined;
  const isNone = found.who?.sort === 'none';
  if (isNone && found.mood !== 'may') return undefined;
  const permission: Whole = { ...found, deed, circumstances, mood: isNone ? 'cannot' : found.mood };
  const { mood, only } = permission;
  const isOnly =
    only !== undefined ||
    deed.isObjectOnly === true ||
    [...deed.adjuncts, ...circumstances].some((each) => each.isOnly);
  const isLimit = deed.adjuncts.some(({ role }) => role === 'often');
  const isPassing = deed.acts.length === 1 && deed.acts[0].verb === PASS;
  const [{ verb: first }] = deed.acts;
  const { handling } = first;
  if (permission.isFalling && handling?.verb !== 'removes') return undefined;
  if (handling && mood !== 'cannot' && deed.acts.length === 1 && !permission.isSuffered && !only) {
    const enact = (draft: Draft): void => {
      const doing = new Doing(
        scopeFor(draft, permission)(),
        draft.moves.verbs.find(({ verb }) => verb === handling.verb) ?? handling,
      );
      describe(doing, permission, { isAllowed: true });
      if (doing.isImpossible) throw refusal(draft, deed.at, 'cannot be done so.');
      offerHandling(draft, handling, doing, permission.isFalling);
      if (mood !== 'may')
        forbid(draft, permission, (other) => {
          other.require(other.verb !== doing.verb && TRUE);
          describe(other, { ...permission, deed: { ...deed, acts: [], adjuncts: [] } });
        });
    };
    return { phase: 'offer', offers: handling.verb, handling, enact };
  }
  // To pass over a piece is to jump it.
  if (isPassing && deed.piece)
    return permissionLaw(
      {
        ...written,
        deed: {
          ...deed,
          acts: [
            {
              verb: deed.adjuncts.some(({ role }) => role === 'over') ? LEAP : MOVE_VERB,
              at: deed.acts[0].at,
            },
          ],
        },
        circumstances,
      },
      adds,
    );
  // "Moves only like a rook" is how it moves.
  if (
    isOnly &&
    mood !== 'cannot' &&
    only !== 'subject' &&
    isMovement(permission) &&
    deed.adjuncts.length > 0 &&
    deed.adjuncts.every(({ gaits }) => gaits?.every(({ like }) => like))
  )
    return movementLaw({ ...permission, isInstead: true });
  const granted = found.circumstances.flatMap(({ test, at }) =>
    test.kind === 'granted'
      ? test.tests.map((each): Circumstance => ({ test: each, sense: 'if', isDenied: false, at }))
      : [],
  );
  if (mood === 'cannot' && !isOnly && permission.isSuffered && first === FLIP)
    return { phase: 'rule', enact: (draft) => spare(draft, permission) };
  if (
    first.name === 'promote' &&
    !isOnly &&
    (mood === 'plain' || mood === 'must') &&
    deed.adjuncts.length === 1 &&
    deed.adjuncts[0].role === 'target'
  )
    return { phase: 'rule', enact: (draft) => promoteElsewhere(draft, permission) };
  if (mood === 'cannot')
    return isOnly ? undefined : { phase: 'rule', enact: (draft) => ban(draft, permission) };
  if (mood === 'must')
    return {
      phase: 'rule',
      enact: (draft) => (isOnly ? restrict(draft, permission) : oblige(draft, permission)),
    };
  if (isPassing && mood === 'may')
    return { phase: 'offer', offers: 'passes', enact: (draft) => offerPass(draft, permission, isOnly) };
  if (!isOnly && isMovement(permission)) return movementLaw(permission);
  // "May move backward, but only to capture" adds a move, unless the piece could go that way before.
  if (
    mood === 'may' &&
    isMovement(permission) &&
    only !== 'subject' &&
    deed.adjuncts.some((each) => each.gaits && !each.isOnly) &&
    (only === undefined || circumstances.length > 0)
  ) {
    const law = movementLaw({ ...permission, isAdded: true });
    return {
      ...law,
      phase: 'like',
      enact: (draft) =>
        permission.isAdded || isNewWay(draft, permission) ? law.enact(draft) : restrict(draft, permission),
    };
  }
  const isBounded =
    (first.name === 'leave' && contains(first.says, ({ comparison }) => comparison === '<=')) ||
    deed.adjuncts.some(({ gaits }) => gaits) ||
    deed.acts.some(({ object }) => object?.kind === 'described' && object.amount?.comparison === '<=');
  if (mood === 'may' && !isOnly && first.name === 'replace')
    return { phase: 'offer', enact: (draft) => offerPlacing(draft, permission) };
  const isPlacing =
    mood === 'may' && deed.acts.length === 1 && first.takes.join() === 'mover,target' && !deed.piece;
  // "May move twice" could be in a turn, or in a game.
  if (
    mood === 'may' &&
    isLimit &&
    !isOnly &&
    !deed.piece &&
    first.name === 'move' &&
    deed.adjuncts.length === 1 &&
    !deed.acts[0].object &&
    deed.adjuncts[0].at[1] - deed.adjuncts[0].at[0] <= 2
  )
    return undefined;
  // A limit narrows the moves that there are, unless the sentence plainly adds one.
  const isAdding = granted.length > 0 || isOfEmpty(deed) || (isPlacing && isOntoTaken(deed));
  if (isOnly || isBounded || (isLimit && !(isPlacing && isAdding)))
    return { phase: 'rule', enact: (draft) => restrict(draft, permission) };
  if (isPlacing)
    return {
      phase: 'offer',
      offers: first.offers ?? 'places',
      enact: (draft) => offerPlacing(draft, permission),
    };
  return mood === 'may' ? { phase: 'rule', enact: (draft) => waive(draft, permission, granted) } : undefined;
}

function scopeFor(draft: Draft, { circumstances, isSuffered, who, deed }: Permission): () => Scope {
  // "An enemy piece cannot move" is said to the player who is not moving.
  const isOther = isSuffered ? !isEnemy(deed?.acts[0].object) : isEnemy(deed?.piece);
  return () => {
    const scope = draft.scope(isOther ? rivalOf(MOVER) : MOVER, [circumstances, who?.tests]);
    scope.ownVerb ??= '';
    return scope;
  };
}

/** Says who moves, what they do and on what terms. What stands first in the sentence is bound first. */
export function describe(
  doing: Doing,
  { who, deed, circumstances }: Pick<Whole, 'who' | 'deed' | 'circumstances'>,
  manner: Manner = {},
): void {
  const isBefore = ({ at }: Circumstance): boolean =>
    at[0] < (deed.piece ?? deed).at[0] && deed.acts.every(({ object }) => !object || at[0] < object.at[0]);
  const terms = circumstances.filter(({ test }) => test.kind !== 'able' && test.kind !== 'last resort');
  bindWho(doing.scope, who, doing.scope.player(), doing.box);
  for (const each of terms.filter(isBefore)) bindCircumstance(doing, each, deed);
  bindDeed(doing, deed, manner);
  if (doing.isImpossible) return;
  for (const each of terms.filter((one) => !isBefore(one))) bindCircumstance(doing, each, deed);
}

function forbid(draft: Draft, permission: Whole, describeMove: (doing: Doing) => void): void {
  const needsResult = contains(permission, (node) => node.needsResult === true);
  const escapes = permission.circumstances.filter(({ test }) => test.kind === 'last resort');
  if (escapes.some(({ isDenied, isOnly }) => !isDenied && !isOnly))
    throw refusal(draft, escapes[0].at, 'would leave no move at all.');
  const moves = draft.eachMove(
    (doing) => {
      describeMove(doing);
      if (escapes.length === 0 || doing.isImpossible) return;
      const scope = scopeFor(draft, permission)().after(doing.scope);
      doing.require(
        ability(scope, MOVER, (other) => {
          MOVE_VERB.bind(other, undefined, {});
          other.deny(describeMove);
        }),
      );
      doing.scope.after(scope);
    },
    scopeFor(draft, permission),
  );
  if (moves.length === 0)
    throw refusal(draft, permission.deed.at, 'is nothing that a move of this game can do.');
  for (const doing of moves) draft.add(doing.forbidding(needsResult));
}

function refuseImmunity(draft: Draft, { deed, isSuffered }: Whole): void {
  const isByLanding = draft.moves.verbs.some((verb) => draft.moves.capturingsOf(verb)?.length);
  if (isSuffered && !isByLanding && deed.acts.some(({ verb }) => verb.takes[0] === 'victim'))
    throw new Mistake(
      'ambiguous',
      spanOf(draft.sentence),
      'This could forbid the move, or let it be made and spare the piece. To forbid it, say "A player may not capture …". To spare it, say "Instead of … being captured, nothing happens."',
    );
}

function ban(draft: Draft, permission: Whole): void {
  const { deed, circumstances, who } = permission;
  const [act, ...others] = deed.acts;
  if (circumstances.some(({ test }) => test.kind === 'able'))
    throw refusal(draft, permission.at, 'does not say what is possible.');
  refuseImmunity(draft, permission);
  const isBare =
    others.length + deed.adjuncts.length + circumstances.length === 0 && !who?.name && !who?.tests.length;
  const changers =
    isBare && act.verb.name === 'promote'
      ? draft.earlier.filter((chart) => sentBy(chart).some((message) => message.property === PIECE_KIND))
      : [];
  // Where nothing is promoted at all, the piece still gets there.
  if (changers.length > 0) return changers.forEach((chart) => draft.remove(chart));
  const endings = isBare
    ? draft.earlier.filter(
        (chart) =>
          chart.name === labelOf(act.verb) &&
          chart.kind === 'universal' &&
          sentBy(chart).some(({ verb }) => verb === DRAW),
      )
    : [];
  if (endings.length > 0) return endings.forEach((chart) => draft.remove(chart));
  // A move that nobody may ever make goes with the rules that are named after it, so another move may take its place.
  const label = isBare && !deed.piece ? labelOf(act.verb) : undefined;
  if (draft.earlier.some(({ name, kind }) => name === label && kind === 'offer'))
    return draft.earlier
      .filter(({ name }) => label && name.startsWith(label))
      .forEach((chart) => draft.remove(chart));
  const hasGait = deed.adjuncts.some(({ gaits }) => gaits);
  const isCheck = ({ verb }: typeof act): boolean => verb.name === 'check' && hasGait;
  const rest = { ...permission, deed: { ...deed, acts: deed.acts.filter((each) => !isCheck(each)) } };
  if (rest.deed.acts.length > 0) forbid(draft, rest, (doing) => describe(doing, rest));
  narrowThreats(
    draft,
    deed.acts.some(isCheck) ? { ...permission, attacks: 'no longer' } : permission,
    (doing, geometric) => describe(doing, { ...permission, deed: geometric }),
  );
}

const TIMING: Adjunct['role'][] = ['occasion', 'once', 'anyway'];

/** Parts a permission into the moves that it is about, and what must hold of those. */
function focused(permission: Whole): { about: Whole; holds: (doing: Doing) => void } | undefined {
  const { deed, circumstances, only, who } = permission;
  const with_ = (part: Partial<Deed>, more: Partial<Whole> = {}): Whole => ({
    ...permission,
    deed: { ...deed, ...part },
    ...more,
  });
  const terms = (chosen: Circumstance[]) => ({
    about: with_(
      {},
      {
        circumstances: circumstances.filter(
          (each) => !chosen.includes(each) || each.test.kind === 'last resort',
        ),
      },
    ),
    holds: (doing: Doing) =>
      chosen.forEach((each) =>
        each.test.kind === 'last resort' ? doing.require(false) : bindCircumstance(doing, each, deed),
      ),
  });
  const adjuncts = (chosen: Adjunct[]) => ({
    about: with_({ adjuncts: deed.adjuncts.filter((each) => !chosen.includes(each)) }),
    holds: (doing: Doing) => chosen.forEach((each) => each.bind(doing, deed, { isAllowed: true })),
  });
  const objects = () => ({
    about: with_({ acts: deed.acts.map(({ verb, at }) => ({ verb, at })) }),
    holds: (doing: Doing) =>
      bindDeed(doing, { acts: deed.acts, adjuncts: [], at: deed.at }, { isAllowed: true }),
  });
  // "Only Black's pawns may advance two squares" is about pawns: a rook still may.
  const isOfKind = deed.adjuncts.some(({ gaits }) => gaits);
  const kind =
    isOfKind &&
    deed.piece?.kind === 'described' &&
    (deed.piece.possessor ?? deed.piece.modifiers.at(0) ?? deed.piece.adjectives.at(0))
      ? { ...deed.piece, possessor: undefined, modifiers: [], adjectives: [] }
      : undefined;
  if (only === 'subject' && deed.piece)
    return {
      about: with_({ piece: kind }),
      holds: (doing) => bindDeed(doing, { acts: [], adjuncts: [], piece: deed.piece, at: deed.at }),
    };
  if (only === 'subject' && who)
    return {
      about: with_({}, { who: undefined }),
      holds: (doing) => bindWho(doing.scope, who, MOVER, doing.box),
    };
  if (only === 'subject' || deed.isObjectOnly) return objects();
  if (circumstances.some((each) => each.isOnly)) return terms(circumstances.filter((each) => each.isOnly));
  if (deed.adjuncts.some((each) => each.isOnly))
    return adjuncts(
      deed.adjuncts
        .slice(deed.adjuncts.findIndex((each) => each.isOnly))
        .filter((each) => each.isOnly === true || each.role !== 'occasion'),
    );
  const later = circumstances.filter(({ at, isDenied }) => at[0] > deed.at[0] && !isDenied);
  const often = deed.adjuncts.filter(({ role }) => role === 'often');
  const told = deed.adjuncts.filter(({ role }) => !TIMING.includes(role));
  const hasObject = deed.acts.some(({ object, at }) => object && object.at[0] > at[0]);
  if (often.length > 0) return adjuncts(often);
  // "Can only move forward while in check" could go either way.
  if (only && later.length > 0)
    return told.some(({ gaits }) => gaits) && later.some(({ sense }) => sense === 'while')
      ? undefined
      : terms(later);
  if (told.length > 0) return adjuncts(told.at(-1)?.role === 'deed' ? told.slice(-1) : told);
  const timed = deed.adjuncts.filter(({ role, at }) => role === 'occasion' && at[0] > deed.at[0]);
  if (only && timed.length > 0) return hasObject ? undefined : adjuncts(timed);
  if (hasObject && permission.mood !== 'must') return objects();
  const timing = deed.adjuncts.filter(({ role }) => role === 'occasion');
  return {
    about: with_({
      acts: [{ verb: timing.length > 0 ? TURN : MOVE_VERB, at: deed.at }],
      adjuncts: timing,
      piece: permission.mood === 'must' ? undefined : deed.piece,
    }),
    holds: (doing) =>
      bindDeed(doing, { ...deed, adjuncts: deed.adjuncts.filter((each) => !timing.includes(each)) }),
  };
}

/** "Only", and a "must" that narrows a move: those moves are forbidden that it is about and that do not fit. */
function restrict(draft: Draft, permission: Whole): void {
  const parts = focused(permission);
  if (!parts)
    throw new Mistake(
      'ambiguous',
      spanOf(draft.sentence),
      'Put "only" just before the words that it limits, as in "may move only forward" or "may move only if …".',
    );
  refuseImmunity(draft, permission);
  const unfit = (doing: Doing, about: Whole): void => {
    describe(doing, about);
    if (!doing.isImpossible) doing.deny(parts.holds);
  };
  forbid(draft, parts.about, (doing) => unfit(doing, parts.about));
  narrowThreats(draft, permission, (doing, geometric) =>
    unfit(doing, { ...parts.about, deed: { ...geometric, adjuncts: parts.about.deed.adjuncts } }),
  );
}

/** A duty forbids the other moves while such a move is legal. */
function oblige(draft: Draft, permission: Whole): void {
  const { deed, circumstances } = permission;
  const isPlain =
    deed.adjuncts.length + circumstances.length + (permission.who?.tests.length ?? 0) === 0 &&
    deed.acts.every(
      ({ verb, object }) => verb.takes[0] === 'victim' && !(object?.kind === 'described' && object.amount),
    );
  if (
    says(
      circumstances.filter(({ at }) => at[0] > deed.at[0]),
      'it',
    ) &&
    !deed.piece
  )
    throw refusal(
      draft,
      circumstances.at(-1)?.at ?? deed.at,
      'does not say what "it" is. Name the piece or the square.',
    );
  const unable = circumstances.find(({ test, isDenied }) => test.kind === 'able' && isDenied);
  if (unable) throw refusal(draft, unable.at, 'asks for a move just when there is none. Say "if they can".');
  const often = deed.adjuncts.find(({ role }) => role === 'often');
  if (often)
    throw refusal(
      draft,
      often.at,
      'does not say which move is forbidden meanwhile. Say "may not … until …".',
    );
  if (deed.acts[0].verb === PASS) return offerPass(draft, permission, false, true);
  if (circumstances.some(({ test }) => test.kind === 'last resort'))
    return oblige(draft, {
      ...permission,
      circumstances: circumstances.map((each) =>
        each.test.kind === 'last resort' ? { ...each, test: { kind: 'able' } } : each,
      ),
    });
  const isOfChance = circumstances.some(
    ({ test, isDenied }) =>
      test.kind === 'able' ||
      test.kind === 'clear' ||
      (!isDenied &&
        test.kind === 'state' &&
        test.condition.kind === 'statement' &&
        deedOfAbility(test.condition.predicate)),
  );
  const isOfAnyMove =
    deed.acts[0].verb.takes[0] === 'victim' &&
    !deed.piece &&
    circumstances.some(({ test }) => test.kind === 'state');
  if (!isPlain && !isOfChance && isOfAnyMove)
    throw refusal(
      draft,
      deed.at,
      'could be a duty, or a limit on captures. Add "if possible", or say "may only …".',
    );
  if (!isPlain && !isOfChance) return restrict(draft, permission);
  const timing = deed.adjuncts.filter(({ role }) => role === 'occasion');
  const duty = { ...deed, adjuncts: deed.adjuncts.filter((each) => !timing.includes(each)) };
  forbid(draft, permission, (doing) => {
    const { scope } = doing;
    describe(doing, {
      ...permission,
      circumstances: circumstances.filter(({ test }) => test.kind !== 'clear'),
      deed: { acts: [], adjuncts: timing, at: deed.at },
    });
    doing.require(ability(scope, MOVER, (other) => bindDeed(other, duty)));
    doing.deny((inner) => bindDeed(inner, duty));
  });
}

/** "Only" adds a ban where the game had passing before. A player who "must" pass has no other move. */
function offerPass(draft: Draft, permission: Whole, isOnly: boolean, isForced = false): void {
  const verb = draft.moves.verbs.find(isPass);
  const before = draft.earlier.filter(
    (chart) => chart.kind === 'offer' && offered(chart).verb === verb?.verb,
  );
  const isFree = before.some((chart) => isTrue(offered(chart).where));
  if (isForced || !verb) {
    if (before.length > 0 && contains(permission, ({ kind }) => kind === 'can')) return;
    throw refusal(draft, permission.at, 'does not say when. Say "A player may pass if they cannot move."');
  }
  const isLimited = isOnly || permission.deed.adjuncts.length > 0;
  if (isFree && isLimited) return restrict(draft, permission);
  const scope = scopeFor(draft, permission)();
  scope.ownVerb = verb.verb;
  const doing = new Doing(scope, verb);
  const terms = permission.circumstances.map((each): Circumstance =>
    each.test.kind === 'last resort'
      ? {
          ...each,
          test: {
            kind: 'state',
            condition: {
              kind: 'denial',
              condition: {
                kind: 'statement',
                subject: { kind: 'pronoun', word: 'they', at: each.at },
                predicate: { kind: 'can', at: each.at },
                at: each.at,
              },
              at: each.at,
            },
          },
        }
      : each,
  );
  describe(doing, { ...permission, circumstances: terms }, { isAllowed: true });
  if (doing.isImpossible) throw refusal(draft, permission.deed.at, 'says more than a pass can do.');
  draft.offer(doing);
}

/** What may be done only so often is counted only where no earlier rule allows it anyway. */
function whereNew(draft: Draft, permission: Whole): Whole {
  const { deed } = permission;
  if (!deed.adjuncts.some(({ role }) => role === 'often')) return permission;
  const isNew = adjunctOf('state', [deed.at[0], deed.at[0]], (doing) =>
    doing.require(!doing.from && draft.isNew(doing, draft.earlier)),
  );
  return { ...permission, deed: { ...deed, adjuncts: [...deed.adjuncts, isNew] } };
}

function isOfEmpty(tree: unknown): boolean {
  return contains(tree, ({ adjectives }) => Array.isArray(adjectives) && adjectives.includes('empty'));
}

/** "An opponent's square", "an occupied point". */
function isOntoTaken({ acts: [{ object }], adjuncts }: Deed): boolean {
  const targets = adjuncts.flatMap(({ role, phrase }) => (role === 'target' && phrase ? phrase : []));
  const isTaken = (place: Phrase): boolean =>
    place.kind === 'described' &&
    (isPieces(place) || isEnemy(place) || place.adjectives.includes('occupied'));
  return [...targets, ...(object && (!isPieces(object) || isEnemy(object)) ? [object] : [])].some(isTaken);
}

function offerPlacing(draft: Draft, written: Whole): void {
  const verb = draft.moves.verbs.find(({ to, from }) => to && !from);
  const permission = whereNew(draft, written);
  const { deed } = permission;
  const where = [
    ...deed.acts.map(({ verb: act, object }) =>
      object && (!isPieces(object) || isEnemy(object) || act.name === 'replace') ? object : undefined,
    ),
    ...deed.adjuncts.map(({ role, phrase }) => (role === 'target' ? phrase : undefined)),
  ].find(Boolean);
  if (!verb || !where)
    throw refusal(draft, deed.at, 'does not say where. Add "on any empty square", or the like.');
  const [{ object }] = deed.acts;
  if (object?.kind === 'described' && object.possessor && draft.moves.verbs.some(({ from }) => from))
    throw refusal(
      draft,
      object.at,
      'could be a new piece or one on the board. Say "a new …", or "may move … to".',
    );
  const doing = new Doing(scopeFor(draft, permission)(), verb);
  const { scope, to, kind } = doing;
  describe(doing, permission, { isAllowed: true });
  const isEmpty = isOfEmpty(where) || deed.acts[0].verb.name === 'replace' || isOntoTaken(deed);
  if (!isEmpty && draft.earlier.some((chart) => chart.kind === 'offer' && offered(chart).verb === verb.verb))
    throw refusal(
      draft,
      where.at,
      'could be one more place to play, or the only one. Say "only" for the second, or "also on any empty …" for the first.',
    );
  if (to && !isEmpty) doing.require(isNothing(ownerOf(scope, to)));
  const { pieces } = scope.builder.model;
  const message = doing.pattern(doing.before);
  const sole = kind && pieces.length === 1 ? constant(pieces[0].name) : undefined;
  const args = message.args.map((arg) => (arg.role === DIRECT && sole ? { ...arg, term: sole } : arg));
  const test =
    sole && kind?.kind === 'variable' ? substitution([[kind, sole]]).formula(doing.before) : doing.before;
  draft.offer(doing, test, {
    ...message,
    where: test,
    args,
    binds: message.binds.filter((each) => !sole || each !== kind),
  });
}

/** What a test asks about: the words that it uses, and whether it looks between Squares or at threats. */
function topicsOf({ moves }: Draft, tree: unknown): Set<unknown> {
  const found = new Set<unknown>();
  const threats = moves.context.signatures.get(THREATENS)?.[0].definition.id ?? '';
  contains(tree, ({ definition, kind }) => {
    const isThreat = contains(
      moves.context.definitions.get(String(definition))?.cases,
      (node) => node.definition === threats,
    );
    if (definition ?? kind === 'between') found.add(definition ?? kind);
    if (isThreat) found.add(threats);
    return false;
  });
  return found;
}

/** "A king may capture its own pawns" leaves the rest of the ban on landing on one's own. */
function waiveOwnPiece(draft: Draft, permission: Whole, ban: Chart): void {
  const { deed } = permission;
  const [{ object }] = deed.acts;
  const landing = { ...deed, acts: [{ verb: MOVE_VERB, at: deed.acts[0].at }] };
  const describeMove = (doing: Doing): void => {
    describe(doing, { ...permission, deed: landing });
    if (doing.to && object) bindPiece(doing.scope, doing.to, object, doing.box);
  };
  const splits = draft.moves.strides.filter(({ does }) => does === 'capture').map(({ kind }) => kind);
  const isSplit = (doing: Doing): boolean =>
    splits.some(
      (kind) =>
        !doing.apart(
          (inner) => (
            describeMove(inner),
            inner.require(inner.from && equal(property(inner.from, PIECE_KIND), constant(kind)))
          ),
        ).isImpossible,
    );
  const [doing] = draft.eachMove((each) => {
    if (isSplit(each))
      throw refusal(
        draft,
        deed.at,
        `would need a new way for a ${splits[0]} to capture. Leave that kind out.`,
      );
    each.require(each.to && equal(ownerOf(each.scope, each.to), MOVER));
    each.deny(describeMove);
  });
  draft.remove(ban);
  draft.add(doing.forbidding());
}

/** "You may castle out of check" names a ban, or describes what one forbids. That ban gives way. */
function waive(draft: Draft, permission: Whole, granted: Circumstance[] = []): void {
  const { deed, who, circumstances } = permission;
  const [{ verb, object }] = deed.acts;
  const all = draft.earlier.filter(({ kind }) => kind === 'prohibition');
  const ownPiece = all.find(({ name }) => name === 'OwnPiece');
  const isOwn =
    object?.kind === 'described' &&
    !isEnemy(object) &&
    (object.possessor ?? object.adjectives.includes('friendly'));
  if (ownPiece && verb.name === 'capture' && isOwn && deed.acts.length === 1)
    return waiveOwnPiece(draft, permission, ownPiece);
  const label =
    deed.acts.length === 1 && deed.adjuncts.length + granted.length === 0 ? labelOf(verb) : undefined;
  const described = draft.eachMove((doing) => describe(doing, { deed, circumstances: granted }));
  const topics = label
    ? []
    : [
        ...topicsOf(
          draft,
          described.map(({ before }) => before),
        ),
      ];
  const bans = all.filter((chart) =>
    label
      ? chart.name === label
      : topics.length > 1 && topics.every((each) => topicsOf(draft, chart.main).has(each)),
  );
  if (bans.length !== 1 || who?.name || who?.tests.length)
    throw refusal(
      draft,
      deed.at,
      'does not say how or where. To add a move, say how far and which way, or onto which squares. To limit one, say "only".',
    );
  draft.remove(bans[0]);
  if (circumstances.length > 0)
    restrict(draft, {
      ...permission,
      circumstances: circumstances.map((each) => ({ ...each, isOnly: true })),
    });
}
