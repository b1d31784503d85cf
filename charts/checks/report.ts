import type { Chart } from '../model/chart.ts';
import type { Fix, Span } from '../model/diagnostic.ts';
import type { Property } from '../model/model.ts';
import { listed } from '../model/names.ts';

/** A warning before it has its code. Checks yield these lazily, so those past the limit cost nothing. */
export interface Finding {
  span: Span;
  message: string;
  rules: string[];
  fixes?: Fix[];
}

/** A message names no more rules than this. `rules` has them all. */
const NAMED = 12;

export function namesOf(charts: Iterable<Chart>): string[] {
  return [...new Set(charts)].map(({ name }) => name);
}

export function shortList(items: string[], conjunction = 'and'): string {
  return listed(
    items.length > NAMED ? [...items.slice(0, NAMED), `${items.length - NAMED} more`] : items,
    conjunction,
  );
}

/** The author's words, on one line. */
export function quoted({ text }: Pick<Span, 'text'>): string {
  return `"${text.replace(/\s+/g, ' ').replace(/[.,]$/, '')}"`;
}

export function propertyName({ owner, name }: Property): string {
  return owner === 'game' || owner === 'system' ? `the ${name}` : `the ${owner.replace(/^the /, '')} ${name}`;
}

/** The part of a span that spells a word, whatever its letter case. */
export function wordIn(span: Span, word: string): Span | undefined {
  const at = span.text.toLowerCase().lastIndexOf(word.toLowerCase());
  if (at < 0) return undefined;
  const lines = span.text.slice(0, at).split('\n');
  return {
    file: span.file,
    line: span.line + lines.length - 1,
    column: (lines.length > 1 ? 1 : span.column) + lines[lines.length - 1].length,
    start: span.start + at,
    end: span.start + at + word.length,
    text: span.text.slice(at, at + word.length),
  };
}

/** The edit that puts one word in the place of another, if the span spells that word. */
export function respelling(span: Span, word: string, meant: string | undefined): Fix[] {
  const place = wordIn(span, word);
  return place && meant !== undefined
    ? [{ title: `Change to "${meant}"`, start: place.start, end: place.end, text: meant }]
    : [];
}
