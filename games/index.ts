import type { Game, Host, Notation, Source } from '../index.ts';
import chess from './chess/chess.lsc?raw';
import chessExamples from './chess/examples.lsc?raw';
import { chessNotation } from './chess/notation.ts';
import clickExamples from './click-chess/examples.lsc?raw';
import { clickChessHost } from './click-chess/host.ts';
import clickModel from './click-chess/model.lsc?raw';
import clickRules from './click-chess/rules.lsc?raw';
import ticTacToeExamples from './tic-tac-toe/examples.lsc?raw';
import { ticTacToeNotation } from './tic-tac-toe/notation.ts';
import ticTacToe from './tic-tac-toe/tic-tac-toe.lsc?raw';
import watchExamples from './watch/examples.lsc?raw';
import watch from './watch/watch.lsc?raw';

export { writeUci } from './chess/uci.ts';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram {
  title: string;
  sources: Source[];
  notation?: Notation<Game>;
  host?: Host;
}

export const bundled: ReadonlyMap<string, BundledProgram> = new Map<string, BundledProgram>([
  [
    'chess',
    {
      title: 'Chess',
      sources: [
        { file: 'chess.lsc', text: chess },
        { file: 'examples.lsc', text: chessExamples },
      ],
      notation: chessNotation,
    },
  ],
  [
    'tic-tac-toe',
    {
      title: 'Tic-tac-toe',
      sources: [
        { file: 'tic-tac-toe.lsc', text: ticTacToe },
        { file: 'examples.lsc', text: ticTacToeExamples },
      ],
      notation: ticTacToeNotation,
    },
  ],
  [
    'click-chess',
    {
      title: 'Chess by clicks',
      sources: [
        { file: 'model.lsc', text: clickModel },
        { file: 'rules.lsc', text: clickRules },
        { file: 'examples.lsc', text: clickExamples },
      ],
      host: clickChessHost,
    },
  ],
  [
    'watch',
    {
      title: 'Digital watch',
      sources: [
        { file: 'watch.lsc', text: watch },
        { file: 'examples.lsc', text: watchExamples },
      ],
    },
  ],
]);
