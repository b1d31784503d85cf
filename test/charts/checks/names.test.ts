import { expect, test } from 'vitest';
import { materialIcons } from '../../../vite.icons.ts';
import { compile } from '../../../index.ts';
import { fixed, named, warnings } from './warnings.ts';

test.each([
  [
    'a value',
    'the lamp state changes to highlighted',
    'if the lamp state is highlighed, the bell rings',
    'highlighed',
  ],
  ['an object', 'the thermostat hums', 'the thermostta rattles', 'thermostta'],
  [
    'a property',
    'the oven temperature changes to 3',
    'if the oven temprature is 3, the bell rings',
    'temprature',
  ],
  ['a verb', 'the oven preheats', 'the oven prehets', 'prehets'],
])('a slip in the name of %s', (_, right, wrong, slip) => {
  const rules = `A: when the user nods, ${right}.\nB: when the user waves, ${wrong}.\nC: when the user bows, ${right}.`;
  const [found, ...rest] = warnings('similar-name', rules);
  expect(rest).toEqual([]);
  expect(found).toMatchObject({ text: slip, line: 2, rules: ['B', 'A', 'C'] });
  expect(named('similar-name', fixed(rules, found))).toEqual([]);
});

test.each([
  ['lamp1', 'lamp2'],
  ['heater', 'heater2'],
  ['channel10', 'channel01'],
  ['locked', 'unlocked'],
  ['increasing', 'decreasing'],
  ['light', 'night'],
  ['black', 'block'],
  ['on', 'no_one'],
  ['cold', 'bold'],
  ['heating', 'beating'],
  ['playerA', 'playerB'],
  ['"front door"', '"front doom"'],
])('%s and %s are two names', (one, other) => {
  const rules = `when the user nods, the panel page changes to ${one}. when the user waves, the panel page changes to ${other}.`;
  expect(named('similar-name', rules)).toEqual([]);
});

test('declared names are meant, however alike', () => {
  const rules = `
    The lamp has a state, which is highlighted or highlighed.
    when the user nods, the lamp state changes to highlighed.`;
  expect(named('similar-name', rules)).toEqual([]);
});

const RULE = 'A: when the user drags any Card C to any Pile P, if C is red and P is open, C flips.';

test('rules are duplicates whatever their labels, variables and order of tests', () => {
  const rules = `${RULE}\nB: When the user dragged any Card K to any Pile Q, if Q is open and K is red then K flips.`;
  const [found, ...rest] = warnings('duplicate-rule', rules);
  expect(rest).toEqual([]);
  expect(found).toMatchObject({ line: 2, rules: ['A', 'B'] });
  expect(fixed(rules, found).trim()).toBe(RULE);
});

test('a comparison is the same from either side', () => {
  const rules = `
    A: when the user nods, if the oven heat is greater than the probe heat, the bell rings.
    B: when the user nods, if the probe heat is less than the oven heat, the bell rings.`;
  expect(named('duplicate-rule', rules)).toEqual(['A B']);
});

test.each([
  ['the order of messages', 'the bell rings and the horn sounds', 'the horn sounds and the bell rings'],
  ['which variable acts', 'S flips', 'T flips'],
  ['must and may', 'the bell rings', 'the bell may ring'],
])('rules that differ in %s are no duplicates', (_, one, other) => {
  const rules = [one, other]
    .map((then) => `when the user drags any Card S to any Card T, ${then}.`)
    .join('\n');
  expect(named('duplicate-rule', rules)).toEqual([]);
});

test.each([
  ['crosss', 'cross'],
  ['Ring', 'ring'],
  ['king', 'chess king'],
  ['elefant', 'elephant'],
])('the icon "%s" is mended to "%s"', (icon, meant) => {
  const rules = `The players are X and O. X looks like "${icon}".`;
  const [found] = warnings('unknown-icon', rules);
  expect(fixed(rules, found)).toContain(`"${meant}"`);
  expect(compile(fixed(rules, found)).diagnostics).toEqual([]);
});

test.each(['sword cross', 'dice 5', 'Spy', '王', 'Q', '12'])('"%s" is an icon or a text', (look) => {
  expect(compile(`The players are X and O. X looks like "${look}".`).diagnostics).toEqual([]);
});

// After an update of @mdi/js, run this with -u.
test('the checker knows just the icons that the board can fetch', async () => {
  const names = JSON.stringify([...materialIcons().keys()]);
  await expect(`${names}\n`).toMatchFileSnapshot('../../../charts/checks/material-icons.json');
});

test('an icon like no other lists those that exist', () => {
  const [found] = warnings('unknown-icon', 'The players are X and O. X looks like "walrus".');
  expect(found).toMatchObject({
    text: 'walrus',
    fixes: [],
    message: expect.stringContaining('"chess pawn"'),
  });
});
