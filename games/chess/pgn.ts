import { RECORD_LIMITS, TOO_DEEP, TOO_LONG } from '../records/limits.ts';
import { lineCounter, quoted } from '../records/text.ts';

/** The main line of one game of a PGN file. Its moves are as they were written, and not yet known to be moves. */
export interface PgnGame {
  line: number;
  /** By the tag's name in lower case. */
  tags: Map<string, string>;
  moves: string[];
  /** Why the game could not be read to its end. The moves before the fault are here. */
  error?: string;
}

const TAG = /\[\s*([\w+#=:-]+)\s*"([^"\\\n\r]*(?:\\.[^"\\\n\r]*){0,999})"\s*\]/y;
/** Real files have quotes and backslashes that are not escaped, and a word processor curls the quotes. */
const LOOSE_TAG = /\[\s*([\w+#=:-]+)\s*["“”„](.*?)["“”]\s{0,9}\]/y;
/** A clock or a diagram mark that has lost its braces. */
const COMMAND = /\[[%#][^\]\n\r]{0,200}\]/y;
const REST_OF_LINE = /.*/y;
const SPACE_AND_NUMBER = /[\s\cZ\u200b]*(?:\d{1,9}[.…]+\s*)?/y;
const WORD = /[^\s{}()[;$*]+(?:\([A-Z]\))?|\$\d*|[^]/y;
const RESULT = /^(?:1[-‐‑–—:]0|0[-‐‑–—:]1|(?:1\/2|½)(?:[-‐‑–—:](?:1\/2|½))?|\*)$/;
/** Bare move numbers, glyphs such as $14, +/= and !?, and the marks for a novelty, a diagram and en passant. */
const NO_MOVE = /^(?!--$)(?:[^A-Za-z\d]*|\$?\d*|T?N|D|e\.?p\.?[+#!?]*)$/i;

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

class PgnReader {
  private readonly text: string;
  private readonly lineAt: (offset: number) => number;
  private readonly next: Record<'open' | 'close' | 'header', (from: number) => number>;
  private at = 0;
  private isFirst = true;
  /** Its line is 0 until something of it has been read. */
  private game: PgnGame = { line: 0, tags: new Map(), moves: [] };
  private depth = 0;
  private isPastTags = false;

  constructor(text: string) {
    this.text = text;
    this.lineAt = lineCounter(text);
    this.next = {
      open: finder(text, /\{/g),
      close: finder(text, /\}/g),
      header: finder(text, /^\[\w+ +"/gm),
    };
  }

  /** Reads up to a result, or up to the next game's tags. */
  read(): PgnGame | undefined {
    const game: PgnGame = (this.game = { line: 0, tags: new Map(), moves: [] });
    this.depth = 0;
    this.isPastTags = false;
    do this.at = endOf(SPACE_AND_NUMBER, this.text, this.at);
    while (this.at < this.text.length && this.token());
    if (this.depth > 0) game.error ??= 'A variation is never closed: a ")" is missing.';
    this.isFirst = false;
    return game.line > 0 ? game : undefined;
  }

  /** This and the readers that it calls give whether the game goes on. */
  private token(): boolean {
    const { text, at } = this;
    const sign = text[at];
    if (sign === '{') return this.comment();
    if (sign === '[') return this.tag();
    const isRemark = sign === ';' || (sign === '%' && this.startsLine());
    this.at = endOf(isRemark ? REST_OF_LINE : WORD, text, at);
    if (isRemark) return true;
    if (sign === '(') {
      this.game.line ||= this.lineAt(at);
      this.isPastTags = true;
      if (++this.depth > RECORD_LIMITS.nesting) this.fail(at, TOO_DEEP);
    } else if (this.depth > 0) this.depth -= Number(sign === ')');
    else if (sign === ')' || sign === '}')
      this.fail(at, `The "${sign}" on line ${this.lineAt(at)} closes nothing.`);
    else return this.word(text.slice(at, this.at), at);
    return true;
  }

  private word(word: string, at: number): boolean {
    const { game } = this;
    const isResult = RESULT.test(word);
    // Some programs write the result twice.
    if (isResult ? game.line === 0 && !this.isFirst : NO_MOVE.test(word)) return true;
    game.line ||= this.lineAt(at);
    if (isResult) return false;
    this.isPastTags = true;
    if (game.moves.length === RECORD_LIMITS.plies) this.fail(at, TOO_LONG);
    if (game.error === undefined) game.moves.push(word);
    return true;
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
    this.at += written.length;
    return true;
  }

  private noTag(): boolean {
    const { text, at } = this;
    const command = matchAt(COMMAND, text, at);
    if (!command && this.isPastTags && this.startsLine()) return false;
    this.at = endOf(command ? COMMAND : REST_OF_LINE, text, at);
    if (!command)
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
    return isClosed;
  }

  private startsLine(): boolean {
    return /^[\n\r\ufeff]?$/.test(this.text.charAt(this.at - 1));
  }

  private fail(at: number, error: string): void {
    this.game.line ||= this.lineAt(at);
    this.game.error ??= error;
  }
}

/** The games of a PGN file, one by one. A damaged game has an `error`, and those after it are still read. */
export function* readPgn(text: string): Generator<PgnGame> {
  const reader = new PgnReader(text);
  for (let game = reader.read(); game; game = reader.read()) yield game;
}
