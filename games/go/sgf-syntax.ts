import { RECORD_LIMITS, TOO_DEEP, TOO_LONG } from '../records/limits.ts';
import { lineCounter, quoted } from '../records/text.ts';

/** The values of each property, as they were written. */
export type SgfNode = Map<string, string[]>;

/** The first variation at every fork of a game tree, as far as it could be read. */
export interface MainLine {
  nodes: SgfNode[];
  /** By node: the text of each variation that is played in its place. */
  forks: Map<number, string[]>;
  /** Where the game starts in the file. */
  line: number;
  text: string;
  error?: string;
}

interface Tree extends Omit<MainLine, 'line' | 'text'> {
  /** Missing if its brackets never close. */
  end?: number;
}

/** A value that was cut short ends at the first "]" of the next game. */
const SWALLOWED_ROOT = /\(\s*;\s*[A-Z]{2}\[[^\]]*$/;

/** A comment whose "]" is missing, or seems escaped, ends at that of the next move. */
const SWALLOWED_MOVE = /(?:;|\\\])(?:\s*[A-Z]{2}\[[^\]]*\\\])*\s*([BW]\[(?:[a-z]{2})?)$/;
const STRAY_MOVE = /;\s*[BW]\[(?:[a-z]{2})?\]/;
/** Some programs leave out the ";" after a "(". */
const TREE_START = /\(\s*(?:;|[A-Z]{2}\[)/g;

/** In these encodings a letter's second byte can be a "\" or a "]". */
function encodingHint(near: string): string {
  return /[^\0-\x7f]/.test(near)
    ? ' If the file is in Shift_JIS, GBK or Big5, name that encoding in it, as in CA[Shift_JIS], or save it as UTF-8.'
    : '';
}

/** The offset of the bracket that closes a value, or -1. */
function endOfValue(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === ']') return at;
    if (text[at] === '\\') at++;
  }
  return -1;
}

export function unescaped(value: string): string {
  return value.replace(/\\(?:\r\n?|\n\r?|([^]))/g, '$1');
}

/** Old files spell names out, as in AddBlack, and only the capitals count. */
function identifier(name: string): string {
  return name.replace(/[a-z]/g, '') || name.toUpperCase();
}

/** A loop and a depth rather than recursion, since a long game may be as deep as it is long. */
function readTree(text: string, start: number): Tree {
  const tokens = /[A-Za-z]+|\S/g;
  const nodes: SgfNode[] = [];
  const forks: Tree['forks'] = new Map();
  /** For each open tree of the main line, its first node. */
  const firsts: number[] = [];
  let [fork, forkStart, previous] = [0, 0, ''];
  let error: string | undefined;
  let name: string | undefined;
  let [depth, isMain, needsValue] = [0, true, false];
  tokens.lastIndex = start;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token] = found;
    if (token === '[') {
      const end = endOfValue(text, tokens.lastIndex);
      if (end < 0 || SWALLOWED_ROOT.test(text.slice(Math.max(found.index, end - 40), end)))
        return {
          nodes,
          forks,
          error:
            error ??
            `The record is cut short: a "[" is never closed.${encodingHint(text.slice(found.index, found.index + 200))}`,
        };
      const value = text.slice(tokens.lastIndex, end);
      const swallowed = SWALLOWED_MOVE.exec(value.slice(-60))?.[1];
      if (swallowed !== undefined)
        error ??= `The move ${swallowed}] is inside the value of ${name}, which is not closed before it.${encodingHint(value)}`;
      const node = isMain && !error ? nodes.at(-1) : undefined;
      if (name === undefined)
        error ??= `The value ${quoted(text.slice(found.index, end + 1))} has no property.`;
      else if (node) {
        const values = node.get(identifier(name)) ?? [];
        values.push(value);
        node.set(identifier(name), values);
      }
      tokens.lastIndex = end + 1;
      needsValue = false;
      continue;
    }
    const hint = (): string =>
      encodingHint(text.slice(Math.max(start, tokens.lastIndex - 9), tokens.lastIndex));
    if (needsValue) error ??= `${quoted(name ?? '')} is not followed by a value in square brackets.${hint()}`;
    needsValue = /[A-Za-z]/.test(token);
    name = needsValue ? token : undefined;
    const startsNode = token === ';' || (needsValue && previous === '(');
    if (previous === ')' && (startsNode || needsValue))
      error ??= 'A node follows a variation, and so belongs to no line: a bracket is out of place.';
    previous = token;
    if (startsNode) {
      if (isMain && !error && nodes.push(new Map()) > 2 * RECORD_LIMITS.plies) error = TOO_LONG;
    } else if (token === '(') {
      if (isMain) firsts.push(nodes.length);
      else if (depth === firsts.length) forkStart = found.index;
      if (++depth > RECORD_LIMITS.nesting) error ??= TOO_DEEP;
    } else if (token === ')') {
      if (--depth === 0) return { nodes, forks, error, end: tokens.lastIndex };
      if (depth < firsts.length) fork = firsts.pop() ?? 0;
      else if (depth === firsts.length) {
        const others = forks.get(fork) ?? [];
        others.push(text.slice(forkStart, tokens.lastIndex).replace(/^\(\s*(?=[A-Z])/, '(;'));
        forks.set(fork, others);
      }
      isMain = false;
    } else if (!needsValue) error ??= `${quoted(token)} cannot stand outside square brackets.${hint()}`;
  }
  return { nodes, forks, error: error ?? 'The record is cut short: a "(" is never closed.' };
}

/** Where the next tree starts whose first node has a property that only a game's root can have. */
function nextRoot(text: string, from: number): number {
  const root = /\(\s*;?(?:\s*[A-Z]{0,2}\[[^\]]{0,200}\]){0,20}?\s*(?:GM|FF|SZ)\[/g;
  root.lastIndex = from;
  return root.exec(text)?.index ?? text.length;
}

/** Each game of a collection. Text between games, such as the headers of a mail, is skipped, unless it holds moves. */
export function* mainLines(text: string): Generator<MainLine> {
  const lineAt = lineCounter(text);
  const startFrom = (from: number): number => {
    TREE_START.lastIndex = from;
    return TREE_START.exec(text)?.index ?? text.length;
  };
  // A game that is cut short would swallow the rest, so once there is one, each game ends at the next root.
  let isDamaged = false;
  for (let [before, start] = [0, startFrom(0)]; start < text.length;) {
    let tree: Tree | undefined = isDamaged ? undefined : readTree(text, start);
    if (tree?.end === undefined) {
      isDamaged = true;
      const limit = nextRoot(text, start + 1);
      tree = { end: limit, ...readTree(text.slice(0, limit), start) };
    }
    const { nodes, forks, end = text.length } = tree;
    const next = startFrom(end);
    const stray = STRAY_MOVE.exec(`${text.slice(before, start)} ${text.slice(end, next)}`)?.[0];
    const error =
      tree.error ??
      (stray && `The move ${stray} stands outside the game: a "(" is missing, or a ")" is one too many.`);
    yield {
      nodes,
      forks,
      line: lineAt(start),
      text: stray ? text.slice(before, next) : text.slice(start, end),
      error,
    };
    before = start = next;
  }
}
