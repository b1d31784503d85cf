import { describe, expect, test } from 'vitest';
import { errorsOf, programOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const DICE = `
The players are Ann and Bob.
Each player has three Dice.
A Die has a value, which is a number from 1 to 6, initially 1.
Each player has 4 coins.

Roll:   the player may roll.
Rolled: when the player rolls, the player's Dice are rolled,
        and if three of the player's Dice show the same value, the player wins; the turn passes.
Pay:    the player may pay if the player's coins are more than 0.
Paid:   when the player pays, the player's coins decrease by 1 and the turn passes.
`;

const CARDS = `
The players are Ann and Bob.
The suits are clubs, diamonds, spades and hearts.
There is a Card for each suit and each rank from 2 to 14.
`;

const diceOf = (game, player) =>
  game.objects.Die.filter((die) => game.get(die, 'owner') === player).map((die) => game.get(die, 'value'));

describeTheTools('a game of dice', DICE);

describe('a set', () => {
  test('has a thing for each combination', () => {
    const game = start(CARDS);
    expect(game.holds('there are exactly 52 Cards and there are exactly 13 hearts')).toBe(true);
    expect(game.value('the number of queens')).toBe(4);
    expect(start(CARDS.replace('is a Card', 'are two Cards')).value('the number of queens')).toBe(8);
  });

  test('has its aces high or low, as its ranks go', () => {
    const low = start(CARDS.replace('2 to 14', '1 to 13'));
    expect(start(CARDS).value('the highest spade')).toBe('ace of spades');
    expect([low.value('the highest spade'), low.value('the lowest spade')]).toEqual([
      'king of spades',
      'ace of spades',
    ]);
  });

  test('of things that cannot be told apart is a count, with one move', () => {
    const game = played(start(DICE), 'Ann pays');
    expect([game.value("Ann's coins"), game.value("Bob's coins"), game.moves().length]).toEqual([3, 4, 2]);
  });

  test.each([
    ['There is a Tile for each colour.', 'Nothing says which colours there are'],
    ['There is a Tile for each value from 6 to 1.', 'the lower first'],
    ['There is a Tile for each width from 1 to 1000 and each depth from 1 to 1000.', '100,000'],
    ['There are 1000000000 Tiles for each suit.', '100,000'],
  ])('%s is refused', (sentence, message) => {
    expect(errorsOf(CARDS + sentence)[0].message).toContain(message);
  });
});

describe('dice', () => {
  test("are rolled each on its own, and only the player's", () => {
    const program = programOf(DICE);
    const games = Array.from({ length: 300 }, (_, seed) => played(program.start({ seed }), 'Ann rolls'));
    const throws = games.map((game) => diceOf(game, 'Ann'));
    expect(new Set(throws.flat())).toEqual(new Set([1, 2, 3, 4, 5, 6]));
    // 300 throws give 162 of the 216, give or take 5.
    expect(new Set(throws.map(String)).size).toBeGreaterThan(140);
    expect(new Set(games.flatMap((game) => diceOf(game, 'Bob')))).toEqual(new Set([1]));
    expect(games.map(({ result }) => result !== null)).toEqual(
      throws.map((dice) => new Set(dice).size === 1),
    );
  });

  test.each([
    ['1 2 3', [false, false, false]],
    ['4 2 4', [true, true, false]],
    ['4 4 4', [true, false, true]],
  ])('%s show the same value by at least two, exactly two or all: %j', (values, answers) => {
    const position = values.replace(/\d/g, (value, at) => `AnnDie${at / 2 + 1}.value=${value}`);
    const game = start(DICE, { position });
    expect(
      ['two of', 'exactly 2 of', 'all of'].map((many) =>
        game.holds(`${many} Ann's Dice show the same value`),
      ),
    ).toEqual(answers);
  });
});
