import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  type Stats,
} from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PlayoutError } from '../../index.ts';
import { jsonOf } from '../../protocols/match/json.ts';
import { readSavedMatch, type SavedMatch } from '../../protocols/match/saved-match.ts';
import { reading, utf8Decoder, writing } from '../rule-files.ts';
import { lockFolder } from './folder-lock.ts';
import { MATCH_LIMITS } from './limits.ts';
import { damaged, MatchError } from './match-error.ts';

const EXTENSION = '.json';
/** Ends the name of a file while it is written. One is left behind if the process is killed just then. */
const DRAFT = '.half-written';

/** One file for each match, named by its id. An id comes from the server or from this folder, never from a client. */
export class SaveFolder {
  private readonly folder: string;
  private readonly confirmLock: () => void;
  /** The version of each file that was last read. A read that the system failed leaves none. */
  private readonly versions = new Map<string, string>();
  private flushing: Promise<void> = Promise.resolve();
  private nextFlush: Promise<void> | undefined;

  /** Throws a `PlayoutError` if the folder cannot be made or written to, or another server has it. */
  static async open(folder: string, giveUp: (reason: string) => never): Promise<SaveFolder> {
    writing(folder, () => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      accessSync(folder, constants.W_OK);
    });
    return new SaveFolder(folder, await lockFolder(folder, giveUp));
  }

  constructor(folder: string, confirmLock: () => void) {
    this.folder = folder;
    this.confirmLock = confirmLock;
    writing(folder, () => {
      for (const name of readdirSync(folder))
        if (name.endsWith(EXTENSION + DRAFT)) rmSync(join(folder, name));
    });
  }

  ids(): string[] {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(EXTENSION) && !name.startsWith('.'))
      .map((name) => basename(name, EXTENSION));
  }

  pathOf(id: string): string {
    return join(this.folder, id + EXTENSION);
  }

  /** Throws a `MatchError` whose cause says what is wrong. */
  read(id: string): SavedMatch {
    const path = this.pathOf(id);
    this.versions.delete(id);
    try {
      const entry = reading(path, () => statSync(path));
      const isReadable = entry.isFile() && entry.size <= MATCH_LIMITS.saveBytes;
      const bytes = isReadable ? reading(path, () => readFileSync(path)) : undefined;
      this.versions.set(id, versionOf(entry));
      if (!entry.isFile()) throw new PlayoutError('It is not an ordinary file.');
      if (!bytes) throw new PlayoutError(`It is over the limit of ${MATCH_LIMITS.saveBytes / 1e6} MB.`);
      const data = jsonOf(utf8Decoder('It')(bytes));
      if (data === undefined) throw new PlayoutError('It is cut short, or is not JSON.');
      return readSavedMatch(data, {
        title: id,
        started: entry.mtime.toISOString(),
        phase: 'saved',
        seats: [],
      });
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      if (this.versions.has(id)) throw damaged(error.message);
      throw new MatchError(
        'damaged',
        'That saved game could not be read just now. Try again.',
        error.message,
      );
    }
  }

  /** Whether reading the file again could give anything else than the last time. */
  isWorthReading(id: string): boolean {
    try {
      return versionOf(statSync(this.pathOf(id))) !== this.versions.get(id);
    } catch {
      return false;
    }
  }

  /** Once this resolves, the file is on disk. If it fails, the old one still is. */
  async write(id: string, saved: SavedMatch): Promise<void> {
    // write-file-atomic does the same with three times the system calls, which a busy server feels.
    const draft = `${this.pathOf(id)}${DRAFT}`;
    try {
      await writeFile(draft, JSON.stringify(saved), { mode: 0o600, flush: true });
      this.confirmLock();
      await rename(draft, this.pathOf(id));
    } catch (error) {
      await rm(draft).catch(() => {});
      const message = 'The server could not write the game to disk, so nothing has changed. Try again.';
      throw new MatchError('unsaved', message, String(error));
    }
    await this.flush();
  }

  remove(id: string): Promise<void> {
    this.confirmLock();
    this.versions.delete(id);
    return rm(this.pathOf(id), { force: true });
  }

  /** A rename outlasts a power cut only once its folder is flushed. One flush serves all that came before it. */
  private flush(): Promise<void> {
    return (this.nextFlush ??= this.flushing.then(() => {
      this.nextFlush = undefined;
      // Windows cannot flush a folder, and the file has been replaced whatever happens here.
      return (this.flushing = flushFolder(this.folder).catch(() => {}));
    }));
  }
}

function versionOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}

async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
