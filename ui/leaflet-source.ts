/** A module of its own, so that a worker fetches what cuts text into sentences only when it is asked for the rules. */
export { leafletOf } from '../internal.ts';
