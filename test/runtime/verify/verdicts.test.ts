import { describe, expect, test } from 'vitest';
import { compile, hostMethod, reach, verify } from '../../../index.ts';
import { load } from '../../games/programs.ts';
import { programOf } from '../../support/programs.ts';
import { follow, kindsOf } from './traces.ts';

const verified = (rules, options = {}) => verify(programOf(rules, options), options);
const verdictsOf = ({ claims }) => claims.map(({ verdict }) => verdict);
const limitsOf = ({ limits }) => limits.map(({ kind }) => kind);

/** The trace that breaks the one claim of a program. Playing it must make `question` true. */
function broken(rules, question) {
  const program = programOf(`${rules}\nMine: it is never the case that ${question}.`);
  const [{ verdict, trace }] = verify(program).claims;
  expect(verdict).toBe('broken');
  const { game, refusal } = follow(program, trace);
  expect([refusal, game.holds(question)]).toEqual([null, true]);
  return trace;
}

const RACE = `
  The players are Ida and Jo.
  Cross: the player may cross.
  Home:  when the player crosses, the player wins.`;

describe('a claim is held against', () => {
  test('a move out of turn', () => {
    const rules = `${RACE}\nGrab: a player may grab in or out of turn.\nGot: when the player grabs, the player wins.`;
    expect(broken(rules, 'Jo has won')).toEqual(['Jo grabs']);
    const barred = `${rules}\nWait: the player cannot grab unless it is the player's turn.`;
    expect(verified(`${barred}\nit is never the case that Jo has won.`)).toMatchObject({
      complete: true,
      claims: [{ verdict: 'holds' }],
    });
  });

  test('an action that ends the game, which adds no state to the count', () => {
    const rules = `${RACE}\nQuit: a player may resign at any time.\nLose: when a player resigns, the opponent wins.`;
    expect(broken(rules, 'Jo has won')).toEqual(['Ida resigns']);
    expect(verified(rules).statesPerPly).toEqual([1, 1]);
  });

  test('an action out of turn that play goes on from', () => {
    const rules = `${RACE}
      A player can be ready.
      Nod:   a player may nod at any time.
      Ready: when a player P nods, P becomes ready.`;
    expect(broken(rules, 'Jo is ready and Ida has won')).toEqual(['Jo nods', 'Ida crosses']);
  });

  test("an onlooker's action, with any number of its range", () => {
    const rules = `${RACE}
      The game has a pot, which is a number.
      Tip: the user may tip any number from 1 to 60 at any time.
      Pot: when the user tips any number N, the pot changes to N times 2.`;
    expect(broken(rules, 'the pot is 74')).toEqual(['the user tips 37']);
  });

  test('objects that no rule names', () => {
    const rules = `
      Fill: when the user taps any Tank, the Tank becomes full.
      Horn: when the user taps the spare Tank, the horn sounds.`;
    expect(broken(rules, 'there are at least 2 full Tanks')).toHaveLength(2);
    const many = verified(`${rules}\nit is never the case that there are at least 9 full Tanks.`);
    expect([verdictsOf(many), many.complete, limitsOf(many)]).toEqual([['unknown'], false, ['unlisted']]);
  });

  test('both sides of "with a chance of", however small', () => {
    const rules = 'when the user pulls, with a chance of 0.1 percent the prize changes to 1.';
    expect(broken(rules, 'the prize is 1')).toEqual([expect.stringMatching(/^the user pulls \[seed/)]);
    expect(verified(rules)).toMatchObject({ complete: true, states: 2 });
  });

  test('a sender that no rule names', () => {
    const rules = `
      Note: when the safe is opened, the alarm state changes to on.
      Keep: the user cannot open the safe.`;
    expect(broken(rules, 'the alarm state is on')).toHaveLength(1);
  });

  test('every value in the range of a property that is set from outside', () => {
    const rules = `
      The dial has a level, which is a whole number from 0 to 90.
      Copy: when the dial level changes, the total changes to the dial level times 3.`;
    expect(broken(rules, 'the total is 141')).toEqual(['the dial level changes to 47']);
    expect(verified(rules)).toMatchObject({ complete: true, states: 91, problems: [] });
  });

  test('the numbers of an offer that gives only some of them an end', () => {
    const rules = `
      the user may bid any number N if N is 1 or N is greater than 5.
      when the user bids any number N, the price changes to N.`;
    expect(broken(rules, 'the price is 77')).toEqual(['the user bids 77']);
  });

  test('each value that a property can be given from outside, of which nothing is not one', () => {
    const program = programOf(`
      The hatch is either shut or open.
      when the hatch state changes, the bell rings.
      it is always the case that the hatch is shut or the hatch is open.`);
    expect(verify(program)).toMatchObject({ complete: true, states: 2, claims: [{ verdict: 'holds' }] });
    expect(program.start().play('the hatch state changes to nothing').ok).toBe(false);
  });

  test("the moment at which a move waits for another player, but not for the mover's own choice", () => {
    const rules = (who) => `
      The players are Ida and Jo.
      The game can be tense.
      Ask:  the player may ask.
      Turn: when the player asks, the game becomes tense, the ${who} must call heads or tails,
            the game is no longer tense and the turn passes.
      it is never the case that the game is tense.`;
    expect(['opponent', 'player'].flatMap((who) => verdictsOf(verified(rules(who))))).toEqual([
      'broken',
      'holds',
    ]);
  });
});

describe('with no players, a claim is tested after every message', () => {
  const PUMP = 'The valve is either shut or open.\nThe pump is either idle or busy.\n';
  const CYCLE =
    'the pump becomes busy, the valve becomes open, the pump becomes idle and the valve becomes shut';
  const DRY = '\nDry: it is never the case that the pump is busy while the valve is shut.';

  test.each([
    ['the user pulls the lever,', ['the user pulls the lever']],
    ['the user pulls the lever, 2 seconds elapse,', ['the user pulls the lever', '2 seconds elapse']],
    ['the system starts,', []],
  ])('when %s', (trigger, trace) => {
    const found = verified(`${PUMP}when ${trigger} ${CYCLE}.${DRY}\nit is possible that the valve is open.`);
    expect(found.claims).toMatchObject([
      { verdict: 'broken', trace },
      { verdict: 'holds', trace },
    ]);
    expect(found.problems[0].message).toContain('on the way through');
  });

  test('but not in a superstep that is rolled back', () => {
    const found = verified(
      `${PUMP}when the user pulls, the pump becomes busy and the valve must be open.${DRY}`,
    );
    expect(verdictsOf(found)).toEqual(['holds']);
  });

  test('in every order, though the orders come to the same', () => {
    const rules = `${PUMP}
      when the user pulls, the valve becomes open and the bell rings and the gong sounds.
      when the user pulls, the pump becomes busy and the horn sounds.${DRY}`;
    expect(verdictsOf(verified(rules))).toEqual(['holds']);
    expect(verified(rules, { allOrders: true }).claims).toMatchObject([
      { verdict: 'broken', trace: ['the user pulls [order 2]'] },
    ]);
  });
});

describe('a deadlock with no players', () => {
  const BENCH = `
    The Tools are saw and drill.
    The Workers are listed in this table:
        name  first  second
        Una   saw    drill
        Vic   drill  saw

    A Tool has a keeper, which is a Worker or nothing.
    First:  a Worker W may grab W's first if W's first has no keeper.
    Second: a Worker W may grab W's second if W's first's keeper is W and W's second has no keeper.
    Rest:   a Worker W may rest if W's first's keeper is W and W's second's keeper is W.
    when a Worker W grabs a Tool T, T's keeper changes to W.
    when a Worker W rests, W's first's keeper changes to nothing and W's second's keeper changes to nothing.`;

  test.each([
    ['is found', ''],
    [
      'is found while a clock ticks',
      '\nwhen the system starts or the watch ticks, 2 seconds elapse and the watch ticks.',
    ],
  ])('%s', (_, more) => {
    const program = programOf(BENCH + more);
    const { problems } = verify(program);
    expect(problems).toMatchObject([{ kind: 'deadlock', trace: ['Una grabs saw', 'Vic grabs drill'] }]);
    expect(follow(program, problems[0].trace).game.moves()).toEqual([]);
  });

  test('is not there if both take the tools in one order', () => {
    expect(verified(BENCH.replace('drill  saw', 'saw    drill'))).toMatchObject({
      complete: true,
      problems: [],
    });
  });

  test.each([
    ['a lock that time opens', 'when the user taps, the user cannot tap for 3 seconds.'],
    ['a program that takes no events', 'when the system starts, 1 second elapses and the bell rings.'],
    [
      'a system that runs by itself once it is started',
      `The lamp is either dark, red or green.
       the user may begin if the lamp is dark.
       when the user begins or the timer fires, the lamp becomes red, 1 second elapses, the lamp becomes green,
       1 second elapses and the timer fires.`,
    ],
  ])('is not %s', (_, rules) => expect(verified(rules)).toMatchObject({ complete: true, problems: [] }));
});

describe("an event that is no player's cannot be refused", () => {
  const LOCK = `
    The sluice is either shut or open.
    Safe: when the barge arrives, the sluice must be open.
    when the keeper winds, the sluice becomes open.`;

  test('by a "must", but can by a "cannot"', () => {
    const program = programOf(LOCK);
    const { problems } = verify(program);
    expect(problems).toMatchObject([
      { kind: 'hot-violation', rules: ['Safe'], trace: ['the barge arrives'] },
    ]);
    expect(follow(program, problems[0].trace).refusal.kind).toBe('unmet');
    expect(verified(`${LOCK}\nthe barge cannot arrive if the sluice is shut.`).problems).toEqual([]);
  });

  test('for coming too early', () => {
    const program = programOf('Form: when the clerk calls, the user must sign and the user must pay.');
    const [problem] = verify(program).problems;
    expect(problem).toMatchObject({ kind: 'hot-violation', trace: ['the clerk calls', 'the user pays'] });
    expect(follow(program, problem.trace).refusal).toMatchObject({ kind: 'forbidden', rule: 'Form' });
  });

  test("in a game either, though a player's action can", () => {
    const rules = (who, when) => `${RACE}
      The game has a pot, which is a number.
      ${who} may bet${when}.
      Poor: when ${who} bets, the pot must be at least 1.`;
    expect(kindsOf(verified(rules('the user', '')))).toEqual(['hot-violation Poor']);
    expect(kindsOf(verified(rules('a player', ' at any time')))).toEqual([]);
  });

  test('and the bundled watch refuses none', () => {
    expect(verify(load('watch'), { depth: 4 }).problems).toEqual([]);
  });
});

test('a move that a small chance would refuse is not legal, in a search as in play', () => {
  const program = programOf(`${RACE}
    The game has a pot, which is a number.
    Slip: when the player crosses, with a chance of 0.1 percent the pot must be 1.`);
  expect([program.start().moves(), kindsOf(verify(program))]).toEqual([
    [],
    expect.arrayContaining(['stuck Slip Cross']),
  ]);
});

test('a fault that only an action meets is found, and resigning is no way out of having no move', () => {
  const rules = `${RACE}
    a player may shout at any time.
    Echo: when a player shouts, the hall echoes.
    Hush: the hall cannot echo.`;
  expect(kindsOf(verified(rules))).toEqual(['deadlock Echo Hush']);
  const cornered = `${RACE}
    Wall: the player cannot cross.
    a player may resign at any time.
    when a player resigns, the opponent wins.`;
  expect(kindsOf(verified(cornered))).toContain('stuck Wall Cross');
});

describe('events between two ticks', () => {
  /** Each stage must begin strictly after the one before, and all within one wait, for the end to see them so. */
  const RELAY = `
    The stage is either idle, begun, followed, trailed or seen.
    The red lamp can be lit. The green lamp can be lit. The blue lamp can be lit.
    when the user begins, if the stage is idle, the stage becomes begun, the red lamp becomes lit, 2 seconds elapse and the red lamp is no longer lit.
    when the user follows, if the stage is begun and the red lamp is lit, the stage becomes followed, the green lamp becomes lit, 2 seconds elapse and the green lamp is no longer lit.
    when the user trails, if the stage is followed and the red lamp is lit, the stage becomes trailed, the blue lamp becomes lit, 2 seconds elapse and the blue lamp is no longer lit.
    when the user looks, if the stage is trailed and the red lamp is not lit and the green lamp is lit, the stage becomes seen.
    when the user checks, if the stage is seen and the green lamp is not lit and the blue lamp is lit, the score changes to 1.`;

  test('leave a claim undecided if they may break it, and a shorter tick finds the run', () => {
    const program = programOf(`${RELAY}\nit is never the case that the score is 1.`);
    const found = verify(program);
    expect([verdictsOf(found), limitsOf(found), found.problems]).toEqual([['unknown'], ['timing'], []]);
    const [{ verdict, trace }] = verify(program, { tick: 0.5 }).claims;
    expect([verdict, follow(program, trace).game.value('the score')]).toEqual(['broken', 1]);
    expect(reach(program, follow(program, trace).game.position).reachable).toBe(null);
  });

  test('are covered where equal timers pile up', () => {
    const rules = `
      The lamp can be lit.
      when the user taps, if the lamp is not lit, 2 seconds elapse and the bell rings.
      when the bell rings, the lamp becomes lit, and if the count is less than 4, the count increases.
      it is never the case that the count is 4.`;
    expect(verdictsOf(verified(rules))).toEqual(['unknown']);
    expect(verdictsOf(verified(rules, { tick: 0.5 }))).toEqual(['broken']);
    expect(verified(rules.replace('count is 4', 'count is 5'))).toMatchObject({
      complete: true,
      claims: [{ verdict: 'holds' }],
    });
  });

  test('do not stand in the way of a claim that rests on the lengths of the waits', () => {
    const rules = (closing) => `
      The gate is either up or down. The train is either away, near or here.
      when the sensor trips, if the train is away, the train becomes near, 5 seconds elapse and the train becomes here.
      when the train becomes near, ${closing} seconds elapse and the gate becomes down.
      when the user waves, 1 second elapses and the driver nods.
      it is never the case that the train is here while the gate is up.`;
    expect(verified(rules(3))).toMatchObject({ complete: true, claims: [{ verdict: 'holds' }] });
    expect(verdictsOf(verified(rules(6)))).toEqual(['broken']);
  });
});

describe("a claim's words", () => {
  const FAN = 'Spin: when the user flicks the switch, the heater mode changes to warming.\n';

  test.each([
    ['the heater mode is waming', 'impossible-value'],
    ['the heatr mode is warming', 'never-set'],
  ])('are checked as a rule\'s are: "%s"', (words, code) => {
    const codesOf = (sentence) => compile(FAN + sentence).diagnostics.map((each) => each.code);
    const claim = `Mine: it is never the case that ${words}.`;
    expect(codesOf(claim)).toContain(code);
    expect(codesOf(claim)).toEqual(codesOf(`when the user asks, if ${words}, the bell rings.`));
    expect(kindsOf(verified(FAN + claim))).toEqual(['vacuous-claim Mine']);
  });

  test('cannot ask after a move that is not offered', () => {
    const { diagnostics } = compile(`${RACE}\nit is never the case that the player can cros.`);
    expect(diagnostics).toMatchObject([{ severity: 'error' }]);
  });

  test('may name a number that is never reached', () => {
    const rules =
      'when the user taps, the level changes to 2.\nit is never the case that the level is greater than 2.';
    expect([compile(rules).diagnostics, verified(rules).problems]).toEqual([[], []]);
  });
});

describe('a claim that holds only because its subject never happens', () => {
  const OVEN = `
    The door is either shut or open. The oven is either cold or hot. The oven has a key, which is a number.
    The Trays are upper and lower. A Tray can be full. A Tray can be greasy.
    when the user pulls, if the oven is cold, the door becomes open.
    when the user pushes, the door becomes shut.
    when the user lights, if the door is shut, if the oven key is 0, the oven becomes hot, otherwise the bell rings.
    when the user fills any Tray, the Tray becomes greasy, and if the oven key is 0, the Tray becomes full.
    when the user spins, the oven key changes to the oven key times 1.`;

  test.each([
    ['never the case that the door is open while the oven is hot', 'the oven is hot'],
    ['never the case that the oven is hot and the door is open', 'the oven is hot'],
    ['always the case that the door is shut while the oven is hot', 'the oven is hot'],
    ['always the case that every full Tray is greasy', 'full'],
  ])('is reported: it is %s', (claim, subject) => {
    const rules = `${OVEN}\nMine: it is ${claim}.`;
    expect(verified(rules)).toMatchObject({ complete: true, problems: [], claims: [{ verdict: 'holds' }] });
    expect(verified(`${rules}\nInitially the oven key is 1.`).problems).toMatchObject([
      { kind: 'vacuous-claim', rules: ['Mine'], message: expect.stringContaining(subject) },
    ]);
  });
});

test.each([
  ['draws on chance', 'when the user taps, the bell rings.', 'a random number from 1 to 1000 is 7'],
  [
    'is of a program that cannot start',
    'when the system starts, the bell rings.\nthe bell cannot ring.',
    '1 is 2',
  ],
])('a claim that %s is unknown, and the search is not complete', (_, rules, words) => {
  const found = verified(`${rules}\nit is never the case that ${words}.`);
  expect([verdictsOf(found), found.complete, limitsOf(found)]).toEqual([['unknown'], false, ['claim']]);
});

test('a result says that it starts from a position, and that it trusts the host', () => {
  const options = { position: 'lamp.state=on', host: { hums: hostMethod({ run() {} }) } };
  const { assumptions } = verified(
    'when the user taps, the lamp state changes to on and the oven hums.',
    options,
  );
  expect(assumptions.join()).toMatch(/set-up position.*Host methods/);
});

test('an event that no player sends, and whose reply cannot be given, is a fault', () => {
  const rules = (most) => `${RACE}
    The game has a purse, which is a number, initially 0.
    Call: the taxman may call.
    Owe:  when the taxman calls, the player must pay any number from 1 to 2.
    Paid: when the player pays any number N, N must be at most ${most}.`;
  const { problems } = verified(rules(0));
  const fault = problems.find(({ kind }) => kind === 'hot-violation');
  expect(fault).toMatchObject({ rules: ['Owe'], trace: ['the taxman calls'] });
  expect(programOf(rules(0)).start().play('the taxman calls').refusal).toBeTruthy();
  expect(kindsOf(verified(rules(1)))).toEqual([]);
});
