import { expect } from 'vitest';
import { analyse } from '../../../charts/analysis/footprint.ts';
import { CONCEPTS } from '../../../concepts/code.ts';
import { WORDS } from '../../../concepts/words.ts';
import { readProgram } from '../../../grammar/read-program.ts';
import { dependencyGraph, isError } from '../../../index.ts';

/** Skips the checker, which has nothing to do with the graph. */
export function analysisOf(rules) {
  const { specification, diagnostics } = readProgram(
    typeof rules === 'string' ? [{ file: 'rules.lsc', text: rules }] : rules,
    WORDS,
  );
  expect(diagnostics.filter(isError)).toEqual([]);
  return analyse(specification, CONCEPTS);
}

export function graphOf(rules, options = {}) {
  return dependencyGraph(analysisOf(rules), options);
}

/** Rules that each set off the next, from a press of the user's. */
export function chain(count, name) {
  return Array.from({ length: count }, (_, index) => {
    const trigger = index === 0 ? `the user presses ${name}_key` : `${name}_bell${index} rings`;
    return `${name}${index}: when ${trigger}, ${name}_bell${index + 1} rings.`;
  }).join('\n');
}

/** Rules that share two verbs, in small trees, with edges in proportion to their number. */
export function manyRules(count) {
  return Array.from({ length: count }, (_, index) => {
    const parent = index - (index % 20) + Math.floor(((index % 20) - 1) / 2);
    const trigger = index % 20 === 0 ? `the user presses key${index}` : `the bell${parent} rings`;
    return `R${index}: when ${trigger}, if the dial${Math.max(0, index - 3)} level is 0, the bell${index} rings and the dial${index} level changes to 1.`;
  }).join('\n');
}
