import { expect, it } from 'vitest';
import { compile, cover } from '../../../index.ts';
import { programOf } from '../../support/programs.ts';

const PILE = `
The players are Ann and Bob.
The game has a pile, which is a number, initially 5.
Take:  the player may take any number from 1 to 3.
Shy:   the player cannot take 3 if the pile is 5.
Count: when the player takes any number N, the pile decreases by N and the turn passes.
Floor: when the pile changes, the pile must be at least 0.
Last:  when the turn passes, if the pile is 0, the opponent wins.
`;
const CALLS = `
The players are Ann and Bob.
The game has a die, which is a number.
Draw: the player may draw.
Call: when the player draws, the player must call heads or tails, and the turn passes.
Luck: when the player calls tails, the die changes to a random number from 1 to 6.
Six:  when the die changes to 6, the player wins.
`;
const SAFE = `
The lock is either shut or free.
Code:  when the user presses red and then presses green, the lock changes to free.
Again: when the lock changes to free, 30 seconds elapse and the lock changes to shut.
Bar:   the user cannot pull if the lock is shut.
Pull:  when the user pulls, the door swings.
Cover1: for example, the user cannot pull.
`;

it.each([
  [PILE, ['Shy', 'Floor', 'Last']],
  [CALLS, ['Luck', 'Six']],
  [SAFE, ['Again', 'Bar']],
])('the examples pass, and fail without a rule that they fire: %#', (rules, some) => {
  const { text, examples, unfired } = cover(programOf(rules));
  const passes = (without) =>
    compile(`${rules}\n${text}`, { without })
      .program?.test()
      .every(({ passed }) => passed);
  expect(unfired).toEqual([]);
  expect(examples.length).toBeLessThan(4);
  expect(passes([])).toBe(true);
  expect(some.filter((rule) => passes([rule]))).toEqual([]);
});

it('keeps to the assumptions, and names the rule that is left', () => {
  const { text, unfired } = cover(programOf(`${SAFE} it is assumed that the user never pulls.`));
  expect(unfired).toEqual(['Pull']);
  expect(text).toContain('the user cannot pull because of Bar');
});

it('starts from a position', () => {
  const { text } = cover(programOf(PILE), { position: 'game.pile=2' });
  expect(text).toContain('from the position "game.pile=2"');
  expect(
    programOf(`${PILE}\n${text}`)
      .test()
      .map(({ passed }) => passed),
  ).not.toContain(false);
});
