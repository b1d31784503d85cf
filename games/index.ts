import type { Game, Host, Notation, Source } from '../index.ts';
import chess from './chess/chess.lsc?raw';
import ticTacToe from './tic-tac-toe/tic-tac-toe.lsc?raw';

/** A program that comes with Playout. Pass its sources, notation and host to `compile`. */
export interface BundledProgram {
  title: string;
  sources: Source[];
  notation?: Notation<Game>;
  host?: Host;
}

export const bundled: ReadonlyMap<string, BundledProgram> = new Map([
  ['chess', { title: 'Chess', sources: [{ file: 'chess.lsc', text: chess }] }],
  ['tic-tac-toe', { title: 'Tic-tac-toe', sources: [{ file: 'tic-tac-toe.lsc', text: ticTacToe }] }],
]);
