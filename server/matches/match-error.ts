import type { Failure } from '../../protocols/match/notices.ts';

/** A request that is turned down. The client is sent the message; `cause` may hold secrets, and is only logged. */
export class MatchError extends Error {
  readonly code: Failure['code'];

  constructor(code: Failure['code'], message: string, cause?: string) {
    super(message, { cause });
    this.code = code;
  }
}

export function damaged(cause: string): MatchError {
  return new MatchError('damaged', 'That saved game is damaged. Its file is left as it is.', cause);
}

/** The same words whether the match is somebody else's or does not exist. */
export function noSuchMatch(): MatchError {
  return new MatchError('unknown', 'That game is not open to you. Join another, or start a new one.');
}

export function notInMatch(): MatchError {
  return new MatchError('not-now', 'You are not in a match.');
}
