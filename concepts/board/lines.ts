import { isSameVector, stepsFrom } from '../../charts/model/board.ts';
import type { FormulaOf, Term } from '../../charts/model/query.ts';
import { withPieces } from '../../charts/model/unfold.ts';
import { isVariable } from '../../charts/model/walk.ts';
import { nameOf } from '../../runtime/compiler/names.ts';
import { held, rowOf, type Bits } from '../../runtime/compiler/query/bits.ts';
import {
  COSTLY,
  type Expressions,
  type RelationCode,
  type SquareSet,
} from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { all, any, joined } from '../../runtime/compiler/tree/fold.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import { isCheap, stepper, way } from './walks.ts';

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

  spots({ square, from, to }, variable, placed) {
    const [start, end] = [from, to].map((term) => placed.offsetOf(term));
    if (!start || !end || !isVariable(square, variable)) return undefined;
    const { topology } = placed;
    return topology.steps('any').flatMap((vector) => {
      const line = stepsFrom(start, vector, topology.span);
      const length = line.findIndex((each) => isSameVector(each, end));
      return line.slice(0, Math.max(0, length)).map((offset) => ({ offset }));
    });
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

/** Past so many words, it is quicker to walk from a Square than to test every line through it. */
const MOST_LINE_WORDS = 32;

/** A test that some line of so many through a Square is all members, unless there are too many lines. */
function isInLine(code: Expressions, formula: FormulaOf<'run'>, members: SquareSet): Expr | undefined {
  const { out, topology, layout } = code;
  const length = formula.length.kind === 'constant' ? Number(formula.length.value) : 0;
  if (!Number.isInteger(length) || length < 1 || length > topology.board.size) return undefined;
  const { table, counts, most } = topology.lines(topology.steps(formula.direction ?? 'any'), length);
  if (most * layout.indexWords > MOST_LINE_WORDS) return undefined;
  const [id, others] = [
    out.held(code.square(formula.square)),
    held(
      out,
      code.bits(members).map((word) => js`~${word}`),
    ),
  ];
  const start = out.held(js`${id} * ${most * layout.indexWords}`);
  const lines = Array.from({ length: most }, (_, line) => {
    const words = others.map(
      (word, at) => js`${word} & ${out.table(table, 'lines')}[${start} + ${line * others.length + at}]`,
    );
    return js`${joined('|', words)} === 0`;
  });
  return all(any(...lines), js`${out.table(counts, 'counts')}[${id}] !== 0`);
}

function emitRunWalk(code: Expressions, formula: FormulaOf<'run'>): void {
  const { out, topology } = code;
  const vectors = topology.steps(formula.direction ?? 'any');
  const step = stepper(code, vectors);
  const where = withPieces([formula.member], formula.where);
  const [member, matches] = [nameOf(formula.member), code.test(where)];
  const { start, length, axis, found, near } = out.names();
  const count = (k: Expr) => (): void =>
    out.write`for (${member} = ${step(start, k)}; ${member} !== 0 && ${found} < ${length} && ${matches}; ${member} = ${step(member, k)}) ++${found};`;
  // Most axes are ruled out by the two Squares on each side, with no branch that is hard to foresee.
  const nextTo = (from: Expr, k: Expr): Expr =>
    js`${member} = ${step(from, k)}, +(${member} !== 0) & +${matches}`;
  const nearest = (k: Expr): Expr =>
    js`${near} = ${nextTo(start, k)}, ${near} + (${near} & ${nextTo(member, k)})`;
  const mayHold =
    !isCheap(where) ||
    topology.wraps ||
    js`${length} < 3 || ${nearest(axis)} + ${nearest(js`${axis} + 1`)} >= 2`;
  out.write`
    const ${start} = ${code.square(formula.square)}, ${length} = ${code.term(formula.length)};
    ${member} = ${start};
    if (${start} === 0 || ${length} > ${topology.board.size} || !${matches}) return false;
    for (let ${axis} = 0; ${axis} < ${vectors.length}; ${axis} += 2) {
      if (!${mayHold}) continue;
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
      const members = code.sets?.members(formula);
      const test = members && isInLine(code, formula, members);
      if (test === undefined) emitRunWalk(code, formula);
      else code.out.write`return ${test};`;
    }),
};
