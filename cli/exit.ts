import type { Diagnostic } from '../charts/model/diagnostic.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';

/** The exit code when the input has a fault, or a check failed. */
export const FAULT = 1;
/** The exit code for a command line that cannot be understood. */
export const MISUSE = 2;

/** Ends a command whose program has errors. They have already been printed. */
export class RulesError extends PlayoutError {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super('The rules have errors.');
    this.diagnostics = diagnostics;
  }
}
