import { describe, expect, it } from 'vitest';
import hex from '../programs/hex.lsc?raw';
import kalah from '../programs/kalah.lsc?raw';
import race from '../programs/race.lsc?raw';
import { errorsOf, programOf, start } from '../support/programs.ts';

const PLAYERS = 'The players are Ann and Bob. The only piece is the stone.';

/** The cells T for which a place holds, both as listed by a plan and as tested one by one. */
function cellsWhere(board, place, position = '-') {
  const rules = `The board is ${board}. ${PLAYERS} The player may pick any Cell T if T is ${place}.`;
  const [planned, scanned] = [true, false].map((plan) =>
    start(rules, { position, optimisations: { plan } })
      .moves()
      .map(({ events }) => events[0].squares[0])
      .join(' '),
  );
  expect(planned).toBe(scanned);
  return planned;
}

describe('hexagons', () => {
  const RHOMBUS = 'a grid of 5 by 5 hexagonal Cells';
  it.each([
    ['next to c3', 'c2 d2 b3 d3 b4 c4'],
    ['diagonally next to c3', 'd1 b2 e2 a4 d4 b5'],
    ['in front of c3', 'b4 c4'],
    ['in line with a1', 'b1 c1 d1 e1 a2 a3 a4 a5'],
    ['between e1 and a5', 'd2 c3 b4'],
    ['a leap of 1 by 2 from a1', 'c2 b3'],
  ])('%s', (place, cells) => expect(cellsWhere(RHOMBUS, place)).toBe(cells));

  it('make a hexagon of rings of 1, 6, 12 and 18 cells', () => {
    const game = start(`The board is a hexagon of 4 Cells a side. ${PLAYERS}`);
    const ring = (size) =>
      game.value(`the number of Cells T such that (the distance from d4 to T is ${size})`);
    expect([0, 1, 2, 3, 4].map(ring)).toEqual([1, 6, 12, 18, 0]);
    expect(game.value('the number of Cells on the edge')).toBe(18);
  });

  it('are set up from a diagram with rows of different lengths', () => {
    const game = start(
      `The board is a hexagon of 2 Cells a side. ${PLAYERS}\nThe game starts from this diagram:\n S .\n. . s\n . S`,
    );
    expect(game.position).toBe('game.turn=Ann c1=Ann:stone c2=Bob:stone a3=Ann:stone');
  });

  it('never let Hex be drawn', () => {
    start(hex).explore((explorer) => {
      for (let game = 0, mark = explorer.mark(); game < 300; game++, explorer.rollback(mark)) {
        while (explorer.playRandom());
        expect(explorer.winner).not.toBe(0);
      }
    });
  });
});

describe('rings and tracks', () => {
  it.each([
    ['ring', 'next to Cell1', 'Cell2 Cell6'],
    ['track', 'next to Cell1', 'Cell2'],
    ['ring', '3 steps from Cell1', 'Cell4'],
    ['ring', '2 plus 7 steps forward from Cell5', 'Cell2'],
    ['track', '1 plus 1 steps backward from Cell5', 'Cell3'],
    ['ring', 'between Cell5 and Cell2', 'Cell1 Cell6'],
    ['ring', 'between Cell2 and Cell5', 'Cell3 Cell4'],
    ['ring', 'forward in sight of Cell5', 'Cell1 Cell2 Cell6'],
    ['ring', 'in line with Cell5', 'Cell1 Cell2 Cell3 Cell4 Cell6'],
    ['track', 'on the edge', 'Cell1 Cell6'],
  ])('on a %s, %s', (shape, place, cells) =>
    expect(cellsWhere(`a ${shape} of 6 Cells`, place, 'Cell2=Bob:stone')).toBe(cells),
  );

  it('give Kalah the counts of a plain array', () => {
    const count = (pits, side, depth) => {
      const hand = (of) => pits.slice(7 * of, 7 * of + 6).some(Boolean);
      if (depth === 0) return 1;
      if (!hand(0) || !hand(1)) return 0;
      let total = 0;
      for (let from = 7 * side; from < 7 * side + 6; from++) {
        if (pits[from] === 0) continue;
        const next = pits.with(from, 0);
        let at = from;
        for (let left = pits[from]; left > 0; left--) {
          at = (at + (at === (12 + 7 * side) % 14 ? 2 : 1)) % 14;
          next[at]++;
        }
        if (at >= 7 * side && at < 7 * side + 6 && next[at] === 1 && next[12 - at] > 0) {
          next[7 * side + 6] += next[12 - at] + 1;
          next[at] = next[12 - at] = 0;
        }
        total += count(next, at === 7 * side + 6 ? side : 1 - side, depth - 1);
      }
      return total;
    };
    expect(start(kalah).perft(8)).toBe(count([4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], 0, 8));
  });

  it('move a counter by the die, for three players', () => {
    const game = start(race);
    while (!game.result) {
      const [player, from] = [game.turn, game.value("the player's spot's number")];
      game.play('the player rolls');
      const to = from + game.get('game', 'die');
      expect(game.get(player, 'spot')).toBe(`Space${to > 20 ? from : to === 4 ? 15 : to}`);
    }
  });
});

describe('grids', () => {
  const GRID = 'a grid of 5 by 5 Cells';
  const STONES = 'b1=Bob:stone c1=Bob:stone b2=Bob:stone c3=Bob:stone d1=Ann:stone';
  it.each([
    ["across Bob's stones from a1", 'c1 d1 c3 d4'],
    ["diagonally across Bob's stones from a1", 'c3 d4'],
    ['connected to b1', 'b1 c1 b2'],
    ['connected in any direction to b1', 'b1 c1 b2 c3'],
  ])('%s', (place, cells) => expect(cellsWhere(GRID, place, STONES)).toBe(cells));

  it('can skip a letter', () => {
    const names = programOf('The board is a grid of 10 by 1 Cells. The columns skip the letter I.').start()
      .objects.Cell;
    expect(names.slice(7)).toEqual(['h1', 'j1', 'k1']);
  });
});

describe('directions', () => {
  it.each([
    ['grid of 5 by 5', 'north, east, south and west', 'north', 'east west south'],
    [
      'grid of 5 by 5',
      'northeast, southeast, southwest and northwest',
      'northeast',
      'southeast northwest southwest',
    ],
    [
      'hexagonal grid of 5 by 5',
      'east, southeast, southwest, west, northwest and northeast',
      'east',
      'southeast northeast west',
    ],
  ])('turn on a %s', (board, names, from, turned) => {
    const game = start(`The board is a ${board} Cells. The directions are ${names}.`);
    expect(['right', 'left', 'round'].map((way) => game.value(`${from} turned ${way}`)).join(' ')).toBe(
      turned,
    );
    expect(
      game.value(
        `the distance from c3 to (the place 2 steps toward ${from} from c3) toward ${from} turned round`,
      ),
    ).toBe(-2);
  });
});

it.each([hex, kalah])('passes its own examples', (rules) => {
  expect(
    programOf(rules)
      .test()
      .map(({ passed }) => passed),
  ).toEqual([true, true]);
});

it.each([
  ['The size is a setting from 2 to 19, normally 20.', /from 2 to 19/],
  ['The Cards are listed in this table:\n name cost\n Mill 3 4', /3 entries, but the table has 2/],
  ['The Cards are listed in this table:\n name cost\n Mill 3\n Mill 4', /listed twice/],
  ['The Cards are listed in this table:\n name cost\n Mill 3\n Well high', /cannot be high. Give a number/],
  ['The board is a grid of 3 by 3 Cells. A Truck is made of 2 Parts.', /needs directions/],
  [
    'The board is a ring of 3 Cells. The directions are north and south. A Truck is made of 2 Parts.',
    /leads "north"/,
  ],
  ['A player sees the score.', /Only players see/],
])('%s is refused', (rules, message) => {
  expect(errorsOf(rules).map((each) => each.message)).toEqual([expect.stringMatching(message)]);
});
