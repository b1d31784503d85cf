import { NUMBER } from '../../../charts/model/model.ts';
import type { Layout } from '../../forms/layout.ts';
import { nextState, scramble } from '../../machine/chance.ts';
import { cells, math, store } from '../names.ts';
import type { Expr, Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import type { Unit } from './unit.ts';

/** Code that changes the pieces on the board, and keeps their index and their hash in step. */

/** The most cells that one `put` writes. */
const MOST_WRITES = 8;

/** The first cells of the bit sets of a piece's owner and kind. */
function rowsOf({ code: { layout, places } }: Unit, piece: Expr): Expr[] {
  const { index, indexWords, model } = layout;
  const ids = [places.ownerOf(piece), ...(model.pieces.length > 1 ? [places.kindOf(piece)] : [])];
  return index ? ids.map((id) => js`${index.owners} + ${id} * ${indexWords}`) : [];
}

/** A Square's place in a bit set. */
function placeOf({ out, prepared: { layout } }: Unit, square: Expr): { word: Name; bit: Name } {
  const { word, bit } = out.names();
  const place = js`${square} - ${layout.firstSquare}`;
  out.write`const ${word} = ${place} >> 5, ${bit} = 1 << ${place};`;
  return { word, bit };
}

/** Two numbers for each id. Each half of the hash is the sum of every piece times its Square's number. */
function hashKeys(layout: Layout): Int32Array {
  let state = 0;
  return Int32Array.from({ length: 2 * (layout.voidSquare + 1) }, () => scramble((state = nextState(state))));
}

/** A function that writes a Square's piece. */
export function putFunction(unit: Unit, isHashed: boolean): Name {
  const { out, prepared } = unit;
  const { layout } = prepared;
  const { index } = layout;
  const hash = isHashed ? layout.piecesHash : undefined;
  const { square, piece, journal, top, at, old } = out.names();
  const change = (address: Expr, changed: (was: Expr) => Expr): void =>
    out.write`
      ${journal}[${top}] = ${at} = ${address}, ${cells}[${at}] = ${changed(js`${journal}[${top} + 1] = ${cells}[${at}]`)};
      ${top} += 2;`;
  return out.once(`put ${hash}`, 'put', [square, piece], () => {
    out.write`const ${journal} = ${store.journalWithRoom}(${MOST_WRITES}); let ${top} = ${store.top};`;
    change(js`${square} + ${layout.pieces}`, (was) => js`${old} = ${was}, ${piece}`);
    if (index) {
      const { word, bit } = placeOf(unit, square);
      const flip = (row: Expr): void => change(js`${row} + ${word}`, (was) => js`${was} ^ ${bit}`);
      for (const each of [old, piece]) out.when(js`${each} !== 0`, () => rowsOf(unit, each).forEach(flip));
      out.when(js`(${old} === 0) !== (${piece} === 0)`, () => flip(index.occupied));
    }
    if (hash !== undefined) {
      const keys = out.constant(hashKeys(layout), 'keys');
      for (const half of [0, 1])
        change(
          hash + half,
          (was) => js`${was} + ${math.imul}(${piece} - ${old}, ${keys}[2 * ${square} + ${half}]) | 0`,
        );
    }
    out.write`${store.top} = ${top};`;
  });
}

/** A call that writes a property, but for a piece's kind and owner, and keeps its bit sets in step. */
export function written(unit: Unit, id: string, owner: Expr, value: Expr): Expr {
  const {
    out,
    prepared: { layout },
  } = unit;
  const [rows, base] = [layout.indexed.get(id), layout.base(id)];
  if (!rows)
    return js`${layout.property(id).type === NUMBER ? store.setNumber : store.set}(${owner} + ${base}, ${value})`;
  const { square, next } = out.names();
  const mark = out.once(`mark ${id}`, 'mark', [square, next], () => {
    const { word, bit } = placeOf(unit, square);
    const cell = js`${unit.code.places.isOnBoard(square)} ? ${rows.first} + ${word} : 0`;
    out.write`${store.setIndexed}(${square} + ${base}, ${next}, ${cell}, ${bit}, ${layout.indexWords}, ${rows.players});`;
  });
  return js`${mark}(${owner}, ${value})`;
}

/** A piece that leaves a Square, comes to one, or both. One that leaves none is given. */
export interface Shift {
  from?: Expr;
  to?: Expr;
  piece?: Expr;
}

/** The value of an expression with a piece so moved. It goes there and back past the journal and the hash. */
export function whileMoved(unit: Unit, { from, to, piece }: Shift, expr: Expr): Name {
  const { out, code } = unit;
  const { layout, places } = code;
  const { moved, taken, result } = out.names();
  const [origin, target] = [from, to].map((square) => square && places.holding(square));
  out.write`const ${moved} = ${origin ?? piece ?? 0}, ${taken} = ${target ?? 0};`;
  const [left, reached] = [from, to].map((square) =>
    square === undefined ? undefined : placeOf(unit, square),
  );
  const flip = (rows: Expr[], place: typeof left): void =>
    rows.forEach((row) => place && out.write`${cells}[${row} + ${place.word}] ^= ${place.bit};`);
  const set = (atOrigin: Expr, atTarget: Expr) => (): void => {
    if (origin) out.write`${origin} = ${atOrigin};`;
    if (target) out.write`${target} = ${atTarget};`;
    // What a player sees is worked out by other code, which remembers its answers.
    out.write`if (${layout.model.hides}) ${store.forget}();`;
    if (!layout.index) return;
    const { occupied } = layout.index;
    flip([...rowsOf(unit, moved), occupied], left);
    flip(rowsOf(unit, moved), reached);
    out.when(
      js`${taken} === 0`,
      () => flip([occupied], reached),
      () => flip(rowsOf(unit, taken), reached),
    );
  };
  out.write`${set(0, moved)} const ${result} = ${expr}; ${set(moved, taken)}`;
  return result;
}
