import { chooseMove, type Learnt } from '../../index.ts';
import type { FreeBoard } from './free-board.ts';
import { referenceMove, type Search, type Verdict } from './reference-bot.ts';
import type { Colour } from './sgf.ts';

const MOST_EFFORT = 1_000_000;

/** The move of the bot `best`, under the rules of the reference bot's playouts, so that it keeps its eyes. */
export function bestMove(board: FreeBoard, player: Colour, search: Search, learnt: Learnt): Verdict {
  const { playouts, komi, seed, seconds = Infinity } = search;
  const end = performance.now() + 1000 * seconds;
  const move = chooseMove(board.underPlayoutRules(player, komi), {
    bot: 'best',
    learnt,
    seed,
    effort: Math.min(playouts, MOST_EFFORT),
    shouldStop: () => performance.now() > end,
  });
  const square = move?.events[0].squares[0] ?? null;
  if (square === null || board.allows({ player, square })) return { square, nodes: 0, score: 0 };
  // Those rules know only simple ko.
  return referenceMove(board, player, { ...search, seconds: (end - performance.now()) / 1000 });
}
