import { KIND, PLAYER } from '../../charts/model/model.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

export const RESERVE = 'reserve';

declare module '../../charts/model/query.ts' {
  interface Measures {
    /** The object that counts a player's pieces in hand, of one kind. */
    reserve: true;
  }
}

export const code: ConceptCode<never, 'reserve'> = {
  relations: {},
  measures: {
    reserve: {
      reads: [],
      speed: 'fixed',
      value(code, [player, kind]) {
        const { layout } = code;
        const kinds = layout.extent(KIND);
        const first = layout.extent(RESERVE).first - kinds.first - kinds.size;
        return code.guarded(player, PLAYER, (owner) =>
          code.guarded(kind, KIND, (id) => js`${first} + ${owner} * ${kinds.size} + ${id}`),
        );
      },
    },
  },
  verbs: {},
};
