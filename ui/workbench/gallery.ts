import { fetchSource, fetchSources } from '../../games/fetch-sources.ts';
import { FAMILIES, TITLES, type Family, type Title } from '../../games/titles.ts';
import type { Rules } from '../../protocols/session.ts';

export interface Exhibit {
  title: string;
  rules: Rules;
}

/** A program whose text is fetched when it is opened. */
interface Listed extends Title {
  load(): Promise<Rules>;
}

/** Files that are added to a bundled program, and have no bundled name of their own. */
const ADD_ONS: (Title & { variantOf: string; name: string; without?: string[] })[] = [
  {
    variantOf: 'chess',
    name: 'king-of-the-hill',
    title: 'Chess: King of the Hill',
    family: 'Variants of chess',
    description: 'A king that reaches the centre wins.',
  },
  {
    variantOf: 'tic-tac-toe',
    name: 'early-draw',
    title: 'Tic-tac-toe: Early draw',
    family: 'Lines and connections',
    description: 'Drawn as soon as nobody can make a line.',
  },
  {
    variantOf: 'go',
    name: 'playouts',
    title: 'Go: Playouts',
    family: 'Other programs',
    description: "The rules of the reference bot's random games.",
  },
  {
    variantOf: 'click-chess',
    name: 'two-clicks',
    title: 'Chess by clicks: Two clicks',
    family: 'Other programs',
    description: 'The same, with rules that wait for two clicks.',
    without: ['Rules'],
  },
];

async function rulesOf(name: string, addOn?: string, without: string[] = []): Promise<Rules> {
  const added = addOn === undefined ? [] : [fetchSource(`${name}/variants`, `${addOn}.lsc`)];
  const sources = await Promise.all([fetchSources(name), ...added]);
  return { sources: sources.flat(), bundled: name, without, settings: {} };
}

export const gallery: ReadonlyMap<string, Listed> = new Map([
  ...[...TITLES].map(([name, title]): [string, Listed] => [name, { ...title, load: () => rulesOf(name) }]),
  ...ADD_ONS.map(({ name, without, ...title }): [string, Listed] => [
    `${title.variantOf}/${name}`,
    { ...title, load: () => rulesOf(title.variantOf, name, without) },
  ]),
]);

/** The programs that have every word of the search, by family. A family with none is left out. */
export function familiesFor(search = ''): [Family, [name: string, Listed][]][] {
  const words = search.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const found = [...gallery].filter(([name, { title, family, description }]) => {
    const text = [name, title, family, description].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return FAMILIES.flatMap((family): ReturnType<typeof familiesFor> => {
    const members = found.filter(([, listed]) => listed.family === family);
    return members.length > 0 ? [[family, members]] : [];
  });
}
