import { Game } from '../game/game.ts';

/** A new game of the same program, from the rules' own start. A bot may not know the position from which a game began. */
export function afresh(game: Game, seed: number | undefined): Game {
  return new Game(Game.tableOf(game).engine, undefined, () => game.save(), { seed, drivesDevices: false });
}
