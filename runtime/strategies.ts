import { below, nextState } from './chance.ts';
import type { Choice, Encoded } from './events.ts';
import { UNDECIDED, type Chooser, type Scheduler } from './scheduler.ts';

/**
 * Which enabled message the system sends next. A function is given two or more choices, oldest first, and
 * returns the index of one. `interactive` stops and waits for `game.choose`.
 */
export type Strategy = 'oldest' | 'random' | 'interactive' | ((choices: Choice[]) => number);

interface Request extends Encoded {
  copy: number;
  /** Its place among all requests, equal ones included. */
  ordinal: number;
}

/** Puts a strategy's choices to the scheduler for one transaction, and remembers them so that it can be run again. */
export class StrategyChooser implements Chooser {
  readonly made: number[] = [];
  /** The choices at which the interactive strategy stopped. */
  open: Choice[] = [];
  private requests: Request[] = [];
  private seen = 0;
  private wanted = -1;
  private state: number;
  private readonly scheduler: Scheduler;
  private readonly strategy: Strategy;
  private readonly script: readonly number[];
  private readonly describe: (request: Request) => Choice;

  constructor(
    scheduler: Scheduler,
    strategy: Strategy,
    script: readonly number[],
    state: number,
    describe: (request: Encoded & { copy: number }) => Choice,
  ) {
    this.scheduler = scheduler;
    this.strategy = strategy;
    this.script = script;
    this.state = state;
    this.describe = describe;
  }

  consider(copy: number, signature: number, ...args: number[]): boolean {
    const ordinal = this.seen++;
    if (this.wanted < 0) this.requests.push({ copy, signature, args, ordinal });
    if (ordinal !== this.wanted) return false;
    this.wanted = -1;
    return true;
  }

  decide(stepAll: () => boolean): boolean {
    // A message with nothing to act on is passed over while the others are listed, and then the list is stale.
    do [this.requests, this.seen, this.wanted] = [[], 0, -1];
    while (stepAll() && this.scheduler.failure === 0);
    const distinct = [
      ...new Map(
        this.requests.toReversed().map((request) => [[request.signature, ...request.args].join(), request]),
      ).values(),
    ];
    const requests = distinct.sort((one, other) => one.ordinal - other.ordinal);
    const index = requests.length > 1 ? this.pick(requests) : 0;
    if (index === undefined || requests.length === 0) return false;
    [this.seen, this.wanted] = [0, requests[index].ordinal];
    return true;
  }

  private pick(requests: Request[]): number | undefined {
    const { strategy } = this;
    this.state = nextState(this.state);
    let index = this.script.at(this.made.length);
    if (index === undefined && strategy === 'interactive') {
      this.open = requests.map(this.describe);
      this.scheduler.fail(UNDECIDED, 0);
      return undefined;
    }
    index ??=
      typeof strategy === 'function'
        ? strategy(requests.map(this.describe))
        : strategy === 'random'
          ? below(this.state, requests.length)
          : 0;
    if (!requests[index])
      throw new RangeError(
        `A strategy chose ${index}, but the choices run from 0 to ${requests.length - 1}.`,
      );
    this.made.push(index);
    return index;
  }
}
