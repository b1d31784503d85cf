import type { Game, View } from '../index.ts';
import { lineOf } from '../protocols/lines.ts';
import { packMoves } from '../protocols/offers.ts';
import type { Entry, Line, Scene, Variation } from '../protocols/session.ts';
import { offersOn } from '../protocols/table-offers.ts';

type Seen = Pick<Scene, 'view' | 'state' | 'moves' | 'actions' | 'pending' | 'history'>;

/** The bare board, all in fog. */
function blank({ board, table, turn }: View): View {
  const squares =
    board?.squares.map(({ name, column, row }) => ({ name, column, row, fog: true as const })) ?? [];
  return {
    board: board && { ...board, squares, borders: board.borders && [] },
    table: table && { piles: [], things: [], reserves: [], sheet: [] },
    turn,
    result: null,
    status: `${turn}'s turn`,
    lastMove: [],
    captures: [],
    displays: [],
    messages: [],
  };
}

/** What one player may know of a game that hides things or, with none, what anyone may. */
export function seenFrom(game: Game, player: string | null): Seen {
  if (player === null) return { view: blank(game.view()), moves: [], actions: [], pending: [], history: [] };
  const seen = game.seenBy(player);
  return {
    view: seen.view,
    state: (seen.view.board ?? seen.view.table) ? undefined : seen.state,
    moves: offersOn(game, seen.view, seen.moves),
    actions: packMoves(seen.actions),
    pending: seen.pending,
    history: seen.history.map((played) => lineOf(game.model, seen.history, played)),
  };
}

/** Of moves that are not being played, a player is shown only their own. */
export function seenVariations(variations: Variation<Entry>[], player: string | null): Variation[] {
  const seen = ({ events, notation, short, mover, isTimePassing }: Entry): Line =>
    events.every(({ sender }) => sender === player)
      ? { notation, short, mover, isTimePassing }
      : {
          notation: `${events[0].sender} ${mover ? 'moves' : 'acts'}`,
          short: '(unseen)',
          mover,
          isTimePassing,
        };
  return player === null ? [] : variations.map(({ from, moves }) => ({ from, moves: moves.map(seen) }));
}
