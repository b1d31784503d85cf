import { WORD } from '../../charts/model/model.ts';
import type { ConceptCode } from '../concept.ts';

/** Sowing is made of plain steps. Only its end is an event of its own, for other rules to wait for. */
export const LAND = '#land';

export const code: ConceptCode<never, never, typeof LAND> = {
  relations: {},
  measures: {},
  verbs: {
    [LAND]: {
      topic: 'the last one lands',
      roles: ({ board }) => ({ in: board?.class ?? WORD }),
      reads: [],
      writes: () => [],
      text: ({ texts }) => `the last one lands in ${texts[0]}`,
      effect() {},
    },
  },
};
