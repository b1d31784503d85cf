import { scramble } from '../../machine/chance.ts';
import type { BitReader, BitWriter } from './bits.ts';
import { IntList, type Memory } from './memory.ts';

export const ABSENT = -1;

/** Packed keys, numbered in the order that they were added. A hash only says where to look: keys are compared whole. */
export class KeySet {
  size = 0;
  private readonly words: IntList;
  private readonly starts: IntList;
  private readonly memory: Memory;
  /** Pairs of a key's hash and 1 more than its number. */
  private slots: Int32Array = new Int32Array(512);
  private readonly hashOf: (key: BitWriter) => number;

  constructor(memory: Memory, hashOf = hashOfKey) {
    this.memory = memory;
    this.words = new IntList(memory);
    this.starts = new IntList(memory);
    this.hashOf = hashOf;
    this.starts.push(0);
  }

  find(key: BitWriter): number {
    return this.slots[this.slotOf(key, this.hashOf(key)) + 1] - 1;
  }

  /** The key's number, which is the former `size` if it is new. */
  add(key: BitWriter): number {
    const hash = this.hashOf(key);
    const slot = this.slotOf(key, hash);
    const { slots, words } = this;
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1;
    for (let index = 0; index < key.length; index++) words.push(key.words[index]);
    this.starts.push(words.length);
    slots[slot] = hash;
    slots[slot + 1] = ++this.size;
    if (this.size * 3 > slots.length) this.grow();
    return this.size - 1;
  }

  read(id: number, reader: BitReader): void {
    reader.open(this.words, this.starts.get(id));
  }

  private slotOf(key: BitWriter, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.equals(slots[slot + 1] - 1, key)))
      slot = (slot + 2) & mask;
    return slot;
  }

  private equals(id: number, key: BitWriter): boolean {
    const { words, starts } = this;
    const start = starts.get(id);
    if (starts.get(id + 1) - start !== key.length) return false;
    for (let index = 0; index < key.length; index++)
      if (words.get(start + index) !== key.words[index]) return false;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.memory.take(old.byteLength);
    const slots = (this.slots = new Int32Array(old.length * 2));
    const mask = slots.length - 2;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let slot = old[at] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[at];
      slots[slot + 1] = old[at + 1];
    }
  }
}

function hashOfKey({ words, length }: BitWriter): number {
  let hash = length;
  for (let index = 0; index < length; index++) hash = scramble(hash ^ words[index]);
  return hash;
}
