import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { PlayoutError, type PlaytestPlan, type PlaytestWorker, type Source, type Tally } from '../index.ts';
import type { ProgramOptions } from './options.ts';

export interface ThreadData {
  names: string[];
  options: ProgramOptions;
  sources: Source[];
}

export interface Batch {
  plan: PlaytestPlan;
  from: number;
  to: number;
}

/** The other threads of a playtest. They start at once, and compile the rules while this one does. */
export class PlaytestThreads {
  private readonly threads: { worker: Worker; answers: AsyncIterator<Tally[]> }[];

  constructor(count: number, workerData: ThreadData) {
    this.threads = Array.from({ length: count }, () => {
      const worker = new Worker(new URL('./playtest-thread.js', import.meta.url), { workerData });
      return { worker, answers: on(worker, 'message') };
    });
  }

  /** Each is ready when its thread is. */
  workers(plan: PlaytestPlan): Promise<PlaytestWorker>[] {
    return this.threads.map(async ({ worker, answers }): Promise<PlaytestWorker> => {
      // After a failure there are no more answers, but the playtest has ended by then.
      const answer = (): Promise<Tally> => answers.next().then(({ value }) => value[0], rethrow);
      await answer();
      return (from, to) => {
        worker.postMessage({ plan, from, to } satisfies Batch);
        return answer();
      };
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
