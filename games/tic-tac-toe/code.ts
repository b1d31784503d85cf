import { ticTacToeNotation } from './notation.ts';

export default {
  notation: ticTacToeNotation,
  questions: ['there is a line of 3 Squares whose mark is the player'],
};
