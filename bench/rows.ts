import { COMPILING } from './compiling.ts';
import { GENERAL_GAMES } from './general-games.ts';
import { MATCHES } from './matches.ts';
import { NAVAL } from './naval.ts';
import { OTHER_PERFT } from './other-perft.ts';
import { PAGE } from './page.ts';
import { PERFT } from './perft.ts';
import { PLAYING } from './playing.ts';
import { PLAYTESTS } from './playtests.ts';
import { RANDOM_GAMES } from './random-games.ts';
import { REPLAY } from './replay.ts';
import type { Row } from './row.ts';
import { STRENGTH } from './strength.ts';
import { TAPS } from './taps.ts';
import { VERIFYING } from './verify.ts';

export const ROWS: Row[] = [
  PERFT,
  OTHER_PERFT,
  GENERAL_GAMES,
  RANDOM_GAMES,
  TAPS,
  PLAYTESTS,
  NAVAL,
  VERIFYING,
  PLAYING,
  REPLAY,
  COMPILING,
  MATCHES,
  STRENGTH,
  // Last, since it alone needs a browser.
  PAGE,
].flat();
