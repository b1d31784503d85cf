/** A stretch of a rule file. Lines and columns count from 1, offsets from 0. */
export interface Span {
  file: string;
  line: number;
  column: number;
  start: number;
  end: number;
  text: string;
}

export const ERROR_CODES = [
  'syntax',
  'unknown-name',
  'ambiguous',
  'unbound-lifeline',
  'limit',
  'mismatch',
  'circular',
  'undrawn-chance',
] as const;

export const WARNING_CODES = [
  'race',
  'cycle',
  'conflict',
  'leak',
  'duplicate-rule',
  'unreachable-rule',
  'impossible-value',
  'never-set',
  'similar-name',
  'unknown-icon',
  'unused',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];
export type WarningCode = (typeof WARNING_CODES)[number];

/** An edit that would repair a mistake: `text` takes the place of the file's `start` to `end`. */
export interface Fix {
  title: string;
  start: number;
  end: number;
  text: string;
}

/** An author's mistake, at its place. */
export interface Diagnostic extends Span {
  severity: 'error' | 'warning';
  /** Only the workbench, which runs the examples, gives `failing-example`, and only `check --upgrade` gives `changed-reading`. */
  code: ErrorCode | WarningCode | 'failing-example' | 'changed-reading';
  /** What is wrong, then what to do about it. */
  message: string;
  /** The rules concerned, by name. */
  rules: string[];
  fixes: Fix[];
}

export function diagnostic(
  code: ErrorCode | WarningCode,
  span: Span,
  message: string,
  { rules = [], fixes = [] }: Partial<Pick<Diagnostic, 'rules' | 'fixes'>> = {},
): Diagnostic {
  const severity = ERROR_CODES.some((error) => error === code) ? 'error' : 'warning';
  return { ...span, severity, code, message, rules, fixes };
}

export function isError(found: Diagnostic): boolean {
  return found.severity === 'error';
}

/** The place of something that no file says, such as an option. */
export const NOWHERE: Span = { file: '', line: 0, column: 0, start: 0, end: 0, text: '' };
