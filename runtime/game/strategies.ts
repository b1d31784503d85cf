import { below, nextState, scramble, seedChance } from '../machine/chance.ts';
import { ListingChooser, type Request } from './choosers.ts';
import type { Choice } from './events.ts';
import { CHANCE_STATE } from '../forms/layout.ts';
import type { Machine } from '../machine.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { UNDECIDED } from '../machine/scheduler.ts';
import { smartChoices } from '../search/smart.ts';
import { orderOf, seedOf, withoutDefaults } from './transaction-choices.ts';
import type { Store } from '../machine/store.ts';

/**
 * Which enabled message the system sends next. A function is given two or more choices, oldest first, and
 * returns the index of one. `interactive` stops and waits for `game.choose`. `smart` looks ahead to the end of the
 * superstep, and leaves the oldest-first order only where another meets more hot obligations. A controller comes
 * from `synthesize`.
 */
export type Strategy =
  'oldest' | 'random' | 'interactive' | 'smart' | Controller | ((choices: Choice[]) => number);

/** A strategy that remembers one number, at first 0, from each transaction to the next. */
export interface Controller {
  /** Is called just before a transaction. For the rules for the start there is no memory. */
  steer(machine: Machine, memory: number | undefined, isTime: boolean): Steering;
}

/** A controller at work on one transaction. */
export interface Steering {
  pick(requests: Request[]): number;
  /** Read it as soon as the transaction has committed. */
  readonly memory: number;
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

/** The choices that are fixed already, a number that varies the random strategy, and who is watching. */
export interface How {
  script: readonly number[];
  salt: number;
  watcher?: Watcher;
  /** The journal's length before each of the last few transactions, latest first. */
  earlier?: readonly number[];
  /** Whether it is played for real, so that the host methods which drive devices are to run. */
  isLive?: boolean;
  /** Whether it comes from a save of version 1, and is to run as it then did. */
  isFirstEdition?: boolean;
  /** For a controller. */
  memory?: number;
  isTime?: boolean;
  /** If given, the events from that place on are no other player's, and no more than one listed move. */
  by?: { player: string; from: number };
}

/** Gives chance the seed that the choices begin with, if they do. */
export function reseed(store: Store, { script }: How): void {
  const seed = seedOf(script);
  if (seed !== undefined) seedChance(store, seed);
}

/** The chooser for a transaction, or none where the scheduler's own order will do. `transact` may be tried out first. */
export function chooserFor(
  machine: Machine,
  strategy: Strategy,
  how: How,
  describe: (request: Request) => Choice,
  transact: () => number,
): StrategyChooser | undefined {
  const given = orderOf(how.script);
  const order = strategy === 'smart' ? smartChoices(machine, transact, given) : given;
  const isPlain = (strategy === 'oldest' || strategy === 'smart') && order.length === 0 && !how.watcher;
  const script = [...how.script, ...order.slice(given.length)];
  return isPlain ? undefined : new StrategyChooser(machine, strategy, { ...how, script }, describe);
}

/** Puts a strategy's choices to the scheduler for one transaction, and remembers them so that it can be run again. */
export class StrategyChooser extends ListingChooser {
  readonly made: number[];
  readonly steering: Steering | undefined;
  /** The choices at which the interactive strategy stopped. */
  open: Choice[] = [];
  private readonly strategy: Strategy;
  private readonly how: How;
  private readonly describe: (request: Request) => Choice;
  /** For the random strategy. */
  private state: number;

  constructor(machine: Machine, strategy: Strategy, how: How, describe: (request: Request) => Choice) {
    super(machine);
    this.strategy = strategy;
    this.how = how;
    this.describe = describe;
    this.state = scramble(machine.store.cells[CHANCE_STATE] + how.salt);
    this.made = seedOf(how.script) === undefined ? [] : [how.script[0]];
    if (typeof strategy === 'object')
      this.steering = strategy.steer(machine, how.memory, how.isTime === true);
    how.watcher?.begin(this.made);
  }

  get order(): number[] {
    return withoutDefaults(orderOf(this.made));
  }

  override pause(): void {
    this.how.watcher?.pause();
  }

  protected override listed(enabled: Request[], all: Request[]): void {
    this.how.watcher?.listed(
      () => this.described(enabled),
      () =>
        all
          .filter(({ site }) => site !== 0)
          .map((request) => ({ ...this.describe(request), site: request.site })),
    );
  }

  protected pick(requests: Request[]): number | undefined {
    const { strategy } = this;
    const { script, watcher } = this.how;
    const state = (this.state = nextState(this.state));
    let index = script.at(this.made.length);
    if (index === undefined && strategy === 'interactive' && !watcher) {
      this.open = this.described(requests);
      this.machine.scheduler.fail(UNDECIDED, 0);
      return undefined;
    }
    index ??=
      typeof strategy === 'function'
        ? strategy(this.described(requests))
        : strategy === 'random'
          ? below(state, requests.length)
          : (this.steering?.pick(requests) ?? 0);
    if (!requests[index])
      throw new PlayoutError(
        `Choice ${index} was made, but the choices run from 0 to ${requests.length - 1}.`,
      );
    this.made.push(index);
    return index;
  }

  private described(requests: Request[]): Choice[] {
    return requests.map((request) => this.describe(request));
  }
}
