import { expect, test } from 'vitest';
import { BEGGING, TIPPING } from '../support/first-edition.ts';
import { folderOf, playout } from './playout.ts';
import { LAMP } from './programs.ts';

const check = (text, ...flags) =>
  playout(['check', 'rules.lsc', ...flags], '', folderOf({ 'rules.lsc': text }));

const UNBOUND = `${LAMP}Dim:\twhen the Square S is lit and the user clicks that Square S, S dims.\n`;

test('a diagnostic has its place, the line, carets under the fault and a message', () => {
  const { status, stdout, stderr } = check(UNBOUND);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.split('\n').slice(0, 4)).toEqual([
    'rules.lsc:3:11 error unbound-lifeline',
    '  Dim: when the Square S is lit and the user clicks that Square S, S dims.',
    '            ^^^^^^^^^^^^',
    expect.stringContaining('which Square S is'),
  ]);
});

test('--json gives charts, the model and diagnostics, also when there are errors', () => {
  const found = check(UNBOUND, '--json');
  expect(found.status).toBe(1);
  expect(found.json()).toMatchObject({
    charts: ['Light', 'Ring'],
    model: {
      properties: expect.arrayContaining([expect.objectContaining({ owner: 'lamp', name: 'state' })]),
    },
    diagnostics: [{ file: 'rules.lsc', line: 3, column: 11, severity: 'error', code: 'unbound-lifeline' }],
  });
});

test('a warning is printed, and is no failure', () => {
  const { status, stderr } = check(`${LAMP}Again: when the user presses the button, the bell rings.`);
  expect(status).toBe(0);
  expect(stderr).toContain('warning duplicate-rule');
});

test('the model marks what was inferred, and only that', () => {
  expect(check(LAMP).stdout).toContain('the lamp (inferred)\n  state: a name (inferred)\n');
  expect(check(`${LAMP}The limit is a setting, normally 3.`).stdout).not.toMatch(/(user|system) \(inferred/);
  const { stdout } = playout(['check', 'tic-tac-toe']);
  expect(stdout).toContain('players: X, O\n');
  expect(stdout).toContain('class Square: a1, b1, c1, a2, b2, c2, a3, b3, c3\n  mark: a player\n');
});

test('--code prints the generated JavaScript in place of the model', () => {
  const { status, stdout } = check(LAMP, '--code');
  expect(status).toBe(0);
  expect(stdout).toContain('function');
  expect(stdout).not.toContain('(inferred)');
});

test('a huge line is shown only around the fault', () => {
  const { stderr } = check(
    `${'when the user presses the button, the bell rings. '.repeat(100)}when when when.`,
  );
  const [, line, carets] = stderr.split('\n');
  expect(line.length).toBeLessThan(400);
  expect(line.slice(carets.indexOf('^'))).toMatch(/^when/);
});

test("an author's text cannot send control codes, and JSON keeps it exactly", () => {
  const text = 'when the user presses \u001b[2J \u009b31m \u202e the button\u0007.';
  const cwd = folderOf({ '\u001b]0;x.lsc': text });
  const found = playout(['check', '.', '--json'], '', cwd);
  expect(found.stderr).toContain('when the user presses');
  expect(found.stdout + found.stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect(found.json().diagnostics[0].file).toBe('\u001b]0;x.lsc');
});

test('the earlier meaning is offered for an error, and with --upgrade for any changed reading', () => {
  const folder = folderOf({ 'a.lsc': BEGGING.sources[0].text, 'b.lsc': TIPPING.sources[0].text });
  const titles = (...words) =>
    playout(['check', '--json', ...words], '', folder)
      .json()
      .diagnostics.flatMap(({ code, fixes }) => fixes.map(({ title }) => `${code}: ${title}`));
  expect(titles('a.lsc')).toContain('syntax: Keep the earlier meaning');
  expect(titles('b.lsc')).toEqual([]);
  expect(titles('b.lsc', '--upgrade')).toEqual(['changed-reading: Keep the earlier meaning']);
});
