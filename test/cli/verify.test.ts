import { expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';

const FAULTY = `
Deal: when the system starts, the card changes to a random number from 1 to 9.
Roll: when the user rolls, the die changes to a random number from 1 to 20.
Open: when the user knocks, the door opens.
Lock: when the user knocks, if the die is 17 and the card is 4, the bolt state changes to shut.
Free: when the door opens, after that the bolt state changes to free.
Bolt: the door cannot open if the bolt state is shut.
`;

test('verify gives the counts of tic-tac-toe, and exits with 0', () => {
  const { status, json } = playout(['verify', 'tic-tac-toe', '--json']);
  expect([status, json()]).toMatchObject([0, { complete: true, states: 5478, terminal: 958, problems: [] }]);
  expect(json().statesPerPly).toEqual([1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
});

test('verify says when it is not complete, and why', () => {
  const { status, stdout } = playout(['verify', 'connect-four', '--depth', '3']);
  expect(status).toBe(0);
  expect(stdout).toContain('The search is not complete: 295 states');
  expect(stdout).toContain('Runs of more than 3 events were not followed.');
});

test('run replays a printed trace that depends on chance at the start, chance later, and the order', () => {
  const folder = folderOf({ 'rules.lsc': FAULTY });
  const { status, stdout } = playout(['verify', folder, '--all-orders']);
  const trace = stdout.split('\n').filter((line) => line.startsWith('    '));
  expect([status, stdout]).toEqual([1, expect.stringContaining('Deadlock (Open, Bolt)')]);
  expect(playout(['run', folder, '--json'], trace.join('\n')).json().refused).toMatchObject([
    { line: 3, kind: 'deadlock' },
  ]);
});

test('run --strategy smart plays what oldest-first cannot', () => {
  const folder = folderOf({
    'rules.lsc': `Lock: when the user knocks, the bolt state changes to shut.
Open: when the user knocks, the door opens.
Bolt: the door cannot open if the bolt state is shut.`,
  });
  const { refused, trace } = playout(
    ['run', folder, '--strategy', 'smart', '--json'],
    'the user knocks',
  ).json();
  expect([refused, trace[1]]).toEqual([[], 'the door opens']);
});

test('solve gives the result and the best moves', () => {
  const { result, best } = playout(['solve', 'tic-tac-toe', '--position', 'XOBBBBBBB', '--json']).json();
  expect([result, best.toSorted()]).toEqual([
    { winner: 'X', plies: 5 },
    ['X marks a1', 'X marks a2', 'X marks b2'],
  ]);
});

test('solve --reach gives the moves or no, and refuses what is no position', () => {
  const ask = (position) => playout(['solve', 'tic-tac-toe', '--reach', position]);
  expect(ask('OBBBXBBBB').stdout).toBe('Yes, by this run:\n    X marks b2\n    O marks a3\n');
  expect(ask('XXXBBBBBB')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No/) });
  expect(ask('XO')).toMatchObject({ status: 1, stderr: expect.stringContaining('9 letters') });
});

test('solve --example finds a run', () => {
  expect(playout(['solve', 'tic-tac-toe', '--example', 'Taken', '--json']).json()).toMatchObject({
    reachable: true,
    trace: ['X marks b2'],
  });
});
