import { reversed, type Path, type Vector } from '../../charts/model/board.ts';
import { partsOf, type Query } from '../../charts/model/walk.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Expr, Name } from '../../runtime/compiler/tree/code.ts';
import { all } from '../../runtime/compiler/tree/fold.ts';
import { js } from '../../runtime/compiler/tree/template.ts';

/** Going over the board a Square at a time, by its tables. */

/** Whether a test is a few reads, which do no harm even of no Square. */
export function isCheap(query: Query): boolean {
  return (
    ['and', 'not', 'compare', 'property', 'variable', 'constant'].includes(query.kind) &&
    partsOf(query).every(isCheap)
  );
}

/** 1 more than the index of the vector that leads from one Square to another, or 0. */
export function way(
  { out, topology }: Expressions,
  vectors: Vector[],
  repeated: boolean,
  from: Expr,
  to: Expr,
): Expr {
  const place = out.constant(topology.place, 'place');
  return js`${out.constant(topology.ways(vectors, repeated), 'ways')}[${topology.centre} + ${place}[${to}] - ${place}[${from}]]`;
}

/** The next Square along the vector `k`. */
export function stepper({ out, topology }: Expressions, vectors: Vector[]): (id: Expr, k: Expr) => Expr {
  const next = out.constant(topology.neighbours(vectors), 'next');
  return (id, k) => js`${next}[${id} * ${vectors.length} + ${k}]`;
}

/** A test that a walk has not ended: at the edge or, on a ring, where it began. */
export function goesOn({ topology }: Expressions, id: Expr, from: Expr): Expr {
  return all(js`${id} !== 0`, !topology.wraps || js`${id} !== ${from}`);
}

export interface Walk {
  path: Path;
  from: Expr;
  facing?: Expr;
  /** From the path's end to its start. */
  backward?: boolean;
  /** Only the piece that ends a line of sight is wanted. */
  occupied?: boolean;
}

/** Gives `v` each Square that a path leads to. */
export function emitWalk(code: Expressions, v: Name, walk: Walk, body: () => void): void {
  const { out, topology } = code;
  const { path, facing, backward, occupied = false } = walk;
  const vectors = backward ? reversed(topology.along(path)) : topology.along(path);
  const { from, k } = out.names();
  out.write`const ${from} = ${walk.from};`;
  const half =
    facing === undefined ? 0 : out.held(js`${facing} & 1 ? 0 : ${topology.extent * vectors.length}`);
  const along = stepper(code, vectors);
  const [first, next] = [from, v].map((id) => along(id, js`${half} + ${k}`));
  const [isOn, blocks] = [goesOn(code, v, from), path.kind === 'sight' && code.places.isOccupied(v)];
  out.counted(k, vectors.length, () => {
    if (occupied)
      out.write`${v} = ${first}; while (${isOn} && !${blocks}) ${v} = ${next}; if (${isOn}) ${body}`;
    else if (path.kind === 'steps' || path.kind === 'leap') out.write`if ((${v} = ${first}) !== 0) ${body}`;
    else out.write`for (${v} = ${first}; ${isOn}; ${v} = ${next}) { ${body} if (${blocks}) break; }`;
  });
}
