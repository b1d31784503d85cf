import { reversed, STEPS, type Vector } from '../../charts/board.ts';
import { PIECE_OWNER, PLAYER } from '../../charts/model.ts';
import { MOVER, type Formula, type Term } from '../../charts/query.ts';
import { nameOf, square, way, type Expressions } from '../board-code.ts';
import { offset } from '../emitter.ts';
import { assign, both, declared, either, firstOf, hasAny, held, slid, without, type Bits } from './bits.ts';
import type { SquareSet } from './square-sets.ts';

/** Sets of Squares as arithmetic on words, which has few branches to guess wrong. */

export function noSquares({ layout }: Expressions): Bits {
  return Array.from({ length: layout.indexWords }, () => '0');
}

function allSquares(code: Expressions): Bits {
  return noSquares(code).map((_, at) => String(code.layout.wordOfBoard(at)));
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

/** The Squares for which a result must be right, and the owner of all their pieces if that is known. */
interface Within {
  bits: Bits;
  owner?: Term;
}

export function bitsOf(code: Expressions, set: SquareSet, within: Within = { bits: allSquares(code) }): Bits {
  return wordsOf(code, set, within).map((word) => code.out.hoisted(word));
}

function wordsOf(code: Expressions, set: SquareSet, within: Within): Bits {
  const { out, layout, geometry } = code;
  switch (set.kind) {
    case 'and':
      return intersection(code, flattened(set), within);
    case 'or':
      return set.parts.map((part) => bitsOf(code, part, within)).reduce(either, noSquares(code));
    case 'not':
      return without(allSquares(code), bitsOf(code, set.part, within));
    case 'when': {
      const test = code.test(set.test);
      if (test === 'true' || test === 'false') return test === 'true' ? allSquares(code) : noSquares(code);
      const [mask] = held(out, [`${test} ? -1 : 0`]);
      return both(allSquares(code), noSquares(code).fill(mask));
    }
    case 'occupied':
      return rowOf(code, 'M', '0', layout.index?.occupied);
    case 'kind':
      return rowOf(code, 'M', '0', layout.indexOfKind(Number(code.term(set.term))));
    case 'owner':
      return ownedBy(code, set.term);
    case 'one':
      return oneSquare(code, square(code, set.square));
    case 'fixed':
      return tabulated(code, set);
    case 'steps':
    case 'line': {
      const table = out.table(
        geometry.reach(set.vectors, set.kind === 'line', set.facing !== undefined),
        'reach',
      );
      const half = set.facing
        ? ` + ${out.hoisted(`(~${code.term(set.facing)} & 1) * ${geometry.extent}`)}`
        : '';
      return rowOf(code, table, `(${square(code, set.square)}${half})`);
    }
    case 'sight':
      return facingOf(code, set, (vectors) => inSight(code, square(code, set.square), vectors));
    case 'ray': {
      const vectors = STEPS[geometry.board.shape].any;
      const [start, from, to] = [set.square, set.from, set.to].map((term) => square(code, term));
      const rays = out.table(geometry.rays(vectors), 'rays');
      return rowOf(code, rays, `(${way(code, vectors, true, from, to)} * ${geometry.extent} + ${start})`);
    }
    case 'moved': {
      const part = held(out, bitsOf(code, set.part));
      return facingOf(code, set, (vectors) => movedOften(code, part, vectors, set.least));
    }
    case 'beyond':
      return beyond(code, set);
    case 'connected':
      return connected(code, set, within.bits);
    case 'byOwner':
      return byOwner(code, set, within);
  }
}

function flattened(set: SquareSet): SquareSet[] {
  if (set.kind === 'not' && set.part.kind === 'not') return flattened(set.part.part);
  return set.kind === 'and' ? set.parts.flatMap(flattened) : [set];
}

function floods(set: SquareSet): boolean {
  return (
    set.kind === 'connected' || ('parts' in set ? set.parts : 'part' in set ? [set.part] : []).some(floods)
  );
}

/** Floods come last, so that they can stop once they have reached all that is left. */
function intersection(code: Expressions, parts: SquareSet[], within: Within): Bits {
  const [owner] = parts.flatMap((part) =>
    part.kind === 'owner' && isPlayer(code, part.term) ? part.term : [],
  );
  const isImplied = ({ kind }: SquareSet): boolean =>
    owner !== undefined &&
    (kind === 'occupied' || (kind === 'kind' && code.layout.model.pieces.length === 1));
  const rank = (part: SquareSet): number => (floods(part) ? 2 : part.kind === 'not' ? 1 : 0);
  const seen = new Set<string>();
  let result: Bits | undefined;
  for (const part of parts.filter((each) => !isImplied(each)).sort((one, other) => rank(one) - rank(other))) {
    if (result && floods(part)) result = held(code.out, result);
    const bits = bitsOf(code, part.kind === 'not' ? part.part : part, {
      bits: result ? both(result, within.bits) : within.bits,
      owner: owner ?? within.owner,
    });
    const key = `${part.kind === 'not'} ${bits.join()}`;
    if (seen.has(key)) continue;
    seen.add(key);
    result =
      part.kind === 'not' ? without(result ?? allSquares(code), bits) : result ? both(result, bits) : bits;
  }
  return result ?? allSquares(code);
}

function isPlayer(code: Expressions, term: Term): boolean {
  return !(term.kind === 'constant' && term.value === null) && code.belongs(term, '', PLAYER) === 'true';
}

/** An empty Square has no owner either, and is in no row of the index. */
function ownedBy(code: Expressions, owner: Term): Bits {
  const { out, layout } = code;
  const player = code.typedTerm(owner, PLAYER);
  const row = rowOf(code, 'M', player, layout.index?.owners);
  if (isPlayer(code, owner)) return row;
  const owned = declared(out, row);
  out.when(`${code.term(owner)} === 0`, () =>
    assign(out, owned, either(owned, bitsOf(code, { kind: 'not', part: { kind: 'occupied' } }))),
  );
  return owned;
}

/** The test is run on each Square, for each player, when the code is linked. */
function tabulated(code: Expressions, { variable, where, player }: SquareSet & { kind: 'fixed' }): Bits {
  const { out, geometry, layout } = code;
  const test = out.define(out.fresh('isFixed'), [variable, player ?? MOVER].map(nameOf), () =>
    out.line(`return ${code.test(where)};`),
  );
  const rows = player ? layout.model.players.length + 1 : 1;
  const table = out.computed('fixed', `${out.constant(geometry, 'board')}.tabulated(${rows}, ${test})`);
  return rowOf(code, table, player ? code.typedTerm(player, PLAYER) : '0');
}

/** For the second player, the same path leads the other way. */
function facingOf(
  code: Expressions,
  { vectors, facing }: { vectors: Vector[]; facing?: Term },
  along: (vectors: Vector[]) => Bits,
): Bits {
  if (!facing) return along(vectors);
  const { out } = code;
  const result = declared(out, noSquares(code));
  out.when(
    `(${code.term(facing)} & 1) !== 0`,
    () => assign(out, result, along(vectors)),
    () => assign(out, result, along(reversed(vectors))),
  );
  return result;
}

/** Each line is cut off after its first piece, which is the lowest bit of a line that runs up the ids, or else the highest. */
function inSight(code: Expressions, from: string, vectors: Vector[]): Bits {
  const { out, geometry } = code;
  const seen = rowOf(code, out.constant(geometry.scratch, 'seen'), '0');
  const look = out.once(`sight ${vectors.join(' ')}`, 'look', ['from'], () => {
    const occupied = held(out, bitsOf(code, { kind: 'occupied' }));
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
function movedOften(code: Expressions, bits: Bits, vectors: Vector[], least: number): Bits {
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

function beyond(code: Expressions, set: SquareSet & { kind: 'beyond' }): Bits {
  const { out } = code;
  const [starts, through] = [set.part, set.through].map((each) => held(out, bitsOf(code, each)));
  const result = declared(out, noSquares(code));
  const fronts = set.vectors.map((vector) => declared(out, both(moved(code, starts, [vector]), through)));
  out.block(`while (${hasAny(fronts.flat())})`, () => {
    for (const [k, front] of fronts.entries()) {
      const next = held(out, moved(code, front, [set.vectors[k]]));
      assign(out, result, either(result, next));
      assign(out, front, both(next, through));
    }
  });
  return result;
}

function connected(code: Expressions, set: SquareSet & { kind: 'connected' }, within: Bits): Bits {
  const { out } = code;
  const through = held(out, bitsOf(code, set.through));
  const wanted = held(out, both(within, through));
  const reached = declared(out, both(bitsOf(code, set.part), through));
  out.block(`while (${hasAny(without(wanted, reached))})`, () => {
    const added = held(out, without(both(moved(code, reached, set.vectors), through), reached));
    out.line(`if (!(${hasAny(added)})) break;`);
    assign(out, reached, either(reached, added));
  });
  return reached;
}

function byOwner(code: Expressions, { owner, part }: SquareSet & { kind: 'byOwner' }, within: Within): Bits {
  const { out, layout } = code;
  if (within.owner) {
    const player = code.term(within.owner);
    const result = declared(out, noSquares(code));
    out.block('', () => {
      out.line(`const ${nameOf(owner)} = ${player};`);
      assign(out, result, bitsOf(code, part, within));
    });
    return result;
  }
  const [result, left] = [noSquares(code), within.bits].map((bits) => declared(out, bits));
  code.loose.add(owner);
  out.block(`while (${hasAny(left)})`, () => {
    out.line(
      `const ${nameOf(owner)} = ${code.read(PIECE_OWNER, `(${firstOf(left, layout.board?.first ?? 0)})`)};`,
    );
    const owned = held(out, both(left, ownedBy(code, owner)));
    assign(out, result, either(result, both(owned, bitsOf(code, part, { bits: owned }))));
    assign(out, left, without(left, owned));
  });
  return result;
}

/** Gives the Squares that are joined to one through others, ring by ring, so that a search can stop early. */
export function emitRings(
  code: Expressions,
  { from, direction }: Formula & { kind: 'connected' | 'beyond' },
  through: SquareSet,
  body: (ring: Bits) => void,
): void {
  const { out, geometry } = code;
  const left = declared(out, bitsOf(code, through));
  const ring = declared(out, both(oneSquare(code, square(code, from)), left));
  out.block(`while (${hasAny(ring)})`, () => {
    body(ring);
    assign(out, left, without(left, ring));
    assign(out, ring, both(held(out, moved(code, ring, STEPS[geometry.board.shape][direction])), left));
  });
}

/** A test that a Square is in an unbroken line of so many of a set. Any such line within reach of it must pass through it. */
export function runTest(code: Expressions, id: string, length: number, members: SquareSet): string {
  const { out, geometry } = code;
  const set = held(out, bitsOf(code, members));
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
