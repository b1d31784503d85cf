import { expect, test } from 'vitest';
import { named, warnings } from './warnings.ts';

const OFFER = 'The user may press the button.';

test('one warning names every rule that a missing event leaves idle', () => {
  const [found, ...rest] = warnings(
    'unreachable-rule',
    `${OFFER}
     C: when the horn sounds, the lamp glows.
     A: when the bell rings, the horn sounds.
     B: when the bell rings, the door opens.`,
  );
  expect(rest).toEqual([]);
  expect(found).toMatchObject({ text: 'the bell rings', line: 3, rules: ['A', 'B', 'C'] });
  expect(found.message).toMatch(/trigger A and B: .* leaves C idle/);
});

test('with no offers, an event that no rule sends comes from outside', () => {
  expect(named('unreachable-rule', 'when the bell rings, the horn sounds.')).toEqual([]);
});

test('rules that only trigger each other are never started', () => {
  const rules = 'A: when the bell rings, the horn sounds. B: when the horn sounds, the bell rings.';
  expect(named('unreachable-rule', rules)).toEqual(['A B']);
});

test('a rule needs every event of its "when" part', () => {
  const rules = `${OFFER} A: when the user presses the button and then the bell rings, the horn sounds.`;
  expect(named('unreachable-rule', rules)).toEqual(['A']);
  expect(named('unreachable-rule', `${rules} when the user presses the button, the bell rings.`)).toEqual([]);
});

test.each([
  'the lamp colour is red and the lamp colour is green',
  'the meter count is greater than 5 and the meter count is less than 3',
  'the oven is hot and the oven heat is 20',
])('a guard that can never hold: %s', (guard) => {
  const rules = `
    The oven has a heat, which is a number.
    The oven is hot if the oven heat is greater than 200.
    A: when the user presses the button, if ${guard}, the bell rings.
    B: when the bell rings, the horn sounds.`;
  expect(named('unreachable-rule', rules)).toEqual(['A', 'B']);
  expect(named('unreachable-rule', rules.replace(' and ', ' or '))).toEqual([]);
});

test('a guard may contradict its trigger', () => {
  const rules = 'A: when the lamp colour changes to red, if the lamp colour is green, the bell rings.';
  expect(named('unreachable-rule', rules)).toEqual(['A']);
});

test('a test after a message may see what another rule wrote', () => {
  const rules = `
    when the user presses the button, if the lamp colour is red, the bell rings, and then if the lamp colour is green, the horn sounds.
    when the user presses the button, the lamp colour changes to green.`;
  expect(named('unreachable-rule', rules)).toEqual([]);
});

test('a test after a wait may see anything', () => {
  const rules =
    'when the lamp colour changes to red and 2 seconds elapse, if the lamp colour is green, the bell rings.';
  expect(named('unreachable-rule', rules)).toEqual([]);
});

test('an offer whose condition can never hold', () => {
  const rules = 'A: the user may press the button if the lamp colour is red and the lamp colour is green.';
  expect(named('unreachable-rule', rules)).toEqual(['A']);
});
