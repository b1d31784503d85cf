import { expect, test } from 'vitest';
import { synthesize, verify } from '../../index.ts';
import { follow, kindsOf } from '../runtime/verify/traces.ts';
import { load } from './programs.ts';

test.each(['level-crossing', 'philosophers', 'lift', 'unbeatable'])('%s verifies', (name) => {
  const { complete, problems, requirements } = verify(load(name));
  expect([complete, problems, requirements[0].verdict]).toEqual([true, [], 'holds']);
});

test.each([
  ['level-crossing-faulty', 'requirement Safe', 'the track is occupied and the gate is up'],
  ['philosophers-faulty', 'deadlock MayReach MayDine MayFinish', 'no Fork is free'],
  ['lift-faulty', 'requirement Served', 'top is wanted'],
])('%s is caught, and no choice of the system can save it', (name, problem, end) => {
  const program = load(name);
  const found = verify(program);
  const [{ trace, loop = [] }] = found.problems;
  expect(kindsOf(found)[0]).toBe(problem);
  expect(follow(program, [...trace, ...loop, ...loop]).game.holds(end)).toBe(true);
  expect(synthesize(program).realizable).toBe(false);
});

test('the open lift needs its controller', () => {
  const program = load('lift-open');
  expect(kindsOf(verify(program))).toEqual(['requirement Served']);
  const found = verify(program, { strategy: synthesize(program).controller });
  expect(found).toMatchObject({ complete: true, problems: [] });
});

test('the stack answers every move of X, and X never wins', () => {
  const game = load('unbeatable').start();
  const winners = new Set();
  const playOut = () => {
    if (game.result) return void winners.add(game.result.winner);
    expect(game.turn).toBe('X');
    for (const move of game.moves()) {
      game.play(move);
      playOut();
      game.undo();
    }
  };
  playOut();
  expect(winners).toEqual(new Set(['O', undefined]));
});

test.each(['Finish', 'Block', 'Centre', 'Pincer', 'Fork', 'Corner'])('without %s, X can win', (rule) => {
  const program = load('unbeatable', { without: [rule] });
  const [{ trace }] = verify(program).requirements;
  expect(follow(program, trace).game.result.winner).toBe('X');
});
