import { chooseMove, type BotOptions, type Game, type PlayInput, type Program } from '../index.ts';
import { cpuTime } from './timing.ts';

export type Contestant = (game: Game) => PlayInput | undefined | Promise<PlayInput>;

export interface Score {
  won: number;
  drawn: number;
  lost: number;
}

const LONGEST = 600;

/** A bot with so much CPU time for each move, so that a busy machine does not weaken it. */
export function timed(options: BotOptions, milliseconds: number): Contestant {
  return (game) => {
    const end = cpuTime() + milliseconds;
    let [nextLook, isLate] = [0, false];
    // The CPU's clock is dear to read, and never runs ahead of the wall's on one thread.
    const shouldStop = (): boolean => {
      if (isLate || performance.now() < nextLook) return isLate;
      nextLook = performance.now() + milliseconds / 50;
      return (isLate = cpuTime() >= end);
    };
    return chooseMove(game, { effort: 1_000_000, shouldStop, ...options });
  };
}

/** One contestant takes each seat in turn, and the other has the rest. A draw that can be claimed is claimed. */
export async function duel(
  program: Program,
  [one, other]: Contestant[],
  games: number,
  onGame?: (game: Game, score: Score) => void,
): Promise<Score> {
  const score = { won: 0, drawn: 0, lost: 0 };
  const { players } = program.model;
  for (let number = 0; number < games; number++) {
    const [game, seat] = [program.start({ seed: number + 1 }), players[number % players.length]];
    const isDrawn = (): boolean =>
      game
        .actions()
        .some((action) => game.preview(action, () => game.result !== null && 'draw' in game.result));
    while (!game.result && game.history.length < LONGEST && !isDrawn()) {
      const move = await (game.turn === seat ? one : other)(game);
      if (move === undefined) break;
      const outcome = game.play(move);
      if (!outcome.ok) throw new Error(outcome.refusal.message);
    }
    const { result } = game;
    score[!result || 'draw' in result ? 'drawn' : result.winner === seat ? 'won' : 'lost']++;
    onGame?.(game, score);
  }
  return score;
}
