import type {
  Explorer,
  Fact,
  Game,
  Model,
  Notation,
  Program,
  SavedGame,
  Source,
  Value,
} from '../../index.ts';
import type { FormatName, Origin } from './origin.ts';

/** A move in the format's notation, a transaction of a save, or a change to the position that is no move. */
export type RecordedStep = string | SavedGame['moves'][number] | { facts: Fact[] };

/** The result that a record gives. */
export interface Stated {
  text: string;
  /** Null is a draw. It is missing for a game that is void, or a result that cannot be read. */
  winner?: string | null;
  /** For a game that was counted. */
  margin?: number;
  /** What ended the game, in English, such as "Black resigns". */
  action?: string;
}

/** Our own count of a game that is won on points. */
export interface Count {
  winner: string | null;
  margin: number;
  text: string;
  /** What it rests on, as the start of a sentence. */
  how: string;
  /** What the record adds to the last position, such as which stones are dead. */
  facts: Fact[];
  /** Whether it takes the place of the result that the moves alone give. */
  decides: boolean;
}

/** Is told of a sign in a move that is false, such as an "x" that takes nothing. */
export type Doubt = (text: string, fault: string) => void;

/** One game of a file, in the terms that all formats share. */
export interface RecordedGame {
  /** Where it starts in the file. */
  line: number;
  /** That part of the file, if it holds more than a game can. */
  text?: string;
  /** Of a save: the record that its game had been opened from. */
  origin?: Origin;
  /** Who played, or empty. */
  title: string;
  settings: Record<string, Value>;
  without?: string[];
  /** The rules that it was played under, if it carries them. */
  sources?: Source[];
  /** What they were then read as. */
  charts?: string;
  edition?: 1;
  seed?: number;
  position?: string;
  /** As in `StartOptions`. */
  judges?: boolean;
  secret?: string;
  steps: RecordedStep[];
  stated?: Stated;
  /** Whose each Square is at the end. */
  territory?: ReadonlyMap<string, string>;
  remarks: string[];
  /** Why it could not be read past its steps. */
  error?: string;
}

export type { FormatName };

/** A kind of file that holds games. */
export interface RecordFormat {
  name: FormatName;
  /** As a message calls it. */
  title: string;
  extension: string;
  /** The notation of its moves. */
  notation?: Notation<Game>;
  /** Settings by which a record chooses among rules, which the next game should not inherit. */
  ruleSettings?: string[];
  /** Whether a program's games can be written in it. */
  fits(model: Model): boolean;
  read(text: string, model: Model): Iterable<RecordedGame>;
  /** Throws a `PlayoutError` for a game that the format cannot hold. */
  write(game: Game, origin?: Origin): string;
  /** A move with its number, as people name it. `ply` counts the moves before it. */
  nameMove(record: RecordedGame, ply: number, text: string): string;
  /** For a word that is not even in the notation. */
  whyNoMove?(text: string): string | undefined;
  /** Plays a move with no trace, and says whether it could. What it cannot play is put to `game.play`. */
  playQuickly?(model: Model, explorer: Explorer, text: string, doubt: Doubt): boolean;
  /** Counts a game that has been played to the end of its record, if it came to that. */
  count?(program: Program, game: Game, record: RecordedGame): Count | undefined;
  /** The position, if writing it takes the number of moves that were played quickly. */
  positionAfter?(game: Game, plies: number, explorer: Explorer): string;
}

/** "One - Other", or empty if neither is known. */
export function titleOf(...players: (string | undefined)[]): string {
  const names = players.map((name) => name?.replace(/\s+/g, ' ').trim().slice(0, 100) || '?');
  return names.some((name) => name !== '?') ? names.join(' - ') : '';
}
