import { expect, test } from 'vitest';
import { compile, hostMethod } from '../../../index.ts';
import { fixed, named, warnings } from './warnings.ts';

const TEST = 'Test: when the user waves, if the lamp colour is green, the bell rings.';
const RED = 'when the user presses the button, the lamp colour changes to red.';
const HOST = { host: { resets: hostMethod({ writes: ['lamp.colour'], run() {} }) } };

test('a test for a value that is never written offers the nearest that is', () => {
  const rules = `when the user presses the button, the lamp colour changes to green.\n${TEST.replace('green', 'grene')}`;
  const [found] = warnings('impossible-value', rules);
  expect(found).toMatchObject({ text: 'grene', line: 2, rules: ['Test'] });
  expect(compile(fixed(rules, found)).diagnostics).toEqual([]);
});

test.each(
  Object.entries({
    'a rule': 'when the user nods, the lamp colour changes to green.',
    'the set-up': 'Initially the lamp colour is green.',
    'a declaration': 'The lamp has a colour, which is red or green, initially green.',
    'an event from outside': 'when the lamp colour changes to green, the horn sounds.',
    'a copy of a copy': `
      when the user nods, the lamp colour changes to the fan colour.
      when the user bows, the fan colour changes to the door colour.
      Initially the door colour is green.`,
  }),
)('a value may come from %s', (_, source) => {
  expect(named('impossible-value', `${RED} ${TEST}`)).toEqual(['Test']);
  expect(named('impossible-value', `${source} ${RED} ${TEST}`)).toEqual([]);
  expect(named('never-set', TEST)).toEqual(['Test']);
  expect(named('never-set', `${source} ${TEST}`)).toEqual([]);
});

test('a copy brings only the values of its source', () => {
  const rules = `Initially the fan colour is red. when the user nods, the lamp colour changes to the fan colour. ${TEST}`;
  expect(named('impossible-value', rules)).toEqual(['Test']);
});

test('a host method may write any value that the declaration allows', () => {
  const rules = (values: string) =>
    `The lamp has a colour, which is ${values}. when the user nods, the lamp resets. ${TEST.replace('green', '"green"')}`;
  expect(compile(rules('red or green'), HOST).diagnostics).toEqual([]);
  expect(compile(rules('red or blue'), HOST).diagnostics.map(({ code }) => code)).toEqual([
    'impossible-value',
  ]);
});

test('a write of a value that the declaration excludes', () => {
  const rules =
    'The lamp has a colour, which is red or blue. Paint: when the user nods, the lamp colour changes to "green".';
  expect(warnings('impossible-value', rules)).toMatchObject([
    { text: 'green', message: expect.stringContaining('Paint sets the lamp colour to green') },
  ]);
});

test('a number that is only ever set stays among those values', () => {
  const rules = (write: string) =>
    `when the user nods, the meter count ${write}. Test: when the user waves, if the meter count is greater than 4, the bell rings.`;
  expect(named('impossible-value', rules('changes to 3'))).toEqual(['Test']);
  expect(named('impossible-value', rules('increases by 3'))).toEqual([]);
});

test('a property that is never set gets one warning, however many rules test it', () => {
  const rules = `${TEST} Again: when the user nods, if the lamp colour is red, the horn sounds.`;
  expect(compile(rules).diagnostics).toMatchObject([
    { code: 'never-set', text: 'the lamp colour', rules: ['Test', 'Again'] },
  ]);
});

test('a setting, and a starting value of 0, count as set', () => {
  const rule = 'when the user waves, if the limit is 3, the bell rings.';
  expect(compile(`The limit is a setting, normally 2. ${rule}`).diagnostics).toEqual([]);
  expect(named('never-set', `Initially the limit is 0. ${rule}`)).toEqual([]);
});
