import { describe, expect, it } from 'vitest';
import { trialSlices } from '../../../charts/analysis/slice.ts';
import { watchOf } from '../../../runtime/compiler/direct/guards.ts';
import { simpleMoveOf } from '../../../runtime/compiler/direct/simple-moves.ts';
import { programOf, start } from '../../support/programs.ts';

const FLOCK = `The board is a grid of 6 by 6 Squares.
The players are Hill and Dale.
The pieces are sheep, dog and archer.
The pieces are written S, D and A.
The game starts from this diagram:
    s . a a . s
    . d d d d .
    . . . . . .
    . . . . . .
    . D D D D .
    S . A A . S
Walk: the player may move their piece to any empty Square next to it.
Move: when the player moves from a Square S to a Square T, the piece on S moves to T and the turn passes.`;

const COVER = `A player is exposed if any of the player's sheep is in sight of any of the opponent's archers.
Cover: when the player moves, in the end the player must not be exposed.`;

const TEND = `A sheep is tended if it is next to any of the player's dogs.
A player is careless if any of the player's sheep is not tended.
Tend: when the player moves, in the end the player must not be careless.`;

const CROWD = `Crowd: when the player moves, in the end it must be the case that (the number of pieces next to c3 is less than 4).`;

describe('a test in the end of a move, in a game that is not chess', () => {
  it.each([
    ['keeps pieces out of sight', COVER, ['sheep']],
    ['keeps pieces together', TEND, ['sheep', 'dog']],
    ['counts pieces of every kind', CROWD, undefined],
  ])('is found as a guard if it %s', (_, rule, kinds) => {
    const rules = `${FLOCK}\n${rule}`;
    const { analysis, engine } = programOf(rules);
    const { prepared } = engine.machine;
    const { guards } = simpleMoveOf(prepared, trialSlices(analysis).trial, prepared.offers[0].signature)!;
    expect([...guards.values()].map((guard) => watchOf(prepared, guard)?.kinds)).toEqual([
      kinds && new Set(kinds),
    ]);

    const [skipping, trying] = [true, false].map((skipTrials) =>
      start(rules, { optimisations: { skipTrials } }).perft(3),
    );
    expect(skipping).toBe(trying);
    expect(skipping).toBeGreaterThan(0);
    expect(skipping).toBeLessThan(start(FLOCK).perft(3));
  });
});
