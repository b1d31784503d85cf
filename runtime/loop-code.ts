import { NUMBER, PLAYER, TRUTH } from '../charts/model.ts';
import type { Formula, Path, Term, Variable } from '../charts/query.ts';
import { all, offset, type Emitter } from './emitter.ts';
import { reversed, vectorsOf, type Geometry } from './geometry.ts';
import type { Layout } from './layout.ts';
import type { Source } from './planner.ts';

/** What the code for the board needs from the code for queries in general. */
export interface Expressions {
  readonly out: Emitter;
  readonly layout: Layout;
  readonly geometry: Geometry;
  readonly noted: { squares: string; pieces: string } | undefined;
  term(term: Term): string;
  typedTerm(term: Term, type: string): string;
  /** A test that a value is an object of the class, or "true" if the term cannot be anything else. */
  belongs(term: Term, code: string, type: string): string;
  /** An expression for the Squares that a flood from a Square reaches. */
  flood(formula: Formula & { kind: 'connected' }): string;
}

export function nameOf(variable: Variable): string {
  return `v${variable.id}`;
}

/** A Square whose piece is about to be read. */
export function reading({ noted }: Expressions, id: string): string {
  return noted ? `(${noted.squares}[${id}] = 1, ${id})` : id;
}

const IN_LINE: Path = { kind: 'line', direction: 'any' };

/** The change of id that leads from one Square toward another along a path, or 0 if it does not lead there. */
function stride(
  { out, geometry }: Expressions,
  path: Path,
  from: string,
  to: string,
  facing?: string,
): string {
  const table = out.constant(
    geometry.strides(vectorsOf(path), path.kind === 'sight' || path.kind === 'line'),
    'strides',
  );
  const place = out.constant(geometry.place, 'place');
  const difference = `${place}[${to}] - ${place}[${from}]`;
  if (facing === undefined) return `${table}[${geometry.centre} + ${difference}]`;
  return `(${facing} & 1 ? ${table}[${geometry.centre} + ${difference}] : 0 - ${table}[${geometry.centre} - (${difference})])`;
}

/** Squares as ids that the tables cover: anything else, such as a plain word, becomes nothing. */
function square(code: Expressions, term: Term): string {
  return code.typedTerm(term, code.layout.board?.class ?? '');
}

export function pathTest(code: Expressions, { path, from, to, facing }: Formula & { kind: 'path' }): string {
  const { out, layout } = code;
  const args = [square(code, from), square(code, to), ...(facing ? [code.term(facing)] : [])];
  const parameters = ['from', 'to', 'facing'].slice(0, args.length);
  const name = out.once(`path ${JSON.stringify(path)}`, 'path', parameters, () => {
    out.line(`const step = ${stride(code, path, 'from', 'to', facing && 'facing')};`);
    if (path.kind !== 'sight') return out.line('return step !== 0;');
    out.line('if (step === 0) return false;');
    out.line(
      `for (let s = from + step; s !== to; s += step) if (M[${offset(layout.pieces, reading(code, 's'))}] !== 0) return false;`,
    );
    out.line('return true;');
  });
  return `${name}(${args.join(', ')})`;
}

export function betweenTest(code: Expressions, formula: Formula & { kind: 'between' }): string {
  const name = code.out.once('between', 'between', ['s', 'from', 'to'], () => {
    code.out.line(`const step = ${stride(code, IN_LINE, 'from', 's')};`);
    code.out.line(`return step !== 0 && step === ${stride(code, IN_LINE, 's', 'to')};`);
  });
  return `${name}(${[formula.square, formula.from, formula.to].map((term) => square(code, term)).join(', ')})`;
}

function regionIds({ layout }: Expressions, region: string): number[] {
  return (
    layout.model.regions.find(({ name }) => name === region)?.squares.map((name) => layout.idOf(name)) ?? []
  );
}

export function regionTest(
  code: Expressions,
  { square: term, region }: Formula & { kind: 'region' },
): string {
  return `${code.out.constant(code.geometry.members(region, regionIds(code, region)), 'region')}[${square(code, term)}] !== 0`;
}

/** The body of a function that says whether `start` is in a line of `length` Squares that pass `test`. */
export function emitRun(code: Expressions, member: string, test: () => string): void {
  const { out, geometry } = code;
  const next = out.constant(geometry.neighbours(vectorsOf(IN_LINE)), 'next');
  out.line(`${out.local(member)} = start;`);
  out.line(`if (start === 0 || !(${test()})) return false;`);
  out.block('for (let axis = 0; axis < 8; axis += 2)', () => {
    out.line('let found = 1;');
    out.block('for (let k = axis; k < axis + 2; k++)', () => {
      out.line(
        `for (${member} = ${next}[start * 8 + k]; ${member} !== 0 && found < length && ${test()}; ${member} = ${next}[${member} * 8 + k]) found++;`,
      );
    });
    out.line('if (found >= length) return true;');
  });
  out.line('return false;');
}

/** The body of a function that lists the Squares that pass `test` and are joined to `start` through others that do. */
export function emitFlood(code: Expressions, member: string, test: () => string): void {
  const { out, geometry } = code;
  const next = out.constant(
    geometry.neighbours(vectorsOf({ kind: 'steps', direction: 'orthogonally', steps: 1 })),
    'next',
  );
  out.line('const group = new Set();');
  out.line(`${out.local(member)} = start;`);
  out.line(`if (start !== 0 && ${test()}) group.add(start);`);
  out.block('for (const s of group) for (let k = 0; k < 4; k++)', () => {
    out.line(`${member} = ${next}[s * 4 + k];`);
    out.line(`if (${member} !== 0 && !group.has(${member}) && ${test()}) group.add(${member});`);
  });
  out.line('return group;');
}

/** A loop, or a single binding, that gives a variable each value of a source. */
export function emitSource(code: Expressions, variable: Variable, source: Source, body: () => void): void {
  const { out, layout } = code;
  const v = out.local(nameOf(variable));
  switch (source.kind) {
    case 'scan': {
      if (variable.type === TRUTH) return out.block(`for (${v} of [0, ${layout.trueId}])`, body);
      if (!layout.hasClass(variable.type)) return undefined;
      const { first, size, added } = layout.extent(variable.type);
      return out.block(
        `for (${v} = ${first}; ${v} < ${first + size}${added ? ` + M[${added}]` : ''}; ${v}++)`,
        body,
      );
    }
    case 'equal':
      out.line(
        `${v} = ${variable.type === NUMBER ? code.term(source.term) : code.typedTerm(source.term, '')};`,
      );
      return out.when(code.belongs(source.term, v, variable.type), body);
    case 'index':
      return emitIndexed(code, v, source, body);
    case 'walk':
      return emitWalk(code, v, source, body);
    case 'formula':
      return emitMembers(code, v, source.formula, body);
  }
}

function emitIndexed(
  code: Expressions,
  v: string,
  { piece, owner }: Source & { kind: 'index' },
  body: () => void,
): void {
  const { out, layout } = code;
  const { indexWords: words, index = 0, ownerBits, board } = layout;
  const [word, bits, from] = ['word', 'bits', 'from'].map((prefix) => out.fresh(prefix));
  const base = index + (Number(code.term(piece)) << ownerBits) * words;
  const everyOwner = Array.from(
    { length: layout.model.players.length + 1 },
    (_, id) => `M[${base + id * words} + ${word}]`,
  ).join(' | ');
  if (owner) out.line(`const ${from} = ${base} + ${code.typedTerm(owner, PLAYER)} * ${words};`);
  if (code.noted) {
    const first = (base - index) / words;
    out.line(
      owner
        ? `${code.noted.pieces}[(${from} - ${index}) / ${words}] = 1;`
        : `${code.noted.pieces}.fill(1, ${first}, ${first + (1 << ownerBits)});`,
    );
  }
  out.block(`for (let ${word} = 0; ${word} < ${words}; ${word}++)`, () => {
    out.block(
      `for (let ${bits} = ${owner ? `M[${from} + ${word}]` : everyOwner}; ${bits} !== 0; ${bits} &= ${bits} - 1 | 0)`,
      () => {
        out.line(
          `${v} = (${word} << 5) + ${(board?.first ?? 0) + 31} - Math.clz32(${bits} & (0 - ${bits} | 0));`,
        );
        body();
      },
    );
  });
}

function emitWalk(
  code: Expressions,
  v: string,
  { formula, start, backward, occupied }: Source & { kind: 'walk' },
  body: () => void,
): void {
  const { out, layout, geometry } = code;
  const { path, facing } = formula;
  const vectors = backward ? reversed(vectorsOf(path)) : vectorsOf(path);
  const count = vectors.length;
  const next = out.constant(geometry.neighbours(vectors), 'next');
  const [from, k, half] = ['from', 'k', 'half'].map((prefix) => out.fresh(prefix));
  out.line(`const ${from} = ${square(code, start)};`);
  if (facing) out.line(`const ${half} = ${code.term(facing)} & 1 ? 0 : ${geometry.extent * count};`);
  const step = (id: string): string => `${next}[${facing ? `${half} + ` : ''}${id} * ${count} + ${k}]`;
  const piece = `M[${offset(layout.pieces, reading(code, v))}]`;
  out.block(`for (let ${k} = 0; ${k} < ${count}; ${k}++)`, () => {
    if (path.kind === 'steps' || path.kind === 'leap' || occupied) {
      out.line(`${v} = ${step(from)};`);
      if (occupied) out.line(`while (${v} !== 0 && ${piece} === 0) ${v} = ${step(v)};`);
      return out.when(`${v} !== 0`, body);
    }
    out.block(`for (${v} = ${step(from)}; ${v} !== 0; ${v} = ${step(v)})`, () => {
      body();
      if (path.kind === 'sight') out.line(`if (${piece} !== 0) break;`);
    });
  });
}

function emitMembers(
  code: Expressions,
  v: string,
  formula: (Source & { kind: 'formula' })['formula'],
  body: () => void,
): void {
  const { out } = code;
  const [end, step] = ['end', 'step'].map((prefix) => out.fresh(prefix));
  switch (formula.kind) {
    case 'region':
      return out.block(`for (${v} of ${out.constant(regionIds(code, formula.region), 'region')})`, body);
    case 'connected':
      return out.block(`for (${v} of ${code.flood(formula)})`, body);
    case 'range':
      out.line(`${v} = Math.ceil(${code.term(formula.low)});`);
      return out.block(
        `for (const ${end} = R.rangeEnd(${v}, ${code.term(formula.high)}); ${v} <= ${end}; ${v}++)`,
        body,
      );
    case 'between':
      out.line(`${v} = ${square(code, formula.from)};`);
      out.line(`const ${end} = ${square(code, formula.to)}, ${step} = ${stride(code, IN_LINE, v, end)};`);
      return out.block(
        `for (${v} += ${step}; ${all(`${step} !== 0`, `${v} !== ${end}`)}; ${v} += ${step})`,
        body,
      );
  }
}
