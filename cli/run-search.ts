import { setImmediate } from 'node:timers/promises';
import type { Job, SearchOptions } from '../index.ts';
import { progressText, loopText } from '../protocols/search-text.ts';
import type { ProgramOptions } from './options.ts';
import { Progress } from './progress.ts';

/** Milliseconds between looks at the clock and the keyboard. */
const SLICE = 100;

export interface SearchFlags extends ProgramOptions, SearchOptions {
  seconds?: number;
}

export function runSearch<Answer>(job: Job<Answer>, { seconds }: SearchFlags): Promise<Answer> {
  return runJob(job, () => progressText(job.progress), seconds);
}

/** Runs a job and shows its `standing`. Ctrl+C ends it early, as the time does, with what it has found. */
export async function runJob<Answer>(
  job: Omit<Job<Answer>, 'progress'>,
  standing: () => string,
  seconds = Infinity,
): Promise<Answer> {
  const progress = new Progress();
  let end = performance.now() + seconds * 1000;
  const interrupt = (): void => void (end = 0);
  process.once('SIGINT', interrupt);
  try {
    while (performance.now() < end && !job.advance(SLICE)) {
      progress.update(standing);
      await setImmediate();
    }
  } finally {
    process.off('SIGINT', interrupt);
    progress.clear();
  }
  return job.finish();
}

/** A trace under a heading, indented as `run` still reads it. */
export function traceLines(trace: string[], loop?: string[]): string[] {
  return (loop ? [...trace, `// ${loopText(loop)}`, ...loop] : trace).map((line) => `    ${line}`);
}

/** The form that `game.replay` takes is for the library: a script has the lines. */
export function withoutReplay(found: object): object {
  return { ...found, replay: undefined };
}
