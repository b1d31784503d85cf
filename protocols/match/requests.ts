import * as v from 'valibot';

/** What a client may ask of the match server. Each request is one JSON text on a WebSocket. */

export const VERSION = 1;
export const DEFAULT_PORT = 7529;
/** Relative to the server's page. */
export const SOCKET_URL = 'matches';
export const LONGEST_NAME = 32;
export const LONGEST_LINE = 300;
/** In seconds: a week. */
const LONGEST_CLOCK = 604_800;

export const PROPOSALS = ['draw', 'take-back'] as const;

export const playerName = v.pipe(
  v.string('A name is text.'),
  v.normalize('NFC'),
  v.transform((name) => name.replace(/\s+/g, ' ').trim()),
  v.regex(/[\p{L}\p{N}\p{P}\p{S}]/u, 'Give a name.'),
  v.maxLength(LONGEST_NAME, `A name has at most ${LONGEST_NAME} characters.`),
  v.regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]*$/u, 'A name cannot hold control characters.'),
);

/** 256 random bits. */
export const playerToken = v.pipe(
  v.string(),
  v.regex(/^[\w-]{43}$/, 'That is not a key that a server gave.'),
);

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const line = v.pipe(v.string(), v.maxLength(LONGEST_LINE, `A text has at most ${LONGEST_LINE} characters.`));
const values = v.record(line, v.nullable(v.union([line, v.pipe(v.number(), v.finite()), v.boolean()])));
const event = v.object({
  verb: line,
  property: v.optional(line),
  sender: v.nullish(line),
  args: v.optional(values),
});

const CLOCK_RANGE = 'A clock holds from a second to a week, and gains from nothing to a week with a move.';

/** Each player has `seconds`, and gains the `increment` with every move. */
export const timeControl = v.object({
  seconds: v.pipe(v.number(), v.minValue(1, CLOCK_RANGE), v.maxValue(LONGEST_CLOCK, CLOCK_RANGE)),
  increment: v.optional(
    v.pipe(v.number(), v.minValue(0, CLOCK_RANGE), v.maxValue(LONGEST_CLOCK, CLOCK_RANGE)),
    0,
  ),
});

const asking = v.variant(
  'type',
  [
    v.object({
      type: v.literal('hello'),
      version: v.literal(VERSION, `This server speaks version ${VERSION} of the protocol.`),
      name: playerName,
      token: v.optional(playerToken),
      /** The match that a dropped connection was in. If that has been saved, it is resumed only on request. */
      match: v.optional(line),
      resume: v.optional(v.boolean()),
      watch: v.optional(v.boolean()),
    }),
    v.object({
      type: v.literal('start'),
      game: line,
      settings: v.optional(values),
      side: v.optional(line),
      clock: v.optional(timeControl),
      /** It is left out of the lobby, and joined by its id. */
      isPrivate: v.optional(v.boolean()),
    }),
    v.object({ type: v.literal('join'), match: line, side: v.optional(line) }),
    v.object({ type: v.literal('watch'), match: line }),
    /** Gives that free seat, or every free seat, to a bot. */
    v.object({ type: v.literal('bot'), side: v.optional(line) }),
    v.object({ type: v.picklist(['offer', 'accept', 'decline']), what: v.picklist(PROPOSALS) }),
    v.object({ type: v.literal('forecast'), verb: line, args: values, role: line }),
    /** The position after the first `length` lines of the history. */
    v.object({ type: v.literal('recall'), length: count }),
    /** `number` is the seat's `plays` as last told, so a request that is sent again is known for what it is. */
    v.object({ type: v.literal('play'), match: line, number: count, input: v.union([line, event]) }),
    v.object({ type: v.literal('take-back'), match: line, number: count }),
    v.object({ type: v.literal('why'), squares: v.pipe(v.array(line), v.maxLength(8)) }),
    v.object({ type: v.picklist(['list', 'leave', 'resign', 'save', 'again', 'download', 'rules']) }),
  ],
  'There is no such request.',
);

/** The reply carries the same `id`. */
export const identified = v.object({ id: count });

export type Request = v.InferOutput<typeof asking>;
export type TimeControl = v.InferOutput<typeof timeControl>;
export type Proposal = (typeof PROPOSALS)[number];
export type Play = Extract<Request, { number: number }>;

/** Gives the request, or what is wrong with it. */
export function readRequest(data: unknown): Request | string {
  const { success, output, issues } = v.safeParse(asking, data, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const isSentence = issue.message.endsWith('.');
  return isSentence ? issue.message : `"${v.getDotPath(issue) ?? 'type'}" is missing or of the wrong kind.`;
}
