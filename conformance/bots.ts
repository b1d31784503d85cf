import { bundledProgram } from '../bench/programs.ts';
import { playtest } from '../index.ts';

/** What tree search must do against the random bot, with its default effort. It has each side in half the games. */
const MATCHES = [
  { name: 'tic-tac-toe', games: 200, leastWins: 0, mostLosses: 0 },
  { name: 'connect-four', games: 100, leastWins: 95, mostLosses: 5 },
  { name: 'reversi', games: 100, leastWins: 95, mostLosses: 5 },
];

export function botStrength(): { name: string; passed: boolean; detail: string }[] {
  return MATCHES.map(({ name, games, leastWins, mostLosses }) => {
    const program = bundledProgram(name);
    const { players } = program.model;
    let [won, lost] = [0, 0];
    for (const [side, player] of players.entries()) {
      const { wins } = playtest(program, { games: games / 2, seed: side, bots: { [player]: 'mcts' } });
      won += wins[player];
      lost += wins[players[1 - side]];
    }
    const passed = won >= leastWins && lost <= mostLosses;
    return { name: `tree search at ${name}`, passed, detail: `it won ${won} and lost ${lost} of ${games}` };
  });
}
