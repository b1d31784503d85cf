import type { Game, Notation } from '../../index.ts';
import { checkFen, readFen, writeFen } from './fen.ts';
import { readSan, writeSan } from './san.ts';
import { readUci } from './uci.ts';

/** The move without its check sign, its annotation or "e.p.", and with plain hyphens. */
function bare(text: string): string {
  return text.replace(/[‐‑–—]/g, '-').replace(/(?:[\s+#!?]|e\.p\.?){1,8}$/, '');
}

/** Positions in FEN. Moves are read in SAN or UCI, and written in SAN. */
export const chessNotation: Notation<Game> = {
  readPosition: readFen,
  checkPosition: checkFen,
  writePosition: writeFen,
  readMove: (game, text) => readUci(game, bare(text)) ?? readSan(game, bare(text)),
  writeMove: writeSan,
};
