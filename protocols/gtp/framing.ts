/** The lines of the Go Text Protocol, version 2. */

export interface GtpCommand {
  /** Its digits, or "". */
  id: string;
  name: string;
  args: string[];
}

/** A command that is refused. The message is the protocol's text for it. */
export class GtpFailure extends Error {}

export const LONGEST_LINE = 100_000;

/** There is none in a line that is blank once it is cleaned. */
export function readCommand(line: string): GtpCommand | undefined {
  const cleaned = line.replace(/(?!\t)\p{Cc}|#.*/gsu, '').trim();
  if (cleaned === '') return undefined;
  const words = cleaned.split(/\s+/);
  const [id, name = '', ...args] = /^\d+$/.test(words[0]) ? words : ['', ...words];
  return { id, name, args };
}

/** An empty line ends a reply, so none may be left inside it. */
export function writeReply({ id }: GtpCommand, result: string | GtpFailure): string {
  const [mark, text] = typeof result === 'string' ? ['=', result] : ['?', result.message];
  return `${mark}${id} ${text.trimEnd().replace(/\n\s*\n/g, '\n')}\n\n`;
}

/** Only a line feed ends a line. What is past the limit is dropped, and the line is then one character too long. */
export async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
  let line = '';
  for await (const text of input) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) yield line;
      line = (index > 0 ? part : line + part).slice(0, LONGEST_LINE + 1);
    }
  }
  yield line;
}
