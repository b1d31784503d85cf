import {
  diagnostic,
  type Diagnostic,
  type ErrorCode,
  type Fix,
  type Span,
} from '../../charts/model/diagnostic.ts';
import { nearestName } from '../../charts/model/names.ts';
import { isCommonWord } from './common-words.ts';

/** Abandons one sentence, so that one slip gives one report. `attempt` turns it into a diagnostic. */
export class Mistake extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: ErrorCode, span: Span, message: string, fixes: Fix[] = []) {
    super(message);
    this.diagnostic = diagnostic(code, span, message, { fixes });
  }
}

export function attempt<Result>(work: () => Result, report: (found: Diagnostic) => void): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    report(error.diagnostic);
    return undefined;
  }
}

/** Narrows a span to the last place where it spells `name`. */
export function spanOfName(span: Span, name: string): Span {
  const offset = span.text.toLowerCase().lastIndexOf(name.toLowerCase());
  if (offset < 0) return span;
  const lines = span.text.slice(0, offset).split(/\r\n?|\n/);
  const column = (lines.length === 1 ? span.column : 1) + lines[lines.length - 1].length;
  const start = span.start + offset;
  const text = span.text.slice(offset, offset + name.length);
  return {
    file: span.file,
    line: span.line + lines.length - 1,
    column,
    start,
    end: start + name.length,
    text,
  };
}

/** A name that is not known, with the nearest one that is, or else `advice`. */
export function unknownName(
  span: Span,
  name: string,
  problem: string,
  candidates: Iterable<string>,
  advice: string,
): Mistake {
  const place = spanOfName(span, name);
  const nearest = isCommonWord(name) ? undefined : nearestName(name, candidates);
  if (nearest === undefined) return new Mistake('unknown-name', place, `${problem} ${advice}`);
  const fix = { title: `Change to "${nearest}"`, start: place.start, end: place.end, text: nearest };
  return new Mistake('unknown-name', place, `${problem} Did you mean "${nearest}"?`, [fix]);
}
