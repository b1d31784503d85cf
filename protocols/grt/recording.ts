import type { Exchange } from './suite.ts';

/** What `playout regress` and its page say to each other. */

export const RECORDING_URL = 'recording.json';
/** POST a `Vect_demand` or an `Action_board` here, to get an `Answer`. */
export const ASK_URL = 'ask';
export const SUITE_URL = 'suite.grt';

export interface Recording {
  command: string;
  keys: string[];
  actions: string[];
  /** How many exchanges there have been, and the last few of them. */
  length: number;
  latest: Exchange[];
  /** Why the board is gone. */
  failure?: string;
}

export type Answer = Recording & Pick<Exchange, 'reply'>;
