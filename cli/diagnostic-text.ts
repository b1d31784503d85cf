import type { Diagnostic, Source, Span } from '../index.ts';

/** The most characters shown before a span, of it, and after it, so that one huge line does not flood the screen. */
const CONTEXT = 120;

/** Accents take no column of their own, and a character outside the basic plane counts once. */
const columns = (text: string): number => text.match(/\P{M}/gu)?.length ?? 0;

/** A place, the line with carets under the span, and a message. */
export function placedText(span: Span, heading: string, message: string, sources: readonly Source[]): string {
  // Two bundled programs may have files of the same name.
  const named = sources.filter(({ file }) => file === span.file);
  const source = named.find(({ text }) => text.startsWith(span.text, span.start)) ?? named.at(0);
  const lines = [...(source ? excerpt(span, source.text) : []), ...message.split('\n')];
  const place = source ? `${span.file}:${span.line}:${span.column} ` : '';
  return [place + heading, ...lines.map((line) => `  ${line}`)].join('\n');
}

export function diagnosticText(found: Diagnostic, sources: readonly Source[]): string {
  return placedText(found, `${found.severity} ${found.code}`, found.message, sources);
}

/** The first line of a span, and its carets. */
function excerpt({ start, end }: Span, text: string): string[] {
  const before =
    text
      .slice(Math.max(0, start - CONTEXT - 1), start)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  const [rest] = text.slice(start, start + 2 * CONTEXT + 1).split(/[\r\n]/);
  const lead = (before.length > CONTEXT ? `…${before.slice(1)}` : before).trimStart();
  const tail = rest.length > 2 * CONTEXT ? `${rest.slice(0, -1)}…` : rest.trimEnd();
  const carets = '^'.repeat(Math.max(1, columns(tail.slice(0, end - start))));
  return [(lead + tail).replaceAll('\t', ' '), ' '.repeat(columns(lead)) + carets];
}
