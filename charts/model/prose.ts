import type { Span } from './diagnostic.ts';

/** A sentence on one line, with a capital and a full stop, and without its comments. */
export function proseOf({ text }: Pick<Span, 'text'>): string {
  const line = text
    .replace(/("[^"]*")|\/\/.*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
  return `${line.charAt(0).toUpperCase()}${line.slice(1)}.`;
}
