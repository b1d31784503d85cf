import type { Source } from '../../index.ts';
import type { OpenedProgram, OpenedSource } from '../../protocols/opened-program.ts';
import { Drafts, type SetAside, type Version } from './drafts.ts';
import { GameStore } from './game-store.ts';
import { lastName } from './last-name.ts';
import { messageOf } from './message-of.ts';
import type { Opening } from './opening.ts';
import { fetchProgram, postFile, putFile, watchFiles } from './server-files.ts';
import { Workspace } from './workspace.ts';

/** A source where it came from. Only one from a server has an `id`. */
type Original = Source & Partial<OpenedSource>;

/**
 * Keeps a workspace's text, its drafts and its originals in step, so that no text that someone typed disappears unless
 * they discard it. An edit is in conflict when the original is no longer the text from which it began. Fires `change`.
 */
export class Files extends EventTarget {
  readonly workspace: Workspace;
  /** Whether there are files on disk that can be written, or that may come back. */
  readonly isOnDisk: boolean;
  /** The server's, about files that it left out. */
  private problems: string[];
  /** Why the last thing asked for was not done. */
  private failure: string | undefined;
  private readonly key: string;
  private readonly canCreate: boolean;
  private readonly drafts: Drafts;
  private readonly games: GameStore;
  private readonly closing = new AbortController();
  private originals: Map<string, Original>;
  /** By id. A file that is gone keeps one name, whatever its drafts call it. */
  private readonly names = new Map<string, string>();
  private queue = Promise.resolve();

  constructor({ key, title, rules, served }: Opening) {
    super();
    const { signal } = this.closing;
    const originals: Original[] = rules.sources;
    this.key = key;
    this.problems = served?.problems ?? [];
    this.canCreate = served?.canCreate ?? false;
    this.isOnDisk = this.canCreate || this.problems.length > 0 || originals.some(({ writable }) => writable);
    this.originals = byFile(originals);
    this.drafts = new Drafts(key, (version) => this.fileOf(version));
    this.drafts.settle(originals);
    this.games = new GameStore(key, rules);
    this.workspace = new Workspace(title, { ...rules, sources: this.sources }, this.games.read());
    this.games.follow(this.workspace, signal, () => this.announce());
    this.workspace.writable = { has: (file) => this.isWritable(file) };
    const own = this.sources.find(({ file }) => this.isWritable(file));
    if (own) this.workspace.set({ activeFile: own.file });
    this.workspace.subscribe((changed) => changed.has('sources') && this.keepDrafts());
    addEventListener('storage', () => this.followTabs(), { signal });
    // A page that comes back from the browser's history has heard nothing meanwhile.
    addEventListener('pageshow', () => this.followTabs(), { signal });
    addEventListener('beforeunload', (event) => this.drafts.isSafe || event.preventDefault(), { signal });
    if (this.isOnDisk) watchFiles(() => this.refresh(), signal);
  }

  /** The edited files that can be written. */
  get savable(): string[] {
    return [...this.drafts.edits.keys()].filter((file) => this.isWritable(file) && !this.isInConflict(file));
  }

  get conflicts(): string[] {
    return [...this.drafts.edits.keys()].filter((file) => this.isInConflict(file));
  }

  get setAside(): SetAside[] {
    return this.drafts.setAside;
  }

  /** Whether some text would be lost with the page. */
  get isAtRisk(): boolean {
    return !this.drafts.isSafe;
  }

  get troubles(): string[] {
    return [
      ...this.problems,
      this.failure,
      this.isAtRisk && 'This browser cannot keep unsaved text. Save or download it before you leave.',
      !this.games.isSafe && 'This browser cannot keep the game. Export it before you leave.',
    ].filter((trouble) => typeof trouble === 'string');
  }

  isEdited(file: string): boolean {
    return this.drafts.edits.has(file);
  }

  isWritable(file: string): boolean {
    const original = this.originals.get(file);
    return original ? original.writable === true : this.canCreate || this.idOf(file) !== undefined;
  }

  /** Null if there is no such file. */
  originalText(file: string): string | null {
    return this.originals.get(file)?.text ?? null;
  }

  save(): void {
    this.failure = undefined;
    this.inTurn(async () => {
      // Writing one file may bring news of a conflict in the next.
      for (const file of this.savable) if (this.savable.includes(file)) await this.write(file);
    });
  }

  /** On disk if a folder is open, and otherwise as a draft. */
  create(name: string): void {
    this.failure = undefined;
    this.inTurn(async () => {
      const file = this.canCreate
        ? (await postFile({ name, text: '' })).file
        : name.replace(/(\.lsc)?$/, '.lsc');
      if (this.canCreate) await this.reread();
      else if (this.originals.has(file) || this.isEdited(file))
        throw new Error(`There is already a file ${file}.`);
      else this.restore({ file, text: '' });
      this.workspace.set({ activeFile: file });
    });
  }

  /** Settles a conflict for the edit, and sets the file's text aside. */
  keepEdit(file: string): void {
    this.restore({ file, text: this.workspace.textOf(file), replaces: 'The other version' });
    this.save();
  }

  /** Goes back to the original, and sets the edit aside. */
  revert(file: string): void {
    this.putEditAside(file);
    this.drafts.edit(file);
    this.show();
  }

  /** Swaps text that was set aside with the editor's. */
  bringBack(item: SetAside): void {
    const { file, base } = item;
    this.putEditAside(file);
    this.restore(
      base === this.originalText(file) ? item : { ...item, replaces: 'The version that was saved' },
    );
    if (this.drafts.isSafe) this.drafts.remove(item);
    this.workspace.set({ activeFile: file });
    this.refresh();
  }

  discard(item: SetAside): void {
    this.drafts.discard(item);
    this.announce();
  }

  /** Resolves once all that has been asked for is done. */
  settled(): Promise<void> {
    return this.queue;
  }

  close(): void {
    this.closing.abort();
    this.workspace.close();
  }

  /** The originals, with the edits laid over them. */
  private get sources(): Source[] {
    const texts = new Map<string, Version>([...this.originals, ...this.drafts.edits]);
    return [...texts].map(([file, { text }]) => ({ file, text }));
  }

  private isInConflict(file: string): boolean {
    return this.drafts.edits.get(file)?.base !== this.originalText(file);
  }

  private idOf(file: string): string | undefined {
    return this.originals.get(file)?.id ?? this.drafts.edits.get(file)?.source;
  }

  /** What the file of a version is called now. One that has no id is known by its name, without the folders. */
  private fileOf({ file, source, base }: Version): string {
    const originals = [...this.originals.values()];
    if (source !== undefined) {
      const last = originals.find(({ id }) => id === source)?.file ?? this.names.get(source) ?? file;
      const isTaken = (this.originals.get(last)?.id ?? source) !== source;
      this.names.set(source, last);
      return isTaken ? `gone/${last}` : last;
    }
    if (this.originals.has(file) || (base === null && !this.canCreate)) return file;
    const namesakes = originals.filter((other) => other.writable && lastName(other.file) === lastName(file));
    return (
      (namesakes.length === 1 ? namesakes[0] : namesakes.find(({ text }) => text === base))?.file ?? file
    );
  }

  /** News of a save of our own must not be read before the save is answered. */
  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => void (this.failure = messageOf(error)))
      .then(() => this.announce());
  }

  private async write(file: string): Promise<void> {
    const [text, name, id] = [this.workspace.textOf(file), lastName(file), this.idOf(file)];
    const { revision = null, text: old = '' } = this.originals.get(file) ?? {};
    const label = this.drafts.edits.get(file)?.replaces;
    if (label !== undefined) this.drafts.putAside({ file, source: id, text: old, label });
    const answer =
      id === undefined
        ? await postFile({ name, text }).then(({ id, revision }) => ({ id, revision }))
        : { id, ...(await putFile(id, { text, revision, name })) };
    if ('text' in answer) return this.reread();
    // The author may have typed on meanwhile.
    const now = this.workspace.textOf(file);
    this.drafts.edit(file, now === text ? undefined : { file, source: answer.id, text: now, base: text });
    this.originals.set(file, { ...answer, file, text, writable: true });
    // The server may know a new file by another name.
    if (revision === null) await this.reread();
  }

  private refresh(): void {
    this.inTurn(() => this.reread());
  }

  private async reread(): Promise<void> {
    const activeId = this.idOf(this.workspace.state.activeFile);
    if (this.isOnDisk) {
      const program: OpenedProgram | null = await fetchProgram();
      if (program?.key !== this.key)
        throw new Error('The server now has another program. Reload the page to open it.');
      this.problems = program.problems;
      this.originals = byFile(program.sources);
    }
    const originals = [...this.originals.values()];
    this.drafts.settle(originals);
    this.show(originals.find(({ id }) => id === activeId)?.file);
  }

  private followTabs(): void {
    // A draft that another tab has removed may have been saved.
    if (this.drafts.catchUp()) this.refresh();
    this.show();
  }

  /** `renamed` is what the file in the editor may now be called. */
  private show(renamed?: string): void {
    const { sources } = this;
    const { sources: before, activeFile } = this.workspace.state;
    if (JSON.stringify(sources) !== JSON.stringify(before)) {
      const files = sources.map(({ file }) => file);
      this.workspace.set({
        sources,
        activeFile: files.includes(activeFile) ? activeFile : (renamed ?? files.at(0) ?? ''),
      });
    }
    this.announce();
  }

  private restore({ file, text, source = this.idOf(file), replaces }: Version): void {
    this.drafts.edit(file, { file, source, text, base: this.originalText(file), replaces });
    this.show();
  }

  private keepDrafts(): void {
    for (const { file, text } of this.workspace.state.sources) {
      const [edit, original] = [this.drafts.edits.get(file), this.originalText(file)];
      if (text === (edit?.text ?? original)) continue;
      const draft = { ...edit, file, source: this.idOf(file), text, base: edit ? edit.base : original };
      this.drafts.edit(file, text === original ? undefined : draft);
    }
    this.announce();
  }

  private putEditAside(file: string): void {
    const edit = this.drafts.edits.get(file);
    if (edit) this.drafts.putAside({ ...edit, label: 'Your version' });
  }

  private announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}

function byFile(originals: Original[]): Map<string, Original> {
  return new Map(originals.map((source) => [source.file, source]));
}
