import { leadingTo } from './leading-to.ts';
import type { Memory } from '../states/memory.ts';

/** About what the JavaScript engine takes for each. */
const STATE_BYTES = 120;

/** The states in which the player has no move or, with no players, nothing can happen. Time or someone else may yet change that. */
export class Standstills {
  private readonly memory: Memory;
  private readonly onward = new Map<number, number[]>();

  constructor(memory: Memory) {
    this.memory = memory;
  }

  add(state: number, next: number[]): void {
    this.memory.take(STATE_BYTES + 8 * next.length);
    this.onward.set(state, next);
  }

  /** The first from which nothing ever does. */
  firstStuck(): number | undefined {
    const { onward } = this;
    const states = [...onward.keys()];
    const nextOf = (state: number): number[] => onward.get(state) ?? [];
    const hopeful = leadingTo(states, nextOf, (state) => nextOf(state).some((next) => !onward.has(next)));
    return states.find((state) => !hopeful.has(state));
  }
}
