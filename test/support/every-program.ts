import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { bundled } from '../../games/index.ts';
import { featured } from './featured.ts';
import { fencedBlocks } from './programs.ts';

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => ({ file: `${folder}/${name}`, text: readFileSync(`${folder}/${name}`, 'utf8') }));

/** The featured games, the tests' programs and the manual's examples, as a name, sources, options and their first own source. */
export const EVERY_PROGRAM = [
  ...[...featured].map(([name, { sources, host }]) => [name, sources, { host }]),
  ...filesIn('games', '.lsc')
    .filter(({ file }) => file.includes('/variants/') && !bundled.has(basename(file, '.lsc')))
    .map((variant) => {
      const { sources, host } = bundled.get(variant.file.split('/')[1]);
      return [variant.file, [...sources, variant], { host }, sources.length];
    }),
  ...filesIn('test/programs', '.lsc').map((source) => [source.file, [source], {}]),
  ...filesIn('docs', '.md').flatMap(({ file, text: page }) =>
    fencedBlocks(page)
      .filter(({ language }) => language === 'lsc')
      .map(({ text }, index) => [`${file}, example ${index + 1}`, [{ file, text }], {}]),
  ),
];
