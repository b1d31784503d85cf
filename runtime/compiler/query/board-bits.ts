import { STEPS, type Vector } from '../../../charts/model/board.ts';
import type { Formula } from '../../../charts/model/query.ts';
import { square, type Expressions } from './board-code.ts';
import { offset } from '../tree/emitter.ts';
import { assign, both, declared, either, hasAny, held, slid, without, type Bits } from './bits.ts';

/** Sight, steps, lines and floods as arithmetic on words, which has few branches to guess wrong. */

export function noSquares({ layout }: Expressions): Bits {
  return Array.from({ length: layout.indexWords }, () => '0');
}

export function allSquares(code: Expressions): Bits {
  return noSquares(code).map((_, at) => String(code.layout.wordOfBoard(at)));
}

export function occupiedSquares(code: Expressions): Bits {
  return rowOf(code, 'M', '0', code.layout.index?.occupied);
}

/** The row of an array that holds one set after another. */
export function rowOf(code: Expressions, array: string, row: string, base = 0): Bits {
  const { out, layout } = code;
  const [start] = held(out, [
    /^\d+$/.test(row) ? String(Number(row) * layout.indexWords) : `${row} * ${layout.indexWords}`,
  ]);
  return noSquares(code).map((_, at) => `${array}[${offset(base + at, start)}]`);
}

/** The set of one Square, or none for an id that is off the board. */
export function oneSquare(code: Expressions, id: string): Bits {
  return rowOf(code, code.out.table(code.geometry.reach([[0, 0]], false), 'one'), id);
}

/** Each line is cut off after its first piece, which is the lowest bit of a line that runs up the ids, or else the highest. */
export function inSight(code: Expressions, from: string, vectors: Vector[]): Bits {
  const { out, geometry } = code;
  const seen = rowOf(code, out.constant(geometry.scratch, 'seen'), '0');
  const look = out.once(`sight ${vectors.join(' ')}`, 'look', ['from'], () => {
    const occupied = held(out, occupiedSquares(code));
    const result = declared(out, noSquares(code));
    out.line('let open = 0, line = 0, pieces = 0;');
    for (const [x, y] of vectors) {
      const line = rowOf(code, out.table(geometry.reach([[x, y]], true), 'line'), 'from');
      const rises = y > 0 || (y === 0 && x > 0);
      const upToFirst = rises ? 'pieces ^ (pieces - 1 | 0)' : '-0x80000000 >> Math.clz32(pieces | 1)';
      for (const [step, at] of (rises ? [...line.keys()] : [...line.keys()].reverse()).entries()) {
        // The top bit of this is set only if there were no pieces.
        if (step > 0) out.line(`open ${step > 1 ? '&=' : '='} ((pieces - 1 | 0) & ~pieces) >> 31;`);
        out.line(`line = ${line[at]}${step > 0 ? ' & open' : ''}, pieces = line & ${occupied[at]};`);
        out.line(`${result[at]} |= line & (${upToFirst});`);
      }
    }
    assign(out, seen, result);
  });
  out.line(`${look}(${from});`);
  return held(out, seen);
}

/** The Squares that lie by one of the vectors from any of a set, which must be held. */
function moved(code: Expressions, bits: Bits, vectors: Vector[]): Bits {
  return [...code.geometry.slides(vectors)]
    .map(([places, landing]) => both(slid(bits, places), Array.from(landing, String)))
    .reduce(either, noSquares(code));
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

/** Those that come just after an unbroken line of `through`, from any of `starts`. Both must be held. */
export function beyond(code: Expressions, starts: Bits, through: Bits, vectors: Vector[]): Bits {
  const { out } = code;
  const result = declared(out, noSquares(code));
  const fronts = vectors.map((vector) => declared(out, both(moved(code, starts, [vector]), through)));
  out.block(`while (${hasAny(fronts.flat())})`, () => {
    for (const [k, front] of fronts.entries()) {
      const next = held(out, moved(code, front, [vectors[k]]));
      assign(out, result, either(result, next));
      assign(out, front, both(next, through));
    }
  });
  return result;
}

/** The same for steps that may turn. The flood stops once it has reached all that it could of `within`. */
export function connected(
  code: Expressions,
  starts: Bits,
  through: Bits,
  vectors: Vector[],
  within: Bits,
): Bits {
  const { out } = code;
  const wanted = held(out, both(within, through));
  const reached = declared(out, both(starts, through));
  out.block(`while (${hasAny(without(wanted, reached))})`, () => {
    const added = held(out, without(both(moved(code, reached, vectors), through), reached));
    out.line(`if (!(${hasAny(added)})) break;`);
    assign(out, reached, either(reached, added));
  });
  return reached;
}

/** Gives the Squares that are joined to one through others, ring by ring, so that a search can stop early. */
export function emitRings(
  code: Expressions,
  { from, direction }: Formula & { kind: 'connected' | 'beyond' },
  through: Bits,
  body: (ring: Bits) => void,
): void {
  const { out, geometry } = code;
  const left = declared(out, through);
  const ring = declared(out, both(oneSquare(code, square(code, from)), left));
  out.block(`while (${hasAny(ring)})`, () => {
    body(ring);
    assign(out, left, without(left, ring));
    assign(out, ring, both(held(out, moved(code, ring, STEPS[geometry.board.shape][direction])), left));
  });
}

/** A test that a Square is in an unbroken line of so many of a set. Any such line within reach of it must pass through it. */
export function runTest(code: Expressions, id: string, length: number, members: Bits): string {
  const { out, geometry } = code;
  const set = held(out, members);
  const axes = STEPS[geometry.board.shape].any.filter((_, k) => k % 2 === 0);
  const ends = axes.map(([x, y]) => {
    const near = Array.from({ length: 2 * length - 1 }, (_, n): Vector => [
      x * (n + 1 - length),
      y * (n + 1 - length),
    ]);
    let last = held(out, both(set, rowOf(code, out.table(geometry.reach(near, false), 'near'), id)));
    for (let run = 1, step; run < length; run += step) {
      step = Math.min(run, length - run);
      last = held(out, both(last, moved(code, last, [[x * step, y * step]])));
    }
    return last;
  });
  return hasAny(ends.flat());
}
