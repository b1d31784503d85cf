import { COMPILING } from './compiling.ts';
import { PAGE } from './page.ts';
import { PERFT } from './perft.ts';
import { PLAYING } from './playing.ts';
import { REPLAY } from './replay.ts';
import type { Row } from './row.ts';

export const ROWS: Row[] = [
  PERFT,
  PLAYING,
  REPLAY,
  COMPILING,
  // Last, since it alone needs a browser.
  PAGE,
].flat();
