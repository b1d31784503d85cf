import type { Game, Host, Notation } from '../index.ts';
import { folderOf } from './titles.ts';

/** What a bundled program has beside its text. It is the default export of `code.ts` in the program's folder. */
export interface Code {
  notation?: Notation<Game>;
  host?: Host;
  /** All that the notation asks of a game in English. They are read ahead of time for a page that has no reader. */
  questions?: string[];
}

const BY_FILE = import.meta.glob<Code>(['./*/code.ts', './*/variants/code.ts'], {
  eager: true,
  import: 'default',
});

export function codeOf(name: string): Code | undefined {
  return BY_FILE[`./${folderOf(name)}/code.ts`];
}
