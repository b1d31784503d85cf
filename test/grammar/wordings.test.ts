import { describe, expect, test } from 'vitest';
import { compile, restore } from '../../index.ts';
import { answer, errorsOf, OPTIMISATION_SETS, programOf, start } from '../support/programs.ts';

const BOARD = `
The board is a grid of 4 by 4 Squares.
The players are White and Black.
The pieces are stone and king.
A player has a score, which is a number.
The game starts from this diagram:
    s . . k
    . s . .
    . S s .
    S . . K
When the player moves from a Square S to a Square T, the piece on S moves to T and the turn passes.
`;
const STEP = 'The player may move their piece to any Square next to it.';

const movesOf = (game) =>
  game
    .moves()
    .map(({ events }) => events.map(({ squares }) => squares.join('')).join(' '))
    .sort();

describe('where a piece may go', () => {
  test.each([
    ['their king to an adjacent Square', 'd1c1 d1c2 d1d2'],
    ['their king to a neighbouring empty Square', 'd1c1 d1d2'],
    ['their stone onto an enemy stone', 'a1a4 a1b3 a1c2 b2a4 b2b3 b2c2'],
    ['their king to a friendly stone', 'd1a1 d1b2'],
    ['their king to any empty Square within 2 steps of it', 'd1b1 d1c1 d1c3 d1d2 d1d3'],
    ['their king to any empty Square at a distance of 2 from it', 'd1b1 d1c3 d1d3'],
    ['their king to any empty Square in the same row as it', 'd1b1 d1c1'],
    ['their king to any empty Square next to it except c1', 'd1d2'],
    ['their king to any empty Square not next to it', 'd1a2 d1a3 d1b1 d1b4 d1c3 d1c4 d1d3'],
    ['their king to any empty Square 1 or 2 steps orthogonally from it', 'd1b1 d1c1 d1d2 d1d3'],
    ['their king one Square diagonally', 'd1c2'],
    ['their stone to any empty Square 2 steps from it over an enemy stone', 'b2b4 b2d2'],
    ["their stone to any empty Square 2 steps from it over an opponent's stone", 'b2b4 b2d2'],
  ])('%s', (wording, moves) => {
    expect(movesOf(start(`${BOARD}The player may move ${wording}.`)).join(' ')).toBe(moves);
  });

  test.each([
    ['The player cannot capture their own pieces.', 'a1b2 b2a1'],
    ['The player cannot move to a friendly piece.', 'a1b2 b2a1'],
    ['A stone cannot be captured.', 'a1b2 b2a1 b2b3 b2c2 d1c2'],
  ])('%s', (rule, lost) => {
    const left = movesOf(start(`${BOARD}${STEP} ${rule}`));
    const all = movesOf(start(`${BOARD}${STEP}`));
    expect(all.filter((move) => !left.includes(move)).join(' ')).toBe(lost);
  });
});

describe('after White takes the stone on c2', () => {
  test.each([
    ['When the player captures a stone, the player wins the game.', 'White'],
    ['When a stone is captured, the game ends in a tie.', 'draw'],
    ['When a stone is captured, the player with the most pieces wins.', 'none'],
    ['When a stone is captured, the player with the fewest stones loses.', 'none'],
    [
      "When a stone is captured, its owner's score increases, and the player with the highest score wins.",
      'Black',
    ],
    ['When the turn passes, if neither player has 3 stones, the game is drawn.', 'draw'],
    ['When the turn passes, if neither player can move, the game is drawn.', 'none'],
    [
      'When a stone is captured, the player gets another turn. When the turn passes, the player wins.',
      'White',
    ],
    ['When the turn passes, if Black has more stones than White, Black wins.', 'none'],
    ['When the turn passes, if neither White nor Black has 3 stones, the game is a draw.', 'draw'],
  ])('%s', (rule, result) => {
    const game = start(`${BOARD}${STEP} ${rule}`);
    expect(game.play('White moves from b2 to c2').ok).toBe(true);
    expect(game.result?.winner ?? (game.result ? 'draw' : 'none')).toBe(result);
  });

  test.each([
    ["Black's stone is captured", true],
    ['a stone is captured on c2', true],
    ["White's stone moves to c2", true],
    ["White's stone moves from b2 to c2", true],
    ["White's stone cannot be captured", true],
    ["White's stone is captured", false],
    ["Black's king is captured", false],
    ["White's stone moves from a1 to c2", false],
    ["Black's stone cannot be captured", false],
  ])('an example says that %s: %s', (step, passed) => {
    const program = programOf(`${BOARD}${STEP} For example, White moves from b2 to c2, ${step}.`);
    expect(program.test()).toMatchObject([{ passed }]);
  });

  test.each([
    ['Kings', 'Corner', true],
    ['Corner', 'Corner', false],
    ['Kings', 'Kings', false],
  ])('an example goes on after "because of %s", to "because of %s": %s', (first, second, passed) => {
    const program = programOf(`${BOARD}${STEP}
      Kings: the player cannot move from d1.
      Corner: the player cannot move from a4.
      For example, White cannot move from d1 to d2 because of ${first}, White moves from b2 to c2,
        and then Black cannot move from a4 to a3 because of ${second}.`);
    expect(program.test()).toMatchObject([{ passed }]);
  });
});

describe('a further step that the player may take or leave', () => {
  const HOPS = `
    The board is a grid of 7 by 1 Squares.
    The players are White and Black.
    The only piece is the stone.
    The game starts from this diagram:
        S s . s . . .
    Hop: the player may hop their stone to any empty Square 2 steps from it over an enemy stone.
    Hopped: when the player hops from a Square S to a Square T, the piece between S and T is captured,
      the piece on S moves to T, and then the player may hop again from T.
    Stopped: when the player stops, the turn passes.`;

  test.each(OPTIMISATION_SETS)('is offered beside stopping, with %o', (options) => {
    const game = start(HOPS, { optimisations: options });
    expect(
      game
        .moves()
        .map(({ text }) => text)
        .sort(),
    ).toEqual([
      'White hops from a1 to c1, and then White hops from c1 to e1',
      'White hops from a1 to c1, and then White stops',
    ]);
    expect(game.perft(1)).toBe(2);
  });

  test('ends by itself when there is no step left', () => {
    const game = start(HOPS);
    game.play('White hops from a1 to c1, and then White hops from c1 to e1');
    expect([game.turn, game.pending]).toEqual(['Black', []]);
    const loaded = restore(game.save());
    expect([loaded.turn, loaded.history.length, loaded.undo(), loaded.turn]).toEqual([
      'Black',
      1,
      true,
      'White',
    ]);
  });

  test('can be played an event at a time', () => {
    const game = start(HOPS);
    answer(game, 'White hops from a1 to c1');
    expect(game.turn).toBe('White');
    expect(answer(game, 'White stops')).toEqual(['the turn passes to Black']);
    expect(game.holds("d1 holds Black's stone")).toBe(true);
  });
});

describe('without a board', () => {
  const CARDS = `
    The Cards are x1, x2 and x3.
    A Card has a rank, which is a number from 0 to 3.
    A Card has a suit, which is either red or black.
    The game has a lead, which is a Card or nothing.
    Initially x1's rank is 2 and x2's suit is black.
    A Card C beats a Card D if C's rank is higher than D's rank.
    The gap from a Card C to a Card D is C's rank minus D's rank.
    When the user plays any Card A, if there is no lead, the lead changes to A.
    When the user raises any Card C, C's rank increases by 2.
    When the user compares any Card A with any Card Q, if A beats Q, the bell rings.`;

  test.each([
    ['there is a lead', true],
    ["the lead's rank is 2", true],
    ['x1 beats x2', true],
    ['the gap from x1 to x3 is 2', true],
    ['x3 has the same suit as the lead', true],
    ['x2 has the same suit as the lead', false],
  ])('after x1 is led, %s: %s', (question, holds) => {
    const game = start(CARDS);
    game.play('the user plays x1');
    expect(game.holds(question)).toBe(holds);
  });

  test('a number stays in its range', () => {
    const game = start(CARDS);
    expect(game.play('the user raises x2').ok).toBe(true);
    expect(game.play('the user raises x2')).toMatchObject({ ok: false, refusal: { kind: 'undefined' } });
    expect(game.get('x2', 'rank')).toBe(2);
  });

  test('labels and verbs of definitions become no objects or classes', () => {
    const names = compile(CARDS).program.model.classes.map(({ name }) => name);
    expect(names.filter((name) => /^(?:C|D|beats|lead)$/.test(name))).toEqual([]);
  });

  test('a verb that names a declared state brings that state about', () => {
    const game = start('The door is either closed or open. When the user knocks, the door opens.');
    game.play('the user knocks');
    expect(game.holds('the door is open')).toBe(true);
  });
});

test.each([
  ['When a stone is captured, the player loses a point.', 'ends the whole game'],
  ['When a stone is captured, the opponent is eliminated.', '"eliminated" does nothing'],
  ['When the user presses plus, the turn passes.', 'put it in quotes'],
  ['When the turn passes, if neither king can fly, the game is drawn.', /^(?!.*Did you mean "pass")/],
])('%s is refused with advice', (rule, advice) => {
  expect(errorsOf(`${BOARD}${STEP} ${rule}`)[0].message).toMatch(advice);
});
