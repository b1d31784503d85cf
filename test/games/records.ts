import { Replayer } from '../../games/index.ts';

export function replay(program, text, options) {
  return [...new Replayer(program, text, options).replayAll()];
}

/** Plays random legal moves, the same for the same `pick`. */
export function wander(game, pick, count) {
  for (let made = 0; made < count && !game.result; made++) game.play(pick(game.moves()));
  return game;
}
