import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { chartToEnglish, compile, explain, LanguageService } from '../../../index.ts';
import { featured } from '../../support/featured.ts';
import { BOARD, hovered, OVEN } from './marked.ts';

const PIECES =
  'The board is a grid of 3 by 2 Squares. The players are Red and Blue. The pieces are stones and kings.\n';
const last = (rules, options) => explain(rules, options).at(-1);

describe('a declaration is read back from the model', () => {
  it.each([
    ['', 'There are 3 Lamps.', 'The Lamps are Lamp1, Lamp2 and Lamp3.'],
    ['', 'There are 100 Lamps.', 'The Lamps are Lamp1, Lamp2, Lamp3, … Lamp100 (100 in all).'],
    [OVEN, 'A Lamp is either dim or bright.', 'A Lamp has a state, which is dim or bright, initially dim.'],
    [OVEN, 'Every Lamp starts lit.', 'A Lamp can be lit. Every Lamp starts lit.'],
    [OVEN, 'The oven heat starts at 30.', 'Initially the oven heat is 30.'],
    ['', 'The board is a 4 by 5 grid of Cells.', 'The board is a grid of 4 by 5 Cells.'],
    [BOARD, 'The camp is a1 to b2.', 'The camp is a1, b1, a2 and b2.'],
    [PIECES, 'The pieces are written M and R.', 'A stone is written M. A king is written R.'],
    [PIECES, 'A king can be crowned.', 'A piece can be crowned.'],
    [
      PIECES,
      'The game starts from this diagram:\n. k .\nS . S',
      "Initially b2 holds Blue's king. Initially a1 and c1 hold Red's stone.",
    ],
    [PIECES, 'The board is checkered.', 'The board is chequered.'],
    [`${PIECES}A player has a score.`, "Everyone sees Red's score.", "A player sees Red's score."],
  ])('%#', (model, text, reading) => {
    expect(last(`${model}\n${text}`)).toMatchObject({ kind: 'declaration', reading });
  });

  it('with the type that the rules give it, and the setting that was chosen', () => {
    const rules =
      'The size is a setting, normally 8. The oven has a heat.\nwhen the user knocks, the heat increases by 1.';
    expect(
      explain(rules, { settings: { size: 5 } })
        .map(({ reading }) => reading)
        .slice(0, 2),
    ).toEqual([
      'The size is a setting, normally 5.',
      'There is an oven. The oven has a heat, which is a number.',
    ]);
  });
});

it('reads a definition and a claim back from their tests', () => {
  expect(last(`${OVEN}A Lamp is festive if its colour is not red.`)).toMatchObject({
    kind: 'definition',
    reading: expect.stringMatching(/^A Lamp (\w+) is festive if \1's colour is not "?red"?\.$/),
  });
  expect(last(`${OVEN}It is impossible that the heat is more than 300.`)).toMatchObject({
    kind: 'claim',
    reading: expect.stringMatching(/^It is never the case that the oven('s)? heat is greater than 300\.$/),
  });
});

it('shows what was inferred, with the first sentence that names it', () => {
  const rules =
    'when the user knocks, the dog mood changes to angry.\nwhen the user leaves, the dog mood changes to calm.';
  expect(explain(rules).map(({ inferred }) => inferred)).toEqual([
    ['There is a dog.', 'The dog has a mood, which is a word.'],
    [],
  ]);
});

it('says which sentences have errors, are left out, or are replaced', () => {
  const rules = `The players are Ann and Bob.\nThe players are X and O.\nRing: when the user knocks, the bell rings.\nwhen when.`;
  expect(
    explain(rules, { without: ['Ring'] }).map(
      ({ line, name, kind, reading }) => `${line} ${name} ${kind}: ${reading}`,
    ),
  ).toEqual([
    expect.stringMatching(/^1 rules.lsc:1 unused: It adds nothing/),
    '2 rules.lsc:2 declaration: The players are X and O.',
    '3 Ring unused: It is left out.',
    expect.stringMatching(/^4 rules.lsc:4 unread: It has an error\. \S+/),
  ]);
});

it('gives the sentences that touch a part of a file, and the same on hovering', () => {
  const service = new LanguageService([{ file: 'oven.lsc', text: OVEN }]);
  const start = OVEN.indexOf('porch');
  expect(service.readings('oven.lsc', { start, end: start + 10 }).map(({ line }) => line)).toEqual([3, 4]);
  expect(hovered('The|re are 2 Lamps.')).toBe(
    '1.lsc:1: declaration\nIt is understood as:\nThe Lamps are Lamp1 and Lamp2.',
  );
});

it.each([
  ...[...featured].map(([name, { sources, host }]) => [name, sources, { host }]),
  ...readdirSync('test/programs')
    .filter((name) => name.endsWith('.lsc'))
    .map((name) => [name, readFileSync(`test/programs/${name}`, 'utf8'), {}]),
])('has a reading for every sentence of %s, and every chart in one of them', (_, rules, options) => {
  const readings = explain(rules, options);
  expect(readings.filter(({ kind }) => kind === 'unread' || kind === 'unused')).toEqual([]);
  const { specification, sources } = compile(rules, options).program;
  const files = new Set(sources.map(({ file }) => file));
  for (const chart of [...specification.charts, ...specification.examples].filter(({ span }) =>
    files.has(span.file),
  )) {
    const { file, start } = chart.span;
    const own = readings.find((each) => each.file === file && each.start <= start && start < each.end);
    expect(own.reading).toContain(chartToEnglish(chart, specification));
  }
});

it('chooses an article by its sound', () => {
  expect(last('The clock has an hour and a unit.').reading).toMatch(/an hour.*a unit/);
});

describe("a rulebook's sentence", () => {
  const GAME = `${PIECES}Initially a1 holds Red's king and b1 holds Red's stone and c2 holds Blue's king.
    Step: a king moves one square orthogonally.`;
  const readings = (variant) =>
    explain([
      { file: 'game.lsc', text: GAME },
      { file: 'variant.lsc', text: variant },
    ]);
  const readingOf = (variant) => readings(variant).findLast(({ file }) => file === 'variant.lsc').reading;

  it.each([
    ['Blue moves first.', 'Blue moves first.'],
    ['Red moves first.', 'The game starts as it would without this sentence.'],
    ['Red starts with no stones.', 'Initially b1 is empty.'],
    ['Blue moves first.\nBlue starts with a stone on a2.', "Initially a2 holds Blue's stone."],
  ])('says what it changes at the start: %s', (variant, reading) => {
    expect(readingOf(variant)).toBe(reading);
  });

  it('leaves the rest of the set-up to the sentence that gave it', () => {
    expect(readings('Red starts with no stones.')[3].reading).toBe(
      "Initially a1 holds Red's king. Initially c2 holds Blue's king.",
    );
  });

  it('names the rule that it sets aside', () => {
    expect(readingOf('A king moves one square diagonally.')).toMatch(/ This sets aside the rule Step\.$/);
  });

  it('is followed by the standard rules that apply', () => {
    const standard = (variant) => readings(variant).filter(({ file }) => file === 'standard.lsc');
    expect(standard('').map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      'Move rule',
      'OwnPiece prohibition',
    ]);
    expect(standard('The rule Move does not apply.')).toMatchObject([
      { name: 'OwnPiece', text: expect.stringContaining('cannot move to') },
    ]);
  });
});
