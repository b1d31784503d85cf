import type { FromWorker, Progress, Requests, Rules, ToWorker } from '../../protocols/session.ts';
import type { Ask, TextContext } from './queries.ts';

/** How long a worker may leave a request unanswered, in seconds. */
const PATIENCE = 10;

/** The worker was given up, with all that it had been asked. */
export class WorkerLost extends Error {
  /** Whether this request was only waiting behind the one that hung. */
  wasQueued = false;
}

interface Listeners {
  progress?(progress: Progress): void;
  /** The next request will go to a new worker. */
  lost?(): void;
}

/** Requests to a worker, which is started when first needed and replaced if it hangs. */
export class Channel {
  private readonly listeners: Listeners;
  private readonly patience: number;
  private readonly waiting = new Map<
    number,
    { resolve(answer: unknown): void; reject(error: Error): void }
  >();
  private worker: Worker | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private count = 0;

  constructor(listeners: Listeners = {}, patience = PATIENCE) {
    this.patience = patience;
    this.listeners = listeners;
  }

  request<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    return new Promise((resolve, reject) => {
      const message: ToWorker = { id: ++this.count, name, args };
      (this.worker ??= this.start()).postMessage(message);
      this.waiting.set(message.id, { resolve, reject });
      if (this.waiting.size === 1) this.watch();
    });
  }

  /** `Module` is the type of `queries.ts` in the folder `view`. Each question is about the `rules` as they then are. */
  textQueries<Module>(view: string, rules: () => Rules): Ask<Module, TextContext> {
    const ask = (name: string, ...args: unknown[]): Promise<unknown> =>
      this.request('askText', rules(), view, name, args);
    return ask as Ask<Module, TextContext>;
  }

  /** Ends the worker. What it was still being asked is never answered. */
  close(): void {
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<FromWorker[]>) => {
      for (const message of data) this.receive(message);
    });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.giveUp('The part of the page that runs the rules has failed. Reload the page.');
    });
    return worker;
  }

  private receive(message: FromWorker): void {
    if (!('id' in message)) return this.listeners.progress?.(message);
    const asker = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    this.watch();
    if ('error' in message) asker?.reject(new Error(message.error));
    else asker?.resolve(message.answer);
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.waiting.size === 0 || this.patience === Infinity) return;
    this.watchdog = setTimeout(
      () => this.giveUp(`The rules were still busy after ${this.patience} seconds, and were stopped.`),
      this.patience * 1000,
    );
  }

  private giveUp(reason: string): void {
    for (const [place, asker] of [...this.waiting.values()].entries())
      asker.reject(Object.assign(new WorkerLost(reason), { wasQueued: place > 0 }));
    this.close();
    this.listeners.lost?.();
  }
}
