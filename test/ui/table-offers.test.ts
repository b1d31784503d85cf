import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { chooseMove, compile } from '../../index.ts';
import { situationText } from '../../protocols/match/wording.ts';
import { offersOn } from '../../protocols/table-offers.ts';
import { pictureOf } from '../../server/matches/picture.ts';

const programs = new Map();
function started(name, seed = 1) {
  if (!programs.has(name)) programs.set(name, compile(bundled.get(name)!.sources).program);
  return programs.get(name).start({ seed });
}
const offered = (game, player = game.turn) => offersOn(game, game.view(player), game.moves(player));

describe('the offers on a table', () => {
  it('take three cards to pass, in or out of turn, and then one at a time', () => {
    const game = started('hearts');
    const several = (player?) => offered(game, player).map((offer) => offer.several);
    expect([several('North'), several('South')]).toEqual([[[3, 3]], [[3, 3]]]);
    game.play(game.moves('South')[0]);
    expect(several('South')).toEqual([[2, 2]]);
    while (game.moves()[0].events[0].verb === 'passes') game.play(game.moves()[0]);
    // Whoever takes a trick plays twice running, and must see the first card played before choosing the second.
    for (let count = 0; count < 12; count++) {
      expect(several()).toEqual([undefined]);
      game.play(game.moves().at(-1));
    }
  });

  it('take some of the dice, and say what each line would score', () => {
    const game = started('yacht');
    const offers = offered(game);
    const total = game.view().table.things.reduce((sum, { pips }) => sum + pips, 0);
    expect(offers.find(({ verb }) => verb === 'keeps').several).toEqual([1, 4]);
    expect(offers.find(({ verb }) => verb === 'scores').scores).toMatchObject({ choice: total, yacht: 0 });
    expect(game.history).toEqual([]);
  });

  it('say where a checker would go', () => {
    const places = offered(started('backgammon')).flatMap(({ to }) => Object.entries(to));
    expect(places).toContainEqual(['4, Point24', 'Point20']);
  });

  it('do not say where chance would take it', () => {
    const rules = (place) => `The players are Ann and Bob. There is a Card for each value from 1 to 2.
      The row is a face-up pile of Cards. There are 3 Bins. A Bin is a face-up pile.
      The player may toss any Card in the row by any number from 1 to 2.
      When the player tosses a Card C by any number N, C goes to ${place}.`;
    const places = (place) => Object.values(offered(compile(rules(place)).program!.start())[0].to);
    expect([places('Bin2'), places('a random Bin')]).toEqual([Array(4).fill('Bin2'), []]);
  });
});

describe('what a seat or a spectator is sent', () => {
  it.each(['hearts', 'spades', 'crazy-eights', 'goofspiel', 'leduc', 'klondike'])(
    'names no card of %s that they have never seen',
    (name) => {
      const game = started(name, 2);
      const { piles, players, properties } = game.model;
      const viewers = [...players.slice(0, 2), null];
      const known = viewers.map(() => new Set());
      const sortOf = (pile) => piles.find((sort) => game.objects[sort.class].includes(pile));
      let checked = 0;
      for (let count = 0; count < 20 && !game.result; count++) {
        for (const [at, viewer] of viewers.entries()) {
          const sent = JSON.stringify(pictureOf(game, viewer));
          for (const [of, place] of new Map(piles.map((sort) => [sort.of, sort.place])))
            for (const card of game.objects[of]) {
              const pile = game.get(card, properties.find(({ id }) => id === place).name);
              const { faces } = sortOf(pile);
              if (faces === 'up' || (faces === 'owner' && pile.startsWith(`${viewer}'s`)))
                known[at].add(card);
              if (known[at].has(card)) continue;
              checked++;
              expect(new RegExp(`\\b${card}\\b`).test(sent), `${card}, to ${viewer}`).toBe(false);
            }
        }
        game.play(chooseMove(game, { bot: 'random' }));
      }
      expect(checked).toBeGreaterThan(0);
    },
  );

  it("shows no face of another's dice", () => {
    const faces = (viewer) =>
      pictureOf(started('liars-dice'), viewer).view.table.piles.flatMap(({ holder, things }) =>
        things.flatMap((die) => (die.pips ? holder : [])),
      );
    expect([faces('Bob'), faces(null)]).toEqual([Array(5).fill('Bob'), []]);
  });
});

it('names all who share a win', () => {
  const seats = ['North', 'East', 'South'].map((player) => ({ player, name: `${player} bot` }));
  const result = { winner: 'North', winners: ['North', 'South'], rule: 'Game' };
  expect(situationText({ you: 'South', seats }, { view: { result }, history: [] })).toMatch(
    /^You and North bot won \(Game\)/,
  );
});
