import { nameOf, support } from '../../runtime/compiler/names.ts';
import { COSTLY } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import type { ConceptCode } from '../concept.ts';

declare module '../../charts/model/query.ts' {
  interface Relations {
    /**
     * A definition that leans on itself, followed step by step. Some `member` of which `where` holds is reached from the
     * start, by going from a member to those that `steps` counts. `said` is the definition's wording, and `slot` the place of the start among the terms `one` and `two`.
     */
    chain: {
      start: Term;
      member: Variable;
      where: Formula;
      steps: Term;
      said: string[];
      slot: number;
      one?: Term;
      two?: Term;
    };
  }
}

export const code: ConceptCode<'chain'> = {
  relations: {
    chain: {
      reads: () => [],
      cost: (parts) => 10 * COSTLY * (1 + parts),
      test: (code, formula) =>
        code.extracted(formula, 'chain', () => {
          const { start, member, where, steps } = formula;
          const { out, layout } = code;
          if (steps.kind !== 'count') return out.write`return false;`;
          const { first, capacity } = layout.extent(member.type);
          const [seen, stack] = ['seen', 'stack'].map((name) =>
            out.constant(new Int32Array(first + capacity), name),
          );
          const { stamp, top } = out.names();
          const visit = (id: Expr): void =>
            out.write`if (${seen}[${id}] !== ${stamp}) ${seen}[${id}] = ${stamp}, ${stack}[${top}] = ${id}, ++${top};`;
          const from = out.held(code.typedTerm(start, member.type));
          out.write`if (${from} === 0) return false; const ${stamp} = ${support.stamp}(${seen}); let ${top} = 0;`;
          visit(from);
          const onward = (): void =>
            code.forEach([steps.variable], [], steps.where, () => visit(nameOf(steps.variable)));
          out.write`
            for (; ${top} > 0; ) {
              ${top} = ${top} - 1;
              ${nameOf(member)} = ${stack}[${top}];
              if (${code.test(where)}) return true;
              ${onward}
            }
            return false;`;
        }),
    },
  },
  measures: {},
  verbs: {},
};
