import { searches, type Program, type Synthesis } from '../../../index.ts';
import { noControllerText } from '../../../protocols/search-text.ts';
import type { Rules } from '../../../protocols/session.ts';

/** Milliseconds. The game's worker is given up if it is silent for ten seconds. */
const LONGEST = 5000;
const MEGABYTES = 256;

export interface Control extends Pick<Synthesis, 'controller'> {
  /** Why there is none. */
  uncontrolled?: string;
}

/** The controller is made again for each change to the rules, since it fits no others. */
export function controlOf(program: Program, { position, seed }: Pick<Rules, 'position' | 'seed'>): Control {
  const job = searches.synthesize(program, { position, seed, memory: MEGABYTES });
  for (const end = Date.now() + LONGEST; Date.now() < end && !job.advance(end - Date.now()););
  const found = job.finish();
  return found.controller ? { controller: found.controller } : { uncontrolled: noControllerText(found) };
}
