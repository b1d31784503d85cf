import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import language from '../../docs/language.md?raw';
import chess from '../../games/chess/chess.lsc?raw';
import { chartToEnglish, compile, LIMITS, ReadingMemory } from '../../index.ts';
import { reworded, runs } from '../support/fuzz.ts';
import { DEVICE_EVENTS } from '../support/generate.ts';
import { errorsOf, fencedBlocks, programOf, start } from '../support/programs.ts';

const applied = (text, fix) => text.slice(0, fix.start) + fix.text + text.slice(fix.end);

describe('a slip in a game', () => {
  it.each([
    ['the player may move their knigt to any empty Square.', 'knigt', 'knight'],
    ['the player cannot move to any Sqare.', 'Sqare', 'Square'],
    ['the player cannot move to a Square T if T is emty.', 'emty', 'empty'],
    ['when the turn passes, if the player is in chek, the opponent wins.', 'chek', 'check'],
    ['when the turn passes, the player winz.', 'winz', 'wins'],
    ['when the turn passes, the quiet cuont increases.', 'quiet cuont', 'quiet count'],
    ['when the turn passes, the oponent wins.', 'oponent', 'opponent'],
    ['when the player mvoes, the game is drawn.', 'mvoes', 'moves'],
    ['A king threatens a Square T if T is diagonaly in sight of the king.', 'diagonaly', 'diagonally'],
    ['A Square is under attack if a rook threatns it.', 'threatns', 'threatens'],
    ['when a pawn moves to a Square T, if T ownr is White, the game is drawn.', 'ownr', 'owner'],
  ])('is placed and repaired: %s', (sentence, slip, meant) => {
    const sources = (text) => [
      { file: 'chess.lsc', text: chess },
      { file: 'extra.lsc', text },
    ];
    const errors = errorsOf(sources(sentence));
    expect(errors).toMatchObject([
      { file: 'extra.lsc', line: 1, column: sentence.indexOf(slip) + 1, text: slip },
    ]);
    expect(errors[0].message).toContain(`Did you mean "${meant}"?`);
    expect(errorsOf(sources(applied(sentence, errors[0].fixes[0])))).toEqual([]);
  });
});

describe('errors', () => {
  it('do not hide one another', () => {
    const rules =
      'A: when the user, the bell.\nB: when the user knocks, the bell rings.\nC: when the user knocks, otherwise the dog barks.\nD: the bell rings';
    const { diagnostics, specification } = compile(rules);
    expect(diagnostics.map(({ line, code, rules: names }) => [line, code, names[0]])).toEqual([
      [1, 'syntax', 'A'],
      [3, 'syntax', 'C'],
      [4, 'syntax', 'D'],
    ]);
    expect(specification.charts.map(({ name }) => name)).toEqual(['B']);
  });

  it.each([
    [
      'The panel can select and "select light and dark". when the user taps, the panel selects light and dark.',
      /one verb "selects light and dark".*"selects", with "light and dark"/,
    ],
    [
      'when the user taps, if the a-state is on and the b-state is on or the c-state is on, the bell rings.',
      /\(1\) \(the a-state is on and the b-state is on\) or .*\(2\) \(the a-state is on\) and /,
    ],
    ['when the user drags any Card onto any Pile, it glows.', /the Card or the Pile/],
  ])('show both readings of %s', (rules, readings) => {
    expect(errorsOf(rules)).toMatchObject([{ code: 'ambiguous', message: expect.stringMatching(readings) }]);
  });

  it.each([
    ['in a test before the event', 'when the Square S is lit and the user clicks S, S dims.'],
    ['in a message that is sent', 'when the user clicks any Square S, the Square T dims.'],
    ['as "any" in a message that is sent', 'when the user clicks, any Square dims.'],
    ['in one branch only', 'when the user taps, if the mode is on, the user clicks any Square S; S dims.'],
    [
      'in a loop that may not run',
      'when the user taps, as long as the mode is on, the user clicks any Square S; S dims.',
    ],
    ['by only one of two events', 'when the user clicks any Square S or the user taps, S dims.'],
    [
      'by an event that may be late',
      'when the user taps, if the user clicks any Square S within 2 seconds, the bell rings, otherwise S dims.',
    ],
    [
      'by a "cannot"',
      'when the user taps, the user cannot click any Square S until the user knocks, and S dims.',
    ],
  ])('find a lifeline that is unbound %s', (_, rules) => {
    expect(errorsOf(rules)).toMatchObject([{ code: 'unbound-lifeline' }]);
  });

  it('let a lifeline be bound by both branches', () => {
    const game = start(
      'when the user taps, if the mode is on, the user clicks any Square S, otherwise the user drags any Square S; S dims.',
    );
    game.play('the user taps');
    expect(game.play('the user drags s1').trace.at(-1).text).toBe('s1 dims');
  });

  it('offer two repairs for a test before the event, and both run', () => {
    const rules =
      'when the Square S is lit and the user clicks S, S dims. when the user lights any Square, it becomes lit.';
    const [{ fixes }] = errorsOf(rules);
    expect(fixes).toHaveLength(2);
    for (const fix of fixes) {
      const game = start(applied(rules, fix));
      for (const event of ['the user lights s1', 'the user lights s2']) game.play(event);
      expect(
        ['s1', 's3'].map((square) =>
          game
            .play(`the user clicks ${square}`)
            .trace.slice(1)
            .map(({ text }) => text),
        ),
      ).toEqual([['s1 dims'], []]);
    }
  });

  it.each([
    [
      'brackets',
      `when the user taps, if ${'('.repeat(500)}the mode is on${')'.repeat(500)}, the bell rings.`,
    ],
    ['branches', `when the user taps, ${'if the mode is on, '.repeat(150)}the bell rings.`],
    ['owners', `when the user taps any Lamp L, the panel shows ${'the next of '.repeat(500)}L.`],
    ['words', `when the user taps, ${'the bell rings and '.repeat(600)}the dog barks.`],
    ['Squares', 'The board is a grid of 1000 by 1000 Squares.'],
    ['objects', 'There are 1000000000 Lamps.'],
    ['characters', ' '.repeat(LIMITS.fileCharacters + 1)],
  ])('refuse too many %s', (_, rules) => {
    expect(errorsOf(rules)).toMatchObject([{ code: 'limit' }]);
  });
});

describe('rules as people save and type them', () => {
  const clean =
    'Café: when the user presses the crème button, if the oven’s mode is not "très chaud", the oven mode changes to "très chaud" and the bell can\'t ring.\n\nwhen the user knocks, the dog barks 2 times.\n';
  const meaning = (text) => {
    const { specification } = programOf(text);
    return specification.charts.map((chart) => chartToEnglish(chart, specification).toLowerCase());
  };

  it.each([
    ['a byte order mark', (text) => `\ufeff# Heading\n${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['tabs', (text) => text.replaceAll(' ', '\t')],
    ['no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
    ['curly quotes', (text) => text.replace(/"([^"]*)"/g, '“$1”').replaceAll("'", '’')],
    ['capitals', (text) => text.toUpperCase()],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['spaces before commas', (text) => text.replace(/[,.]/g, ' $&')],
    ['no full stops', (text) => text.replaceAll('.', '').replace('\n\n', '\n')],
    ['wrapped lines', (text) => text.replace(/ (the|changes|and) /g, '\n$1 ')],
    [
      'no agreement',
      (text) => text.replace('presses', 'press').replace('changes', 'changed').replace('barks', 'bark'),
    ],
  ])('read the same with %s', (_, change) => {
    expect(meaning(change(clean))).toEqual(meaning(clean));
  });

  it('read chess the same with no full stops and no indentation of labels', () => {
    const untidy = chess.replace(/(?<=\S)\.$/gm, '');
    expect(start(untidy).perft(3)).toBe(8902);
  });

  it('name the cause when a file is not UTF-8, once', () => {
    const errors = errorsOf(Buffer.from(`\ufeff${clean}`, 'utf16le').toString('utf8'));
    expect(errors).toMatchObject([{ message: expect.stringContaining('not UTF-8') }]);
  });
});

describe('mutated sentences', () => {
  const programs = fencedBlocks(language).map(({ text }) => text);

  it('give diagnostics with a place or a program that runs, and never throw; and the same after a reading of the original', () => {
    let compiled = 0;
    const memory = new ReadingMemory();
    const property = fc.property(reworded(programs), ({ original, text }) => {
      const { program, diagnostics, specification } = compile(text);
      compile(original, { memory });
      expect(compile(text, { memory }), text).toMatchObject({ diagnostics, specification });
      for (const { start: from, end, line, text: quoted, message } of diagnostics) {
        expect([line > 0, text.slice(from, end), message], text).toEqual([
          true,
          quoted,
          expect.not.stringMatching(/undefined|\[object|NaN/),
        ]);
      }
      if (!program) return;
      compiled++;
      const game = program.start({ seed: 0 });
      for (const move of [...game.moves().slice(0, 2), ...DEVICE_EVENTS.slice(-1)]) game.play(move);
      game.view();
    });
    fc.assert(property, { ...runs(300), endOnFailure: true });
    expect(compiled).toBeGreaterThan(10);
  }, 600_000);
});
