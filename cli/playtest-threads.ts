import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { PlayoutError, type PlaytestPlan, type PlaytestWorker, type Source, type Tally } from '../index.ts';
import type { ProgramOptions } from './options.ts';

export interface ThreadData {
  names: string[];
  options: ProgramOptions;
  sources: Source[];
}

export type PlayBatch = (plan: PlaytestPlan, from: number, to: number) => Tally;

/** The other threads of a playtest. They start at once, and compile the rules while this one does. */
export class PlaytestThreads {
  private readonly threads: { worker: Worker; crash: Promise<Error[]> }[];

  constructor(count: number, workerData: ThreadData) {
    this.threads = Array.from({ length: count }, () => {
      const worker = new Worker(new URL('./playtest-thread.js', import.meta.url), { workerData });
      return { worker, crash: once(worker, 'error') };
    });
  }

  /** Each is ready when its thread has answered an empty batch. */
  workers(plan: PlaytestPlan): Promise<PlaytestWorker>[] {
    return this.threads.map(async ({ worker, crash }) => {
      const remote = wrap<PlayBatch>(nodeEndpoint(worker));
      const play: PlaytestWorker = (from, to) =>
        Promise.race([remote(plan, from, to).catch(rethrow), crash.then(([error]) => rethrow(error))]);
      await play(0, 0);
      return play;
    });
  }

  async stop(): Promise<void> {
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }
}

/** An error loses its class between threads. */
function rethrow(error: Error): never {
  throw error.name === 'PlayoutError' ? new PlayoutError(error.message) : error;
}
