import { expect, test } from 'vitest';
import { errorsOf } from '../support/programs.ts';
import { folderOf, playout } from './playout.ts';
import { RULES, TEXT } from '../support/marked-up.ts';

function output(command, input = '') {
  const cwd = folderOf({ 'rules.lsc': RULES });
  const { status, stdout, stderr } = playout([...command.split(' '), 'rules.lsc'], input, cwd);
  expect(status, stderr).toBe(0);
  return stdout + stderr;
}

test.each([
  'check',
  'check --json',
  'explain',
  'explain --json',
  'run',
  'run --json',
  'perft --depth 1 --divide',
  'graph --group sections --format dot',
  'graph --group sections --format mermaid',
  'graph --group sections',
  'chart --name Hailed',
])('"%s" shows the text of an author without its control codes', (command) => {
  const text = output(command, 'moves\nstate\nRed hails Heron\nboard');
  expect(text).toContain('MARK');
  expect(text).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
});

test('the generated code holds none of it', () => {
  const { stdout } = playout(['check', '--code', 'rules.lsc'], '', folderOf({ 'rules.lsc': RULES }));
  expect(stdout).toContain('function');
  expect(stdout).not.toMatch(/MARK|Heron|Hailed|motto/);
});

test.each(['graph --group sections', 'chart --name Hailed'])('"%s" draws it as text', (command) => {
  expect(output(command)).toMatch(/MARK&(?:lt|#60);img/);
  expect(output(command)).not.toContain('<img');
});

test('Mermaid gets no tag, directive or Markdown from it', () => {
  expect(output('graph --group sections --format mermaid')).not.toMatch(/<img|%%|`/);
});

test.each(['The board is coloured', 'Red is coloured', 'Every Part is tinted'])(
  '"%s" takes only a colour',
  (start) => {
    expect(errorsOf(`${RULES}${start} "${TEXT}".`)).toMatchObject([
      { message: expect.stringContaining('is no colour') },
    ]);
  },
);
