import type { Refusal } from '../game/events.ts';

/** A fault in what a program was given, such as a bad position, or a limit that it met. Its message is for users. */
export class PlayoutError extends Error {
  override readonly name = 'PlayoutError';
}

/** The rules for the start were refused. */
export class StartRefused extends PlayoutError {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(`The program cannot start. ${refusal.message}`);
    this.refusal = refusal;
  }
}
