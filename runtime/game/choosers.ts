import type { Encoded } from './events.ts';
import { CHANCE_STATE } from '../forms/layout.ts';
import type { Machine } from '../machine.ts';
import type { Chooser } from '../machine/scheduler.ts';

export interface Request extends Encoded {
  copy: number;
  /** Its place among all requests, equal ones included. */
  ordinal: number;
  /** The site that blocks it, or 0. */
  site: number;
}

/** Lists the enabled messages before each step, oldest first, and lets `pick` say which is sent. */
export abstract class ListingChooser implements Chooser {
  protected readonly machine: Machine;
  private requests: Request[] = [];
  private seen = 0;
  private wanted = -1;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** Is given two or more. Gives nothing if it has failed the transaction. */
  protected abstract pick(requests: Request[]): number | undefined;

  protected listed(_enabled: Request[], _all: Request[]): void {}

  /** Whether a request is one of a rule's alternatives, and an earlier one is free too. */
  protected isLaterAlternative({ copy, ordinal }: Request): boolean {
    return (
      !this.machine.scheduler.cutOf(copy).done &&
      this.requests.some((each) => each.copy === copy && each.site === 0 && each.ordinal < ordinal)
    );
  }

  pause(): void {}

  consider(site: number, copy: number, signature: number, ...args: number[]): boolean {
    const ordinal = this.seen++;
    if (this.wanted < 0) this.requests.push({ copy, signature, args, ordinal, site });
    if (ordinal !== this.wanted || site !== 0) return false;
    this.wanted = -1;
    return true;
  }

  decide(stepAll: () => boolean): boolean {
    const { store, scheduler } = this.machine;
    let chance;
    // A message with nothing to act on is passed over while the others are listed, and then the list is stale.
    do [this.requests, this.seen, this.wanted, chance] = [[], 0, -1, store.cells[CHANCE_STATE]];
    while (stepAll() && scheduler.failure === 0);
    // Listing must not use up chance, or the message that is sent would not be the one that was listed.
    if (store.cells[CHANCE_STATE] !== chance) store.set(CHANCE_STATE, chance);
    const firsts = new Map<string, Request>();
    const free = this.requests.filter(({ site }) => site === 0);
    for (const request of free) {
      const { yieldsTo } = scheduler.cutOf(request.copy).chart.chart;
      if (yieldsTo && free.some(({ copy }) => scheduler.outranks(copy, request.copy))) continue;
      const key = [request.signature, ...request.args].join();
      if (!firsts.has(key)) firsts.set(key, request);
    }
    const requests = [...firsts.values()];
    this.listed(requests, this.requests);
    const index = requests.length > 1 ? this.pick(requests) : 0;
    if (index === undefined || requests.length === 0) return false;
    [this.seen, this.wanted] = [0, requests[index].ordinal];
    return true;
  }
}
