import { PIECE_OWNER, PLAYER } from '../../../charts/model/model.ts';
import { MOVER, type Term } from '../../../charts/model/query.ts';
import type { Layout } from '../../forms/layout.ts';
import { cells, nameOf } from '../names.ts';
import type { Expressions, SquareSet } from '../relation-code.ts';
import { fieldsOf, isSame } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import {
  allSquares,
  assign,
  both,
  declared,
  either,
  firstOf,
  hasAny,
  held,
  moved,
  noSquares,
  occupiedSquares,
  oneSquare,
  rowOf,
  without,
  type Bits,
} from './bits.ts';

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
  switch (set.kind) {
    case 'and':
      return intersection(code, flattened(set), within);
    case 'or':
      return set.parts.map((part) => bitsOf(code, part, within)).reduce(either, noSquares(code));
    case 'not':
      return without(allSquares(code), bitsOf(code, set.part, within));
    case 'when':
      return both(allSquares(code), noSquares(code).fill(code.out.held(js`${code.test(set.test)} ? -1 : 0`)));
    case 'occupied':
      return occupiedSquares(code);
    case 'kind':
      return rowOf(code, cells, 0, code.layout.indexOfKind(Number(code.term(set.term))));
    case 'owner':
      return ownedBy(code, set.term);
    case 'having': {
      const { first } = code.layout.indexed.get(set.property) ?? {};
      return set.player ? ofPlayer(code, set.player, first, first) : rowOf(code, cells, 0, first);
    }
    case 'one':
      return oneSquare(code, code.square(set.square));
    case 'fixed':
      return tabulated(code, set);
    case 'byOwner':
      return byOwner(code, set, within);
    case 'moved':
      return moved(code, held(code.out, bitsOf(code, set.part)), [set.by]);
    case 'made':
      return set.bits(code, within.bits);
  }
}

function flattened(set: SquareSet): SquareSet[] {
  if (set.kind === 'not' && set.part.kind === 'not') return flattened(set.part.part);
  return set.kind === 'and' ? set.parts.flatMap(flattened) : [set];
}

function floods(set: SquareSet): boolean {
  const parts = 'part' in set ? [set.part] : 'parts' in set ? (set.parts ?? []) : [];
  return (set.kind === 'made' && set.floods === true) || parts.some(floods);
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
  const seen: [isDenied: boolean, Bits][] = [];
  let result: Bits | undefined;
  for (const part of parts.filter((each) => !isImplied(each)).sort((one, other) => rank(one) - rank(other))) {
    if (result && floods(part)) result = held(code.out, result);
    const isDenied = part.kind === 'not';
    const bits = bitsOf(code, isDenied ? part.part : part, {
      bits: result ? both(result, within.bits) : within.bits,
      owner: owner ?? within.owner,
    });
    if (seen.some(([was, words]) => was === isDenied && words.every((word, at) => isSame(word, bits[at]))))
      continue;
    seen.push([isDenied, bits]);
    result = isDenied ? without(result ?? allSquares(code), bits) : result ? both(result, bits) : bits;
  }
  return result ?? allSquares(code);
}

function isPlayer(code: Expressions, term: Term): boolean {
  return (
    !(term.kind === 'constant' && term.value === null) && code.belongs(term, nameOf(MOVER), PLAYER) === true
  );
}

function ownedBy(code: Expressions, owner: Term): Bits {
  return ofPlayer(code, owner, code.layout.index?.owners, code.layout.index?.occupied);
}

/** A player's set among those from the cell `first` on. Nothing is what all the Squares have that are in no such set. */
function ofPlayer(code: Expressions, player: Term, first?: number, some?: number): Bits {
  const { out } = code;
  const row = rowOf(code, cells, code.typedTerm(player, PLAYER), first);
  if (isPlayer(code, player)) return row;
  const found = declared(out, row);
  out.when(js`${code.term(player)} === 0`, () =>
    assign(
      out,
      found,
      either(
        first === some ? noSquares(code) : found,
        without(allSquares(code), rowOf(code, cells, 0, some)),
      ),
    ),
  );
  return found;
}

/** The test is run on each Square, for each player, when the code is linked. */
function tabulated(code: Expressions, { variable, where, player }: SquareSet & { kind: 'fixed' }): Bits {
  const { out, layout } = code;
  const test = out.define(
    'isFixed',
    [variable, player ?? MOVER].map(nameOf),
    () => out.write`return ${code.test(where)};`,
  );
  const rows = player ? layout.model.players.length + 1 : 1;
  const table = out.computed(
    'fixed',
    js`${fieldsOf<Layout>(out.constant(layout, 'layout')).tabulated}(${rows}, ${test})`,
  );
  return rowOf(code, table, player ? code.typedTerm(player, PLAYER) : 0);
}

function byOwner(code: Expressions, { owner, part }: SquareSet & { kind: 'byOwner' }, within: Within): Bits {
  const { out, layout } = code;
  const result = declared(out, noSquares(code));
  if (within.owner) {
    const player = code.term(within.owner);
    out.block(() => {
      out.write`const ${nameOf(owner)} = ${player};`;
      assign(out, result, bitsOf(code, part, within));
    });
    return result;
  }
  const left = declared(out, within.bits);
  code.loose.add(owner);
  out.write`while (${hasAny(left)}) ${() => {
    out.write`const ${nameOf(owner)} = ${code.read(PIECE_OWNER, firstOf(left, layout.firstSquare))};`;
    const owned = held(out, both(left, ownedBy(code, owner)));
    assign(out, result, either(result, both(owned, bitsOf(code, part, { bits: owned }))));
    assign(out, left, without(left, owned));
  }}`;
  return result;
}
