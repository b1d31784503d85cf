import type { Colour } from '../../games/go/sgf.ts';
import { GtpFailure } from './framing.ts';

/** GTP's types, each read from one word of a command. */

function checked(word: string | undefined, form: RegExp): string {
  if (word === undefined || !form.test(word)) throw new GtpFailure('syntax error');
  return word;
}

export function readWord(word?: string): string {
  return checked(word, /./);
}

/** The protocol's are never negative, but controllers do send a time that has run out. */
export function readInteger(word?: string): number {
  return Number(checked(word, /^[-+]?\d+$/));
}

export function readFloat(word?: string): number {
  const value = Number(checked(word, /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i));
  if (!Number.isFinite(value)) throw new GtpFailure('syntax error');
  return value;
}

export function readColour(word?: string): Colour {
  return /^b/i.test(checked(word, /^(b|black|w|white)$/i)) ? 'Black' : 'White';
}

/** As the board names it, or null for a pass. */
export function readVertex(word?: string): string | null {
  const vertex = checked(word, /^(pass|[a-hj-z]\d{1,2})$/i).toLowerCase();
  return vertex === 'pass' ? null : `${vertex[0]}${Number(vertex.slice(1))}`;
}

export function writeVertex(square: string | null): string {
  return square?.toUpperCase() ?? 'pass';
}
