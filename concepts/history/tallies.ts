import { type Span } from '../../charts/model/diagnostic.ts';
import { type Element } from '../../charts/model/chart.ts';
import { GAME, PIECE_KIND } from '../../charts/model/model.ts';
import {
  PASS_TURN,
  and,
  constant,
  equal,
  exists,
  MOVE,
  MOVER,
  not,
  property,
  TRUE,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { bindDeed, type Deed } from '../moves/deed.ts';
import type { Doing, Shape } from '../moves/doing.ts';
import { guarded, isNothing, awaited, compare, ownerOf, written } from '../moves/formulas.ts';
import { GameMoves, nameFrom } from '../moves/game-moves.ts';
import { isPass } from '../moves/move-verbs.ts';

/** What is kept of a game's past. Each of these is a property, made only when some sentence asks for it. */

/** Whose count it is: the whole game's, a player's, or that of the piece on a Square. */
export type Holder = { of: 'game' } | { of: 'player' | 'piece'; term: Term };

function wordsOf({ piece, acts, adjuncts }: Deed): Range[] {
  const objects = acts.flatMap(({ object, at }) => (object && object.at[0] < at[0] ? [object.at] : []));
  return [
    ...(piece ? [piece.at] : []),
    ...objects,
    ...acts.map(({ at }) => at),
    ...adjuncts.map(({ at }) => at),
  ];
}

function isBareMove({ acts: [act, ...others], adjuncts, piece }: Deed): boolean {
  return act?.verb.name === 'move' && !act.object && !piece && others.length + adjuncts.length === 0;
}

function keeperOf({ from }: Doing, { of }: Holder): Term | undefined {
  return of === 'game' ? constant(GAME) : of === 'player' ? MOVER : from;
}

/** Whether the sentence speaks of turns, in a game where one can hold several moves. */
function countsTurns(scope: Scope): boolean {
  const moves = GameMoves.of(scope);
  return (
    scope.sentence.tokens.some(({ word }) => /^(?:turn|round)s?$/.test(word)) &&
    moves.verbs.some(
      ({ verb, to }) => (to !== undefined || !scope.builder.model.board) && !moves.passesTurn(verb),
    )
  );
}

function atEachTurn(span: Span, main: Element[]): Shape {
  return {
    kind: 'universal',
    prechart: [awaited({ verb: PASS_TURN, args: [], binds: [], where: TRUE, span })],
    main,
  };
}

function turnsTaken(scope: Scope, holder: Holder): Term {
  const [span, moves] = [spanOf(scope.sentence), GameMoves.of(scope)];
  const counter = (holds: 'game' | 'player', name: string, steps: (kept: string) => Element[]): string =>
    moves.keeper(scope, name, holds, 'number', ({ verb }, kept) =>
      verb === moves.verbs[0] ? atEachTurn(span, steps(kept)) : undefined,
    );
  if (holder.of === 'game')
    return property(
      constant(GAME),
      counter('game', 'turns-taken', (kept) => [
        written(span, '#increase', kept, constant(GAME), constant(1)),
      ]),
    );
  const last = property(
    constant(GAME),
    moves.keeper(scope, 'last-actor', 'game', 'player', (doing, kept) =>
      doing.causing([written(span, '#set', kept, constant(GAME), MOVER)]),
    ),
  );
  return property(
    holder.term,
    counter('player', 'turns-taken', (kept) =>
      guarded(span, not(isNothing(last)), [written(span, '#increase', kept, last, constant(1))]),
    ),
  );
}

/** How often a deed has been done or, in this `turn`, or as a `run`, on how many of the player's last turns in a row. With no deed, how many moves. */
export function tally(
  scope: Scope,
  deed: Deed | undefined,
  holder: Holder,
  sort: 'count' | 'run' | 'turn' = 'count',
): Term {
  if (!deed && holder.of !== 'piece' && countsTurns(scope)) return turnsTaken(scope, holder);
  const name = deed ? nameFrom(scope, wordsOf(deed), sort === 'turn' ? 'count' : sort) : 'moves-made';
  const span = spanOf(scope.sentence);
  const id = GameMoves.of(scope).keeper(scope, name, holder.of, 'number', (doing, kept) => {
    const keeper = keeperOf(doing, holder);
    // A piece that is taken along, as a rook is in castling, has moved too.
    if (holder.of === 'piece' && doing.from && (!deed || isBareMove(deed))) {
      const message = { verb: MOVE, sender: doing.from, args: [], binds: [doing.from], where: TRUE, span };
      const isFirst = doing.verb === GameMoves.of(scope).verbs.find(({ from }) => from);
      return isFirst
        ? {
            kind: 'universal',
            prechart: [awaited(message)],
            main: [written(span, '#increase', kept, doing.from, constant(1))],
          }
        : undefined;
    }
    if (deed) bindDeed(doing, deed);
    if (!keeper) return undefined;
    if (sort !== 'run')
      return doing.isImpossible
        ? undefined
        : doing.causing([written(span, '#increase', kept, keeper, doing.amount)]);
    return doing.deciding(
      [written(span, '#increase', kept, keeper, constant(1))],
      [written(span, '#set', kept, keeper, constant(0))],
    );
  });
  if (sort === 'turn') {
    if (holder.of === 'piece')
      scope.refuse(deed?.at ?? [0, 1], 'is kept for a player through a turn, and not for a piece.');
    const zeroed = written(span, '#set', id, holder.of === 'game' ? constant(GAME) : MOVER, constant(0));
    GameMoves.of(scope).alsoKeep(id, atEachTurn(span, [zeroed]));
  }
  return property(holder.of === 'game' ? constant(GAME) : holder.term, id);
}

/** Of a move with no such Square, the first two are nothing, and the last stays as it was. */
export type End = 'origin' | 'target' | 'placed';

/** Where a player's last move came from or went to, or where they last put a piece. */
export function lastSquare(scope: Scope, player: Term, end: End = 'target'): Term {
  const span = spanOf(scope.sentence);
  const id = GameMoves.of(scope).keeper(scope, `last-${end}`, 'player', 'square', (doing, kept) => {
    // The piece's variable would follow it.
    const square = end === 'origin' && doing.from ? doing.earlier(doing.from) : doing.to;
    if (!square && end === 'placed') return undefined;
    return doing.causing([written(span, '#set', kept, MOVER, square ?? constant(null))]);
  });
  return property(player, id);
}

/** The kind of piece that a player last moved, as it was then. */
export function lastKind(scope: Scope, player: Term): Term {
  const span = spanOf(scope.sentence);
  const id = GameMoves.of(scope).keeper(scope, 'last-kind', 'player', 'kind', (doing, kept) => {
    const kind = doing.from
      ? doing.earlier(property(doing.from, PIECE_KIND))
      : (doing.kind ?? constant(null));
    return doing.causing([written(span, '#set', kept, MOVER, kind)]);
  });
  return property(player, id);
}

/** Who made the last move that was no pass. */
export function lastMover(scope: Scope): Term {
  const id = GameMoves.of(scope).keeper(scope, 'last-mover', 'game', 'player', (doing, kept) =>
    isPass(doing.verb)
      ? undefined
      : doing.causing([written(spanOf(scope.sentence), '#set', kept, constant(GAME), MOVER)]),
  );
  return property(constant(GAME), id);
}

/** The Square of the player's piece that was placed longest ago. */
export function oldestPiece(scope: Scope): Term {
  const [span, { name }] = [spanOf(scope.sentence), scope.builder.squares()];
  const now = tally(scope, undefined, { of: 'game' });
  const id = GameMoves.of(scope).keeper(scope, 'placed-at', 'square', 'number', (doing, kept) =>
    doing.to ? doing.causing([written(span, '#set', kept, doing.to, now)], 'settled') : undefined,
  );
  const [variable, other] = [0, 1].map(() => scope.variable('the piece', name));
  const isOwn = (square: Term): Formula => equal(ownerOf(scope, square), scope.player());
  const isOlder = and(isOwn(other), compare(property(other, id), '<', property(variable, id)));
  return { kind: 'first', variable, where: and(isOwn(variable), not(exists([other], isOlder))) };
}
