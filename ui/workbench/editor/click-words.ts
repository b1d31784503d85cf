import type { SquareView } from '../../../internal.ts';

/** The ways to name a cell of the board or its piece, the one that best follows `before` first. */
export function squareWords({ name, token }: SquareView, isPiece: boolean, before: string): string[] {
  if (!token || !isPiece) return [name];
  const { shows: kind, owner } = token;
  if (/(?:\b(?:an?|any|every|each|no|the|their)|['’]s)\s*$/i.test(before)) return [kind, name];
  const pieces = [`${/^[aeiou]/i.test(kind) ? 'an' : 'a'} ${kind}`, ...(owner ? [`${owner}'s ${kind}`] : [])];
  const wantsPlace = /\b(?:to|from|on|in|at|of|behind|beside|between|and)\s*$/i.test(before);
  return wantsPlace ? [name, ...pieces] : [...pieces, name];
}

/** What to type between two texts: spaced, and without the opening words that are already there. */
export function spaced(before: string, words: string, after: string): string {
  const written = ` ${before.toLowerCase().trim().replace(/\s+/g, ' ')}`;
  const all = words.split(' ');
  const repeated = all.findLastIndex(
    (_, count) => count > 0 && written.endsWith(` ${all.slice(0, count).join(' ').toLowerCase()}`),
  );
  const rest = all.slice(Math.max(repeated, 0)).join(' ');
  return `${/[^\s(]$/.test(before) ? ' ' : ''}${rest}${/^[\p{L}\p{N}(]/u.test(after) ? ' ' : ''}`;
}
