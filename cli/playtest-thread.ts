import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { Playtester } from '../index.ts';
import { compileQuietly } from './load-program.ts';
import type { PlayBatch, ThreadData } from './playtest-threads.ts';

/** A thread of `playout playtest`. */

const { names, options, sources } = workerData as ThreadData;
const { program } = await compileQuietly(names, options, sources);
let latest: { key: string; tester: Playtester } | undefined;

// Errors in the rules are the main thread's to report.
if (program && parentPort) {
  const play: PlayBatch = (plan, from, to) => {
    const key = JSON.stringify({ ...plan, learnt: undefined });
    if (latest?.key !== key) latest = { key, tester: new Playtester(program, plan) };
    return latest.tester.play(from, to);
  };
  expose(play, nodeEndpoint(parentPort));
}
