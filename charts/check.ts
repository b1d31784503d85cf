import type { Diagnostic } from './diagnostic.ts';
import type { Analysis } from './footprint.ts';

/** The warnings about a program that has no errors. */
export function check(_analysis: Analysis): Diagnostic[] {
  return [];
}
