import type { Referee } from '../../test/referees/referee.ts';
import { randomBelow, type Ending } from '../sample.ts';

/** What chance does is no move. The score is the first player's against the second's, whoever else plays. */
export function refereeGame(referee: Referee): Ending {
  let moves = 0;
  while (!referee.outcome) {
    if (referee.actor() !== 'chance') moves++;
    referee.applyAny((actions) => actions[randomBelow(actions.length)]);
  }
  const [first, second] = [0, 1].map((player) => Number(String(referee.outcome?.winners) === String(player)));
  return { moves, score: (1 + first - second) / 2 };
}
