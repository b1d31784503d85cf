import type { Source } from '../index.ts';
import { filesOf, TITLES, type Title } from './titles.ts';

export interface Listing extends Title {
  sources: Source[];
}

const TEXTS = import.meta.glob<string>('./**/*.lsc', { query: '?raw', import: 'default', eager: true });

/** The text of all the bundled programs. A page fetches just one, with `fetchSources`. */
export const catalogue: ReadonlyMap<string, Listing> = new Map(
  [...TITLES].map(([name, title]) => [name, { ...title, sources: filesOf(name, TEXTS) }]),
);
