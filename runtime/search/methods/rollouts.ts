import { CHANCE_STATE } from '../../forms/layout.ts';
import { scramble } from '../../machine/chance.ts';
import { sharesOf, softmax, type Evaluation } from '../evaluation/evaluation.ts';
import type { Brief } from './thought.ts';

/** A rollout is judged after so many moves, if nothing has been drawn by then. */
const LONGEST = 120;
/** What each of its moves costs, beside the trials that the rules make. */
const WORK_A_MOVE = 0.5;

/**
 * Plays on at random after each of the `count` moves of the explorer's latest list, as far as the next draw of chance,
 * and has the evaluation judge what came of it: so a hand of cards is played out, and the rest of the match is not.
 * All the moves meet the same luck. Gives by index the mean chance of winning, for the player who is to decide.
 */
export function rollOut(evaluation: Evaluation, { explorer, budget }: Brief, count: number): Float64Array {
  const { machine, cells, players } = evaluation.ground;
  const [player, mark, salt] = [explorer.turn, explorer.mark(), explorer.random(2 ** 30)];
  const totals = new Float64Array(count);
  let rounds = 0;
  do {
    const course = scramble(salt + rounds++);
    for (let index = 0; index < count; index++) {
      machine.store.set(CHANCE_STATE, course);
      explorer.seed(course);
      explorer.play(index);
      let moves = 1;
      while (moves < LONGEST && cells[CHANCE_STATE] === course && !explorer.isOver && explorer.playRandom())
        moves++;
      const chances = explorer.isOver ? sharesOf(explorer.winners, players) : softmax(evaluation.scores());
      totals[index] += chances[player];
      budget.spend(moves * WORK_A_MOVE + evaluation.cost);
      explorer.rollback(mark);
    }
  } while (!budget.isSpent);
  return totals.map((total) => total / rounds);
}
