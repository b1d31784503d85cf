import { goNotation } from './notation.ts';

export default { notation: goNotation };
