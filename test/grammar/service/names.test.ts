import { describe, expect, it } from 'vitest';
import { BOARD, hovered, origins, OVEN } from './marked.ts';

describe('hover', () => {
  it.each([
    [
      OVEN,
      'when the oven mo|de changes, hall flashes.',
      'mode: declared property of the oven\nIt is bake, grill or idle.',
    ],
    [
      OVEN,
      'when the oven |heat changes, hall flashes.',
      'heat: declared property of the oven\nIt is a number, initially 20.',
    ],
    [
      OVEN,
      'when any La|mp flashes, the bell rings.',
      'Lamp: declared class\nObjects: hall and porch.\nProperties: colour and lit.',
    ],
    [OVEN, 'when hall flashes, the be|ll rings.', 'bell: inferred object'],
    [
      OVEN,
      'when any Lamp L flashes, |L becomes lit.',
      'L: lifeline\nIt stands for a Lamp, in this sentence only.',
    ],
    [
      '',
      'when the user knocks, the door posi|tion changes to ajar.',
      'position: inferred property of the door\nIt is a word.\nValues in the rules: ajar.',
    ],
    [
      BOARD,
      'A Square is hot if it is fr|ee.',
      '… is free: definition\nA Square is free if its mark is nothing.',
    ],
    [
      BOARD,
      'A Square is hot if it is in si|ght of b2.',
      'in sight of: built in\nIn a straight line, with no piece between.',
    ],
    [
      BOARD,
      'Turn: when the player mar|ks any Square, the turn passes.',
      'marks: verb\nOffered by: Offer.\nAwaited by: Turn.',
    ],
  ])('explains a word: %#', (model, text, explanation) => {
    expect(hovered(model, text)).toBe(explanation);
  });

  it('picks the property of the owner that is named', () => {
    expect(
      hovered(
        `${OVEN}The oven has a colour, which is black or white.`,
        "when hall's col|our changes, porch flashes.",
      ),
    ).toBe('colour: declared property of a Lamp\nIt is red or green.');
  });

  it('says on a label how the rule was understood', () => {
    expect(hovered('Ri|ng: whenever the door is opened by the user then the bell ring')).toBe(
      'Ring: rule\nIt is understood as:\nwhen the user opens the door, the bell rings.\nInferred: There is a door. There is a bell.',
    );
  });

  it('still explains names in a broken sentence, and says nothing of a comment', () => {
    expect(hovered(OVEN, 'when when the ov|en')).toContain('oven: declared object');
    expect(hovered(OVEN, '// the ov|en')).toBeUndefined();
  });
});

describe('go to definition', () => {
  it.each([
    [OVEN, 'when the oven he|at changes, hall flashes.', '1.lsc:2 heat'],
    [OVEN, 'when por|ch flashes, hall flashes.', '1.lsc:3 porch'],
    [OVEN, 'when any La|mp flashes, the bell rings.', '1.lsc:3 Lamps'],
    [OVEN, 'when hall fla|shes, the bell rings.', '1.lsc:6 flash'],
    [OVEN, 'when hall flashes, the oven mode changes to gr|ill.', '1.lsc:1 grill'],
    [OVEN, 'when any Lamp L flashes,\n  |L becomes lit.', '2.lsc:1 L'],
    [BOARD, 'A Square is hot if it is under thr|eat.', '1.lsc:5 under threat'],
    [BOARD, 'A Square is hot if it is in the cen|tre.', '1.lsc:7 centre'],
    [BOARD, 'The rule Of|fer does not apply.', '1.lsc:8 the player may mark any free Square'],
  ])('goes to the declaration: %#', (model, text, place) => {
    expect(origins(model, text)).toEqual([place]);
  });

  it('prefers a declaration to an earlier use', () => {
    expect(origins('when hall fla|shes, the bell rings.', OVEN)).toEqual(['2.lsc:6 flash']);
  });

  it('takes an inferred name to its first use', () => {
    expect(
      origins('// Bells.\nwhen the user knocks, the bell rings.', 'when the be|ll rings, the dog barks.'),
    ).toEqual(['1.lsc:2 bell']);
  });

  it('gives every sentence of a definition', () => {
    expect(origins(BOARD, 'A Square is free if it is b2.\nA Square is hot if it is fr|ee.')).toEqual([
      '1.lsc:4 free',
      '2.lsc:1 free',
    ]);
  });
});
