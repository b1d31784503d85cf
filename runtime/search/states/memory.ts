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
}

const PAGE_BITS = 14;
const PAGE = 1 << PAGE_BITS;

/** A growing list of 32-bit integers. It is kept in pages, so that growing copies nothing and leaves no garbage. */
export class IntList {
  length = 0;
  private readonly pages: Int32Array[] = [];
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  get(index: number): number {
    return this.pages[index >>> PAGE_BITS][index & (PAGE - 1)];
  }

  set(index: number, value: number): void {
    this.pages[index >>> PAGE_BITS][index & (PAGE - 1)] = value;
  }

  push(value: number): void {
    if (this.length === this.pages.length * PAGE) {
      this.memory.take(PAGE * Int32Array.BYTES_PER_ELEMENT);
      this.pages.push(new Int32Array(PAGE));
    }
    this.set(this.length++, value);
  }
}
