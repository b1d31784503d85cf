import { catalogue } from '../../games/catalogue.ts';
import type { Rules } from '../../protocols/session.ts';

export interface Exhibit {
  title: string;
  rules: Rules;
}

const VARIANTS = import.meta.glob<string>('../../games/*/variants/*.lsc', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** A variant takes its title from its first heading, and a comment in it says what it is played `--without`. */
function variantsOf(name: string, { title, rules }: Exhibit): [string, Exhibit][] {
  return Object.entries(VARIANTS).flatMap(([path, text]): [string, Exhibit][] => {
    const [game, , file] = path.split('/').slice(-3);
    if (game !== name) return [];
    const heading = /^# *(.+)/m.exec(text)?.[1] ?? file;
    const without = [...text.matchAll(/--without (\S+)/g)].map(([, section]) => section);
    const sources = [...rules.sources, { file, text }];
    return [
      [
        `${name}/${file.replace(/\.lsc$/, '')}`,
        { title: `${title}: ${heading}`, rules: { ...rules, sources, without } },
      ],
    ];
  });
}

/** The bundled programs, each followed by its variants. */
export const gallery: ReadonlyMap<string, Exhibit> = new Map(
  [...catalogue].flatMap(([name, { title, sources }]): [string, Exhibit][] => {
    const exhibit = { title, rules: { sources, bundled: name, without: [], settings: {} } };
    return [[name, exhibit], ...variantsOf(name, exhibit)];
  }),
);
