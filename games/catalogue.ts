import type { Source } from '../index.ts';
import chess from './chess/chess.lsc?raw';
import chessExamples from './chess/examples.lsc?raw';
import clickExamples from './click-chess/examples.lsc?raw';
import clickModel from './click-chess/model.lsc?raw';
import clickRules from './click-chess/rules.lsc?raw';
import connectFour from './connect-four/connect-four.lsc?raw';
import connectFourExamples from './connect-four/examples.lsc?raw';
import goExamples from './go/examples.lsc?raw';
import go from './go/go.lsc?raw';
import navalExamples from './naval/examples.lsc?raw';
import naval from './naval/naval.lsc?raw';
import reversiExamples from './reversi/examples.lsc?raw';
import reversi from './reversi/reversi.lsc?raw';
import ticTacToeExamples from './tic-tac-toe/examples.lsc?raw';
import ticTacToe from './tic-tac-toe/tic-tac-toe.lsc?raw';
import { TITLES } from './titles.ts';
import watchExamples from './watch/examples.lsc?raw';
import watch from './watch/watch.lsc?raw';

export interface Listing {
  title: string;
  sources: Source[];
}

function listing(name: keyof typeof TITLES, texts: Record<string, string>): [string, Listing] {
  return [
    name,
    {
      title: TITLES[name],
      sources: Object.entries(texts).map(([file, text]) => ({ file: `${file}.lsc`, text })),
    },
  ];
}

/** The text of the bundled programs. It is apart from their code, which a page has no need to load. */
export const catalogue: ReadonlyMap<string, Listing> = new Map([
  listing('chess', { chess, examples: chessExamples }),
  listing('tic-tac-toe', { 'tic-tac-toe': ticTacToe, examples: ticTacToeExamples }),
  listing('connect-four', { 'connect-four': connectFour, examples: connectFourExamples }),
  listing('reversi', { reversi, examples: reversiExamples }),
  listing('go', { go, examples: goExamples }),
  listing('naval', { naval, examples: navalExamples }),
  listing('click-chess', {
    model: clickModel,
    rules: clickRules,
    examples: clickExamples,
  }),
  listing('watch', { watch, examples: watchExamples }),
]);
