import { PlayoutError, type Game, type Played } from '../../index.ts';

/** Plays a game's history again in a new game, and gives what `look` sees before each transaction. */
export function retrace<Seen>(game: Game, look: (before: Game, played: Played) => Seen): Seen[] {
  const copy = game.rehearsal();
  const moves = game.savedMoves;
  return game.history.map((played, index) => {
    const seen = look(copy, played);
    const outcome = copy.replay(moves[index]);
    if (!outcome.ok) throw new PlayoutError(outcome.refusal.message);
    return seen;
  });
}
