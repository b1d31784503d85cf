import type { Game, Notation } from '../../index.ts';
import { checkFen, readFen, writeFen } from './fen.ts';
import { bare } from './move-text.ts';
import { readSan, writeSan } from './san.ts';
import { readUci } from './uci.ts';
import { readDrop } from './drops.ts';

/** Positions in FEN. Moves are read in SAN or UCI, and written in SAN. */
export const chessNotation: Notation<Game> = {
  readPosition: readFen,
  checkPosition: checkFen,
  writePosition: writeFen,
  readMove: (game, text) =>
    readUci(game, bare(text)) ?? readDrop(game, bare(text)) ?? readSan(game, bare(text)),
  writeMove: writeSan,
};
