import { describe, expect, test } from 'vitest';
import { PlayoutError } from '../../index.ts';
import { load, play, source } from './programs.ts';

const ticTacToe = load('tic-tac-toe');
const after = (moves) => play(ticTacToe.start(), moves);

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
const hasLine = (letters, allowed) =>
  LINES.some((line) => line.split('').every((at) => allowed.includes(letters[at])));
const winnerIn = (letters) => ['X', 'O'].find((mark) => hasLine(letters, mark));
const outcomeOf = ({ result }) => result && (result.winner ?? 'draw');

/** Every reachable position, with its outcome and the number of games that go on from it to each. */
function explore(game, found = new Map()) {
  const { position } = game;
  if (found.has(position)) return found;
  const outcome = outcomeOf(game);
  const games = { X: 0, O: 0, draw: 0, ...(outcome && { [outcome]: 1 }) };
  for (const move of game.moves()) {
    game.play(move);
    const next = explore(game, found).get(game.position).games;
    for (const key of Object.keys(games)) games[key] += next[key];
    game.undo();
  }
  return found.set(position, { outcome, games });
}

describe('the published counts', () => {
  test('games, wins by side, positions and final positions', () => {
    const found = explore(ticTacToe.start());
    expect(found.get('BBBBBBBBB').games).toEqual({ X: 131184, O: 77904, draw: 46080 });
    expect(found.size).toBe(5478);
    expect([...found.values()].filter(({ outcome }) => outcome)).toHaveLength(958);

    // Of all the ways to write nine letters, just these are accepted, and each shows its result.
    const accepted = new Map();
    for (let code = 0; code < 3 ** 9; code++) {
      const position = code
        .toString(3)
        .padStart(9, '0')
        .replace(/./g, (digit) => 'BXO'[digit]);
      try {
        accepted.set(position, outcomeOf(ticTacToe.start({ position })));
      } catch (error) {
        if (!(error instanceof PlayoutError)) throw error;
      }
    }
    expect(Object.fromEntries(accepted)).toEqual(
      Object.fromEntries([...found].map(([position, { outcome }]) => [position, outcome])),
    );
  }, 60_000);

  test('perft', () => {
    const counts = [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872];
    const game = ticTacToe.start();
    expect(counts.map((_, depth) => game.perft(depth + 1))).toEqual(counts);
  });
});

test('a refused move leaves no trace', () => {
  const game = after('b2');
  const before = structuredClone([game.state, game.history]);
  expect(game.play('b2').refusal.rule).toBe('Offer');
  expect([game.turn, game.state, game.history]).toEqual(['O', ...before]);
});

test.each([
  ['', "X's turn"],
  ['b2', "O's turn"],
  ['a1 a2 b1 b2 c1', 'Game Over: X won'],
  ['a1 a2 b1 b2 c3 c2', 'Game Over: O won'],
  ['b2 a3 a2 c2 b3 b1 c3 a1 c1', 'Game Over: Draw!'],
])('after "%s" the status is %s', (moves, status) => {
  expect(after(moves).view().status).toBe(status);
});

test('marks are numbered by move, through undo and redo', () => {
  const game = after('b2 A1 c3');
  const numbers = () =>
    game.view().board.squares.flatMap(({ name, moveNumber }) => (moveNumber ? `${name}:${moveNumber}` : []));
  game.undo();
  expect(numbers()).toEqual(['a1:2', 'b2:1']);
  game.redo();
  expect(numbers()).toEqual(['a1:2', 'b2:1', 'c3:3']);
});

describe('the nine letters', () => {
  test.each(['OBOXBBXBB', '[OBOXBBXBB]', 'oboxbbxbb', ' [OBO XBB XBB]\r\n'])(
    '%j runs by row from the top',
    (position) => {
      const game = ticTacToe.start({ position });
      expect([game.position, game.turn]).toEqual(['OBOXBBXBB', 'X']);
      expect(['a3', 'c3', 'a1', 'c1'].map((square) => game.get(square, 'mark'))).toEqual([
        'O',
        'O',
        'X',
        null,
      ]);
    },
  );

  test.each([
    ['XO', /9 letters.*has 2/],
    ['XOBBBBBBZ', /has "Z"/],
    ['XXBBBBBBB', /2 X and 0 O/],
    ['OBBBBBBBB', /0 X and 1 O/],
    ['XXXOOBOBB', /after X had won/],
  ])('%s is refused', (position, cause) => {
    expect(() => ticTacToe.start({ position })).toThrow(cause);
  });
});

test('the early draw comes just when every line holds both marks', () => {
  const found = explore(
    load('tic-tac-toe', { add: [source('tic-tac-toe/variants/early-draw.lsc')] }).start(),
  );
  const expected = (letters) =>
    winnerIn(letters) ?? (hasLine(letters, 'XB') || hasLine(letters, 'OB') ? null : 'draw');
  expect([...found].filter(([letters, { outcome }]) => outcome !== expected(letters))).toEqual([]);
  expect([...found].some(([letters, { outcome }]) => outcome === 'draw' && letters.includes('B'))).toBe(true);
}, 60_000);
