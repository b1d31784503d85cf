type Option = string | false | undefined | (() => string);

/** Seeded choices. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  below(count: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    return ((Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 8) % count) + 0;
  }

  percent(share: number): boolean {
    return this.below(100) < share;
  }

  of<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** One of the options that are not false. A function is called only if it is chosen. */
  pick(...options: Option[]): string {
    const chosen = this.of(options.filter((option) => option !== false && option !== undefined));
    return typeof chosen === 'function' ? chosen() : chosen;
  }

  some(least: number, most: number, make: () => string): string[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }
}
