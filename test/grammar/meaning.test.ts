import fc from 'fast-check';
import { expect, it } from 'vitest';
import { trialsOf, withoutOpenFaults } from '../../conformance/meaning.ts';
import { EVERY_PROGRAM } from '../support/every-program.ts';
import { runs } from '../support/fuzz.ts';

it('changes the charts, or gives an error, when a word that matters is changed', () => {
  const trials = withoutOpenFaults(EVERY_PROGRAM.flatMap(([, ...program]) => trialsOf(...program)));
  const drawn = fc.sample(fc.noBias(fc.nat(trials.length - 1)), runs(150)).map((index) => trials[index]);
  const outcomes = drawn.map(({ name, run }) => [run(), name]);
  expect(outcomes.filter(([outcome]) => outcome === 'ignored')).toEqual([]);
  expect(new Set(outcomes.map(([outcome]) => outcome))).toEqual(new Set(['changed', 'refused']));
});

it('sees a change of words that makes no difference', () => {
  const text =
    'The oven has a heat.\nwhen the user knocks, the heat increases by 1.\nThe size is a setting, normally 8.';
  const outcomes = trialsOf([{ file: 'a.lsc', text }], { settings: { size: 5 } }).map(
    ({ name, run }) => `${run()} ${name}`,
  );
  expect(outcomes).toContain('changed a.lsc:2 when the user knocks, the heat increases by [1 → 2].');
  expect(outcomes).toContain('ignored a.lsc:3 The size is a setting, normally [8 → 9].');
});
