import { describe, expect, it } from 'vitest';
import semantics from '../../docs/semantics.md?raw';
import { fencedBlocks, OPTIMISATION_SETS, start, transcript } from '../support/programs.ts';

const blocks = fencedBlocks(semantics);
const examples = blocks.flatMap((block, index) =>
  block.language === 'lsc'
    ? [{ heading: block.heading, rules: block.text, script: blocks[index + 1].text }]
    : [],
);

describe('docs/semantics.md', () => {
  it('has a run for every program', () => {
    expect(blocks.map(({ language }) => language).join(' ')).toMatch(/^(?:lsc run ?){30,}$/);
  });

  it.each(examples)('$heading', ({ rules, script }) => {
    for (const optimisations of OPTIMISATION_SETS.slice(0, 2)) {
      expect(transcript(start(rules, { optimisations }), script)).toBe(script);
    }
  });
});
