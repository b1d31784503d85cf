import { catalogue, type Listing } from './catalogue.ts';
import { codeOf, type Code } from './code.ts';

export { writeUci } from './chess/uci.ts';
export type { FormatName } from './records/format.ts';
export { writeRecord } from './records/formats.ts';
export { RECORD_LIMITS } from './records/limits.ts';
export { Replayer, type Opened, type Replayed, type ReplayOptions } from './records/replay.ts';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram extends Listing, Code {}

export const bundled: ReadonlyMap<string, BundledProgram> = new Map(
  [...catalogue].map(([name, listing]) => [name, { ...listing, ...codeOf(name) }]),
);
