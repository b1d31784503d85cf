import { CHANCE } from '../../charts/model/meanings.ts';
import { support } from '../../runtime/compiler/names.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

declare module '../../charts/model/query.ts' {
  interface Measures {
    /** A whole number between two ends, drawn from the game's seed. */
    random: true;
  }
}

export const code: ConceptCode<never, 'random'> = {
  relations: {},
  measures: {
    random: {
      reads: [CHANCE],
      isBetween: true,
      value: (code, ends, atMost) =>
        js`${support.random}(${ends.map((end) => code.term(end))}, ${atMost === undefined ? [] : [atMost]})`,
    },
  },
  verbs: {},
};
