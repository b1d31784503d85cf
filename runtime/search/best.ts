import type { Move } from '../game/events.ts';
import { Game } from '../game/game.ts';
import { below } from '../machine/chance.ts';
import { Budget } from './budget.ts';
import { Evaluation } from './evaluation/evaluation.ts';
import type { Learnt, Method } from './evaluation/learnt.ts';
import { Guesser } from './guesses/guesser.ts';
import { imagine } from './imagine.ts';
import { Deliberation, methodsFor } from './methods/methods.ts';
import type { Finding } from './methods/thought.ts';
import { derivedSeed } from './searcher.ts';

/** A search is spread over at most so many guesses at what is hidden, with at least so much work for each. */
export const GUESSES = { most: 16, work: 1500, workAMove: 1 };

/** How far a search has come. */
export interface Thinking {
  /** The text of the move that is best so far. */
  move: string;
  depth: number;
  nodes: number;
  /** In log odds, for the player who is to decide. */
  score: number;
  /** If the end is proved: the moves until then, those of all players, and negative if that player loses. */
  endsIn?: number;
}

export interface BestOptions {
  /** For this choice, and for the guesses, which are kept through a game. */
  seed: number;
  guessSeed: number;
  work: number;
  noise?: number;
  depth?: number;
  shouldStop?: () => boolean;
  onThinking?: (thinking: Thinking) => void;
}

/** By a move's text: how good it is, going only by what the player to decide can know. */
export function weighBest(game: Game, learnt: Learnt, options: BestOptions): Map<string, number> {
  const evaluation = Evaluation.of(Game.tableOf(game).engine, learnt);
  const methods = methodsFor(evaluation.survey);
  return weighBy(methods.includes(learnt.method) ? learnt.method : methods[0], game, evaluation, options);
}

/** The same, by a given method and with the weights that the evaluation has. */
export function weighBy(
  method: Method,
  game: Game,
  evaluation: Evaluation,
  options: BestOptions,
): Map<string, number> {
  const { seed, work, noise, depth, shouldStop, onThinking } = options;
  const { survey, ground } = evaluation;
  const { hides } = game.model;
  const thought = new Deliberation(evaluation, method, hides);
  const guesser = hides ? Guesser.of(game, options.guessSeed, survey) : undefined;
  const workAGuess = Math.max(GUESSES.work, GUESSES.workAMove * survey.branching);
  const guesses = hides ? Math.min(GUESSES.most, Math.ceil(work / workAGuess)) : 1;
  // Under a time limit nobody knows how many guesses there is time for, so the early ones get less.
  const shareOf = (guess: number): number =>
    hides && shouldStop ? Math.min(work / guesses, workAGuess * 1.3 ** guess) : work / guesses;
  for (let guess = 0; guess < guesses && (guess === 0 || !shouldStop?.()); guess++) {
    const world = guesser ? guesser.guess(guess, guess === 0 ? undefined : shouldStop) : game;
    if (!world) continue;
    imagine(world, derivedSeed(seed, guess), (explorer) => {
      const onDepth = (found: Finding): void =>
        onThinking?.({
          move: explorer.move(found.best).text,
          depth: found.depth,
          nodes: found.nodes,
          score: found.score,
          endsIn: found.endsIn,
        });
      const budget = new Budget(ground.machine.store, shareOf(guess), shouldStop);
      thought.weigh({ explorer, budget, noise, depth, onDepth });
    });
  }
  const weights = thought.weights();
  // One who plays alone would go round in circles, unless each time they try another way out.
  if (ground.players === 1)
    for (const text of Guesser.of(game, options.guessSeed, survey).witness.madeHere()) weights.delete(text);
  return weights;
}

/** The weightiest of some moves, or a random one if none was weighed. */
export function weightiest(
  moves: Move[],
  weights: Map<string, number>,
  seed: number,
  unweighed = -Infinity,
): Move {
  const weightOf = ({ text }: Move): number => weights.get(text) ?? unweighed;
  return moves.reduce(
    (one, other) => (weightOf(other) > weightOf(one) ? other : one),
    moves[below(seed, moves.length)],
  );
}
