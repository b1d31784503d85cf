import { describe, expect, it } from 'vitest';
import { eventsNamed } from '../../cli/client/typed-moves.ts';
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
    seat: game.turn,
    moves: packMoves(game.moves()),
    actions: [],
  });
  const scenes = {
    naval: sceneOf(naval.start()),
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
  ])('of %s, "%s", name their moves', (game, line, named) => {
    expect(eventsNamed(scenes[game], line).events.map(({ args }) => args)).toEqual(named);
  });
});
