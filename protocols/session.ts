import type {
  Diagnostic,
  GameEvent,
  Model,
  PlayInput,
  Refusal,
  SavedGame,
  Source,
  Specification,
  TraceEntry,
  Value,
  View,
} from '../index.ts';
import type { Leaflet, SavedRules } from '../internal.ts';
import type { Attempts, Forecast } from './forecast.ts';
import type { Offer } from './offers.ts';

/** A game that is played somewhere else, such as in a worker. All that crosses is plain data. */

export type SavedMove = SavedGame['moves'][number];

/** A row of the move list. */
export interface Line {
  /** In the game's notation, or else in English. */
  notation: string;
  /** For a move that has no notation but English: its arguments, with as little else as will do. */
  short?: string;
  /** The player who made it, if it was a move. */
  mover: string | null;
  isTimePassing: boolean;
}

/** A complete transaction. `text` is English. */
export interface Entry extends SavedMove, Line {}

/** Moves that were played after the first `from` lines of the history, and are not now part of it. */
export interface Variation<Move = Line> {
  from: number;
  moves: Move[];
}

/** All that a board draws. In a game that hides things, it holds only what its seat may see. */
export interface Scene {
  model: Model;
  view: View;
  /** Shown only by a program with no board and no displays. */
  state?: Record<string, Record<string, Value>>;
  /** What can be played at this screen: no moves while it is another's turn. */
  moves: Offer[];
  actions: Offer[];
  pending: GameEvent[];
  history: Line[];
  /** The one last visited comes first. If that follows the whole history, it is the way ahead. */
  variations?: Variation[];
  /** Whether an earlier position is being looked at, so that the game is really at the end of the way ahead. */
  isBrowsing?: boolean;
  /** The player that this screen plays, or null for an onlooker. Without it, the screen plays whoever is to move. */
  seat?: string | null;
  /** Set where people take turns at this screen and keep their views from each other: who may ask to `look` now. */
  lookers?: string[];
  canUndo?: boolean;
  canRedo?: boolean;
  clock?: number;
  /** Why time could not pass, if a rule refused it. */
  stalled?: Refusal;
}

/** A game at rest, with all that the author's tools need. */
export interface Snapshot extends Scene {
  state: Record<string, Record<string, Value>>;
  /** The names of each class's objects. */
  objects: Record<string, string[]>;
  history: Entry[];
  variations: Variation<Entry>[];
  seed: number;
  clock: number;
  nextDeadline: number | null;
  /** What happened in the change that led here. Empty after going back. */
  trace: TraceEntry[];
  /** The player who is to act, if a bot plays them. */
  botToMove: string | null;
  /** What the board draws instead, if the rules hide things. */
  seen?: Scene;
}

export type Command =
  | { type: 'play'; input: PlayInput }
  /** A bot's move, which is dropped unless the game still stands at the step `after`. */
  | { type: 'play-bot'; input: PlayInput; after: number }
  | ({ type: 'replay' } & Pick<SavedMove, 'events' | 'choices'>)
  /** These two count time passing, and the answers of bots to a person, as no steps of their own. */
  | { type: 'undo' | 'redo' }
  /** Takes back all but the first `length` entries of the history. Redo brings them back. */
  | { type: 'go-back'; length: number }
  /** Shows the position after `length` lines of the history, or of the game as it went in one of the `variations`. */
  | { type: 'browse'; length: number; variation?: number }
  /** Shows the view of one of the `lookers`, or hides the board. */
  | { type: 'look'; player: string | null }
  | { type: 'restart' };

/** An event, and why it cannot be played. */
export interface Explained {
  input: PlayInput;
  refusal: Refusal;
}

/** What a board needs of a game, wherever that runs. */
export interface Session {
  /** A new object after each change. */
  readonly scene: Scene | undefined;
  /** Whether moves stand, as in a match: it is then sent only `play`, `browse`, and `undo` for a move that is half made. */
  readonly isFinal?: boolean;
  /** Gives the refusal, if there is one. By then `scene` is up to date. */
  send(command: Command): Promise<Refusal | null>;
  /** Why no event on just these Squares can be played, or null if none names so many. */
  whyNot?(squares: string[]): Promise<Explained | null>;
  /** Which of these orders would work, where the rules also allow those that would not. */
  forecast?(attempts: Attempts): Promise<Forecast | undefined>;
  leaflet?(): Promise<Leaflet>;
  /** Resolves once the scene is of the latest rules, where those can change. */
  settled?(): Promise<void>;
  /** Calls `listener` after every change. Gives a function that stops it. */
  subscribe(listener: () => void): () => void;
}

/** All that a worker needs to compile a program and start it. */
export interface Rules {
  sources: Source[];
  without: string[];
  settings: Record<string, Value>;
  position?: string;
  seed?: number;
  /** As in `StartOptions`. */
  judges?: boolean;
  secret?: string;
  opening?: number[];
  /** Without it, the system keeps to the default order. */
  strategy?: 'synthesized';
  /** The rules that an imported save carries, which are played in place of the text. They may be of a game that the notation and the host do not fit. */
  saved?: { rules: SavedRules; usesCode: boolean };
  /** The absolute URL of charts which, if they are of just these rules, spare the worker its reader. */
  precompiled?: string;
  /** The bundled program whose notation and host to take. */
  bundled?: string;
  /** The absolute URL of a module whose default export is a `Host`. */
  host?: string;
}

/** Moves that were played, and that the present rules do not allow. */
export interface Stranded {
  /** The whole game as it was played. */
  moves: Entry[];
  /** The first that is refused. */
  index: number;
  refusal: Refusal;
}

/** The game in progress, as the worker tells it after every change. */
export interface Progress {
  /** Its history holds only what follows the first `kept` entries of the last one. */
  snapshot: Snapshot;
  kept: number;
  stranded: Stranded | null;
  /** Whether edits have changed what the moves so far come to. */
  isRewritten: boolean;
}

/** The moves of a game, and the seed that fixed its chance. */
export interface Resumed extends Partial<Pick<Snapshot, 'variations' | 'isBrowsing'>> {
  moves: Entry[];
  seed?: number;
  /** The events of a move that is half made. */
  pending?: GameEvent[];
}

/** The answer to new rules. */
export interface Loaded {
  diagnostics: Diagnostic[];
  /** Present if the rules are now the ones being played. */
  specification?: Specification;
  /** Why rules with no error could not be started. */
  failure?: string;
  /** Why they keep to the default order, though they ask for a controller. */
  uncontrolled?: string;
}

/** What the worker is asked, and what it answers. */
export interface Requests {
  /** Replays `moves` under the rules or, without them, the game in progress. */
  load(rules: Rules, resumed?: Resumed): Loaded;
  send(command: Command): Refusal | null;
  whyNot(squares: string[]): Explained | null;
  forecast(attempts: Attempts): Forecast | undefined;
  leaflet(): Leaflet;
  /** Whether the game's clock follows the wall clock. */
  runClock(isRunning: boolean): void;
  /** The players whose moves come from bots. */
  seatBots(players: string[]): void;
  /** Calls a function of a view's own `queries.ts`. */
  askGame(view: string, name: string, args: unknown[]): unknown;
  askText(rules: Rules, view: string, name: string, args: unknown[]): unknown;
}

export interface ToWorker {
  id: number;
  name: keyof Requests;
  args: unknown[];
}

/** A worker posts a list of these: an answer, after the changes that the request made. */
export type FromWorker = { id: number; answer: unknown } | { id: number; error: string } | Progress;
