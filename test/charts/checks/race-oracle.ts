import fc from 'fast-check';
import { compile, type Program, type TraceEntry } from '../../../index.ts';

/** Small generated programs, and the engine's own verdict on whether order matters in them. */

const lamp = fc.constantFrom('lamp', 'fan');
const colour = fc.constantFrom('red', 'green', 'blue');
const signal = fc.constantFrom('the bell rings', 'the horn sounds');
const either = <Made>(...options: fc.Arbitrary<Made>[]) => fc.oneof(...options);

const test = either(
  fc
    .tuple(lamp, fc.constantFrom('is', 'is not'), colour)
    .map(([of, is, value]) => `the ${of} colour ${is} ${value}`),
  fc.constantFrom(
    'the meter count is 1',
    'the meter count is greater than 0',
    'the lamp colour is the fan colour',
  ),
);
const action = either(
  fc.tuple(lamp, colour).map(([of, value]) => `the ${of} colour changes to ${value}`),
  signal,
  fc.constantFrom(
    'the meter count increases by 1',
    'the meter count changes to 0',
    'the fan colour changes to the lamp colour',
  ),
);
const trigger = either(
  fc.constant('the user presses the button'),
  signal,
  fc.constantFrom('the lamp colour changes', 'the fan colour changes to red', 'the meter count changes'),
);
const body = either(
  action,
  fc
    .tuple(action, fc.constantFrom(' and ', ' and ', ', and after that '), action)
    .map((parts) => parts.join('')),
  fc.tuple(test, action).map(([guard, then]) => `if ${guard}, ${then}`),
  fc.tuple(test, action, action).map(([guard, then, other]) => `if ${guard}, ${then}, otherwise ${other}`),
  fc.tuple(action, test, action).map(([first, guard, then]) => `${first}, and then if ${guard}, ${then}`),
);

export const programs = fc
  .tuple(body, fc.array(fc.tuple(trigger, body), { minLength: 1, maxLength: 3 }))
  .map(([first, rest]) =>
    [['the user presses the button', first], ...rest].map(
      ([when, then], index) => `R${index}: when ${when}, ${then}.`,
    ),
  );

const MODEL = `
  The lamp has a colour, which is red, green or blue, initially red.
  The fan has a colour, which is red, green or blue, initially red.
  The meter has a count, which is a number.
  The user may press the button.
`;
const COLOURS = ['red', 'green', 'blue'];
const POSITIONS = COLOURS.flatMap((one) =>
  COLOURS.flatMap((two) =>
    [-1, 0, 1, 2].map((count) => `lamp.colour=${one} fan.colour=${two} meter.count=${count}`),
  ),
);

export function compiled(rules: string[]) {
  return compile(MODEL + rules.join('\n'));
}

function signalsIn(trace: TraceEntry[]): boolean[] {
  return ['rings', 'sounds'].map((signal) => trace.some(({ verb }) => verb === signal));
}

/**
 * Whether the rules as given, the rules reversed and random strategies ever differ in the final state, or in
 * whether a signal is given. An endless run throws.
 */
export function orderMatters(program: Program, reversed: Program, seeds: number): boolean {
  return POSITIONS.some((position, index) => {
    const games = [
      program.start({ position, seed: 0 }),
      reversed.start({ position, seed: 0 }),
      ...Array.from({ length: seeds }, (_, run) =>
        program.start({ position, seed: index * seeds + run, strategy: 'random' }),
      ),
    ];
    const ends = games.flatMap((game) => {
      const outcome = game.play({ verb: 'presses', args: { object: 'button' } });
      if (outcome.ok) return [JSON.stringify([game.state, signalsIn(outcome.trace)])];
      if (outcome.refusal.kind === 'deadlock') return [];
      throw new Error(outcome.refusal.message);
    });
    return new Set(ends).size > 1;
  });
}
