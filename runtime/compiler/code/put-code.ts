import { nextState, scramble } from '../../machine/chance.ts';
import { offset } from '../tree/emitter.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Unit } from './unit.ts';

/** Code that changes the pieces on the board, and keeps their index and their hash in step. */

/** The most cells that one `put` writes. */
const MOST_WRITES = 8;

/** The first cells of the bit sets of a piece's owner and kind. */
function rowsOf({ index, indexWords, ownerBits, model }: Layout, piece: string): string[] {
  const ids = [
    `${piece} & ${(1 << ownerBits) - 1}`,
    ...(model.pieces.length > 1 ? [`${piece} >> ${ownerBits}`] : []),
  ];
  return index ? ids.map((id) => `${index.owners} + (${id}) * ${indexWords}`) : [];
}

/** Sets `${square}Word` and `${square}Bit` to a Square's place in a bit set. */
function emitPlace({ out, prepared: { layout } }: Unit, square: string): void {
  const place = offset(0 - (layout.board?.first ?? 0), square);
  out.line(`const ${square}Word = (${place}) >> 5, ${square}Bit = 1 << (${place});`);
}

/** Two numbers for each id. Each half of the hash is the sum of every piece times its Square's number. */
function hashKeys(layout: Layout): Int32Array {
  let state = 0;
  return Int32Array.from({ length: 2 * (layout.voidSquare + 1) }, () => scramble((state = nextState(state))));
}

/** The name of a function that writes a Square's piece. */
export function putFunction(unit: Unit, isHashed: boolean): string {
  const { out, prepared } = unit;
  const { layout } = prepared;
  const { index } = layout;
  const hash = isHashed ? layout.piecesHash : undefined;
  const change = (address: string, changed: (old: string) => string): void =>
    out.line(`journal[top++] = at = ${address}, M[at] = ${changed('(journal[top++] = M[at])')};`);
  const flip = (row: string): void => change(`${row} + sWord`, (old) => `${old} ^ sBit`);
  return out.once(`put ${hash}`, 'put', ['s', 'piece'], () => {
    out.line(`const journal = S.journalWithRoom(${MOST_WRITES});`);
    out.line('let top = S.top, at = 0, old = 0;');
    change(offset(layout.pieces, 's'), (old) => `(old = ${old}, piece)`);
    if (index) {
      emitPlace(unit, 's');
      for (const piece of ['old', 'piece'])
        out.when(`${piece} !== 0`, () => rowsOf(layout, piece).forEach(flip));
      out.when('(old === 0) !== (piece === 0)', () => flip(String(index.occupied)));
    }
    if (hash !== undefined) {
      const keys = out.constant(hashKeys(layout), 'keys');
      for (const half of [0, 1])
        change(String(hash + half), (old) => `${old} + Math.imul(piece - old, ${keys}[2 * s + ${half}]) | 0`);
    }
    out.line('S.top = top;');
  });
}

/** Moves a piece to another Square for the length of one statement, past the journal and the hash. */
export function emitMovedFor(unit: Unit, from: string, to: string, statement: string): void {
  const { out, prepared } = unit;
  const { layout } = prepared;
  const [origin, target] = [from, to].map((square) => `M[${offset(layout.pieces, square)}]`);
  const flip = (rows: string[], square: string): void =>
    rows.forEach((row) => out.line(`M[${row} + ${square}Word] ^= ${square}Bit;`));
  const flipAll = (): void => {
    if (!layout.index) return;
    const occupied = String(layout.index.occupied);
    flip([...rowsOf(layout, 'moved'), occupied], from);
    flip(rowsOf(layout, 'moved'), to);
    out.when(
      'taken === 0',
      () => flip([occupied], to),
      () => flip(rowsOf(layout, 'taken'), to),
    );
  };
  out.line(`const moved = ${origin}, taken = ${target};`);
  for (const square of [from, to]) emitPlace(unit, square);
  out.line(`${origin} = 0, ${target} = moved;`);
  flipAll();
  // What a player sees is worked out by other code, which remembers its answers.
  const forget = layout.model.hides ? 'S.forget();' : '';
  out.line(`${forget}${statement}${forget}`);
  out.line(`${origin} = moved, ${target} = taken;`);
  flipAll();
}
