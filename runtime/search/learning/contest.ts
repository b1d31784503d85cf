import type { Game } from '../../game/game.ts';
import { weighBy, weightiest } from '../best.ts';
import { sharesOf, type Evaluation } from '../evaluation/evaluation.ts';
import type { Method } from '../evaluation/learnt.ts';
import { isTree } from '../methods/methods.ts';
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

/**
 * Whether one method, taking each seat in turn with its partner's, beats another that has the rest. They do equal work,
 * and see only what their players do: a method that is best with all cards open may not be when it has to guess.
 */
export function prevails(challenger: Method, holder: Method, contest: Contest): boolean {
  const { evaluation, start, seed, workAMove: work, shouldStop } = contest;
  const { players, partners, machine } = evaluation.ground;
  let lead = 0;
  const playOut = (number: number, isChallenger: (player: number) => boolean): Float64Array => {
    const game = start.again({ seed: derivedSeed(seed, Math.floor(number / players)) });
    const guessSeed = derivedSeed(~seed, number);
    for (let made = 0; made < longestGame(evaluation.survey) && !game.result && !shouldStop?.(); made++) {
      const [moves, own] = [game.moves(), derivedSeed(guessSeed, made)];
      const method = isChallenger(game.model.players.indexOf(game.turn ?? '') + 1) ? challenger : holder;
      const weights =
        moves.length > 1
          ? weighBy(method, game, evaluation, { seed: own, guessSeed, work })
          : new Map<string, number>();
      if (moves.length === 0 || !game.play(weightiest(moves, weights, own)).ok) break;
    }
    return game.explore(({ winners }) => sharesOf(winners, players));
  };
  const play: typeof playOut = (...args) => machine.legality.hastily(() => playOut(...args));
  for (let number = 0; number < CONTEST_GAMES && !shouldStop?.(); number++) {
    const seat = 1 + (number % players);
    const share = play(number, (player) => player === seat || player === partners[seat])[seat];
    lead += share - (players > 1 ? 1 / players : play(number, () => false)[seat]);
    if (seat === players && Math.abs(lead) >= LEAD.toEnd) break;
  }
  return lead >= (isTree(challenger) && !isTree(holder) ? LEAD.forTree : LEAD.toWin);
}
