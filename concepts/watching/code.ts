import { WORD } from '../../charts/model/model.ts';
import { BREACH, SENDER } from '../../charts/model/query.ts';
import type { ConceptCode } from '../concept.ts';

/** A breach changes nothing. It is there for traces, and for the verifier. */
export const code: ConceptCode<never, never, typeof BREACH> = {
  relations: {},
  measures: {},
  verbs: {
    [BREACH]: {
      topic: 'a requirement is broken',
      roles: () => ({ [SENDER]: WORD }),
      reads: [],
      writes: () => [],
      text: ({ values }) => `${values[0]} is broken`,
      effect: () => {},
    },
  },
};
