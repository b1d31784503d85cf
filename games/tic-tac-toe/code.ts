import { ticTacToeNotation } from './notation.ts';

export default { notation: ticTacToeNotation };
