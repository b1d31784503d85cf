import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { compile } from '../../../index.ts';
import { featured } from '../../support/featured.ts';

test.each([...featured])('%s is free of warnings', (_, { sources, host }) => {
  expect(compile(sources, { host }).diagnostics).toEqual([]);
});

test.each([
  ['chess', 'king-of-the-hill', []],
  ['tic-tac-toe', 'early-draw', []],
  ['click-chess', 'two-clicks', ['Rules']],
])('%s with %s is free of warnings', (name, variant, without) => {
  const { sources = [], host } = bundled.get(name) ?? {};
  const file = `games/${name}/variants/${variant}.lsc`;
  const added = [...sources, { file, text: readFileSync(file, 'utf8') }];
  expect(compile(added, { host, without }).diagnostics).toEqual([]);
});

test.each([...featured])(
  'dropping one rule of %s sets off no flood',
  { timeout: 60_000 },
  (_, { sources, host }) => {
    const counts = compile(sources, { host }).specification.charts.map(({ name }) => {
      const { diagnostics } = compile(sources, { host, without: [name] });
      return {
        name,
        warnings: diagnostics.filter(({ severity }) => severity === 'warning').map(({ message }) => message),
      };
    });
    expect(counts.filter(({ warnings }) => warnings.length > 3)).toEqual([]);
  },
);

test('chess races once a draw no longer yields to checkmate', () => {
  const [{ text }] = bundled.get('chess')?.sources ?? [];
  const careless = text
    .replace(
      /Checkmate:.*/,
      'Checkmate: when the turn passes, if the player is checkmated, the opponent wins.',
    )
    .replace(
      /SeventyFiveMoves:.*/,
      'SeventyFiveMoves: when the turn passes, if the quiet count is at least 150, the game is drawn.',
    );
  expect(compile(careless).diagnostics).toMatchObject([
    { code: 'race', rules: ['Checkmate', 'SeventyFiveMoves'] },
  ]);
});
