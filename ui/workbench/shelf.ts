/** Games are the first to go when there is no room for anything else. */
const GAMES = 'playout game ';

/** Items in the browser's storage, each under its own key, so that two tabs disturb each other little. */
export class Shelf<Item> {
  private readonly prefix: string;
  private readonly storage: Storage | undefined;
  /** What the storage would not take. It lasts as long as the page. */
  private readonly unkept = new Map<string, Item>();

  /** A shelf `forThisTab` is seen by no other, and lasts through reloads until the tab is closed. */
  constructor(kind: string, program: string, { forThisTab = false } = {}) {
    this.prefix = `playout ${kind} ${JSON.stringify(program)} `;
    this.storage = attempt(() => (forThisTab ? sessionStorage : localStorage));
  }

  /** Whether every item will outlast the page. */
  get isSafe(): boolean {
    return this.unkept.size === 0;
  }

  get(name: string): Item | undefined {
    return (
      this.unkept.get(name) ?? attempt(() => JSON.parse(this.storage?.getItem(this.prefix + name) ?? ''))
    );
  }

  /** An item that is damaged does not hide the others. */
  entries(): [name: string, item: Item][] {
    const stored = this.keysUnder(this.prefix).map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.unkept.keys()])].flatMap((name): [string, Item][] => {
      const item = this.get(name);
      return item === undefined || item === null ? [] : [[name, item]];
    });
  }

  all(): Item[] {
    return this.entries().map(([, item]) => item);
  }

  /** With no item, removes it. */
  put(name: string, item?: Item): void {
    const { storage, prefix } = this;
    this.unkept.delete(name);
    if (item === undefined) return storage?.removeItem(prefix + name);
    const isStored = (): boolean | undefined =>
      storage && attempt(() => (storage.setItem(prefix + name, JSON.stringify(item)), true));
    if (isStored()) return;
    for (const key of prefix.startsWith(GAMES) ? [] : this.keysUnder(GAMES)) {
      storage?.removeItem(key);
      if (isStored()) return;
    }
    this.unkept.set(name, item);
  }

  private keysUnder(prefix: string): string[] {
    return Object.keys(this.storage ?? {}).filter((key) => key.startsWith(prefix));
  }
}

function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
