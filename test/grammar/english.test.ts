import { describe, expect, it } from 'vitest';
import { shapeOf } from '../../charts/model/shape.ts';
import { chartToEnglish, compile } from '../../index.ts';
import semantics from '../../docs/semantics.md?raw';
import { featured } from '../support/featured.ts';
import { DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../support/generate.ts';
import { fencedBlocks, programOf } from '../support/programs.ts';

/** Puts each rule's English in the place of its sentence, and reads the program again. */
function expectIdentity(sources, options = {}) {
  const { specification } = programOf(sources, options);
  const charts = [...specification.charts, ...specification.examples];
  // A sentence that says how a piece moves also says what it threatens, which no chart does.
  const cases = specification.definitions.flatMap((definition) => definition.cases);
  const saysMore = ({ file, start }) => cases.some(({ span }) => span.file === file && span.start === start);
  const rewritten = sources.map(({ file, text }) => ({
    file,
    text: charts
      .filter(({ span }) => span.file === file && !saysMore(span))
      .toSorted((one, other) => other.span.start - one.span.start)
      .reduce(
        (sofar, chart) =>
          sofar.slice(0, chart.span.start) +
          chartToEnglish(chart, specification) +
          sofar.slice(chart.span.end),
        text,
      ),
  }));
  const again = compile(rewritten, options);
  const errors = again.diagnostics.filter(({ severity }) => severity === 'error');
  expect(
    errors.map(
      ({ file, line, message }) =>
        `${message}\n${rewritten.find((each) => each.file === file).text.split('\n')[line - 1]}`,
    ),
  ).toEqual([]);
  for (const [index, chart] of [...again.specification.charts, ...again.specification.examples].entries()) {
    expect(JSON.parse(shapeOf(chart)), `${charts[index].span.text}\n${chart.span.text}`).toEqual(
      JSON.parse(shapeOf(charts[index])),
    );
  }
}

const file = (text) => [{ file: 'rules.lsc', text }];
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe('chart to English to chart is the identity', () => {
  it.each([...featured])('for %s', (_, { sources, host }) => {
    expectIdentity(sources, { host });
  });

  it('for the examples of the semantics', () => {
    for (const { text } of fencedBlocks(semantics).filter(({ language }) => language === 'lsc')) {
      expectIdentity(file(text));
    }
  });

  it('for generated systems', () => {
    for (const seed of seeds(80)) expectIdentity(file(DEVICE_MODEL + deviceRules(seed)));
  }, 60_000);

  it('for generated games', () => {
    for (const seed of seeds(40)) expectIdentity(file(GAME_MODEL + gameRules(seed)));
  }, 60_000);
});

it('shows how a sentence was understood', () => {
  const { specification } = programOf(
    'when the user knocks, if the door state is shut, if the dog state is awake, the dog barks, otherwise the cat purrs',
  );
  expect(chartToEnglish(specification.charts[0], specification)).toBe(
    `when the user knocks, if the door's state is "shut", (if the dog's state is "awake", (the dog barks) otherwise (the cat purrs)).`,
  );
});

it.each([
  ['when the user knocks, 1 second elapses and the bell rings.', '1 second elapses;'],
  ['when the user knocks, the user must leave within 1 second.', 'within 1 second.'],
  [
    'The players are X and O. when the turn passes, if the game is not over, X wins.',
    'if the game is not over,',
  ],
])('reads back as one would say it: %s', (rules, words) => {
  const { specification } = programOf(rules);
  expect(chartToEnglish(specification.charts[0], specification)).toContain(words);
  expectIdentity(file(rules));
});
