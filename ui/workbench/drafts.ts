import { Shelf } from './shelf.ts';

/** Text that is meant for a file. */
export interface Version {
  /** What the file was called. A file on disk has another name when the same folder is opened from elsewhere. */
  file: string;
  /** The id of the file, if a server gave one. */
  source?: string;
  text: string;
  /** The file's text when the editing began, or null if there was no such file. */
  base?: string | null;
  /** Set if it was put in the place of `base`, and not made from it: the label under which a save sets that aside. */
  replaces?: string;
}

/** Text that is in no file yet. */
export interface Draft extends Version {
  base: string | null;
  /** When it was last edited, in milliseconds. */
  at?: number;
}

/** Text that gave way to another version, kept until the author discards it. */
export interface SetAside extends Version {
  /** Whose it was, as in "Your version". */
  label: string;
}

/** A draft in this tab's editor. One that was not typed here is only borrowed. */
interface Held {
  name: string;
  draft: Draft;
  isTyped: boolean;
}

/**
 * A program's unsaved text, of all tabs. No tab writes under a name that another has made, so none overwrites
 * another's text. A tab removes another's draft only when it has taken that text over, and the tab that typed it, if
 * it is still open, then writes it again.
 */
export class Drafts {
  private readonly shared: Shelf<Draft>;
  private readonly typed: Shelf<Draft>;
  private readonly aside: Shelf<SetAside>;
  private readonly fileOf: (version: Version) => string;
  private readonly ownNames = new Set<string>();
  /** The tab that typed one of these may still hold it. */
  private readonly discarded: Version[] = [];
  private held = new Map<string, Held>();

  /** Takes up this tab's own drafts and, for each other file, the latest of any tab. `fileOf` gives a file's present name. */
  constructor(program: string, fileOf: (version: Version) => string) {
    this.shared = new Shelf('draft', program);
    this.typed = new Shelf('typed', program, { forThisTab: true });
    this.aside = new Shelf('set-aside', program);
    this.fileOf = fileOf;
    const others = this.shared
      .entries()
      .filter(([, draft]) => !this.aside.all().some((item) => this.isSame(item, draft)))
      .sort(([, one], [, other]) => (other.at ?? 0) - (one.at ?? 0));
    this.hold([
      ...this.typed.entries().map(([name, draft]) => ({ name, draft, isTyped: true })),
      ...others.map(([name, draft]) => ({ name, draft, isTyped: false })),
    ]);
    this.catchUp();
  }

  /** Whether all of it will outlast the page. */
  get isSafe(): boolean {
    return this.shared.isSafe && this.aside.isSafe;
  }

  /** The drafts in the editor, by file. */
  get edits(): Map<string, Draft> {
    return new Map([...this.held].map(([file, { draft }]) => [file, draft]));
  }

  /** All that is kept and is not in the editor. */
  get setAside(): SetAside[] {
    const aside = this.aside.all();
    const known: Version[] = [...aside, ...this.edits.values(), ...this.discarded];
    for (const [name, draft] of this.shared.entries()) {
      if (this.held.get(this.fileOf(draft))?.name === name) continue;
      if (known.some((other) => this.isSame(other, draft))) continue;
      known.push(draft);
      aside.push({ ...draft, label: "Another tab's version" });
    }
    return aside.map((item) => ({ ...item, file: this.fileOf(item) }));
  }

  /** The author has turned the file's draft into this one, or into none. */
  edit(file: string, changed?: Draft): void {
    const old = this.held.get(file);
    const name = old && this.ownNames.has(old.name) ? old.name : newName();
    if (changed) {
      const draft = { ...changed, at: Date.now() };
      this.ownNames.add(name);
      this.held.set(file, { name, draft, isTyped: true });
      this.shared.put(name, draft);
      this.typed.put(name, draft);
    } else this.held.delete(file);
    if (!old || (changed && old.name === name)) return;
    this.typed.put(old.name);
    // What takes its place must be in the storage first.
    const { isSafe } = changed ? this.shared : this.aside;
    if (isSafe && this.shared.get(old.name)?.text === old.draft.text) this.shared.put(old.name);
  }

  putAside(item: SetAside): void {
    if (item.text.trim() === '' || this.aside.all().some((other) => this.isSame(other, item))) return;
    this.aside.put(newName(), item);
  }

  /** Removes the copies of a version that are not in the editor. */
  remove(version: Version): void {
    for (const shelf of [this.aside, this.shared])
      for (const [name, item] of shelf.entries())
        if (this.isSame(item, version) && name !== this.held.get(this.fileOf(item))?.name) shelf.put(name);
  }

  discard(version: Version): void {
    this.discarded.push(version);
    this.remove(version);
  }

  /** Follows the files as they have just been read. A draft that is its file's text is one no longer. */
  settle(originals: readonly Version[]): void {
    this.hold([...this.held.values()]);
    for (const { file, text } of originals) if (this.held.get(file)?.draft.text === text) this.edit(file);
    for (const [name, draft] of this.shared.entries())
      if (originals.some((original) => this.isSame(original, draft))) this.shared.put(name);
  }

  /** Follows what other tabs have done to the storage. Gives whether any draft in the editor was touched. */
  catchUp(): boolean {
    const touched = [...this.held].filter(
      ([, { name, draft }]) => this.shared.get(name)?.text !== draft.text,
    );
    for (const [file, { name, draft, isTyped }] of touched) {
      const stored = this.shared.get(name);
      if (isTyped) this.edit(file, draft);
      else if (stored) this.held.set(file, { name, draft: stored, isTyped });
      else this.held.delete(file);
    }
    return touched.length > 0;
  }

  /** Of several for one file, the first is held and the others count as set aside. */
  private hold(drafts: Held[]): void {
    this.held = new Map();
    for (const held of drafts) {
      const file = this.fileOf(held.draft);
      if (!this.held.has(file)) this.held.set(file, held);
      else if (held.isTyped) {
        this.putAside({ ...held.draft, label: 'Your version' });
        this.typed.put(held.name);
      }
    }
  }

  private isSame(one: Version, other: Version): boolean {
    return one.text === other.text && this.fileOf(one) === this.fileOf(other);
  }
}

function newName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
