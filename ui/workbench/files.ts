import type { Source } from '../../index.ts';
import type { OpenedProgram, OpenedSource } from '../../protocols/opened-program.ts';
import { Shelf, type Draft, type SetAside } from './drafts.ts';
import { messageOf } from './message-of.ts';
import type { Opening } from './opening.ts';
import { fetchProgram, postFile, putFile, watchFiles } from './server-files.ts';
import { Workspace } from './workspace.ts';

/** A source where it came from. Only one on disk has an `id`. */
type Original = Source & Partial<OpenedSource>;

/**
 * Keeps a workspace's text, its drafts and its originals in step. An edit is in conflict when the original is no
 * longer the text from which the edit began. Fires `change`.
 */
export class Files extends EventTarget {
  readonly workspace: Workspace;
  setAside: SetAside[];
  /** The server's, about files that it left out. */
  problems: string[];
  /** Why the last thing asked for was not done. */
  failure: string | undefined;
  private readonly key: string;
  private readonly canCreate: boolean;
  private readonly drafts: Shelf<Draft>;
  private readonly shelf: Shelf<SetAside>;
  private readonly closing = new AbortController();
  private originals = new Map<string, Original>();
  /** The files that are edited. */
  private edits: Map<string, Draft>;
  /** Of the files that have been writable, so that a deleted one can be brought back. */
  private readonly ids = new Map<string, string>();
  private queue = Promise.resolve();

  constructor({ key, title, rules, served }: Opening) {
    super();
    const failed = (): void => {
      this.failure = 'This browser cannot keep unsaved text. Save or download it before you leave.';
    };
    this.key = key;
    this.drafts = new Shelf('draft', key, failed);
    this.shelf = new Shelf('set-aside', key, failed);
    this.setAside = this.shelf.all();
    this.edits = new Map(this.drafts.all().map((draft) => [draft.file, draft]));
    this.problems = served?.problems ?? [];
    this.canCreate = served?.canCreate ?? false;
    this.workspace = new Workspace(title, { ...rules, sources: this.merge(rules.sources) });
    this.workspace.writable = this.ids;
    const own = rules.sources.find(({ file }) => this.ids.has(file));
    if (own) this.workspace.set({ activeFile: own.file });
    this.workspace.subscribe((changed) => changed.has('sources') && this.keepDrafts());
    if (this.isOnDisk) watchFiles(() => this.inTurn(() => this.reread()), this.closing.signal);
  }

  get isOnDisk(): boolean {
    return this.canCreate || this.ids.size > 0;
  }

  /** The edited files that can be written. */
  get savable(): string[] {
    return [...this.edits.keys()].filter((file) => this.isWritable(file) && !this.isInConflict(file));
  }

  get conflicts(): string[] {
    return [...this.edits.keys()].filter((file) => this.isInConflict(file));
  }

  isEdited(file: string): boolean {
    return this.edits.has(file);
  }

  isWritable(file: string): boolean {
    return this.originals.get(file)?.writable ?? this.ids.has(file);
  }

  /** Null if there is no such file. */
  originalText(file: string): string | null {
    return this.originals.get(file)?.text ?? null;
  }

  save(): void {
    this.failure = undefined;
    this.inTurn(async () => {
      for (const file of this.savable) await this.write(file);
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
      else if (this.originals.has(file) || this.edits.has(file))
        throw new Error(`There is already a file ${file}.`);
      else this.restore({ file, text: '' });
      this.workspace.set({ activeFile: file });
    });
  }

  /** Settles a conflict for the edit, and sets the file's text aside. */
  keepEdit(file: string): void {
    const base = this.originalText(file);
    if (base !== null) this.putAside(file, base, 'The other version');
    this.setEdit(file, { file, base, text: this.workspace.textOf(file) });
    this.save();
  }

  /** Goes back to the original, and sets the edit aside. */
  revert(file: string): void {
    this.putAside(file, this.workspace.textOf(file), 'Your version');
    this.setEdit(file);
    this.show([...this.originals.values()]);
  }

  /** Swaps text that was set aside with the editor's. */
  bringBack(item: SetAside): void {
    if (this.isEdited(item.file)) this.putAside(item.file, this.workspace.textOf(item.file), 'Your version');
    this.restore(item);
    this.discard(item);
  }

  discard(item: SetAside): void {
    this.setAside = this.setAside.filter((other) => other !== item);
    this.shelf.put(item.id);
    this.announce();
  }

  close(): void {
    this.closing.abort();
    this.workspace.close();
  }

  private isInConflict(file: string): boolean {
    return this.edits.get(file)?.base !== this.originalText(file);
  }

  /** News of a save of our own must not be read before the save is answered. */
  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => void (this.failure = messageOf(error)))
      .then(() => this.announce());
  }

  private async write(file: string): Promise<void> {
    const text = this.workspace.textOf(file);
    const id = this.ids.get(file) ?? '';
    const answer = await putFile(id, { text, revision: this.originals.get(file)?.revision ?? null });
    if ('text' in answer) return this.reread();
    this.originals.set(file, { file, text, id, revision: answer.revision, writable: true });
    // The author may have typed on meanwhile.
    const now = this.workspace.textOf(file);
    this.setEdit(file, now === text ? undefined : { file, text: now, base: text });
  }

  private async reread(): Promise<void> {
    const program: OpenedProgram | null = await fetchProgram();
    if (program?.key !== this.key)
      throw new Error('The server now has another program. Reload the page to open it.');
    this.problems = program.problems;
    this.show(program.sources);
  }

  /** Takes new originals, and gives them with the edits laid over them. */
  private merge(originals: Original[]): Source[] {
    this.originals = new Map(originals.map((source) => [source.file, source]));
    for (const { file, text, id, writable } of originals) {
      if (id !== undefined && writable) this.ids.set(file, id);
      if (this.edits.get(file)?.text === text) this.setEdit(file);
    }
    return [...new Map<string, Source>([...this.originals, ...this.edits]).values()].map(
      ({ file, text }) => ({ file, text }),
    );
  }

  private show(originals: Original[]): void {
    const sources = this.merge(originals);
    const { sources: before, activeFile } = this.workspace.state;
    if (JSON.stringify(sources) !== JSON.stringify(before)) {
      const active = sources.find(({ file }) => file === activeFile) ?? sources.at(0);
      this.workspace.set({ sources, activeFile: active?.file ?? '' });
    }
    this.announce();
  }

  private restore({ file, text }: Source): void {
    this.setEdit(file, { file, text, base: this.originalText(file) });
    this.show([...this.originals.values()]);
  }

  private keepDrafts(): void {
    for (const { file, text } of this.workspace.state.sources) {
      const [edit, original] = [this.edits.get(file), this.originalText(file)];
      if (text === (edit?.text ?? original)) continue;
      this.setEdit(file, text === original ? undefined : { file, text, base: edit ? edit.base : original });
    }
    this.announce();
  }

  private setEdit(file: string, draft?: Draft): void {
    if (draft) this.edits.set(file, draft);
    else this.edits.delete(file);
    this.drafts.put(file, draft);
  }

  private putAside(file: string, text: string, label: string): void {
    if (text.trim() === '') return;
    const item = { id: String(Math.random()), file, text, label };
    this.setAside = [...this.setAside, item];
    this.shelf.put(item.id, item);
  }

  private announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}
