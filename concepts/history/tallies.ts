import { GAME, PIECE_KIND } from '../../charts/model/model.ts';
import { constant, MOVE, MOVER, property, TRUE, type Term } from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { bindDeed, type Deed } from '../moves/deed.ts';
import type { Doing } from '../moves/doing.ts';
import { awaited, written } from '../moves/formulas.ts';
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

/** How often a deed has been done or, as a `run`, on how many of the player's last turns in a row. With no deed, how many moves. */
export function tally(
  scope: Scope,
  deed: Deed | undefined,
  holder: Holder,
  sort: 'count' | 'run' = 'count',
): Term {
  const name = deed ? nameFrom(scope, wordsOf(deed), sort) : 'moves-made';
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
    if (sort === 'count')
      return doing.isImpossible
        ? undefined
        : doing.causing([written(span, '#increase', kept, keeper, doing.amount)]);
    return doing.deciding(
      [written(span, '#increase', kept, keeper, constant(1))],
      [written(span, '#set', kept, keeper, constant(0))],
    );
  });
  return property(holder.of === 'game' ? constant(GAME) : holder.term, id);
}

/** Where a player's last move went to. It is nothing after a move that has no such Square. */
export function lastSquare(scope: Scope, player: Term): Term {
  const span = spanOf(scope.sentence);
  const id = GameMoves.of(scope).keeper(scope, 'last-target', 'player', 'square', (doing, kept) =>
    doing.causing([written(span, '#set', kept, MOVER, doing.to ?? constant(null))]),
  );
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
