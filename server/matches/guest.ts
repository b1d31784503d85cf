import type { Notice } from '../../protocols/match/notices.ts';
import type { Match } from './match.ts';

/** A connection that has said hello. */
export interface Guest {
  readonly name: string;
  /** The hash of its token. */
  readonly holder: string;
  match?: Match;
  /** Takes a notice, or one that is JSON already. */
  tell(notice: Notice | string): void;
}
