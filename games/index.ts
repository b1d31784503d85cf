import type { Game, Host, Notation } from '../index.ts';
import { catalogue, type Listing } from './catalogue.ts';
import { chessNotation } from './chess/notation.ts';
import { clickChessHost } from './click-chess/host.ts';
import { goNotation } from './go/notation.ts';
import { ticTacToeNotation } from './tic-tac-toe/notation.ts';

export { writeUci } from './chess/uci.ts';
export type { FormatName } from './records/format.ts';
export { writeRecord } from './records/formats.ts';
export { RECORD_LIMITS } from './records/limits.ts';
export { Replayer, type Replayed, type ReplayOptions } from './records/replay.ts';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram extends Listing {
  notation?: Notation<Game>;
  host?: Host;
}

const CODE: Record<string, Pick<BundledProgram, 'notation' | 'host'>> = {
  chess: { notation: chessNotation },
  go: { notation: goNotation },
  'tic-tac-toe': { notation: ticTacToeNotation },
  'click-chess': { host: clickChessHost },
};

export const bundled: ReadonlyMap<string, BundledProgram> = new Map(
  [...catalogue].map(([name, listing]) => [name, { ...listing, ...CODE[name] }]),
);
