import { describe, expect, it } from 'vitest';
import { eventsNamed } from '../../cli/client/typed-moves.ts';
import { poseLines } from '../../cli/table-text.ts';
import { sceneText, viewText } from '../../cli/view-text.ts';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { packMoves } from '../../protocols/offers.ts';
import { naval } from '../cli/naval-saves.ts';

function drawn(board, moves) {
  const game = compile(`${board} The players are Black and White. The pieces are stone.
    The player may place a stone on any empty Cell.
    When the player places a stone on any Cell, the player's stone is placed on the Cell and the turn passes.`).program!.start();
  for (const cell of moves) game.play(`the player places a stone on ${cell}`);
  return `\n${viewText(game)}`;
}

function started(name, moves = [], settings = {}) {
  const game = compile(bundled.get(name)!.sources, { settings }).program!.start({ seed: 1 });
  for (const move of moves) expect(game.play(move).ok, move).toBe(true);
  return game;
}

describe('a table in text', () => {
  const seen = (game) => `\n${sceneText({ model: game.model, view: game.view(game.turn) })}`;

  it('lists a hand, and counts what is hidden', () => {
    expect(seen(started('hearts', ['North passes the king of hearts']))).toMatchInlineSnapshot(`
      "
      North: score 0
      East: score 0
      South: score 0
      West: score 0
      round 1, stage passing
      trick: empty
      North's hand: 8♣ 9♣ 10♣ Q♣ Q♦ 4♠ 5♠ 2♥ 4♥ 6♥ 7♥ J♥
      East's hand: 13 unseen
      South's hand: 13 unseen
      West's hand: 13 unseen
      North's gift: K♥
      North's turn"
    `);
  });

  it('has the points, the checkers and the dice', () => {
    expect(seen(started('backgammon'))).toMatchInlineSnapshot(`
      "
      13  14  15  16  17  18  19  20  21  22  23  24
      W5  .   .   .   B3  .   B5  .   .   .   .   W2
      B5  .   .   .   W3  .   W5  .   .   .   .   B2
      12  11  10  9   8   7   6   5   4   3   2   1
      1 is Point1
      B Black checker, W White checker
      Die1=4 (uses 1), Die2=2 (uses 1)
      White's turn"
    `);
  });

  it('has only the lines that are drawn, and the pieces in hand', () => {
    expect(seen(started('morris', ['White places a man on d2']))).toMatchInlineSnapshot(`
      "
      7   .-----------.-----------.
          |           |           |
      6   |   .-------.-------.   |
          |   |       |       |   |
      5   |   |   .---.---.   |   |
          |   |   |       |   |   |
      4   .---.---.       .---.---.
          |   |   |       |   |   |
      3   |   |   .---.---.   |   |
          |   |       |       |   |
      2   |   .-------W-------.   |
          |           |           |
      1   .-----------.-----------.
          a   b   c   d   e   f   g
      W White man
      White has in hand: man ×8
      Black has in hand: man ×9
      Black's turn"
    `);
  });

  it('has the sides that are drawn', () => {
    const moves = ['Red draws the top Side of a1', 'Blue draws the right Side of b2'];
    expect(seen(started('dots-and-boxes', moves, { size: 2 }))).toMatchInlineSnapshot(`
      "
        +   +   +
      2   .   . |
        +---+   +
      1   .   .
        +   +   +
          a   b
      Red: score 0
      Blue: score 0
      Red's turn"
    `);
  });

  it('draws the poses of a shape', () => {
    const { shapes } = started('pentominoes').view().table;
    expect(`\n${poseLines(shapes.find(({ name }) => name === 'TileU').poses).join('\n')}`)
      .toMatchInlineSnapshot(`
      "
               # #               # #
      #   #    #        # # #      #
      @ # #    @ #      @   #    @ #
      TileU1   TileU2   TileU3   TileU4"
    `);
  });

  it('counts what a player wins by doing often enough, and no other tally', () => {
    const game = started('three-check', [
      'White moves from e2 to e4',
      'Black moves from f7 to f5',
      'White moves from d1 to h5',
    ]);
    expect(game.view().standings).toEqual([
      { of: 'White', label: 'gives check', value: 1 },
      { of: 'Black', label: 'gives check', value: 0 },
    ]);
    expect(started('chess').view().standings ?? []).toEqual([]);
  });

  it('has a score sheet', () => {
    expect(seen(started('yacht', ['Ann scores choice'])).match(/^(?:choice|ones|Die).*/gm))
      .toMatchInlineSnapshot(`
      [
        "ones               .    .",
        "choice            19    .",
        "Die1=5 Die2=2 Die3=2 Die4=5 Die5=1",
      ]
    `);
  });
});

describe('a board in text', () => {
  it('slopes among hexagons', () => {
    expect(drawn('The board is a grid of 3 by 3 hexagonal Cells.', ['a1', 'b3'])).toMatchInlineSnapshot(`
      "
         3  . W .
        2  . . .
       1  B . .
         a b c
      B Black stone, W White stone
      Black's turn"
    `);
  });

  it('leaves out the corners of a hexagon', () => {
    expect(drawn('The board is a hexagon with 2 Cells on a side.', ['b2'])).toMatchInlineSnapshot(`
      "
         3  . .
        2  . B .
       1    . .
         a b c
      B Black stone
      White's turn"
    `);
  });

  it('names the cells of a ring', () => {
    expect(drawn('The board is a ring of 4 Cells.', ['Cell2'])).toMatchInlineSnapshot(`
      "
      .     B     .     .
      Cell1 Cell2 Cell3 Cell4 → Cell1
      B Black stone
      White's turn"
    `);
  });

  it('shows fog, figures and messages, within 80 columns', () => {
    const game = naval.start({ position: 'BlueBoat1.place=n11 g12=reef' });
    game.play('Red fires the gun from RedCruiser1 at k11');
    const lines = sceneText({ model: game.model, view: game.view('Red') }).split('\n');
    expect(lines).toContain(`11  ~ S S S S > . . . . s*s ${'~ '.repeat(18)}`.trimEnd());
    expect(lines).toContain('s Blue Ship, S Red Ship, # reef, ~ unseen');
    expect(lines).toContain("! A gun destroys a ship's square at k11.");
    expect(lines.join('\n')).toContain('RedCruiser1: b11 to f11');
    expect(lines.join('\n')).not.toContain('BlueBoat1');
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(80);
  });
});

describe('typed words', () => {
  const sceneOf = (game) => ({
    model: game.model,
    view: game.view(game.turn),
    seat: game.turn,
    moves: packMoves(game.moves()),
    actions: [],
  });
  const scenes = {
    naval: sceneOf(naval.start()),
    hearts: sceneOf(started('hearts')),
    chess: sceneOf(compile(bundled.get('chess')!.sources).program!.start()),
  };

  it.each([
    ['naval', 'Fire gun, k16, redcruiser1.', [{ object: 'gun', from: 'RedCruiser1', at: 'k16' }]],
    ['naval', 'RedBoat1 rotate -90', [{ object: 'RedBoat1', by: -90 }]],
    ['naval', 'the player passes', [{}]],
    ['naval', 'gun BlueCruiser1 k16', []],
    ['chess', 'e2 e4', [{ from: 'e2', to: 'e4' }]],
    ['chess', 'e4 e2', []],
    ['chess', 'white', []],
    ['chess', '?', []],
    ['hearts', 'K♥', [{ object: 'king of hearts' }]],
    ['hearts', 'pass kh', [{ object: 'king of hearts' }]],
  ])('of %s, "%s", name their moves', (game, line, named) => {
    expect(eventsNamed(scenes[game], line).events.map(({ args }) => args)).toEqual(named);
  });
});
