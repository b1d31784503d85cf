import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spaced, squareWords } from '../../ui/workbench/editor/click-words.ts';
import { difference, LineEnds } from '../../ui/workbench/editor/line-ends.ts';

const texts = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n') });

it('finds each place of a file in the editor, whatever its line ends', () => {
  const check = fc.property(texts, texts, (before, after) => {
    const ends = new LineEnds(before + after);
    const position = before.replaceAll('\r\n', '\n').length;
    expect([ends.toEditor(before.length), ends.toFile(position)]).toEqual([position, before.length]);
  });
  fc.assert(check, { seed: 1 });
});

it('turns any text into any other with one change', () => {
  const check = fc.property(texts, texts, (before, after) => {
    const { from, to, insert } = difference(before, after);
    expect(from).toBeLessThanOrEqual(to);
    expect(before.slice(0, from) + insert + before.slice(to)).toBe(after);
  });
  fc.assert(check, { seed: 1 });
});

it.each([
  ['moves to ', 'b2'],
  ['the player moves', 'an archer'],
  ["the player's ", 'archer'],
])('names a Square with a piece, after "%s", as "%s"', (before, words) => {
  const square = { name: 'b2', column: 2, row: 2, token: { shows: 'archer', owner: 'Red' } };
  expect(squareWords(square, true, before)[0]).toBe(words);
});

it.each([
  ['when', 'the user knocks', '', ' the user knocks'],
  ['When the User ', 'the user knocks', ',', 'knocks'],
  ['', 'b2', 'is', 'b2 '],
])('fits words between "%s" and what follows', (before, words, after, typed) => {
  expect(spaced(before, words, after)).toBe(typed);
});
