import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { playtest, Playtester, sharePlaytest } from '../../../index.ts';
import { rateOf } from '../../../runtime/search/playtest-report.ts';
import { addTally, emptyTally } from '../../../runtime/search/tally.ts';
import { load } from '../../games/programs.ts';
import pig from '../../programs/pig.lsc?raw';
import { programOf } from '../../support/programs.ts';

const ticTacToe = load('tic-tac-toe');
const TALK = `
  The players are Ann and Bob.
  The game has a count, which is a number.
  Say:  the player may say any number from 1 to 3.
  Said: when the player says any number, the count increases and the turn passes.`;

describe('a playtest', () => {
  it('agrees with the exact odds of random tic-tac-toe', () => {
    const { games, wins, draws, unfinished, meanLength, lengths, branching } = playtest(ticTacToe, {
      games: 40_000,
      seed: 1,
    });
    expect([wins.X + wins.O + draws, unfinished]).toEqual([games, 0]);
    for (const [count, odds] of [
      [wins.X, 737],
      [wins.O, 363],
      [draws, 160],
    ])
      expect(Math.abs(count / games - odds / 1260)).toBeLessThan(0.01);
    expect(Math.abs(meanLength - 3203 / 420)).toBeLessThan(0.03);
    expect(lengths).toMatchObject({ shortest: 5, median: 8, longest: 9 });
    expect(branching.byMove).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((move) => [move, 10 - move]));
  });

  it("gives Wilson's intervals", () => {
    const rounded = (count, games) => Object.values(rateOf(count, games)).map((value) => value.toFixed(4));
    expect(rounded(81, 263)).toEqual(['0.3080', '0.2553', '0.3662']);
    expect(rounded(0, 20)).toEqual(['0.0000', '0.0000', '0.1611']);
    expect(rounded(29, 29)).toEqual(['1.0000', '0.8830', '1.0000']);
  });

  it('counts games that are cut off or stuck as unfinished', () => {
    const options = { games: 4, maxMoves: 30, effort: 1 };
    for (const bot of ['random', 'mcts']) {
      expect(playtest(programOf(TALK), { ...options, bot })).toMatchObject({
        unfinished: 4,
        stuck: 0,
        meanLength: 30,
      });
      const stuck = programOf(`${TALK}\nHush: the player cannot say if the count is 5.`);
      expect(playtest(stuck, { ...options, bot })).toMatchObject({
        unfinished: 4,
        stuck: 4,
        meanLength: 5,
        neverFired: [],
      });
    }
  });

  it.each(['random', 'mcts'])('names the rules that never fired in the games of %s bots', (bot) => {
    const program = programOf(`${TALK}
      Begin:  when the game starts, the bell rings.
      End:    when the turn passes, if the count is 4, the game is drawn.
      Late:   when the turn passes, if the count is 9, the player wins.
      Shout:  the player may shout if the count is 9.
      Ban:    the player cannot say 2 if the count is 9.
      Curb:   the player cannot say 3 if the count is 1.
      Resign: a player may resign at any time.
      Gone:   when any player resigns, the player loses.`);
    const { neverFired, untried } = playtest(program, { games: 20, seed: 1, bot, effort: 10 });
    expect([neverFired, untried]).toEqual([
      ['Late', 'Shout', 'Ban'],
      ['Resign', 'Gone'],
    ]);
  });

  it('does not count a rule that fired only within a search', () => {
    const program = programOf(`${TALK}
      Blunder: when the player says 1, the player loses.
      End:     when the turn passes, if the count is 3, the game is drawn.`);
    expect(playtest(program, { games: 5, seed: 1, bot: 'mcts' }).neverFired).toEqual(['Blunder']);
  });

  it('finds a rule that fires once in thousands of games', () => {
    const program = programOf(`${TALK}
      End:  when the turn passes, the game is drawn.
      Rare: when the player says any number, if a random number from 1 to 3000 is 1, the bell rings.`);
    expect(playtest(program, { games: 60, seed: 1 }).neverFired).toEqual(['Rare']);
    expect(playtest(program, { games: 30_000, seed: 1 }).neverFired).toEqual([]);
  });

  it('deals afresh for each game', () => {
    const program = programOf(`${TALK}
      The game has a card, which is a number.
      Deal: when the game starts, the card changes to a random number from 1 to 4.
      Show: when the player says any number, if the card is 1, Ann wins, otherwise Bob wins.`);
    const { winRates } = playtest(program, { games: 2000, seed: 1 });
    expect(Math.abs(winRates.Ann.rate - 0.25)).toBeLessThan(0.04);
  });

  it('counts the moves of a wide game at a share of its positions', () => {
    const { branching } = playtest(programOf(TALK.replace('1 to 3', '1 to 250')), {
      games: 60,
      maxMoves: 20,
    });
    expect(branching).toMatchObject({ mean: 250, most: 250, games: 50, stride: 10, positions: 100 });
  });

  it('samples the whole of a game that is shorter than the stride', () => {
    const { branching } = playtest(programOf(TALK.replace('1 to 3', '1 to 2500')), {
      games: 50,
      maxMoves: 6,
    });
    expect(branching.byMove.map(([move]) => move)).toEqual([1, 3, 5]);
  });

  it.each([
    [{ games: 0 }, 'The number of games is a whole number'],
    [{ maxMoves: 0.5 }, 'The most moves in a game is a whole number'],
    [{ bots: { Z: 'mcts' } }, 'There is no player "Z". The players are X, O.'],
    [{ bots: { x: 'clever' } }, 'There is no bot "clever".'],
  ])('refuses %j', (options, message) => {
    expect(() => playtest(ticTacToe, options)).toThrow(message);
  });
});

describe('a shared playtest', () => {
  const workerOf = (tester) => (from, to) => setImmediate().then(() => tester.play(from, to));

  it.each([{ games: 2000 }, { games: 6, bots: { Cy: 'mcts' }, effort: 10 }])(
    'gives the same report for %j',
    async (options) => {
      const testers = [1, 2, 3].map(() => new Playtester(programOf(pig), { ...options, seed: 5 }));
      const [here, ...others] = testers.map(workerOf);
      const progress = [];
      const onProgress = ({ played, report }) => progress.push([played, report().games]);
      const neverReady = new Promise(() => {});
      const report = await sharePlaytest(testers[0].outline, [...others, neverReady], { here, onProgress });
      expect(report).toEqual(playtest(programOf(pig), { ...options, seed: 5 }));
      expect(report).not.toEqual({ ...playtest(programOf(pig), { ...options, seed: 6 }), seed: 5 });
      expect(progress.at(-1)).toEqual([options.games, options.games]);
    },
  );

  it('fails as soon as a worker does', async () => {
    const tester = new Playtester(ticTacToe, { games: 1e9 });
    const broken = () => Promise.reject(new Error('Lost.'));
    await expect(sharePlaytest(tester.outline, [workerOf(tester), broken])).rejects.toThrow('Lost.');
  });
});

describe('a game of a playtest', () => {
  it.each(['chess', 'connect-four', 'reversi', 'go', 'naval'])(
    'does not depend on the games of %s before it',
    (name) => {
      const tester = new Playtester(load(name), { seed: 1, maxMoves: name === 'naval' ? 20 : 500 });
      const together = tester.play(100, 106);
      const apart = emptyTally();
      for (const number of [105, 103, 101, 104, 102, 100]) addTally(apart, tester.play(number, number + 1));
      expect({ ...apart, fired: apart.fired.map(Boolean) }).toEqual({
        ...together,
        fired: together.fired.map(Boolean),
      });
    },
  );
});
