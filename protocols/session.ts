import type {
  Diagnostic,
  GameEvent,
  Model,
  Move,
  PlayInput,
  Refusal,
  SavedGame,
  Source,
  Specification,
  TraceEntry,
  Value,
  View,
} from '../index.ts';

/** A game that is played somewhere else, such as in a worker. All that crosses is plain data. */

export type SavedMove = SavedGame['moves'][number];

/** A complete transaction. `text` is English. */
export interface Entry extends SavedMove {
  /** In the game's notation, or else in English. */
  notation: string;
  /** The player who made it, if it was a move. */
  mover: string | null;
  isTimePassing: boolean;
}

/** A game at rest. */
export interface Snapshot {
  model: Model;
  view: View;
  state: Record<string, Record<string, Value>>;
  /** The names of each class's objects. */
  objects: Record<string, string[]>;
  moves: Move[];
  actions: Move[];
  pending: GameEvent[];
  history: Entry[];
  canRedo: boolean;
  seed: number;
  clock: number;
  nextDeadline: number | null;
  /** What happened in the change that led here. Empty after going back. */
  trace: TraceEntry[];
  /** Why time could not pass, if a rule refused it. */
  stalled?: Refusal;
}

export type Command =
  | { type: 'play'; input: PlayInput }
  | ({ type: 'replay' } & Pick<SavedMove, 'events' | 'choices'>)
  /** These two count time passing as no step of its own. */
  | { type: 'undo' | 'redo' }
  /** Takes back all but the first `length` entries of the history. Redo brings them back. */
  | { type: 'go-back'; length: number }
  | { type: 'restart' };

/** An event, and why it cannot be played. */
export interface Explained {
  input: PlayInput;
  refusal: Refusal;
}

/** What a board needs of a game, wherever that runs. */
export interface Session {
  readonly snapshot: Snapshot | undefined;
  /** Gives the refusal, if there is one. By then `snapshot` is up to date. */
  send(command: Command): Promise<Refusal | null>;
  /** Why no event on just these Squares can be played, or null if none names so many. */
  whyNot(squares: string[]): Promise<Explained | null>;
  /** Resolves once the snapshot is of the latest rules. Only a session whose rules can change has it. */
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
}

/** The answer to new rules. */
export interface Loaded {
  diagnostics: Diagnostic[];
  /** Present if the rules are now the ones being played. */
  specification?: Specification;
  /** Why rules with no error could not be started. */
  failure?: string;
}

/** What the worker is asked, and what it answers. */
export interface Requests {
  /** Replays `moves` under the rules or, without them, the game in progress. */
  load(rules: Rules, resumed?: { moves: Entry[]; seed?: number }): Loaded;
  send(command: Command): Refusal | null;
  whyNot(squares: string[]): Explained | null;
  /** Whether the game's clock follows the wall clock. */
  runClock(isRunning: boolean): void;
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
