import { nameKey } from '../../charts/model/names.ts';
import type { Game } from '../game/game.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { checkBot, checkCount, DEFAULT_EFFORT, type BotName } from './bots.ts';

const MOST_GAMES = 1_000_000_000;
const LONGEST_GAME = 1_000_000;

const DEFAULT_GAMES = 1000;
/** Where a game is cut off. A search for each move would make a game that never ends far dearer. */
const DEFAULT_MAX_MOVES = { random: 10_000, mcts: 1000 };

export interface PlaytestOptions {
  games?: number;
  /** Fixes every game. Without one, a seed is drawn. */
  seed?: number;
  position?: string;
  /** The bot of every player that `bots` does not name: `random` unless given. */
  bot?: BotName;
  bots?: Readonly<Record<string, BotName>>;
  effort?: number;
  /** A game that is still on after so many moves is unfinished. */
  maxMoves?: number;
}

/** A playtest's options with nothing left to chance or to defaults, so that any thread can play any of its games. */
export type PlaytestPlan = Required<Omit<PlaytestOptions, 'position' | 'bot'>> &
  Pick<PlaytestOptions, 'position'>;

/** All that is needed to share a playtest out and report on it, as plain data. */
export interface PlaytestOutline {
  plan: PlaytestPlan;
  players: string[];
  /** By chart. `isOfAction`: it is an action, or only actions set it off. */
  rules: { name: string; isOfAction: boolean }[];
  /** The legal moves are counted in the first `games` games, at one position in every `stride`. */
  sample: { games: number; stride: number };
}

/** The game is one that was started with these options. Throws a `PlayoutError` for a bad one. */
export function planOf({ model: { players }, seed }: Game, options: PlaytestOptions): PlaytestPlan {
  const { games = DEFAULT_GAMES, bot = 'random', effort = DEFAULT_EFFORT, position } = options;
  if (players.length === 0)
    throw new PlayoutError('A playtest needs a game, and these rules have no players.');
  const chosen = new Map(players.map((player) => [player, bot]));
  for (const [name, own] of Object.entries(options.bots ?? {})) {
    const player = players.find((each) => nameKey(each) === nameKey(name));
    if (player === undefined)
      throw new PlayoutError(`There is no player "${name}". The players are ${players.join(', ')}.`);
    chosen.set(player, own);
  }
  for (const each of chosen.values()) checkBot(each, effort);
  const bots = Object.fromEntries(chosen);
  const { maxMoves = DEFAULT_MAX_MOVES[isAllRandom(bots) ? 'random' : 'mcts'] } = options;
  checkCount('The number of games', games, MOST_GAMES);
  checkCount('The most moves in a game', maxMoves, LONGEST_GAME);
  return { games, seed, position, bots, effort, maxMoves };
}

export function isAllRandom(bots: PlaytestPlan['bots']): boolean {
  return Object.values(bots).every((bot) => bot === 'random');
}
