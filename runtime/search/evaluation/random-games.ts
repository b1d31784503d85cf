import type { Engine } from '../../game/engine.ts';
import { Table } from '../../game/table.ts';
import { Budget } from '../budget.ts';
import { Explorer } from '../explorer.ts';

const MOST = { games: 24, moves: 250, work: 40_000 };

/**
 * Plays a few random games from the rules' own start, always the same ones, so that what is seen in them says nothing
 * of any game in progress. `visit` is given each position with its moves listed, and the index of the one to come.
 * Gives the number of games.
 */
export function visitRandomGames(
  engine: Engine,
  visit: (explorer: Explorer, count: number, next: number) => void,
): number {
  let [left, game] = [MOST.work, 0];
  for (; game < MOST.games && left > 0; game++) {
    const table = new Table(engine, 'oldest');
    const play = (): void => {
      table.begin(game, false);
      const explorer = new Explorer(table);
      explorer.seed(game);
      for (let made = 0; made < MOST.moves && left > 0 && !explorer.isOver; made++) {
        const budget = new Budget(engine.machine.store, left);
        const count = explorer.list();
        if (count === 0) break;
        budget.listed(count);
        left -= 1 + budget.spent;
        const [mark, next] = [explorer.mark(), explorer.random(count)];
        visit(explorer, count, next);
        explorer.rollback(mark);
        explorer.play(next);
        explorer.unlist();
      }
    };
    table.use(() => engine.machine.legality.hastily(play));
  }
  return game;
}
