import { Game } from '../game/game.ts';
import type { Explorer } from './explorer.ts';

/**
 * Lends a game for a bot's search. To be sure that a roll of five dice is legal takes over a thousand trials, and here it
 * gets one. The move that a bot then makes is still one of `game.moves()`.
 */
export function imagine<Found>(game: Game, seed: number, search: (explorer: Explorer) => Found): Found {
  return game.explore((explorer) => {
    explorer.seed(seed);
    return Game.tableOf(game).machine.legality.hastily(() => search(explorer));
  });
}
