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

const TEXTS = import.meta.glob<string>('../../games/*/*.lsc', { query: '?raw', import: 'default' });
const VARIANTS = import.meta.glob<string>('../../games/*/variants/*.lsc', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The files of one folder under games/, with the examples last. */
function filesIn<Text>(folder: string, texts: Record<string, Text>): { file: string; text: Text }[] {
  const prefix = `../../games/${folder}/`;
  return Object.entries(texts)
    .flatMap(([path, text]) => (path.startsWith(prefix) ? { file: path.slice(prefix.length), text } : []))
    .sort((one, other) => Number(one.file === 'examples.lsc') - Number(other.file === 'examples.lsc'));
}

async function rulesOf(name: string, added: Source[] = [], without: string[] = []): Promise<Rules> {
  const own = await Promise.all(
    filesIn(name, TEXTS).map(async ({ file, text }) => ({ file, text: await text() })),
  );
  return { sources: [...own, ...added], bundled: name, without, settings: {} };
}

/** A variant takes its title from its first heading, and a comment in it says what it is played `--without`. */
function variantsOf(name: string, title: string): [string, Listed][] {
  return filesIn(`${name}/variants`, VARIANTS).map(({ file, text }) => {
    const heading = /^# *(.+)/m.exec(text)?.[1] ?? file;
    const without = [...text.matchAll(/--without (\S+)/g)].map(([, section]) => section);
    const load = (): Promise<Rules> => rulesOf(name, [{ file, text }], without);
    return [`${name}/${file.replace(/\.lsc$/, '')}`, { title: `${title}: ${heading}`, load }];
  });
}

/** The bundled programs, each followed by its variants. */
export const gallery: ReadonlyMap<string, Listed> = new Map(
  Object.entries(TITLES).flatMap(([name, title]): [string, Listed][] => [
    [name, { title, load: () => rulesOf(name) }],
    ...variantsOf(name, title),
  ]),
);
