import { HISTORY } from '../../charts/model/meanings.ts';
import { history } from '../../runtime/compiler/names.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

declare module '../../charts/model/query.ts' {
  interface Relations {
    /** The position is the one of so many moves ago. */
    recurs: { movesAgo: Term };
  }

  interface Measures {
    /** How often the position has stood, this time included. */
    occurrences: true;
  }
}

/** That of hashing a position. */
const COST = 1000;

export const code: ConceptCode<'recurs', 'occurrences'> = {
  relations: {
    recurs: {
      reads: () => [HISTORY],
      looksBack: ({ movesAgo }) => movesAgo,
      cost: () => COST,
      test: (code, { movesAgo }) => js`${history.recurs}(${code.term(movesAgo)})`,
    },
  },
  measures: { occurrences: { reads: [HISTORY], cost: COST, value: () => js`${history.occurrences}()` } },
  verbs: {},
};
