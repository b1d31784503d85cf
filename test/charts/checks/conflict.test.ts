import { expect, test } from 'vitest';
import { compile } from '../../../index.ts';
import { named } from './warnings.ts';

const RING = 'Ring: when the user presses the button, the bell rings.';

test('a rule that requires what another forbids is the deadlock that play finds', () => {
  const rules = `${RING} Quiet: the bell cannot ring.`;
  expect(named('conflict', rules)).toEqual(['Quiet Ring']);
  expect(compile(rules).program?.start().explain('the user presses the button')?.kind).toBe('deadlock');
});

test.each(
  Object.entries({
    'the same event brings the prohibition': `${RING} Quiet: when the user presses the button, the bell cannot ring.`,
    'the guard implies the prohibition': `
      Ring: when the user presses the button, if the meter count is greater than 5, the bell rings.
      Quiet: the bell cannot ring if the meter count is greater than 3.`,
    'a value is forbidden': `
      Ring: when the user presses the button, the lamp colour changes to red.
      Quiet: the lamp colour cannot change to red.`,
    'an offer is always forbidden':
      'Ring: the user may press the button. Quiet: the user cannot press the button.',
  }),
)('a conflict: %s', (_, rules) => {
  expect(named('conflict', rules)).toEqual(['Quiet Ring']);
});

test.each(
  Object.entries({
    'the prohibition has a condition': `${RING} the bell cannot ring if the door position is open.`,
    'another rule lifts the prohibition': `
      when the user presses the button, if the door position is shut, the bell rings.
      when the user presses the button, the door position changes to open.
      The bell cannot ring if the door position is shut.`,
    'another object is meant': `${RING} the phone cannot ring.`,
    'another event brings the prohibition': `${RING} when the user presses the key, the bell cannot ring.`,
    'the prohibition is for one of many triggers': `
      when the user presses any button, the bell rings.
      when the user presses the stop button, the bell cannot ring.`,
    'the message only may be sent':
      'when the user presses the button, the bell may ring. The bell cannot ring.',
    'only the other direction is forbidden': `
      when the user presses the button, the meter count increases by 1.
      The meter count cannot decrease.`,
  }),
)('no conflict: %s', (_, rules) => {
  expect(named('conflict', rules)).toEqual([]);
});
