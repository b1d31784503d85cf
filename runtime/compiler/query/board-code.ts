import { reversed, STEPS, vectorsOf, type Vector } from '../../../charts/model/board.ts';
import type { Formula, Path, Term, Variable } from '../../../charts/model/query.ts';
import { partsOf, type Query } from '../../../charts/model/walk.ts';
import { all, offset, type Emitter } from '../tree/emitter.ts';
import type { Geometry } from '../../forms/geometry.ts';
import type { Layout } from '../../forms/layout.ts';
import { withPieces } from '../../../charts/model/unfold.ts';

/** Tests and walks over the board's tables. */

/** A way of testing in which no answer is remembered, and `blocks` may stand in for the test that a piece blocks sight. */
export interface Lens {
  name: string;
  blocks?(square: string, piece: string): string;
}

/** What the code for the board needs from the code for queries in general. */
export interface Expressions {
  readonly out: Emitter;
  readonly layout: Layout;
  readonly geometry: Geometry;
  readonly lens: Lens | undefined;
  /** Variables that may hold nothing, or an object of another class. */
  readonly loose: WeakSet<Variable>;
  /** The cell of a property, for an owner that is known to have it. */
  read(id: string, owner: string): string;
  term(term: Term): string;
  test(formula: Formula): string;
  typedTerm(term: Term, type: string): string;
  /** A test that a value is an object of the class, or "true" if the term cannot be anything else. */
  belongs(term: Term, code: string, type: string): string;
}

type Of<Kind> = Formula & { kind: Kind };

export function nameOf(variable: Variable): string {
  return `v${variable.id}`;
}

/** Squares as ids that the tables cover: anything else, such as a plain word, becomes nothing. */
export function square(code: Expressions, term: Term): string {
  return code.typedTerm(term, code.layout.board?.class ?? '');
}

function blocksSight({ layout, lens }: Expressions, id: string): string {
  const piece = `M[${offset(layout.pieces, id)}]`;
  return lens?.blocks?.(id, piece) ?? `${piece} !== 0`;
}

/** 1 more than the index of the vector that leads from one Square to another, or 0. */
export function way(
  { out, geometry }: Expressions,
  vectors: Vector[],
  repeated: boolean,
  from: string,
  to: string,
): string {
  const place = out.constant(geometry.place, 'place');
  return `${out.constant(geometry.ways(vectors, repeated), 'ways')}[${geometry.centre} + ${place}[${to}] - ${place}[${from}]]`;
}

/** The next Square along the vector `k`. */
function stepper({ out, geometry }: Expressions, vectors: Vector[]): (id: string, k: string) => string {
  const next = out.constant(geometry.neighbours(vectors), 'next');
  return (id, k) => `${next}[${vectors.length === 1 ? id : `${id} * ${vectors.length}`} + ${k}]`;
}

/** A test that a walk has not ended: at the edge or, on a ring, where it began. */
function goesOn({ geometry }: Expressions, id: string, from: string): string {
  return all(`${id} !== 0`, geometry.board.shape === 'ring' ? `${id} !== ${from}` : 'true');
}

export function pathTest(code: Expressions, { path, from, to, facing }: Of<'path'>): string {
  const { out, geometry } = code;
  const args = [square(code, from), square(code, to), ...(facing ? [code.term(facing)] : [])];
  const parameters = ['from', 'to', 'facing'].slice(0, args.length);
  const vectors = vectorsOf(path, geometry.board);
  const name = out.once(
    `path ${JSON.stringify([path, !facing, code.lens?.name])}`,
    'path',
    parameters,
    () => {
      if (geometry.board.shape === 'ring') {
        emitWalk(code, out.local('s'), { path, from: 'from' }, () => out.line('if (s === to) return true;'));
        return out.line('return false;');
      }
      // For the second player, the same path leads the other way.
      if (facing) out.line('if ((facing & 1) === 0) { const start = to; to = from; from = start; }');
      out.line(
        `const k = ${way(code, vectors, path.kind === 'sight' || path.kind === 'line', 'from', 'to')} - 1;`,
      );
      if (path.kind !== 'sight') return out.line('return k >= 0;');
      const step = stepper(code, vectors);
      out.line('if (k < 0) return false;');
      out.line(
        `for (let s = ${step('from', 'k')}; s !== to; s = ${step('s', 'k')}) if (${blocksSight(code, 's')}) return false;`,
      );
      out.line('return true;');
    },
  );
  return `${name}(${args.join(', ')})`;
}

export interface Walk {
  path: Path;
  from: string;
  facing?: string;
  /** From the path's end to its start. */
  backward?: boolean;
  /** Only the piece that ends a line of sight is wanted. */
  occupied?: boolean;
}

/** Gives `v` each Square that a path leads to. */
export function emitWalk(code: Expressions, v: string, walk: Walk, body: () => void): void {
  const { out, geometry } = code;
  const { path, facing, backward, occupied } = walk;
  const vectors = backward ? reversed(vectorsOf(path, geometry.board)) : vectorsOf(path, geometry.board);
  const [from, k, half] = ['from', 'k', 'half'].map((prefix) => out.fresh(prefix));
  const along = stepper(code, vectors);
  const step = (id: string): string => along(id, facing ? `${half} + ${k}` : k);
  out.line(`const ${from} = ${walk.from};`);
  if (facing) out.line(`const ${half} = ${facing} & 1 ? 0 : ${geometry.extent * vectors.length};`);
  const isOn = goesOn(code, v, from);
  out.counted(k, vectors.length, () => {
    if (path.kind === 'steps' || path.kind === 'leap' || occupied) {
      out.line(`${v} = ${step(from)};`);
      if (occupied) out.line(`while (${isOn} && !(${blocksSight(code, v)})) ${v} = ${step(v)};`);
      return out.when(occupied ? isOn : `${v} !== 0`, body);
    }
    out.block(`for (${v} = ${step(from)}; ${isOn}; ${v} = ${step(v)})`, () => {
      body();
      if (path.kind === 'sight') out.line(`if (${blocksSight(code, v)}) break;`);
    });
  });
}

/** Gives `v` each Square between two in line. On a ring they are counted forward from the first. */
export function emitBetween(
  code: Expressions,
  v: string,
  { from, to }: Of<'between'>,
  body: () => void,
): void {
  const { out, geometry } = code;
  const vectors = STEPS[geometry.board.shape].any;
  const [end, k] = ['end', 'k'].map((prefix) => out.fresh(prefix));
  const step = stepper(code, vectors)(v, k);
  out.line(`${v} = ${square(code, from)};`);
  out.line(`const ${end} = ${square(code, to)}, ${k} = ${way(code, vectors, true, v, end)} - 1;`);
  const first = geometry.board.shape === 'ring' ? stepper(code, vectors)(v, '0') : step;
  out.block(`if (${k} >= 0) for (${v} = ${first}; ${v} !== ${end}; ${v} = ${first})`, body);
}

export function betweenTest(code: Expressions, formula: Of<'between'>): string {
  const { out, geometry } = code;
  const vectors = STEPS[geometry.board.shape].any;
  const name = out.once('between', 'between', ['s', 'from', 'to'], () => {
    const [before, after] = [way(code, vectors, true, 'from', 's'), way(code, vectors, true, 's', 'to')];
    // Round a ring, the three are in order if just one of their three legs goes back past the start.
    out.line(
      geometry.board.shape === 'ring'
        ? `return ${before} * ${after} * ${way(code, vectors, true, 'to', 'from')} === 2;`
        : `return ${before} !== 0 && ${before} === ${after};`,
    );
  });
  return `${name}(${[formula.square, formula.from, formula.to].map((term) => square(code, term)).join(', ')})`;
}

function isCheap(query: Query): boolean {
  return (
    ['and', 'not', 'compare', 'property', 'variable', 'constant'].includes(query.kind) &&
    partsOf(query).every(isCheap)
  );
}

function memberTest(
  code: Expressions,
  { member, where }: { member: Variable; where: Formula },
): [string, string] {
  return [code.out.local(nameOf(member)), code.test(withPieces([member], where))];
}

/** The body of a function that says whether a Square is in a line of so many that match. */
export function emitRun(code: Expressions, formula: Of<'run'>): void {
  const { out, geometry } = code;
  const vectors = STEPS[geometry.board.shape].any;
  const step = stepper(code, vectors);
  const [member, test] = memberTest(code, formula);
  out.line(`const start = ${square(code, formula.square)}, length = ${code.term(formula.length)};`);
  out.line(`${member} = start;`);
  out.line(`if (start === 0 || length > ${geometry.board.size} || !(${test})) return false;`);
  out.block(`for (let axis = 0; axis < ${vectors.length}; axis += 2)`, () => {
    out.line('let found = 1;');
    for (const k of ['axis', 'axis + 1'])
      out.line(
        `for (${member} = ${step('start', k)}; ${member} !== 0 && found < length && ${test}; ${member} = ${step(member, k)}) found++;`,
      );
    out.line('if (found >= length) return true;');
  });
  out.line('return false;');
}

/**
 * Gives `v` each matching Square that is joined to `from` through others, nearest first, so that a search can stop
 * early. Each flood has tables of its own: none can start again while it runs, since no definition leans on itself.
 */
export function emitFlood(
  code: Expressions,
  v: string,
  formula: Of<'connected' | 'beyond'>,
  body: () => void,
): void {
  const { out, geometry } = code;
  const vectors = STEPS[geometry.board.shape][formula.direction];
  const seen = out.constant(new Int32Array(geometry.extent), 'seen');
  const queue = out.constant(new Int32Array(geometry.board.size + 1), 'queue');
  const [stamp, count, at, k] = ['stamp', 'count', 'at', 'k'].map((prefix) => out.fresh(prefix));
  const [member, test] = memberTest(code, formula);
  const visit = (): void => {
    const isNew = `${seen}[${member}] !== ${stamp}`;
    // Which way a cheap test goes is too hard to foresee for a branch on it to pay.
    out.line(`${queue}[${count}] = ${member};`);
    out.line(
      `${count} += ${isCheap(formula.where) ? `+(${isNew}) & +(${test})` : `+(${isNew} && ${test})`};`,
    );
    out.line(`${seen}[${member}] = ${stamp};`);
  };
  out.line(`let ${count} = 0;`);
  out.line(`const ${stamp} = R.stamp(${seen});`);
  out.line(`${member} = ${square(code, formula.from)};`);
  visit();
  out.block(`for (let ${at} = 0; ${at} < ${count}; ${at}++)`, () => {
    out.line(`${v} = ${queue}[${at}];`);
    body();
    out.counted(k, vectors.length, () => {
      out.line(`${member} = ${stepper(code, vectors)(v, k)};`);
      visit();
    });
  });
}

/** Gives `v` each Square that comes just after an unbroken line of matching Squares from `from`. */
export function emitBeyond(
  code: Expressions,
  v: string,
  formula: Of<'connected' | 'beyond'>,
  body: () => void,
): void {
  const { out, geometry } = code;
  const vectors = STEPS[geometry.board.shape][formula.direction];
  const step = stepper(code, vectors);
  const [from, k] = ['from', 'k'].map((prefix) => out.fresh(prefix));
  const [member, test] = memberTest(code, formula);
  const matches = all(goesOn(code, member, from), test);
  out.line(`const ${from} = ${square(code, formula.from)};`);
  out.block(`for (let ${k} = 0; ${k} < ${vectors.length}; ${k}++)`, () => {
    out.line(`${member} = ${step(from, k)};`);
    out.line(`if (!(${matches})) continue;`);
    // The end of a line that matches too is beyond the part before it.
    out.block(`while (${member} = ${v} = ${step(member, k)}, ${goesOn(code, v, from)})`, () => {
      body();
      out.line(`if (!(${test})) break;`);
    });
  });
}

export function regionIds({ layout }: Expressions, region: string): number[] {
  return (
    layout.model.regions.find(({ name }) => name === region)?.squares.map((name) => layout.idOf(name)) ?? []
  );
}

export function regionTest(code: Expressions, { square: term, region }: Of<'region'>): string {
  return `${code.out.constant(code.geometry.members(region, regionIds(code, region)), 'region')}[${square(code, term)}] !== 0`;
}
