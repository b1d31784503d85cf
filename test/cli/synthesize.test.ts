import { expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';

const ALERT = `
Alert: when the user knocks, the horn sounds or the lamp flashes.
Quiet: it is required that the horn never sounds.
Soft:  for example, the user knocks, the lamp flashes.
`;
const DARK = 'Dark: it is required that the lamp never flashes.';
const CONTROLLED = ['--strategy', 'synthesized'];

test('the controller is a strategy for run, verify and test', () => {
  const folder = folderOf({ 'rules.lsc': ALERT });
  const { status, json } = playout(['synthesize', folder, '--json']);
  expect([status, json()]).toMatchObject([0, { realizable: true, trace: [] }]);
  const { trace } = playout(['run', folder, '--json', ...CONTROLLED], 'the user knocks').json();
  expect(trace.slice(-2)).toEqual(['the user knocks', 'the lamp flashes']);
  for (const command of ['verify', 'test'])
    expect([[], CONTROLLED].map((flags) => playout([command, folder, ...flags]).status)).toEqual([1, 0]);
});

test('with no controller there is a trace, and a game against the environment', () => {
  const folder = folderOf({ 'rules.lsc': ALERT + DARK });
  const { status, json } = playout(['synthesize', folder, '--json']);
  expect([status, json()]).toMatchObject([
    1,
    { realizable: false, trace: [expect.stringContaining('knocks')] },
  ]);
  const { stdout, stderr } = playout(['synthesize', folder, '--play'], '3\n2\n');
  expect(stdout).toMatch(/2\) the lamp flashes.*Dark is broken: /s);
  expect(stderr).toContain('from 1 to 2');
  expect(playout(['run', folder, ...CONTROLLED])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no controller.'),
  });
});

test('at a bound the answer is unknown', () => {
  const { stdout } = playout(['synthesize', 'lift-open', '--states', '20']);
  expect(stdout).toMatch(/^It is unknown whether.*bound of 20 states/s);
});
