import { expect, test } from 'vitest';
import { named } from './warnings.ts';

const START = 'Start: when the user presses the button, the bell rings and the lamp colour changes to red.';
const TURNS = `
  The board is a grid of 3 by 3 Squares.
  The players are X and O.
  A Square has a mark, which is a player or nothing.
  Offer: the player may mark any Square whose mark is nothing.
  Mark: when the player marks any Square, the Square mark changes to the player and the turn passes.
`;

test.each([
  [
    'two messages',
    'A: when the bell rings, the horn sounds. B: when the horn sounds, the bell rings.',
    'A B',
  ],
  ['a count that raises itself', 'A: when the meter count changes, the meter count increases by 1.', 'A'],
  [
    'a write heard even when it changes nothing',
    'A: when the lamp colour is set, the lamp colour changes to red.',
    'A',
  ],
  [
    'two values that undo each other',
    `A: when the lamp colour changes to red, the lamp colour changes to green.
     B: when the lamp colour changes to green, the lamp colour changes to red.`,
    'A B',
  ],
  [
    'a guard that a third rule makes true again',
    `A: when the bell rings, if the door position is open, the door position changes to shut.
     B: when the door position changes to shut, the bell rings.
     when the door position changes to shut, the door position changes to open.`,
    'A B',
  ],
  [
    'a value that the same rule takes back afterwards',
    `A: when the lamp colour changes to red, the horn sounds and the lamp colour changes to green.
     B: when the horn sounds, the lamp colour changes to red.`,
    'A B',
  ],
  [
    'a value that a second listener takes back',
    `when the lamp colour changes to red, the lamp colour changes to green.
     A: when the lamp colour changes to red, the lamp colour changes to red.`,
    'A',
  ],
  [
    'a guard that nothing in it changes',
    'A: when the bell rings, if the door position is open, the horn sounds. B: when the horn sounds, the bell rings.',
    'A B',
  ],
])('a cycle: %s', (_, rules, names) => {
  expect(named('cycle', `${START}\n${rules}`)).toEqual([names]);
});

test.each(
  Object.entries({
    'a wait': 'when the bell rings and 1 second elapses, the bell rings.',
    'an event from outside': 'when the bell rings and then the user waves, the bell rings.',
    'a write of one value': 'when the lamp colour changes, the lamp colour changes to green.',
    'a clamp':
      'when the meter count changes, if the meter count is greater than 9, the meter count changes to 9.',
    'two clamps': `
      when the meter count changes, if the meter count is greater than 9, the meter count changes to 9.
      when the meter count changes, if the meter count is less than 0, the meter count changes to 0.`,
    'properties that mirror each other': `
      when the lamp colour changes, the fan colour changes to the lamp colour.
      when the fan colour changes, the lamp colour changes to the fan colour.`,
    'a guard that it makes false': `
      when the bell rings, if the door position is open, the door position changes to shut and the bell rings.`,
    'guards that exclude each other': `
      when the bell rings, if the door position is open, the horn sounds.
      when the horn sounds, if the door position is shut, the bell rings.`,
  }),
)('no cycle: %s', (_, rules) => {
  expect(named('cycle', `${START}\n${rules}`)).toEqual([]);
});

test('a change that spreads over the board comes to an end', () => {
  const rules = `${TURNS} when any Square S mark changes, if a Square T is next to S, T's mark changes to the player.`;
  expect(named('cycle', rules)).toEqual([]);
});

test('a forced pass is a cycle unless the other player can move', () => {
  const pass = (guard: string) => `${TURNS} Pass: when the turn passes, if ${guard}, the turn passes.`;
  expect(named('cycle', pass('the player has no legal move'))).toEqual(['Pass']);
  expect(named('cycle', pass('the player has no legal move and the opponent has a legal move'))).toEqual([]);
});
