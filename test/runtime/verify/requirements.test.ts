import { describe, expect, it } from 'vitest';
import { verify } from '../../../index.ts';
import { programOf } from '../../support/programs.ts';
import { follow, kindsOf } from './traces.ts';

const DOOR = `
The door is either shut or open.
The lock is either off or on.
Call:   when the user calls, nothing happens.
Push:   when the user pushes, if the lock is off, the door changes to open and the bell rings.
Close:  when the user closes, the door changes to shut.
`;
const LOCK = 'Lock: when the user locks, the lock changes to on.';
const UNLOCK = 'Unlock: when the user unlocks, the lock changes to off.';
const SLOW = 'Slow: when the user calls, 2 seconds elapse and the horn sounds.';
const ONCE = 'when the user calls, the user cannot call for 1 second.';

/** "holds", "unknown", or the trace with its loop in brackets. */
function outcome(rules, options = {}) {
  const found = verify(programOf(rules), options);
  const [{ verdict, trace = [], loop }] = [...found.requirements, ...found.claims];
  const text = [...trace, ...(loop ? [`(${loop.join(', ')})`] : [])].join(', ').replaceAll('the user ', '');
  return verdict === 'broken' ? text : verdict;
}

const ASSERTED = [
  ['the bell never rings', '', 'pushes'],
  ['the bell never rings before the user pushes', '', 'holds'],
  ['the bell never rings before the user calls', '', 'pushes'],
  [
    'the bell never rings before the user calls',
    'it is assumed that the user pushes only after the user calls.',
    'holds',
  ],
  ['if the lock is on, the door is shut', LOCK, 'pushes, locks'],
  ['when the user pushes, the bell eventually rings', '', 'holds'],
  ['when the user pushes, the bell eventually rings', LOCK, 'locks, pushes, ()'],
  ['when the user calls, the door is eventually open', '', 'calls, ()'],
  ['if the user calls then eventually the door is open', '', 'calls, ()'],
  ['if the user calls then eventually the bell rings', '', 'calls, ()'],
  ['if the user pushes then eventually the bell rings', '', 'holds'],
  [
    'when the user calls, the door is eventually open',
    'it is assumed that the user always eventually pushes.',
    'holds',
  ],
  [
    'when the user calls, the door is eventually open',
    `${LOCK} ${UNLOCK} it is assumed that the user always eventually pushes. it is assumed that the user always eventually unlocks.`,
    'calls, (locks, pushes, unlocks)',
  ],
  ['when the user calls, the horn sounds within 3 seconds', SLOW, 'holds'],
  ['when the user calls, the horn sounds within 2 seconds', `${SLOW} ${ONCE}`, 'holds'],
  ['when the user calls, the horn sounds within 1 second', SLOW, 'calls, 1 second elapses'],
  ['when the user calls, the horn eventually sounds', SLOW, 'holds'],
  ['when the user calls, the bell rings within 3 seconds', '', 'calls, 3 seconds elapse'],
  [
    'when the user calls, the bell rings within 3 seconds',
    'it is assumed that when the user calls, the user pushes within 2 seconds.',
    'holds',
  ],
];

describe.each([
  ['a requirement', 'it is required that'],
  ['a claim', 'it is always the case that'],
])('%s', (_, lead) => {
  it.each(ASSERTED)('"%s" with "%s": %s', (sentence, more, expected) => {
    expect(outcome(`${DOOR} ${more} Safe: ${lead} ${sentence}.`)).toBe(expected);
  });

  it.each([{ states: 2 }, { depth: 1 }])('is unknown within %o', (bounds) => {
    expect(outcome(`${DOOR} ${SLOW} ${lead} when the user calls, the horn eventually sounds.`, bounds)).toBe(
      'unknown',
    );
  });

  it('says nothing if its subject never happens', () => {
    const kinds = (sentence) => kindsOf(verify(programOf(`${DOOR} Safe: ${lead} ${sentence}.`)));
    expect(kinds('when the door changes to open, the bell rings within 1 second')).toEqual([]);
    expect(kinds('when the bell rings while the door is shut, the door is open')).toEqual([
      'vacuous-claim Safe',
    ]);
  });
});

describe('a claim', () => {
  it.each([
    ['it is always possible that the door is open', '', 'holds'],
    ['it is always possible that the door is open', LOCK, 'locks'],
    ['it is always possible that the bell rings', LOCK, 'locks'],
    ['it is always possible that the bell rings', `${LOCK} ${UNLOCK}`, 'holds'],
    [
      'it is always possible that the lock is on',
      'when the user jiggles, the lock changes to on and the lock changes to off.',
      'holds',
    ],
    ['it is always eventually the case that the door is shut', '', 'pushes, ()'],
    ['it is eventually the case that the door is shut', '', 'holds'],
    ['it is possible that the bell rings and then the user calls', '', 'holds'],
    ['it is never the case that the user calls and then the bell rings', '', 'calls, pushes'],
  ])('"%s" with "%s": %s', (sentence, more, expected) => {
    expect(outcome(`${DOOR} ${more} Safe: ${sentence}.`)).toBe(expected);
  });
});

describe('whole runs', () => {
  const GAME = `The players are Ann and Bob. The game has a pile, which is a number, initially 2.
    the player may take. when the player takes, the pile decreases and the turn passes.
    when the turn passes, if the pile is 0, the opponent wins.
    Ends: it is required that the pile is eventually 0.`;

  it('of a game go on while a player can move, and end with the game', () => {
    expect(outcome(GAME)).toBe('holds');
    expect(outcome(`${GAME} the player may wait. when the player waits, the turn passes.`)).toBe(
      '(Ann waits, Bob waits)',
    );
    expect(
      outcome(`${GAME} a player may resign at any time. when a player P resigns, the game is a draw.`),
    ).toBe('Ann resigns, ()');
  });

  it('follow a piece that moves while it is awaited', () => {
    const rules = `The board is a grid of 3 by 2 Squares. The players are Ann and Bob. The pieces are pawn.
      Ann starts with a pawn on a1. Bob starts with a pawn on c2.
      the player may push any pawn to any empty Square.
      when the player pushes any pawn P to any Square S, P moves to S and the turn passes.
      it is required that when any pawn P moves to b1, P eventually moves to c1.`;
    expect(outcome(rules)).toMatch(/\(.+pushes.+\)/);
  });

  it('must exist', () => {
    const found = verify(
      programOf(`${DOOR} Shy: it is assumed that the door is shut.
      Keen: it is assumed that the user eventually pushes. it is required that the bell never rings.`),
    );
    expect(kindsOf(found)).toContain('assumptions Shy Keen');
  });
});

it('a rule for what is assumed not to happen is idle, and no problem', () => {
  const { problems, idle } = verify(programOf(`${DOOR} ${LOCK} it is assumed that the user never locks.`));
  expect([problems, idle]).toEqual([[], expect.arrayContaining(['Lock'])]);
});

describe('the start', () => {
  it('can break a requirement, by an alternative too', () => {
    const program = programOf(
      `when the system starts, the bell rings or the horn sounds. Quiet: it is required that the horn never sounds.`,
    );
    expect(verify(program).requirements[0].verdict).toBe('holds');
    const [{ trace }] = verify(program, { allOrders: true }).requirements;
    expect(trace).toEqual(['restart [order 2]']);
    expect(follow(program, trace).game.startTrace.at(-1).text).toBe('Quiet is broken');
  });

  it('is the position, if one is set up', () => {
    const rules = `${DOOR} ${LOCK} Safe: it is required that the lock is off.`;
    expect(outcome(rules, { position: 'lock.state=on door.state=shut' })).toBe('');
  });
});

describe('alternatives', () => {
  it('are no race, and a rule that follows only a later one is not dead', () => {
    const rules = `when the user taps, the level changes to 1 or 2. Two: when the level changes to 2, the bell rings.`;
    for (const allOrders of [false, true])
      expect(kindsOf(verify(programOf(rules), { allOrders }))).toEqual([]);
  });

  it('are chosen by the strategy that is given', () => {
    const rules =
      'when the user taps, the bell rings or the horn sounds. it is required that the bell never rings.';
    expect(outcome(rules, { strategy: () => 1 })).toBe('holds');
    expect(outcome(rules, { strategy: 'smart' })).toBe('taps');
    expect(outcome(rules.replace('bell never rings', 'horn never sounds'), { strategy: 'random' })).toBe(
      'taps [order 2]',
    );
  });
});
