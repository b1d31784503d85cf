import { parentPort, workerData } from 'node:worker_threads';
import { Playtester } from '../index.ts';
import { compileQuietly } from './load-program.ts';
import type { Batch, ThreadData } from './playtest-threads.ts';

/** A thread of `playout playtest`. It says when it is ready, and then answers each batch with its tally. */

const { names, options, sources } = workerData as ThreadData;
const { program } = await compileQuietly(names, options, sources);
let tester: Playtester | undefined;

// Errors in the rules are the main thread's to report.
if (program) {
  parentPort?.on('message', ({ plan, from, to }: Batch) =>
    parentPort?.postMessage((tester ??= new Playtester(program, plan)).play(from, to)),
  );
  parentPort?.postMessage('ready');
}
