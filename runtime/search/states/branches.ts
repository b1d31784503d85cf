/**
 * Takes every way through a piece of work that makes decisions, by running it again and again: each run repeats
 * the last one's decisions up to the latest that has another option.
 */
export class Branches {
  /** How many decisions this run has made. */
  depth = 0;
  private readonly taken: number[] = [];
  private readonly counts: number[] = [];

  /** Whether the run has gone past all that an earlier one decided. */
  get isOnNewGround(): boolean {
    return this.depth >= this.taken.length;
  }

  choose(count: number): number {
    if (this.isOnNewGround) {
      this.taken.push(0);
      this.counts.push(count);
    }
    return Math.min(this.taken[this.depth++], count - 1);
  }

  /** Prepares the next run, keeping the first `fixed` decisions. False when there is none. */
  next(fixed = 0): boolean {
    const { taken, counts } = this;
    this.depth = 0;
    while (taken.length > fixed) {
      if (++taken[taken.length - 1] < counts[counts.length - 1]) return true;
      taken.pop();
      counts.pop();
    }
    return false;
  }

  clear(): void {
    this.depth = 0;
    // Setting a length is slow, and mostly there is nothing to clear.
    if (this.taken.length > 0) this.taken.length = this.counts.length = 0;
  }
}
