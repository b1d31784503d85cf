import { describe, expect, test } from 'vitest';
import { picker } from '../games/programs.ts';
import { errorsOf, programOf, start } from '../support/programs.ts';
import { describeTheTools } from './tools.ts';

const maze = (size: number) => `
The board is a grid of ${size} by ${size} Squares.
The players are White and Black.
The only piece is the stone.

A Square leads out if it is on the top row or it is orthogonally next to an empty Square that leads out.

Lay:   a player may place a stone on any empty Square that leads out.
Stuck: a player who cannot move loses.
`;

describeTheTools('a game with a relation that is followed', maze(4));

describe('a relation that leans on itself', () => {
  test('agrees with a flood fill on random boards', () => {
    const [program, pick] = [programOf(maze(5)), picker(1)];
    const squares: string[] = program.start().objects.Square;
    const touch = (one: string, other: string) =>
      Math.abs(one.charCodeAt(0) - other.charCodeAt(0)) + Math.abs(Number(one[1]) - Number(other[1])) === 1;
    for (let board = 0; board < 20; board++) {
      const stones = squares.filter(() => pick([true, false]));
      const reached = new Set(squares.filter((square) => square[1] === '5'));
      for (const from of reached)
        for (const to of squares) if (!stones.includes(from) && touch(from, to)) reached.add(to);
      const game = program.start({ position: stones.map((square) => `${square}=White:stone`).join(' ') });
      expect(new Set(squares.filter((square) => game.holds(`${square} leads out`)))).toEqual(reached);
    }
  });

  test('is followed across 10,000 Squares', () => {
    expect(start(maze(100)).holds('a1 leads out')).toBe(true);
  });

  test('ends where objects form a ring', () => {
    const rules = `
There are 3 Lamps.
A Lamp has a source, which is a Lamp or nothing.
A Lamp can be plugged.
A Lamp is live if it is plugged or its source is live.`;
    const ring = 'Lamp1.source=Lamp2 Lamp2.source=Lamp3 Lamp3.source=Lamp1';
    expect(start(rules, { position: ring }).holds('Lamp1 is live')).toBe(false);
    expect(start(rules, { position: `${ring} Lamp3.plugged=true` }).holds('Lamp1 is live')).toBe(true);
  });

  test.each([
    'A Square is wild if it is next to a Square that is not wild.',
    'A Square is safe if every Square next to it is safe.',
    'A Square is held if at least 2 Squares next to it are held.',
  ])('is refused where no search decides it: %s', (sentence) => {
    expect(errorsOf(maze(3) + sentence)).toMatchObject([{ code: 'circular' }]);
  });
});
