import { RECORD_LIMITS, TOO_DEEP, TOO_LONG } from '../records/limits.ts';
import { lineCounter, quoted } from '../records/text.ts';

/** The values of each property, with their escapes undone. */
export type SgfNode = Map<string, string[]>;

/** The first variation at every fork of a game tree, as far as it could be read. */
export interface MainLine {
  nodes: SgfNode[];
  /** Where the game starts in the file. */
  line: number;
  error?: string;
}

interface Tree extends Omit<MainLine, 'line'> {
  /** Missing if its brackets never close. */
  end?: number;
}

/** A value that was cut short ends at the first "]" of the next game. */
const SWALLOWED_ROOT = /\(\s*;\s*[A-Z]{2}\[[^\]]*$/;

/** The offset of the bracket that closes a value, or -1. */
function endOfValue(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === ']') return at;
    if (text[at] === '\\') at++;
  }
  return -1;
}

function unescaped(value: string): string {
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
  let error: string | undefined;
  let name: string | undefined;
  let [depth, isMain, needsValue] = [0, true, false];
  tokens.lastIndex = start;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token] = found;
    if (token === '[') {
      const end = endOfValue(text, tokens.lastIndex);
      if (end < 0 || SWALLOWED_ROOT.test(text.slice(Math.max(found.index, end - 40), end)))
        return { nodes, error: error ?? 'The record is cut short: a "[" is never closed.' };
      const node = isMain && !error ? nodes.at(-1) : undefined;
      if (name === undefined)
        error ??= `The value ${quoted(text.slice(found.index, end + 1))} has no property.`;
      else if (node) {
        const values = node.get(identifier(name)) ?? [];
        values.push(unescaped(text.slice(tokens.lastIndex, end)));
        node.set(identifier(name), values);
      }
      tokens.lastIndex = end + 1;
      needsValue = false;
      continue;
    }
    if (needsValue) error ??= `${quoted(name ?? '')} is not followed by a value in square brackets.`;
    needsValue = /[A-Za-z]/.test(token);
    name = needsValue ? token : undefined;
    if (token === ';') {
      if (isMain && !error && nodes.push(new Map()) > 2 * RECORD_LIMITS.plies) error = TOO_LONG;
    } else if (token === '(') {
      if (++depth > RECORD_LIMITS.nesting) error ??= TOO_DEEP;
    } else if (token === ')') {
      if (--depth === 0) return { nodes, error, end: tokens.lastIndex };
      isMain = false;
    } else if (!needsValue) error ??= `${quoted(token)} cannot stand outside square brackets.`;
  }
  return { nodes, error: error ?? 'The record is cut short: a "(" is never closed.' };
}

/** Where the next tree starts whose first node has a property that only a game's root can have. */
function nextRoot(text: string, from: number): number {
  const root = /\(\s*;(?:\s*[A-Z]{0,2}\[[^\]]{0,200}\]){0,20}?\s*(?:GM|FF|SZ)\[/g;
  root.lastIndex = from;
  return root.exec(text)?.index ?? text.length;
}

/** Each game of a collection. Text between games, such as the headers of a mail, is skipped. */
export function* mainLines(text: string): Generator<MainLine> {
  const starts = /\(\s*;/g;
  const lineAt = lineCounter(text);
  // A game that is cut short would swallow the rest, so once there is one, each game ends at the next root.
  let isDamaged = false;
  for (let start = starts.exec(text)?.index; start !== undefined; start = starts.exec(text)?.index) {
    let tree: Tree | undefined = isDamaged ? undefined : readTree(text, start);
    if (tree?.end === undefined) {
      isDamaged = true;
      const limit = nextRoot(text, start + 1);
      tree = { end: limit, ...readTree(text.slice(0, limit), start) };
    }
    yield { nodes: tree.nodes, line: lineAt(start), error: tree.error };
    starts.lastIndex = tree.end ?? text.length;
  }
}
