import type { Code } from '../../code.ts';
import chess from '../code.ts';
import { readLooseFen } from '../fen.ts';
import { chessNotation } from '../notation.ts';

/** In a variant a king may be missing, one of several, or left open to capture. */
export default {
  ...chess,
  notation: { ...chessNotation, readPosition: readLooseFen, checkPosition: undefined },
} satisfies Code;
