import { quoted } from '../../games/records/text.ts';
import { PlayoutError } from '../../index.ts';

/** The messages of GRT, and their text: `|` ends an element, `||` a list and `|||` a message. */

export type Request =
  | { code: 'VectKey_list' | 'Action_list' }
  | { code: 'Vect_demand'; key: string }
  | { code: 'Action_board'; action: string; position: string };

/** A key's data. The `cells` are a square, row by row from the top left. */
export interface Vector {
  prequel: string[];
  size: number;
  cells: string[];
  postquel: string[];
}

export type Reply =
  | { code: 'VectKey_list' | 'Action_list'; names: string[] }
  | ({ code: 'Vect_response' } & Vector)
  | { code: 'Action_done' }
  | { code: 'Error'; reason: string };

export const EMPTY_SQUARE = '+';
export const LONGEST_MESSAGE = 10_000_000;

/** The bars after a message's last element. */
const PLAIN_END = 4;
const LIST_END = 6;

interface Shape<Message> {
  /** The elements between the code and the list. */
  parameters: string[];
  hasList?: true;
  make: (values: string[]) => Message;
}
export type Shapes<Message> = ReadonlyMap<string, Shape<Message>>;

export const REQUESTS: Shapes<Request> = new Map<string, Shape<Request>>([
  ['VectKey_list', { parameters: [], make: () => ({ code: 'VectKey_list' }) }],
  ['Action_list', { parameters: [], make: () => ({ code: 'Action_list' }) }],
  ['Vect_demand', { parameters: ['key'], make: ([key]) => ({ code: 'Vect_demand', key }) }],
  [
    'Action_board',
    {
      parameters: ['action', 'position'],
      make: ([action, position]) => ({ code: 'Action_board', action, position }),
    },
  ],
]);

export const REPLIES: Shapes<Reply> = new Map<string, Shape<Reply>>([
  ['VectKey_list', { parameters: [], hasList: true, make: (names) => ({ code: 'VectKey_list', names }) }],
  ['Action_list', { parameters: [], hasList: true, make: (names) => ({ code: 'Action_list', names }) }],
  ['Vect_response', { parameters: ['prequel', 'postquel', 'size'], hasList: true, make: vectorReply }],
  ['Action_done', { parameters: [], make: () => ({ code: 'Action_done' }) }],
  ['Error', { parameters: ['reason'], make: ([reason]) => ({ code: 'Error', reason }) }],
]);

function vectorReply(values: string[]): Reply {
  const [before, after, size] = values.slice(0, 3).map((text) => {
    if (/^\d{1,9}$/.test(text)) return Number(text);
    throw new PlayoutError(`Vect_response has ${quoted(text)} where a size should be.`);
  });
  const data = values.slice(3);
  if (data.length !== before + size * size + after) {
    const sum = `${before} + ${size} × ${size} + ${after}`;
    throw new PlayoutError(`Vect_response announces ${sum} elements, and has ${data.length}.`);
  }
  const end = data.length - after;
  const [prequel, cells, postquel] = [data.slice(0, before), data.slice(before, end), data.slice(end)];
  return { code: 'Vect_response', prequel, size, cells, postquel };
}

/** Whether a board may give this reply to that request. */
export function answers(reply: Reply, { code }: Request): boolean {
  const due = code === 'Vect_demand' ? 'Vect_response' : code === 'Action_board' ? 'Action_done' : code;
  return reply.code === due || reply.code === 'Error';
}

export function rowsOf({ size, cells }: Vector): string[][] {
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
}

function valuesOf(message: Request | Reply): string[] {
  if (message.code === 'Vect_demand') return [message.key];
  if (message.code === 'Action_board') return [message.action, message.position];
  if (message.code === 'Error') return [message.reason];
  if (message.code !== 'Vect_response') return 'names' in message ? message.names : [];
  const { prequel, size, cells, postquel } = message;
  return [`${prequel.length}`, `${postquel.length}`, `${size}`, ...prequel, ...cells, ...postquel];
}

/** Each element with its bar, and last the bars that close the message. `escaped` may add to `|` and `%`. */
export function messageParts(message: Request | Reply, escaped = /[|%]/g): string[] {
  const hasList = 'names' in message || 'cells' in message;
  const escape = (mark: string): string =>
    mark === '|' ? '%7C' : mark === '%' ? '%25' : encodeURIComponent(mark);
  return [
    ...[message.code, ...valuesOf(message)].map((text) => `${text.replace(escaped, escape) || '%'}|`),
    '|'.repeat((hasList ? LIST_END : PLAIN_END) - 1),
  ];
}

export function writeMessage(message: Request | Reply): string {
  return messageParts(message).join('');
}

function unescaped(text: string): string {
  if (text === '%') return '';
  return text.replace(/(?:%[\da-f]{2})+/gi, (codes) => {
    try {
      return decodeURIComponent(codes);
    } catch {
      return codes;
    }
  });
}

/** Cuts text, however it arrives, into messages. A bad one comes out as an error, and the next is still read. */
export class MessageReader<Message> {
  private readonly shapes: Shapes<Message>;
  private elements: string[] = [];
  private bars = 0;
  private length = 0;
  /** After a fault, the rest of that message is dropped. */
  private isSkipping = false;
  private hasSkipped = false;

  constructor(shapes: Shapes<Message>) {
    this.shapes = shapes;
  }

  /** The start of a message that has not ended, or "". */
  get unfinished(): string {
    return this.elements.join('|') + (this.isSkipping ? '' : '|'.repeat(this.bars));
  }

  *read(text: string): Generator<Message | PlayoutError> {
    for (const [piece] of text.matchAll(/\||[^|]+/g)) {
      try {
        if (this.isSkipping) this.skip(piece);
        else if (piece !== '|') this.addText(piece);
        else if (this.addBar()) yield this.finish();
      } catch (error) {
        if (!(error instanceof PlayoutError)) throw error;
        this.elements = [];
        this.length = 0;
        yield error;
      }
    }
  }

  private skip(piece: string): void {
    this.bars = piece === '|' ? this.bars + 1 : 0;
    if (this.bars === PLAIN_END) [this.isSkipping, this.hasSkipped, this.bars] = [false, true, 0];
  }

  private addText(piece: string): void {
    const { elements, bars } = this;
    const text = elements.length === 0 ? piece.trimStart() : piece;
    if (text === '') return;
    this.bars = 0;
    this.hasSkipped = false;
    if (bars > 1)
      this.fail(`${elements[0]} has ${bars} bars in a row. ${this.form()} An empty element is written "%".`);
    if ((this.length += text.length + bars) > LONGEST_MESSAGE)
      this.fail(`A message is over the limit of ${LONGEST_MESSAGE / 1e6} MB.`);
    if (bars === 1 || elements.length === 0) elements.push(text);
    else elements[elements.length - 1] += text;
    if (elements.length === 1 && ![...this.shapes.keys()].some((code) => code.startsWith(elements[0])))
      this.failOnCode();
  }

  /** Says whether it ends the message. */
  private addBar(): boolean {
    if (this.elements.length === 0) {
      // What was dropped may have ended with a list, and so with more bars.
      if (this.hasSkipped) return false;
      this.hasSkipped = true;
      throw new PlayoutError('There is a bar where a message should start.');
    }
    this.bars++;
    const shape = this.shapes.get(this.elements[0]) ?? this.failOnCode();
    return this.bars === (shape.hasList ? LIST_END : PLAIN_END);
  }

  private finish(): Message {
    const [code, ...values] = this.elements;
    const { parameters, hasList, make } = this.shapes.get(code) ?? this.failOnCode();
    this.bars = 0;
    if (hasList ? values.length < parameters.length : values.length !== parameters.length) {
      this.hasSkipped = true;
      throw new PlayoutError(`${code} has the wrong number of elements. ${this.form()}`);
    }
    this.elements = [];
    this.length = 0;
    return make(values.map(unescaped));
  }

  private form(): string {
    const [code] = this.elements;
    const { parameters = [], hasList } = this.shapes.get(code) ?? {};
    const elements = [code, ...parameters.map((name) => name.toUpperCase()), ...(hasList ? ['…'] : [])];
    return `Its form is ${elements.join('|')}${'|'.repeat(hasList ? LIST_END : PLAIN_END)}.`;
  }

  private failOnCode(): never {
    return this.fail(`${quoted(this.elements[0])} is none of ${[...this.shapes.keys()].join(', ')}.`);
  }

  private fail(reason: string): never {
    this.isSkipping = true;
    throw new PlayoutError(reason);
  }
}
