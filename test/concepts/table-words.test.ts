import { describe, expect, test } from 'vitest';
import { compile } from '../../index.ts';
import { errorsOf, OPTIMISATION_SETS, programOf, start } from '../support/programs.ts';
import { describeTheTools, played } from './tools.ts';

const offered = (game) => game.moves().map(({ text }) => text.replace(/^\w+ /, ''));

/** Ann holds the 2 and 3 of spades and the 4 of hearts. Bob holds the 4 of spades and the 2 and 3 of hearts. */
const PACK = `
The players are Ann and Bob.
The suits are spades and hearts.
There is a Card for each suit and each rank from 2 to 4.
The deck is a pile of Cards.
The trick is a face-up pile.
Each player has a face-up hand of Cards.
A Card is Anns if it is a spade and its rank is less than 4, or it is the four of hearts.
Deal: when the game starts, every Card that is Anns goes to Ann and the Cards in the deck go to Bob.
Play:   the player may play any Card from their hand.
Played: when the player plays a Card, it goes to the trick and the turn passes.
Rest:   the player may rest.
Rested: when the player rests, the turn passes.
The led suit is the suit of the first Card in the trick.
`;

describe('a duty with a verb of the author', () => {
  const FOLLOW = `${PACK} Follow: the player must play a Card of the led suit if they can.`;
  describeTheTools('following suit', FOLLOW);

  test.each(OPTIMISATION_SETS)('forbids every other move while one fits (%#)', (optimisations) => {
    const game = start(FOLLOW, { optimisations });
    expect(offered(game)).toHaveLength(4);
    played(game, 'Ann plays the 2 of spades');
    expect(offered(game)).toEqual(['plays the 4 of spades']);
    played(game, 'Bob plays the 4 of spades', 'Ann plays the 3 of spades');
    expect(offered(game).toSorted()).toEqual(['plays the 2 of hearts', 'plays the 3 of hearts', 'rests']);
  });

  test('is named by its label, whichever of its charts refuses', () => {
    const example = (move) => `for example, Ann plays the 2 of spades, Bob cannot ${move} because of Follow.`;
    const results = programOf(`${FOLLOW} ${example('rest')} ${example('play the 2 of hearts')}`).test();
    expect(results.map(({ passed }) => passed)).toEqual([true, true]);
  });

  test('gives way to its own terms, and to a ban', () => {
    const duty = 'the player must play a heart if possible';
    expect(offered(start(`${PACK} ${duty}.`))).toEqual(['plays the 4 of hearts']);
    expect(offered(start(`${PACK} ${duty}, unless the trick is empty.`))).toHaveLength(4);
    expect(offered(start(`${PACK} ${duty}. the player cannot play a four.`))).toHaveLength(3);
  });

  test('can ask for an outcome', () => {
    const game = start(`${PACK} the player must play so that they hold only spades if they can.`);
    expect(offered(game)).toEqual(['plays the 4 of hearts']);
  });

  test('is refused only where the move that it foresees draws on chance', () => {
    const duty = `${PACK} The game has a die, which is a number. the player must play so that they hold only spades if they can.`;
    const codes = (verb) =>
      compile(
        `${duty} when the player ${verb}, the die changes to a random number from 1 to 6.`,
      ).diagnostics.map(({ code }) => code);
    expect(codes('rests')).not.toContain('undrawn-chance');
    expect(codes('plays')).toContain('undrawn-chance');
  });
});

test('"if …, unless …" needs the one and not the other', () => {
  const ban = (one, other) =>
    offered(start(`${PACK} the player cannot rest if ${one}, unless ${other}.`)).includes('rests');
  const [yes, no] = ['the trick is empty', 'the trick holds a heart'];
  expect([ban(yes, yes), ban(yes, no), ban(no, yes), ban(no, no)]).toEqual([true, false, true, true]);
});

test('a Card remembers who played it, with no warning of a race', () => {
  const rules = `${PACK} Take: when the player plays a Card, after that if the trick holds 3 Cards,
    the player who played the highest Card of the led suit in the trick wins.`;
  expect(compile(rules).diagnostics).toEqual([]);
  const winner = (second) =>
    played(start(rules), 'Ann plays the 2 of spades', `Bob plays the ${second}`, 'Ann plays the 4 of hearts')
      .result.winner;
  expect([winner('4 of spades'), winner('3 of hearts')]).toEqual(['Bob', 'Ann']);
});

test('Cards are told by their piles, their suits and their worth', () => {
  const game = start(`${PACK} A heart is worth 1 point. The four of spades is worth 13.
    A player's haul is the total worth of the Cards in their hand. for example, Ann's haul is 1.`);
  for (const statement of [
    "Ann's haul is 1 and Bob's haul is 15",
    'the number of Cards in hands is 6',
    'the number of Cards in hand is 3',
    'the number of hearts is 3',
    "the number of hearts in Bob's hand is 2",
    'the number of Cards of the same rank as the four of hearts is 2',
  ])
    expect(game.holds(statement), statement).toBe(true);
  expect(game.holds('Ann holds only spades')).toBe(false);
});

describe('seats', () => {
  const TABLE = `
The players are Ann, Bob, Cy, Di and Ed.
The number of players is a setting from 2 to 5, normally 4.
A player can be out.
Initially Bob is out.
the player may rest.
when the player rests, the turn passes.
`;
  test.each([
    ["the player on Ann's left", 'Bob'],
    ["the player on Ann's right", 'Di'],
    ['the player to the right of Cy', 'Bob'],
    ['the player across from Di', 'Bob'],
    ['the next player who is not out', 'Cy'],
    ['the next player after Cy who is out', 'Bob'],
    ['the next player after Bob who is out', 'Bob'],
    ['the number of seats from Di to Bob', '2'],
    ['the number of players', '4'],
  ])('%s is %s', (phrase, value) => {
    expect(start(TABLE).holds(`${phrase} is ${value}`)).toBe(true);
  });

  test('nobody is across an odd table', () => {
    const rules = `${TABLE} when the player rests, the player across from Ann wins.`;
    expect(errorsOf(rules, { settings: { players: 3 } })).toHaveLength(1);
  });
});

test('there is a value for each pair, and a number for each of a list', () => {
  const game = start(`
The players are Ann and Bob.
The Goods are wool, ore and wheat.
Each player has a stock for each Good.
the player may take any Good.
when the player takes a Good G, the player's stock for G increases by G's number and the turn passes.`);
  played(game, 'Ann takes wheat', 'Bob takes ore', 'Ann takes wheat');
  expect(
    game.holds("Ann's stock for wheat is 6 and Bob's stock for ore is 2 and Bob's stock for wheat is 0"),
  ).toBe(true);
});

test('"a new round starts" is one event with "the round starts"', () => {
  const game = start(`
The players are Ann and Bob.
The game has a count, which is a number.
the player may rest.
when the player rests, a new round starts and the turn passes.
when the round starts, the count increases.
when a round begins, the count increases by 10.`);
  expect(played(game, 'Ann rests').holds('the count is 11')).toBe(true);
});

describe('shapes', () => {
  const tiles = (freedom) => `
The board is a grid of 4 by 3 Squares.
The players are Red and Blue.
The only piece is the block.
The Tiles${freedom} are shaped as in this diagram:
    . L . O O
    . L . O O
    L L . . .

Lay:  the player may lay any Pose P on any Square S if P fits at S.
Laid: when the player lays a Pose P on a Square S, the player's block is placed on every Square under P at S, and the turn passes.
Stuck: a player who cannot move loses.`;
  describeTheTools('tiles', tiles(', which can be turned,'));

  // The square has 6 places. The L has 3 when it stands, and 4 when it lies.
  test.each([
    ['', 6 + 3],
    [', which can be turned,', 6 + 2 * 7],
    [', which can be turned and flipped,', 6 + 4 * 7],
  ])('Tiles%s have %i places', (freedom, count) => {
    for (const optimisations of OPTIMISATION_SETS)
      expect(start(tiles(freedom), { optimisations }).moves()).toHaveLength(count);
  });

  test('one covers its own Squares, which no other may then take', () => {
    const game = played(start(tiles('')), 'Red lays TileL1 on a1');
    expect(game.position).toBe('game.turn=Blue a1=Red:block b1=Red:block b2=Red:block b3=Red:block');
    expect(offered(game)).toEqual(['lays TileL1 on c1', 'lays TileO1 on c1', 'lays TileO1 on c2']);
  });
});

describe('pieces that are both placed and moved', () => {
  const BOARD = `
The board is a grid of 2 by 2 Squares.
The players are White and Black.
The pieces are man, rook and pawn.
A rook moves any distance orthogonally.
Initially a1 holds White's rook and b1 holds Black's man.
`;
  test('"a man or a rook on …" says the place of both, and an offer may have a standard label', () => {
    const game = played(
      start(`${BOARD} Place: a player may place a man or a rook on any empty Square.`),
      'White places a man on b2',
    );
    expect(game.holds("b2 holds White's man and it is Black's turn")).toBe(true);
  });

  test('a ban on dropping leaves moving alone', () => {
    const game = start(
      `${BOARD} A player may drop a rook on any empty square. A player cannot drop a rook on the last rank.`,
    );
    expect(offered(game).toSorted()).toEqual(['moves from a1 to a2', 'moves from a1 to b1']);
  });

  test('"a pawn or a man is captured" is the capture of either', () => {
    const game = start(`${BOARD} When a pawn or a man is captured, the player wins.`);
    expect(played(game, 'White moves from a1 to b1').result.winner).toBe('White');
  });

  test('positions that differ in hand are not the same', () => {
    const game =
      start(`${BOARD} Each player has 3 pawns in hand. Two positions are the same if they agree in the pieces.
      A player may place a pawn on any empty square. When a pawn is placed, it is removed.`);
    expect(played(game, 'White places a pawn on a2').holds('the position has occurred before')).toBe(false);
  });
});

describe('"when" a pile holds so many', () => {
  const firings = (test) => {
    const game = start(`${PACK} The game has a count, which is a number. when ${test}, the count increases.`);
    const moves = ['2 of spades', '4 of spades', '3 of spades', '2 of hearts', '4 of hearts', '3 of hearts'];
    const fired = moves.map((card) =>
      game.play(`${game.turn} plays the ${card}`).trace.some(({ text }) => /count/.test(text)),
    );
    return fired.map((each) => (each ? 'x' : '.')).join('');
  };

  test.each([
    ['the trick holds exactly 2 Cards', '.x....'],
    ['four Cards are in the trick', '...x..'],
    ['the trick holds at least 3 Cards', '..x...'],
    ['the trick is not empty', 'x.....'],
    ["Bob's hand is empty", '.....x'],
    ["a player's hand is empty", '....xx'],
    ['a player holds fewer than 3 Cards', 'xx....'],
  ])('%s', (said, expected) => {
    expect(firings(said)).toBe(expected);
  });
});
