import type { Chart, Specification } from '../charts/model/chart.ts';
import { WORDS } from '../concepts/words.ts';
import { chartEnglish } from '../grammar/print/english.ts';

/** A chart as a sentence that reads back as the same chart, given the same declarations and definitions. */
export function chartToEnglish(chart: Chart, specification: Specification): string {
  return chartEnglish(chart, specification, WORDS.english);
}
