import { describe, expect, test } from 'vitest';
import { errorsOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const DROPS = `
The board is a grid of 3 by 3 Squares.
The players are White and Black.
The pieces are man and rook.
Each player has two men in hand.
Each player has one rook in hand.

Drop:  a player may place a man or a rook on any empty Square.
Step:  a man moves one square orthogonally.
Slide: a rook moves any distance orthogonally.
Taken: when a piece is captured, it goes to the player's hand.
Stuck: a player who cannot move loses.
`;

const inHand = (game, kinds) =>
  ['White', 'Black'].map((player) => game.value(`the number of ${kinds} in ${player}'s hand`));

describeTheTools('a game with pieces in hand', DROPS);

describe('pieces in hand', () => {
  test('give one move for each kind and Square', () => {
    expect(start(DROPS).moves()).toHaveLength(18);
  });

  test('are used up', () => {
    const game = played(start(DROPS), 'White places a rook on a1', 'Black places a man on c3');
    expect([inHand(game, 'rooks'), inHand(game, 'men')]).toEqual([
      [0, 1],
      [2, 1],
    ]);
    expect(game.play('White places a rook on b2').refusal).toMatchObject({ rule: 'Drop' });
    expect(game.holds('White has no rooks in hand and White has 2 pieces in hand')).toBe(true);
  });

  test('are joined by what is captured, which changes sides', () => {
    const game = start(DROPS, { position: 'a1=White:man a2=Black:rook' });
    played(game, 'White moves from a1 to a2', 'Black places a man on c3', 'White places a rook on b1');
    expect([inHand(game, 'rooks'), game.get('b1', 'owner')]).toEqual([[1, 1], 'White']);
  });

  test('are not counted among those on the board', () => {
    expect(start(DROPS).holds('White has no men and White has a man in hand')).toBe(true);
  });

  test('tell two positions apart', () => {
    const rules = `${DROPS}Gift: the player may beg. Given: when the player begs, a man goes to the player's hand and the turn passes.`;
    expect(played(start(rules), 'White begs', 'Black begs').holds('the position has occurred before')).toBe(
      false,
    );
  });

  test('cannot be fewer than none in a position', () => {
    expect(() => start(DROPS, { position: `"White's man reserve".count=-1` })).toThrow('0 or more');
  });

  test('must be of a kind that there is', () => {
    expect(errorsOf(`${DROPS}Each player has two rocks in hand.`)[0].message).toContain(
      '"rocks" is no kind of piece',
    );
  });
});
