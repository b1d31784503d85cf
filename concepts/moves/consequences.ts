import type { Chart, Element } from '../../charts/model/chart.ts';
import { PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  CAPTURE,
  constant,
  DIRECT,
  DRAW,
  equal,
  exists,
  isTrue,
  MOVE,
  MOVER,
  not,
  PASS_TURN,
  PLACE,
  TRUE,
  WIN,
  type Formula,
  type Message,
  type Term,
} from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { elementsOf, queriesOf } from '../../charts/model/walk.ts';
import { emptyBox } from '../../grammar/bind/box.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { visitSyntax, type Phrase } from '../../grammar/parse/syntax.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { isSquare } from '../board/subjects.ts';
import { hasDone } from '../history/past-words.ts';
import { bindCircumstance, bindState, bindWho, withFronted } from './circumstances.ts';
import { isComparing, isLastMover, type Circumstance, type Event, type Who } from './clauses.ts';
import { bindDeed, type Deed, type Shaped } from './deed.ts';
import type { Shape } from './doing.ts';
import { genericPlayers, type Draft, type Law } from './draft.ts';
import { DOINGS, DRAWS, type Effect } from './effects.ts';
import {
  asksLegality,
  awaited,
  contains,
  folded,
  guarded,
  isFalse,
  mentions,
  ownerOf,
  rivalOf,
  says,
} from './formulas.ts';
import { sentBy, triggersOf } from './move-verbs.ts';
import { isInShape, lengthOfLine } from './shapes.ts';

/** What follows from a move or from a state of the game, and above all how the game ends. */

export interface Outcome {
  /** Whom the effects are said of. */
  who?: Who;
  effects: Effect[];
  /** What follows if no player fits. */
  otherwise?: Outcome;
}

export interface Consequence extends Outcome {
  circumstances: Circumstance[];
  isInstead?: boolean;
  isAdded?: boolean;
  /** "Even if …": it goes before the game's other endings. */
  goesFirst?: boolean;
  isBefore?: boolean;
  at: Range;
}

export function sends(chart: Chart, verb: string): boolean {
  return sentBy(chart).some((message) => message.verb === verb);
}

export function isLineEnding(draft: Draft, chart: Chart): boolean {
  return (
    sends(chart, WIN) &&
    elementsOf(chart)
      .flatMap(queriesOf)
      .some((query) => mentions(draft.moves.context, query, ({ kind }) => kind === 'run'))
  );
}

function playersOf(scope: Scope, first: Term = MOVER): Term[] {
  const { players } = scope.builder.model;
  return players.length === 2 ? [first, rivalOf(first)] : players.map(constant);
}

/** The steps of an outcome. One that picks its player tries each in turn. */
function stepsOf(
  scope: Scope,
  { who, effects, otherwise }: Outcome,
  isTested = false,
  owner?: Term,
): Element[] {
  const span = spanOf(scope.sentence);
  const subject = scope.player();
  const of = (player: Term): Element[] => effects.flatMap((effect) => effect.steps(scope, player));
  if (who?.isPicked && !isTested)
    return playersOf(scope).reduceRight(
      (rest, player) => {
        scope.actor = player;
        const test = scope.test((box) => bindWho(scope, who, player, box));
        scope.actor = subject;
        return guarded(span, test, of(player), rest);
      },
      otherwise ? stepsOf(scope, otherwise) : [],
    );
  if (otherwise) scope.refuse(who?.at ?? [0, 1], 'leaves nobody for "otherwise" to be about.');
  if (who?.name) return of(constant(who.name));
  if (who?.sort !== 'owner')
    return of(who?.sort === 'rival' ? rivalOf(subject) : who?.sort === 'mover' ? MOVER : subject);
  const piece = scope.referents.find(({ term }) => isSquare(scope, term))?.term;
  if (!owner && !piece) throw scope.refusal(who.at, 'needs a piece to speak of.');
  return of(owner ?? ownerOf(scope, piece ?? MOVER));
}

/** A win goes before the draws of earlier files, as it would in one rulebook. */
function outranking({ effects, goesFirst }: Consequence): ((chart: Chart) => boolean) | undefined {
  if (goesFirst) return (chart) => sends(chart, WIN) || sends(chart, DRAW);
  return effects.some(({ sort }) => sort === 'win' || sort === 'lose')
    ? (chart) => sends(chart, DRAW)
    : undefined;
}

function pattern(draft: Draft, verb: string, more: Partial<Message> = {}): Element {
  return awaited({ verb, args: [], binds: [], where: TRUE, span: spanOf(draft.sentence), ...more });
}

/** A shape is looked for wherever a Square comes to be a player's, by whatever rule. */
export function shapeEndings(draft: Draft, shape: Shaped, outcome: Outcome, by?: Who): Shape[] {
  const { mark } = draft.moves.context.builder.vocabulary;
  const messages = draft.moves.charts.flatMap(sentBy);
  const changes = mark
    ? [mark]
    : [PLACE, MOVE, PIECE_OWNER].filter((each) =>
        messages.some(({ verb, property }) => verb === each || property === each),
      );
  return changes.map((change) => {
    const scope = draft.scope();
    const square = scope.variable(`the ${scope.builder.squares().name}`, scope.builder.squares().name);
    const owner = ownerOf(scope, square);
    scope.actor = owner;
    const isWrite = !change.startsWith('#');
    const { pieces } = scope.builder.model;
    const only =
      change === PLACE && pieces.length === 1 ? [{ role: DIRECT, term: constant(pieces[0].name) }] : [];
    const trigger = pattern(draft, isWrite ? '#change' : change, {
      binds: [square],
      ...(isWrite
        ? { property: change, sender: square }
        : { args: [...only, { role: change === MOVE ? 'to' : 'on', term: square }] }),
    });
    const isOwned: Formula[] = isWrite ? [not(equal(owner, constant(null)))] : [];
    const test = and(
      ...isOwned,
      scope.test((box) => bindWho(scope, by, owner, box)),
      isInShape(scope, shape, square, owner),
    );
    return {
      kind: 'universal',
      prechart: [trigger],
      main: guarded(spanOf(draft.sentence), test, stepsOf(scope, outcome, true)),
    };
  });
}

function afterShape(draft: Draft, consequence: Consequence, said: Shaped, by?: Who): void {
  const { isAdded, isInstead, effects } = consequence;
  const shape =
    'length' in said && said.length === 0
      ? { ...said, length: draft.moves.charts.map(lengthOfLine).find(Boolean) ?? 0 }
      : said;
  const old = draft.earlier.filter((chart) => isLineEnding(draft, chart));
  const isWinning = effects.some(({ sort }) => sort === 'win');
  const { pieces } = draft.moves.context.builder.model;
  const isNarrow =
    'length' in shape &&
    (shape.ways ?? shape.through ?? shape.within ?? (pieces.length > 1 ? shape.kind : undefined)) !==
      undefined;
  const isWhole = 'length' in shape && (!isNarrow || (isInstead === true && isWinning));
  const replaces = isWhole && (isInstead === true || (isWinning && !isAdded));
  // A longer line that wins holds a shorter one that does not, and still wins.
  const outranks = (chart: Chart): boolean =>
    old.includes(chart) &&
    (consequence.goesFirst === true ||
      (!isWinning && 'length' in shape && shape.length >= (lengthOfLine(chart) ?? 0)));
  for (const each of shapeEndings(draft, shape, consequence, by)) draft.add(each, outranks);
  if (!replaces) return;
  for (const chart of old) {
    const [step] = chart.main;
    const winner = sentBy(chart).find(({ verb }) => verb === WIN)?.sender;
    if (!by?.name) draft.remove(chart);
    else if (step.kind === 'if' && winner) {
      step.where = and(step.where, not(equal(winner, constant(by.name))));
      draft.overridden.push(chart.name);
    }
  }
}

function isTheMover(subject: Phrase, { piece }: Deed): boolean {
  if (subject.kind === 'pronoun') return subject.word === 'moved' || piece !== undefined;
  return (
    subject.kind === 'described' &&
    subject.determiner === 'the' &&
    piece?.kind === 'described' &&
    subject.modifiers.length === 0 &&
    piece.nouns[0].name === subject.nouns[0].name
  );
}

function endsGame({ sort }: Effect): boolean {
  return ['win', 'lose', 'draw', 'stop'].includes(sort);
}

function refuseFirst(scope: Scope, { at }: Who): never {
  throw scope.refusal(at, 'can only win, lose or draw. For anything else, say "A player who …".');
}

function afterMove(draft: Draft, consequence: Consequence, event: Event, others: Circumstance[]): void {
  const { who, effects } = consequence;
  const [deed, terms] = withFronted(event.deed, others);
  const by = event.by ?? (who?.event === event ? who : undefined);
  const [{ verb }] = deed.acts;
  const isEnding = effects.every(({ sort }) => sort !== 'piece' && sort !== 'turn');
  if (
    verb.shape &&
    isEnding &&
    deed.acts.length + deed.adjuncts.filter(({ role }) => role !== 'anyway').length + terms.length === 1 &&
    !event.isDenied &&
    by?.sort !== 'rival'
  )
    return afterShape(draft, consequence, verb.shape, by);
  if (deed.acts.some(({ verb: act }) => act.needsResult))
    throw draft
      .scope()
      .refusal(deed.at, 'is known only when the game is over. Say "If the game is drawn, …".');
  const isOther = (event.isSuffered === true) !== (by?.sort === 'rival');
  const isRunning =
    event.isRunning ??
    (isEnding &&
      deed.acts.some(({ verb: act }) => act.name === 'capture') &&
      draft.moves.charts.some((chart) => sends(chart, CAPTURE) || sends(chart, MOVE)));
  const steps = new Map<unknown, Element[]>();
  const moves = draft.eachMove(
    (doing) => {
      const { scope } = doing;
      bindWho(scope, by, event.isSuffered ? rivalOf(MOVER) : MOVER, doing.box);
      if (event.isDenied) doing.deny((inner) => bindDeed(inner, deed));
      else bindDeed(doing, deed, { isRunning });
      if (doing.isImpossible) return;
      if (by?.isFirst && !effects.every(endsGame)) {
        if (event.isDenied || terms.length > 0 || contains(deed, ({ amount }) => amount !== undefined))
          refuseFirst(scope, by);
        doing.require(not(hasDone(scope, { of: 'game' }, deed)));
      }
      // Nothing follows once the game has a result, so "unless the game is over" always holds.
      for (const each of terms.filter(({ test, isDenied }) => !(test.kind === 'final' && isDenied))) {
        const subject = effects.findLast(
          (effect) => effect.subject && effect.subject.at[0] < each.at[0],
        )?.subject;
        // After "the piece is removed", "it" is that piece.
        if (
          subject &&
          (says(each, 'it') || contains(each, ({ isThat }) => isThat === true)) &&
          each.test.kind === 'state'
        ) {
          if (!isTheMover(subject, deed))
            scope.refuse(
              each.at,
              'could be said of several pieces. Say which, beside the piece itself.',
              'ambiguous',
            );
          scope.topic = doing.from ?? doing.to;
          if (scope.topic) scope.referents.push({ term: scope.topic, nouns: ['piece'] });
        }
        // An ending, and who moves next, depend on the position that the move leaves.
        const isAfter = isEnding || (effects[0].sort === 'turn' && each.at[0] > deed.at[0]);
        if (each.test.kind !== 'state' || each.sense === 'while' || !isAfter)
          bindCircumstance(doing, each.test.kind === 'event' ? { ...each, sense: 'if' } : each, deed);
        else doing.after.push(scope.test((box) => bindState(scope, each, box)));
      }
      if (doing.isImpossible) return;
      if (who && who !== by && who.tests.length > 0 && !who.isPicked)
        doing.after.push(scope.test((box) => bindWho(scope, who, scope.player(), box)));
      const isVictim =
        deed.acts.some(({ verb: act, object }) => act.takes[0] === 'victim' && object) && !deed.piece;
      if (effects.some(({ sort }) => sort === 'piece')) {
        // The captured piece is gone, so it stands for where it was.
        const victim = doing.victim?.variable;
        const place = isVictim ? doing.victimsPlace() : undefined;
        scope.referents = scope.referents.flatMap((each) =>
          each.term !== victim ? [each] : place ? [{ ...each, term: place }] : [],
        );
        if (isVictim) scope.topic = place;
        if (isVictim && !victim) scope.referents = scope.referents.filter(({ term }) => term !== doing.to);
        else if (deed.piece) scope.topic = doing.from ?? doing.to;
      }
      DOINGS.set(scope, doing);
      steps.set(
        doing,
        stepsOf(
          scope,
          {
            ...consequence,
            effects: effects.map((each) => (each.sort === 'stop' ? counting(draft, consequence) : each)),
          },
          false,
          isVictim ? rivalOf(MOVER) : MOVER,
        ),
      );
    },
    () => draft.scope(isOther ? rivalOf(MOVER) : MOVER, [deed, terms], true),
  );
  if (moves.length === 0) throw draft.scope().refusal(deed.at, 'is nothing that a move of this game can do.');
  const isOfPieces = effects.some(({ sort }) => sort === 'piece');
  // Only "before lines are checked" grants nothing in particular.
  const isFirst = isOfPieces && consequence.isBefore === true;
  for (const doing of moves) {
    const all = steps.get(doing) ?? [];
    if (
      consequence.goesFirst &&
      isEnding &&
      !isTrue(doing.outcome) &&
      draft.earlier.some((chart) => isLineEnding(draft, chart))
    )
      throw draft
        .scope()
        .refusal(
          consequence.at,
          'cannot go before a line that wins, since it is known only when the move is complete.',
        );
    // A move that loses does so even if it completes a line.
    const forfeits =
      effects[0].sort === (who?.sort === 'rival' || isOther ? 'win' : 'lose') &&
      draft.earlier.some((chart) => isLineEnding(draft, chart));
    const shape = doing.causing(
      all.filter(({ kind }) => kind !== 'forbid'),
      forfeits || (consequence.goesFirst && (isFirst || isEnding))
        ? undefined
        : isOfPieces
          ? 'settled'
          : isEnding
            ? 'end'
            : undefined,
    );
    draft.add(
      { ...shape, main: [...all.filter(({ kind }) => kind === 'forbid'), ...shape.main] },
      isFirst ? () => true : undefined,
    );
  }
}

/** The tests by which the game ends when nothing else has ended it. */
function finalTests(draft: Draft): { chart: Chart; step: Element & { kind: 'if' } }[] {
  return draft.moves.charts.flatMap((chart) => {
    const [step] = chart.main;
    const isFinal =
      triggersOf(chart)[0]?.verb === PASS_TURN &&
      sends(chart, DRAW) &&
      chart.main.length === 1 &&
      !draft.made.includes(chart);
    return isFinal && step.kind === 'if' ? [{ chart, step }] : [];
  });
}

/** Where a game is decided by counting, to end it is to count. */
function counting(draft: Draft, { effects, at }: Consequence): Effect {
  const count = finalTests(draft).find(({ chart }) => sends(chart, WIN));
  if (effects.some(({ sort }) => sort !== 'stop')) return { sort: 'stop', steps: () => [] };
  if (count) return { sort: 'stop', steps: () => count.step.body };
  if (draft.earlier.length > 0 && !draft.moves.hasFinal)
    throw draft
      .scope()
      .refusal(at, 'does not say who wins then. Say "the game is drawn", or name the winner.');
  return DRAWS;
}

function inState(draft: Draft, consequence: Consequence): void {
  const { who, effects, circumstances } = consequence;
  const span = spanOf(draft.sentence);
  const terms = circumstances.filter(({ test }) => test.kind !== 'final' && test.kind !== 'drawn');
  const said = (kind: string): boolean =>
    circumstances.some(({ test, isDenied }) => test.kind === kind && !isDenied);
  const denied = circumstances.find(
    ({ test, isDenied }) => isDenied && (test.kind === 'final' || test.kind === 'drawn'),
  );
  if (denied) bindState(draft.scope(), denied, emptyBox());
  const isOwnTest =
    who !== undefined &&
    who.tests.length > 0 &&
    (!who.isPicked || (terms.length === 0 && !consequence.otherwise));
  const isFinal =
    said('final') ||
    (who !== undefined && isLastMover(who) && !said('drawn')) ||
    (terms.length === 0 && !said('drawn') && who !== undefined && isComparing(who));
  if (!isOwnTest && !isFinal && circumstances.length === 0)
    throw draft.scope().refusal(consequence.at, 'does not say when. Add "if …".');
  if (effects.some(({ sort }) => sort === 'turn' || sort === 'piece'))
    throw draft
      .scope()
      .refusal(consequence.at, 'needs a move to follow from, as in "a player who captures …".');
  if (who?.isFirst && !effects.every(endsGame)) refuseFirst(draft.scope(), who);
  const isGeneric =
    (who?.sort === 'any' && !who.isPicked) ||
    isOwnTest ||
    genericPlayers(terms, true).length > 0 ||
    says(terms, 'they');
  const first = draft.scope();
  const branch = (player: Term): [Formula, Element[]] => {
    const scope = draft.scope(player, [terms, who?.tests], true).after(first);
    const box = emptyBox();
    if (isOwnTest) bindWho(scope, who, player, box);
    for (const each of terms) bindState(scope, each, box);
    const steps = stepsOf(
      scope,
      {
        ...consequence,
        effects: effects.map((each) => (each.sort === 'stop' ? counting(draft, consequence) : each)),
      },
      isOwnTest,
    );
    first.after(scope);
    return [folded(exists(box.variables, and(...box.conditions)), scope.builder.model.players.length), steps];
  };
  const own = branch(who?.name ? constant(who.name) : MOVER);
  if ((isTrue(own[0]) || isFalse(own[0])) && !isFinal && !said('drawn'))
    throw first.refusal(
      consequence.at,
      `would ${isTrue(own[0]) ? 'always' : 'never'} be so, as it is read. Word its test another way.`,
    );
  // Only the player to move can be without a move. Otherwise whoever has just moved has the benefit.
  const isOfMover =
    !isGeneric || who?.name !== undefined || (asksLegality(first.context, own[0]) && !isFinal);
  const branches = isOfMover
    ? [own]
    : playersOf(first, effects[0].sort === 'win' ? rivalOf(MOVER) : MOVER).map(branch);
  const main = branches.reduceRight((rest: Element[], [test, steps]) => guarded(span, test, steps, rest), []);
  if (said('drawn'))
    return void draft.add({
      kind: 'exception',
      prechart: [],
      main: [
        {
          kind: 'instead',
          message: { verb: DRAW, args: [], binds: [], where: TRUE, span },
          body: main,
          span,
        },
      ],
    });
  const prechart = [pattern(draft, PASS_TURN)];
  const finals = finalTests(draft);
  const copied = ({ binds, where }: Element & { kind: 'if' }): Formula =>
    substitution([]).formula(exists(binds, where));
  if (isFinal) {
    if (finals.length === 0)
      throw draft.scope().refusal(consequence.at, 'needs an end to the game. Add "The game ends when …".');
    for (const { chart, step } of finals)
      draft.addBefore(chart, { kind: 'universal', prechart, main: guarded(span, copied(step), main) });
    return;
  }
  const wait: Element[] = isChangedWithTurn(draft, own[0])
    ? [{ kind: 'barrier', until: 'settled', span }]
    : [];
  draft.add({ kind: 'universal', prechart, main: [...wait, ...main] }, outranking(consequence));
  // A move after which the player may go on is complete too.
  for (const { verb } of asksLegality(first.context, own[0])
    ? []
    : draft.moves.verbs.filter((each) => !draft.moves.passesTurn(each.verb)))
    draft.add({
      kind: 'universal',
      prechart: [pattern(draft, verb, { sender: MOVER })],
      main: [{ kind: 'barrier', until: 'end', span }, ...main],
    });
}

/** Whether a rule for the passing of the turn writes what a test reads. */
function isChangedWithTurn({ moves }: Draft, test: Formula): boolean {
  const written = moves.charts
    .filter((chart) => triggersOf(chart)[0]?.verb === PASS_TURN)
    .flatMap((chart) => sentBy(chart).flatMap(({ property }) => property ?? []));
  return mentions(moves.context, test, (part) => part.kind === 'property' && written.includes(part.property));
}

export function consequenceLaw(written: Consequence, adds: boolean): Law | undefined {
  const all = [...(written.who?.circumstances ?? []), ...written.circumstances];
  const consequence = {
    ...written,
    isAdded: written.isAdded ?? adds,
    circumstances: all.filter(({ test }) => test.kind !== 'granted'),
    goesFirst: all.some(({ test }) => test.kind === 'granted'),
    isBefore: all.some(({ test }) => test.kind === 'granted' && test.tests.length === 0),
  };
  const { who, circumstances, effects } = consequence;
  const events = circumstances.filter(({ test, isDenied }) => test.kind === 'event' && !isDenied);
  // With no other move to speak of, "if it is stalemate" is of any move.
  const cause = events.find(({ test }) => test.kind === 'event' && !test.event.isSameMove) ?? events.at(0);
  const event = who?.event ?? (cause?.test.kind === 'event' ? cause.test.event : undefined);
  if (who?.sort === 'none') return undefined;
  // "Drawn if the scores are equal" cannot be of a game that is drawn already.
  if (
    effects[0] === DRAWS &&
    !consequence.otherwise &&
    circumstances.some(({ test }) => test.kind === 'drawn') &&
    circumstances.length > 1
  )
    return undefined;
  // Whoever has more than it takes to win has that many too.
  if (effects[0].sort === 'win' || who?.isFirst)
    visitSyntax(
      [who?.tests, circumstances.map(({ test }) => test.kind === 'state' && test.condition)],
      (node) => {
        const amount = node.kind === 'described' ? node.amount : undefined;
        if (
          amount?.comparison === '=' &&
          !amount.isExact &&
          amount.value.kind === 'literal' &&
          Number(amount.value.value) > 1
        )
          amount.comparison = '>=';
      },
    );
  if (event) {
    return {
      phase: effects.some(({ sort }) => sort === 'stop') ? 'stop' : 'rule',
      enact: (draft) =>
        afterMove(
          draft,
          consequence,
          event,
          circumstances.filter((each) => who?.event !== undefined || each !== cause),
        ),
    };
  }
  const isFinal =
    (who !== undefined && isLastMover(who)) ||
    circumstances.some(({ test }) => test.kind === 'final') ||
    (circumstances.length === 0 && who !== undefined && isComparing(who));
  return {
    phase: isFinal ? 'final' : effects[0].sort === 'stop' ? 'stop' : 'rule',
    enact: (draft) => inState(draft, consequence),
  };
}
