import type { Vector } from '../../charts/model/board.ts';
import { math } from '../../runtime/compiler/names.ts';
import {
  assign,
  both,
  declared,
  either,
  held,
  moved,
  noSquares,
  occupiedSquares,
  rowOf,
  type Bits,
} from '../../runtime/compiler/query/bits.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';

/** Sight and steps as arithmetic on words, which has few branches to guess wrong. */

/** Each line is cut off after its first piece, which is the lowest bit of a line that runs up the ids, or else the highest. */
export function inSight(code: Expressions, square: Expr, vectors: Vector[]): Bits {
  const { out, topology, layout } = code;
  const seen = rowOf(code, out.constant(layout.scratch, 'seen'), 0);
  const { from, open, line, pieces } = out.names();
  const look = out.once(`sight ${vectors.join(' ')}`, 'look', [from], () => {
    const occupied = held(out, occupiedSquares(code));
    const result = declared(out, noSquares(code));
    for (const [x, y] of vectors) {
      const words = rowOf(code, out.table(topology.reach([[x, y]], true), 'line'), from);
      const rises = y > 0 || (y === 0 && x > 0);
      const upToFirst = rises
        ? js`${pieces} ^ (${pieces} - 1 | 0)`
        : js`-0x80000000 >> ${math.clz32}(${pieces} | 1)`;
      // The top bit of this is set only if there were no pieces.
      const wasClear = js`((${pieces} - 1 | 0) & ~${pieces}) >> 31`;
      for (const [step, at] of (rises ? [...words.keys()] : [...words.keys()].reverse()).entries())
        out.write`
          if (${step > 0}) ${open} = ${step > 1} ? ${open} & ${wasClear} : ${wasClear};
          ${line} = ${step > 0} ? ${words[at]} & ${open} : ${words[at]}, ${pieces} = ${line} & ${occupied[at]};
          ${result[at]} |= ${line} & ${upToFirst};`;
    }
    assign(out, seen, result);
  });
  out.write`${look}(${square});`;
  return held(out, seen);
}

/** Those that lie so from at `least` so many of the set. */
export function movedOften(code: Expressions, bits: Bits, vectors: Vector[], least: number): Bits {
  if (least === 1) return moved(code, bits, vectors);
  if (least > vectors.length) return noSquares(code);
  // At index n, those that have been reached more than n times.
  let tallies = Array.from({ length: least }, () => noSquares(code));
  for (const vector of vectors) {
    const reached = held(code.out, moved(code, bits, [vector]));
    tallies = tallies.map((tally, n, before) =>
      held(code.out, either(tally, n === 0 ? reached : both(before[n - 1], reached))),
    );
  }
  return tallies[least - 1];
}
