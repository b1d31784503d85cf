import type { Game, Host, Notation } from '../index.ts';
import { chessNotation } from './chess/notation.ts';
import { clickChessHost } from './click-chess/host.ts';
import { goNotation } from './go/notation.ts';
import { ticTacToeNotation } from './tic-tac-toe/notation.ts';

export interface Code {
  notation?: Notation<Game>;
  host?: Host;
}

/** What the bundled programs have beside their text, for a worker that is sent the text itself. */
export const CODE: ReadonlyMap<string, Code> = new Map(
  Object.entries<Code>({
    chess: { notation: chessNotation },
    go: { notation: goNotation },
    'tic-tac-toe': { notation: ticTacToeNotation },
    'click-chess': { host: clickChessHost },
  }),
);
