import { support } from '../../runtime/compiler/names.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

declare module '../../charts/model/query.ts' {
  interface Relations {
    /** The player sees the object whole, or knows one property of it. */
    sees: { player: Term; object: Term; property?: string };
  }
}

export const code: ConceptCode<'sees'> = {
  relations: {
    sees: {
      reads: (_, { properties }) => properties.map(({ id }) => id),
      cost: () => 100_000,
      test: (code, { player, object, property }) =>
        js`${support.sees}(${code.term(player)}, ${code.term(object)}, ${code.layout.model.properties.findIndex(({ id }) => id === property)})`,
    },
  },
  measures: {},
  verbs: {},
};
