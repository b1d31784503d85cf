import { describe, expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { leafletOf } from '../../internal.ts';
import { forecast } from '../../protocols/forecast.ts';
import { packMoves } from '../../protocols/offers.ts';
import { BASES, naval } from '../cli/naval-saves.ts';
import { featured } from '../support/featured.ts';

describe('the leaflet', () => {
  it('has the rules in force by section, as prose, and no set-up, look or example', () => {
    const { program } = compile(
      `The board is a grid of 3 by 3 Squares. The players are Red and Blue. The only piece is the spy.
       Initially a1 holds Red's spy.
       The camp is b2 to c3.
       A spy looks like "star".
       # Moving
       Step: a spy moves one square // and no more
             in any direction.
       Keepout: the player cannot move to c3.
       # Sight
       A player sees the player's spies.
       Opening: for example, Red moves from a1 to a2.`,
      { without: ['Keepout'] },
    );
    expect(leafletOf(program.start())).toEqual([
      { heading: '', sentences: ['The camp is b2 to c3.'] },
      { heading: 'Moving', sentences: ['A spy moves one square in any direction.'] },
      { heading: 'Sight', sentences: ["A player sees the player's spies."] },
      {
        heading: 'Standard rules',
        sentences: expect.arrayContaining([expect.stringMatching(/^When the player moves/)]),
      },
    ]);
  });

  it.each([...featured])('of %s has every rule', (_, { sources, host }) => {
    const { program } = compile(sources, { host });
    const words = (text) =>
      text
        .replace(/\/\/.*/g, '')
        .toLowerCase()
        .match(/\w+/g)
        .join(' ');
    const all = words(
      leafletOf(program.start())
        .flatMap(({ sentences }) => sentences)
        .join(' '),
    );
    expect(
      program.charts.filter(({ span }) => !all.includes(words(span.text))).map(({ name }) => name),
    ).toEqual([]);
  });
});

describe('a forecast in the naval battle', () => {
  const offers = packMoves(naval.start({ seed: 1 }).moves());
  const of = (facts, verb, args, role) =>
    forecast(naval.start({ seed: 1, position: `${BASES} ${facts}` }), 'Red', offers, { verb, args, role });
  const sailing = (facts, toward) => of(facts, 'sails', { object: 'RedSweeper2', toward }, 'by');

  it('says how far a ship sails, and why not further', () => {
    expect(sailing('', 'east').working).toEqual([1, 2, 3, 4]);
    expect(sailing('f19=reef', 'east').working).toEqual([1, 2]);
    expect(sailing('', 'north').working).toEqual([1]);
    expect(sailing('', 'south')).toMatchObject({
      working: [],
      reasons: expect.arrayContaining([[1, 'RedSweeper2 has not moved: the way is blocked.']]),
    });
  });

  it('says how far it shoots, though the shot would hit nothing', () => {
    const { working } = of('', 'fires', { object: 'torpedo', from: 'RedDestroyer1' }, 'at');
    expect(working).toEqual('e f g h i j k l m n'.split(' ').map((file) => `${file}16`));
  });

  it('is the same whatever is hidden', () => {
    const cruising = (facts) => of(facts, 'sails', { object: 'RedCruiser1', toward: 'east' }, 'by');
    expect(cruising('h11=mine')).toEqual(cruising(''));
    expect(cruising('h11=reef').working).toEqual([1]);
  });

  it('is not given of what is not on offer', () => {
    expect(of('', 'sails', { object: 'BlueBoat1', toward: 'west' }, 'by')).toBeUndefined();
    expect(of('', 'sails', { object: 'RedBoat1', constructor: 'west' }, 'by')).toBeUndefined();
  });
});
