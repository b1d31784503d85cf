import type { Source } from '../index.ts';
import chess from './chess/chess.lsc?raw';
import chessExamples from './chess/examples.lsc?raw';
import clickExamples from './click-chess/examples.lsc?raw';
import clickModel from './click-chess/model.lsc?raw';
import clickRules from './click-chess/rules.lsc?raw';
import ticTacToeExamples from './tic-tac-toe/examples.lsc?raw';
import ticTacToe from './tic-tac-toe/tic-tac-toe.lsc?raw';
import watchExamples from './watch/examples.lsc?raw';
import watch from './watch/watch.lsc?raw';

export interface Listing {
  title: string;
  sources: Source[];
}

/** The text of the bundled programs. It is apart from their code, which a page has no need to load. */
export const catalogue: ReadonlyMap<string, Listing> = new Map<string, Listing>([
  [
    'chess',
    {
      title: 'Chess',
      sources: [
        { file: 'chess.lsc', text: chess },
        { file: 'examples.lsc', text: chessExamples },
      ],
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
