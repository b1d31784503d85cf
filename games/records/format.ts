import type { Explorer, Fact, Game, Model, Notation, SavedGame, Source, Value } from '../../index.ts';

/** A move in the format's notation, a transaction of a save, or a change to the position that is no move. */
export type RecordedStep = string | SavedGame['moves'][number] | { facts: Fact[] };

/** One game of a file, in the terms that all formats share. */
export interface RecordedGame {
  /** Where it starts in the file. */
  line: number;
  /** Who played, or empty. */
  title: string;
  settings: Record<string, Value>;
  without?: string[];
  /** The rules that it was played under, if it carries them. */
  sources?: Source[];
  seed?: number;
  position?: string;
  steps: RecordedStep[];
  remarks: string[];
  /** Why it could not be read past its steps. */
  error?: string;
}

export type FormatName = 'pgn' | 'sgf' | 'save';

/** A kind of file that holds games. */
export interface RecordFormat {
  name: FormatName;
  /** As a message calls it. */
  title: string;
  extension: string;
  /** The notation of its moves. */
  notation?: Notation<Game>;
  /** Whether a program's games can be written in it. */
  fits(model: Model): boolean;
  read(text: string): Iterable<RecordedGame>;
  /** Throws a `PlayoutError` for a game that the format cannot hold. */
  write(game: Game): string;
  /** A move with its number, as people name it. `ply` counts the moves before it. */
  nameMove(record: RecordedGame, ply: number, text: string): string;
  /** For a word that is not even in the notation. */
  whyNoMove?(text: string): string | undefined;
  /** Plays a move with no trace, and says whether it could. What it cannot play is put to `game.play`. */
  playQuickly?(model: Model, explorer: Explorer, text: string): boolean;
  /** The position, if writing it takes the number of moves that were played quickly. */
  positionAfter?(game: Game, plies: number): string;
}

/** "One - Other", or empty if neither is known. */
export function titleOf(...players: (string | undefined)[]): string {
  const names = players.map((name) => name?.replace(/\s+/g, ' ').trim().slice(0, 100) || '?');
  return names.some((name) => name !== '?') ? names.join(' - ') : '';
}
