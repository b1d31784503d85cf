import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { playout } from './playout.ts';

test.each([
  ['0', '1\n'],
  ['9', '127872\n'],
])('prints the count alone at depth %s', (depth, count) => {
  expect(playout(['perft', 'tic-tac-toe', '--depth', depth]).stdout).toBe(count);
});

test('--divide agrees with chess.js move by move, and ends with the total', () => {
  const fen = 'rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8';
  const { stdout } = playout([
    'perft',
    'chess',
    '--without',
    'Draws',
    '--position',
    fen,
    '--depth',
    '3',
    '--divide',
  ]);
  const lines = stdout.trimEnd().split('\n');
  const expected = new Chess(fen)
    .moves({ verbose: true })
    .map(({ san, after }) => `${san}: ${new Chess(after).perft(2)}`);
  expect(lines.pop()).toBe('62379');
  expect(lines.sort()).toEqual(expected.sort());
});

test('--json gives the depth and the count', () => {
  expect(playout(['perft', 'chess', '--depth', '2', '--json']).json()).toEqual({ depth: 2, count: 400 });
});
