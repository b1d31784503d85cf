import { expect, test } from 'vitest';
import { playout } from './playout.ts';

test('graph gives nodes, edges and relations as JSON', () => {
  const { nodes, edges } = playout([
    'graph',
    'tic-tac-toe',
    '--json',
    '--group',
    'sections',
    '--select',
    'mark',
  ]).json();
  expect(nodes).toContainEqual(
    expect.objectContaining({ id: 'Win', cluster: 'The end', relation: 'downstream' }),
  );
  expect(edges).toContainEqual(expect.objectContaining({ from: 'Mark', to: 'Win', kind: 'causal' }));
});

test.each([
  [[], /^<svg /],
  [['--format', 'dot'], /^digraph /],
  [['--format', 'mermaid'], /^flowchart /],
])('graph %j writes its format', (flags, start) => {
  expect(playout(['graph', 'tic-tac-toe', ...flags]).stdout).toMatch(start);
});

test('chart gives a picture, or the chart object', () => {
  expect(playout(['chart', 'chess', '--name', 'KingSafety']).stdout).toContain('data-chart="KingSafety"');
  expect(playout(['chart', 'chess', '--name', 'OwnPiece', '--json']).json()).toMatchObject({
    name: 'OwnPiece',
    kind: 'prohibition',
  });
});

test.each([
  ['chart', '--name'],
  ['graph', '--select'],
])('%s %s suggests the name that was meant', (command, flag) => {
  expect(playout([command, 'chess', flag, 'KingSaftey'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Did you mean "KingSafety"?'),
  });
});
