import { reversed, STEPS, type Vector } from '../../../charts/model/board.ts';
import { PIECE_OWNER, PLAYER } from '../../../charts/model/model.ts';
import { MOVER, type Term } from '../../../charts/model/query.ts';
import { nameOf, square, way, type Expressions } from './board-code.ts';
import { assign, both, declared, either, firstOf, hasAny, held, without, type Bits } from './bits.ts';
import {
  allSquares,
  beyond,
  connected,
  inSight,
  movedOften,
  noSquares,
  occupiedSquares,
  oneSquare,
  rowOf,
} from './board-bits.ts';
import type { SquareSet } from '../plan/square-set.ts';

/** A `SquareSet` as code. */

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
      return occupiedSquares(code);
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
    case 'connected': {
      const [starts, through] = [set.part, set.through].map((each) => held(out, bitsOf(code, each)));
      return set.kind === 'beyond'
        ? beyond(code, starts, through, set.vectors)
        : connected(code, starts, through, set.vectors, within.bits);
    }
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
