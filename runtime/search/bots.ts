import { type Analysis } from '../../charts/analysis/footprint.ts';
import { CHANCE } from '../../charts/model/meanings.ts';
import { below } from '../machine/chance.ts';
import type { Move } from '../game/events.ts';
import type { Game } from '../game/game.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { derivedSeed, Searcher } from './searcher.ts';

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

/** One of `game.moves()`, for the player who is to decide, or nothing if there is none. The game is left as it is. */
export function chooseMove(game: Game, options: BotOptions = {}): Move | undefined {
  const { bot = 'mcts', effort = DEFAULT_EFFORT, shouldStop } = options;
  checkBot(bot, effort);
  const seed = derivedSeed(options.seed ?? game.seed, game.history.length + (game.pending.length << 20));
  const moves = game.moves();
  if (bot === 'random' || moves.length <= 1) return moves[below(seed, moves.length)];
  const weights = new Searcher(game, { seed, effort, shouldStop }).weigh();
  const weightOf = ({ text }: Move): number => weights.get(text) ?? 0;
  return moves.reduce(
    (one, other) => (weightOf(other) > weightOf(one) ? other : one),
    moves[below(seed, moves.length)],
  );
}
