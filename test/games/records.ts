import { Replayer } from '../../games/index.ts';

export function replay(program, text, options) {
  return [...new Replayer(program, text, options).replayAll()];
}

/** Plays random legal moves, the same for the same `pick`. */
export function wander(game, pick, count) {
  for (let made = 0; made < count && !game.result; made++) game.play(pick(game.moves()));
  return game;
}

/** The first game, with its history. */
export function opened(program, text) {
  return new Replayer(program, text).open(1).game;
}

/** The report on the first game, from quick play and from play with a history. */
export function bothWays(program, text) {
  return [replay(program, text)[0], new Replayer(program, text).open(1).replayed];
}

/** Three kos under Japanese rules, where the sixth move brings back the first position. */
export const TRIPLE_KO = `(;SZ[9]RU[Japanese]
AB[ab][bc][cb][ba][ae][bf][bd][ah][bi][ch][bg]AW[ca][db][cc][cd][de][cf][be][cg][dh][ci]
;W[bh];B[ce];W[bb];B[ch];W[be];B[cb];W[bh];B[ce])`;

/** Two walls on 6 by 6, with a dead white stone on b2. */
export const WALLS = 'SZ[6]AB[ca:cf]AW[da:df][be]';
