import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Replayer, writeRecord } from '../../games/index.ts';
import { damaged, runs, unlessRefused } from '../support/fuzz.ts';
import { KIWIPETE } from './chess-positions.ts';
import { load, play } from './programs.ts';
import { replay } from './records.ts';

const chess = load('chess');
const go = load('go', { settings: { size: 5 } });

test('a FEN is refused, or is a position that reads back as itself', () => {
  const holds = (position) => {
    const written = unlessRefused(() => chess.start({ position }))?.position;
    expect(written && chess.start({ position: written }).position).toBe(written);
  };
  fc.assert(fc.property(damaged(KIWIPETE, 'p|P|k|N|/| |1|8|-|e3|=|"|99999999999'), holds), runs(200));
});

test('a move in SAN is read alike in a record and on its own', () => {
  const position = 'r3k2r/1P1n1n2/8/2pP4/8/2N3N1/1B4p1/R3K2R w KQkq c6 0 1';
  const game = chess.start({ position });
  const moves = fc.constantFrom(...game.moves().map((move) => game.notate(move)));
  const holds = (move) => {
    const alone = game.preview(move, () => (game.pending.length > 0 ? undefined : game.position));
    const [{ plies, position: reached }] = replay(chess, `[FEN "${position}"] ${move}`);
    expect(plies === 1 ? reached : undefined).toBe(alone);
  };
  const words = moves
    .chain((move) => damaged(move, 'x|=|Q|N|b|e|4|8|-|O|+'))
    .filter((move) => /^[\w=+-]+$/.test(move));
  fc.assert(fc.property(words, holds), runs(200));
});

const saved = JSON.stringify({ ...play(chess.start({ seed: 1 }), 'e4 e5 Nf3').save(), sources: [] });

test.each([
  [
    'PGN',
    chess,
    '[Event "a"]\n1. e4 {b} d5 (1... e5 $1) 2. exd5 c5 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q *\n[Event "c"]\n1. d4 1-0',
    '{|}|(|)|[|]|"|\\|;|\n%| |*|Nf3|O-O|...',
  ],
  [
    'SGF',
    go,
    '(;SZ[5]AB[aa:ab]C[\\]];W[ba];B[];W[](;B[cc];AE[aa];W[bb])(;B[dd]))(;SZ[5];B[aa])',
    '(|)|[|]|;|\\|:|B[|AW[aa]|tt|PL[W]|HA[2]|a',
  ],
  ['save', chess, saved, '"|[|]|{|}|,|null|-1|1e9|e4|__proto__'],
])(
  'a damaged %s gets messages, and plays alike with and without a history',
  (format, program, text, signs) => {
    const holds = (each) => {
      const games = unlessRefused(() => replay(program, each)) ?? [];
      for (const { game, plies, position, result, error } of games) {
        const opened = new Replayer(program, each).open(game);
        expect(opened.replayed).toMatchObject({ plies, position, result, error });
        if (!opened.game) continue;
        const again = writeRecord(opened.game, format.toLowerCase());
        if (error !== null) continue;
        expect(replay(program, again)).toMatchObject([{ plies, position, result, error }]);
      }
    };
    fc.assert(fc.property(damaged(text, signs), holds), runs(50));
  },
);
