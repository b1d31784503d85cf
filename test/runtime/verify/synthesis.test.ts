import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';
import { fromProgram, synthesize, verify } from '../../../index.ts';
import { programOf } from '../../support/programs.ts';
import { follow } from './traces.ts';

const ALERT = `
The baby is either awake or asleep.
Hush:  when the user hushes, the baby changes to asleep.
Wake:  when the user shouts, the baby changes to awake.
Alert: when the user knocks, the horn sounds or the lamp flashes.
Quiet: it is required that the horn never sounds while the baby is asleep.
`;
const TURNS = `
Alert: when the user knocks, the horn sounds or the lamp flashes.
Keen:  it is assumed that the user always eventually knocks.
Horn:  it is required that the horn always eventually sounds.
Lamp:  it is required that the lamp always eventually flashes.
`;
const GUESS = `
The hand is either left or right.
Hide:  when the user asks, the hand changes to left or right.
Left:  when the user peeks, if the hand is left, the bell rings.
Right: when the user pries, if the hand is right, the bell rings.
Turn:  it is assumed that the user peeks only after the user asks.
Wait:  it is assumed that the user pries only after the user asks.
Safe:  it is required that the bell never rings.
`;

const sent = (game, line) =>
  game
    .play(line)
    .trace.slice(1)
    .map(({ text }) => text);

describe('a controller', () => {
  it.each([ALERT, TURNS])('passes verify where the default order does not', (rules) => {
    const program = programOf(rules);
    const { realizable, controller } = synthesize(program);
    expect(realizable).toBe(true);
    expect(verify(program).problems).not.toEqual([]);
    expect(verify(program, { strategy: controller })).toMatchObject({ complete: true, problems: [] });
  });

  it('takes its goals in turn, and undo takes back what it remembers', () => {
    const program = programOf(TURNS);
    const game = program.start({ strategy: synthesize(program).controller });
    const knocks = () => [1, 2, 3, 4].flatMap(() => sent(game, 'the user knocks'));
    const first = knocks();
    expect(new Set(first).size).toBe(2);
    while (game.undo());
    expect(knocks()).toEqual(first);
  });

  it('steers another compilation of the same rules', () => {
    const { controller } = synthesize(programOf(ALERT));
    const game = programOf(`${ALERT} it is never the case that the horn sounds.`).start({
      strategy: controller,
    });
    game.play('the user hushes');
    expect(sent(game, 'the user knocks')).toEqual(['the lamp flashes']);
  });

  it('steers an actor, also after it is persisted', () => {
    const program = programOf(ALERT);
    const logic = fromProgram(program, { strategy: synthesize(program).controller });
    const first = createActor(logic).start();
    first.send({ type: 'the user hushes' });
    const actor = createActor(logic, { snapshot: JSON.parse(JSON.stringify(first.getPersistedSnapshot())) });
    const heard: string[] = [];
    actor.on('*', ({ type }) => heard.push(type));
    actor.start().send({ type: 'the user knocks' });
    expect(heard.filter((type) => !type.startsWith('playout.'))).toEqual(['the lamp flashes']);
  });

  it('chooses an order that avoids a fault', () => {
    const program = programOf(`The gate is either up or down.
      Enter: when the user drives, the car enters. Lower: when the user drives, the gate changes to down.
      Raise: when the user leaves, the gate changes to up. Check: when the car enters, the gate must be down.`);
    expect(verify(program).problems.map(({ kind }) => kind)).toContain('hot-violation');
    expect(verify(program, { strategy: synthesize(program).controller }).problems).toEqual([]);
  });
});

describe('where there is no controller', () => {
  it('the environment answers each choice of the system', () => {
    const { realizable, duel } = synthesize(programOf(GUESS));
    expect(realizable).toBe(false);
    expect(duel([]).choices.map(({ text }) => text)).toEqual([
      'the hand state changes to left',
      'the hand state changes to right',
    ]);
    expect([0, 1].map((choice) => duel([choice]).trace)).toEqual([
      ['the user asks', 'the user peeks'],
      ['the user asks [order 2]', 'the user pries'],
    ]);
    expect(duel([1]).outcome).toContain('Safe is broken');
  });

  it('the trace can be played', () => {
    const program = programOf(GUESS);
    const { game } = follow(program, synthesize(program).trace);
    expect(game.history.at(-1).trace.at(-1).text).toBe('Safe is broken');
  });

  it('a wait without end has a loop', () => {
    const found = synthesize(programOf(TURNS.replace(/Keen.*/, '')));
    expect(found).toMatchObject({ realizable: false, loop: [] });
  });
});

it('does not search on after a requirement is broken', () => {
  const program = programOf(`when the user taps, the level increases or the level decreases.
    it is required that the level is between 0 and 4.`);
  expect(synthesize(program, { states: 100 })).toMatchObject({ realizable: true, complete: true, states: 5 });
});

it.each([{ states: 1 }, { depth: 0 }])('synthesis within %o says unknown', (bounds) => {
  const found = synthesize(programOf(ALERT), bounds);
  expect([found.realizable, found.complete, found.controller]).toEqual([null, false, undefined]);
});
