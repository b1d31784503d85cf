import { boundsOf, type SearchOptions, type SearchProgress } from './coverage.ts';
import type { Job, Search } from './search.ts';
import type { SpaceOptions } from './state-space.ts';

/** A later search is given up when it has so many times the states of the first, or else at least so many. */
const STATES = { times: 4, least: 50_000 };

/**
 * A search by ticks and, if only the moments between ticks keep that from being complete, another with each finer
 * `Clock`. Those take in every real run, so if one discovers nothing more, the first has missed nothing.
 */
export class TimedSearch<Answer> implements Job<Answer> {
  private readonly options: SearchOptions;
  private readonly make: (options: SearchOptions & SpaceOptions) => Search<Answer>;
  private readonly ticking: Search<Answer>;
  private readonly clocks: Search<Answer>['finerClocks'];
  private later: Search<Answer> | undefined;

  constructor(options: SearchOptions & SpaceOptions, make: TimedSearch<Answer>['make']) {
    this.options = options;
    this.make = make;
    this.ticking = make(options);
    this.clocks = this.ticking.finerClocks;
  }

  get progress(): SearchProgress {
    const { states, ply, bytes } = this.ticking.progress;
    const more = this.later?.progress;
    return { states: states + (more?.states ?? 0), ply: more?.ply ?? ply, bytes: bytes + (more?.bytes ?? 0) };
  }

  advance(milliseconds?: number): boolean {
    const { ticking, options } = this;
    for (;;) {
      const { later } = this;
      if (!(later ?? ticking).advance(milliseconds)) return false;
      if (later) ticking.heed(later);
      const clock = ticking.hangsOnTiming ? this.clocks.shift() : undefined;
      if (!clock) return true;
      const { states, bytes } = ticking.progress;
      this.later = this.make({
        ...options,
        depth: undefined,
        states: Math.max(STATES.times * states, STATES.least),
        memory: Math.max(1, boundsOf(options).memory - bytes / 2 ** 20),
        comparesOrders: false,
        clock,
      });
    }
  }

  finish(): Answer {
    return this.ticking.finish();
  }
}
