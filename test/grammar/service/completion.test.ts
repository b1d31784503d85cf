import { describe, expect, it } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { LanguageService } from '../../../index.ts';
import { BOARD, marked, OVEN, suggested } from './marked.ts';

describe('completion', () => {
  it.each([
    ['the properties of an object', OVEN, 'when the oven |', ['mode', 'heat']],
    ["the properties of a lifeline's class", OVEN, "when any Lamp L flashes, L's |", ['colour']],
    [
      'the values of a property',
      OVEN,
      'when hall flashes, the oven mode changes to |',
      ['bake', 'grill', 'idle'],
    ],
    ['the states of a class', OVEN, 'when any Lamp L flashes, if L is |', ['red', 'green', 'lit']],
    ['the lifelines of the sentence', OVEN, 'when any Lamp L flashes and any Lamp M flashes, |', ['L', 'M']],
    ['a verb with its ending', BOARD, 'when the player |', ['marks']],
    ['a verb without it', BOARD, 'the player cannot |', ['mark']],
    ['a defined verb', BOARD, 'A Square S is hot if S |', ['guards']],
    ['the rest of a defined wording', BOARD, 'A Square S is hot if S is under |', ['threat']],
    ['a label', BOARD, 'for example, X cannot mark a1 because of |', ['Offer']],
    ['a type', OVEN, 'A Lamp has a size, which is a |', ['number', 'word', 'Lamp']],
    ['an icon', BOARD, 'X looks like "chess k|', ['chess king', 'chess knight']],
    ['a sentence starter', OVEN, 'when hall flashes, porch flashes.\nRule: wh|', ['when']],
    ['names after new words', OVEN, 'when the user presses the big button, the oven |', ['mode', 'heat']],
  ])('puts first %s', (_, model, text, first) => {
    expect(suggested(model, text).slice(0, first.length)).toEqual(first);
  });

  it('offers the values that the rules give to an inferred property', () => {
    const rules = 'when the user knocks, if the door position is shut, the door position changes to ajar.';
    expect(suggested(rules, 'when the user rings, the door position changes to |').slice(0, 2)).toEqual([
      'shut',
      'ajar',
    ]);
  });

  it.each([
    ['when |', ['the player']],
    ['when the |', ['player']],
    ['when the player |', ['moves']],
    ['the player may move their |', ['king']],
    ['the player may move their rook to a |', ['Square']],
    ['when a pawn is captured, the player |', ['loses', 'wins']],
    ['when the turn passes, if the player is |', ['in check']],
    ['when the turn passes, if the player has |', ['no legal move']],
  ])('puts first what fits chess after "%s"', (text, first) => {
    expect(suggested(bundled.get('chess').sources[0].text, text).slice(0, first.length)).toEqual(first);
  });

  it('puts first what fits a game that has no rules yet', () => {
    const game =
      'The board is a grid of 3 by 3 Squares. The players are X and O. The pieces are stone and king.';
    expect(suggested(game, 'when |')[0]).toBe('the player');
    expect(suggested(game, 'the player may move their |').slice(0, 3)).toEqual(['piece', 'stone', 'king']);
    expect(
      suggested(game, '|')
        .slice(0, 20)
        .filter((text) => /the user|^The board|^The players/.test(text)),
    ).toEqual([]);
    expect(suggested(OVEN, 'when |')[0]).toBe('the user');
  });

  it('offers built-in wordings whole, and those of the board only with a board', () => {
    expect(suggested(BOARD, 'A Square S is hot if S is in s|')).toContain('sight of');
    expect(suggested(BOARD, 'A Square S is hot if S is ne|')).toContain('next to');
    expect(suggested(OVEN, 'A Lamp L is hot if L is ne|')).not.toContain('next to');
  });

  it('leaves out what cannot come next', () => {
    const afterSubject = suggested(OVEN, 'when hall |');
    expect(afterSubject).toContain('flashes');
    for (const word of ['when', 'porch', 'the', 'heat', 'bake', 'plus'])
      expect(afterSubject).not.toContain(word);
    expect(suggested(OVEN, 'when hall flashes, |')).not.toContain('otherwise');
    expect(suggested(OVEN, 'when hall flashes, if porch is lit, hall flashes, |')).toContain('otherwise');
  });

  it('leaves out the lifelines of other sentences', () => {
    expect(suggested(OVEN, 'when any Lamp L flashes, porch flashes.\nwhen hall flashes, |')).not.toContain(
      'L',
    );
  });

  it('does not offer half a word back as a new verb', () => {
    expect(suggested(OVEN, 'when hall flashes, the oven fla|')).toEqual(['flashes']);
  });

  it('replaces the word being typed, and ignores what follows the cursor', () => {
    const { service, file, offset } = marked(OVEN, 'when the oven\r\n  mo| changes, hall flashes.');
    const { start, suggestions } = service.complete(file, offset);
    expect([start, suggestions[0].text]).toEqual([offset - 2, 'mode']);
  });

  it.each(['// the oven |', '# The |', 'The status adds "the |'])('offers nothing in %s', (text) => {
    expect(suggested(OVEN, text)).toEqual([]);
  });

  it('could have written every word of the rules of chess', () => {
    const [source] = bundled.get('chess')?.sources ?? [];
    const service = new LanguageService([source]);
    const missed = service.compiled.specification.charts
      .filter(({ span }) => span.file === source.file)
      .flatMap(({ span }) =>
        [...span.text.matchAll(/(?<![\w'])[a-z]\w+/gi)].flatMap(({ 0: word, index }) => {
          const { suggestions } = service.complete(source.file, span.start + index + 1);
          return suggestions.some(({ text }) => text.split(/[ ,]/)[0].toLowerCase() === word.toLowerCase())
            ? []
            : [word];
        }),
      );
    // Numbers are not suggested, and nor are these few of a rulebook's words.
    expect(
      missed.filter(
        (word) =>
          ![
            'one',
            'two',
            'five',
            'second',
            'you',
            'also',
            'shape',
            'capturing',
            'castle',
            'check',
            'if',
          ].includes(word),
      ),
    ).toEqual([]);
  });
});
