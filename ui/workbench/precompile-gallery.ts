import { codeOf } from '../../games/code.ts';
import { precompile } from '../../internal.ts';
import { gallery } from './gallery.ts';

/** For the site's build: the charts of each game, by its name in the gallery. */
export const PRECOMPILED = await Promise.all(
  [...gallery].map(async ([name, listed]) => {
    const { sources, without, settings, bundled = '' } = await listed.load();
    const { host, questions } = codeOf(bundled) ?? {};
    const packed = precompile(sources, { without, settings, host }, questions);
    if (packed === undefined) throw new Error(`The rules of ${name} have an error.`);
    return { name, packed };
  }),
);
