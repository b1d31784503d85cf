import { quoted } from '../../games/records/text.ts';
import { PlayoutError } from '../../index.ts';
import {
  answers,
  messageParts,
  MessageReader,
  REPLIES,
  REQUESTS,
  type Reply,
  type Request,
  type Shapes,
} from './messages.ts';

/**
 * A suite is the exchange as text: ">" before a request and "<" before its reply. A message goes on over indented
 * lines, so that a board reads as a board.
 */

/** There is no reply where a board gave none to an action. */
export interface Exchange {
  request: Request;
  reply?: Reply;
}

export interface SuiteStep extends Exchange {
  line: number;
}

export const SUITE_HEADING = '# A GRT suite. To replay it: playout regress FILE -- COMMAND\n';

/** Besides the protocol's own two: whatever would break a line, or be trimmed from one. */
const ESCAPED = /[|%\p{Cc}\u2028\u2029]|^\s/gu;

function messageText(message: Request | Reply): string {
  const parts = messageParts(message, ESCAPED);
  if (message.code === 'Vect_response' && message.size > 0) {
    const { size, postquel } = message;
    const end = parts.length - 1;
    const postquelAt = end - postquel.length;
    for (let at = postquelAt - size * size; at <= postquelAt && at < end; at += size)
      parts[at] = `\n  ${parts[at]}`;
  }
  return parts.join('');
}

export function writeExchange({ request, reply }: Exchange): string {
  return `> ${messageText(request)}\n${reply ? `< ${messageText(reply)}\n` : ''}`;
}

function onlyMessage<Message>(text: string, shapes: Shapes<Message>): Message {
  const reader = new MessageReader(shapes);
  const [message, extra] = reader.read(text);
  const fault = [message, extra].find((found) => found instanceof PlayoutError);
  if (fault) throw fault;
  if (message === undefined || message instanceof PlayoutError)
    throw new PlayoutError('The message is not finished. It ends with 4 bars, or with 6 after a list.');
  if (extra !== undefined || reader.unfinished !== '')
    throw new PlayoutError('There is more after the message. Start a line for each, with ">" or "<".');
  return message;
}

function entriesOf(text: string): { line: number; text: string }[] {
  const entries: { line: number; text: string }[] = [];
  let isOpen = false;
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.trim();
    if (line === '') continue;
    // Within a message, a row may start with any mark.
    if (isOpen && /^\s/.test(written)) entries[entries.length - 1].text += line;
    else if (line.startsWith('#')) continue;
    else entries.push({ line: index + 1, text: line });
    isOpen = !line.endsWith('||||');
  }
  return entries;
}

/** `name` is what an error calls the text. */
export function readSuite(text: string, name: string): SuiteStep[] {
  const steps: SuiteStep[] = [];
  for (const entry of entriesOf(text)) {
    const [mark, message] = [entry.text[0], entry.text.slice(1)];
    const last = steps.at(-1);
    try {
      if (mark === '>') steps.push({ line: entry.line, request: onlyMessage(message, REQUESTS) });
      else if (mark !== '<')
        throw new PlayoutError(
          `${quoted(entry.text)} should start with ">" for a request, or "<" for a reply.`,
        );
      else if (!last || last.reply) throw new PlayoutError('This reply has no request before it.');
      else if (!answers((last.reply = onlyMessage(message, REPLIES)), last.request))
        throw new PlayoutError(`${last.reply.code} is no answer to ${last.request.code}.`);
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      throw new PlayoutError(`${name}:${entry.line}: ${error.message}`);
    }
  }
  return steps;
}
