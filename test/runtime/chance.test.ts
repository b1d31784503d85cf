import { expect, it } from 'vitest';
import { restore, verify } from '../../index.ts';
import { scramble, seedState } from '../../runtime/machine/chance.ts';
import { programOf } from '../support/programs.ts';

const dice = programOf('When the user rolls, the face changes to a random number from 1 to 6.');

function rolls(game, count) {
  return Array.from({ length: count }, () => game.play('the user rolls').trace.at(-1).args.to);
}

it('two wide seeds that fold to the same 32 bits give different rolls', () => {
  let low = 1;
  while (scramble(low) >>> 21 !== 0) low++;
  const [one, two] = [2 ** 32, (scramble(low) ^ 1) * 2 ** 32 + low];
  expect(seedState(one)).toBe(seedState(two));
  expect(rolls(dice.start({ seed: one }), 30)).not.toEqual(rolls(dice.start({ seed: two }), 30));
});

it('a wide seed rolls fairly, and the same again from a save', () => {
  const game = dice.start({ seed: 2 ** 53 - 1 });
  const faces = rolls(game, 3000);
  for (let face = 1; face <= 6; face++)
    expect(Math.abs(faces.filter((each) => each === face).length - 500)).toBeLessThan(80);
  expect(rolls(restore(JSON.parse(JSON.stringify(game.save()))), 20)).toEqual(rolls(game, 20));
});

it('a search refuses a wide seed, under which its traces would not replay', () => {
  expect(() => verify(dice, { seed: 2 ** 40 })).toThrow(/seed from 0/);
});
