import { NUMBER, PLAYER, TRUTH } from '../charts/model.ts';
import type { Variable } from '../charts/query.ts';
import {
  emitBetween,
  emitBeyond,
  emitFlood,
  emitWalk,
  nameOf,
  regionIds,
  square,
  type Expressions,
} from './board-code.ts';
import type { Source } from './planner.ts';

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
    case 'vacant':
      return emitVacant(code, v, body);
    case 'walk': {
      const { formula, start, backward, occupied } = source;
      const facing = formula.facing && code.term(formula.facing);
      return emitWalk(
        code,
        v,
        { path: formula.path, from: square(code, start), facing, backward, occupied },
        body,
      );
    }
    case 'formula':
      return emitMembers(code, v, source.formula, body);
  }
}

/** Up to this many words, a bit set is tested whole before it is gone through, and masks are worth their tables. */
const FEW_WORDS = 4;

function emitIndexed(
  code: Expressions,
  v: string,
  { piece, owner, near }: Source & { kind: 'index' },
  body: () => void,
): void {
  const { out, layout, geometry } = code;
  const { indexWords: words, index = 0, ownerBits, model } = layout;
  const base = index + (Number(code.term(piece)) << ownerBits) * words;
  const [from, at] = ['from', 'at'].map((prefix) => out.fresh(prefix));
  if (owner) out.line(`const ${from} = ${base} + ${code.typedTerm(owner, PLAYER)} * ${words};`);
  const starts = owner
    ? [from]
    : Array.from({ length: model.players.length + 1 }, (_, id) => base + id * words);
  const pieces = (word: string): string => starts.map((start) => `M[${start} + ${word}]`).join(' | ');
  if (!near || words > FEW_WORDS) return emitBits(code, v, pieces, body);
  const reach = out.constant(geometry.reach(near.path, near.isStart, words), 'reach');
  out.line(`const ${at} = ${square(code, near.square)} * ${words};`);
  const masked = (word: string): string => `(${pieces(word)}) & ${reach}[${at} + ${word}]`;
  const whole = Array.from({ length: words }, (_, word) => masked(String(word))).join(' | ');
  out.when(`(${whole}) !== 0`, () => emitBits(code, v, masked, body));
}

function emitVacant(code: Expressions, v: string, body: () => void): void {
  const { indexWords, occupied, board } = code.layout;
  const last = -1 >>> (32 * indexWords - (board?.size ?? 0));
  emitBits(
    code,
    v,
    (word) => `~M[${occupied} + ${word}] & (${word} === ${indexWords - 1} ? ${last | 0} : -1)`,
    body,
  );
}

/** Gives `v` each Square of a bit set. */
function emitBits(
  { out, layout }: Expressions,
  v: string,
  wordAt: (word: string) => string,
  body: () => void,
): void {
  const [word, bits] = ['word', 'bits'].map((prefix) => out.fresh(prefix));
  out.block(`for (let ${word} = 0; ${word} < ${layout.indexWords}; ${word}++)`, () => {
    out.block(`for (let ${bits} = ${wordAt(word)}; ${bits} !== 0; ${bits} &= ${bits} - 1 | 0)`, () => {
      out.line(
        `${v} = (${word} << 5) + ${(layout.board?.first ?? 0) + 31} - Math.clz32(${bits} & (0 - ${bits} | 0));`,
      );
      body();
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
  switch (formula.kind) {
    case 'region':
      return out.block(`for (${v} of ${out.constant(regionIds(code, formula.region), 'region')})`, body);
    case 'connected':
      return emitFlood(code, v, formula, body);
    case 'beyond':
      return emitBeyond(code, v, formula, body);
    case 'between':
      return emitBetween(code, v, formula, body);
    case 'range': {
      const end = out.fresh('end');
      out.line(`${v} = Math.ceil(${code.term(formula.low)});`);
      return out.block(
        `for (const ${end} = R.rangeEnd(${v}, ${code.term(formula.high)}); ${v} <= ${end}; ${v}++)`,
        body,
      );
    }
  }
}
