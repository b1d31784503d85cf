/** Apart from the bots' code, so that a page can name them without loading it. */

/** `random` picks uniformly among the legal moves, `mcts` is Monte Carlo tree search, and `best` is what training found strongest. */
export const BOTS = ['random', 'mcts', 'best'] as const;
export type BotName = (typeof BOTS)[number];

export const DEFAULT_EFFORT = 500;
export const MOST_EFFORT = 1_000_000;
/** The work that `best` does for each unit of effort, so that it takes about as long as `mcts`. */
export const WORK_AN_EFFORT = 50;

/** Options by which `best` plays from badly to as well as it can. The strongest needs a `shouldStop`. */
export const LEVELS = {
  beginner: { effort: 2, depth: 1, noise: 2.5 },
  casual: { effort: 20, depth: 2, noise: 0.8 },
  club: { effort: 300, noise: 0.25 },
  strongest: { effort: Infinity },
} as const;
export type LevelName = keyof typeof LEVELS;

/** How many games the command and the workbench play with `best` unless told, since each takes seconds. */
export const GAMES_WITH_BEST = 100;
