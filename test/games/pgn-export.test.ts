import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { Replayer, writeRecord } from '../../games/index.ts';
import { recordText } from '../../games/records/bytes.ts';
import { load, play } from './programs.ts';
import { bothWays, opened, replay } from './records.ts';

const chess = load('chess');
const exported = (text) => writeRecord(opened(chess, text), 'pgn');
const movetext = (text) => text.split('\n\n')[1].replaceAll('\n', ' ');
const TAGS = `[Event "The \\"Open\\""]
[Site "Oslo"]
[Date "1999.12.31"]
[Round "4"]
[White "Núñez"]
[Black "Berg"]
[Result "0-1"]
[WhiteElo "2100"]
[Termination "time forfeit"]
`;
const MOVES = '{Start} 1. d4! $1 {solid} 1... d5 (1... Nf6 2. c4 (2. Bg5 {sharp})) (1... f5) 2. c4?! e6 0-1';
const FULL = `${TAGS}\n${MOVES}\n`;

describe("a record's result", () => {
  test.each([
    ['1. d4 d5 0-1', { winner: 'Black', rule: 'Record' }],
    ['[Result "1/2-1/2"]\n1. d4 d5', { draw: true, rule: 'Record' }],
    ['1. d4 d5 { White resigns. } 0-1', { winner: 'Black', rule: 'Resignation' }],
    ['1. d4 {White resigns} d5 0-1', { winner: 'Black', rule: 'Record' }],
    ['1. d4 d5 {Black resigns} 0-1', { winner: 'Black', rule: 'Record' }],
    [`${'Nc3 Nc6 Nb1 Nb8 '.repeat(2)} {White claims a draw} 1/2-1/2`, { draw: true, rule: 'Claim' }],
    ['1. g4 e6 2. f3 Qh4# 0-1', { winner: 'Black', rule: 'Checkmate' }],
    ['1. d4 d5 *', null],
  ])('of %j stands, and comes back from an export', (text, result) => {
    for (const game of [...bothWays(chess, text), ...bothWays(chess, exported(text))])
      expect(game).toMatchObject({ result, remarks: [], error: null });
    expect(opened(chess, text).result).toEqual(result);
  });

  test('stands against the rules too, with a remark', () => {
    for (const game of bothWays(chess, '1. g4 e6 2. f3 Qh4# 1-0'))
      expect(game).toMatchObject({
        result: { winner: 'White' },
        ruled: { winner: 'Black' },
        recorded: '1-0',
        remarks: [expect.stringContaining('Black wins by Checkmate')],
      });
  });

  test('is not given to a game that stopped short', () => {
    expect(replay(chess, '1. d4 Kd7 1-0')).toMatchObject([{ result: null, recorded: '1-0' }]);
  });
});

describe('import and then export', () => {
  test('keep the tags, the result, comments, glyphs and variations', () => {
    const text = exported(FULL);
    expect(text.startsWith(TAGS)).toBe(true);
    expect(movetext(text)).toBe(MOVES);
    expect(exported(text)).toBe(text);
  });

  test('keep them by way of a save', () => {
    expect(exported(writeRecord(opened(chess, FULL), 'save'))).toBe(exported(FULL));
  });

  test('keep comments of every kind, each with its own game', () => {
    const text =
      '1. c4 ; English\nc5 [%clk 0:01:00] ;a }\n2. g3 1-0 {first}\n1-0\n\n[Event "b"]\n1. b3 *\n{last}';
    const games = [...new Replayer(chess, text).openAll()].map(({ game }) => writeRecord(game, 'pgn'));
    expect(games.map(movetext)).toEqual([
      '1. c4 {English} 1... c5 {[%clk 0:01:00]} ;a }  2. g3 {first} 1-0',
      '1. b3 {last} *',
    ]);
  });

  test('make the moves that the game has left a variation', () => {
    const game = opened(chess, FULL);
    while (game.history.length > 2) game.undo();
    expect(movetext(writeRecord(game, 'pgn'))).toMatch(
      /\(1\.\.\. f5\) \(1\.\.\. d5 2\. c4\?! e6 \{0-1\}\) \*$/,
    );
    const text = writeRecord(play(game, 'Bf4 c5'), 'pgn');
    expect(movetext(text)).toMatch(/\(1\.\.\. f5\) 2\. Bf4 \(2\. c4\?! e6 \{0-1\}\) 2\.\.\. c5 \*$/);
    expect(text).toMatch(/\[Result "\*"\]\n\[WhiteElo "2100"\]\n\n/);
    const oracle = new Chess();
    oracle.loadPgn(movetext(text));
    expect(oracle.fen()).toBe(game.position);
  });

  test.each([
    ['1. d4 Kd7 {odd} 2. c4 1-0', '{The record goes on: 1... Kd7 (odd) 2. c4} 1. d4 1-0'],
    ['1. d4 ) d5 *', '{The record goes on: 1... ) d5} 1. d4 *'],
  ])('keep what could not be played of %j', (text, written) => {
    expect(movetext(exported(text))).toBe(written);
  });
});

describe('PGN as programs and people write it', () => {
  test.each([
    ['1. c4 c5 0 - 1\n\n1. b3 b6 1/2 - 1/2\n1. a3 a6 1 – 0', ['0-1', '1/2-1/2', '1-0']],
    ['1. c4 c5\n\n1. b3 b6\n1. a3 a6 0.5-0.5', [null, null, '1/2-1/2']],
  ])('%j is three games', (text, results) => {
    expect(replay(chess, text)).toMatchObject(
      results.map((recorded) => ({ plies: 2, recorded, error: null })),
    );
  });

  test.each(['e1a1 e8h8', 'e1-a1 00', '000 O-O'])('%s castles both sides', (moves) => {
    for (const game of bothWays(chess, `[FEN "4k2r/8/8/8/8/8/8/R3K3 w Qk - 0 1"] ${moves}`))
      expect(game).toMatchObject({ position: '5rk1/8/8/8/8/8/8/2KR4 w - - 2 2', error: null });
  });

  test('rights that the pieces rule out are left out, with a remark', () => {
    for (const game of bothWays(chess, '[FEN "r3k3/8/8/8/8/8/8/3K3R b KQkq e3 0 1"] Ra7')) {
      expect(game).toMatchObject({ plies: 1, error: null });
      expect(game.remarks).toEqual([expect.stringContaining('read as q.'), expect.stringContaining('e3')]);
    }
  });

  test('a false sign gets a remark, and a true one none', () => {
    for (const game of bothWays(
      chess,
      '1. e4 a6 2. e5 f5+ 3. exf6 Nxc6 4. f7# Kxf7 5. Qh5+ g6 6. Qf3+ Nf6+-',
    ))
      expect(game.remarks).toEqual([
        '2...f5+ gives no check.',
        '3...Nxc6 captures nothing.',
        '4.f7# is not mate.',
      ]);
  });

  test('no move is lost in silence', () => {
    expect(replay(chess, '1. c4 {good c5 2. g3 {slow} g6')[0].remarks).toEqual([
      expect.stringContaining('moves are lost'),
    ]);
    expect(replay(chess, '1. ♘ f3')[0].error).toContain('not a move');
  });

  test('bytes that are not UTF-8 are Latin-1', () => {
    expect(exported(recordText(Buffer.from(FULL, 'latin1')))).toBe(exported(FULL));
  });
});
