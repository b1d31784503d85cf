import type { Emitter } from '../tree/emitter.ts';
import { bitCount } from '../../machine/words.ts';

/** A set of Squares in generated code: an expression for each word of 32, with no bit set beyond the board. */
export type Bits = string[];

export function both(one: Bits, other: Bits): Bits {
  return one.map((word, at) => {
    const words = [...new Set([word, other[at]])].filter((each) => each !== '-1');
    return words.includes('0') ? '0' : words.length === 2 ? `(${words.join(' & ')})` : (words[0] ?? '-1');
  });
}

export function either(one: Bits, other: Bits): Bits {
  return one.map((word, at) =>
    word === '0' ? other[at] : other[at] === '0' ? word : `(${word} | ${other[at]})`,
  );
}

export function without(one: Bits, other: Bits): Bits {
  return both(
    one,
    other.map((word) => (/^-?\d+$/.test(word) ? String(~Number(word)) : `~${word}`)),
  );
}

/** A test that the set is not empty. */
export function hasAny(bits: Bits): string {
  const words = bits.filter((word) => word !== '0');
  return words.length === 0 ? 'false' : `(${words.join(' | ')}) !== 0`;
}

/** The set in constants, so that it is worked out once, and now. */
export function held(out: Emitter, bits: Bits): Bits {
  return bits.map((expression) => {
    const word = out.hoisted(expression);
    if (/^-?\d+$|^held\d+$/.test(word)) return word;
    const name = out.fresh('held');
    out.line(`const ${name} = ${word};`);
    return name;
  });
}

/** The set in variables, for `assign`. */
export function declared(out: Emitter, bits: Bits): Bits {
  const names = bits.map(() => out.fresh('bits'));
  out.line(`let ${names.map((name, at) => `${name} = ${bits[at]}`).join(', ')};`);
  return names;
}

/** Word by word, so each of the new words may use only the old one in its own place. */
export function assign(out: Emitter, names: Bits, bits: Bits): void {
  const changes = names.flatMap((name, at) => (name === bits[at] ? [] : `${name} = ${bits[at]}`));
  if (changes.length > 0) out.line(`${changes.join(', ')};`);
}

/** Each bit moved so many places up, or down if that is negative. Some may land beyond the board. */
export function slid(bits: Bits, places: number): Bits {
  const [words, rest] = [places >> 5, places & 31];
  const part = (word: string | undefined, shift: string): string =>
    word === undefined || word === '0' ? '0' : rest === 0 ? word : `(${word} ${shift})`;
  return either(
    bits.map((_, at) => part(bits[at - words], `<< ${rest}`)),
    bits.map((_, at) => (rest === 0 ? '0' : part(bits[at - words - 1], `>>> ${32 - rest}`))),
  );
}

/** An expression for the place of a word's lowest bit, plus `base`. */
export function lowest(word: string, base: number): string {
  return `${base + 31} - Math.clz32(${word} & (0 - ${word} | 0))`;
}

/** An expression for the lowest member of a set that is held, and not empty. */
export function firstOf(bits: Bits, first: number): string {
  return bits
    .map((word, at) => `${at < bits.length - 1 ? `${word} !== 0 ? ` : ''}${lowest(word, first + 32 * at)}`)
    .join(' : ');
}

/** Moves the lowest member of a set, which is in variables and not empty, into `v`. */
function emitNext(out: Emitter, v: string, first: number, left: Bits): void {
  for (const [at, word] of left.entries()) {
    const test = at === left.length - 1 ? '' : `if (${word} !== 0) `;
    out.line(
      `${at > 0 ? 'else ' : ''}${test}${v} = ${lowest(word, first + 32 * at)}, ${word} &= ${word} - 1 | 0;`,
    );
  }
}

/**
 * Gives `v` each member of the set, lowest first. `first` is the id that bit 0 stands for.
 *
 * In a few processes in a hundred, V8 comes to run a function unoptimised as far as its first jump back, on every call.
 * That cannot last if most calls make no such jump, so a set of one makes none.
 */
export function emitEach(out: Emitter, v: string, first: number, bits: Bits, body: () => void): void {
  if (hasAny(bits) === 'false') return;
  const left = declared(out, bits);
  out.block(`if (${hasAny(left)}) do`, () => {
    emitNext(out, v, first, left);
    body();
  });
  out.line(`while (${hasAny(left)});`);
}

/** The same for a long body and a set that seldom has one member. Here the first jump back comes before any work. */
export function emitEachOfMany(out: Emitter, v: string, first: number, bits: Bits, body: () => void): void {
  const left = declared(out, bits);
  out.block(`for (${v} = 0; ; )`, () => {
    out.when(`${v} !== 0`, body);
    out.line(`if (!(${hasAny(left)})) break;`);
    emitNext(out, v, first, left);
  });
}

/** An expression for the number of members. */
export function sizeOf(out: Emitter, bits: Bits): string {
  return bits.map((word) => `${out.constant(bitCount, 'bitCount')}(${word})`).join(' + ');
}
