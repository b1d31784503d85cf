import { PlayoutError } from '../index.ts';

/** A request that is turned down, with its HTTP status. */
export class RequestError extends PlayoutError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
