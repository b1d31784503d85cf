import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compiled, orderMatters, programs } from './race-oracle.ts';

test(
  'whenever order changes the outcome, a race is reported, and most reports are real',
  { timeout: 120_000 },
  () => {
    const verdicts = fc.sample(programs, { seed: 7, numRuns: 120 }).flatMap((rules) => {
      const [{ program, diagnostics }, { program: reversed }] = [
        compiled(rules),
        compiled(rules.toReversed()),
      ];
      if (!program || !reversed) throw new Error(diagnostics[0].message);
      const codes = diagnostics.map(({ code }) => code);
      // An endless superstep has no final state.
      if (codes.includes('cycle')) return [];
      return [{ rules, isReported: codes.includes('race'), isReal: orderMatters(program, reversed, 2) }];
    });
    const reported = verdicts.filter(({ isReported }) => isReported);
    expect(verdicts.filter(({ isReal, isReported }) => isReal && !isReported)).toEqual([]);
    expect(reported.length).toBeGreaterThan(15);
    expect(reported.filter(({ isReal }) => isReal).length / reported.length).toBeGreaterThan(0.75);
  },
);
