import type { Game, Result, View } from '../../index.ts';
import { seenByOnlooker } from '../../internal.ts';
import { isTimePassing, lineOf } from '../../protocols/lines.ts';
import type { SceneChange } from '../../protocols/match/notices.ts';
import { packMoves } from '../../protocols/offers.ts';
import { isResignation } from './seat-play.ts';
import { offersOn } from '../../protocols/table-offers.ts';

/** All that a client is ever shown of a game comes from here. A viewer is a player, or null for someone who watches. */

export type Picture = Omit<SceneChange, 'kept'>;

function ended(view: View, result: Result): View {
  return { ...view, result, status: `Game Over: ${'winner' in result ? `${result.winner} won` : 'Draw!'}` };
}

/** `notations` are by transaction. `ending` is a result that the rules did not give. */
export function pictureOf(
  game: Game,
  viewer: string | null,
  notations: string[] = [],
  ending?: Result,
): Picture {
  const seen =
    viewer === null ? Object.assign(seenByOnlooker(game), { moves: [], actions: [] }) : game.seenBy(viewer);
  const { view, pending } = seen;
  const history = seen.history.flatMap((played, index) =>
    isTimePassing(played) ? [] : lineOf(game.model, seen.history, played, notations[index]),
  );
  const state = view.board || view.table || view.displays.length > 0 ? undefined : seen.state;
  const picture = { seat: viewer, view, state, pending, history, moves: [], actions: [] };
  if (ending) return { ...picture, view: ended(view, ending) };
  // Where moves are made all at once, it is the turn of everyone who has one.
  const isCalled = seen.moves.length > 0 && view.status === `${view.turn}'s turn`;
  return {
    ...picture,
    view: isCalled ? { ...view, status: `${viewer}'s turn` } : view,
    moves: offersOn(game, view, seen.moves),
    // Clients have a control of their own for resigning, which works in every game.
    actions: packMoves(seen.actions.filter((action) => !isResignation(action))),
  };
}

/** Starting values may place hidden things, and a board has no use for them. */
export function shownModel({ model }: Game): Game['model'] {
  const properties = model.properties.map((property) => ({
    ...property,
    initial: null,
    initials: undefined,
  }));
  return model.hides ? { ...model, properties, setup: [] } : model;
}
