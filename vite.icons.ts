import * as mdi from '@mdi/js';
import type { Plugin } from 'vite';

/** Material Design Icons by the names that rules give them: `mdiSwordCross` is "sword cross". A piece is never an outline. */
export function materialIcons(): Map<string, string> {
  const named = Object.entries(mdi).flatMap(([key, path]): [string, string][] =>
    /^mdi[A-Z]/.test(key) && !/Outline|Off$/.test(key)
      ? [
          [
            key
              .slice(3)
              .replace(/(?<=.)(?=[A-Z])|(?<=[a-z])(?=\d)/g, ' ')
              .toLowerCase(),
            path,
          ],
        ]
      : [],
  );
  return new Map(named.filter(([name]) => name.length > 2));
}

/** Fills in `ui/icon-sheets.ts` with a module for each initial, so that a page fetches only those that its game names. */
export function iconSheets(at: (path: string) => string): Plugin {
  const SHEET = '\0icons-';
  const icons = [...materialIcons()];
  return {
    name: 'icon-sheets',
    resolveId: (source) => (source.startsWith(SHEET) ? source : null),
    load(id) {
      if (id.startsWith(SHEET))
        return `export default new Map(${JSON.stringify(icons.filter(([name]) => name[0] === id.at(-1)))});`;
      if (id !== at('ui/icon-sheets.ts')) return null;
      const initials = [...new Set(icons.map(([name]) => name[0]))];
      const loaders = initials.map(
        (initial) => `${initial}: () => import(${JSON.stringify(SHEET + initial)})`,
      );
      return `export const ICON_SHEETS = { ${loaders.join()} };`;
    },
  };
}
