import * as v from 'valibot';
import type { Refusal, SavedGame } from '../../index.ts';
import type { Forecast } from '../forecast.ts';
import type { Explained, Scene } from '../session.ts';
import { playerToken, PROPOSALS, timeControl } from './requests.ts';

/** What the match server tells a client. A field with a default is one that the server of 0.1 does not send. */

/** For data that the engine made, whose outline is all that a client need check. */
function shaped<Shape>(entries: v.ObjectEntries): v.GenericSchema<Shape> {
  const outline = v.object(entries);
  return v.custom<Shape>((data) => v.is(outline, data));
}

const list = v.array(v.unknown());

const hostedGame = v.object({
  name: v.string(),
  title: v.string(),
  players: v.optional(v.array(v.string()), []),
  /** What `start` may change, each with its normal value. */
  settings: v.record(v.string(), v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
});

const listed = v.object({
  id: v.string(),
  title: v.string(),
  names: v.array(v.string()),
  started: v.string(),
  /** The players whose seats are free, once the rules have been read. */
  free: v.optional(v.array(v.string())),
  clock: v.optional(timeControl),
});

const lobby = v.object({
  /** Someone waits there for an opponent, or for you. */
  open: v.array(listed),
  saved: v.array(listed),
  /** Yours, and neither open nor saved. */
  current: v.array(listed),
});

const standing = v.object({
  id: v.string(),
  title: v.string(),
  phase: v.picklist(['waiting', 'resuming', 'playing', 'over']),
  /** The player of the rules whose seat you hold, or null if you are watching. */
  you: v.nullable(v.string()),
  seats: v.array(
    v.object({
      player: v.string(),
      name: v.string(),
      isPresent: v.boolean(),
      isBot: v.optional(v.boolean()),
      /** Left on the clock as this is sent. */
      seconds: v.optional(v.number()),
    }),
  ),
  /** The players whose seats nobody has. */
  free: v.optional(v.array(v.string()), []),
  watchers: v.optional(v.number(), 0),
  clock: v.optional(timeControl),
  /** The player whose clock is running. */
  running: v.optional(v.string()),
  /** It comes into effect when nobody is `awaited`. */
  offer: v.optional(v.object({ what: v.picklist(PROPOSALS), by: v.string(), awaited: v.array(v.string()) })),
  /** What can be offered in this match. */
  offers: v.optional(v.array(v.picklist(PROPOSALS)), []),
  /** How many of your own plays were accepted. A count of everyone's would tell of moves that you cannot see. */
  plays: v.number(),
  /** Someone waits in a new match of the same rules. */
  isInvited: v.boolean(),
});

/** A scene whose history is what follows the first `kept` lines of the last one, and whose model is sent once. */
export type SceneChange = Omit<Scene, 'model'> & Partial<Pick<Scene, 'model'>> & { kept: number };

export type Recalled = Pick<Scene, 'view' | 'state'>;

const failure = v.object({
  code: v.picklist(['invalid', 'unknown', 'not-now', 'limit', 'damaged', 'unsaved', 'rules', 'lost']),
  message: v.string(),
});

const answer = v.object({
  error: v.optional(failure),
  refusal: v.optional(shaped<Refusal>({ kind: v.string(), message: v.string(), rules: list })),
  explained: v.optional(shaped<Explained>({ refusal: v.object({ message: v.string() }) })),
  recalled: v.optional(shaped<Recalled>({ view: v.object({ status: v.string() }) })),
  forecast: v.optional(shaped<Forecast>({ working: list, reasons: list })),
  leaflet: v.optional(v.array(v.object({ heading: v.string(), sentences: v.array(v.string()) }))),
  save: v.optional(shaped<SavedGame>({ moves: list })),
});

export const notice = v.variant('type', [
  v.object({ type: v.literal('welcome'), name: v.string(), token: playerToken, games: v.array(hostedGame) }),
  v.object({ type: v.literal('lobby'), ...lobby.entries }),
  v.object({
    type: v.literal('match'),
    match: standing,
    scene: v.optional(
      shaped<SceneChange>({
        view: v.object({ status: v.string() }),
        moves: list,
        actions: list,
        pending: list,
        history: list,
        kept: v.number(),
      }),
    ),
  }),
  /** The connection is in no match any more, for a reason that it did not ask for, or because it was saved. */
  v.object({ type: v.literal('left'), message: v.string() }),
  /** Follows every notice that its request caused. */
  v.object({ type: v.literal('reply'), id: v.nullable(v.number()), ...answer.entries }),
]);

export type Notice = v.InferOutput<typeof notice>;
export type HostedGame = v.InferOutput<typeof hostedGame>;
export type Listed = v.InferOutput<typeof listed>;
export type Lobby = v.InferOutput<typeof lobby>;
export type Standing = v.InferOutput<typeof standing>;
export type Failure = v.InferOutput<typeof failure>;
export type Answer = v.InferOutput<typeof answer>;
