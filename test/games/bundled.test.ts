import { expect, test } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compileBundled, load } from './programs.ts';

test.each([...bundled.keys()])('%s has no warnings, and examples that pass', (name) => {
  const { program, diagnostics } = compileBundled(name);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  const results = program.test();
  expect(results.length).toBeGreaterThan(2);
  expect(results.filter(({ passed }) => !passed)).toEqual([]);
});

test.each([
  ['KingSafety', ['FoolsMate', 'Pinned', 'NoMoveLeft']],
  ['EnPassant', ['InPassing']],
  ['CastleRook', ['KingSide']],
])('without %s, just the examples %j fail', (rule, examples) => {
  const failed = load('chess', { without: [rule] })
    .test()
    .filter(({ passed }) => !passed);
  expect(failed.map(({ name }) => name)).toEqual(examples);
});
