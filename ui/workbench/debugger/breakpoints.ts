import type { Chart, Source } from '../../../index.ts';

/** Each breakpoint's rule, with its sentence as it last was. */
export type Breakpoints = ReadonlyMap<string, string | undefined>;

/**
 * The breakpoints after an edit. A rule with no label is named by its line, so a name may now be another rule's: one is
 * sought by its sentence first, and by its name only if that has not been taken by a sentence which was there before.
 * A rule that is switched off has no chart, and keeps its breakpoint while its sentence is in the text.
 */
export function followed(
  breakpoints: Breakpoints,
  before: Chart[],
  after: Chart[],
  sources: Source[],
): Breakpoints {
  const saying = (charts: Chart[], text: string | undefined): Chart[] =>
    charts.filter(({ span }) => span.text === text);
  const entries = [...breakpoints].flatMap(([name, known]): [string, string | undefined][] => {
    const text = before.find((chart) => chart.name === name)?.span.text ?? known;
    // One sentence may make several charts.
    const place = Math.max(
      0,
      saying(before, text).findIndex((chart) => chart.name === name),
    );
    const chart =
      saying(after, text).at(place) ??
      after.find((each) => each.name === name && saying(before, each.span.text).length === 0);
    if (chart) return [[chart.name, chart.span.text]];
    return text === undefined || sources.some((source) => source.text.includes(text)) ? [[name, text]] : [];
  });
  return new Map(entries);
}
