import { expect, test } from 'vitest';
import { verify } from '../../../index.ts';
import { Dice } from '../../oracle/generators/dice.ts';
import { programOf } from '../../support/programs.ts';

const SEEDS = 30;
const LAMPS = ['red', 'green', 'blue'];

/** Three lamps that go out by themselves. The stage goes up when an event finds them in some state. */
function relay(seed) {
  const dice = new Dice(seed);
  const lit = () => `the ${dice.of(LAMPS)} lamp is ${dice.pick('lit', 'not lit')}`;
  const timers = LAMPS.map((lamp, stage) => {
    const wait = `${dice.pick('2', '2', '2', '4')} seconds elapse`;
    return `The ${lamp} lamp can be lit.
      when the user presses ${lamp}, if the stage is ${stage}${stage > 0 ? ' and the red lamp is lit' : ''}, the stage increases, the ${lamp} lamp becomes lit,
      ${wait} and the ${lamp} lamp is no longer lit.`;
  });
  const looks = ['looks', 'checks'].map((verb, index) => {
    const sight = dice.percent(60)
      ? `the ${LAMPS[index]} lamp is not lit and the ${LAMPS[index + 1]} lamp is lit`
      : `${lit()} and ${lit()}`;
    return `when the user ${verb}, if the stage is ${3 + index} and ${sight}, the stage increases.`;
  });
  return [...timers, ...looks, 'it is never the case that the stage is 5.'].join('\n');
}

test('no claim that holds is broken under a shorter tick', () => {
  const tally = { holds: 0, 'missed by ticks': 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const program = programOf(relay(seed));
    const [usual, fine] = [undefined, 0.4].map((tick) => verify(program, { tick }).claims[0].verdict);
    expect([usual, fine], relay(seed)).not.toEqual(['holds', 'broken']);
    if (usual === 'holds') tally.holds++;
    if (usual === 'unknown' && fine === 'broken') tally['missed by ticks']++;
  }
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(SEEDS / 20);
});
