/** Control codes but for tab and newline, and the marks that reorder text. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** All that the command writes passes through here, so an author's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\ufffd');
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Progress or a diagnostic, on standard error. */
export function report(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Escapes rather than replaces, so a script reads back the exact text. */
export function jsonText(value: unknown): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, escape);
}

export function printJson(value: unknown): void {
  print(jsonText(value));
}
