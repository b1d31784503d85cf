import type { Vector } from '../../charts/model/board.ts';
import type { FormulaOf, Term } from '../../charts/model/query.ts';
import { withPieces } from '../../charts/model/unfold.ts';
import { isVariable } from '../../charts/model/walk.ts';
import { nameOf } from '../../runtime/compiler/names.ts';
import { both, hasAny, held, rowOf, type Bits } from '../../runtime/compiler/query/bits.ts';
import {
  COSTLY,
  type Expressions,
  type RelationCode,
  type SquareSet,
} from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import { moved } from './bitboards.ts';
import { stepper, way } from './walks.ts';

/** Squares in a straight line: one between two others, and so many in a row. */

/** The Squares in line from a Square, in the direction that leads from one Square to another. */
function ray(...terms: [square: Term, from: Term, to: Term]): SquareSet {
  const bits = (code: Expressions): Bits => {
    const { out, topology } = code;
    const vectors = topology.steps('any');
    const [start, from, to] = terms.map((term) => code.square(term));
    return rowOf(
      code,
      out.table(topology.rays(vectors), 'rays'),
      js`${way(code, vectors, true, from, to)} * ${topology.extent} + ${start}`,
    );
  };
  return { kind: 'made', bits };
}

/** On a ring, the way is counted forward from the first. */
export const between: RelationCode<FormulaOf<'between'>> = {
  reads: () => [],
  apart: ({ square, from, to }) => [
    [square, from],
    [square, to],
  ],
  cost: (parts) => parts + 2,

  test(code, formula) {
    const { out, topology } = code;
    const { square, from, to } = out.names();
    const liesBetween = out.once('between', 'between', [square, from, to], () => {
      const [before, after, back] = [
        [from, square],
        [square, to],
        [to, from],
      ].map(([start, end]) => way(code, topology.steps('any'), true, start, end));
      // Round a ring, the three are in order if just one of their three legs goes back past the start.
      out.write`return ${topology.wraps} ? ${before} * ${after} * ${back} === 2 : ${before} !== 0 && ${before} === ${after};`;
    });
    return js`${liesBetween}(${[formula.square, formula.from, formula.to].map((term) => code.square(term))})`;
  },

  enumeration({ square, from, to }, asked) {
    if (!isVariable(square, asked.variable) || !asked.isBound(from, to)) return undefined;
    return {
      fanOut: 3,
      emit(code, v, body) {
        const vectors = code.topology.steps('any');
        const { end, k } = code.out.names();
        const next = stepper(code, vectors)(v, code.topology.wraps ? 0 : k);
        code.out.write`
          ${v} = ${code.square(from)};
          const ${end} = ${code.square(to)}, ${k} = ${way(code, vectors, true, v, end)} - 1;
          if (${k} >= 0) for (${v} = ${next}; ${v} !== ${end}; ${v} = ${next}) ${body}`;
      },
    };
  },

  set({ square, from, to }, variable, sets) {
    const [one, other, ...rest] = [square, from, to].filter((term) => !isVariable(term, variable));
    if (!other || rest.length > 0 || !sets.isGiven(one, variable) || !sets.isGiven(other, variable))
      return undefined;
    return isVariable(square, variable)
      ? { kind: 'and', parts: [ray(from, from, to), ray(to, to, from)] }
      : ray(square, other, square);
  },
};

/** Any line of so many members that lies within reach of the Square must pass through it. */
function isInRun(code: Expressions, id: Expr, length: number, members: Bits): Expr {
  const { out, topology } = code;
  const set = held(out, members);
  const axes = topology.steps('any').filter((_, k) => k % 2 === 0);
  const ends = axes.map(([x, y]) => {
    const times = (count: number): Vector => [x * count, y * count];
    const near = Array.from({ length: 2 * length - 1 }, (_, n) => times(n + 1 - length));
    let last = held(out, both(set, rowOf(code, out.table(topology.reach(near, false), 'near'), id)));
    for (let run = 1, step; run < length; run += step) {
      step = Math.min(run, length - run);
      last = held(out, both(last, moved(code, last, [times(step)])));
    }
    return last;
  });
  return hasAny(ends.flat());
}

function emitRunWalk(code: Expressions, formula: FormulaOf<'run'>): void {
  const { out, topology } = code;
  const vectors = topology.steps(formula.direction ?? 'any');
  const step = stepper(code, vectors);
  const [member, matches] = [nameOf(formula.member), code.test(withPieces([formula.member], formula.where))];
  const { start, length, axis, found } = out.names();
  const count = (k: Expr) => (): void =>
    out.write`for (${member} = ${step(start, k)}; ${member} !== 0 && ${found} < ${length} && ${matches}; ${member} = ${step(member, k)}) ++${found};`;
  out.write`
    const ${start} = ${code.square(formula.square)}, ${length} = ${code.term(formula.length)};
    ${member} = ${start};
    if (${start} === 0 || ${length} > ${topology.board.size} || !${matches}) return false;
    for (let ${axis} = 0; ${axis} < ${vectors.length}; ${axis} += 2) {
      let ${found} = 1;
      ${count(axis)} ${count(js`${axis} + 1`)} if (${found} >= ${length}) return true;
    }
    return false;`;
}

export const run: RelationCode<FormulaOf<'run'>> = {
  reads: () => [],
  cost: (parts) => COSTLY * (1 + parts),
  test: (code, formula) =>
    code.extracted(formula, 'run', () => {
      const members = formula.direction ? undefined : code.sets?.members(formula);
      const length = formula.length.kind === 'constant' ? Number(formula.length.value) : 0;
      if (!members || !Number.isInteger(length) || length < 1 || length > code.topology.board.size)
        emitRunWalk(code, formula);
      else code.out.write`return ${isInRun(code, code.square(formula.square), length, code.bits(members))};`;
    }),
};
