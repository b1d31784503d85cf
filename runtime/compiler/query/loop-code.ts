import { NUMBER, PLAYER, TRUTH } from '../../../charts/model/model.ts';
import type { Variable } from '../../../charts/model/query.ts';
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
import type { Source } from '../plan/planner.ts';
import { both, emitEach, held, lowest, type Bits } from './bits.ts';
import { emitRings } from './board-bits.ts';
import { bitsOf } from './set-code.ts';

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
    case 'set':
      return emitSets(code, source, (bits) => emitEach(out, v, code.geometry.board.first, bits, body));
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

/** Gives the Squares of a source a set at a time, and none twice. */
export function emitSets(
  code: Expressions,
  { set, flood }: Source & { kind: 'set' },
  body: (bits: Bits) => void,
): void {
  if (!flood) return body(bitsOf(code, set));
  const wanted = held(code.out, bitsOf(code, set));
  emitRings(code, flood.formula, bitsOf(code, flood.through), (ring) => body(both(ring, wanted)));
}

function emitIndexed(
  code: Expressions,
  v: string,
  { piece, owner }: Source & { kind: 'index' },
  body: () => void,
): void {
  const { out, layout } = code;
  const starts = [String(layout.indexOfKind(Number(code.term(piece))))];
  if (owner)
    starts.push(
      ...held(out, [`${layout.index?.owners} + ${code.typedTerm(owner, PLAYER)} * ${layout.indexWords}`]),
    );
  emitBits(code, v, (word) => starts.map((start) => `M[${start} + ${word}]`).join(' & '), body);
}

function emitVacant(code: Expressions, v: string, body: () => void): void {
  const { layout } = code;
  const last = layout.indexWords - 1;
  emitBits(
    code,
    v,
    (word) =>
      `~M[${layout.index?.occupied} + ${word}] & (${word} === ${last} ? ${layout.wordOfBoard(last)} : -1)`,
    body,
  );
}

/** Gives `v` each Square of a bit set of any length. */
function emitBits(
  { out, layout }: Expressions,
  v: string,
  wordAt: (word: string) => string,
  body: () => void,
): void {
  const [word, bits] = ['word', 'bits'].map((prefix) => out.fresh(prefix));
  out.block(`for (let ${word} = 0; ${word} < ${layout.indexWords}; ${word}++)`, () => {
    out.block(`for (let ${bits} = ${wordAt(word)}; ${bits} !== 0; ${bits} &= ${bits} - 1 | 0)`, () => {
      out.line(`${v} = (${word} << 5) + ${lowest(bits, layout.board?.first ?? 0)};`);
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
