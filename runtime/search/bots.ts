import { type Analysis } from '../../charts/analysis/footprint.ts';
import { CHANCE } from '../../charts/model/meanings.ts';
import { listed } from '../../charts/model/names.ts';
import { below } from '../machine/chance.ts';
import type { Move } from '../game/events.ts';
import type { Game } from '../game/game.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { weighBest, weightiest, type Thinking } from './best.ts';
import { BOTS, DEFAULT_EFFORT, MOST_EFFORT, WORK_AN_EFFORT, type BotName } from './bot-names.ts';
import type { Learnt } from './evaluation/learnt.ts';
import { learntShortly } from './learning/train.ts';
import { derivedSeed, Searcher } from './searcher.ts';

export interface BotOptions {
  /** `mcts` unless given. */
  bot?: BotName;
  /** The game's own unless given. One seed serves a whole game. */
  seed?: number;
  /** How much is spent on a choice: for `mcts`, the playouts. With a `shouldStop`, that of `best` may be `Infinity`. */
  effort?: number;
  /** Asked often during the search, as for a time limit. */
  shouldStop?: () => boolean;
  /** For `best`: what `train` gave. Without it, the program's first choice begins with a short training. */
  learnt?: Learnt;
  /** For `best`: the most, in log odds, by which it misjudges a position. It makes a weaker opponent. */
  noise?: number;
  /** For `best`: the most moves to look ahead. */
  depth?: number;
  /** For `best`: is told whenever it has looked one move further. */
  onThinking?: (thinking: Thinking) => void;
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
    throw new PlayoutError(`There is no bot "${bot}". The bots are ${listed([...BOTS], 'and')}.`);
  checkCount('The effort', effort, MOST_EFFORT);
}

/** One of `game.moves()`, for the player who is to decide, or nothing if there is none. The game is left as it is. */
export function chooseMove(game: Game, options: BotOptions = {}): Move | undefined {
  const { bot = 'mcts', effort = DEFAULT_EFFORT, shouldStop } = options;
  checkBot(bot, effort === Infinity && shouldStop && bot === 'best' ? 1 : effort);
  const seed = derivedSeed(options.seed ?? game.seed, game.history.length + (game.pending.length << 20));
  const moves = game.moves();
  if (bot === 'random' || moves.length <= 1) return moves[below(seed, moves.length)];
  if (bot === 'mcts')
    return weightiest(moves, new Searcher(game, { seed, effort, shouldStop }).weigh(), seed, 0);
  const weights = weighBest(game, options.learnt ?? learntShortly(game), {
    ...options,
    seed,
    guessSeed: options.seed ?? game.seed,
    work: effort * WORK_AN_EFFORT,
  });
  return weightiest(moves, weights, seed);
}
