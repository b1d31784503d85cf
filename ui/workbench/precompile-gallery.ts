import { codeOf } from '../../games/code.ts';
import { FEATURED } from '../../games/titles.ts';
import { precompile } from '../../internal.ts';
import { gallery } from './gallery.ts';

/** For the site's build: the charts of each featured game and its variants, by its name in the gallery. */
export const PRECOMPILED = await Promise.all(
  [...gallery]
    .filter(([name]) => FEATURED.includes(name.split('/')[0]))
    .map(async ([name, listed]) => {
      const { sources, without, settings, bundled = '' } = await listed.load();
      const { host, questions } = codeOf(bundled) ?? {};
      const packed = precompile(sources, { without, settings, host }, questions);
      if (packed === undefined) throw new Error(`The rules of ${name} have an error.`);
      return { name, packed };
    }),
);
