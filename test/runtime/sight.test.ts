import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { UNSEEN } from '../../index.ts';
import fog from '../programs/fog.lsc?raw';
import { errorsOf, programOf, start } from '../support/programs.ts';

const tokens = ({ board }) =>
  board.squares.flatMap(({ name, token }) => (token ? `${name} ${token.owner} ${token.shows}` : []));
const known = (game, player) => JSON.stringify(game.seenBy(player));

describe('a game that hides things', () => {
  it('shows a player their own pieces, the Squares in sight, and what they were told', () => {
    const game = start(fog, { position: 'a1=Red:scout b2=Blue:trap d3=Blue:scout e5=Red:trap' });
    expect(tokens(game.view('Red'))).toEqual(['a1 Red scout', 'e5 Red trap']);
    expect(game.view('Red').board.squares.filter(({ fog: isDark }) => !isDark)).toHaveLength(3);
    game.play('Red moves from a1 to b2');
    game.play('Blue moves from d3 to c3');
    const { view, history, moves } = game.seenBy('Red');
    expect(tokens(view)).toEqual(['b2 Red scout', 'c3 Blue scout', 'e5 Red trap']);
    expect(view.messages).toEqual([{ to: 'Red', text: 'A trap snaps at b2.', squares: ['b2'], at: 1 }]);
    expect(history.map(({ events }) => events[0].verb)).toEqual(['moves', UNSEEN]);
    expect([view.lastMove, view.captures, moves.length > 0, game.seenBy('Blue').moves]).toEqual([
      [],
      [],
      true,
      [],
    ]);
  });

  it('shows the moves if the rules say so, and everything once it is over', () => {
    const game = start(`${fog}\nEveryone sees every move.`, {
      position: 'a1=Red:scout b2=Blue:scout e5=Blue:trap',
    });
    game.play('Red places a trap on a2');
    expect(game.seenBy('Blue').history[0].text).toBe('Red places a trap on a2');
    game.play('Blue moves from b2 to a1');
    expect(game.view('Red')).toEqual(game.view());
  });

  it('shows where a piece stands without its kind', () => {
    const game = start(`${fog}\nA player sees every piece's owner.`);
    expect(tokens(game.view('Red'))).toEqual(['a1 Red scout', 'e5 Blue ?']);
    expect(game.guess('Red', 1).get('e5', 'owner')).toBe('Blue');
  });

  it('does not let a definition ask what is seen', () => {
    expect(errorsOf(`${fog}\nA Square is lit if Red sees it.`).map(({ code }) => code)).toEqual(['circular']);
  });
});

describe('the naval battle', () => {
  const naval = programOf(bundled.get('naval').sources);
  const from = (position, seed = 1) => naval.start({ position: `game.turn=Blue ${position}`, seed });

  it.each([
    ['a mine under radar', 'h11=mine', ''],
    ['a mine in the fog', 'q3=mine', 'r4=mine'],
    ['a ship in the fog', 'BlueBoat1.place=t3', 'BlueBoat1.place=u25 BlueBoat1.heading=north'],
    ['which ship is half seen', 'BlueBoat1.place=o11', 'BlueCruiser2.place=p11'],
    ['harm out of sight', 'BlueBoat1Part1.damage=1 Blue.stock=3', ''],
    ["the enemy's base", 'ad11=Blue:base ad11.ruined=true', 'ad11=Blue:base'],
  ])('gives Red the same whatever %s', (_, one, other) => {
    const games = [from(one, 1), from(other, 2)];
    games[0].play('Blue repairs BlueSweeper1');
    games[1].play('Blue immerses a mine with BlueSweeper2 on ab20');
    expect(known(games[0], 'Red')).toBe(known(games[1], 'Red'));
    expect(games[0].guess('Red', 7).position).toBe(games[1].guess('Red', 7).position);
    expect(known(games[0], 'Blue')).not.toBe(known(games[1], 'Blue'));
  });

  it('never lets ships overlap, leave the sea or lie on a piece, in random play', () => {
    const sound = [
      'it is not the case that (a Part P is on a Square T and a Part Q other than P is on T)',
      'no Part is on an occupied Square',
      'every Part whose figure is afloat has a place',
    ];
    for (const seed of [1, 2, 3]) {
      naval.start({ seed }).explore((explorer) => {
        const questions = sound.map((text) => explorer.question(text));
        explorer.seed(seed);
        for (let turn = 0; turn < 100; turn++) {
          // The orders that move ships name no Square.
          explorer.play(explorer.random(explorer.list(-1)));
          explorer.unlist();
          expect(questions.map((holds) => holds())).toEqual([true, true, true]);
        }
      });
    }
  });
});

it('hides a column of a table that a player cannot see, from the state, the displays and guesses', () => {
  const game = start(`The players are Ann and Bob.
    The Doors are listed in this table:
        name  gold
        Oak   0
        Iron  77

    A player sees every Door.
    A player cannot see any Door's gold.
    The display "Iron" shows Iron's gold.
    the player may try any Door.`);
  expect(JSON.stringify(game.seenBy('Ann'))).not.toContain('77');
  expect(game.seenBy('Ann').state.Iron).toBeUndefined();
  expect(game.guess('Ann', 1).get('Iron', 'gold')).toBe(0);
});
