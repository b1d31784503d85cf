import type { Chart, Specification } from '../charts/model/chart.ts';
import type { Context } from './bind/scope.ts';
import { chartEnglish } from './print/english.ts';
import { attempt, Mistake } from './text/mistake.ts';
import { spanOf, type Sentence } from './text/sentences.ts';

/** Binds the readings of a sentence. One that does not type is dropped, and two that are left must mean the same. */
export function chooseReading(
  context: Context,
  sentence: Sentence,
  [first, rival]: (() => Chart[])[],
): Chart[] {
  if (!rival) return first();
  const one = attempt(first, () => {});
  const other = context.builder.withNoNewNames(() => attempt(rival, () => {}));
  if (!one || !other) return one ?? other ?? first();
  const { builder, definitions, words } = context;
  const soFar: Specification = {
    model: builder.model,
    definitions: [...definitions.values()],
    charts: [],
    examples: [],
    claims: [],
  };
  const texts = [one, other].map((charts) =>
    charts
      .map((chart) => chartEnglish(chart, soFar, words.english))
      .join(' ')
      .slice(0, -1),
  );
  // Neither the order of tests nor the letters of lifelines make a difference.
  const gist = (text: string): string =>
    text
      .replace(/\b[A-Z]\d*\b|[()]/g, '')
      .split(/ and | where /)
      .sort()
      .join();
  if (gist(texts[0]) === gist(texts[1])) return one;
  const span = spanOf(sentence);
  const fixes = texts.map((text, index) => ({
    title: `Say (${index + 1})`,
    start: span.start,
    end: span.end,
    text,
  }));
  throw new Mistake(
    'ambiguous',
    span,
    `This can be read in two ways: (1) ${texts[0]}; (2) ${texts[1]}.`,
    fixes,
  );
}
