import { describe, expect, test } from 'vitest';
import { chooseMove, playtest, restore, solve } from '../../index.ts';
import { errorsOf, programOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const RANKING = `
The players are Ann, Bob, Cy and Di.
The number of players is a setting from 2 to 4, normally 3.
A player has a score, which is a number.

Take:  the player may take any number from 1 to 2.
Taken: when the player takes any number N, the player's score increases by N and the turn passes.
End:   when the turn passes, if every player's score is at least 2, the players with the highest score share the win.
`;

const PAIRS = `
The players are North, East, South and West.
North and South are partners.
East and West are partners.

Pass:    the player may pass.
Passed:  when the player passes, the turn passes.
Claim:   the player may claim.
Claimed: when the player claims, the player wins.
`;

const taking = (numbers: number[], settings = {}) => {
  const game = start(RANKING, { settings });
  for (const number of numbers) played(game, `${game.turn} takes ${number}`);
  return game;
};

describeTheTools('a game with a ranking', RANKING);

describe('a shared win', () => {
  test('goes to all who are level at the top', () => {
    const game = taking([1, 1, 1, 2, 1, 2]);
    expect(game.result).toMatchObject({ winners: ['Ann', 'Cy'], rule: 'End' });
    expect(['Ann', 'Bob', 'Cy'].map((player) => game.holds(`${player} has won`))).toEqual([
      true,
      false,
      true,
    ]);
    expect(game.view().status).toMatch(/Ann and Cy/);
    expect(restore(game.save()).result).toEqual(game.result);
  });

  test('is a plain win for one who is ahead', () => {
    expect(taking([1, 2, 2, 2]).result).toEqual({ winner: 'Ann', rule: 'End' });
  });

  test('leaves nothing behind when it is undone', () => {
    const game = taking([1, 1, 1, 2, 1, 2]);
    game.undo();
    expect(played(game, 'Cy takes 1').result).toEqual({ winner: 'Ann', rule: 'End' });
  });

  test('takes in a partner', () => {
    const game = played(start(PAIRS), 'North passes', 'East claims');
    expect(game.result).toMatchObject({ winners: ['East', 'West'] });
    expect(game.value("West's partner")).toBe('East');
  });

  test('counts for both partners in a playtest', () => {
    const { wins, points, unfinished } = playtest(programOf(PAIRS), { games: 40, seed: 1 });
    expect([wins.South, wins.West, wins.North + wins.East, unfinished]).toEqual([
      wins.North,
      wins.East,
      40,
      0,
    ]);
    expect(points.South).toBe(wins.South / 2);
  });

  test.each(['mcts', 'best'] as const)(
    'is sought by the bot %s, though it goes first to a partner',
    (bot) => {
      const game = start(`${PAIRS.replace('the player wins', "the player's partner wins")}
Yield:   the player may yield.
Yielded: when the player yields, the opponent wins.
Level:   the player may level.
Levelled: when the player levels, the game is drawn.`);
      for (let seed = 1; seed <= 4; seed++)
        expect(chooseMove(game, { bot, seed, effort: 200 })!.text).toBe('North claims');
    },
  );

  test('by both of two players is solved as a draw', () => {
    expect(solve(taking([1, 1, 1], { players: 2 })).moves).toMatchObject([
      { text: 'Bob takes 2', result: { winner: 'Bob' } },
      { text: 'Bob takes 1', result: { draw: true } },
    ]);
  });

  test('needs each player to have one partner at most', () => {
    expect(errorsOf(`${PAIRS}North and East are partners.`)[0].message).toContain('one partner');
  });
});

describe('the number of players', () => {
  test('says how many take their turns', () => {
    expect([2, 3, 4].map((players) => taking([1, 1, 1], { players }).turn)).toEqual(['Bob', 'Ann', 'Di']);
  });

  test.each([1, 5, 2.5])('cannot be %d', (players) => {
    expect(() => start(RANKING, { settings: { players } })).toThrow(/from 2 to 4/);
  });
});
