import type { FreeBoard } from './free-board.ts';
import { MOVES_FOR_EACH_POINT } from './reference-bot.ts';
import type { Colour } from './sgf.ts';

export const STATUSES = ['alive', 'dead', 'seki'] as const;

/** Half with each colour to move. */
const PLAYOUTS = 400;
/** A group is dead if it ends up the other colour's in more than this share of the playouts. */
const DEAD_SHARE = 0.5;

function groupsOf(board: FreeBoard): string[][] {
  const left = new Set(board.stones.keys());
  return [...left].flatMap((first) => {
    if (!left.has(first)) return [];
    const group = board.groupOf(first);
    for (const point of group) left.delete(point);
    return [group];
  });
}

/** For each of these stones, the share of the playouts at whose end its point counts for the other colour. */
function lossRates(board: FreeBoard, stones: string[], seed: number): number[] {
  const owners = board.stones;
  const losses = stones.map(() => 0);
  for (const toPlay of ['Black', 'White'] satisfies Colour[]) {
    board.underPlayoutRules(toPlay, 0).explore((explorer) => {
      const areLost = stones.map((point) =>
        explorer.question(`${point} counts for ${owners.get(point) === 'Black' ? 'White' : 'Black'}`),
      );
      const [root, longest] = [explorer.mark(), MOVES_FOR_EACH_POINT * board.points.length];
      explorer.seed(seed);
      for (let playout = 0; playout < PLAYOUTS / 2; playout++) {
        for (let moves = 0; moves < longest && !explorer.isOver && explorer.playRandom();) moves++;
        for (const [index, isLost] of areLost.entries()) losses[index] += Number(isLost());
        explorer.rollback(root);
      }
    });
  }
  return losses.map((count) => count / PLAYOUTS);
}

/**
 * The groups by what becomes of them in playouts, unless the dead stones are already declared.
 * Playouts break a seki either way, so its groups come out as alive.
 */
export function groupsByStatus(
  board: FreeBoard,
  seed: number,
): Record<(typeof STATUSES)[number], string[][]> {
  const groups = groupsOf(board);
  const firsts = groups.map(([first]) => first);
  const rates = board.dead
    ? firsts.map((first) => Number(board.dead?.includes(first)))
    : lossRates(board, firsts, seed);
  return {
    alive: groups.filter((_, index) => rates[index] <= DEAD_SHARE),
    dead: groups.filter((_, index) => rates[index] > DEAD_SHARE),
    seki: [],
  };
}
