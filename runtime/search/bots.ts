import { CHANCE, type Analysis } from '../../charts/footprint.ts';
import { below } from '../chance.ts';
import type { GameEvent, Move } from '../events.ts';
import type { Game } from '../game.ts';
import { PlayoutError } from '../playout-error.ts';
import { derivedSeed, Searcher, textOf } from './searcher.ts';

/** `random` picks uniformly among the legal moves. `mcts` is Monte Carlo tree search. */
export const BOTS = ['random', 'mcts'] as const;
export type BotName = (typeof BOTS)[number];

export const DEFAULT_EFFORT = 500;
const MOST_EFFORT = 1_000_000;

export interface BotOptions {
  /** `mcts` unless given. */
  bot?: BotName;
  /** The game's own unless given. One seed serves a whole game. */
  seed?: number;
  /** The playouts that tree search spends on a choice. */
  effort?: number;
  /** Asked at least once in each playout, as for a time limit. */
  shouldStop?: () => boolean;
}

export function hasChance({ footprints }: Analysis): boolean {
  return footprints.some(({ reads }) => reads.has(CHANCE));
}

/** Throws a `PlayoutError` unless `value` is a whole number from 1 to `most`. */
export function checkCount(what: string, value: number, most: number): void {
  if (!Number.isInteger(value) || value < 1 || value > most)
    throw new PlayoutError(`${what} is a whole number from 1 to ${most.toLocaleString('en')}.`);
}

export function checkBot(bot: BotName, effort: number): void {
  if (!BOTS.includes(bot))
    throw new PlayoutError(`There is no bot "${bot}". The bots are ${BOTS.join(' and ')}.`);
  checkCount('The effort', effort, MOST_EFFORT);
}

/** One of `game.moves()`, for the player to move, or nothing if there is none. The game is left as it is. */
export function chooseMove(game: Game, options: BotOptions = {}): Move | undefined {
  const { bot = 'mcts', effort = DEFAULT_EFFORT, shouldStop } = options;
  checkBot(bot, effort);
  const seed = derivedSeed(options.seed ?? game.seed, game.history.length);
  const moves = game.moves();
  if (bot === 'random' || moves.length <= 1) return moves[below(seed, moves.length)];

  const { pending } = game;
  const searcher = new Searcher(pending.length > 0 ? beforePending(game) : game, {
    seed,
    effort,
    shouldStop,
  });
  let open = moves.map((move) => ({ move, events: [...pending, ...move.events] }));
  for (let step = pending.length; open.length > 1 && step < open[0].events.length; step++) {
    // The legal moves betray what chance will do within them, so each step is settled before the next is looked at.
    const choiceOf = ({ events }: { events: GameEvent[] }): string =>
      textOf(events.slice(step, searcher.hasChance ? step + 1 : undefined));
    const choices = [...new Set(open.map(choiceOf))];
    if (choices.length === 1) continue;
    const weights = new Map<string, number>();
    for (const { move, weight } of searcher.weigh(open[0].events.slice(0, step)))
      weights.set(choiceOf(move), (weights.get(choiceOf(move)) ?? 0) + weight);
    const weightOf = (choice: string): number => weights.get(choice) ?? 0;
    const best = choices.reduce(
      (one, other) => (weightOf(other) > weightOf(one) ? other : one),
      choices[below(seed, choices.length)],
    );
    open = open.filter((each) => choiceOf(each) === best);
  }
  return open[0].move;
}

/** A copy of the game from before the move that is half made. */
function beforePending(game: Game): Game {
  const copy = game.again({ seed: game.seed });
  for (const move of game.save().moves.slice(0, -1)) copy.replay(move);
  return copy;
}
