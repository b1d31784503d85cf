import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, reach, verify } from '../../../index.ts';
import { DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../../support/generate.ts';
import { follow } from './traces.ts';

/** The verifier packs, merges and restores states. The oracle only plays and undoes, and merges nothing. */

const FAULTS = ['deadlock', 'undefined'];

/** Each outcome of one event: under the interactive strategy, of each order. */
function outcomes(game, input, visit) {
  const go = (choices) => {
    let outcome = game.play(input);
    for (const index of choices) outcome = game.choose(index);
    if (!outcome.ok) return visit(outcome.refusal);
    const open = game.choices.length;
    if (open === 0) visit(null);
    game.undo();
    for (let index = 0; index < open; index++) go([...choices, index]);
  };
  go([]);
}

/** By position and by fault, the fewest events that lead to it. Gives nothing for a program that is too costly. */
function everyRun(game, depth, eventsNow) {
  const [positions, faults] = [new Map(), new Map()];
  const note = (map, key, length) => map.set(key, Math.min(map.get(key) ?? length, length));
  let budget = 1500;
  const walk = (length) => {
    note(positions, game.position, length);
    for (const input of length < depth ? eventsNow(game) : []) {
      outcomes(game, input, (refusal) => {
        if (--budget < 0 || refusal?.kind.endsWith('limit')) throw new RangeError('Too costly.');
        if (!refusal) walk(length + 1);
        else if (FAULTS.includes(refusal.kind)) note(faults, `${refusal.kind} ${refusal.rule}`, length + 1);
      });
    }
  };
  try {
    walk(0);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return { positions, faults };
}

const PRESSES = ['presses the red key', 'presses the blue key', 'taps hall', 'taps porch'].map(
  (words) => `the user ${words}`,
);

function deviceEvents(game) {
  const { nextDeadline } = game;
  const waits = nextDeadline === null ? [] : [...new Set([nextDeadline, Math.min(1, nextDeadline)])];
  return [...PRESSES, ...waits.map((seconds) => `${seconds} seconds elapse`)];
}

function compare(program, expected, options) {
  const stride = Math.ceil(expected.positions.size / 25);
  const asked = [...expected.positions.keys()].filter((_, index) => index % stride === 0);
  for (const [index, { reachable, trace }] of reach(program, asked, options).entries()) {
    expect(reachable, asked[index]).toBe(true);
    expect(trace.length).toBeLessThanOrEqual(expected.positions.get(asked[index]));
    const { game, refusal } = follow(program, trace);
    expect([game.position, refusal], trace.join('\n')).toEqual([asked[index], null]);
  }
  const { problems } = verify(program, options);
  for (const [fault, length] of expected.faults) {
    const same = problems.filter(
      ({ kind, rules }) => kind === fault.split(' ')[0] && rules.includes(fault.split(' ')[1]),
    );
    expect(Math.min(...same.map(({ trace }) => trace.length)), fault).toBeLessThanOrEqual(length);
  }
  for (const { kind, rules, trace } of problems.filter((problem) => FAULTS.includes(problem.kind)))
    expect(follow(program, trace).refusal, trace.join('\n')).toMatchObject({ kind, rules });
}

test.each([
  ['the default order', 'oldest', 4],
  ['every order', 'interactive', 2],
])(
  'in generated programs with timers, waiting copies and chance, it misses nothing under %s',
  (_, strategy, depth) => {
    let compared = 0;
    for (let seed = 1; seed <= 40; seed++) {
      const rules = DEVICE_MODEL + deviceRules(seed);
      // A rule that sets itself off runs to the step limit, and many draws multiply.
      if (rules.includes('or the bell rings,') || rules.split('random').length > 2) continue;
      const { program } = compile(rules);
      const expected = program && everyRun(program.start({ seed, strategy }), depth, deviceEvents);
      if (!expected) continue;
      compared++;
      try {
        compare(program, expected, { depth, tick: 1, allOrders: strategy === 'interactive' });
      } catch (error) {
        throw new Error(`Seed ${seed}:\n${rules}`, { cause: error });
      }
    }
    expect(compared).toBeGreaterThan(10);
  },
);

test('in generated games with captures, owed moves and repetition, it reaches each position by a shortest run', () => {
  let compared = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const { program } = compile(GAME_MODEL + gameRules(seed));
    const expected = program && everyRun(program.start(), 2, (game) => game.moves());
    if (!expected) continue;
    compared++;
    compare(program, expected, { depth: 2 });
    // Only the history can make two states of one position.
    const extra = verify(program, { depth: 2 }).states - expected.positions.size;
    expect(program.sources[0].text.includes('occurred') ? Math.min(extra, 0) : extra).toBe(0);
  }
  expect(compared).toBeGreaterThan(4);
});

test('the smart strategy plays an event just when some order can', () => {
  const sent = [
    'the bell rings',
    'the oven hums',
    'the oven heat increases',
    'the oven heat decreases',
    'hall becomes lit',
    'hall is no longer lit',
  ];
  const guards = [
    'the bell cannot ring if hall is lit',
    'the oven cannot hum if the oven heat is 0',
    'when the oven heat changes, the oven heat must be at least 0',
  ];
  const bodies = fc.array(fc.shuffledSubarray(sent, { minLength: 1, maxLength: 2 }), {
    minLength: 2,
    maxLength: 3,
  });
  const tally = { rescued: 0, hopeless: 0 };
  for (const parts of fc.sample(bodies, { seed: 1, numRuns: 40 })) {
    const rules = [...guards, ...parts.map((part) => `when the user knocks, ${part.join(' and ')}`)].join(
      '.\n',
    );
    const { program } = compile(`${DEVICE_MODEL}${rules}.`);
    let isPossible = false;
    outcomes(
      program.start({ strategy: 'interactive' }),
      'the user knocks',
      (refusal) => (isPossible ||= !refusal),
    );
    expect(program.start({ strategy: 'smart' }).play('the user knocks').ok, rules).toBe(isPossible);
    if (!program.start().play('the user knocks').ok) tally[isPossible ? 'rescued' : 'hopeless']++;
  }
  expect(Math.min(tally.rescued, tally.hopeless)).toBeGreaterThan(2);
});
