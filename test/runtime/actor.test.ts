import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createActor, forwardTo, setup, SimulatedClock } from 'xstate';
import { bundled } from '../../games/index.ts';
import { compile, fromProgram } from '../../index.ts';

const HOUSE = `
  When the game starts, the lamp glows.
  When the user knocks, 2 seconds elapse and the door opens.
  When the user rings, the bell count increases.
  When the user rings, the dog barks.
  When the door opens, the cat flees.
  When the door opens, the door count increases.`;
const DICE = `
  The players are Ann and Bob.
  Each player has a score.
  The player may roll.
  When the player rolls, the player's score increases by a random number from 1 to 6 and the player must stay.
  When the player stays, the turn passes.`;

function programOf(rules) {
  const { program, diagnostics } = compile(rules);
  if (!program) throw new Error(diagnostics[0].message);
  return program;
}

/** The logic as the child of a machine, which hands on every event that it is given as `pass`. */
function hosted(logic, { input = {}, ...options } = {}) {
  const seen = { heard: [] as string[], game: undefined, failure: undefined };
  const machine = setup({ actors: { logic } }).createMachine({
    invoke: {
      id: 'rules',
      src: 'logic',
      input,
      onError: { actions: ({ event }) => (seen.failure = event.error) },
    },
    on: {
      '*': {
        actions: ({ event }) => {
          if (event.game) seen.game = event.game;
          else seen.heard.push(event.refusal?.kind ?? event.type);
        },
      },
      'playout.play': { actions: forwardTo('rules') },
    },
  });
  const parent = createActor(machine, options).start();
  return Object.assign(seen, {
    parent,
    send: (event) =>
      parent.getSnapshot().children.rules.send(typeof event === 'string' ? { type: event } : event),
    stored: () => JSON.parse(JSON.stringify(parent.getPersistedSnapshot())),
  });
}

describe('a restored actor', () => {
  it.each([
    [HOUSE, 'oldest', ['the user knocks', 'the user rings']],
    [HOUSE, 'random', ['the user knocks', 'the user rings']],
    [HOUSE, 'interactive', ['the user knocks', 'the user rings']],
    [DICE, 'oldest', ['the player rolls', 'the player stays']],
  ])('cannot be told from one that ran on (%#)', (rules, strategy, lines) => {
    const logic = fromProgram(programOf(rules));
    const choices = [0, 1].map((index) => ({ type: 'playout.choose', index }));
    const step = fc.constantFrom(...lines, ...lines, ...choices, 'playout.undo', 'playout.redo', 700, 1500);
    const look = ({ game, heard }) => [
      heard.splice(0),
      game.save(),
      game.state,
      game.pending,
      game.choices,
      game.canRedo,
    ];
    fc.assert(
      fc.property(fc.array(step, { minLength: 15, maxLength: 25 }), (steps) => {
        const [input, clock] = [{ seed: 5, strategy }, new SimulatedClock()];
        const steady = hosted(logic, { input, clock });
        let restored = hosted(logic, { input, clock });
        expect(look(restored)).toEqual(look(steady));
        for (const each of steps) {
          const snapshot = restored.stored();
          restored.parent.stop();
          restored = hosted(logic, { snapshot, clock });
          if (typeof each === 'number') clock.increment(each);
          else for (const actor of [steady, restored]) actor.send(each);
          expect(look(restored)).toEqual(look(steady));
        }
      }),
      { seed: 3, numRuns: 20 },
    );
  });

  it('goes on by the rules that it began with, with a seed that was drawn', () => {
    const first = hosted(fromProgram(programOf(DICE)));
    for (const line of ['Ann rolls', 'Ann stays', 'Bob rolls']) first.send(line);
    expect(first.heard).not.toContain('not-offered');
    const second = hosted(fromProgram(programOf(DICE.replace('1 to 6', '7 to 9'))), {
      snapshot: first.stored(),
    });
    expect([second.game.state, second.game.pending.length]).toEqual([first.game.state, 1]);
  });

  it('tells of the start only if it had not started, and goes on after it was stopped', () => {
    const logic = fromProgram(programOf(HOUSE));
    const heardAfter = (actor) => {
      const [heard, next] = [[] as string[], createActor(logic, { snapshot: actor.getPersistedSnapshot() })];
      next.on('*', ({ type }) => heard.push(type));
      return [next.start().getSnapshot().status, ...heard];
    };
    expect(heardAfter(createActor(logic))).toEqual(['active', 'the lamp glows', 'playout.settled']);
    expect(heardAfter(createActor(logic).start().stop())).toEqual(['active', 'playout.settled']);
  });

  it('fails, rather than start again, without its strategy or with a damaged snapshot', () => {
    const [program, strategy] = [programOf(HOUSE), (choices) => choices.length - 1];
    const first = createActor(fromProgram(program), { input: { strategy } }).start();
    first.send({ type: 'the user rings' });
    const json = JSON.stringify(first.getPersistedSnapshot());
    const errorOf = (text, defaults?) =>
      createActor(fromProgram(program, defaults), { snapshot: JSON.parse(text) }).getSnapshot().error
        ?.message;
    expect(errorOf(json, { strategy })).toBeUndefined();
    expect(errorOf(json)).toContain('a function as its strategy');
    expect(errorOf(json.replace('"verb":"rings"', '"verb":"sings"'), { strategy })).toContain('is refused');
    expect(errorOf(json.replace('"played"', '"lost"'), { strategy })).toContain('not the snapshot');
  });
});

describe("an actor's time", () => {
  const logic = fromProgram(programOf(HOUSE));

  it.each([
    ['that can be read', (clock) => clock],
    [
      'that has only timeouts',
      (clock) => ({ setTimeout: clock.setTimeout.bind(clock), clearTimeout: clock.clearTimeout.bind(clock) }),
    ],
  ])("is that of a system's clock %s", (_, adapted) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const clock = new SimulatedClock();
    const { send, heard } = hosted(logic, { clock: adapted(clock) });
    send('the user knocks');
    vi.advanceTimersByTime(60_000);
    clock.increment(1999);
    send('the user rings');
    expect(heard).not.toContain('the door opens');
    clock.increment(1);
    expect(heard).toContain('the door opens');
  });

  it('tells subscribers what it has changed, so that they can persist it', () => {
    const clock = new SimulatedClock();
    const actor = createActor(logic, { clock }).start();
    actor.send({ type: 'the user knocks' });
    let stored;
    actor.subscribe(() => (stored = actor.getPersistedSnapshot()));
    clock.increment(2000);
    expect(stored.state.save.moves).toHaveLength(2);
  });
});

it('an actor answers any event that is malformed with a refusal, and plays on', () => {
  const word = fc.constantFrom(
    'marks',
    'X',
    'b2',
    'square',
    '#elapse',
    '#set',
    '#increase',
    'Square.mark',
    'game.turn',
  );
  const value = fc.oneof(word, word, fc.anything({ maxDepth: 1, withBigInt: true }));
  const args = fc.dictionary(fc.constantFrom('object', 'seconds', 'to', 'by'), value);
  const event = fc.record(
    { verb: word, sender: value, property: value, args: fc.oneof(args, value) },
    { requiredKeys: ['verb'] },
  );
  const input = fc.oneof(
    value,
    event,
    event,
    fc.array(event),
    fc.record({ verb: word, events: fc.oneof(value, fc.array(event)) }),
  );
  const type = fc.oneof(
    fc.constant('playout.play'),
    fc.constantFrom('playout.play', 'playout.choose', '', undefined),
    fc.string(),
  );
  const actor = hosted(fromProgram(programOf(bundled.get('tic-tac-toe')!.sources)));
  for (const each of fc.sample(fc.record({ type, input, index: value }), { seed: 1, numRuns: 1500 })) {
    actor.heard.length = 0;
    actor.send(each);
    expect(actor.failure, fc.stringify(each)).toBeUndefined();
    expect(actor.game.undo() || actor.heard.length === 1, fc.stringify(each)).toBe(true);
  }
  actor.parent.send({ type: 'playout.play', input: 'X marks a1' });
  expect(actor.game.history).toHaveLength(1);
});
