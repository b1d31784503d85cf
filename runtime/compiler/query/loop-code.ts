import { NUMBER, PLAYER, TRUTH } from '../../../charts/model/model.ts';
import type { Variable } from '../../../charts/model/query.ts';
import { cells, math, nameOf, support } from '../names.ts';
import type { Source } from '../plan/plan.ts';
import type { Expressions, SetSource } from '../relation-code.ts';
import type { Expr, Name } from '../tree/code.ts';
import { joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { both, emitEach, held, lowest, type Bits } from './bits.ts';

/** A loop, or a single binding, that gives a variable each value of a source. */
export function emitSource(code: Expressions, variable: Variable, source: Source, body: () => void): void {
  const { out, layout } = code;
  const v = nameOf(variable);
  switch (source.kind) {
    case 'scan': {
      if (variable.type === TRUTH) return out.write`for (${v} of [0, ${layout.trueId}]) ${body}`;
      if (!layout.hasClass(variable.type)) return undefined;
      const { first, size, added } = layout.extent(variable.type);
      return out.write`for (${v} = ${first}; ${v} < ${first + size} + ${added ? js`${cells}[${added}]` : 0}; ++${v}) ${body}`;
    }
    case 'equal':
      out.write`${v} = ${variable.type === NUMBER ? code.term(source.term) : code.typedTerm(source.term, '')};`;
      return out.when(code.belongs(source.term, v, variable.type), body);
    case 'range': {
      const end = out.fresh('end');
      out.write`${v} = ${math.ceil}(${code.term(source.low)});`;
      return out.write`for (const ${end} = ${support.rangeEnd}(${v}, ${code.term(source.high)}); ${v} <= ${end}; ++${v}) ${body}`;
    }
    case 'index': {
      const starts: Expr[] = [layout.indexOfKind(Number(code.term(source.piece)))];
      if (source.owner)
        starts.push(
          out.held(
            js`${layout.index?.owners ?? 0} + ${code.typedTerm(source.owner, PLAYER)} * ${layout.indexWords}`,
          ),
        );
      return emitBits(
        code,
        v,
        (word) =>
          joined(
            '&',
            starts.map((start) => js`${cells}[${start} + ${word}]`),
          ),
        body,
      );
    }
    case 'vacant': {
      const [occupied, last] = [layout.index?.occupied ?? 0, layout.indexWords - 1];
      const vacant = (word: Name): Expr =>
        js`~${cells}[${occupied} + ${word}] & (${word} === ${last} ? ${layout.wordOfBoard(last)} : -1)`;
      return emitBits(code, v, vacant, body);
    }
    case 'set':
      return emitSets(code, source, (bits) => emitEach(code, v, bits, body));
    case 'relation':
      return source.enumeration.emit(code, v, body);
  }
}

/** Gives the Squares of a source a set at a time, and none twice. */
export function emitSets(code: Expressions, source: SetSource, body: (bits: Bits) => void): void {
  if (!source.rings) return body(code.bits(source.set));
  const wanted = held(code.out, code.bits(source.set));
  source.rings(code, (ring) => body(both(ring, wanted)));
}

/** Gives `v` each Square of a bit set of any length. */
function emitBits(
  { out, layout }: Expressions,
  v: Name,
  wordAt: (word: Name) => Expr,
  body: () => void,
): void {
  const { word, bits } = out.names();
  out.write`
    for (let ${word} = 0; ${word} < ${layout.indexWords}; ++${word})
      for (let ${bits} = ${wordAt(word)}; ${bits} !== 0; ${bits} &= ${bits} - 1 | 0) {
        ${v} = (${word} << 5) + ${lowest(bits, layout.firstSquare)};
        ${body}
      }`;
}
