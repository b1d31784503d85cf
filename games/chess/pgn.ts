import { RECORD_LIMITS, TOO_DEEP, TOO_LONG } from '../records/limits.ts';
import { lineCounter, quoted } from '../records/text.ts';

/** The main line of one game of a PGN file. Its moves are as they were written, and not yet known to be moves. */
export interface PgnGame {
  line: number;
  text: string;
  /** By the tag's name in lower case. */
  tags: Map<string, string>;
  moves: string[];
  /** 1-0, 0-1, 1/2-1/2 or *. */
  result: string;
  /** The last comment, if no move follows it. */
  lastComment?: string;
  remarks: string[];
  /** Why the game could not be read to its end. The moves before the fault are here. */
  error?: string;
}

/** All else that a game's text holds, which only a writer needs. */
interface Annotations {
  tagList: [name: string, value: string][];
  /** By the number of moves before them: comments, glyphs and variations, as they were written. */
  notes: string[][];
  /** Where each move starts. After a fault, the last is where the text stops being readable. */
  moveOffsets: number[];
  movesEnd?: number;
}

export type Annotated = PgnGame & Annotations;

const TAG = /\[\s*([\w+#=:-]+)\s*"([^"\\\n\r]*(?:\\.[^"\\\n\r]*){0,999})"\s*\]/y;
/** Real files have quotes and backslashes that are not escaped, and a word processor curls the quotes. */
const LOOSE_TAG = /\[\s*([\w+#=:-]+)\s*["“”„](.*?)["“”]\s{0,9}\]/y;
/** A clock or a diagram mark that has lost its braces. */
const COMMAND = /\[[%#][^\]\n\r]{0,200}\]/y;
const REST_OF_LINE = /.*/y;
/** It leaves a "1.", which may start a new game, and the "0.5" of a result. */
const SPACE_AND_NUMBER = /[\s\cZ\u200b]*(?:(?!1\.(?!\.)|0\.5)\d{1,9}[.…]+\s*)?/y;
const FIRST_NUMBER = /1\.(?!\.)/y;
/** Comments after a result: on its line, or at the end of the file. */
const LAST_WORDS = /(?:\s*\{[^{}]*\}){1,99}(?=\s*$)|(?:[ \t]*\{[^{}]*\}){0,99}/y;
const WORD = /[^\s{}()[;$*]+(?:\([A-Z]\))?|\$\d*|[^]/y;
const DASH = String.raw`[^\S\n\r]{0,3}[-‐‑–—−:][^\S\n\r]{0,3}`;
const HALF = String.raw`(?:1\/2|½)`;
const RESULT = new RegExp(
  String.raw`(?:(1${DASH}0)|(0${DASH}1)|(${HALF}(?:${DASH}${HALF})?|0[.,]5${DASH}0[.,]5))(?![^\s{}()[;$*.])|\*`,
  'y',
);
/** Bare move numbers, glyphs such as $14, +/= and !?, and the marks for a novelty, a diagram and en passant. */
const NO_MOVE = /^(?!--$|0{2,4}$)(?:[^A-Za-z\d♔-♟]*|\$?\d*|T?N|D|e\.?p\.?[+#!?]*)$/i;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a pattern that always matches ends. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Finds the next match, or gives the text's length. No stretch is searched twice if `from` never goes back. */
function finder(text: string, pattern: RegExp): (from: number) => number {
  let found = -1;
  return (from) => (found >= from ? found : (found = matchAt(pattern, text, from)?.index ?? text.length));
}

function resultAt(text: string, at: number): { result: string; end: number } | undefined {
  const found = matchAt(RESULT, text, at);
  if (!found) return undefined;
  return { result: found[1] ? '1-0' : found[2] ? '0-1' : found[3] ? '1/2-1/2' : '*', end: RESULT.lastIndex };
}

function blankGame(): PgnGame {
  return { line: 0, text: '', tags: new Map(), moves: [], result: '*', remarks: [] };
}

class PgnReader {
  private readonly text: string;
  private readonly lineAt: (offset: number) => number;
  private readonly next: Record<'open' | 'inner' | 'close' | 'header', (from: number) => number>;
  private at = 0;
  private isFirst = true;
  /** Its line is 0 until something of it has been read. */
  private game = blankGame();
  private readonly kept: Annotations | undefined;
  private variationStart = 0;
  private depth = 0;
  private isPastTags = false;

  constructor(text: string, kept?: Annotations) {
    this.kept = kept;
    this.text = text;
    this.lineAt = lineCounter(text);
    this.next = {
      open: finder(text, /\{/g),
      inner: finder(text, /\{/g),
      close: finder(text, /\}/g),
      header: finder(text, /^\[\w+ +"/gm),
    };
  }

  /** Reads up to a result, or up to the next game's tags. */
  read(): PgnGame | undefined {
    const game = (this.game = blankGame());
    const start = this.at;
    this.depth = 0;
    this.isPastTags = false;
    do this.at = endOf(SPACE_AND_NUMBER, this.text, this.at);
    while (this.at < this.text.length && this.token());
    if (this.depth > 0) this.fail(this.variationStart, 'A variation is never closed: a ")" is missing.');
    game.text = this.text.slice(start, this.at);
    const tagged = resultAt(game.tags.get('result')?.trim() ?? '', 0)?.result ?? '*';
    if (game.result === '*') game.result = tagged;
    else if (tagged !== '*' && tagged !== game.result)
      game.remarks.push(
        `The Result tag says ${tagged}, but the moves end in ${game.result}, which is taken.`,
      );
    this.isFirst = false;
    return game.line > 0 ? game : undefined;
  }

  /** This and the readers that it calls give whether the game goes on. */
  private token(): boolean {
    const { text, at } = this;
    const sign = text[at];
    if (sign === '{') return this.comment();
    if (sign === '[') return this.tag();
    if (this.depth === 0 && (sign <= '1' || sign === '½')) {
      const found = resultAt(text, at);
      if (found) return this.result(found.result, found.end);
    }
    if (sign === '1' && matchAt(FIRST_NUMBER, text, at)) {
      // Games with neither tags nor results are told apart by their numbers alone.
      if (this.depth === 0 && this.game.moves.length > 1 && this.startsLine()) return false;
      this.at += 2;
      return true;
    }
    const isRemark = sign === ';' || (sign === '%' && this.startsLine());
    this.at = endOf(isRemark ? REST_OF_LINE : WORD, text, at);
    if (isRemark) this.note(at, true);
    else if (sign === '(') {
      if (this.depth === 0) this.variationStart = at;
      this.game.line ||= this.lineAt(at);
      this.isPastTags = true;
      if (++this.depth > RECORD_LIMITS.nesting) this.fail(at, TOO_DEEP);
    } else if (this.depth > 0) {
      if (sign === ')' && --this.depth === 0) this.note(this.variationStart);
    } else if (sign === ')' || sign === '}')
      this.fail(at, `The "${sign}" on line ${this.lineAt(at)} closes nothing.`);
    else this.word(text.slice(at, this.at), at);
    return true;
  }

  private result(result: string, end: number): boolean {
    const { game, text, at } = this;
    this.at = end;
    // Some programs write the result twice.
    if (game.line === 0 && !this.isFirst) return true;
    game.line ||= this.lineAt(at);
    game.result = result;
    this.at = endOf(LAST_WORDS, text, end);
    if (this.kept) this.kept.movesEnd = at;
    if (this.at > end) this.note(end);
    return false;
  }

  private word(word: string, at: number): void {
    const { game } = this;
    if (NO_MOVE.test(word)) {
      if (this.kept && !/^(?:[\d.…]*|e\.?p.*)$/i.test(word)) this.note(at);
      return;
    }
    game.line ||= this.lineAt(at);
    this.isPastTags = true;
    if (game.moves.length === RECORD_LIMITS.plies) this.fail(at, TOO_LONG);
    if (game.error !== undefined) return;
    game.moves.push(word);
    game.lastComment = undefined;
    this.kept?.moveOffsets.push(at);
  }

  /** Keeps what has been read since `from`. `isBare` is for a comment that has no braces. */
  private note(from: number, isBare = false): void {
    const { kept, game } = this;
    if (!kept || this.depth > 0 || game.error !== undefined) return;
    const text = this.text.slice(from, this.at).replace(/\r\n?/g, '\n').trim();
    const words = text.replace(/^[;%]\s*/, '');
    (kept.notes[game.moves.length] ??= []).push(
      !isBare ? text : words.includes('}') ? `;${words}\n` : `{${words}}`,
    );
  }

  private tag(): boolean {
    const { text, at, game } = this;
    const tag = matchAt(TAG, text, at) ?? matchAt(LOOSE_TAG, text, at);
    if (!tag) return this.noTag();
    const [written, name, value] = tag;
    const key = name.toLowerCase();
    if (this.isPastTags || (key === 'event' && game.tags.has(key))) return false;
    game.line ||= this.lineAt(at);
    game.tags.set(key, value.includes('\\') ? value.replace(/\\(["\\])/g, '$1') : value);
    this.kept?.tagList.push([name, game.tags.get(key) ?? '']);
    this.at += written.length;
    return true;
  }

  private noTag(): boolean {
    const { text, at } = this;
    const command = matchAt(COMMAND, text, at);
    if (!command && this.isPastTags && this.startsLine()) return false;
    this.at = endOf(command ? COMMAND : REST_OF_LINE, text, at);
    if (command) this.note(at, true);
    else
      this.fail(
        at,
        `Line ${this.lineAt(at)} has ${quoted(text.slice(at, this.at))}, which is not like [Name "value"].`,
      );
    return true;
  }

  /** One that is never closed ends at the next game's tags, so that it does not swallow that game. */
  private comment(): boolean {
    const { at, next } = this;
    const [close, header] = [next.close(at), next.header(at)];
    const isClosed = close < this.text.length && (close < header || close < next.open(header));
    this.at = isClosed ? close + 1 : header;
    if (!isClosed) this.fail(at, `The comment that opens on line ${this.lineAt(at)} is never closed.`);
    if (!isClosed || this.depth > 0) return isClosed;
    this.note(at);
    this.game.lastComment = this.text.slice(at + 1, close);
    if (next.inner(at + 1) < close)
      this.game.remarks.push(
        `The comment ${quoted(this.game.lastComment)} holds a "{". If a "}" is missing, moves are lost in it.`,
      );
    return true;
  }

  private startsLine(): boolean {
    return /^[\n\r\ufeff]?$/.test(this.text.charAt(this.at - 1));
  }

  private fail(at: number, error: string): void {
    this.game.line ||= this.lineAt(at);
    if (this.game.error === undefined) this.kept?.moveOffsets.push(at);
    this.game.error ??= error;
  }
}

/** The games of a PGN file, one by one. A damaged game has an `error`, and those after it are still read. */
export function* readPgn(text: string): Generator<PgnGame> {
  const reader = new PgnReader(text);
  for (let game = reader.read(); game; game = reader.read()) yield game;
}

/** The first game of a text, with all that is written around its moves. */
export function readAnnotated(text: string): Annotated {
  const kept: Annotations = { tagList: [], notes: [], moveOffsets: [] };
  // A result that the game before repeated is no part of this one.
  const own = text.replace(/^\s*[-\d/½*]+\s+(?=\S)/, (first) => (resultAt(first.trim(), 0) ? '' : first));
  return { ...(new PgnReader(own, kept).read() ?? blankGame()), ...kept, text: own };
}
