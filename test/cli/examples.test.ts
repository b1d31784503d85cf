import { expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';
import { LAMP } from './programs.ts';

const RINGS = 'Rings: for example, the user presses the button, and then the bell rings.\n';
const SILENT = 'Silent: for example, the user cannot press the button.\n';

test('examples that hold give exit 0 and a count', () => {
  const found = playout(['test', '.'], '', folderOf({ 'lamp.lsc': LAMP + RINGS }));
  expect(found).toMatchObject({ status: 0, stdout: 'passed Rings\n1 passed, 0 failed\n' });
});

test('--write makes examples that pass, and replaces no file', () => {
  const cwd = folderOf({ 'lamp.lsc': LAMP });
  const write = () => playout(['test', '.', '--write', 'more.lsc'], '', cwd);
  expect(write()).toMatchObject({ status: 0, stdout: expect.stringContaining('Every rule is fired.') });
  expect(playout(['test', '.', '--json'], '', cwd).json()).toMatchObject({ passed: 1, failed: 0 });
  expect(write()).toMatchObject({ status: 1, stderr: expect.stringContaining('exists already') });
});

test('one that fails gives exit 1 and the step at its place', () => {
  const cwd = folderOf({ 'lamp.lsc': LAMP + SILENT + RINGS });
  const { status, stdout } = playout(['test', 'lamp.lsc'], '', cwd);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^lamp.lsc:3:22 failed Silent\n.*\n +\^+\n.*the rules allow it/);
  expect(playout(['test', 'lamp.lsc', '--json'], '', cwd).json()).toMatchObject({ passed: 1, failed: 1 });
});
