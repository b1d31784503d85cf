import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';

function started() {
  const cwd = folderOf({});
  const run = (args, input = '') => playout(args, input, cwd);
  expect(run(['new', 'pond'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('playout open pond'),
  });
  return { run, file: join(cwd, 'pond', 'rules.lsc') };
}

test('the new game has no warnings, and its examples pass', () => {
  const { run } = started();
  expect(run(['check', 'pond', '--json']).json().diagnostics).toEqual([]);
  expect(run(['test', 'pond', '--json']).json()).toMatchObject({ passed: 1, failed: 0 });
});

test('it can be played to a win', () => {
  const moves = ['b1 to b2', 'd5 to e5', 'b2 to a2', 'e5 to e4', 'a2 to a1'];
  const lines = moves.map((move) => `the player moves from ${move}\n`).join('');
  const { run } = started();
  expect(run(['run', 'pond', '--json'], `${lines}the player moves from e4 to e3\n`).json()).toMatchObject({
    refused: [],
    result: { winner: 'Blue', rule: 'Stuck' },
  });
});

test.each([
  ['Leap', ['b1 to b3', 'd5 to d4', 'b3 to d1'], { refused: [{ line: 3 }] }],
  [
    'Home',
    ['b1 to b2', 'd5 to d4', 'b2 to b3', 'd4 to d3', 'b3 to b4', 'd3 to d2', 'b4 to b5'],
    { refused: [], result: { winner: 'Red', rule: 'Home' } },
  ],
  ['Hole', [], { position: expect.stringContaining('broken=true') }],
])('the house rule %s that it suggests works', (label, moves, expected) => {
  const { run, file } = started();
  writeFileSync(file, readFileSync(file, 'utf8').replace(`// ${label}:`, `${label}:`));
  expect(run(['check', 'pond', '--json']).json().diagnostics).toEqual([]);
  const lines = moves.map((move) => `the player moves from ${move}\n`).join('');
  expect(run(['run', 'pond', '--json'], lines).json()).toMatchObject(expected);
  expect(run(['test', 'pond']).status).toBe(0);
});

test.each([
  ['hex', ['examples.lsc', 'rules.lsc']],
  ['antichess', ['rules.lsc', 'variant.lsc']],
])('a copy of %s plays as it does', (game, files) => {
  const cwd = folderOf({});
  const run = (...args) => playout(args, '', cwd);
  expect(run('new', 'mine', '--from', game).status).toBe(0);
  expect(readdirSync(join(cwd, 'mine'))).toEqual(files);
  expect(run('test', 'mine')).toMatchObject({ status: 0, stderr: '' });
  expect(run('perft', 'mine', '--depth', '3').stdout).toBe(run('perft', game, '--depth', '3').stdout);
});

test.each([
  ['hexx', 'Did you mean "hex"?'],
  ['click-chess', 'leans on TypeScript'],
])('makes nothing from %s', (game, complaint) => {
  const cwd = folderOf({});
  expect(playout(['new', 'mine', '--from', game], '', cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(complaint),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test.each(['game', 'game/mine.lsc', 'game/mine.lsc/inner', ''])('refuses to make %j', (name) => {
  const cwd = folderOf({ 'game/mine.lsc': '// mine' });
  expect(playout(['new', name], '', cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^playout: .*\n$/),
  });
  expect(readdirSync(cwd, { recursive: true })).toHaveLength(2);
  expect(readFileSync(join(cwd, 'game/mine.lsc'), 'utf8')).toBe('// mine');
});

test.each([
  ['chess', 'playout open ./chess '],
  ['my game', "playout open 'my game' "],
  ['.', 'playout open . '],
])('says how to open %j', (name, advice) => {
  expect(playout(['new', name], '', folderOf({ '.gitignore': '' })).stdout).toContain(advice);
});
