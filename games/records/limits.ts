import { PlayoutError } from '../../index.ts';

export const RECORD_LIMITS = {
  /** The size of one file. */
  megabytes: 250,
  /** Variations inside each other. Some servers open a new one for each move. */
  nesting: 100_000,
  /** The moves of one game. */
  plies: 100_000,
} as const;

export const TOO_DEEP = `Variations are nested more than ${RECORD_LIMITS.nesting.toLocaleString('en')} deep.`;
export const TOO_LONG = `The game has more than ${RECORD_LIMITS.plies.toLocaleString('en')} moves.`;

/** Call it before reading a file. */
export function checkRecordSize(bytes: number): void {
  if (bytes > RECORD_LIMITS.megabytes * 2 ** 20)
    throw new PlayoutError(`A record may have at most ${RECORD_LIMITS.megabytes} MB. Split the file.`);
}
