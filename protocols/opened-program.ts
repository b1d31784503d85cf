import type { Source, Value } from '../index.ts';

/** Where the page asks for its program, relative to itself. A static site has nothing there. */
export const PROGRAM_URL = 'program.json';

/** `PUT files/ID` takes `Saving`, and `POST files` takes `Creation`. Both are JSON. */
export const FILES_URL = 'files';

/** Server-sent events, each holding `Revisions`: one on connecting, and one whenever they change. */
export const CHANGES_URL = 'changes';

/** A rule file. The text of one on disk has no BOM and ends its lines with LF; saving puts back what it had. */
export interface OpenedSource extends Source {
  /** Safe in a URL, and the same from one run to the next. */
  id: string;
  /** Depends on the file's bytes alone. */
  revision: string;
  /** False for a bundled source and for a read-only file. */
  writable: boolean;
}

/** The program that `playout open` gives its page. */
export interface OpenedProgram {
  title: string;
  /** The same whenever the same files and folders are opened, on any port. */
  key: string;
  /** The bundled program whose notation and host the page takes. */
  bundled?: string;
  /** Every source, the bundled ones included. */
  sources: OpenedSource[];
  /** A sentence for each file that is left out, because it is gone or cannot be read. */
  problems: string[];
  /** Whether a folder was opened, which is where `POST files` puts a new file. */
  canCreate: boolean;
  without: string[];
  settings: Record<string, Value>;
  position?: string;
  seed?: number;
  /**
   * With `--host`: the URL, relative to the page, of a module whose default export is a `Host`. Its methods are
   * added to those of the bundled program.
   */
  host?: string;
  /** The URL, relative to the page, of the charts that the sources were read as when the server started. */
  precompiled?: string;
}

/** The revision of every source, by id. */
export type Revisions = Record<string, string>;

export interface Saving {
  text: string;
  /** The revision that was edited. Null brings back a file that has been deleted. */
  revision: string | null;
  /** The file's name without its folders. With it, one that was deleted before the server started can come back. */
  name?: string;
}

/** Status 200. */
export interface Saved {
  revision: string;
}

/** Status 409: nothing was written, and this is what is on disk. Saving with this revision overwrites it. */
export type Conflict = { text: string; revision: string } | { text: null; revision: null };

/** Answered with status 201 and an `OpenedSource`, or with 409 and an `OpeningFailure` if the name is taken. */
export interface Creation {
  /** Such as "scoring" or "scoring.lsc". */
  name: string;
  text: string;
}

/** The body of every other failure: a sentence to show. */
export interface OpeningFailure {
  error: string;
}
