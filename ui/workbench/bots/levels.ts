import type { BotName } from '../../../index.ts';

/** A bot stops at `effort` playouts or after `seconds`, whichever comes first. */
export interface Level {
  title: string;
  bot: BotName;
  effort?: number;
  seconds: number;
}

export const LEVELS: readonly Level[] = [
  { title: 'Random bot', bot: 'random', seconds: 0 },
  { title: 'Search bot', bot: 'mcts', seconds: 1.5 },
  { title: 'Deep search bot', bot: 'mcts', effort: 200_000, seconds: 5 },
];
