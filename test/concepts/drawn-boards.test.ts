import { describe, expect, test } from 'vitest';
import { errorsOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const drawn = (rows: string[], cells = 'Points') => `
The board is made of ${cells}, as in this diagram:
${rows.map((row) => `    ${row}`).join('\n')}

The players are Red and Blue.
The only piece is the man.
`;

const CROSS = drawn(['o-o-o', '|\\| |', 'o-o-o', '| |X|', 'o o-o']);
const STAR = drawn([' o o', 'o o o', ' o o'], 'hexagonal Points');

const pointsThat = (game, test: string) =>
  game.objects.Point.filter((point) => game.holds(`${point} is ${test}`));

describeTheTools(
  'a game on a drawn board',
  `${CROSS}
Red's man starts on a1.
Blue's man starts on c3.
Slide: the player may move their man to any empty Point next to it.
Win:   the first player to reach their last rank wins.`,
);

describe('a drawn board', () => {
  test.each([
    ['next to a1', ['a2']],
    ['next to b2', ['b1', 'c1', 'a2', 'c2', 'a3', 'b3']],
    ['next to c2', ['b1', 'c1', 'b2', 'c3']],
    ['in line with c1', ['b1', 'b2', 'c2', 'a3', 'c3']],
    ['between a3 and c1', ['b2']],
    ['between a1 and c3', []],
  ])('has %s just %j', (test, points) => {
    expect(pointsThat(start(CROSS), test)).toEqual(points);
  });

  test('has lines only where they are drawn', () => {
    const isLine = (...points: string[]) =>
      start(CROSS, { position: points.map((point) => `${point}=Red:man`).join(' ') }).holds(
        "there is a line of 3 of Red's men",
      );
    expect([isLine('a3', 'b2', 'c1'), isLine('a1', 'b2', 'c3'), isLine('a1', 'b1', 'c1')]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('of hexagons has six round the middle', () => {
    const game = start(STAR);
    const counts = game.objects.Point.map((point) => pointsThat(game, `next to ${point}`).length);
    expect(counts).toEqual([3, 3, 3, 6, 3, 3, 3]);
  });

  test.each([
    ['a stray sign', ['o-o', '| ?', 'o-o'], '?'],
    ['a line to nowhere', ['o-o-', '| |', 'o-o'], '"-" in row 1 of the diagram leads nowhere'],
    ['a broken line', ['o--o', '|  |', 'o- o'], '"-" in row 3'],
    ['too many cells', Array<string>(23).fill('o-'.repeat(22) + 'o'), '500'],
  ])('with %s is refused', (_, rows, message) => {
    expect(errorsOf(drawn(rows))[0]?.message).toContain(message);
  });
});

const SIDES = `
The board is a grid of 3 by 2 Squares.
The players are Red and Blue.
Each Square has four Sides.
Each Square has four Corners.
A Side can be drawn.

Draw:  the player may draw any Side that is not drawn.
Drawn: when the player draws a Side, it becomes drawn and the turn passes.
Stuck: a player who cannot move loses.
`;

describeTheTools('a game on the Sides', SIDES);

describe('Sides and Corners', () => {
  test('are shared by neighbours', () => {
    const game = played(start(SIDES), 'Red draws the right Side of a1');
    expect(['Sides', 'Corners', 'inner Corners'].map((what) => game.value(`the number of ${what}`))).toEqual([
      17, 12, 2,
    ]);
    expect(game.holds("b1's left Side is drawn and the Side between a1 and b1 is drawn")).toBe(true);
    expect(game.play('Blue draws the left Side of b1').ok).toBe(false);
  });

  test('lie only between neighbours', () => {
    expect(start(SIDES).value('the Side between a1 and b2')).toBeNull();
  });
});
