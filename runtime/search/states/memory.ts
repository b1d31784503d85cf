export class OutOfMemory extends Error {}

/** The bytes that a search has taken for what it remembers. Whoever is about to grow asks first. */
export class Memory {
  used = 0;
  limit: number;

  constructor(limit = Infinity) {
    this.limit = limit;
  }

  take(bytes: number): void {
    if (this.used + bytes > this.limit) throw new OutOfMemory();
    this.used += bytes;
  }

  /** An empty array to take the place of one that is given up. */
  larger(old: Int32Array, length: number): Int32Array {
    this.take(length * old.BYTES_PER_ELEMENT - old.byteLength);
    return new Int32Array(length);
  }
}

/** A growing list of 32-bit integers. */
export class IntList {
  items: Int32Array = new Int32Array(0);
  length = 0;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = this.memory.larger(this.items, this.length + (this.length >> 1) + 256);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }
}
