import type { IncomingMessage } from 'node:http';
import * as v from 'valibot';
import { LIMITS } from '../index.ts';
import type { Creation, Saving } from '../protocols/opened-program.ts';
import { RequestError } from './request-error.ts';
import { MOST_BYTES, OVER_THE_LIMIT, utf8Decoder } from './rule-files.ts';

const TOO_LONG = `The text ${OVER_THE_LIMIT}.`;

const text = v.pipe(v.string('"text" should be text.'), v.maxLength(LIMITS.fileCharacters, TOO_LONG));

export const SAVING: v.GenericSchema<Saving> = v.object(
  {
    text,
    revision: v.nullable(v.string('"revision" should be text or null.')),
    name: v.optional(v.string('"name" should be text.')),
  },
  'Send {text, revision}.',
);

/** A name that is one visible file on every system. */
export const CREATION: v.GenericSchema<Creation> = v.object(
  {
    text,
    name: v.pipe(
      v.string('"name" should be text.'),
      v.trim(),
      v.regex(
        /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._-]{0,59}$/u,
        'A file name starts with a letter or a digit, and has at most 60 letters, digits, spaces, dots and dashes.',
      ),
      v.check(
        (name) => !/^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i.test(name),
        'Windows keeps that name for a device. Choose another.',
      ),
    ),
  },
  'Send {name, text}.',
);

export async function bodyOf<Body>(request: IncomingMessage, shape: v.GenericSchema<Body>): Promise<Body> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? ''))
    throw new RequestError(415, 'Send application/json.');
  const parts: Buffer[] = [];
  let size = 0;
  // What is over the limit is read and dropped, since a browser hears no answer until it has sent everything.
  for await (const part of request as AsyncIterable<Buffer>) {
    size += part.length;
    if (size <= MOST_BYTES) parts.push(part);
  }
  if (size > MOST_BYTES) throw new RequestError(413, TOO_LONG);
  const { success, output, issues } = v.safeParse(shape, jsonOf(Buffer.concat(parts)));
  if (success) return output;
  throw new RequestError(issues[0].message === TOO_LONG ? 413 : 400, issues[0].message);
}

function jsonOf(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8Decoder('The request')(bytes));
  } catch {
    throw new RequestError(400, 'The request is not JSON in UTF-8.');
  }
}
