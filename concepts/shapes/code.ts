import { cellsOf, OUTLINE, POSE } from '../../charts/model/shapes.ts';
import type { FormulaOf } from '../../charts/model/query.ts';
import { isVariable } from '../../charts/model/walk.ts';
import type { Layout } from '../../runtime/forms/layout.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Name } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

declare module '../../charts/model/query.ts' {
  interface Relations {
    /** The Square lies under the Pose when its first cell is on the anchor. One that hangs over the edge covers none. */
    covers: { pose: Term; anchor: Term; square: Term };
  }
}

/** For each Pose: its reach to the left, to the right and up, its size, and then what each cell adds to the anchor's id. */
function tableOf({ model }: Layout): number[][] {
  const { columns = 0 } = model.board ?? {};
  const { initials = {} } = model.properties.find(({ id }) => id === OUTLINE) ?? {};
  return Object.values(initials).map((outline) => {
    const cells = cellsOf(String(outline));
    const [across, up] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
    const steps = cells.map(([x, y]) => y * columns + x);
    return [Math.min(...across), Math.max(...across), Math.max(...up), cells.length, ...steps];
  });
}

function eachCovered(
  code: Expressions,
  { pose, anchor }: FormulaOf<'covers'>,
  square: Name,
  body: () => void,
): void {
  const { out, layout } = code;
  const { columns = 1, rows = 1 } = layout.model.board ?? {};
  const all = tableOf(layout);
  const width = Math.max(...all.map(({ length }) => length));
  const table = out.constant(
    Int32Array.from(all.flatMap((row) => [...row, ...Array<number>(width - row.length).fill(0)])),
    'poses',
  );
  const [id, from] = [out.held(code.typedTerm(pose, POSE)), out.held(code.square(anchor))];
  const { row, cell, k } = out.names();
  out.write`
    const ${row} = (${id} - ${layout.extent(POSE).first}) * ${width}, ${cell} = ${from} - ${layout.extent(layout.model.board?.class ?? '').first};
    if (${id} !== 0 && ${from} !== 0 && ${cell} % ${columns} + ${table}[${row}] >= 0 && ${cell} % ${columns} + ${table}[${row} + 1] < ${columns} && ${cell} + ${table}[${row} + 2] * ${columns} < ${columns * rows})
      for (let ${k} = 0; ${k} < ${table}[${row} + 3]; ++${k}) {
        ${square} = ${from} + ${table}[${row} + 4 + ${k}];
        ${body}
      }`;
}

export const code: ConceptCode<'covers'> = {
  relations: {
    covers: {
      reads: () => [],
      cost: (parts) => 3 + parts,
      speed: 'fixed',
      test: (code, formula) =>
        code.extracted(formula, 'covers', () => {
          const { out } = code;
          const { covered } = out.names();
          const wanted = out.held(code.square(formula.square));
          out.write`let ${covered} = 0;`;
          eachCovered(
            code,
            formula,
            covered,
            () => out.write`if (${js`${covered} === ${wanted}`}) return true;`,
          );
          out.write`return false;`;
        }),
      enumeration: (formula, asked) =>
        isVariable(formula.square, asked.variable) && asked.isBound(formula.pose, formula.anchor)
          ? { fanOut: 4, emit: (code, square, body) => eachCovered(code, formula, square, body) }
          : undefined,
    },
  },
  measures: {},
  verbs: {},
};
