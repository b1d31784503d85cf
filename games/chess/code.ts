import { chessNotation } from './notation.ts';

export default { notation: chessNotation };
