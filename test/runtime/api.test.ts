import { describe, expect, it, vi } from 'vitest';
import { createActor, sendTo, setup } from 'xstate';
import { compile, fromProgram, hostMethod, PlayoutError, restore } from '../../index.ts';
import versionOne from '../programs/save-version-1.json';
import pig from '../programs/pig.lsc?raw';
import draughts from '../programs/draughts.lsc?raw';
import { answer, errorsOf, programOf, start } from '../support/programs.ts';

const THREE = `
  A: when the user starts, the lamp state changes to red.
  B: when the user starts, the lamp state changes to green.
  C: when the user starts, the bell rings.
  D: when the user starts, the bell rings.`;

describe('strategies', () => {
  it('random reaches every order, and the same one for the same seed', () => {
    const program = programOf(THREE);
    const order = (seed) => answer(program.start({ seed, strategy: 'random' }), 'the user starts').join();
    expect(new Set(Array.from({ length: 80 }, (_, seed) => order(seed))).size).toBe(6);
    expect(order(7)).toBe(order(7));
  });

  it('a function is given the distinct enabled messages, oldest first', () => {
    const seen = [];
    const strategy = (choices) => seen.push(choices.map(({ rule }) => rule).join('')) && choices.length - 1;
    expect(answer(start(THREE, { strategy }), 'the user starts')).toEqual([
      'the bell rings',
      'the lamp state changes to green',
      'the lamp state changes to red',
    ]);
    expect(seen).toEqual(['ABC', 'AB']);
  });

  it('a function that throws leaves the game as it was', () => {
    let calls = 0;
    const strategy = () => {
      if (++calls === 2) throw new Error('no');
      return 0;
    };
    const game = start(THREE, { strategy });
    expect(() => game.play('the user starts')).toThrow('no');
    expect(game.get('lamp', 'state')).toBeNull();
    expect(game.play('the user starts').ok).toBe(true);
  });

  it('interactive waits for each choice, and redo and a save make the same ones', () => {
    const game = start(THREE, { strategy: 'interactive' });
    expect(game.play('the user starts')).toMatchObject({ status: 'choosing' });
    expect(game.choices.map(({ event }) => event.text)).toEqual([
      'the lamp state changes to red',
      'the lamp state changes to green',
      'the bell rings',
    ]);
    expect(game.play('the user starts').ok).toBe(false);
    expect(game.choose(1)).toMatchObject({ status: 'choosing' });
    expect(game.choose(0)).toMatchObject({ status: 'played' });
    game.undo();
    game.redo();
    expect([game, restore(game.save())].map((each) => each.get('lamp', 'state'))).toEqual(['red', 'red']);
  });

  it('never offer a blocked message', () => {
    const rules =
      'when the user starts, the bell rings. when the user starts, the lamp flashes and the bell rings.';
    for (let seed = 0; seed < 10; seed++) {
      expect(answer(start(rules, { strategy: 'random', seed }), 'the user starts')).toEqual([
        'the lamp flashes',
        'the bell rings',
      ]);
    }
  });
});

describe('host methods', () => {
  const rules = `
    The till has a total, which is a number.
    Ring:  when the user buys any number N, the till adds N.
    Show:  when the till total changes, the panel shows the till total.
    Limit: the till total cannot change to 13.`;
  const adds = hostMethod({
    reads: ['till.total'],
    writes: ['till.total'],
    run({ sender, args, get, set }) {
      set(sender, 'total', get(sender, 'total') + args.object);
      if (args.object === 0) throw new Error('nothing to add');
    },
  });

  it('write through the store, so that triggers, prohibitions and undo hold', () => {
    const game = start(rules, { host: { adds } });
    expect(answer(game, 'the user buys 5')).toEqual([
      'the till adds 5',
      'the till total changes to 5',
      'the panel shows 5',
    ]);
    expect(answer(game, 'the user buys 8')).toEqual(['! forbidden Limit']);
    game.undo();
    expect(game.get('till', 'total')).toBe(0);
  });

  it('that throw refuse the event, in the name of the rule', () => {
    expect(start(rules, { host: { adds } }).explain('the user buys 0')).toMatchObject({
      kind: 'host',
      rule: 'Ring',
      message: expect.stringContaining('nothing to add'),
    });
  });

  it('may touch only what they declare', () => {
    const game = start(rules, { host: { adds: { ...adds, reads: [] } } });
    expect(game.explain('the user buys 1').message).toContain('till.total, which is not among its "reads"');
    expect(errorsOf(rules, { host: { adds: { ...adds, writes: ['till.totl'] } } })[0].message).toContain(
      'Did you mean "till.total"?',
    );
  });
});

describe('saves', () => {
  it('open through JSON with their chance, settings and history', () => {
    const game = start(pig, { seed: 9, settings: { goal: 50 } });
    for (let turn = 0; turn < 12; turn++) game.play(game.moves().at(turn % 4 === 3 ? -1 : 0));
    const opened = restore(JSON.parse(JSON.stringify(game.save())));
    expect([opened.state, opened.history]).toEqual([game.state, game.history]);
    expect(opened.play('the player rolls')).toEqual(game.play('the player rolls'));
  });

  it('of version 1 keep opening to the same game', () => {
    const game = restore(versionOne);
    expect([game.position, game.clock, game.get('game', 'goal'), game.pending.length]).toEqual([
      'game.turn=Ann game.pot=9',
      2,
      12,
      1,
    ]);
    expect(game.history[0].trace[1].text).toBe('the bell rings');
  });

  it('keep a move that is half made', () => {
    const game = start(draughts, { position: 'a1=Black:man b2=White:man d4=White:man h8=White:man' });
    game.play('Black jumps from a1 to c3');
    expect(restore(game.save()).moves()).toEqual(game.moves());
  });

  it('say what is wrong with a damaged one', () => {
    const saved = start(pig).save();
    expect(() => restore({ ...saved, version: 99 })).toThrow(/version/);
    expect(() =>
      restore({ ...saved, moves: [{ text: 'Ann holds', events: [{ verb: 'holds' }], choices: [] }] }),
    ).toThrow(/Move 1.*Hold/);
    expect(() => restore(null)).toThrow(PlayoutError);
  });
});

describe('games of one program', () => {
  it('do not disturb each other', () => {
    const program = programOf(
      'when the user starts, the count increases and 5 seconds elapse and the bell rings.',
    );
    const [one, other] = [program.start(), program.start()];
    one.play('the user starts');
    one.elapse(3);
    other.play('the user starts');
    other.play('the user starts');
    expect([one.nextDeadline, other.nextDeadline, one.copies.length, other.copies.length]).toEqual([
      2, 5, 1, 2,
    ]);
    other.undo();
    expect([answer(one, '2 seconds elapse'), other.get('system', 'count')]).toEqual([['the bell rings'], 1]);
  });

  it('give back their position as they take it', () => {
    const program = programOf(
      'A Lamp can be lit. when the user taps any Lamp, it becomes lit and the panel text changes to "a: b.c" and the total increases by 0.1.',
    );
    const game = program.start();
    for (const lamp of ['hall', 'porch', 'hall']) game.play(`the user taps ${lamp}`);
    expect(game.state).toMatchObject({
      hall: { lit: true },
      system: { total: 0.3 },
      panel: { text: 'a: b.c' },
    });
    expect(program.start({ position: game.position }).state).toEqual(game.state);
    expect(() => program.start({ position: 'panel.txt=1' })).toThrow('Did you mean "text"?');
    expect(() => program.start({ position: 'system.total=many' })).toThrow('it is a number');
  });

  it('merge identical prohibitions, however often they are set off', () => {
    const game = start('when the user locks, the door cannot open until the user unlocks.');
    for (let times = 0; times < 5; times++) game.play('the user locks');
    expect(game.copies).toHaveLength(1);
  });

  it('give each of 30,000 objects a copy, without offering every event to all of them', () => {
    const game = start(`There are 30000 Lamps. A Lamp can glow and fade.
      when the user starts, every Lamp glows.
      when any Lamp L glows, L hums and the user taps L and L fades. when any Lamp hums, it purrs. when any Lamp purrs, nothing happens.`);
    expect(answer(game, 'the user starts')).toHaveLength(90_000);
    expect(answer(game, 'the user taps Lamp777')).toEqual(['Lamp777 fades']);
  }, 60_000);

  it("put none of an author's text into their code", () => {
    const program = programOf(
      'Evil_label: when the user says "*/ throw 1; //", the secret word changes to "`${x}`".',
    );
    expect(program.code).not.toMatch(/Evil|throw|secret|says|`/);
  });
});

describe('inspect', () => {
  const rules =
    'Beep: when the user taps any Key K, the speaker beeps. Flash: when the user taps any Key K, K flashes and the speaker beeps. Log: when the user taps any Key, the log grows.';

  it('shows each step with its copies, and what is enabled and blocked, and changes nothing', () => {
    const game = start(rules);
    const { steps, refusal } = game.inspect('the user taps k1');
    expect(steps.map(({ happened }) => happened[0].text)).toEqual([
      'the user taps k1',
      'k1 flashes',
      'the speaker beeps',
      'the log grows',
    ]);
    expect(steps[0].enabled.map(({ rule }) => rule)).toEqual(['Flash', 'Log']);
    expect(steps[0].blocked).toMatchObject([
      { rule: 'Beep', by: 'Flash', event: { text: 'the speaker beeps' } },
    ]);
    expect(steps[1].copies[1]).toMatchObject({ rule: 'Flash', element: 2, hot: true, bindings: { K: 'k1' } });
    expect([refusal, game.history]).toEqual([null, []]);
  });

  it('shows where a copy ended, and can start from a later step', () => {
    const game = start(
      'A: when the user taps any Key K, if the mode is on, K flashes. B: when the user taps any Key, 600 times, the count increases.',
    );
    const { steps, length, firsts } = game.inspect('the user taps k1');
    expect([steps.length, length, firsts]).toEqual([500, 601, { B: 1 }]);
    expect(steps[0].ended).toMatchObject([{ rule: 'A', element: 1, bindings: { K: 'k1' } }]);
    expect(game.inspect('the user taps k1', [], 590).steps.map(({ state }) => state.system.count)).toEqual([
      590, 591, 592, 593, 594, 595, 596, 597, 598, 599, 600,
    ]);
  });

  it('follows the choices that it is given, and replay keeps them', () => {
    const game = start(rules);
    const superstep = game.inspect('the user taps k1', [1]);
    expect(game.replay(superstep).trace.map(({ text }) => text)).toEqual([
      'the user taps k1',
      'the log grows',
      'k1 flashes',
      'the speaker beeps',
    ]);
  });

  it('shows the steps that led to a refusal', () => {
    const { steps, refusal } = start(
      'Ring: when the user knocks, the dog barks and the bell rings. Hush: the bell cannot ring.',
    ).inspect('the user knocks');
    expect([refusal.kind, steps.at(-1).blocked[0].by]).toEqual(['deadlock', 'Hush']);
  });
});

describe('examples', () => {
  const rules =
    'Ring: when the user knocks, the bell rings and the count increases. Hush: the user cannot knock if the count is 2.';
  const verdict = (example) => programOf(`${rules} for example, ${example}.`).test()[0];

  it('pass when the run is possible', () => {
    expect(
      verdict(
        'the user knocks, the bell rings, the user knocks, the count is 2, and then the user cannot knock because of Hush',
      ).passed,
    ).toBe(true);
  });

  it.each([
    ['the user knocks, and then the count is 2', 'does not hold'],
    ['the user knocks, the count increases, the bell rings', 'did not happen'],
    ['the user cannot knock', 'the rules allow it'],
    ['the user knocks 3 times', 'Hush forbids it'],
    ['the user knocks twice, and then the user cannot knock because of Ring', 'not because of Ring'],
  ])('fail: %s', (example, why) => {
    expect(verdict(example)).toMatchObject({ passed: false, message: expect.stringContaining(why) });
  });
});

describe('as an XState actor', () => {
  it('exchanges events with a machine, and keeps real time', () => {
    vi.useFakeTimers();
    const { program } = compile(
      'when the user knocks, 2 seconds elapse and the door opens. Shy: the user cannot shout.',
    );
    const machine = setup({ actors: { house: fromProgram(program) } }).createMachine({
      invoke: { id: 'house', src: 'house' },
      initial: 'outside',
      states: {
        outside: {
          on: { arrive: { target: 'waiting', actions: sendTo('house', { type: 'the user knocks' }) } },
        },
        waiting: {
          on: {
            'the door opens': {
              target: 'inside',
              actions: sendTo('house', { type: 'playout.play', input: 'the user shouts' }),
            },
          },
        },
        inside: {
          on: { 'playout.refused': { target: 'hushed', guard: ({ event }) => event.refusal.rule === 'Shy' } },
        },
        hushed: {},
      },
    });
    const visitor = createActor(machine).start();
    visitor.send({ type: 'arrive' });
    vi.advanceTimersByTime(1999);
    expect(visitor.getSnapshot().value).toBe('waiting');
    vi.advanceTimersByTime(1);
    expect(visitor.getSnapshot().value).toBe('hushed');
    visitor.stop();
    expect(vi.getTimerCount()).toBe(0);
    vi.useRealTimers();
  });
});
