import type { Chart, Claim } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import type { Definition } from '../../charts/model/query.ts';
import type { Sentence } from '../text/sentences.ts';
import type { Lexicon } from './lexicon.ts';
import { extentOf, type Extent } from './roles.ts';

/** A sentence of a file, and all that it became. A declaration becomes none of these. */
export interface Outlined extends Extent {
  sentence: Sentence;
  charts: Chart[];
  definitions: { of: Definition; caseIndex: number }[];
  claims: Claim[];
}

export function isIn({ sentence, start, end }: Outlined, span: Span): boolean {
  return span.file === sentence.source.file && start <= span.start && span.start < end;
}

export function outline(lexicon: Lexicon, file: string): Outlined[] {
  const { charts, examples, definitions, claims } = lexicon.read.specification;
  const outlined = lexicon.sentencesOf(file).map((sentence, index, all): Outlined => ({
    ...extentOf(all, index),
    sentence,
    charts: [],
    definitions: [],
    claims: [],
  }));
  const byToken = new Map(outlined.flatMap((each) => each.sentence.tokens.map(({ start }) => [start, each])));
  const at = (span: Span): Outlined | undefined => (span.file === file ? byToken.get(span.start) : undefined);
  for (const chart of [...charts, ...examples]) at(chart.span)?.charts.push(chart);
  for (const claim of claims) at(claim.span)?.claims.push(claim);
  for (const of of definitions)
    for (const [caseIndex, { span }] of of.cases.entries()) at(span)?.definitions.push({ of, caseIndex });
  return outlined;
}
