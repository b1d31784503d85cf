/** Text is measured by estimate, on the generous side, so that a picture is the same with or without a browser. */

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Its point is the top left corner. */
export type Box = Point & Size;

export interface Wrapped extends Size {
  lines: string[];
}

export interface Label extends Box {
  lines: string[];
  align: 'start' | 'middle';
}

function ems(character: string): number {
  if (/[ijl.,:;'’|!I ]/.test(character)) return 0.3;
  if (/[frt()"-]/.test(character)) return 0.42;
  if (/[a-z\d_]/.test(character)) return /[mw]/.test(character) ? 0.9 : 0.6;
  if (/[A-Z]/.test(character)) return /[MW]/.test(character) ? 1 : 0.75;
  if (/\p{M}/u.test(character)) return 0;
  return /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}“”<>=+]/u.test(character) ? 0.8 : 1.25;
}

export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) width += ems(character);
  return Math.ceil(width * FONT_SIZE);
}

function piecesOf(word: string, width: number): string[] {
  if (textWidth(word) <= width) return [word];
  const pieces = [''];
  const parts = word
    .split(/(?=\p{Lu})|(?<=_)/u)
    .flatMap((part) => (textWidth(part) <= width ? [part] : Array.from(part)));
  for (const part of parts) {
    if (textWidth(pieces[pieces.length - 1] + part) > width) pieces.push(part);
    else pieces[pieces.length - 1] += part;
  }
  return pieces;
}

/** Breaks at spaces, and inside a word only if that is wider than a line: then before a capital if it can. */
export function wrap(text: string, width: number): Wrapped {
  const lines: string[] = [];
  for (const piece of text.split(' ').flatMap((word) => piecesOf(word, width))) {
    const joined = `${lines.at(-1)} ${piece}`;
    if (lines.length > 0 && textWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return {
    lines,
    width: lines.reduce((widest, line) => Math.max(widest, textWidth(line)), 0),
    height: lines.length * LINE_HEIGHT,
  };
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function around({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function enclosing(boxes: readonly Box[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function centred(text: Wrapped, middle: Point): Label {
  return { lines: text.lines, ...around(middle, text), align: 'middle' };
}

export function placed(text: Wrapped, x: number, y: number): Label {
  return { ...text, x, y, align: 'start' };
}

/** An author's words on one line, without the comments among them. */
export function oneLine(text: string): string {
  return text
    .replace(/("[^"\n]*"|“[^”\n]*”)|\/\/.*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Replaces what neither XML nor a terminal can take as text. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]/g, ' ').replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}
