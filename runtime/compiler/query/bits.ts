import type { Vector } from '../../../charts/model/board.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Topology } from '../../forms/topology.ts';
import { bitCount, pairCount } from '../../machine/words.ts';
import { cells, math } from '../names.ts';
import { isSame, type Expr, type Name } from '../tree/code.ts';
import type { Emitter } from '../tree/emitter.ts';
import { joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';

/** A bitboard in generated code: an expression for each word of 32 Squares, with no bit set beyond the board. */
export type Bits = Expr[];

interface Writing {
  out: Emitter;
  layout: Layout;
}

export function noSquares({ layout }: Writing): Bits {
  return Array.from({ length: layout.indexWords }, () => 0);
}

export function allSquares(code: Writing): Bits {
  return noSquares(code).map((_, at) => code.layout.wordOfBoard(at));
}

export function occupiedSquares(code: Writing): Bits {
  const { index } = code.layout;
  return index ? rowOf(code, cells, 0, index.occupied) : noSquares(code);
}

/** The row of an array that holds one set after another. */
export function rowOf(code: Writing, array: Expr, row: Expr, base = 0): Bits {
  const start = code.out.held(js`${row} * ${code.layout.indexWords}`);
  return noSquares(code).map((_, at) => js`${array}[${start} + ${base + at}]`);
}

/** The set of one Square, or none for an id that is off the board. */
export function oneSquare(code: Writing, id: Expr): Bits {
  return rowOf(code, code.out.table(code.layout.singletons, 'one'), id);
}

export function both(one: Bits, other: Bits): Bits {
  return one.map((word, at) => {
    if (word === 0 || other[at] === 0) return 0;
    return word === -1
      ? other[at]
      : other[at] === -1 || isSame(word, other[at])
        ? word
        : js`${word} & ${other[at]}`;
  });
}

export function either(one: Bits, other: Bits): Bits {
  return one.map((word, at) =>
    word === 0 || other[at] === -1
      ? other[at]
      : other[at] === 0 || word === -1
        ? word
        : js`${word} | ${other[at]}`,
  );
}

export function without(one: Bits, other: Bits): Bits {
  return both(
    one,
    other.map((word, at) => (isSame(word, one[at]) ? 0 : js`~${word}`)),
  );
}

/** A test that the set is not empty. */
export function hasAny(bits: Bits): Expr {
  const words = bits.filter((word) => word !== 0);
  return words.length > 0 && js`${joined('|', words)} !== 0`;
}

/** The set in constants, so that it is worked out once, and now. */
export function held(out: Emitter, bits: Bits): Bits {
  return bits.map((word) => out.held(word));
}

/** The set in variables, for `assign`. */
export function declared(out: Emitter, bits: Bits): Name[] {
  return bits.map((word) => {
    const name = out.fresh('bits');
    out.write`let ${name} = ${word};`;
    return name;
  });
}

/** Word by word, so each of the new words may use only the old one in its own place. */
export function assign(out: Emitter, names: Bits, bits: Bits): void {
  for (const [at, name] of names.entries()) if (name !== bits[at]) out.write`${name} = ${bits[at]};`;
}

/** Each bit moved so many places up, or down if that is negative. Some may land beyond the board. */
function slid(bits: Bits, places: number): Bits {
  const [words, rest] = [places >> 5, places & 31];
  const [own, below] = [words, words + 1].map((back) => bits.map((_, at) => bits[at - back] ?? 0));
  if (rest === 0) return own;
  return either(
    own.map((word) => js`${word} << ${rest}`),
    below.map((word) => word && js`${word} >>> ${32 - rest}`),
  );
}

/** The Squares that lie by one of the vectors from any of a set, which must be held. */
export function moved(code: Writing & { topology: Topology }, bits: Bits, vectors: Vector[]): Bits {
  return [...code.topology.slides(vectors)]
    .map(([places, landing]) => both(slid(bits, places), [...landing]))
    .reduce(either, noSquares(code));
}

/** The place of a word's lowest bit, plus `base`. */
export function lowest(word: Expr, base: number): Expr {
  return js`${base + 31} - ${math.clz32}(${word} & (0 - ${word} | 0))`;
}

/** The lowest member of a set that is held, and not empty. */
export function firstOf([word, ...rest]: Bits, first: number): Expr {
  return rest.length === 0
    ? lowest(word, first)
    : js`${word} !== 0 ? ${lowest(word, first)} : ${firstOf(rest, first + 32)}`;
}

/** Moves the lowest member of a set, which is in variables and not empty, into `member`. */
function emitNext(out: Emitter, member: Name, first: number, [word, ...rest]: Bits): void {
  out.when(
    rest.length === 0 || js`${word} !== 0`,
    () => out.write`${member} = ${lowest(word, first)}, ${word} &= ${word} - 1 | 0;`,
    () => emitNext(out, member, first + 32, rest),
  );
}

/**
 * Gives `member` each Square of the set, lowest first.
 *
 * In a few processes in a hundred, V8 comes to run a function unoptimised as far as its first jump back, on every call.
 * That cannot last if most calls make no such jump, so a set of one makes none.
 */
export function emitEach({ out, layout }: Writing, member: Name, bits: Bits, body: () => void): void {
  if (hasAny(bits) === false) return;
  const left = declared(out, bits);
  const next = (): void => emitNext(out, member, layout.firstSquare, left);
  out.write`if (${hasAny(left)}) do { ${next} ${body} } while (${hasAny(left)});`;
}

/** The same for a long body and a set that seldom has one member. Here the first jump back comes before any work. */
export function emitEachOfMany({ out, layout }: Writing, member: Name, bits: Bits, body: () => void): void {
  const left = declared(out, bits);
  const next = (): void => emitNext(out, member, layout.firstSquare, left);
  out.write`for (${member} = 0; ; ) { if (${member} !== 0) ${body} if (!${hasAny(left)}) break; ${next} }`;
}

/** The number of members. */
export function sizeOf(out: Emitter, bits: Bits): Expr {
  const [first, second, ...rest] = bits.filter((word) => word !== 0);
  if (first === undefined) return 0;
  if (second === undefined) return js`${out.constant(bitCount, 'bitCount')}(${first})`;
  return js`${out.constant(pairCount, 'pairCount')}(${first}, ${second}) + ${sizeOf(out, rest)}`;
}
