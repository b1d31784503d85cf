import {
  PlayoutError,
  searches,
  type Job,
  type Round,
  type SearchProgress,
  type Solution,
  type Synthesis,
  type Verification,
  type VerifyOptions,
} from '../../../index.ts';
import type { Resumed } from '../../../protocols/session.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';
import { controlOf } from './controller.ts';

/** Milliseconds between reports of progress. */
const SLICE = 150;

/** A worker serves one search, and is then ended. */
let job: Job<Verification | Solution | Synthesis> | undefined;
let duelOf: Synthesis['duel'];

export type Answer = Verification | Solution | Omit<Synthesis, 'controller' | 'duel'>;

function running(): NonNullable<typeof job> {
  if (!job) throw new Error('No search has begun.');
  return job;
}

export function verify(context: TextContext, options: VerifyOptions, isControlled: boolean): void {
  const program = programOf(context);
  const { controller, uncontrolled } = isControlled ? controlOf(program, options) : {};
  if (uncontrolled) throw new PlayoutError(uncontrolled);
  job = searches.verify(program, { ...options, strategy: controller });
}

export function synthesize(context: TextContext, options: VerifyOptions): void {
  job = searches.synthesize(programOf(context), options);
}

export function duel(_context: TextContext, choices: number[]): Round {
  if (!duelOf) throw new Error('The environment has no winning strategy.');
  return duelOf(choices);
}

export function solve(context: TextContext, options: VerifyOptions, { moves, seed }: Resumed): void {
  const game = programOf(context).start({ position: options.position, seed });
  for (const move of moves) game.replay(move);
  job = searches.solve(game, options);
}

export function advance(_context: TextContext): { hasEnded: boolean; progress: SearchProgress } {
  return { hasEnded: running().advance(SLICE), progress: running().progress };
}

export function finish(_context: TextContext): Answer {
  const found = running().finish();
  if (!('realizable' in found)) return found;
  const { controller: _, duel: playable, ...plain } = found;
  duelOf = playable;
  return plain;
}
