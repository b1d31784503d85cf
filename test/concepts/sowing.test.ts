import { describe, expect, test } from 'vitest';
import { errorsOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const sowing = (skipping = '') => `
The board is a ring of 6 Pits.
The players are South and North.
South owns Pit1 to Pit3, and North owns Pit4 to Pit6.
Pit3 and Pit6 are stores.
A Pit has a number of seeds, initially 2.

Sow:   the player may sow any of their Pits whose seeds are more than 0.
Sown:  when the player sows a Pit P, its seeds are sown one by one into the following Pits${skipping}, and the turn passes.
Again: when the last seed lands in the player's store, the player gets another turn.
Bank:  the player may bank.
Kept:  when the player banks, the seeds of Pit1 and Pit4 go to the player's store and the turn passes.
`;
const SKIPPING = ", skipping the opponent's store";

const seedsOf = (game) => game.objects.Pit.map((pit) => game.get(pit, 'seeds'));

describeTheTools('a game of sowing', sowing(SKIPPING));

describe('sowing', () => {
  test.each([
    ['', 3, [0, 3, 3, 3, 2, 2], 'North'],
    ['', 2, [0, 3, 3, 2, 2, 2], 'South'],
    ['', 8, [1, 4, 4, 3, 3, 3], 'South'],
    [SKIPPING, 8, [1, 4, 4, 4, 3, 2], 'North'],
    [', skipping P', 8, [0, 4, 4, 4, 3, 3], 'North'],
    ['', 6000, [1000, 1002, 1002, 1002, 1002, 1002], 'North'],
  ])('%j from a Pit of %i leaves %j, and %s to move', (skipping, seeds, after, turn) => {
    const game = played(start(sowing(skipping), { position: `Pit1.seeds=${seeds}` }), 'South sows Pit1');
    expect([seedsOf(game), game.turn]).toEqual([after, turn]);
  });

  test('goes the same way round for the second player', () => {
    const game = start(sowing(SKIPPING), { position: 'game.turn=North Pit5.seeds=4' });
    expect(seedsOf(played(game, 'North sows Pit5'))).toEqual([3, 3, 2, 3, 0, 3]);
  });

  test('gathers the seeds of several Pits', () => {
    expect(seedsOf(played(start(sowing()), 'South banks'))).toEqual([0, 2, 6, 0, 2, 2]);
  });

  test('with every Pit skipped is refused, and changes nothing', () => {
    const game = start(sowing(', skipping any Pit'));
    expect(game.play('South sows Pit1').refusal?.message).toContain('Sown');
    expect(seedsOf(game)).toEqual([2, 2, 2, 2, 2, 2]);
  });

  test.each([
    ['a ring of 6', 'a track of 6', 'needs a board that goes round'],
    ['North owns', 'West owns', 'Name one of the players'],
  ])('%j cannot be %j', (from, to, message) => {
    expect(errorsOf(sowing().replace(from, to)).map((error) => error.message)).toContainEqual(
      expect.stringContaining(message),
    );
  });
});
