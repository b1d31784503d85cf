import {
  searches,
  type Job,
  type SearchProgress,
  type Solution,
  type Verification,
  type VerifyOptions,
} from '../../../index.ts';
import type { Resumed } from '../../../protocols/session.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';

/** Milliseconds between reports of progress. */
const SLICE = 150;

/** A worker serves one search, and is then ended. */
let job: Job<Verification | Solution> | undefined;

function running(): NonNullable<typeof job> {
  if (!job) throw new Error('No search has begun.');
  return job;
}

export function verify(context: TextContext, options: VerifyOptions): void {
  job = searches.verify(programOf(context), options);
}

export function solve(context: TextContext, options: VerifyOptions, { moves, seed }: Resumed): void {
  const game = programOf(context).start({ position: options.position, seed });
  for (const move of moves) game.replay(move);
  job = searches.solve(game, options);
}

export function advance(_context: TextContext): { hasEnded: boolean; progress: SearchProgress } {
  return { hasEnded: running().advance(SLICE), progress: running().progress };
}

export function finish(_context: TextContext): Verification | Solution {
  return running().finish();
}
