import { reversed, stepsFrom, type Path, type Vector } from '../../charts/model/board.ts';
import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import { equal, type FormulaOf, type Term, type Variable } from '../../charts/model/query.ts';
import { needsPiece, settles } from '../../charts/model/unfold.ts';
import { isVariable } from '../../charts/model/walk.ts';
import { assign, declared, held, noSquares, rowOf, type Bits } from '../../runtime/compiler/query/bits.ts';
import type { Expressions, RelationCode, Sets, SquareSet } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import { inSight, movedOften } from './bitboards.ts';
import { emitWalk, stepper, way } from './walks.ts';

/** One Square lies from another by steps, by a leap, in line or in sight. */

type Lying = FormulaOf<'path'>;

/** About how many Squares a path reaches along each of its vectors. */
const REACH: Record<Path['kind'], number> = { steps: 1, leap: 1, sight: 2.5, line: 4 };

function test(code: Expressions, { path, ...given }: Lying): Expr {
  const { out, topology } = code;
  const args = [
    code.square(given.from),
    code.square(given.to),
    ...(given.facing ? [code.term(given.facing)] : []),
  ];
  const { from, to, facing, square, k } = out.names();
  const vectors = topology.along(path);
  const key = `path ${JSON.stringify([path, !given.facing])}`;
  const lies = out.once(key, 'path', [from, to, facing].slice(0, args.length), () => {
    if (topology.wraps) {
      emitWalk(code, square, { path, from }, () => out.write`if (${square} === ${to}) return true;`);
      return out.write`return false;`;
    }
    // For the second player, the same path leads the other way.
    if (given.facing)
      out.write`if ((${facing} & 1) === 0) ${square} = ${to}, ${to} = ${from}, ${from} = ${square};`;
    out.write`const ${k} = ${way(code, vectors, path.kind === 'sight' || path.kind === 'line', from, to)} - 1;`;
    if (path.kind !== 'sight') return out.write`return ${k} >= 0;`;
    const step = stepper(code, vectors);
    out.write`
      if (${k} < 0) return false;
      for (${square} = ${step(from, k)}; ${square} !== ${to}; ${square} = ${step(square, k)}) if (${code.places.isOccupied(square)}) return false;
      return true;`;
  });
  return js`${lies}(${args})`;
}

/** For the second player, the same path leads the other way. */
function faced(
  code: Expressions,
  vectors: Vector[],
  facing: Term | undefined,
  along: (vectors: Vector[]) => Bits,
): Bits {
  if (!facing) return along(vectors);
  const { out } = code;
  const result = declared(out, noSquares(code));
  out.when(
    js`(${code.term(facing)} & 1) !== 0`,
    () => assign(out, result, along(vectors)),
    () => assign(out, result, along(reversed(vectors))),
  );
  return result;
}

/** The set of a path between the variable and a bound Square. */
function setOf(
  { from, to, path, facing }: Lying,
  variable: Variable,
  sets: Sets,
  kind = path.kind,
): SquareSet | undefined {
  const isEnd = isVariable(to, variable);
  const square = isEnd ? from : to;
  if (
    !(isEnd || isVariable(from, variable)) ||
    !sets.isGiven(square, variable) ||
    !sets.isGiven(facing, variable)
  )
    return undefined;
  const { topology } = sets;
  const vectors = isEnd ? topology.along(path) : reversed(topology.along(path));
  const bits = (code: Expressions): Bits => {
    if (kind === 'sight')
      return faced(code, vectors, facing, (some) => inSight(code, code.square(square), some));
    const table = code.out.table(topology.reach(vectors, kind === 'line', facing !== undefined), 'reach');
    const half = facing ? code.out.hoisted(js`(~${code.term(facing)} & 1) * ${topology.extent}`) : 0;
    return rowOf(code, table, js`${code.square(square)} + ${half}`);
  };
  return { kind: 'made', bits };
}

export const path: RelationCode<Lying> = {
  reads: (formula) => (formula.path.kind === 'sight' ? [PIECE_KIND] : []),
  apart: ({ from, to }) => [[from, to]],
  clearWay: (formula) =>
    formula.path.kind === 'sight'
      ? {
          crosses: (square) => ({ kind: 'between', square, from: formula.from, to: formula.to }),
          rest: { ...formula, path: { ...formula.path, kind: 'line' } },
        }
      : undefined,
  cost: (parts) => parts + 2,
  speed: 'quick',
  test,
  set: (formula, variable, sets) =>
    formula.path.kind === 'sight' ? undefined : setOf(formula, variable, sets),
  superset: (formula, variable, sets) =>
    formula.path.kind === 'sight' ? setOf(formula, variable, sets, 'line') : undefined,

  enumeration(formula, asked) {
    const { variable, parts, owner, topology } = asked;
    const backward = isVariable(formula.from, variable);
    const start = backward ? formula.to : formula.from;
    const facesAsItself =
      formula.facing &&
      !asked.isBound(formula.facing) &&
      settles(equal(formula.facing, variable), variable, PIECE_OWNER);
    const facing = facesAsItself ? owner : formula.facing;
    if (backward === isVariable(formula.to, variable) || !asked.isBound(start)) return undefined;
    if (formula.facing && !(facing && asked.isBound(facing))) return undefined;
    const isSight = formula.path.kind === 'sight';
    const occupied = isSight && parts.some((other) => needsPiece(other, variable));
    return {
      fanOut: topology.along(formula.path).length * REACH[formula.path.kind],
      emit: (code, value, body) =>
        emitWalk(
          code,
          value,
          {
            path: formula.path,
            from: code.square(start),
            facing: facing && code.term(facing),
            backward,
            occupied,
          },
          body,
        ),
      asSet(sets) {
        const set = setOf({ ...formula, facing }, variable, sets);
        return set && { set };
      },
    };
  },

  spots({ from, to, facing, ...formula }, variable, placed) {
    const { topology } = placed;
    const isEnd = isVariable(to, variable);
    const [start, facesUp] = [placed.offsetOf(isEnd ? from : to), !facing || placed.facesUp(facing)];
    if (!start || facesUp === undefined || !(isEnd || isVariable(from, variable))) return undefined;
    const { kind } = formula.path;
    const vectors = topology.along(formula.path);
    return (isEnd === facesUp ? vectors : reversed(vectors)).flatMap((vector) =>
      stepsFrom(start, vector, REACH[kind] === 1 ? 1 : topology.span).map((offset, at, line) => ({
        offset,
        crossed: kind === 'sight' ? line.slice(0, at) : [],
      })),
    );
  },

  link({ from, to, facing, ...formula }, sets, isWide, least) {
    if (!isWide || REACH[formula.path.kind] !== 1) return undefined;
    const forward = sets.topology.along(formula.path);
    const image = (variable: Variable, others: SquareSet, unbound: Variable[]): SquareSet | undefined => {
      const bits = (code: Expressions): Bits => {
        const starts = held(code.out, code.bits(others));
        return faced(code, isVariable(to, variable) ? forward : reversed(forward), facing, (vectors) =>
          movedOften(code, starts, vectors, least),
        );
      };
      return sets.isGiven(facing, ...unbound) ? { kind: 'made', parts: [others], bits } : undefined;
    };
    return { ends: [from, to], image };
  },
};
