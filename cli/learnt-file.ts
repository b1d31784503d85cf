import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundled } from '../games/index.ts';
import { PlayoutError, train, type Learnt, type Program } from '../index.ts';
import { checkLearnt } from '../internal.ts';
import { reading } from '../server/rule-files.ts';
import type { ProgramOptions } from './options.ts';
import { bundledIn, placesOf } from './read-sources.ts';

export interface LearntOptions extends ProgramOptions {
  learnt?: string;
}

/** Where what is learnt of PROGRAM… is kept: with the last of its words. */
export function learntPath(names: readonly string[], { learnt }: LearntOptions): string {
  const [{ kind, name }] = placesOf(names.slice(-1));
  return (
    learnt ?? (kind === 'folder' ? join(name, 'learnt.json') : `${name.replace(/\.lsc$/, '')}.learnt.json`)
  );
}

export function readLearnt(path: string): Learnt {
  const text = reading(path, () => readFileSync(path, 'utf8'));
  try {
    const learnt: unknown = JSON.parse(text);
    checkLearnt(learnt);
    return learnt;
  } catch {
    throw new PlayoutError(`"${path}" is not what "playout train" writes.`);
  }
}

export function shippedFor(names: readonly string[]): Learnt | undefined {
  return bundled.get(bundledIn(names) ?? '')?.learnt;
}

/** What `best` is to play by: what was kept, or else what a bundled game ships, which a variant first adapts. */
export function learntFor(
  names: readonly string[],
  options: LearntOptions,
  program: Program,
  tell: (text: string) => void,
): Learnt {
  const path = learntPath(names, options);
  if (options.learnt !== undefined || existsSync(path)) {
    tell(`Playing by what was learnt in ${path}.`);
    return readLearnt(path);
  }
  const from = shippedFor(names);
  if (from && names.length === 1 && !options.without && !options.set) return from;
  tell('Learning these rules for a few seconds. "playout train" learns for longer, and keeps it.');
  return train(program, { from, position: options.position });
}
