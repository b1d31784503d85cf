import { describe, expect, it } from 'vitest';
import { generate } from './generators/programs.ts';
import { Census, seeds } from './seeds.ts';
import { checkShrinking } from './shrink.ts';
import { elapse, inEveryMode, walk } from './walk.ts';

/** Wordings that count when a rule with them has sent something. */
const WORDINGS = {
  '"after that"': /after that/,
  '"in the end"': /in the end/,
  '"instead of"': /: instead of/,
  'a loop': /for (?:each|every)|times,|as long as/,
};

describe('the engine and the oracle agree on a generated program', () => {
  const census = new Census();

  it.each(
    seeds(45, [190, 579, 598, 605, 755, 829, 931, 969, 1004, 1246, 1333, 1370, 1576, 1697, 1825, 1839]),
  )('of seed %i', (seed) => {
    const generated = generate(seed, {}, seed % 3 > 0);
    const { traits, rules } = generated;
    const options = { plies: 12, perft: 10, extras: traits.time ? [elapse(1), elapse(2.5)] : [] };
    const { played, met } = checkShrinking(generated, (program) => walk(inEveryMode(program), seed, options));
    const fired = rules.filter((rule) => met.has(rule.split(':')[0]));
    const features = [
      'played',
      ...met,
      ...Object.keys(WORDINGS).filter((name) => fired.some((rule) => WORDINGS[name].test(rule))),
      `${traits.players.length} players`,
      traits.board ? 'a board' : 'no board',
      traits.hidden && 'hidden things',
      met.has('result') &&
        rules.some((rule) => /when a player wins|has won|game is (?:not )?over/.test(rule)) &&
        'a rule that reads the result',
      rules.some((rule) => /legal move|can (?:take|wait)/.test(rule)) && 'a question about legality',
    ];
    census.add([
      ...(played.length >= 3 ? features : []),
      generated.dropped < rules.length && 'most of its sentences kept',
    ]);
  });

  it('and enough of them played, with each feature', () => {
    const rare = [
      'action',
      'move out of turn',
      'time',
      'stop',
      '"instead of"',
      'refusal: deadlock',
      'a rule that reads the result',
    ];
    const common = [
      'chance',
      'pause',
      'reply',
      'capture',
      'property of a piece',
      'result',
      'hidden things',
      'a loop',
      '"after that"',
      '"in the end"',
      'a question about legality',
      'refusal: unmet',
      'refusal: forbidden',
      'refusal: undefined',
    ];
    expect(
      census.shortOf({
        played: 75,
        'most of its sentences kept': 95,
        '0 players': 8,
        '2 players': 30,
        '3 players': 5,
        'a board': 15,
        'no board': 30,
        ...Object.fromEntries([...rare.map((name) => [name, 0.5]), ...common.map((name) => [name, 3])]),
      }),
    ).toEqual([]);
  });
});
