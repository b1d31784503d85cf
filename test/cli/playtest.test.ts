import { expect, it } from 'vitest';
import { folderOf, playout } from './playout.ts';

it('gives the same report for a seed, whatever the number of workers', () => {
  const [one, three] = ['1', '3'].map(
    (workers) =>
      playout([
        'playtest',
        'test/programs/pig.lsc',
        '--set',
        'goal=40',
        '--games',
        '100000',
        '--seed',
        '3',
        '--json',
        '--workers',
        workers,
      ]).stdout,
  );
  expect(three).toBe(one);
  const { games, wins, draws, unfinished } = JSON.parse(one);
  expect([games, wins.Ann + wins.Bob + wins.Cy, draws, unfinished]).toEqual([100_000, 100_000, 0, 0]);
});

it('prints a report, with a bot for each player and a position', () => {
  const bots = ['--bot', 'MCTS', '--bot', 'o = random'];
  const { status, stdout } = playout([
    'playtest',
    'tic-tac-toe',
    '--games',
    '20',
    '--seed',
    '1',
    '--position',
    'XXBOOBBBB',
    ...bots,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "20 games with seed 1. X: mcts, effort 500; O: random.

            games    rate  95% interval
    X wins     20  100.0%  83.9% to 100.0%
    O wins      0    0.0%  0.0% to 16.1%
    Drawn       0    0.0%  0.0% to 16.1%

    Moves in a game: mean 1, median 1, from 1 to 1
    Legal moves: mean 5, at most 5 (positions counted: 20, from the first 20 games)
    Never fired: Draw
    "
  `);
});

it('loads the host in every thread, and reports what goes wrong there', () => {
  const folder = folderOf({
    'rules.lsc': `
      The players are Ann and Bob.
      The game has a width, which is a number, initially 1.
      Say: the player may say any number from 1 to the width.
      when the player says any number, the width must be less than 2, the game widens and the turn passes.
      when the turn passes, if the width is 1, the game is drawn.`,
    'host.js': `
      import { isMainThread } from 'node:worker_threads';
      export default { widens: { writes: ['game.width'], run: ({ set }) => set('game', 'width', isMainThread ? 1 : 600000) } };`,
  });
  const { status, stderr } = playout(
    ['playtest', 'rules.lsc', '--host', 'host.js', '--games', '1000000000', '--workers', '2'],
    '',
    folder,
  );
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').at(-1)).toMatch(/^playout: A range may hold at most 500,000 numbers/);
});

it.each([
  [['watch'], 'these rules have no players'],
  [['tic-tac-toe', '--bot', 'Z=mcts'], 'There is no player "Z"'],
  [['tic-tac-toe', '--workers', '0'], 'Give a whole number from 1 to 64'],
])('refuses %j', (args, message) => {
  const { status, stdout, stderr } = playout(['playtest', ...args]);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
});
