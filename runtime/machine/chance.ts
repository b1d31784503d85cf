import { CHANCE_KEY, CHANCE_STATE } from '../forms/layout.ts';
import type { Store } from './store.ts';

/** Seeded chance is a counter and a scrambler, so that all that changes is one cell that rolls back with the rest. */

export function nextState(state: number): number {
  return (state + 0x9e3779b9) | 0;
}

export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A whole number from 0 up to, but not including, `count`. */
export function below(state: number, count: number): number {
  const bits = scramble(state);
  // The same product in whole numbers, which is ready sooner.
  if (count < 2 ** 15)
    return (Math.imul(bits >>> 16, count) + (Math.imul(bits & 0xffff, count) >>> 16)) >>> 16;
  return Math.floor(((bits >>> 0) / 2 ** 32) * count);
}

export function seedState(seed: number): number {
  return scramble(scramble(seed | 0) ^ Math.floor(seed / 2 ** 32));
}

/** The bits of a seed above the 32nd. They enter every draw, so that a secret seed has 53 bits to be searched through. */
export function seedKey(seed: number): number {
  return Math.max(0, Math.floor(seed / 2 ** 32)) | 0;
}

export function seedChance(store: Store, seed: number): void {
  store.set(CHANCE_STATE, seedState(seed));
  store.set(CHANCE_KEY, seedKey(seed));
}

export function keyed(state: number, key: number): number {
  return key === 0 ? state : scramble(scramble(state) + scramble(key)) ^ key;
}

/** A course of chance outside any game's state. */
export class Draws {
  private readonly cell = new Int32Array(1);

  set state(state: number) {
    this.cell[0] = state;
  }

  below(count: number): number {
    return below((this.cell[0] = nextState(this.cell[0])), count);
  }
}
