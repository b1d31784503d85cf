import { expect, it } from 'vitest';
import { baselineFor, saySame } from '../../ui/workbench/diff/baseline.ts';

const rules = (text, without = []) => ({ sources: [{ file: 'a.lsc', text }], without, settings: {} });

/** The text that the last of these is compared with. */
function baseline(...versions) {
  const all = versions.map((each) => (typeof each === 'string' ? rules(each) : each));
  return all.slice(1).reduce((base, next, index) => baselineFor(base, all[index], next), all[0]).sources[0]
    .text;
}

it.each([
  ['a sentence that is still being typed', ['A.', 'A. B', 'A. B c', 'A. B c.'], 'A.'],
  ['a sentence that is changed twice', ['A 1.', 'A 2.', 'A 3.'], 'A 1.'],
  ['a second sentence', ['A.', 'A. B.', 'A. B. C', 'A. B. C.'], 'A. B.'],
  ['a comment', ['A.', 'A. B.', 'A. B.\n// Why. So'], 'A.'],
  ['a deletion that is undone', ['A. B.', 'A.', 'A. B.'], 'A. B.'],
  ['a switch after a sentence', ['A.', 'A. B.', rules('A. B.', ['A'])], 'A. B.'],
])('the baseline of %s', (_, versions, wanted) => expect(baseline(...versions)).toBe(wanted));

it('layout is no edit, and order is one', () => {
  expect([
    saySame(rules('A b.  C.'), rules('# Head\nA\n  b.\n\nC.')),
    saySame(rules('A. B.'), rules('B. A.')),
  ]).toEqual([true, false]);
});
