import { DIRECTION } from '../../charts/model/model.ts';
import type { Term } from '../../charts/model/query.ts';
import { isVariable } from '../../charts/model/walk.ts';
import type { Expressions, MeasureCode } from '../../runtime/compiler/relation-code.ts';
import { fieldsOf, type Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { Layout } from '../../runtime/forms/layout.ts';
import type { Topology } from '../../runtime/forms/topology.ts';
import type { ConceptCode } from '../concept.ts';
import { beyond, connected } from './floods.ts';
import { Geometry } from './geometry.ts';
import { between, run } from './lines.ts';
import { path } from './paths.ts';
import type { BoardMeasure, BoardRelation } from './relations.ts';

function squaresIn(layout: Layout, region: string): number[] {
  return (
    layout.model.regions.find(({ name }) => name === region)?.squares.map((name) => layout.idOf(name)) ?? []
  );
}

function coordinate(code: Expressions, name: 'row' | 'column', square: Term): Expr {
  return js`${code.out.constant(code.topology[name], name)}[${code.square(square)}]`;
}

/** A method of the topology's, whose first so many arguments are Squares. */
function asked(method: keyof Topology, squares: number): MeasureCode {
  return {
    reads: [],
    value: (code, args) =>
      js`${fieldsOf<Topology>(code.out.constant(code.topology, 'board'))[method]}(${args.map((arg, at) => (at < squares ? code.square(arg) : code.term(arg)))})`,
  };
}

export const code: ConceptCode<BoardRelation, BoardMeasure> = {
  topology: (layout) =>
    layout.board &&
    new Geometry(layout.board, layout.hasClass(DIRECTION) ? layout.extent(DIRECTION) : undefined),
  relations: {
    path,
    between,
    run,
    connected,
    beyond,
    region: {
      reads: () => [],
      cost: (parts) => parts,
      speed: 'fixed',
      test(code, { square, region }) {
        const { out, layout, topology } = code;
        const id = out.fresh('id');
        const isIn = out.once(`region ${region}`, 'isIn', [id], () => {
          const members = new Uint8Array(topology.extent);
          for (const each of squaresIn(layout, region)) members[each] = 1;
          out.write`return ${out.table(members, 'region')}[${id}] !== 0;`;
        });
        return js`${isIn}(${code.square(square)})`;
      },
      enumeration({ square, region }, { variable, layout }) {
        const ids = isVariable(square, variable) ? squaresIn(layout, region) : undefined;
        return (
          ids && {
            fanOut: ids.length,
            isWide: true,
            emit: ({ out }, v, body) => out.write`for (${v} of ${out.constant(ids, 'region')}) ${body}`,
          }
        );
      },
    },
    light: {
      reads: () => [],
      cost: (parts) => parts,
      speed: 'fixed',
      test: (code, { square }) =>
        js`(${coordinate(code, 'row', square)} + ${coordinate(code, 'column', square)} & 1) === 1`,
    },
  },
  measures: {
    row: { reads: [], speed: 'fixed', value: (code, [square]) => coordinate(code, 'row', square) },
    column: { reads: [], speed: 'fixed', value: (code, [square]) => coordinate(code, 'column', square) },
    rank: {
      reads: [],
      speed: 'fixed',
      value(code, [square, viewer]) {
        const { out, topology } = code;
        const { row, player } = out.names();
        const rank = out.once(
          'rank',
          'rank',
          [row, player],
          () => out.write`return ${player} & 1 || ${row} === 0 ? ${row} : ${topology.rows + 1} - ${row};`,
        );
        return js`${rank}(${coordinate(code, 'row', square)}, ${code.term(viewer)})`;
      },
    },
    distance: { ...asked('distance', 2), speed: 'fixed' },
    advance: asked('advance', 2),
    shifted: asked('shifted', 1),
    turned: asked('turned', 0),
  },
  verbs: {},
};
