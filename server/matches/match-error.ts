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
