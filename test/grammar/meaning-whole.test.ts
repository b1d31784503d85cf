import { expect, it } from 'vitest';
import { trialsOf, withoutOpenFaults } from '../../conformance/meaning.ts';
import { EVERY_PROGRAM } from '../support/every-program.ts';

it.each(EVERY_PROGRAM)(
  'every word that matters counts in %s',
  (_, sources, options, from) => {
    const ignored = withoutOpenFaults(trialsOf(sources, options, from)).filter(
      ({ run }) => run() === 'ignored',
    );
    expect(ignored.map(({ name }) => name)).toEqual([]);
  },
  600_000,
);
