import {
  boundsOf,
  limitText,
  type Limit,
  type SearchOptions,
  type SearchProgress,
} from '../states/coverage.ts';
import type { Job } from '../states/search.ts';
import type { SpaceOptions } from '../states/state-space.ts';
import type { Synthesis, Synthesizer } from './synthesizer.ts';

/**
 * By ticks every run is real, so they can show that the system loses. That it wins, at whatever moments events come, takes
 * a second search by regions: see `Clock`.
 */
export class TimedSynthesis implements Job<Synthesis> {
  private readonly options: SearchOptions;
  private readonly make: (options: SearchOptions & SpaceOptions) => Synthesizer;
  private search: Synthesizer;
  private byTicks: Synthesis | undefined;
  private needsRegions = false;

  constructor(options: SearchOptions, make: TimedSynthesis['make']) {
    this.options = options;
    this.make = make;
    this.search = make(options);
  }

  get progress(): SearchProgress {
    return this.search.progress;
  }

  advance(milliseconds?: number): boolean {
    if (!this.search.advance(milliseconds)) return false;
    if (this.byTicks) return true;
    const { realizable, tick, limits } = (this.byTicks = this.search.finish());
    this.needsRegions = realizable === null && tick !== null && limits.every(({ kind }) => kind === 'timing');
    if (!this.needsRegions) return true;
    this.search = this.make({ ...this.options, clock: 'regions' });
    return this.advance(milliseconds);
  }

  finish(): Synthesis {
    const found = this.needsRegions ? this.search.finish() : (this.byTicks ??= this.search.finish());
    const limitedBy = (kind: Limit): Synthesis => {
      const message = limitText(kind, boundsOf(this.options), undefined);
      return { ...found, complete: false, limits: [{ kind, message }] };
    };
    if (found.realizable === null) return found.complete ? limitedBy('timing') : found;
    return found.complete ? found : limitedBy('answered');
  }
}
