import { fetchSources } from '../../games/fetch-sources.ts';
import { TITLES } from '../../games/titles.ts';
import type { Source } from '../../index.ts';
import type { Rules } from '../../protocols/session.ts';

export interface Exhibit {
  title: string;
  rules: Rules;
}

/** A program whose text is fetched when it is opened. */
interface Listed {
  title: string;
  load(): Promise<Rules>;
}

const VARIANTS = import.meta.glob<string>('../../games/*/variants/*.lsc', {
  query: '?raw',
  import: 'default',
  eager: true,
});

async function rulesOf(name: string, added: Source[] = [], without: string[] = []): Promise<Rules> {
  return { sources: [...(await fetchSources(name)), ...added], bundled: name, without, settings: {} };
}

/** A variant takes its title from its first heading, and a comment in it says what it is played `--without`. */
function variantsOf(name: string, title: string): [string, Listed][] {
  const folder = `../../games/${name}/variants/`;
  return Object.entries(VARIANTS).flatMap(([path, text]): [string, Listed][] => {
    const file = path.slice(folder.length);
    const variant = file.replace(/\.lsc$/, '');
    if (!path.startsWith(folder) || TITLES.has(variant)) return [];
    const heading = /^# *(.+)/m.exec(text)?.[1] ?? file;
    const without = [...text.matchAll(/--without (\S+)/g)].map(([, section]) => section);
    const load = (): Promise<Rules> => rulesOf(name, [{ file, text }], without);
    return [[`${name}/${variant}`, { title: `${title}: ${heading}`, load }]];
  });
}

/** The bundled programs, each followed by its variants. */
export const gallery: ReadonlyMap<string, Listed> = new Map(
  [...TITLES].flatMap(([name, { title }]): [string, Listed][] => [
    [name, { title, load: () => rulesOf(name) }],
    ...variantsOf(name, title),
  ]),
);
