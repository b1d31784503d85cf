import type { Game, Host, Notation } from '../index.ts';
import { catalogue, type Listing } from './catalogue.ts';
import { chessNotation } from './chess/notation.ts';
import { clickChessHost } from './click-chess/host.ts';
import { ticTacToeNotation } from './tic-tac-toe/notation.ts';

export { writeUci } from './chess/uci.ts';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram extends Listing {
  notation?: Notation<Game>;
  host?: Host;
}

const CODE: Record<string, Pick<BundledProgram, 'notation' | 'host'>> = {
  chess: { notation: chessNotation },
  'tic-tac-toe': { notation: ticTacToeNotation },
  'click-chess': { host: clickChessHost },
};

export const bundled: ReadonlyMap<string, BundledProgram> = new Map(
  [...catalogue].map(([name, listing]) => [name, { ...listing, ...CODE[name] }]),
);
