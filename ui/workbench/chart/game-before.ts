import type { Game, Played } from '../../../index.ts';

const followers = new WeakMap<Game, { copy: Game; played: Played[] }>();

/**
 * The game as it stood before entry `at` of its history, to inspect that entry on. One copy follows each game,
 * so a look at the latest move replays no more than the move before it.
 */
export function gameBefore(game: Game, at: number): Game {
  const follower = followers.get(game) ?? { copy: game.rehearsal(), played: [] };
  followers.set(game, follower);
  const { copy, played } = follower;
  while (played.length > at || played.at(-1) !== game.history[played.length - 1]) played.pop();
  while (copy.history.length > played.length || copy.pending.length > 0) copy.undo();
  for (const move of game.savedMoves.slice(played.length, at)) {
    copy.replay(move);
    played.push(game.history[played.length]);
  }
  return copy;
}
