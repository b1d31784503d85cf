import type { Source } from '../index.ts';
import { filesOf } from './titles.ts';

const TEXTS = import.meta.glob<string>('./**/*.lsc', { query: '?raw', import: 'default' });

/** The text of one bundled program, which a page downloads only now. */
export function fetchSources(name: string): Promise<Source[]> {
  return Promise.all(filesOf(name, TEXTS).map(async ({ file, text }) => ({ file, text: await text() })));
}

export async function fetchSource(folder: string, file: string): Promise<Source> {
  return { file, text: await TEXTS[`./${folder}/${file}`]() };
}
