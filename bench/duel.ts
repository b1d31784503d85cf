import { PARTNER } from '../charts/model/model.ts';
import { chooseMove, type BotOptions, type Game, type PlayInput, type Program } from '../index.ts';
import { cpuTime } from './timing.ts';

export type Contestant = (game: Game) => PlayInput | undefined | Promise<PlayInput>;

export interface Score {
  won: number;
  drawn: number;
  lost: number;
}

/** A game that goes on longer is a draw. A match of many deals takes more moves. */
const LONGEST = { game: 400, match: 2000 };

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

/** A player, and their partner if they have one. */
function sideOf({ model, state }: Game, seat: string): string[] {
  const partner = model.properties.find(({ id }) => id === PARTNER);
  return partner ? [seat, String(state[seat][partner.name])] : [seat];
}

/**
 * One contestant takes each seat in turn, with its partner's, and the other has the rest. A draw that can be claimed is
 * claimed, and a win that is shared with the other contestant is a draw.
 */
export async function duel(
  program: Program,
  [one, other]: Contestant[],
  games: number,
  onGame?: (game: Game, score: Score, seat: string) => void,
): Promise<Score> {
  const score = { won: 0, drawn: 0, lost: 0 };
  const { players, piles } = program.model;
  const longest = piles && players.length > 1 ? LONGEST.match : LONGEST.game;
  for (let number = 0; number < games; number++) {
    const [game, seat] = [program.start({ seed: number + 1 }), players[number % players.length]];
    const side = sideOf(game, seat);
    const isDrawn = (): boolean =>
      game
        .actions()
        .some((action) => game.preview(action, () => game.result !== null && 'draw' in game.result));
    while (!game.result && game.history.length < longest && !isDrawn()) {
      const move = await (side.includes(game.turn ?? '') ? one : other)(game);
      if (move === undefined) break;
      const outcome = game.play(move);
      if (!outcome.ok) throw new Error(outcome.refusal.message);
    }
    const { result } = game;
    const winners = !result || 'draw' in result ? [] : (result.winners ?? [result.winner]);
    const ours = winners.filter((winner) => side.includes(winner)).length;
    score[
      ours === 0 && winners.length > 0 ? 'lost' : ours > 0 && ours === winners.length ? 'won' : 'drawn'
    ]++;
    onGame?.(game, score, seat);
  }
  return score;
}
