import { describe, expect, it } from 'vitest';
import { compile, restore } from '../../index.ts';
import { seenByOnlooker } from '../../internal.ts';

const LAMPS = `The board is a grid of 3 by 3 Squares. The players are Red and Blue. The pieces are chief and guard.
  A Square can be lit. Each player has a purse, which is a number, initially 2.
  The player may press any Square.
  When the player presses a Square S, S becomes lit, the player's purse increases by 1 and the turn passes.\n`;

function played(looks: string, ...moves: string[]) {
  const { program, diagnostics } = compile(LAMPS + looks);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const game = program!.start({ seed: 1 });
  for (const move of moves) expect(game.play(move).ok).toBe(true);
  return game;
}

const shown = ({ displays }) => displays.map(({ value }) => value);
const complaints = (looks: string) =>
  compile(LAMPS + looks).diagnostics.flatMap(({ severity, message }) =>
    severity === 'error' ? message : [],
  );

describe('a display', () => {
  const LOOKS = `The display "Lit" shows every lit Square.
    The display "Purses" shows "[Red's purse] to [Blue's purse plus 0.5], with [every lit Square] lit".
    The display "Plain" shows Red's purse.`;

  it('shows lists, and values in brackets', () => {
    expect(shown(played(LOOKS).view())).toEqual(['none', '2 to 2.5, with none lit', 2]);
    const game = played(LOOKS, 'Red presses c3', 'Blue presses a1', 'Red presses b2');
    expect(shown(game.view())).toEqual(['a1, b2 and c3', '4 to 3.5, with a1, b2 and c3 lit', 4]);
    expect(shown(restore(JSON.parse(JSON.stringify(game.save()))).view())).toEqual(shown(game.view()));
  });

  it('lists only what its reader sees, and nothing personal to an onlooker', () => {
    const game = played(
      `A player sees the player's purse and every Square on row 1.
      The display "Lit" shows every lit Square. The display "Mine" shows "[the player's purse] coins".`,
      'Red presses c3',
      'Blue presses a1',
      'Red presses b2',
    );
    expect(shown(game.view('Blue'))).toEqual(['a1', '3 coins']);
    expect(shown(seenByOnlooker(game).view)).toEqual(['a1']);
  });

  it('reports a slip between its brackets', () => {
    expect(complaints(`The display "Purse" shows "[Red's prse] coins".`)).toEqual([
      expect.stringContaining('purse'),
    ]);
  });
});

describe("the look of one player's piece", () => {
  it('is kept beside that of its kind', () => {
    const game = played(`A chief looks like "將". Red's chief looks like "帥".`);
    expect(restore(game.save()).model.looks.icons).toMatchObject([
      { of: 'chief', icon: '將' },
      { of: 'chief', owner: 'Red', icon: '帥' },
    ]);
  });

  it('needs a player', () => {
    expect(complaints(`Guard's chief looks like "帥".`)).toEqual([
      expect.stringContaining('No player is called'),
    ]);
  });
});

describe('a row of piles', () => {
  const MARKET = `There is a Card for each rank from 1 to 9. The deck is a pile of Cards. The discard pile is a face-up pile.
    There are 3 Stalls. A Stall is a face-up pile. Each player has a hand of Cards.\n`;

  it('is of piles and of classes of them, in the order given', () => {
    const game = played(
      `${MARKET}The Stalls are shown in a row. The discard pile and the deck are shown in a row.`,
    );
    expect(restore(game.save()).model.looks.rows).toEqual([['Stall'], ['discard pile', 'deck']]);
  });

  it.each([
    ['The deck and every hand are shown in a row.', 'No pile in the middle is called "hand".'],
    ['The dek is shown in a row.', 'Did you mean "deck"?'],
    [
      'The deck is shown in a row. The deck and the Stalls are shown in a row.',
      '"deck" already has its place',
    ],
  ])('is refused: %s', (sentence, complaint) => {
    expect(complaints(MARKET + sentence)).toEqual([expect.stringContaining(complaint)]);
  });
});
