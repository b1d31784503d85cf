import { bundled } from '../../games/index.ts';
import { FEATURED } from '../../games/titles.ts';

/** The bundled programs that the slower tests keep to. `test/games/bundled.test.ts` tries them all. */
export const featured = new Map(FEATURED.map((name) => [name, bundled.get(name)!]));
