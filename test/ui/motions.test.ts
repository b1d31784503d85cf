import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { motionsBetween } from '../../ui/motions.ts';

function started(name, position?) {
  const { sources, notation } = bundled.get(name);
  return compile(sources, { notation }).program.start({ position, seed: 1 });
}

function motionsOf(game, change, viewer?) {
  const before = game.view(viewer).board;
  change(game);
  return motionsBetween(before, game.view(viewer).board)
    .map(({ kind, from, square }) => [kind, from, square].filter(Boolean).join(' '))
    .sort((one, other) => one.localeCompare(other));
}

describe('what a move is seen to do', () => {
  it.each([
    ['O-O', ['slide e1 g1', 'slide h1 f1']],
    ['exd6', ['leave d5', 'slide e5 d6']],
    ['Rxa7', ['leave a7', 'slide a1 a7']],
    ['b8=Q', ['arrive b8', 'leave b7']],
  ])('in chess, %s', (move, motions) => {
    const game = started('chess', '4k3/rP6/8/3pP3/8/8/8/R3K2R w K d6 0 1');
    expect(motionsOf(game, () => game.play(move))).toEqual(motions);
  });

  it('turns discs over in Reversi, and back', () => {
    const game = started('reversi');
    expect(motionsOf(game, () => game.play('Black places a disc on d3'))).toEqual(['arrive d3', 'flip d4']);
    expect(motionsOf(game, () => game.undo())).toEqual(['flip d4', 'leave d3']);
  });

  it('slides each part of a ship, and nothing that the fog uncovers', () => {
    const game = started('naval');
    const motions = motionsOf(game, () => game.play('Red sails RedDestroyer1 toward east by 6'), 'Red');
    expect(motions).toEqual(['slide b16 h16', 'slide c16 i16', 'slide d16 j16']);
  });
});

describe('the end', () => {
  const ending = (name, verb, squares) => {
    const game = started(name);
    for (const square of squares.split(' ')) expect(game.play(`the player ${verb} ${square}`).ok).toBe(true);
    return game.view().ending;
  };

  it('has the line that won, and not a row of blanks or the near miss', () => {
    expect(ending('tic-tac-toe', 'marks', 'a1 a2 b1 b2 c1')).toEqual({
      sentence: 'The first player to get three in a row wins.',
      line: ['a1', 'b1', 'c1'],
    });
    expect(ending('connect-four', 'drops a disc in', 'a1 b1 a2 b2 a3 b3 a4').line).toEqual([
      'a1',
      'a2',
      'a3',
      'a4',
    ]);
  });

  it('has no line in a draw, and nothing before it', () => {
    expect(ending('tic-tac-toe', 'marks', 'a1 b2 c3 b1 b3 a3 c1 c2 a2').line).toEqual([]);
    expect(ending('tic-tac-toe', 'marks', 'a1')).toBeUndefined();
  });
});
