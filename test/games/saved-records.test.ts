import { expect, test } from 'vitest';
import { writeRecord } from '../../games/index.ts';
import { load, play } from './programs.ts';
import { replay } from './records.ts';

const chess = load('chess');
const textOf = (game, more) => JSON.stringify({ ...game.save(), ...more });

test('a save plays with its own position and settings, whatever further fields it has', () => {
  const game = play(
    load('go', { settings: { size: 5 } }).start({ position: 'game.turn=White' }),
    'c3 pass pass',
  );
  expect(replay(load('go'), `\uFEFF${textOf(game, { match: { phase: 'over' } })}`)).toMatchObject([
    { game: 1, plies: 3, position: game.position, result: { winner: 'White' }, error: null, remarks: [] },
  ]);
});

test('a save is put to the rules that are given, not to those that it carries', () => {
  const stricter = load('chess', { add: [{ file: 'no.lsc', text: 'Home: the player cannot move to e5.' }] });
  const [game] = replay(stricter, writeRecord(play(chess.start(), 'e4 e5'), 'save'));
  expect(game).toMatchObject({ plies: 1, remarks: [expect.stringContaining('worded differently')] });
  expect(game.error).toMatch(/^Game 1: move 2, "Black moves from e7 to e5", is refused by Home/);
});

test('nothing follows a resignation', () => {
  const game = play(chess.start(), 'e4 e5');
  const [first, second] = game.save().moves;
  game.play('White resigns');
  const text = textOf(game, { moves: [first, game.save().moves[2], second] });
  expect(replay(chess, text)).toMatchObject([{ plies: 1, refused: { rule: 'Resignation' }, remarks: [] }]);
});

test.each([
  ['', /empty/],
  ['{"format": "playout", ', /not a saved game, which is JSON/],
  ['{"format": "other"}', /not a saved game that this version can open/],
  ['(;GM[1];B[aa])', /in SGF, which is for another game/],
  ['{ only a comment }', /no game in PGN/],
  ['\uFFFD\uFFFD[\0E\0', /UTF-16/],
])('%j is no record of chess', (text, cause) => {
  expect(() => replay(chess, text)).toThrow(cause);
});
