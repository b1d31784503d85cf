import { boundsOf, type SearchOptions, type SearchProgress } from './coverage.ts';
import type { Job, Search } from './search.ts';
import type { SpaceOptions } from './state-space.ts';

/** The second search is given up when it has so many times the states of the first, or else at least so many. */
const STATES = { times: 4, least: 50_000 };

/**
 * A search by ticks and, if only the moments between ticks keep that from being complete, a second with a blurred
 * `Clock`. That one takes in every real run, so if it discovers nothing more, the first has missed nothing.
 */
export class TimedSearch<Answer> implements Job<Answer> {
  private readonly options: SearchOptions;
  private readonly make: (options: SearchOptions & SpaceOptions) => Search<Answer>;
  private readonly ticking: Search<Answer>;
  private blurred: Search<Answer> | undefined;

  constructor(options: SearchOptions & SpaceOptions, make: TimedSearch<Answer>['make']) {
    this.options = options;
    this.make = make;
    this.ticking = make(options);
  }

  get progress(): SearchProgress {
    const { states, ply, bytes } = this.ticking.progress;
    const more = this.blurred?.progress;
    return { states: states + (more?.states ?? 0), ply: more?.ply ?? ply, bytes: bytes + (more?.bytes ?? 0) };
  }

  advance(milliseconds?: number): boolean {
    const { ticking, options } = this;
    if (!this.blurred) {
      if (!ticking.advance(milliseconds)) return false;
      if (ticking.shortfalls().join() !== 'timing') return true;
      const { states, bytes } = ticking.progress;
      this.blurred = this.make({
        ...options,
        depth: undefined,
        states: Math.max(STATES.times * states, STATES.least),
        memory: Math.max(1, boundsOf(options).memory - bytes / 2 ** 20),
        comparesOrders: false,
        isBlurred: true,
      });
    }
    if (!this.blurred.advance(milliseconds)) return false;
    const known = new Set(ticking.discoveries());
    if (this.blurred.shortfalls().length === 0 && this.blurred.discoveries().every((name) => known.has(name)))
      ticking.acceptTicks();
    return true;
  }

  finish(): Answer {
    return this.ticking.finish();
  }
}
