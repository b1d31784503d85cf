import { expect, it } from 'vitest';
import manual from '../../docs/diff.md?raw';
import { folderOf, playout } from './playout.ts';

const withRule = (game, text, ...flags) =>
  playout(['diff', game, '--with', 'house.lsc', ...flags], '', folderOf({ 'house.lsc': text }));

it('prints what the manual shows', () => {
  const [, rule, output] = /echo '(.*)' > house.lsc\n.*\n([^`]*)```/.exec(manual);
  expect(withRule('chess', rule, '--seconds', '50')).toMatchObject({ status: 0, stdout: output });
});

it('gives a run that `run` plays, and the moves that a rule left out loses', () => {
  const found = playout(['diff', 'chess', '--without', 'EnPassant', '--seconds', '50', '--json']).json();
  expect(found).toMatchObject({ differs: true, gained: [], changed: [], games: expect.any(Number) });
  const lines = [...found.trace, found.lost[0]].join('\n');
  const statuses = [[], ['--without', 'EnPassant']].map(
    (flags) => playout(['run', 'chess', '--strict', ...flags], lines).status,
  );
  expect([found.trace.length, statuses]).toEqual([4, [0, 1]]);
});

it('says in how many games nothing changed, and what it may have missed', () => {
  const { status, stdout } = withRule(
    'connect-four',
    'When the turn passes, if there are 50 discs, the game is drawn.',
    '--games',
    '20',
  );
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^This changed nothing in 20 games .*\n.*may have been missed/),
  ]);
});

it("takes a setting that is the added file's own", () => {
  const rule =
    'The limit is a setting, normally 9. When the turn passes, if the quiet count is the limit, the game is drawn.';
  expect(withRule('chess', rule, '--set', 'limit=1', '--json').json().changed).toHaveLength(4);
});

it('refuses a change that is missing, unknown or faulty', () => {
  expect(playout(['diff', 'chess'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--with <file>'),
  });
  expect(playout(['diff', 'chess', '--without', 'Castel'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Castle'),
  });
  expect(withRule('chess', 'The ) is.', '--json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"diagnostics"'),
  });
});
