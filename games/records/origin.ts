import type { Game, Played } from '../../index.ts';

export type FormatName = 'pgn' | 'sgf' | 'save';

/** The record that a game was opened from, as plain data. It holds all that a game does not: tags, comments, variations. */
export interface Origin {
  format: FormatName;
  /** That one game of the file. */
  text: string;
  /** The history as it was opened, by `keyOf`. */
  played: string[];
  /** Whether the record could be played to its end. */
  isWhole: boolean;
}

export const origins = new WeakMap<Game, Origin>();

export function keyOf({ events, text }: Played): string {
  return `${events[0].verb} ${text}`;
}

/** How far a game is still the one that was opened: in entries of its history, and in moves. */
export function sharedWith(
  { history }: Game,
  { played }: Origin,
): { entries: number; moves: number; isSame: boolean } {
  const differing = history.findIndex((entry, at) => keyOf(entry) !== played[at]);
  const entries = differing < 0 ? history.length : differing;
  const moves = history.slice(0, entries).filter(({ isMove }) => isMove).length;
  return { entries, moves, isSame: differing < 0 && entries === played.length };
}
