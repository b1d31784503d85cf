import type { Store } from '../machine/store.ts';

/** What listing one move costs, beside playing one and taking it back. */
const LISTED = 1 / 16;
/** `shouldStop` is asked after so much work. */
const WORK_A_LOOK = 128;

/**
 * How much a search may do. Work is counted and not timed, so that a seed fixes the result on any machine. Each
 * rollback is a unit, those of the trials that the rules make too, and takes a few microseconds in most games.
 */
export class Budget {
  private readonly start: number;
  private added = 0;
  private nextLook = 0;
  private isStopped = false;

  constructor(
    private readonly store: Store,
    readonly most: number,
    private readonly shouldStop?: () => boolean,
  ) {
    this.start = store.rollbacks;
  }

  get spent(): number {
    return this.store.rollbacks - this.start + this.added;
  }

  get isSpent(): boolean {
    const { spent } = this;
    if (spent < this.nextLook) return this.isStopped;
    this.nextLook = Math.min(spent + WORK_A_LOOK, this.most);
    return (this.isStopped ||= spent >= this.most || (this.shouldStop?.() ?? false));
  }

  spend(work: number): void {
    this.added += work;
  }

  listed(moves: number): void {
    this.added += moves * LISTED;
  }
}
