import { describe, expect, test } from 'vitest';
import { compile } from '../../index.ts';
import { OPTIMISATION_SETS, start } from '../support/programs.ts';
import { bundled } from '../../games/index.ts';

const offered = (game) => game.moves().map(({ text }) => text);
const warningsOf = (rules) => compile(rules).diagnostics.map(({ message }) => message);

const ROW = `The board is a grid of 5 by 1 Squares. The players are White and Black. The only piece is the man.`;
const ENDS = `${ROW} White starts with a man on a1. Black starts with a man on e1.`;

test.each([
  'a man from a Square S to any empty Square next to S',
  'a piece from a corner to any empty Square next to it',
])('a player moves only their own, with "%s"', (words) =>
  expect(offered(start(`${ENDS} A player may move ${words}.`))).toEqual(['White moves from a1 to b1']),
);

test('a ban on moving leaves placing alone', () => {
  const game = start(`${ROW} Each player has two men in hand.
    A player may place a man on any empty Square.
    The player may move their man to any empty Square next to it.
    A man may not move while the player has a man in hand.`);
  for (const move of ['White places a man on a1', 'Black places a man on e1']) game.play(move);
  expect(offered(game)).toEqual(['b1', 'c1', 'd1'].map((square) => `White places a man on ${square}`));
});

test('a drop of any kind can be played by its own text', () => {
  const game =
    start(`The board is a grid of 2 by 1 Squares. The players are Ann and Bob. The pieces are man and gun.
    Each player has one gun in hand. A player may drop any kind on any empty Square.`);
  expect(game.play(offered(game)[0]).ok).toBe(true);
  expect(game.get('a1', 'kind')).toBe('gun');
});

describe('the position that a move ends in', () => {
  const RULES = `${ENDS} A man moves one square sideways without capturing.
    Fresh: when the player moves, in the end the position must not have occurred before.`;

  test.each(OPTIMISATION_SETS)('has the next player to move (%#)', (optimisations) => {
    const game = start(RULES, { optimisations });
    for (const move of [
      'White moves from a1 to b1',
      'Black moves from e1 to d1',
      'White moves from b1 to a1',
    ])
      expect(game.play(move).ok).toBe(true);
    expect([offered(game), game.perft(1)]).toEqual([['Black moves from d1 to c1'], 1]);
    expect(game.play('Black moves from d1 to e1').refusal.rule).toBe('Fresh');
  });
});

test('several things go to the one pile that is described', () => {
  const game = start(`The players are Ann and Bob. The suits are clubs and hearts.
    There is a Card for each suit and each rank from 2 to 3.
    The deck is a face-up pile of Cards. There are 3 Melds. A Meld is a face-up pile.
    The player may pair any Card A with any other Card B.
    When the player pairs a Card A with a Card B, A and B go to the Meld that is empty and the turn passes.`);
  game.play('Ann pairs the 2 of clubs with the 2 of hearts');
  expect(['Meld1', 'Meld2'].map((meld) => game.get(meld, 'size'))).toEqual([2, 0]);
});

test('an ending sees the points that are given as the turn passes', () => {
  const rules = `The players are Ann and Bob. Each player has a score, which is a number. A player may pass.
    When the turn passes, the opponent's score increases by 25.
    A player wins if their score is at least 25.`;
  const game = start(rules);
  game.play('Ann passes');
  expect([game.result?.winner, warningsOf(rules)]).toEqual(['Ann', []]);
});

test('a sentence does not race with its own count', () => {
  expect(
    warningsOf(`${ENDS} The player may jump their man to any empty Square 2 steps from it over an enemy man.
      When the player jumps from a Square S to a Square T, the piece between S and T is captured and the piece on S moves to T and the turn passes.
      The first player to capture two men wins.`),
  ).toEqual([]);
});

test('one of the dominoes is a domino', () => {
  const game =
    start(`The players are Ann and Bob. There are 28 Dominoes. The boneyard is a face-up pile of Dominoes.
    The player may take any Domino from the boneyard. When the player takes a Domino, the turn passes.`);
  expect(game.moves()).toHaveLength(28);
});

test('a duty covers its verb from every kind of place', () => {
  const position = `game.turn=Black Die1.value=2 Die1.uses=1 Die2.value=4 Die2.uses=1 Point6=[WhiteChecker1, WhiteChecker2]
    Point21=[BlackChecker1] Black's bar=[BlackChecker2]`;
  // After entering by the 2, the 4 could not be played.
  expect(offered(start(bundled.get('backgammon').sources, { position }))).toEqual([
    "Black plays 4 from Black's bar",
  ]);
});

test('to fill one cell is not to fill its row', () => {
  const rule = {
    file: 'house.lsc',
    text: 'A player who fills the top cell of a column must immediately drop another disc.',
  };
  const game = start([...bundled.get('connect-four').sources, rule]);
  for (let row = 1; row <= 6; row++) game.play(`${game.turn} drops a disc on a${row}`);
  expect([game.history.length, game.turn]).toEqual([6, 'Yellow']);
});
