import type { Chart } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import type { Definition } from '../../charts/model/query.ts';
import type { Sentence } from '../text/sentences.ts';
import type { Lexicon } from './lexicon.ts';
import { extentOf, type Extent } from './roles.ts';

/** A sentence of a file, and what it became: a chart, one case of a definition, or neither. */
export interface Outlined extends Extent {
  sentence: Sentence;
  chart?: Chart;
  definition?: { of: Definition; caseIndex: number };
}

export function outline(lexicon: Lexicon, file: string): Outlined[] {
  const { charts, examples, definitions } = lexicon.read.specification;
  const byStart = <Item extends { span: Span }>(items: Item[]): Map<number, Item> =>
    new Map(items.filter(({ span }) => span.file === file).map((item) => [item.span.start, item]));
  const chartAt = byStart([...charts, ...examples]);
  const caseAt = byStart(
    definitions.flatMap((of) =>
      of.cases.map(({ span }, caseIndex) => ({ span, definition: { of, caseIndex } })),
    ),
  );
  return lexicon.sentencesOf(file).map((sentence, index, all) => {
    const { start } = sentence.tokens[0];
    return {
      ...extentOf(all, index),
      sentence,
      chart: chartAt.get(start),
      definition: caseAt.get(start)?.definition,
    };
  });
}
