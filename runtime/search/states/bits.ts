import { doubled } from '../../machine/store.ts';
import type { IntList } from './memory.ts';

const FLOAT = new Float64Array(1);
const FLOAT_PARTS = new Uint16Array(FLOAT.buffer);
const LARGEST_SHORT = 2 ** 29;

/** Packs small values into 32-bit words. Whatever is written can be read back, so different values give different words. */
export class BitWriter {
  words: Int32Array = new Int32Array(64);
  /** The words in use, once `finish` has been called. */
  length = 0;
  private last = 0;
  private used = 0;

  clear(): void {
    this.length = this.last = this.used = 0;
  }

  /** `width` is from 1 to 31. */
  bits(value: number, width: number): void {
    const { used } = this;
    this.last |= value << used;
    if (used + width < 32) return void (this.used = used + width);
    this.push();
    this.last = value >>> (32 - used);
    this.used = used + width - 32;
  }

  /** A small whole number takes four bits for each three of its own; any other takes 68. */
  number(value: number): void {
    if ((value | 0) !== value || Math.abs(value) > LARGEST_SHORT) {
      FLOAT[0] = value;
      this.bits(0, 4);
      for (const part of FLOAT_PARTS) this.bits(part, 16);
      return;
    }
    let rest = ((value << 1) ^ (value >> 31)) + 1;
    for (; rest > 7; rest >>>= 3) this.bits((rest & 7) | 8, 4);
    this.bits(rest, 4);
  }

  numbers(values: readonly number[]): void {
    this.number(values.length);
    for (const value of values) this.number(value);
  }

  finish(): void {
    if (this.used > 0) this.push();
    this.last = this.used = 0;
  }

  /** The finished words, as a key for a `Set`. */
  toString(): string {
    return this.words.subarray(0, this.length).join();
  }

  private push(): void {
    if (this.length === this.words.length) this.words = doubled(this.words);
    this.words[this.length++] = this.last;
  }
}

export class BitReader {
  private words!: IntList;
  private at = 0;
  private used = 0;

  open(words: IntList, at: number): void {
    this.words = words;
    this.at = at;
    this.used = 0;
  }

  bits(width: number): number {
    const { used } = this;
    let value = this.words.get(this.at) >>> used;
    if (used + width >= 32) this.at++;
    if (used + width > 32) value |= this.words.get(this.at) << (32 - used);
    this.used = (used + width) & 31;
    return value & ~(-1 << width);
  }

  number(): number {
    let folded = 0;
    for (let shift = 0, group = 8; group > 7; shift += 3) folded |= ((group = this.bits(4)) & 7) << shift;
    if (folded > 0) return ((folded - 1) >>> 1) ^ -((folded - 1) & 1);
    for (let part = 0; part < FLOAT_PARTS.length; part++) FLOAT_PARTS[part] = this.bits(16);
    return FLOAT[0];
  }

  numbers(): number[] {
    const values = [];
    for (let count = this.number(); count > 0; count--) values.push(this.number());
    return values;
  }
}
