import wgo from 'wgo';
import { describe, expect, test } from 'vitest';
import { RECORD_LIMITS, writeRecord } from '../../games/index.ts';
import { recordText } from '../../games/records/bytes.ts';
import { load, picker, play } from './programs.ts';
import { bothWays, opened, replay, wander } from './records.ts';

const go = load('go', { settings: { size: 9 } });
const GOOD = '(;GM[1]FF[4]SZ[9]PB[One]PW[Two];B[ia];W[ai];B[];W[ee])\n';
const stones = (position) => position.match(/\w+=\w+(?=:stone)/g).sort();

describe('the notation of Go', () => {
  test('reads and writes points and passes', () => {
    const game = play(go.start(), 'd4 J9 PASS');
    expect(stones(game.position)).toEqual(['d4=Black', 'j9=White']);
    expect(game.moves().map((move) => game.notate(move))).toEqual(expect.arrayContaining(['a1', 'pass']));
    expect(game.explain('b e5').rule).toBe('PlayInTurn');
    expect(game.explain('i5').message).toBe('The board has no i5. Its columns skip I.');
    expect(game.play('White places a stone on e5').ok).toBe(true);
  });
});

describe('SGF as it is written', () => {
  test.each([
    `\uFEFF${GOOD.replaceAll(';', '\r\n; ')}`,
    `From: a mail (with brackets)\n\n${GOOD}\n-- the end`,
    GOOD.toLowerCase(),
    GOOD.toUpperCase(),
    '(;SiZe[9:9]KM[]C[a \\] and (;B[aa\\]) \\\\];Black[ia] ;W\n[ai];B[tt];W[ee]TB[aa][bb])',
    '(;SZ[9](;B[ia](;W[ai];B[](;W[ee])(;W[ff]))(;W[bb];B[cc]))(;B[aa]AB[zz]))',
  ])('%j is one game', (text) => {
    const games = replay(go, text);
    expect(games).toMatchObject([{ plies: 4, error: null, remarks: [] }]);
    expect(stones(games[0].position)).toEqual(['a1=White', 'e5=White', 'j9=Black']);
  });

  test('each game has its own size and komi', () => {
    const games = replay(go, '(;SZ[5]KM[25.5];B[cc];W[];B[])(;SZ[5]KM[24,5];B[cc];W[];B[])(;B[ss])');
    expect(games.map(({ result }) => result?.winner)).toEqual(['White', 'Black', undefined]);
    expect(stones(games[2].position)).toEqual(['t1=Black']);
  });

  test.each([
    ['(;SZ[9]HA[2]AB[gc][cg];W[ee])', 1],
    ['(;SZ[9]HA[2];AB[gc]AB[cg];W[ee])', 1],
    ['(;SZ[9]HA[2];W[ee])', 1],
    ['(;SZ[9]HA[2];B[gc];B[cg];W[ee])', 3],
    ['(;SZ[9]AB[gc:gd][cg]AW[ee];AE[gd])', 0],
    ['(;SZ[9];B[gc];W[aa];AE[aa]AB[cg];W[ee])', 3],
  ])('%s sets up its stones', (text, plies) => {
    const [game] = replay(go, text);
    expect(game).toMatchObject({ plies, error: null });
    expect(stones(game.position)).toEqual(['c3=Black', 'e5=White', 'g7=Black']);
    expect(opened(go, text).turn).toBe('Black');
  });

  test('play may go on after two passes', () => {
    const text = '(;SZ[9];B[aa];W[];B[];W[bb];B[cc])';
    for (const game of bothWays(go, text))
      expect(game).toMatchObject({
        plies: 5,
        error: null,
        remarks: [expect.stringContaining('after ply 3')],
      });
  });

  test('without Turns, a colour may move twice', () => {
    const free = load('go', { without: ['Turns'] });
    expect(replay(free, '(;SZ[9];B[aa];B[bb];W[cc];W[dd])')).toMatchObject([{ plies: 4, error: null }]);
  });

  test('a letter whose second byte is a backslash escapes nothing', () => {
    const bytes = Buffer.from('(;CA[Shift_JIS]SZ[9]PB[\x95\x5c];B[aa])', 'latin1');
    expect(replay(go, recordText(bytes))).toMatchObject([{ title: '表 - ?', plies: 1 }]);
  });
});

describe('a bad game', () => {
  test.each([
    ['(;SZ[9];B[aa];W[aa])', 1, /move 2, W a9, is refused by /],
    ['(;SZ[9];B[ah];W[ai];B[bi];W[ai])', 3, /move 4, W a1, is refused by Suicide/],
    ['(;SZ[9]AB[ab][ba]AW[bb][ca];W[aa];B[ba])', 1, /move 2, B b9, is refused by SimpleKo/],
    ['(;SZ[9];B[aa];B[bb])', 1, /move 2, B b8, is refused by PlayInTurn/],
    ['(;SZ[9];B[aa];W[jj])', 1, /"W\[jj\]" is no point of a 9 by 9 board/],
    ['(;SZ[9:13];B[aa])', 0, /SZ\[9:13\]/],
    ['(;SZ[9]KM[six];B[aa])', 0, /KM\[six\]/],
    ['(;GM[2]SZ[8];B[aa])', 0, /another game than Go/],
    ['(;SZ[9];B[aa]?;W[bb])', 1, /"\?" cannot stand outside/],
    ['(;SZ[9];B[aa];W[bb]', 2, /cut short/],
    ['(;SZ[9];B[aa];W[b', 1, /cut short/],
    ['(;SZ[9];B[aa]C[well pla', 1, /cut short/],
    [`(;SZ[9]${'('.repeat(RECORD_LIMITS.nesting)}`, 0, /nested more than 100,000 deep/],
  ])('%# is named with its cause, and the others play', (bad, plies, cause) => {
    const games = replay(go, `${GOOD}${bad}\n${GOOD}`);
    expect(games.map((game) => game.plies)).toEqual([4, plies, 4]);
    expect(games.map(({ error }) => error)).toEqual([null, expect.stringMatching(cause), null]);
  });
});

describe('SGF that is written', () => {
  test('has the settings, the handicap and the result', () => {
    const game = play(load('go', { settings: { size: 9, komi: 0.5, handicap: 2 } }).start(), 'j1 pass pass');
    expect(writeRecord(game, 'sgf')).toBe(
      '(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[0.5]RE[B+0.5]HA[2]AB[cg][gc]PL[W]\n;W[ii];B[];W[])\n',
    );
  });

  test.each([1, 2, 3])('random game %i is read back, here and by wgo', (seed) => {
    const game = wander(go.start(), picker(seed), 120);
    const text = writeRecord(game, 'sgf');
    expect(replay(go, text)).toMatchObject([{ plies: game.history.length, position: game.position }]);
    const oracle = new wgo.Game(9, wgo.CHINESE_RULES);
    for (const { B, W } of new wgo.SGFParser(text).parseCollection()[0].sequence.slice(1)) {
      const [point] = B ?? W;
      if (point) oracle.play(point.charCodeAt(0) - 97, point.charCodeAt(1) - 97);
      else oracle.pass();
    }
    const theirs = Array.from({ length: 81 }, (_, at) => [at % 9, Math.floor(at / 9)])
      .filter(([x, y]) => oracle.getStone(x, y))
      .map(
        ([x, y]) => `${'abcdefghj'[x]}${9 - y}=${oracle.getStone(x, y) === wgo.Color.B ? 'Black' : 'White'}`,
      );
    expect(stones(game.position)).toEqual(theirs.sort());
  });
});
