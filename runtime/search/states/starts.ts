import { below, seedState } from '../../machine/chance.ts';
import type { Refusal } from '../../game/events.ts';
import type { Game } from '../../game/game.ts';
import type { Machine } from '../../machine.ts';
import { StartRefused } from '../../game/start-refused.ts';
import { Branches } from './branches.ts';
import { Draws } from './draws.ts';
import { MOST_TOO_RARE, SEEDS_SAMPLED } from './state-space.ts';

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
}

/** Each way in which the program can start. */
export function* startsOf(origin: Origin): Generator<Start> {
  const { support } = origin.machine;
  const branches = new Branches();
  const draws = new Draws(branches);
  const begin = (seed: number, draw: typeof draws.draw): Game | Refusal => {
    support.draw = draw;
    try {
      return origin.start(seed);
    } catch (error) {
      if (error instanceof StartRefused) return error.refusal;
      throw error;
    } finally {
      support.draw = undefined;
    }
  };
  const seeded = (seed: number, isSample: boolean): Start => {
    let drew = false;
    const found = begin(seed, (state, count) => {
      drew = true;
      return below(state, count);
    });
    return { found, drew, isSample, seed: () => seed };
  };
  if (origin.seed !== undefined) return yield seeded(origin.seed, false);
  let tooRare = 0;
  do {
    draws.begin(seedState(0));
    const found = begin(0, draws.draw);
    if (draws.isTooRare) tooRare++;
    else yield { found, drew: draws.wasUsed, isSample: false, seed: () => draws.findSeed() };
  } while (tooRare < MOST_TOO_RARE && branches.next());
  for (let seed = 0; tooRare > 0 && seed < SEEDS_SAMPLED; seed++) yield seeded(seed, true);
}
