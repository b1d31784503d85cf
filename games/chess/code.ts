import { chessNotation } from './notation.ts';

export default {
  notation: chessNotation,
  questions: [
    'the player is in check',
    'the player has no legal move',
    'the opponent is in check',
    'the player can move a pawn to the skipped square',
  ],
};
