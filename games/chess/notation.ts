import type { Game, Notation } from '../../index.ts';
import { checkFen, readFen, writeFen } from './fen.ts';
import { readSan, writeSan } from './san.ts';
import { readUci } from './uci.ts';

/** The move without its number, its check sign, its annotation or "e.p.", and with plain hyphens. */
function bare(text: string): string {
  const move = text
    .replace(/[‐‑–—]/g, '-')
    .replace(/^\d+[.…]+\s*/, '')
    .replace(/(?:[\s+#!?]|e\.p\.?){1,8}$/, '');
  // Typed all in capitals, a B before a digit is a file and any other is a bishop.
  return move === move.toUpperCase() ? move.toLowerCase().replace(/^b(?=\D)/, 'B') : move;
}

/** Positions in FEN. Moves are read in SAN or UCI, and written in SAN. */
export const chessNotation: Notation<Game> = {
  readPosition: readFen,
  checkPosition: checkFen,
  writePosition: writeFen,
  readMove: (game, text) => readUci(game, bare(text)) ?? readSan(game, bare(text)),
  writeMove: writeSan,
};
