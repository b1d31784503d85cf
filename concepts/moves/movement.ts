import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  conjuncts,
  constant,
  equal,
  exists,
  isTrue,
  MOVER,
  not,
  or,
  property,
  type DefinitionCase,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import {
  isPlural,
  bindPiece,
  bindMover,
  bindTarget,
  isPieces,
  isTheirs,
  itemsOf,
  type Adjunct,
  type Deed,
} from './deed.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { spanOf } from '../../grammar/text/sentences.ts';
import { overlap, reached, type Gait } from '../pieces/gaits.ts';
import { passesOver } from './adjuncts.ts';
import { bindCircumstance, bindWho } from './circumstances.ts';
import { Doing } from './doing.ts';
import type { Draft, Law } from './draft.ts';
import { awaited, isNothing, names } from './formulas.ts';
import { threatening, threatens, type Stride } from './game-moves.ts';
import { offered, type MoveVerb } from './move-verbs.ts';
import type { Whole } from './clauses.ts';

/** How pieces move. What a piece could capture follows from the same sentences. */

type Does = Stride['does'];

export const MOVING = ['move', 'advance', 'retreat', 'leap', 'own'];

export function moverOf({ piece, acts }: Deed): Phrase | undefined {
  return (
    piece ?? acts.find(({ verb, object }) => verb.takes[0] === 'mover' && object && isPieces(object))?.object
  );
}

function isPlaced(phrase: Phrase | undefined): boolean {
  return (
    phrase?.kind === 'described' &&
    (phrase.modifiers.length > 0 || phrase.determiner === 'any' || phrase.adjectives.includes('adjacent'))
  );
}

export function isMovement({ deed, isSuffered }: Whole): boolean {
  const isGoing = deed.acts.every(
    ({ verb }) => MOVING.includes(verb.name) || verb.name === 'capture' || verb.name === 'attack',
  );
  const hasWay = deed.adjuncts.some(
    ({ role, phrase }) =>
      role === 'gait' || role === 'over' || (role === 'target' && (!phrase || isPlaced(phrase))),
  );
  const isPlacing = deed.acts.some(({ verb }) => /^(?:places|drops|marks|puts)$/.test(verb.offers ?? ''));
  return (
    !isSuffered &&
    !isPlacing &&
    isGoing &&
    moverOf(deed) !== undefined &&
    (hasWay || deed.acts.some(({ verb, object }) => verb.name === 'capture' && isPlaced(object)))
  );
}

export function kindsOf(draft: Draft, phrase: Phrase | undefined): string[] {
  const all = draft.moves.context.builder.model.pieces.map(({ name }) => name);
  const nouns = (phrase ? itemsOf(phrase) : []).flatMap((item) =>
    item.kind === 'described' ? item.nouns : [],
  );
  return nouns.length > 0 && nouns.every(({ sort }) => sort === 'kind') ? nouns.map(({ name }) => name) : all;
}

export function isNewWay(draft: Draft, { deed }: Whole): boolean {
  const kinds = kindsOf(draft, moverOf(deed));
  const known = draft.moves.strides.filter(({ kind }) => kinds.includes(kind)).flatMap(({ gaits }) => gaits);
  const isKnown = (gait: Gait): boolean =>
    !gait.like &&
    !gait.leap &&
    known.some(
      (other) =>
        (other.leap ?? overlap(draft.scope(), gait, other)) &&
        (gait.reach?.[0] ?? 1) <= (other.reach?.[1] ?? Infinity),
    );
  return known.length > 0 && !deed.adjuncts.flatMap(({ gaits = [] }) => gaits).some(isKnown);
}

function isQuiet({ role, deed, isDenied, phrase }: Adjunct): boolean {
  if (role === 'target') return phrase?.kind === 'described' && phrase.adjectives.includes('empty');
  return (
    isDenied === true &&
    deed?.acts.length === 1 &&
    deed.acts[0].verb.name === 'capture' &&
    !deed.acts[0].object &&
    deed.adjuncts.length === 0
  );
}

/** Whether it is all that is said: nothing narrows the piece, the player or the time. */
export function isGeneral({ who, deed, circumstances }: Whole): boolean {
  const mover = moverOf(deed);
  const isAny =
    mover !== undefined &&
    itemsOf(mover).every(
      (item) =>
        item.kind === 'described' &&
        item.modifiers.length + item.adjectives.length === 0 &&
        item.possessor?.kind !== 'name',
    );
  return (
    isAny &&
    !who?.name &&
    !who?.tests.length &&
    circumstances.length === 0 &&
    deed.adjuncts.every((each) => ['gait', 'over', 'anyway'].includes(each.role) || isQuiet(each)) &&
    deed.acts.every(({ object }) => !object || object === mover || !isPlaced(object))
  );
}

function doesOf(
  draft: Draft,
  { deed, isSplit, circumstances }: Whole & { isSplit?: boolean },
  kind: string,
): Does {
  const moves = deed.acts.some(({ verb }) => MOVING.includes(verb.name));
  const captures =
    deed.acts.some(({ verb }) => !MOVING.includes(verb.name)) ||
    deed.adjuncts.some(({ deed: more, isDenied }) => !isDenied && more?.acts[0].verb.name === 'capture');
  if (deed.adjuncts.some(isQuiet) || circumstances.some(({ test }) => test.kind === 'clear')) return 'move';
  if (deed.adjuncts.some(({ isOptional }) => isOptional)) return 'both';
  if (captures) return moves && deed.acts.length > 1 ? 'both' : 'capture';
  // A piece that has one way to move and another to capture keeps the two apart, unless it now moves like another.
  const splits = draft.moves.strides.some(
    (each) => each.kind === kind && each.does === 'capture' && each.gaits.length > 0,
  );
  return isSplit || splits ? 'move' : 'both';
}

function meet(one: Does, other: Does): Does | undefined {
  return one === 'both' ? other : other === 'both' || one === other ? one : undefined;
}

/** Fills in what a gait leaves unsaid from how the piece moves already. */
function completed(
  draft: Draft,
  permission: Whole,
  gait: Gait,
  kind: string,
  does: Does,
): { gait: Gait; does: Does }[] {
  const { at } = permission.deed;
  const scope = draft.scope();
  const known = (of: string): Stride[] =>
    draft.moves.strides.filter((each) => each.kind === of && each.isFirst);
  if (gait.like)
    return gait.like.flatMap((other) => {
      const all = known(other);
      if (all.length === 0)
        throw scope.refusal(
          at,
          `leans on how a ${other} moves, and no sentence says that as "A ${other} moves …".`,
        );
      return all.flatMap((each) => {
        const common = meet(each.does, does);
        return common
          ? each.gaits.map((found) => ({
              gait: { ...found, jumps: gait.jumps ?? found.jumps },
              does: common,
            }))
          : [];
      });
    });
  const own = known(kind)
    .filter((each) => meet(each.does, does))
    .flatMap((each) => each.gaits)
    .filter(({ leap }) => !leap);
  // To a piece that only goes forward, "diagonally" is diagonally forward.
  const isOnward = own.length > 0 && own.every(({ ways }) => ways?.every((way) => way.endsWith('forward')));
  if (
    isOnward &&
    gait.ways?.includes('diagonally') &&
    !/\b(?:any|all|either|backwards?)\b/.test(spanOf(draft.sentence).text)
  )
    return completed(
      draft,
      permission,
      { ...gait, ways: gait.ways.map((way) => (way === 'diagonally' ? 'diagonally forward' : way)) },
      kind,
      does,
    );
  if (gait.leap || (gait.ways && gait.reach) || known(kind).length === 0) return [{ gait, does }];
  if (own.length === 0) throw scope.refusal(at, `needs both how far and which way, since a ${kind} leaps.`);
  if (!gait.ways) return own.map(({ ways }) => ({ gait: { ...gait, ways }, does }));
  if (
    does === 'capture' &&
    gait.ways.includes('backward') &&
    own.every(({ ways }) => ways?.every((way) => way.startsWith('diagonally')))
  )
    scope.refuse(
      at,
      'could be straight back or diagonally. Say "straight backward" or "diagonally backward".',
      'ambiguous',
    );
  return [{ gait: { ...gait, reach: own[0].reach }, does }];
}

function gaitsOf(draft: Draft, permission: Whole, kind: string, does: Does): { gait?: Gait; does: Does }[] {
  const { acts, adjuncts } = permission.deed;
  const jumps =
    acts.some(({ verb }) => verb.name === 'leap') ||
    adjuncts.some(({ role }) => role === 'over') ||
    undefined;
  const way = acts.find(({ verb }) => verb.way)?.verb.way;
  const said = adjuncts.filter(({ gaits }) => gaits).map(({ gaits = [] }) => gaits);
  // "Two squares, straight ahead" is one gait in two parts.
  const [first = [], ...more] = said;
  const joined = more.reduce(
    (sofar, next) =>
      sofar.flatMap((one) =>
        next.map((other) => ({
          ...one,
          ...Object.fromEntries(Object.entries(other).filter(([, value]) => value)),
        })),
      ),
    first,
  );
  const isFree = joined.length === 0 && !adjuncts.some(({ role }) => role === 'target') && jumps;
  const all = isFree ? [{ like: [kind] }] : joined;
  if (all.length === 0) return [{ does }];
  return all.flatMap((gait) =>
    completed(draft, permission, { ...gait, jumps, ways: gait.ways ?? (way && [way]) }, kind, does),
  );
}

/** What a piece passes over must fit, and one that is named as one must be there. */
function bindOver(doing: Doing, { phrase }: Adjunct): void {
  const { scope, from, to, box } = doing;
  if (!phrase || !from || !to) return;
  const isOne =
    phrase.kind === 'described' &&
    (phrase.amount !== undefined || (phrase.determiner !== 'any' && !isPlural(scope, phrase)));
  if (!isOne)
    return doing.require(
      not(
        passesOver(
          doing,
          {
            ...phrase,
            ...(phrase.kind === 'described' && {
              adjectives: phrase.adjectives.filter((word) => word !== 'other'),
              determiner: 'any',
            }),
          },
          false,
        ) || or(),
      ),
    );
  const [jumped, other] = [0, 1].map(() => scope.variable('the piece', scope.builder.squares().name));
  const isPiece = (square: Term): Formula[] => [
    { kind: 'between', square, from, to },
    not(isNothing(property(square, PIECE_KIND))),
  ];
  box.variables.push(jumped);
  box.conditions.push(
    ...isPiece(jumped),
    not(exists([other], and(...isPiece(other), not(equal(other, jumped))))),
  );
  bindPiece(scope, jumped, phrase, box);
  scope.jumped = jumped;
}

/** Says all of a move but its gait, and whether its end is empty. */
function bindTerms(doing: Doing, permission: Whole, kind: string): void {
  const { scope, from, to, box } = doing;
  const { deed, circumstances, who } = permission;
  const mover = moverOf(deed);
  if (!from || !to || !mover) return;
  box.conditions.push({ ...equal(property(from, PIECE_KIND), constant(kind)), span: scope.span(mover.at) });
  bindWho(scope, who, MOVER, box);
  for (const each of circumstances.filter(({ at }) => at[0] < mover.at[0]))
    bindCircumstance(doing, each, deed);
  const narrowed =
    itemsOf(mover).find(
      (item) =>
        item.kind !== 'described' || item.nouns.some(({ name, sort }) => name === kind || sort === 'piece'),
    ) ?? mover;
  if (
    /\b(?:enemy|oppos\w+|opponent|either colou?r|any colou?r)\b/.test(
      scope
        .span([narrowed.at[0], Math.min(narrowed.at[1], narrowed.at[0] + 5)])
        .text.replace(/ (?:that|which|in|on|next) .*/, ''),
    )
  )
    scope.refuse(
      narrowed.at,
      "is not the player's own piece. To move another's, say \"the player may move the opponent's … to a Square T if …\".",
    );
  const isBare =
    narrowed.kind === 'described' &&
    narrowed.modifiers.length + narrowed.adjectives.length === 0 &&
    !narrowed.amount &&
    narrowed.determiner !== 'no' &&
    (!narrowed.possessor || narrowed.possessor.kind === 'pronoun');
  if (isBare) scope.referents.push({ term: from, nouns: [kind, 'piece'] });
  else bindMover(doing, narrowed);
  scope.topic = scope.moved = from;
  for (const { verb, object } of deed.acts) {
    if (!object || object === mover) continue;
    if (verb.takes[0] === 'victim') bindPiece(scope, to, object, box);
    else bindTarget(doing, object);
  }
  for (const each of deed.adjuncts.toSorted(
    (one, other) => Number(other.role === 'over') - Number(one.role === 'over'),
  )) {
    if (each.role === 'over') bindOver(doing, each);
    else if (each.role === 'often')
      each.bind(
        doing,
        { ...deed, acts: [{ verb: likeThis(permission, kind), at: deed.at }], adjuncts: [] },
        { isAllowed: true },
      );
    else if (each.role !== 'gait' && !(each.role === 'deed' && each.deed?.acts[0].verb.name === 'capture'))
      each.bind(doing, deed, { isAllowed: true });
  }
  for (const each of circumstances.filter(({ at }) => at[0] > mover.at[0]))
    bindCircumstance(doing, each, deed);
}

const MAKERS = new WeakMap<Whole, (doing: Doing) => Formula>();

/** The moves that only this sentence allows, for counting how often it has been used. */
function likeThis(permission: Whole, kind: string): Deed['acts'][number]['verb'] {
  return { name: kind, takes: [], bind: (doing) => doing.require(MAKERS.get(permission)?.(doing)) };
}

function landing({ scope, to }: Doing, does: Does): Formula {
  if (!to || does === 'both') return and();
  if (does === 'move') return isNothing(property(to, PIECE_KIND));
  return scope.builder.model.players.length === 2
    ? equal(property(to, PIECE_OWNER), { kind: 'measure', measure: 'opponent', args: [MOVER] })
    : and(...isTheirs(scope, to, MOVER));
}

/** A rook's way and a bishop's together are every way. */
function merged(gaits: (Gait | undefined)[]): (Gait | undefined)[] {
  const [one, other, ...more] = gaits;
  const ways = [one?.ways, other?.ways].flat().map(String).toSorted().join();
  const isEvery =
    ways === 'diagonally,orthogonally' &&
    more.length === 0 &&
    String(one?.reach) === String(other?.reach) &&
    one?.jumps === other?.jumps;
  return isEvery ? [{ ...one, ways: ['any'] }] : gaits;
}

function going({ from, to }: Doing, gaits: (Gait | undefined)[]): Formula {
  return or(
    ...merged(gaits).map((gait) =>
      gait && from && to ? reached(gait, from, to, property(from, PIECE_OWNER)) : and(),
    ),
  );
}

function offeredWhere(doing: Doing, { acts, adjuncts }: Deed, way: Formula, does: Does): Formula {
  const { from, scope } = doing;
  const span = spanOf(scope.sentence);
  const [kind = and(), ...rest] = conjuncts(doing.before);
  const isOwn = from ? equal(property(from, PIECE_OWNER), MOVER) : and();
  return and(
    kind,
    { ...isOwn, span: kind.span ?? span },
    ...conjuncts(way).map((part) => ({
      ...part,
      span: scope.span(adjuncts.find(({ gaits }) => gaits)?.at ?? acts[0].at),
    })),
    ...rest,
    ...(does === 'both'
      ? []
      : [{ ...landing(doing, does), span: scope.span(adjuncts.find(isQuiet)?.at ?? acts[0].at) }]),
  );
}

function threatOf(
  draft: Draft,
  verb: MoveVerb,
  permission: Whole,
  kind: string,
  gaits: (Gait | undefined)[],
): DefinitionCase | undefined {
  const doing = new Doing(draft.scope(MOVER, permission.circumstances), verb);
  const { from, to } = doing;
  if (!from || !to) return undefined;
  from.piece = undefined;
  // An empty Square is threatened too.
  const acts = permission.deed.acts.map(({ verb: act, object, at }) => {
    const isAny =
      object?.kind === 'described' && object.nouns[0].sort === 'piece' && act.takes[0] === 'victim';
    return {
      verb: isAny ? { ...act, takes: ['target' as const] } : act,
      at,
      object: isAny
        ? {
            ...object,
            determiner: 'any' as const,
            possessor: undefined,
            adjectives: object.adjectives.filter((word) => word === 'adjacent'),
            nouns: [{ name: 'Square', sort: 'cell' as const }],
          }
        : object,
    };
  });
  bindTerms(doing, { ...permission, deed: { ...permission.deed, acts } }, kind);
  const { at } = permission.deed.adjuncts.find((each) => each.gaits) ?? permission.deed;
  const test = and(doing.before, { ...going(doing, gaits), span: doing.scope.span(at) });
  const where = substitution([[MOVER, property(from, PIECE_OWNER)]]).formula(test);
  return isTrue(doing.outcome)
    ? { name: draft.name, parameters: [MOVER, from, to], where, span: spanOf(draft.sentence) }
    : undefined;
}

/** The earlier ways of a kind give way, as far as the new one covers them. */
function giveWay(draft: Draft, kind: string, does: Does): void {
  const { strides, context } = draft.moves;
  const old = strides.filter(
    (each) =>
      each.kind === kind &&
      draft.moves.isEarlierFile(each.file, draft.sentence.source.file) &&
      meet(each.does, does),
  );
  if (
    old.length === 0 &&
    draft.earlier.some((chart) => chart.kind === 'offer' && names(offered(chart).where, kind))
  )
    throw draft
      .scope()
      .refusal(
        [0, draft.sentence.tokens.length],
        'would replace rules that are not worded as "A … moves …". Switch those off by their labels, and say "may also".',
      );
  const { cases } = threatening(context).definition;
  for (const stride of old) {
    const { chart, threat } = stride;
    if (does !== 'move' && threat && cases.includes(threat)) cases.splice(cases.indexOf(threat), 1);
    if (!chart) continue;
    stride.direct(
      stride.does === 'both' && does !== 'both' ? (does === 'move' ? 'capture' : 'move') : undefined,
    );
    if (stride.does !== 'both' || does === 'both') draft.remove(chart);
    else draft.overridden.push(chart.name);
  }
}

export function movementLaw(permission: Whole & { isSplit?: boolean }): Law {
  const own = permission.deed.acts.find(({ verb }) => verb.offers)?.verb.offers;
  const enact = (draft: Draft): void => {
    const { moves, sentence } = draft;
    const { deed, mood, isInstead, isAdded, attacks } = permission;
    const verb =
      moves.verbs.find(
        (each) => each.from && each.verb === moves.context.builder.vocabulary.verb(own ?? 'moves'),
      ) ?? moves.verbs.find((each) => each.from);
    if (!verb) throw draft.scope().refusal(deed.at, 'needs pieces that move, and this game has none.');
    const isWhole = isGeneral(permission);
    for (const kind of kindsOf(draft, moverOf(deed))) {
      const known = moves.strides.filter((each) => each.kind === kind && each.isFirst);
      const isVariant =
        known.some((each) => each.file !== sentence.source.file) ||
        (known.length === 0 && draft.earlier.some(({ kind: sort }) => sort === 'offer'));
      const shortens = (gait?: Gait): boolean =>
        gait?.reach !== undefined &&
        gait.reach[0] === 1 &&
        !gait.jumps &&
        known.some((each) =>
          each.gaits.some(
            (other) =>
              !other.leap &&
              (other.reach?.[1] ?? Infinity) > (gait.reach?.[1] ?? 0) &&
              overlap(draft.scope(), gait, other),
          ),
        );
      const does = doesOf(draft, permission, kind);
      const all = gaitsOf(draft, permission, kind, does);
      const isReplacing =
        isVariant &&
        (isInstead === true || (!isAdded && (mood === 'plain' || all.some(({ gait }) => shortens(gait)))));
      if (isReplacing && !isWhole)
        throw draft
          .scope()
          .refusal(
            deed.at,
            'would replace how only some of those pieces move. Say "may also …" to add a move, and "cannot …" to take one away.',
          );
      const isLike = deed.adjuncts.some(({ gaits }) => gaits?.some(({ like }) => like));
      const whole =
        isReplacing &&
        isLike &&
        deed.acts.length === 1 &&
        does === 'move' &&
        !permission.isSplit &&
        !deed.adjuncts.some(isQuiet)
          ? gaitsOf(draft, permission, kind, 'both')
          : all;
      if (isReplacing) giveWay(draft, kind, whole === all ? does : 'both');
      for (const sort of new Set(whole.map((each) => each.does))) {
        const gaits = whole.filter((each) => each.does === sort).map(({ gait }) => gait);
        MAKERS.set(permission, (doing) => {
          const others = moves.strides
            .filter((each) => each.kind === kind && each.isFirst)
            .flatMap((each) => each.gaits);
          return doing.from
            ? and(
                equal(property(doing.from, PIECE_KIND), constant(kind)),
                going(doing, gaits),
                not(going(doing, others)),
              )
            : or();
        });
        const doing = new Doing(draft.scope(MOVER, [permission.circumstances, permission.who?.tests]), verb);
        doing.scope.ownVerb = verb.verb;
        bindTerms(doing, permission, kind);
        if (doing.isImpossible && kindsOf(draft, moverOf(deed)).length > 1) continue;
        const isThreat =
          sort !== 'move' &&
          attacks !== 'no longer' &&
          verb.verb === 'moves' &&
          !(moves.areThreatsOff && !isVariant);
        const threat = isThreat ? threatOf(draft, verb, permission, kind, gaits) : undefined;
        if (threat) threatening(moves.context).definition.cases.push(threat);
        const isFirst = isWhole && !isVariant;
        // While it is all that the piece threatens, the offer goes by that word, and so follows a program that adds to it.
        const isByThreat = isFirst && sort !== 'move' && verb.verb === 'moves' && doing.from && doing.to;
        const way =
          isByThreat && doing.from && doing.to
            ? threatens(doing.scope, doing.from, doing.to)
            : going(doing, gaits);
        const isOffered = !draft.isDropped && !deed.acts.every(({ verb: act }) => act.name === 'attack');
        const chart = isOffered ? draft.offer(doing, offeredWhere(doing, deed, way, sort)) : undefined;
        const direct: Stride['direct'] = (narrower) => {
          if (chart)
            chart.main = [
              awaited(doing.pattern(offeredWhere(doing, deed, going(doing, gaits), narrower ?? sort))),
            ];
        };
        const siblings = moves.strides.filter((each) => each.kind === kind && each.does !== 'move');
        if (sort !== 'move' && siblings.length > 0)
          for (const each of [...siblings, { direct, chart, isNarrowed: false }])
            if (!each.isNarrowed) each.direct();
        moves.strides.push({
          kind,
          does: sort,
          gaits: gaits.flatMap((gait) => gait ?? []),
          isFirst,
          file: sentence.source.file,
          chart,
          threat,
          direct(narrower) {
            if (!this.isNarrowed) direct(narrower);
            this.isNarrowed ||= narrower !== undefined;
          },
        });
      }
    }
  };
  return {
    phase: permission.deed.adjuncts.some(({ gaits }) => gaits?.some(({ like }) => like)) ? 'like' : 'offer',
    offers: own ?? 'moves',
    isMovement: true,
    enact,
  };
}
