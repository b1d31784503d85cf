import type { BotName, LevelName } from '../../../index.ts';

/** A bot stops at its effort or after `seconds`, whichever comes first. */
export interface Level {
  title: string;
  bot: BotName;
  /** For `best`, in the place of an effort. */
  name?: LevelName;
  effort?: number;
  seconds: number;
}

export const HINT: Level = { title: 'Hint', bot: 'best', name: 'strongest', seconds: 1 };

export const LEVELS: readonly Level[] = [
  { title: 'Random bot', bot: 'random', seconds: 0 },
  { title: 'Beginner bot', bot: 'best', name: 'beginner', seconds: 1 },
  { title: 'Casual bot', bot: 'best', name: 'casual', seconds: 1 },
  { title: 'Club bot', bot: 'best', name: 'club', seconds: 1.5 },
  { title: 'Strongest bot', bot: 'best', name: 'strongest', seconds: 2 },
  { title: 'Search bot', bot: 'mcts', seconds: 1.5 },
  { title: 'Deep search bot', bot: 'mcts', effort: 200_000, seconds: 5 },
];
