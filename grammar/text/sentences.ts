import { AUXILIARIES, CONNECTIVES, DETERMINERS, PARTICLES } from '../../charts/model/closed-words.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { isOpen, tokenize, type Token } from './lexer.ts';

export interface Source {
  file: string;
  text: string;
}

/** Token positions in a sentence: from the first, up to but without the second. */
export type Range = readonly [number, number];

export interface Sentence {
  source: Source;
  label?: string;
  section: string;
  /** Without the label and the full stop. */
  tokens: Token[];
  /** Whether it says "also", which is no token. */
  adds?: boolean;
  /** The rows that follow "… this diagram:" or "… this table:". */
  diagram?: Token[][];
}

export function tokenSpan(source: Source, first: Token, last: Token = first): Span {
  const { line, column, start } = first;
  return { file: source.file, line, column, start, end: last.end, text: source.text.slice(start, last.end) };
}

export function spanOf({ source, tokens }: Sentence, [from, to]: Range = [0, tokens.length]): Span {
  const first = Math.min(from, tokens.length - 1);
  return tokenSpan(source, tokens[first], tokens[Math.max(first, to - 1)]);
}

const LONGEST_LABEL = 6;
const OPENERS = new Set(['when', 'whenever', 'initially']);
const FINITE_VERBS = new Set([...AUXILIARIES, 'starts', 'shows', 'looks', 'adds', 'reads', 'sees']);

/** Cuts a file into sentences, which may wrap over lines and may lack their full stops. */
export function splitSentences(source: Source): Sentence[] {
  const tokens = tokenize(source.text).map(withoutFalseStop);
  // A text that the lexer has cut short is left whole, to be refused as one sentence.
  if (tokens.length > LIMITS.fileWords) return [{ source, section: '', tokens }];
  const sentences: Sentence[] = [];
  let section = '';
  for (let at = 0; at < tokens.length;) {
    if (tokens[at].type === 'heading') section = tokens[at].text;
    if (tokens[at].type === 'heading' || tokens[at].word === '.') {
      at++;
      continue;
    }
    const indent = tokens[at].column;
    const colon = labelEnd(tokens, at);
    const label =
      colon &&
      tokenSpan(source, tokens[at], tokens[colon - 1])
        .text.normalize('NFC')
        .replace(/\s+/g, ' ');
    // A label with nothing after it is left to be reported as a sentence.
    const labelled = label && colon + 1 < tokens.length && !isBoundary(tokens, colon + 1);
    const start = labelled ? colon + 1 : at;
    for (at = start + 1; at < tokens.length && !endsBefore(tokens, at, indent);) at++;
    const sentence: Sentence = {
      source,
      section,
      tokens: withoutFillers(tokens.slice(start, at)),
      ...(labelled && { label }),
      ...(tokens.slice(start, at).some(({ word }) => word === 'also') && { adds: true }),
    };
    if (opensDiagram(tokens, at)) {
      sentence.diagram = diagramRows(tokens, ++at, indent);
      at += sentence.diagram.flat().length;
    }
    sentences.push(sentence);
  }
  return sentences;
}

/** A sentence that starts with "Otherwise" is the rest of the one before. */
function withoutFalseStop(token: Token, index: number, tokens: Token[]): Token {
  return token.word === '.' && tokens[index + 1]?.word === 'otherwise' && tokens[index + 2]?.word !== ':'
    ? { ...token, word: ',' }
    : token;
}

const FILLERS = new Set(['also', 'immediately', 'instantly', 'automatically']);

/** These add nothing to a rule, and would otherwise become part of a name or of a defined verb. */
function withoutFillers(tokens: Token[]): Token[] {
  return tokens.filter(
    ({ word }, index) =>
      !FILLERS.has(word) ||
      index === 0 ||
      (/^(?:to|is)$/.test(tokens[index - 1].word) &&
        !isOpen(tokens[index + 1]) &&
        !DETERMINERS.has(tokens[index + 1]?.word)),
  );
}

/** The position of the colon, if a label starts here. */
function labelEnd(tokens: Token[], at: number): number | undefined {
  for (let end = at + 1; end <= at + LONGEST_LABEL && tokens[end]?.line === tokens[at].line; end++) {
    if (!['word', 'number'].includes(tokens[end - 1].type) && !["'s", '-'].includes(tokens[end - 1].word))
      break;
    if (tokens[end].word !== ':') continue;
    const isPhrase =
      opensDiagram(tokens, end) || (tokens[at].word === 'for' && tokens[end - 1].word === 'example');
    return isPhrase ? undefined : end;
  }
  return undefined;
}

function opensDiagram(tokens: Token[], at: number): boolean {
  return (
    tokens[at]?.word === ':' &&
    /^(?:diagram|table)$/.test(tokens[at - 1].word) &&
    tokens[at - 2]?.word === 'this'
  );
}

function startsLine(tokens: Token[], at: number): boolean {
  return tokens[at].line !== tokens[at - 1].line;
}

function isBoundary(tokens: Token[], at: number): boolean {
  if (tokens[at].type === 'heading' || tokens[at].word === '.') return true;
  return startsLine(tokens, at) && labelEnd(tokens, at) !== undefined;
}

function endsBefore(tokens: Token[], at: number, indent: number): boolean {
  if (isBoundary(tokens, at) || opensDiagram(tokens, at)) return true;
  if (!startsLine(tokens, at)) return false;
  const before = tokens[at - 1];
  const afterGap = tokens[at].line > before.line + 1;
  if (OPENERS.has(tokens[at].word) && (tokens[at].column <= indent || afterGap)) return true;
  const unfinished = before.type === 'sign' ? before.word !== ')' : before.type === 'word' && !canEnd(before);
  return !unfinished && (tokens[at].column <= indent || afterGap) && looksLikeSentence(tokens, at);
}

function canEnd(token: Token): boolean {
  return (
    isOpen(token) || PARTICLES.has(token.word) || ['it', 'nothing', 'again', 'times'].includes(token.word)
  );
}

/** Whether a line opens with a subject and its verb, as no wrapped line does after a word that could end one. */
function looksLikeSentence(tokens: Token[], at: number): boolean {
  const opening = `${tokens[at].word} ${tokens[at + 1]?.word}`;
  if (['instead of', 'for example', 'there is', 'there are'].includes(opening)) return true;
  if (!DETERMINERS.has(tokens[at].word) && !/^\p{Lu}/u.test(tokens[at].text)) return false;
  for (let next = at; tokens[next]?.line === tokens[at].line; next++) {
    const { word } = tokens[next];
    if (FINITE_VERBS.has(word) || (word === 'if' && /^an?$/.test(tokens[at].word))) return next > at;
    if (CONNECTIVES.has(word) || word === ',' || word === 'that') return false;
  }
  return false;
}

/**
 * The lines of a diagram run up to a gap, or to one that holds words; those of a table, to one with a full stop.
 * An indented line that stands under the first is a row even after a gap, and may end a table with a full stop.
 */
function diagramRows(tokens: Token[], from: number, indent: number): Token[][] {
  const isTable = tokens[from - 2].word === 'table';
  const rows: Token[][] = [];
  for (let at = from; at < tokens.length && tokens[at].type !== 'heading';) {
    let end = at;
    while (tokens[end]?.line === tokens[at].line) end++;
    const isAligned =
      rows.length > 0 && tokens[at].column === tokens[from].column && tokens[at].column > indent;
    const isLast = isTable && isAligned && end > at + 1 && tokens[end - 1].word === '.';
    const row = tokens.slice(at, end - Number(isLast));
    const spaced = row.some((token, index) => index > 0 && token.start > row[index - 1].end);
    const afterGap = rows.length > 0 && row[0].line > tokens[at - 1].line + 1;
    const isProse = row.some(({ word, text }) =>
      isTable ? word === '.' || word === ':' : spaced && text.length > 1,
    );
    const isDrawing = !isTable && row.every(({ text }) => /^[o+*x|/\\-]+$/i.test(text));
    if ((afterGap && !isAligned) || (isProse && !isDrawing)) break;
    rows.push(row);
    if (isLast) break;
    at = end;
  }
  return rows;
}
