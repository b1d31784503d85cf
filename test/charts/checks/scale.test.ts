import { expect, test } from 'vitest';
import { check, WARNINGS_PER_CODE } from '../../../charts/checks/check.ts';
import { compile } from '../../../index.ts';

function analysed(count: number, rule: (index: number) => string) {
  const { program, diagnostics } = compile(
    Array.from({ length: count }, (_, index) => rule(index)).join('\n'),
  );
  if (!program) throw new Error(diagnostics[0].message);
  return program.analysis;
}

test.each<[string, (index: number) => string]>([
  ['distinct objects', (at) => `when the user presses key${at}, the lamp${at} state changes to on.`],
  [
    'one shared trigger',
    (at) => `when the user nods, if the meter count is ${at}, the meter count changes to ${at + 1}.`,
  ],
  [
    'one long chain',
    (at) => `when lamp${at} blinks, the meter count changes to ${at} and lamp${at + 1} blinks.`,
  ],
])('2,500 sound rules with %s draw no warning', { timeout: 120_000 }, (_, rule) => {
  expect(check(analysed(2500, rule))).toEqual([]);
});

test('a fault in every rule gives a bounded number of warnings, and says that there are more', () => {
  const found = check(analysed(300, (at) => `when the user nods, the meter count changes to ${at}.`));
  expect(found).toHaveLength(WARNINGS_PER_CODE);
  expect(found.filter(({ message }) => message.includes('are left out'))).toHaveLength(1);
});
