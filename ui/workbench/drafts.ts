/** Text that is in no file yet. */
export interface Draft {
  file: string;
  text: string;
  /** The file's text when the editing began, or null if there was no such file. */
  base: string | null;
}

/** Text that gave way to another version, kept until the author discards it. */
export interface SetAside {
  id: string;
  file: string;
  text: string;
  /** Whose it was, as in "Your version". */
  label: string;
}

/** Items in the browser's storage, each under its own key, so that two tabs disturb each other little. */
export class Shelf<Item> {
  private readonly prefix: string;
  private readonly failed: () => void;

  /** `failed` is called when the storage is full or switched off. */
  constructor(kind: string, program: string, failed: () => void) {
    this.prefix = `playout ${kind} ${JSON.stringify(program)} `;
    this.failed = failed;
  }

  all(): Item[] {
    try {
      return Object.entries<string>(localStorage)
        .filter(([key]) => key.startsWith(this.prefix))
        .map(([, json]): Item => JSON.parse(json));
    } catch {
      return [];
    }
  }

  /** With no item, removes it. */
  put(name: string, item?: Item): void {
    try {
      if (item === undefined) localStorage.removeItem(this.prefix + name);
      else localStorage.setItem(this.prefix + name, JSON.stringify(item));
    } catch {
      this.failed();
    }
  }
}
