import { describe, expect, it } from 'vitest';
import { chartToEnglish } from '../../index.ts';
import semantics from '../../docs/semantics.md?raw';
import { featured } from '../support/featured.ts';
import { DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../support/generate.ts';
import { expectIdentity } from '../support/identity.ts';
import { fencedBlocks, programOf } from '../support/programs.ts';

const file = (text) => [{ file: 'rules.lsc', text }];
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe('chart to English to chart is the identity', () => {
  it.each([...featured])('for %s', (_, { sources, host }) => {
    expectIdentity(sources, { host });
  });

  it('for the examples of the semantics', () => {
    for (const { text } of fencedBlocks(semantics).filter(({ language }) => language === 'lsc')) {
      expectIdentity(file(text));
    }
  });

  it('for generated systems', () => {
    for (const seed of seeds(80)) expectIdentity(file(DEVICE_MODEL + deviceRules(seed)));
  }, 60_000);

  it('for generated games', () => {
    for (const seed of seeds(40)) expectIdentity(file(GAME_MODEL + gameRules(seed)));
  }, 60_000);
});

it('shows how a sentence was understood', () => {
  const { specification } = programOf(
    'when the user knocks, if the door state is shut, if the dog state is awake, the dog barks, otherwise the cat purrs',
  );
  expect(chartToEnglish(specification.charts[0], specification)).toBe(
    `when the user knocks, if the door's state is "shut", (if the dog's state is "awake", (the dog barks) otherwise (the cat purrs)).`,
  );
});

it.each([
  ['when the user knocks, 1 second elapses and the bell rings.', '1 second elapses;'],
  ['when the user knocks, the user must leave within 1 second.', 'within 1 second.'],
  [
    'The players are X and O. when the turn passes, if the game is not over, X wins.',
    'if the game is not over,',
  ],
])('reads back as one would say it: %s', (rules, words) => {
  const { specification } = programOf(rules);
  expect(chartToEnglish(specification.charts[0], specification)).toContain(words);
  expectIdentity(file(rules));
});
