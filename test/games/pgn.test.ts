import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { RECORD_LIMITS, writeRecord } from '../../games/index.ts';
import { KIWIPETE, START } from './chess-positions.ts';
import { load, picker, play, source } from './programs.ts';
import { bothWays, replay, wander } from './records.ts';

const chess = load('chess');
const CASTLED = 'r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4';
const MOVES = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O';
const GOOD = `[Event "Good"]\n[White "One"]\n[Black "Two"]\n\n${MOVES} {fine} 1-0\n\n`;
const SHUFFLE = 'Nf3 Nf6 Ng1 Ng8 ';

describe('PGN as it is written', () => {
  test.each([
    '{note} 1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 +/= *',
    `\uFEFF${GOOD.replaceAll('\n', '\r\n')}\x1a`,
    GOOD.replaceAll('\n', '\r'),
    GOOD.replaceAll(' ', '\u00a0'),
    GOOD.replace(/"(\w+)"/g, '“$1”'),
    GOOD.toUpperCase(),
    `[Event "The "Open" [A]"][Site "C:\\"]\n${MOVES} ½–½ 1/2-1/2 {the end}`,
    `% [Event "no"]\n1. e4 ; 1. d4 {\ne5 {a ( b ; c} 2. Nf3 (2. f4 {)} exf4 (2... d5 1-0) 3. Z0) 2... Nc6 3. Bc4 Bc5 4. O-O`,
    `1. e4 {as in\n\n[Event "Earlier"]\n} e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O`,
    '1 e4$1 1. ... e5!? 2. ♘f3± …♞c6 $14 3. Bc4+- N Bc5 [%clk 0:01:00] [#] ∞ 4.\nO–O=*',
    'e2e4 e7-e5 Ng1-f3 b8c6 Bf1c4 f8c5 e1g1',
  ])('%j is one game', (text) => {
    expect(replay(chess, text)).toMatchObject([{ game: 1, plies: 7, position: CASTLED, error: null }]);
  });

  test('games need neither tags, nor a result, nor moves', () => {
    const text = '1. e4 * 1. d4 d5 0-1\n[Event "a"]\n1. c4\n[Event "b"]\n\n[Event "c"]\n*';
    expect(replay(chess, text).map(({ plies, line }) => [plies, line])).toEqual([
      [1, 1],
      [2, 1],
      [1, 2],
      [0, 4],
      [0, 6],
    ]);
  });

  test.each([
    ['4k3/8/8/8/8/8/p7/4K3 b - - 7 40', '40... a1=Q+ 41. Ke2', '4k3/8/8/8/8/8/4K3/q7 b - - 1 41'],
    ['4k3/P6p/8/8/8/8/8/4K3 w - - 0 1', '1. a8(N) (1. a8=Q) Kd8', 'N2k4/7p/8/8/8/8/8/4K3 w - - 1 2'],
    ['4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2', '2. exd6 e.p. *', '4k3/8/3P4/8/8/8/8/4K3 b - - 0 2'],
    ['4r1k1/8/8/8/8/8/4N3/1N2K3 w - -', 'Nc3', '4r1k1/8/8/8/8/2N5/4N3/4K3 b - - 1 1'],
  ])('from %s, %s', (start, moves, position) => {
    expect(replay(chess, `[FEN "${start}"]\n${moves}`)).toMatchObject([{ position, error: null }]);
    expect(replay(chess, moves, { position: start })).toMatchObject([{ position, error: null }]);
  });
});

describe('a bad game', () => {
  test.each([
    ['1. e4 e5 2. Ke3 Ke7 *', 2, /2\.Ke3 is refused by KingMove/],
    ['1. e4 f5 2. Qh5+ Nf6 *', 3, /2\.\.\.Nf6 is refused by KingSafety/],
    ['1. e4 -- 2. d4 *', 1, /1\.\.\.-- is refused\. It is a null move/],
    ['1. e4 resigns *', 1, /1\.\.\.resigns is refused\. It is not a move/],
    ['1. d4 d5 2. Nf3 e6 3. Nd2 *', 4, /3\.Nd2 is refused\. .*ambiguous/],
    ['1. f3 e5 2. g4 Qh4# 3. a3 *', 4, /3\.a3 is refused by Checkmate/],
    ['[FEN "7k/P7/8/8/8/8/8/4K3 w - - 0 9"]\n9. a8 *', 0, /9\.a8 is refused.*not complete/],
    ['[FEN "8/8 w - -"]\n1. e4 *', 0, /Bad FEN/],
    ['[Site nowhere]\n1. e4 *', 0, /Line 8 has "\[Site nowhere\]"/],
    ['1. e4 { e5 *', 1, /comment that opens on line 8 is never closed/],
    ['1. e4 (1. d4 e5 *', 1, /variation is never closed/],
    ['1. e4 ) e5 *', 1, /"\)" on line 8 closes nothing/],
    [`1. e4 ${'('.repeat(RECORD_LIMITS.nesting + 1)}`, 1, /nested more than 100,000 deep/],
  ])('%# is named with its cause, and the others play', (bad, plies, cause) => {
    const games = replay(chess, `${GOOD}[White "Three"]\n${bad}\n\n${GOOD}`);
    expect(games.map((game) => game.plies)).toEqual([7, plies, 7]);
    expect(games.map(({ error }) => error)).toEqual([null, expect.stringMatching(cause), null]);
    expect(games[1].error).toMatch(/^Game 2 \(Three - \?\): /);
  });

  test('is refused by the rules that are given', () => {
    const hill = load('chess', { add: [{ file: 'no.lsc', text: 'Home: the player cannot move to c4.' }] });
    expect(replay(hill, MOVES)[0].refused).toMatchObject({ move: 'Bc4', rule: 'Home' });
  });
});

describe('a record that goes on past an ending', () => {
  test('plays to its end, with a remark for each ending', () => {
    for (const game of bothWays(chess, `${SHUFFLE.repeat(5)} f3 e5 g4 Qh4#`)) {
      expect(game).toMatchObject({ plies: 24, error: null, result: { winner: 'Black', rule: 'Checkmate' } });
      expect(game.remarks).toEqual(['Fivefold ends the game after ply 16, but the record goes on.']);
    }
  });

  test('may start at one', () => {
    for (const game of bothWays(chess, '[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 1"] Ke2 Ke7'))
      expect(game).toMatchObject({ plies: 2, remarks: [expect.stringContaining('InsufficientMaterial')] });
  });

  test('is still held to the other rules', () => {
    for (const game of bothWays(chess, `${SHUFFLE.repeat(4)} Ke2`))
      expect(game).toMatchObject({ refused: { rule: 'OwnPiece' }, remarks: [] });
    for (const game of bothWays(chess, 'f3 e5 g4 Qh4# a3'))
      expect(game).toMatchObject({
        refused: { rule: 'Checkmate' },
        remarks: [],
        result: { winner: 'Black' },
      });
  });

  test("may pass a variant's own ending", () => {
    const hill = load('chess', { add: [source('chess/variants/king-of-the-hill.lsc')] });
    for (const game of bothWays(hill, 'e3 a6 Ke2 a5 Kd3 a4 Kd4 a3 Kc3'))
      expect(game).toMatchObject({
        plies: 9,
        error: null,
        remarks: [expect.stringContaining('after ply 7')],
      });
  });

  test('may be 5,000 moves long', () => {
    const position = START.replace('0 1', '10000 5001');
    expect(replay(chess, SHUFFLE.repeat(2500))).toMatchObject([{ plies: 10_000, position, error: null }]);
  });
});

describe('PGN that is written', () => {
  test('has the seven tags, and an action as a comment', () => {
    const game = play(chess.start(), 'e4 f5 Qh5');
    game.play('Black resigns');
    const unknown = '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n';
    expect(writeRecord(game, 'pgn')).toBe(
      `${unknown}[Result "1-0"]\n\n1. e4 f5 2. Qh5+ {Black resigns} 1-0\n\n`,
    );
  });

  test.each([1, 2, 3, 4, 5, 6])('random game %i is read back, here and by chess.js', (seed) => {
    const position = [undefined, KIWIPETE, 'r3k3/1P4P1/8/8/8/8/1p4p1/4K2R b Kq - 3 17'][seed % 3];
    const game = wander(chess.start({ position }), picker(seed), 150);
    const text = writeRecord(game, 'pgn');
    const oracle = new Chess();
    oracle.loadPgn(text, { strict: true });
    expect(oracle.fen()).toBe(game.position);
    const end = { plies: game.history.length, position: game.position, result: game.result };
    expect(replay(chess, `${text}${oracle.pgn()}`)).toMatchObject([end, end]);
    expect(Math.max(...text.split('\n').map(({ length }) => length))).toBeLessThan(80);
  });
});
