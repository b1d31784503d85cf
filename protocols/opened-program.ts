import type { Source, Value } from '../index.ts';

/** Where the page asks for its program, relative to itself. A static site has nothing there. */
export const PROGRAM_URL = 'program.json';

/** The program that `playout open` gives its page. */
export interface OpenedProgram {
  title: string;
  /** The bundled program whose notation and host the page takes. */
  bundled?: string;
  /** Every source, the bundled ones included. */
  sources: Source[];
  without: string[];
  settings: Record<string, Value>;
  position?: string;
  seed?: number;
  /**
   * With `--host`: the URL, relative to the page, of a module whose default export is a `Host`. Its methods are
   * added to those of the bundled program.
   */
  host?: string;
}

/** What comes instead, with status 500, when a file can no longer be read. */
export interface OpeningFailure {
  error: string;
}
