import { PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  CAPTURE,
  equal,
  exists,
  not,
  or,
  property,
  type Comparison,
  type Term,
} from '../../charts/model/query.ts';
import { emptyBox } from '../../grammar/bind/box.ts';
import { bindNumber } from '../../grammar/bind/phrases.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { tally } from '../history/tallies.ts';
import { bindPiece, bindTarget, isPieces, isPlural, isTheirs, type Manner, type Verb } from './deed.ts';
import type { Doing } from './doing.ts';
import { compare, mentions, rivalOf, sum } from './formulas.ts';
import { ability, GameMoves } from './game-moves.ts';
import { capturingsOf, sentBy } from './move-verbs.ts';
import { elementsOf, arrowsOf } from '../../charts/model/walk.ts';

/** What it is for a move to capture or to flip, by whatever rule. */

/** "Two or more stones" as a bound and a description. A plain number is a least one. */
export function counted(phrase: Phrase | undefined): {
  things?: Phrase;
  bound?: { comparison: Comparison; value: Phrase; isPlain: boolean };
} {
  if (phrase?.kind !== 'described' || !phrase.amount) return { things: phrase };
  const { amount, ...things } = phrase;
  return { things, bound: { ...amount, isPlain: amount.comparison === '=' && !amount.isExact } };
}

/** It is counted: there are fewer such pieces of the other players' afterwards. */
function bindLoss(doing: Doing, things: Phrase | undefined): void {
  const { scope, player } = doing;
  const variable = scope.variable('the piece', scope.builder.squares().name, undefined, true);
  const box = emptyBox();
  scope.within(() => things && bindPiece(scope, variable, things, box));
  const where = exists(
    box.variables,
    and(
      ...(scope.builder.model.players.length === 2
        ? [equal(property(variable, PIECE_OWNER), rivalOf(player))]
        : isTheirs(scope, variable, player)),
      ...box.conditions,
    ),
  );
  if (
    things &&
    mentions(
      scope.context,
      where,
      (part) =>
        part.kind === 'exists' ||
        (part.kind === 'property' && part.owner !== variable && scope.typeOf(part.owner) === variable.type),
    )
  )
    scope.refuse(
      things.at,
      'depends on other pieces, which the move may change. Say what kind it is, or where it stands.',
    );
  const count: Term = { kind: 'count', variable, where };
  doing.amount = sum(doing.earlier(count), 'minus', count);
}

function taking(name: string): Verb {
  const verb: Verb = {
    name,
    takes: ['victim'],
    isSuffered: true,
    bind(doing, object, { isRunning: saysRunning, isAboutObject }: Manner) {
      const { scope } = doing;
      const moves = GameMoves.of(scope);
      if (saysRunning && object?.kind === 'list' && object.conjunction === 'and')
        scope.refuse(
          object.at,
          'are several captures. Say "has captured … and has captured …", or join them with "or".',
        );
      const isAll = object?.kind === 'described' && object.determiner === 'every' && isPlural(scope, object);
      const { things, bound } = counted(isAll ? { ...object, determiner: 'any' } : object);
      // To capture them all is to capture the last.
      if (isAll && things)
        doing.after.push(
          not(
            scope.test((box) => {
              const left = scope.variable('the piece', scope.builder.squares().name, undefined, true);
              box.variables.push(left);
              bindPiece(scope, left, things, box);
              box.conditions.push(...isTheirs(scope, left, doing.player));
            }),
          ),
        );
      const sends = moves.charts.flatMap(sentBy);
      const flips = sends.some((message) => message.property === PIECE_OWNER);
      const isFlip = name === 'flip' || (flips && !sends.some((message) => message.verb === CAPTURE));
      const ways = isFlip ? undefined : moves.capturingsOf(doing.verb);
      if (doing.isIdle || (isFlip && !flips) || ways?.length === 0) return doing.require(false);
      if (doing.victim && object)
        scope.refuse(object.at, 'is a second piece to be captured. Give it a sentence of its own.');
      // Where a move takes one piece, a number can only be of the whole game.
      const isRunning = saysRunning ?? (ways !== undefined && bound !== undefined);
      if (ways && (!bound || isRunning)) {
        const variable = (doing.victim ??= {
          variable: scope.variable('the piece', scope.builder.squares().name),
          ways,
        }).variable;
        if (isAboutObject) scope.topic = variable;
        if (things) bindPiece(scope, variable, things, doing.box);
      } else bindLoss(doing, things);
      const { amount } = doing;
      const isCounted = amount.kind !== 'constant';
      if (isCounted && (!bound || isRunning)) doing.after.push(compare(amount, '>=', 1));
      if (!bound || !object) return;
      const [comparison, limit] = [bound.isPlain ? '>=' : bound.comparison, bindNumber(scope, bound.value)];
      if (!isRunning) return void doing.after.push(compare(amount, comparison, limit));
      const sofar = tally(
        scope,
        { acts: [{ verb, object: things, at: object.at }], adjuncts: [], at: object.at },
        { of: 'player', term: doing.player },
      );
      if (isCounted) doing.after.push(compare(sum(doing.earlier(sofar), 'plus', amount), comparison, limit));
      else doing.require(compare(sum(sofar, 'plus', amount), comparison, limit));
    },
  };
  return verb;
}

export const CAPTURE_VERB = taking('capture');
export const FLIP = taking('flip');

/** To take a piece is to capture it, and to take a corner is to play there. */
export const TAKE: Verb = {
  ...CAPTURE_VERB,
  takes: ['victim', 'target'],
  bind: (doing, object, manner) =>
    object && !isPieces(object) ? bindTarget(doing, object) : CAPTURE_VERB.bind(doing, object, manner),
};

/** That no other legal move takes more. It needs rules from which a move's victims can be worked out beforehand. */
export function takingMost(isFlipping: boolean, things: Phrase): Verb {
  const amountOf = (doing: Doing): Term => {
    const { scope, verb } = doing;
    const ways = capturingsOf(verb, GameMoves.of(scope).charts, isFlipping);
    if (!ways)
      throw scope.refusal(things.at, 'cannot be counted before the move, by the rules of this game.');
    const goesOn = GameMoves.of(scope)
      .charts.flatMap(elementsOf)
      .flatMap(arrowsOf)
      .some(({ mode, message }) => mode === 'owed' && message.verb === verb.verb);
    if (goesOn && ways.length > 0)
      throw scope.refusal(
        things.at,
        'cannot be counted over a chain of jumps. Keep a quota, as the rules of international-draughts do.',
      );
    const variable = scope.variable('the piece', scope.builder.squares().name);
    const fits = scope.test((box) => bindPiece(scope, variable, things, box));
    return {
      kind: 'count',
      variable,
      where: and(or(...ways.map((way) => way(scope, doing, variable))), fits),
    };
  };
  return {
    name: 'most',
    takes: [],
    bind(doing) {
      const own = amountOf(doing);
      doing.require(
        not(ability(doing.scope, doing.player, (other) => other.require(compare(amountOf(other), '>', own)))),
      );
    },
  };
}
