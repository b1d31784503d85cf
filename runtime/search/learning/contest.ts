import type { Game } from '../../game/game.ts';
import { Budget } from '../budget.ts';
import { sharesOf, type Evaluation } from '../evaluation/evaluation.ts';
import type { Method } from '../evaluation/learnt.ts';
import { Deliberation, isTree } from '../methods/methods.ts';
import { derivedSeed } from '../searcher.ts';
import { longestGame } from './self-play.ts';

export const CONTEST_GAMES = 16;
/**
 * How far above an even share a challenger must score, in games, and at what lead a contest ends early. Tree search needs
 * less against the others, since it gains more than they do from the longer time of real play.
 */
const LEAD = { toWin: 1.5, forTree: 0.5, toEnd: 3 };

export interface Contest {
  evaluation: Evaluation;
  /** Each game starts as this one did. */
  start: Game;
  seed: number;
  workAMove: number;
  shouldStop?: () => boolean;
}

/** Whether one method, taking each seat in turn, beats another that has the rest. They do equal work. */
export function prevails(challenger: Method, holder: Method, contest: Contest): boolean {
  const { evaluation, start, seed, workAMove, shouldStop } = contest;
  const { players, machine } = evaluation.ground;
  let lead = 0;
  const play = (number: number, isChallenger: (player: number) => boolean): Float64Array =>
    start.again({ seed: derivedSeed(seed, Math.floor(number / players)) }).explore((explorer) => {
      explorer.seed(derivedSeed(~seed, number));
      for (
        let made = 0;
        made < longestGame(evaluation.survey) && !explorer.isOver && !shouldStop?.();
        made++
      ) {
        const thought = new Deliberation(
          evaluation,
          isChallenger(explorer.turn) ? challenger : holder,
          false,
        );
        thought.weigh({ explorer, budget: new Budget(machine.store, workAMove) });
        const weights = thought.weights();
        const ranks = Array.from(
          { length: explorer.list() },
          (_, at) => weights.get(explorer.move(at).text) ?? -Infinity,
        );
        if (ranks.length === 0) break;
        explorer.play(ranks.indexOf(Math.max(...ranks)));
        explorer.unlist();
      }
      return sharesOf(explorer.winners, players);
    });
  for (let number = 0; number < CONTEST_GAMES && !shouldStop?.(); number++) {
    const seat = 1 + (number % players);
    const share = play(number, (player) => player === seat)[seat];
    lead += share - (players > 1 ? 1 / players : play(number, () => false)[seat]);
    if (seat === players && Math.abs(lead) >= LEAD.toEnd) break;
  }
  return lead >= (isTree(challenger) && !isTree(holder) ? LEAD.forTree : LEAD.toWin);
}
