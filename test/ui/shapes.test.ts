import { expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { layOut } from '../../ui/shapes.ts';

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

it.each([
  'a grid of 4 by 3 Squares',
  'a hexagonal grid of 4 by 3 Squares',
  'a hexagon of 3 Squares a side',
  'a ring of 3 Squares',
  'a ring of 14 Squares',
  'a track of 10 Squares',
])('draws %s so that just the Squares that are neighbours touch', (board) => {
  const game = compile(`The board is ${board}. The players are Red and Blue.`).program.start();
  for (const isFlipped of [false, true]) {
    const { rows, width, height } = layOut(game.view().board, isFlipped);
    const cells = rows.flat();
    expect(cells.filter(({ x, y }) => Math.min(x, y, width - x, height - y) < 0.499)).toEqual([]);
    for (const [index, one] of cells.entries()) {
      for (const other of cells.slice(0, index)) {
        const claim = `${one.square.name} is orthogonally next to ${other.square.name}`;
        expect(distance(one, other)).toBeGreaterThan(0.999);
        expect(distance(one, other) < 1.2, claim).toBe(game.holds(claim));
      }
    }
  }
});
