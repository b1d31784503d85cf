import { FAMILIES, TITLES } from '../games/titles.ts';

const FAMILY_WIDTH = 25;
/** Up to 50 characters, broken at a space. */
const ROW = /\S.{0,49}(?= |$)/g;

/** The bundled names by family, for the end of `--help`. */
export function bundledHelp(): string {
  const lines = FAMILIES.flatMap((family) => {
    const names = [...TITLES].filter(([, title]) => title.family === family).map(([name]) => name);
    const rows = names.join(', ').match(ROW) ?? [];
    return rows.map((row, index) => `  ${(index === 0 ? family : '').padEnd(FAMILY_WIDTH)}${row}`);
  });
  return `\nBundled programs:\n${lines.join('\n')}`;
}
