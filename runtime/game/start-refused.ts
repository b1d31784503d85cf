import { PlayoutError } from '../machine/playout-error.ts';
import type { Refusal } from './events.ts';

/** The rules for the start were refused. */
export class StartRefused extends PlayoutError {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(`The program cannot start. ${refusal.message}`);
    this.refusal = refusal;
  }
}
