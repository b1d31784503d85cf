import { LIMITS } from '../../charts/model/limits.ts';
import { PlayoutError } from './playout-error.ts';

/** The numbers that make up one entry: its signature comes first. */
export const PARENT = 1;
export const OUTCOME = 2;
export const FIRST_ARGUMENT = 3;
export const NO_PARENT = -1;

/**
 * Candidate events, as a stack: whoever adds some sets `top` back when done. A move of several events is the
 * entry of its last, which names the one before as its parent.
 */
export class MoveList {
  readonly stride: number;
  events: Float64Array;
  top = 0;
  private seen = new Int32Array(1024);

  constructor(mostArguments: number) {
    this.stride = FIRST_ARGUMENT + mostArguments;
    this.events = new Float64Array(256 * this.stride);
  }

  /** Room for one entry, which the caller fills. Generated code gives the stride as a number. */
  claim(stride: number): number {
    const at = this.top;
    if (at === this.events.length) this.grow();
    this.top = at + stride;
    return at;
  }

  push(signature: number, args: readonly number[], parent = NO_PARENT): number {
    const at = this.claim(this.stride);
    const { events, stride } = this;
    events[at] = signature;
    events[at + PARENT] = parent;
    for (let slot = FIRST_ARGUMENT; slot < stride; slot++)
      events[at + slot] = args[slot - FIRST_ARGUMENT] ?? 0;
    return at;
  }

  /** Two rules may offer the same event. Keeps the first of each from `from` on. */
  dropRepeats(from: number): void {
    const { events, stride, top } = this;
    let size = 16;
    while (size * stride < 2 * (top - from)) size *= 2;
    if (size > this.seen.length) this.seen = new Int32Array(size);
    const { seen } = this;
    for (let slot = 0; slot < size; slot++) seen[slot] = -1;
    let kept = from;
    for (let at = from; at < top; at += stride) {
      let hash = events[at] | 0;
      for (let index = FIRST_ARGUMENT; index < stride; index++)
        hash = Math.imul(hash ^ events[at + index], 0x9e3779b1);
      let slot = (hash >>> 12) & (size - 1);
      while (seen[slot] >= 0 && !this.isSame(seen[slot], at)) slot = (slot + 1) & (size - 1);
      if (seen[slot] >= 0) continue;
      if (kept !== at) events.copyWithin(kept, at, at + stride);
      seen[slot] = kept;
      kept += stride;
    }
    this.top = kept;
  }

  /** Makes those of the entries from `from` on that follow no other the ways to go on from an earlier one. */
  continueWith(parent: number, from: number): void {
    for (let at = from; at < this.top; at += this.stride)
      if (this.events[at + PARENT] === NO_PARENT) this.events[at + PARENT] = parent;
  }

  isSame(one: number, other: number): boolean {
    const { events } = this;
    for (let index = this.stride - 1; index >= FIRST_ARGUMENT; index--)
      if (events[one + index] !== events[other + index]) return false;
    return events[one] === events[other];
  }

  /** A number that is the same for the same move in any position, and almost never for two different ones. */
  key(last: number): number {
    const { events, stride } = this;
    let key = 0;
    for (let at = last; at !== NO_PARENT; at = events[at + PARENT] | 0) {
      key = Math.imul(key ^ events[at], 0x9e3779b1) + 1;
      for (let slot = FIRST_ARGUMENT; slot < stride; slot++)
        key = Math.imul((key << 7) ^ (key >>> 25) ^ events[at + slot], 0x9e3779b1);
    }
    return key | 0;
  }

  /** Orders the entries of two moves by their signatures and arguments. */
  compare(one: number[], other: number[]): number {
    const { events, stride } = this;
    for (let step = 0; step < one.length && step < other.length; step++) {
      let difference = events[one[step]] - events[other[step]];
      for (let slot = FIRST_ARGUMENT; difference === 0 && slot < stride; slot++)
        difference = events[one[step] + slot] - events[other[step] + slot];
      if (difference !== 0) return difference;
    }
    return one.length - other.length;
  }

  /** The entries of a move, first event first. */
  chain(at: number): number[] {
    const entries = [];
    for (let entry = at; entry !== NO_PARENT; entry = this.events[entry + PARENT]) entries.push(entry);
    return entries.reverse();
  }

  /** How many events of its move come before an entry. */
  placeOf(at: number): number {
    let place = 0;
    for (let entry = this.events[at + PARENT]; entry !== NO_PARENT; entry = this.events[entry + PARENT])
      place++;
    return place;
  }

  /** The entry of the event at a place in the move that ends at `last`, or -1 if there is none. */
  entryAt(last: number, place: number): number {
    let entry = last;
    let back = last < 0 ? -1 : this.placeOf(last) - place;
    if (back < 0) return -1;
    for (; back > 0; back--) entry = this.events[entry + PARENT] | 0;
    return entry;
  }

  private grow(): void {
    if (this.top / this.stride >= LIMITS.offers) {
      throw new PlayoutError(
        `More than ${LIMITS.offers.toLocaleString('en')} moves are on offer at once. Narrow the "may" rules, or keep a move of several steps from going round in circles.`,
      );
    }
    const larger = new Float64Array(this.events.length * 2);
    larger.set(this.events);
    this.events = larger;
  }
}
