import { constant, equal, MOVER, not, type Formula, type Term } from '../../charts/model/query.ts';
import { bindCondition, bindPredicate } from '../../grammar/bind/conditions.ts';
import { locate } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import type { Box } from '../../grammar/bind/box.ts';
import { hasDone } from '../history/past-words.ts';
import type { Holder } from '../history/tallies.ts';
import type { Circumstance, Event, Who } from './clauses.ts';
import { visitSyntax, type Condition } from '../../grammar/parse/syntax.ts';
import { bindDeed, bindPiece, bindPlace, isPieces, type Adjunct, type Deed } from './deed.ts';
import { Doing } from './doing.ts';
import { GameMoves } from './game-moves.ts';
import { isNothing, names, ownerOf, rivalOf } from './formulas.ts';

/** Binds who a sentence is about, and on what terms. */

/** Says of a player all that narrows them, but for what they do. */
export function bindWho(scope: Scope, who: Who | undefined, player: Term, box: Box): void {
  if (!who) return;
  const from = box.conditions.length;
  if (who.name) box.conditions.push(equal(player, constant(who.name)));
  for (const test of who.tests) bindPredicate(scope, player, test, box);
  locate(box, from, scope, who.at);
}

/** "Until there are six discs" is past once there are seven. Pieces grow in number where they are placed, and else dwindle. */
function withBounds(scope: Scope, condition: Condition): void {
  const isPlacing = GameMoves.of(scope).verbs.some(({ from, to }) => to && !from);
  visitSyntax(condition, (node) => {
    if (node.kind !== 'described' || node.amount?.comparison !== '=' || node.amount.isExact) return;
    const isSomewhere = node.modifiers.some(
      (each) => each.kind === 'at' && !(each.phrase.kind === 'name' && each.phrase.words[0] === 'board'),
    );
    if (isPieces(node)) node.amount.comparison = isPlacing || isSomewhere ? '>=' : '<=';
  });
}

export function bindState(scope: Scope, { test, isDenied, sense, at }: Circumstance, box: Box): void {
  const [act, other] = test.kind === 'event' && test.event.isSameMove ? test.event.deed.acts : [];
  // Once the turn has passed, what the move did to the other player is so of the one to move.
  if (act?.verb.inflicts && !other && test.kind === 'event' && test.event.deed.adjuncts.length === 0) {
    const { inflicts } = act.verb;
    const holds = scope.test((inner) => bindPredicate(scope, MOVER, inflicts, inner));
    return void box.conditions.push(isDenied === (test.event.isDenied === true) ? holds : not(holds));
  }
  if (test.kind !== 'state')
    throw scope.refusal(at, 'does not fit in this sentence. Give it one of its own.');
  if (sense === 'once') withBounds(scope, test.condition);
  if (!isDenied) return bindCondition(scope, test.condition, box);
  box.conditions.push({
    ...not(scope.test((inner) => bindCondition(scope, test.condition, inner))),
    span: scope.span(at),
  });
}

/** "Once a player captures a queen" holds from then on. */
function hasHappened(scope: Scope, { deed, by, isSuffered }: Event): Formula {
  const doer = by?.name ? constant(by.name) : by?.sort === 'rival' ? rivalOf(MOVER) : MOVER;
  const isOfPlayer = by ?? (deed.piece?.kind === 'described' && deed.piece.possessor);
  if (isSuffered || by?.tests.length)
    scope.refuse(deed.at, 'is of the past. Say it with "has", as in "has lost their queen".');
  const holder: Holder = isOfPlayer ? { of: 'player', term: doer } : { of: 'game' };
  return hasDone(scope, holder, deed);
}

/** Says that a move is made in some circumstance. */
export function bindCircumstance(doing: Doing, circumstance: Circumstance, whole: Deed): void {
  const { scope } = doing;
  const { test, isDenied, sense, at } = circumstance;
  const say = (describe: (inner: Doing) => void, isNot = isDenied): void =>
    isNot ? doing.deny(describe) : describe(doing);
  if (test.kind === 'adjunct') return say((inner) => test.adjunct.bind(inner, whole, {}));
  if (test.kind === 'clear')
    return say((inner) => inner.require(inner.to && isNothing(ownerOf(scope, inner.to))));
  if (test.kind === 'truth') {
    const [one, other] = test.deeds.map((deed) => {
      const { before } = doing.apart((inner) => bindDeed(inner, deed));
      return scope.builder.model.pieces.filter(({ name }) => names(before, name));
    });
    if (one.length > 0 && other.some((kind) => !one.includes(kind)))
      scope.refuse(at, 'is not so by the rules that offer that move.');
    return;
  }
  if (test.kind !== 'event') return bindState(scope, circumstance, doing.box);
  const { deed, by, isSameMove, isSuffered } = test.event;
  const isNot = isDenied !== (test.event.isDenied === true);
  if (sense === 'once') return say((inner) => inner.require(hasHappened(scope, test.event)), isNot);
  const [{ object: place, at: verbAt }] = deed.acts;
  // As a test, "a corner is occupied" says how the board stands.
  if (
    place &&
    !isPieces(place) &&
    place.at[0] < verbAt[0] &&
    !isSameMove &&
    sense !== 'after' &&
    at[0] > whole.at[0]
  ) {
    const [agent, ...more] = deed.adjuncts;
    if (by ?? (more.length > 0 || (agent && (agent.role !== 'mover' || !agent.phrase))))
      scope.refuse(at, 'could be said of this move, or of the board. Say "… holds …".', 'ambiguous');
    const isHeld = scope.test((box) => {
      const square = scope.variable('the Square', scope.builder.squares().name);
      box.variables.push(square);
      bindPlace(scope, square, place, box);
      box.conditions.push(not(isNothing(ownerOf(scope, square))));
      if (agent?.phrase) bindPiece(scope, square, agent.phrase, box);
    });
    return doing.require(isNot ? not(isHeld) : isHeld);
  }
  const isOwn = isSameMove ?? (by ? ['any', 'same'].includes(by.sort) && by.tests.length === 0 : true);
  if (sense === 'after' || isSuffered || !isOwn)
    scope.refuse(at, 'speaks of another move. Say "has just …" for the last one, or "has …" for any before.');
  const isNever = (move: Doing): boolean => move.apart((inner) => bindDeed(inner, deed)).isImpossible;
  const others = doing.verb.parts?.length ? [] : GameMoves.of(scope).verbs;
  if (isNever(doing) && others.every((verb) => isNever(new Doing(scope, verb))))
    scope.refuse(at, 'is nothing that such a move can do.');
  say((inner) => bindDeed(inner, deed), isNot);
}

/** The adjuncts that were put first go back to their deed. */
export function withFronted(deed: Deed, all: Circumstance[]): [Deed, Circumstance[]] {
  const fronted = (each: Circumstance): Adjunct[] =>
    each.test.kind === 'adjunct' && !each.isDenied ? [each.test.adjunct] : [];
  return [
    { ...deed, adjuncts: [...deed.adjuncts, ...all.flatMap(fronted)] },
    all.filter((each) => fronted(each).length === 0),
  ];
}
