import { nameKey } from '../../charts/model/names.ts';
import type { Game } from '../game/game.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { DEFAULT_EFFORT, type BotName } from './bot-names.ts';
import type { Learnt } from './evaluation/learnt.ts';
import { checkBot, checkCount } from './bots.ts';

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
  /** By player: an effort of their own. */
  efforts?: Readonly<Record<string, number>>;
  /** What `best` plays by. Without it, each thread begins with the same short training. */
  learnt?: Learnt;
  /** A game that is still on after so many moves is unfinished. */
  maxMoves?: number;
}

/** A playtest's options with nothing left to chance or to defaults, so that any thread can play any of its games. */
export type PlaytestPlan = Required<Omit<PlaytestOptions, 'position' | 'bot' | 'efforts' | 'learnt'>> &
  Pick<PlaytestOptions, 'position' | 'efforts' | 'learnt'>;

/** All that is needed to share a playtest out and report on it, as plain data. */
export interface PlaytestOutline {
  plan: PlaytestPlan;
  players: string[];
  /** Who is to decide at the start. */
  first: string;
  /** By chart. `isOfAction`: it is an action, or only actions set it off. */
  rules: { name: string; isOfAction: boolean }[];
  /** The legal moves are counted in the first `games` games, at one position in every `stride`. */
  sample: { games: number; stride: number };
}

/** The game is one that was started with these options. Throws a `PlayoutError` for a bad one. */
export function planOf({ model: { players }, seed }: Game, options: PlaytestOptions): PlaytestPlan {
  const { games = DEFAULT_GAMES, learnt, bot = 'random', effort = DEFAULT_EFFORT, position } = options;
  if (players.length === 0)
    throw new PlayoutError('A playtest needs a game, and these rules have no players.');
  const byPlayer = <Each>(given: Readonly<Record<string, Each>> = {}): [string, Each][] =>
    Object.entries(given).map(([name, own]) => {
      const player = players.find((each) => nameKey(each) === nameKey(name));
      if (player === undefined)
        throw new PlayoutError(`There is no player "${name}". The players are ${players.join(', ')}.`);
      return [player, own];
    });
  const chosen = new Map([...players.map((player) => [player, bot] as const), ...byPlayer(options.bots)]);
  const efforts = byPlayer(options.efforts);
  for (const [, own] of efforts) checkBot('best', own);
  for (const each of chosen.values()) checkBot(each, effort);
  const bots = Object.fromEntries(chosen);
  const { maxMoves = DEFAULT_MAX_MOVES[isAllRandom(bots) ? 'random' : 'mcts'] } = options;
  checkCount('The number of games', games, MOST_GAMES);
  checkCount('The most moves in a game', maxMoves, LONGEST_GAME);
  return {
    games,
    seed,
    position,
    bots,
    effort,
    maxMoves,
    ...(efforts.length > 0 && { efforts: Object.fromEntries(efforts) }),
    ...(learnt && { learnt }),
  };
}

export function isAllRandom(bots: PlaytestPlan['bots']): boolean {
  return Object.values(bots).every((bot) => bot === 'random');
}
