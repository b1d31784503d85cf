import type { Learnt } from '../index.ts';
import { catalogue, type Listing } from './catalogue.ts';
import { codeOf, type Code } from './code.ts';
import { learntOf } from './learnt.ts';

export { writeUci } from './chess/uci.ts';
export type { FormatName } from './records/format.ts';
export { writeRecord } from './records/formats.ts';
export { RECORD_LIMITS } from './records/limits.ts';
export { Replayer, type Opened, type Replayed, type ReplayOptions } from './records/replay.ts';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram extends Listing, Code {
  /** For the bot `best`, if it is a game. */
  readonly learnt: Learnt | undefined;
}

export const bundled: ReadonlyMap<string, BundledProgram> = new Map(
  [...catalogue].map(([name, listing]) => [
    name,
    {
      ...listing,
      ...codeOf(name),
      get learnt() {
        return learntOf(name);
      },
    },
  ]),
);
