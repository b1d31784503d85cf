import { expect, test } from 'vitest';
import { publishedFigures } from '../../conformance/reference-bot.ts';

test('the reference bot reproduces the published figures', () => {
  const verdicts = publishedFigures(5000);
  expect(verdicts).toHaveLength(6);
  expect(verdicts.filter(({ passed }) => !passed)).toEqual([]);
});
