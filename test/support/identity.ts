import { expect } from 'vitest';
import { shapeOf } from '../../charts/model/shape.ts';
import { chartToEnglish, compile } from '../../index.ts';
import { programOf } from './programs.ts';

/** Puts each rule's English in the place of its sentence, and reads the program again. */
export function expectIdentity(sources, options = {}) {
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
