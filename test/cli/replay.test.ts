import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BEGGING, ROLLING } from '../support/first-edition.ts';
import { folderOf, playout, ROOT } from './playout.ts';

const MATE = 'rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3';
const GAMES =
  '[White "A\x1b[2J"]\r\n1. e4 e4 *\r\n\r\n[White "B"]\r\n[Black "C"]\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n';

test('every game is reported, and a bad one is named on standard error', () => {
  const { status, stdout, stderr } = playout(['replay', 'chess', 'a.pgn'], '', folderOf({ 'a.pgn': GAMES }));
  expect(status).toBe(1);
  expect(stdout).toContain(
    `2. B - C: 4 plies, Black wins by Checkmate\n   ${MATE}\n2 games, 5 plies, 1 with an error\n`,
  );
  expect(stderr).toMatch(/^a\.pgn:1 error: Game 1 \(A\uFFFD\[2J - \?\): 1\.\.\.e4 is refused by /);
});

test('--json gives a list, also for rules that are named by their file', () => {
  const rules = join(ROOT, 'games/chess/chess.lsc');
  expect(
    playout(['replay', rules, 'a.txt', '--json'], '', folderOf({ 'a.txt': GAMES })).json(),
  ).toMatchObject([
    { game: 1, plies: 1, error: expect.stringContaining('1...e4') },
    { game: 2, plies: 4, position: MATE, error: null },
  ]);
});

test('a remark is no fault', () => {
  const folder = folderOf({ 'a.sgf': '(;SZ[5]KM[0];B[];W[];B[aa])' });
  const { status, stderr } = playout(['replay', 'go', 'a.sgf', '--set', 'komi=3'], '', folder);
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /remark: Game 1: The komi is the record's 0, not 3\.\n.*after ply 2, but the record goes on/,
  );
});

test('a file that is missing or too large is refused', () => {
  const folder = folderOf({ 'large.pgn': '' });
  truncateSync(join(folder, 'large.pgn'), 251 * 2 ** 20);
  for (const [file, cause] of [
    ['large.pgn', 'at most 250 MB'],
    ['none.pgn', 'Cannot read "none.pgn"'],
  ])
    expect(playout(['replay', 'chess', file], '', folder)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
});

test('--export writes every game again, and passes a bad one on as it is', () => {
  const text = '[White "A"]\n[ECO "A10"]\n1.c4 {flank} (1.d4) 1-0\n\n[White "B"]\n1. e4 e4 2. d4 *\n';
  const { status, stdout } = playout(
    ['replay', 'chess', 'a.pgn', '--export', 'pgn'],
    '',
    folderOf({ 'a.pgn': text }),
  );
  expect(status).toBe(1);
  expect(stdout).toContain(
    '[Result "1-0"]\n[ECO "A10"]\n\n1. c4 {flank} (1.d4) 1-0\n\n[White "B"]\n1. e4 e4 2. d4 *\n',
  );
});

test.each([
  [BEGGING, 3],
  [ROLLING, 1],
])('a save of version 1 is played though its rules now have an error: %#', (save, plies) => {
  const folder = folderOf({
    'a.lsc': save.sources[0].text,
    'b.lsc': 'When when.',
    'a.json': JSON.stringify(save),
  });
  const replayed = playout(['replay', 'a.lsc', 'a.json', '--json'], '', folder);
  expect([replayed.status, replayed.json()]).toMatchObject([0, [{ plies, error: null }]]);
  expect(playout(['replay', 'b.lsc', 'a.json'], '', folder).stderr).toContain('The rules have errors');
});
