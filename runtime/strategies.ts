import { below, nextState } from './chance.ts';
import type { Choice, Encoded } from './events.ts';
import { PlayoutError } from './playout-error.ts';
import { UNDECIDED, type Chooser, type Scheduler } from './scheduler.ts';

/**
 * Which enabled message the system sends next. A function is given two or more choices, oldest first, and
 * returns the index of one. `interactive` stops and waits for `game.choose`.
 */
export type Strategy = 'oldest' | 'random' | 'interactive' | ((choices: Choice[]) => number);

export interface Request extends Encoded {
  copy: number;
  /** Its place among all requests, equal ones included. */
  ordinal: number;
  /** The site that blocks it, or 0. */
  site: number;
}

/** Is told of a transaction step by step. */
export interface Watcher {
  offer: string | null;
  /** `choices` fills as they are made. */
  begin(choices: number[]): void;
  pause(): void;
  closed(chart: number, failed: number, values: number[]): void;
  listed(enabled: () => Choice[], blocked: () => (Choice & { site: number })[]): void;
}

export interface Choosing {
  strategy: Strategy;
  /** Choices already made, which come before the strategy's. */
  script: readonly number[];
  /** For the random strategy. */
  state: number;
  describe(request: Request): Choice;
  watcher?: Watcher;
}

/** Puts a strategy's choices to the scheduler for one transaction, and remembers them so that it can be run again. */
export class StrategyChooser implements Chooser {
  readonly made: number[] = [];
  /** The choices at which the interactive strategy stopped. */
  open: Choice[] = [];
  private requests: Request[] = [];
  private seen = 0;
  private wanted = -1;
  private readonly scheduler: Scheduler;
  private readonly choosing: Choosing;

  constructor(scheduler: Scheduler, choosing: Choosing) {
    this.scheduler = scheduler;
    this.choosing = { ...choosing };
    choosing.watcher?.begin(this.made);
  }

  pause(): void {
    this.choosing.watcher?.pause();
  }

  consider(site: number, copy: number, signature: number, ...args: number[]): boolean {
    const ordinal = this.seen++;
    if (this.wanted < 0) this.requests.push({ copy, signature, args, ordinal, site });
    if (ordinal !== this.wanted || site !== 0) return false;
    this.wanted = -1;
    return true;
  }

  decide(stepAll: () => boolean): boolean {
    // A message with nothing to act on is passed over while the others are listed, and then the list is stale.
    do [this.requests, this.seen, this.wanted] = [[], 0, -1];
    while (stepAll() && this.scheduler.failure === 0);
    const firsts = new Map<string, Request>();
    for (const request of this.requests.filter(({ site }) => site === 0)) {
      const key = [request.signature, ...request.args].join();
      if (!firsts.has(key)) firsts.set(key, request);
    }
    const requests = [...firsts.values()];
    this.choosing.watcher?.listed(
      () => this.described(requests),
      () =>
        this.requests
          .filter(({ site }) => site !== 0)
          .map((request) => ({ ...this.choosing.describe(request), site: request.site })),
    );
    const index = requests.length > 1 ? this.pick(requests) : 0;
    if (index === undefined || requests.length === 0) return false;
    [this.seen, this.wanted] = [0, requests[index].ordinal];
    return true;
  }

  private described(requests: Request[]): Choice[] {
    return requests.map((request) => this.choosing.describe(request));
  }

  private pick(requests: Request[]): number | undefined {
    const { strategy, script, watcher } = this.choosing;
    const state = (this.choosing.state = nextState(this.choosing.state));
    let index = script.at(this.made.length);
    if (index === undefined && strategy === 'interactive' && !watcher) {
      this.open = this.described(requests);
      this.scheduler.fail(UNDECIDED, 0);
      return undefined;
    }
    index ??=
      typeof strategy === 'function'
        ? strategy(this.described(requests))
        : strategy === 'random'
          ? below(state, requests.length)
          : 0;
    if (!requests[index])
      throw new PlayoutError(
        `Choice ${index} was made, but the choices run from 0 to ${requests.length - 1}.`,
      );
    this.made.push(index);
    return index;
  }
}
