import { describe, expect, test } from 'vitest';
import { hostMethod, verify } from '../../../index.ts';
import { programOf } from '../../support/programs.ts';
import { follow, kindsOf } from './traces.ts';

/** The one problem of a faulty program, and where its trace leads. The repaired program must be clean. */
function caught(faulty, [wrong, right], options = {}) {
  const program = programOf(faulty, options);
  const { problems } = verify(program, options);
  expect(faulty).toContain(wrong);
  expect(verify(programOf(faulty.replace(wrong, right), options), options)).toMatchObject({
    complete: true,
    problems: [],
  });
  expect(problems).toHaveLength(1);
  return { ...problems[0], ...follow(program, problems[0].trace), program };
}

const PILE = `
  The players are Ann and Bob.
  The game has a pile, which is a number, initially 5.
  Take:  the player may take any number from 2 to 3.
  Count: when the player takes any number N, the pile decreases by N and the turn passes.
  Floor: when the pile changes, the pile must be at least 0.
  Last:  when the turn passes, if the pile is less than 2, the opponent wins.`;

const LOCK = `
  Lock:  when the user presses lock, the door cannot open until the user presses unlock.
  Later: when the user rings, the door must eventually open.`;

describe('each kind of fault is caught, its trace replays to it, and the repaired program is clean', () => {
  test('a deadlock', () => {
    const found = caught(
      `Nap:  when the baby yawns, the baby state changes to asleep.
       Ring: when the user knocks, the bell rings.
       Hush: the bell cannot ring if the baby state is asleep.`,
      ['the bell rings', 'if the baby state is not asleep, the bell rings'],
    );
    expect(found).toMatchObject({
      kind: 'deadlock',
      rules: ['Ring', 'Hush'],
      trace: ['the baby yawns', 'the user knocks'],
    });
    expect(found.refusal).toMatchObject({ kind: 'deadlock', rules: ['Ring', 'Hush'] });
  });

  test('a "must" that the system breaks as time passes', () => {
    const found = caught(
      `Open:  when the user opens the door, the door state changes to open.
       Start: when the user presses go, 3 seconds elapse and the door state must not be open.`,
      ['elapse and', 'elapse and the door state changes to shut and'],
    );
    expect(found).toMatchObject({
      kind: 'hot-violation',
      rules: ['Start'],
      refusal: { kind: 'unmet', rule: 'Start' },
    });
    expect(found.trace).toEqual(['the user opens the door', 'the user presses go', '3 seconds elapse']);
  });

  test('a deadline that the system misses', () => {
    const found = caught(
      `Lock: when the user presses lock, the door cannot open for 4 seconds.
       Open: when the user rings, the door must open within 2 seconds.`,
      ['the door must open within 2', 'the door may open and the user must leave within 2'],
    );
    expect(found).toMatchObject({ kind: 'hot-violation', rules: ['Open'], refusal: { kind: 'unmet' } });
    expect(found.trace).toHaveLength(3);
  });

  test('a superstep that never ends', () => {
    const found = caught(
      `Wind:  when the user winds, the ball state changes to wild.
       Serve: when the user serves, the ball pings.
       Ping:  when the ball pings, if the ball state is wild, the ball pongs.
       Pong:  when the ball pongs, the ball pings.`,
      ['the ball pongs, the ball pings', 'the ball pongs, the ball state changes to calm and the ball pings'],
    );
    expect(found).toMatchObject({
      kind: 'step-limit',
      rules: ['Ping', 'Pong'],
      refusal: { kind: 'step-limit' },
    });
    expect(found.trace).toEqual(['the user winds', 'the user serves']);
  });

  test('a position with no move and no result', () => {
    const found = caught(PILE.replace('less than 2', '0'), [
      'if the pile is 0',
      'if the pile is less than 2',
    ]);
    expect(found).toMatchObject({
      kind: 'stuck',
      rules: ['Floor', 'Take'],
      trace: ['Ann takes 2', 'Bob takes 2'],
    });
    expect([found.refusal, found.game.moves(), found.game.result]).toEqual([null, [], null]);
  });

  test('a position with no move, while a clock and an onlooker go on to no effect', () => {
    const found = caught(
      `The players are Ann and Bob.
       The game has a flag, which is a number.
       Wait: the player may wait.
       Ring: the user may ring.
       Next: when the player waits, the turn passes.
       Bell: when the user rings, the flag changes to 1.
       Stop: the player cannot wait if the flag is 1.
       Tick: when the game starts or the watch ticks, 2 seconds elapse and the watch ticks.`,
      ['elapse and the watch ticks', 'elapse, the flag changes to 0 and the watch ticks'],
    );
    expect(found).toMatchObject({
      kind: 'stuck',
      rules: ['Stop', 'Wait', 'Ring'],
      trace: ['the user rings'],
    });
  });

  test('an obligation that can stay open for ever', () => {
    const found = caught(LOCK, [
      'the user presses unlock.',
      'the user presses unlock.\nFree: when the user rings, the user must press unlock within 2 seconds.',
    ]);
    expect(found).toMatchObject({ kind: 'open-obligation', rules: ['Later', 'Lock'] });
    expect(found.trace).toEqual(['the user presses lock', 'the user rings']);
    expect(found.game.elapse(1e6).trace).toHaveLength(1);
    expect(found.game.copies.map(({ rule }) => rule)).toContain('Later');
  });

  test('an obligation that players can put off by going round in a circle', () => {
    const found = caught(
      `The players are Ann and Bob.
       The game has a round, which is a number.
       Wait:  the player may wait.
       Pay:   the player may pay.
       Owe:   when the game starts, the bell must eventually ring.
       Hush:  the bell cannot ring if the round is less than 1.
       Next:  when the player waits, the turn passes.
       Paid:  when the player pays, the round changes to 1 and the turn passes.`,
      ['waits, the turn', 'waits, the round changes to 1 and the turn'],
    );
    expect(found).toMatchObject({ kind: 'open-obligation', rules: ['Owe', 'Hush'], trace: [] });
  });

  test('an obligation that is put off while a clock runs, but not one that a timer frees', () => {
    const found = caught(
      `Tick: when the system starts or the watch ticks, 2 seconds elapse and the watch ticks.
       Shut: when the system starts, the door cannot open until the user presses unlock.
       Open: when the user rings, the door must eventually open.`,
      ['until the user presses unlock', 'for 3 seconds'],
    );
    expect(found).toMatchObject({ kind: 'open-obligation', loop: ['2 seconds elapse'] });
    expect(found.trace[0]).toBe('the user rings');
  });

  test('an obligation of the user that nothing can meet', () => {
    const found = caught(
      `Form: when the clerk calls, the user must sign the form.
       Shut: when the clerk leaves, the office state changes to shut.
       Late: the user cannot sign the form if the office state is shut.`,
      ['Late:', 'Back: when the clerk returns, the office state changes to open.\nLate:'],
    );
    expect(found).toMatchObject({
      kind: 'open-obligation',
      rules: ['Form', 'Late'],
      message: expect.stringContaining('nothing can meet it'),
    });
    expect(found.game.explain('the user signs the form').rule).toBe('Late');
  });

  test.each([true, false])('a race that changes the outcome, with allOrders %s', (allOrders) => {
    const found = caught(
      `Beep: when the user presses go, the speaker beeps.
       On:   when the user presses go, the lamp state changes to on.
       Off:  when the user presses go, the lamp state changes to off.`,
      ['Off:  when the user presses go', 'Off: when the user presses stop'],
      { allOrders },
    );
    expect(found).toMatchObject({
      kind: 'race',
      rules: ['On', 'Off'],
      trace: ['the user presses go [order 1 2]'],
    });
    expect(found.message).toContain('the lamp state ends as on instead of off');
    expect(found.game.get('lamp', 'state')).toBe('on');
    expect(follow(found.program, ['the user presses go']).game.get('lamp', 'state')).toBe('off');
  });

  test('a rule that never fires', () => {
    const found = caught(
      `Tap:   when the user taps, if the count is less than 3, the count increases.
       Prize: when the user asks, if the count is 4, the bell rings.`,
      ['count is 4', 'count is 3'],
    );
    expect(found).toMatchObject({ kind: 'never-fires', rules: ['Prize'], trace: [] });
  });

  test.each([
    ['it is never the case that the pile is 1', 'it is never the case that the pile is 4', 2],
    [
      'it is always the case that the pile is at least 1',
      'it is always the case that the pile is at least 0',
      2,
    ],
    ['it is possible that the pile is 4', 'it is possible that the pile is 1', 0],
  ])('the claim "%s"', (wrong, right, length) => {
    const found = caught(`${PILE}\nMine: ${wrong}.`, [wrong, right]);
    expect(found).toMatchObject({ kind: 'claim', rules: ['Mine'], refusal: null });
    expect(found.trace).toHaveLength(length);
    expect(found.game.get('game', 'pile') < 2).toBe(length > 0);
  });

  test('a number that is not finite', () => {
    const found = caught(
      `Initially the count is 2.
       Down:  when the user taps, if the count is greater than 0, the count decreases.
       Share: when the user asks, the share changes to 6 divided by the count.`,
      ['greater than 0', 'greater than 1'],
    );
    expect(found).toMatchObject({ kind: 'undefined', rules: ['Share'], refusal: { kind: 'undefined' } });
    expect(found.trace).toHaveLength(3);
  });

  test('a host method that throws', () => {
    const explodes = hostMethod({
      writes: ['oven.heat'],
      run: () => {
        throw new Error('Too hot.');
      },
    });
    const found = caught('Go: when the user presses go, the oven explodes.', ['oven explodes', 'oven hums'], {
      host: { explodes },
    });
    expect(found).toMatchObject({
      kind: 'host',
      rules: ['Go'],
      message: expect.stringContaining('Too hot.'),
    });
  });
});

describe('a trace replays to a fault that depends on', () => {
  test("the system's order", () => {
    const rules = `
      Open: when the user presses go, the door opens.
      Lock: when the user presses go, the bolt state changes to shut.
      Bolt: the door cannot open if the bolt state is shut.
      Free: when the door opens, after that the bolt state changes to free.`;
    const program = programOf(rules);
    expect(verify(program).problems.map(({ kind }) => kind)).toEqual(['race']);
    const [problem] = verify(program, { allOrders: true }).problems;
    expect(problem).toMatchObject({ kind: 'deadlock', trace: ['the user presses go [order 2]'] });
    expect(follow(program, problem.trace).refusal.kind).toBe('deadlock');
  });

  test('chance, in every move, and through undo and redo', () => {
    const program = programOf(`
      The die has a face, which is a number.
      The die has a run, which is a number.
      Roll: when the user rolls, if the die run is less than 4, the die face changes to a random number from 1 to 100,
            and if the die face is 77, the die run increases, otherwise the die run changes to 0.
      Luck: it is never the case that the die run is 4.`);
    const found = verify(program);
    expect(found.complete).toBe(true);
    expect(found.problems[0].trace).toHaveLength(4);
    const { game } = follow(program, found.problems[0].trace);
    expect([game.undo(), game.redo(), game.get('die', 'run')]).toEqual([true, true, 4]);
  });

  test('chance at the start', () => {
    const program = programOf(`
      Deal: when the system starts, the card changes to a random number from 1 to 50.
      Ring: when the user knocks, the bell rings.
      Hush: the bell cannot ring if the card is 13.`);
    const found = verify(program);
    expect(found).toMatchObject({ complete: true, statesPerPly: [50] });
    expect(found.problems[0].trace).toEqual([
      expect.stringMatching(/^restart \[seed \d+\]$/),
      'the user knocks',
    ]);
    expect(follow(program, found.problems[0].trace).refusal.kind).toBe('deadlock');
  });

  test('chance, and then a choice that the player owes', () => {
    const program = programOf(`
      The players are Ann and Bob.
      The game has a die, which is a number.
      The game has a bid, which is a number.
      Roll: the player may roll.
      Bid:  the player may bid any number N if N is a whole number from 1 to the die.
      Turn: when the player rolls, the die changes to a random number from 1 to 20, the player must bid,
            the die changes to 0 and the turn passes.
      Note: when the player bids any number N, the bid changes to N.
      High: it is never the case that the bid is 20.`);
    const [problem] = verify(program).problems;
    expect(problem.trace).toEqual([expect.stringMatching(/^Ann rolls, and then Ann bids 20 \[seed/)]);
    expect(follow(program, problem.trace).game.get('game', 'bid')).toBe(20);
  });

  test('an event between two deadlines', () => {
    const program = programOf(`
      The lamp can be lit.
      The fan can be busy.
      Lamp: when the user taps, if the lamp is not lit and the fan is not busy, the lamp becomes lit, 4 seconds elapse and the lamp is no longer lit.
      Fan:  when the user blows, if the lamp is lit and the fan is not busy, the fan becomes busy, 4 seconds elapse and the fan is no longer busy.
      Look: when the user looks, if the fan is busy and the lamp is not lit, the score changes to 1.
      Both: it is never the case that the score is 1.`);
    const [problem] = verify(program).problems;
    expect(problem.trace).toEqual([
      'the user taps',
      '2 seconds elapse',
      'the user blows',
      '2 seconds elapse',
      'the user looks',
    ]);
    expect(follow(program, problem.trace).game.holds('the score is 1')).toBe(true);
  });

  test('a number from outside, though the search cannot be complete', () => {
    const program = programOf(`
      Hot:  when the probe heat is greater than 90, the fan turns on.
      Safe: the fan cannot turn on if the probe heat is greater than 120.`);
    const found = verify(program);
    expect(found).toMatchObject({ complete: false, limits: [{ kind: 'unlisted' }] });
    expect(found.problems[0].trace).toEqual(['the probe heat changes to 121']);
    expect(follow(program, found.problems[0].trace).refusal.kind).toBe('deadlock');
  });

  test('objects that events name', () => {
    const program = programOf(`
      Tap:  when the user taps any Lamp, the Lamp state changes to lit.
      Fuse: it is never the case that the number of Lamps whose state is lit is 2.`);
    const found = verify(program);
    expect(found.complete).toBe(false);
    expect(found.problems[0].trace).toEqual(['the user taps Lamp1', 'the user taps Lamp2']);
    expect(follow(program, found.problems[0].trace).game.get('Lamp2', 'state')).toBe('lit');
  });
});

describe('is no problem:', () => {
  test.each([
    ['a move that a rule refuses on purpose', PILE],
    ['a prohibition that never has to refuse', `${PILE}\nShy: the player cannot take 3 if the pile is 4.`],
    [
      'what only an action sets off',
      `${PILE}\nQuit: a player may resign at any time.\nLose: when a player resigns, the opponent wins.`,
    ],
    [
      'a deadline that the user has to meet',
      'Answer: when the phone rings, the user must answer within 10 seconds.',
    ],
    ['an obligation that the user can meet', 'Form: when the clerk calls, the user must sign the form.'],
    [
      'an order that changes nothing',
      'A: when the user taps, the bell rings.\nB: when the user taps, the lamp state changes to on.',
    ],
    [
      'an order that only decides which draw goes where',
      'A: when the user taps, the red face changes to a random number from 1 to 3.\nB: when the user taps, the blue face changes to a random number from 1 to 3.',
    ],
  ])('%s', (_, rules) => {
    const found = verify(programOf(rules), { allOrders: true });
    expect([kindsOf(found), found.complete]).toEqual([[], true]);
  });
});

test('a start that the rules refuse is a problem with an empty trace', () => {
  const found = verify(programOf('Go: when the system starts, the bell rings.\nHush: the bell cannot ring.'));
  expect(found.problems).toMatchObject([{ kind: 'deadlock', rules: ['Go', 'Hush'], trace: [] }]);
});

test('a claim that something is possible comes with a run, and none is upheld by a search that is cut short', () => {
  const program = programOf(
    `${PILE}\nWin: it is possible that Bob has won.\nLow: it is never the case that the pile is 4.`,
  );
  expect(verify(program).claims).toMatchObject([
    { verdict: 'holds', trace: ['Ann takes 2', 'Bob takes 2'] },
    { verdict: 'holds' },
  ]);
  const short = verify(program, { depth: 1 });
  expect([short.claims.map(({ verdict }) => verdict), short.problems]).toEqual([['unknown', 'unknown'], []]);
});

test('a position with no move is found at the very bound on depth', () => {
  const program = programOf(PILE.replace('less than 2', '0').replace('initially 5', 'initially 7'));
  expect(kindsOf(verify(program, { depth: 1 }))).toEqual([]);
  expect(kindsOf(verify(program, { depth: 2 }))).toEqual(['stuck Floor Take']);
});

test('a claim may read the history though no rule does', () => {
  const program = programOf(`
    The players are Ann and Bob.
    The player may wait.
    When the player waits, the turn passes.
    Fresh: it is never the case that the position is the same as 2 moves ago.`);
  expect(verify(program).problems).toMatchObject([{ kind: 'claim', trace: ['Ann waits', 'Bob waits'] }]);
});
