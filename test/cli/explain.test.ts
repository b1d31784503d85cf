import { expect, it } from 'vitest';
import manual from '../../docs/command-line.md?raw';
import { folderOf, playout } from './playout.ts';

const RULES = `There are 2 Lamps.
# Sounds
Ring: whenever the user knocks,
  the bell shall ring. // twice?
when the bell rings, the dog barks.
`;
const explain = (text, ...flags) =>
  playout(['explain', 'door.lsc', ...flags], '', folderOf({ 'door.lsc': text }));

it('prints what the manual shows', () => {
  const [, rules, output] = /echo '(Bark.*)' > door.lsc\n.*\n([^`]*)```/.exec(manual);
  expect(explain(rules)).toMatchObject({ status: 0, stdout: output });
});

it('gives every sentence its file, line, text and reading', () => {
  expect(explain(RULES, '--json').json()).toMatchObject([
    { file: 'door.lsc', line: 1, text: 'There are 2 Lamps.', reading: 'The Lamps are Lamp1 and Lamp2.' },
    {
      line: 3,
      text: 'whenever the user knocks, the bell shall ring.',
      reading: 'when the user knocks, the bell rings.',
    },
    { line: 5, kind: 'rule' },
  ]);
});

it.each([
  ['ring', [3]],
  ['door.lsc:1', [1]],
  ['Sounds', [3, 5]],
])('keeps only what is named %s', (name, lines) => {
  expect(
    explain(RULES, '--json', '--name', name)
      .json()
      .map(({ line }) => line),
  ).toEqual(lines);
});

it('suggests a name for one that it does not know', () => {
  expect(explain(RULES, '--name', 'Rinng')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Did you mean "Ring"?'),
  });
});

it('explains the rest of rules that have an error, and exits with 1', () => {
  const { status, stderr, json } = explain(`${RULES}when when.`, '--json');
  expect([status, json().map(({ kind }) => kind)]).toEqual([1, ['declaration', 'rule', 'rule', 'unread']]);
  expect(stderr).toContain('door.lsc:6');
});
