import { describe, expect, it } from 'vitest';
import { compile, explain } from '../../index.ts';
import { shapeOf } from '../../charts/model/shape.ts';
import { errorsOf, OPTIMISATION_SETS, programOf, run, start } from '../support/programs.ts';

const PLANT = `
The gate is either up or down.
The Lamps are hall and porch.
A Lamp can be lit.
A Lamp can be warm.
The tank has a level, which is a number.
when the user lowers, the gate changes to down.
when the user raises, the gate changes to up.
when the user fills, the level increases.
when the user drains, the level changes to 0.
when the user rings, the bell rings.
when the user honks, the horn sounds.
when the user delays, 3 seconds elapse, the bell rings and the gate changes to down.
when the user lights any Lamp, it becomes lit.
when the user heats any Lamp, it becomes warm.
when the user calls, nothing happens.
`;

/** The script has a "!" after each event that breaks the sentence. */
function marked(sentence, script, options = {}) {
  const game = start(`${PLANT} Safe: ${sentence}.`, options);
  return script
    .replaceAll('!', '')
    .split(', ')
    .map((word) => {
      const outcome = game.play(/^\d/.test(word) ? `${word} seconds elapse` : `the user ${word}`);
      if (!outcome.ok) throw new Error(`${word}: ${outcome.refusal.message}`);
      return word + '!'.repeat(outcome.trace.filter(({ text }) => text === 'Safe is broken').length);
    })
    .join(', ');
}

const BROKEN = [
  ['the horn never sounds', 'rings, honks!, honks!'],
  ['it is never the case that the horn sounds', 'rings, honks!'],
  ['it is never the case that the horn sounds and then the bell rings', 'rings, honks, rings!'],
  ['the horn never sounds while the gate is down', 'honks, lowers, honks!, raises, honks'],
  ['the user never honks while the gate is down', 'honks, lowers, honks!'],
  ['when the user calls, the user never honks', 'honks, calls, honks!'],
  ['if the gate is down, the horn cannot sound', 'honks, lowers, honks!'],
  ['the horn sounds only after the bell rings', 'honks!, honks'],
  ['the horn never sounds before the bell rings', 'rings, honks'],
  ['the horn never sounds before the bell rings', 'honks!'],
  ['it is never the case that the horn sounds before the bell rings', 'honks!'],
  ['the bell rings before the horn sounds', 'honks!'],
  ['the bell rings before the horn sounds', 'rings, honks'],
  ['the level is at most 1', 'fills, fills!, fills, drains, fills, fills!'],
  ['the level is always at most 1', 'fills, fills!'],
  ['the level is never more than 1', 'fills, fills!'],
  ['the level must be at most 1', 'fills, fills!'],
  ['the gate is down while the level is more than 0', 'lowers, fills, raises!, drains, fills!'],
  ['the gate is never up while the level is more than 0', 'lowers, fills, raises!'],
  ['if a Lamp L is lit, L is warm', 'heats hall, lights hall, lights porch!'],
  ['when the level is more than 0, the gate is down', 'lowers, fills, raises!'],
  ['if the level is more than 0, the gate is down within 2 seconds', 'fills, 1, lowers, 5, raises, 1, 1!, 5'],
  ['when the user calls, the gate is down', 'calls!, lowers, calls'],
  [
    'when the user calls, the gate must be down within 3 seconds',
    'calls, 2, lowers, 5, raises, calls, 2, 1!',
  ],
  ['when the user delays, the gate is down within 3 seconds', 'delays, 5'],
  ['when the user delays, the bell rings within 3 seconds', 'delays, 5'],
  ['when the user delays, the bell rings within 2 seconds', 'delays, 5!'],
  ['if the user calls then the bell rings within 2 seconds', 'calls, rings, 5, calls, 5!'],
  [
    'when the user calls, the bell rings within 2 seconds and the horn sounds within 2 seconds',
    'calls, honks, rings, 5, calls, 5!!',
  ],
  [
    'when the user calls, the bell rings and then the horn sounds within 2 seconds',
    'calls, honks, 5, rings, 5!',
  ],
  [
    'when the user calls, the horn cannot sound until the bell rings',
    'honks, calls, rings, honks, calls, honks!',
  ],
  ['when the user calls, the horn cannot sound for 2 seconds', 'calls, 3, honks, calls, 1, honks!'],
  ['when the user calls, the horn never sounds', 'honks, calls, 9, honks!, calls, honks!'],
  ['when the user calls, the gate is always up', 'lowers, raises, calls, lowers!'],
  [
    'when the user lights any Lamp, it is warm within 1 second',
    'lights hall, heats porch, 1!, lights porch, 1',
  ],
  [
    'when the user lights any Lamp, it is not warm within 1 second',
    'heats hall, lights porch, 1, lights hall, 1!',
  ],
  ['when the user lights any Lamp, it is eventually no longer warm', 'heats hall, lights hall, 100'],
  ['when the user calls, the bell eventually rings', 'calls, 100, honks'],
  ['if the user calls then eventually the bell rings', 'calls, 100, honks'],
  ['if the user calls then eventually the gate is down', 'calls, 100, honks'],
  ['when the user calls, within 2 seconds the bell rings', 'calls, rings, 5, calls, 5!'],
  ['when the user calls, within 2 seconds, the gate is down', 'calls, 1, lowers, 5, raises, calls, 5!'],
  ['the bell always rings within 2 seconds', '1, rings, 1.5, rings, 2!'],
];

describe('a requirement', () => {
  it.each(BROKEN)('"%s" is broken as in %s', (sentence, script) => {
    for (const optimisations of OPTIMISATION_SETS.slice(0, 2))
      expect(marked(`it is required that ${sentence}`, script, { optimisations })).toBe(script);
  });

  it('never acts', () => {
    const rules = 'Low: it is required that when the train approaches, the gate must eventually lower.';
    expect(run(rules, 'the train approaches')).toEqual([]);
    expect(start(rules).play('the gate lowers').ok).toBe(false);
  });

  it('looks at a game only between moves, and from a position too', () => {
    const rules = `The players are Ann and Bob. A player has a purse, which is a number, initially 1.
      the player may pay. the player may burn.
      when the player pays, the player's purse decreases and the opponent's purse increases and the turn passes.
      when the player burns, the player's purse decreases.
      Whole: it is required that the total purse of the players is 2.`;
    for (const options of [{}, { position: 'Ann.purse=2 Bob.purse=0' }]) {
      const game = programOf(rules).start(options);
      const breaches = ['Ann pays', 'Bob burns'].map((move) => game.play(move).trace.at(-1).rule === 'Whole');
      expect(breaches).toEqual([false, true]);
    }
  });

  it.each([
    'when the user calls, the horn cannot sound',
    'when the user calls, the horn may sound',
    'it is possible that the horn sounds',
    'the horn always sounds',
    'the level never increases while the level is 3',
  ])('"%s" is refused', (sentence) => {
    expect(errorsOf(`${PLANT} it is required that ${sentence}.`)).toHaveLength(1);
  });
});

const CLAIMS = [
  ['it is never the case that the horn sounds', 'never', true],
  ['it is possible that the horn sounds and then the bell rings', 'possible', true],
  ['it is always possible that the gate is up', 'recoverable', false],
  ['it is always possible that the bell rings', 'recoverable', true],
  ['it is never the case that the horn sounds before the bell rings', 'always', true],
  ['it is always the case that if the user calls then the bell eventually rings', 'always', true],
  ['it is always the case that when the user calls, the bell rings within 3 seconds', 'always', true],
  ['it is always the case that if the gate is up then the level is 0', 'always', true],
  ['it is always the case that if the gate is up, the gate must eventually be down', 'always', true],
  ['it is always the case that the gate is eventually down', 'always', true],
  ['it is always eventually the case that the gate is down', 'always', true],
  ['always eventually the bell rings', 'always', true],
  ['it is eventually the case that the gate is down', 'always', true],
  ['it is never the case that the gate is down while the level is 3', 'never', false],
];

describe('a claim', () => {
  it.each(CLAIMS)('"%s" is of the kind %s', (sentence, kind, isWatched) => {
    const { claims, charts } = programOf(`${PLANT} ${sentence}.`).specification;
    expect(claims.map((each) => [each.kind, each.watcher !== undefined])).toEqual([[kind, isWatched]]);
    expect(charts.some(({ watch }) => watch)).toBe(false);
  });
});

describe('the read-back means the same', () => {
  const sentences = [
    ...new Set(BROKEN.map(([sentence]) => `it is required that ${sentence}`)),
    ...CLAIMS.filter(([sentence]) => !sentence.includes('while')).map(([sentence]) => sentence),
    'it is assumed that the user always eventually calls',
    'when the user waits, the gate must eventually be down',
    'when the user waits, the gate must be down within 2 seconds',
    'when the user waits, the bell rings or the horn sounds',
  ];
  const meaning = (sentence) => {
    const { charts, claims } = programOf(`${PLANT} Safe: ${sentence}`).specification;
    return shapeOf(claims[0] ?? charts.at(-1));
  };
  it.each(sentences)('%s', (sentence) => {
    const { reading } = explain(`${PLANT} Safe: ${sentence}.`).at(-1);
    expect(meaning(reading), reading).toBe(meaning(`${sentence}.`));
  });
});

describe('alternatives', () => {
  it.each([
    ['the bell rings or the horn sounds', 'the bell rings', 'the horn sounds'],
    ['either the bell rings or the horn sounds', 'the bell rings', 'the horn sounds'],
    ['the level changes to 1 or 2', 'the level changes to 1', 'the level changes to 2'],
  ])('"%s" leaves the choice to the strategy', (words, ...choices) => {
    const rules = `when the user taps, ${words}.`;
    for (const index of [0, 1]) {
      const { trace } = programOf(rules)
        .start({ strategy: () => index })
        .play('the user taps');
      expect(trace.slice(1).map(({ text }) => text)).toEqual([choices[index]]);
    }
    expect(compile(rules).diagnostics).toEqual([]);
  });
});

describe('priorities', () => {
  const RULES = `
    Low: when the user taps, the level changes to 1.
    # Upper
    Mid: when the user taps, the level changes to 2.
    Top: when the user taps, the level changes to 3.`;
  const levels = (sentences) =>
    run(`${RULES} ${sentences}`, 'the user taps')
      .map((line) => line.at(-1))
      .join('');

  it('put rules and sections in order', () => {
    expect(levels('Top comes before Mid, which comes before Low.')).toBe('321');
    expect(levels('The section Upper comes before the rule Low.')).toBe('231');
    expect(levels('Top and Low come before Mid.')).toBe('132');
    expect(levels('Top comes before Mid, which comes before Low. The rule Mid does not apply.')).toBe('31');
  });

  it('end the warning of a race', () => {
    const codes = (more) => compile(`${RULES} ${more}`).diagnostics.map(({ code }) => code);
    expect(codes('')).toContain('race');
    expect(codes('Top comes before Mid. Mid comes before Low.')).toEqual([]);
  });

  it('bind every strategy', () => {
    const rules = `Hold: when the user locks, the bell cannot ring until the user taps.
      Also: when the user locks, the horn cannot sound until the user taps.
      Bell: when the user asks, the bell must eventually ring.
      Horn: when the user asks, the horn must eventually sound.
      Horn comes before Bell.`;
    for (const strategy of ['oldest', (choices) => choices.length - 1]) {
      const game = programOf(rules).start({ strategy });
      const traces = ['locks', 'asks', 'taps'].map((verb) => game.play(`the user ${verb}`).trace);
      expect(traces[2].slice(1).map(({ rule }) => rule)).toEqual(['Horn', 'Bell']);
    }
  });

  it.each(['Top comes before Mid. Mid comes before Top.', 'Tip comes before Mid.'])(
    '"%s" is refused',
    (more) => {
      expect(errorsOf(`${RULES} ${more}`)).toHaveLength(1);
    },
  );
});
