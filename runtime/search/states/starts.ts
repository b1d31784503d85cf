import { below, seedState } from '../../machine/chance.ts';
import type { Refusal } from '../../game/events.ts';
import type { Game } from '../../game/game.ts';
import type { Machine } from '../../machine.ts';
import { StartRefused } from '../../game/start-refused.ts';
import { Branches } from './branches.ts';
import { Draws } from './draws.ts';
import { MOST_TOO_RARE, SEEDS_SAMPLED, type Running, type Steerer } from './state-space.ts';
import { withoutDefaults } from '../../game/transaction-choices.ts';
import { UNDECIDED } from '../../machine/scheduler.ts';
import { breachesIn } from './breaches.ts';
import { CHANCE_STATE } from '../../forms/layout.ts';
import type { Beginning } from './trace.ts';

/** Where a search begins. Each game that `start` makes is the search's own. */
export interface Origin {
  machine: Machine;
  start: (seed: number) => Game;
  /** Fixes what chance does at the start. */
  seed?: number;
}

export interface Start {
  found: Game | Refusal;
  /** Whether chance had a part in it, and whether other starts were left out that chance could give. */
  drew: boolean;
  isSample: boolean;
  /** A seed that gives it. Ask before going on to the next. */
  seed(): number;
  /** The system's choices in it. */
  opening: number[];
}

/** Each way in which the program can start. With `steer`, the system's choices are ways too. */
export function* startsOf(origin: Origin, steer?: (run: Running) => Steerer | undefined): Generator<Start> {
  const { support, scheduler, store, transactions } = origin.machine;
  const branches = new Branches();
  const draws = new Draws(branches);
  const begin = (
    seed: number,
    draw: typeof draws.draw,
    run: Running,
  ): Pick<Start, 'found' | 'opening'> | undefined => {
    support.draw = draw;
    const steerer = (scheduler.chooser = steer?.(run));
    const chosen = (): number[] => withoutDefaults(steerer?.order ?? []);
    try {
      const found = origin.start(seed);
      return { found, opening: steerer ? chosen() : found.opening };
    } catch (error) {
      if (!(error instanceof StartRefused)) throw error;
      const isGivenUp = steerer && transactions.failure.kind === UNDECIDED;
      return isGivenUp ? undefined : { found: error.refusal, opening: chosen() };
    } finally {
      transactions.failure.kind = 0;
      support.draw = scheduler.chooser = undefined;
    }
  };
  const running = (chance: (state: number) => number[]): Running => ({
    branches,
    earlier: new Set(),
    isTime: false,
    more: () => [...breachesIn(origin.machine, support.trace), -1, ...chance(store.cells[CHANCE_STATE])],
  });
  function* seeded(seed: number, isSample: boolean): Generator<Start> {
    const run = running((state) => [state]);
    branches.clear();
    do {
      let drew = false;
      const begun = begin(
        seed,
        (state, count) => {
          drew = true;
          return below(state, count);
        },
        run,
      );
      if (begun) yield { ...begun, drew, isSample, seed: () => seed };
    } while (branches.next());
  }
  if (origin.seed !== undefined) return yield* seeded(origin.seed, false);
  const run = running((state) => draws.ahead(state));
  let tooRare = 0;
  do {
    draws.begin(seedState(0));
    const begun = begin(0, draws.draw, run);
    if (draws.isTooRare) tooRare++;
    else if (begun) yield { ...begun, drew: draws.wasUsed, isSample: false, seed: () => draws.findSeed() };
  } while (tooRare < MOST_TOO_RARE && branches.next());
  for (let seed = 0; tooRare > 0 && seed < SEEDS_SAMPLED; seed++) yield* seeded(seed, true);
}

/** What a trace needs to start in the same way. Ask before going on to the next start. */
export function beginningOf(start: Start): Beginning {
  return {
    ...(start.drew && { seed: start.seed() }),
    ...(start.opening.length > 0 && { opening: start.opening }),
  };
}
