import type { Chart } from '../../charts/model/chart.ts';
import { isError } from '../../charts/model/diagnostic.ts';
import { shapeOf } from '../../charts/model/shape.ts';
import type { Context } from '../bind/scope.ts';
import { readProgram, type Read } from '../read-program.ts';
import type { ReadOptions } from '../read-stages.ts';
import type { Source } from '../text/sentences.ts';
import { Contributions } from './contributions.ts';
import { Lexicon } from './lexicon.ts';
import { outline, type Outlined } from './outline.ts';
import { ReadBack } from './read-back.ts';

/** One reading of a program, sentence by sentence, to be compared with another. */
export class Edition {
  readonly read: Read;
  readonly readBack: ReadBack;
  /** In the order of the sources. */
  readonly sentences: Outlined[];

  constructor(sources: readonly Source[], words: Context['words'], options: ReadOptions) {
    const contributions = new Contributions();
    this.read = readProgram(sources, words, { ...options, watch: contributions.watch });
    const lexicon = new Lexicon(this.read);
    this.readBack = new ReadBack(lexicon, contributions);
    this.sentences = [...new Set(sources.map(({ file }) => file))].flatMap((file) => outline(lexicon, file));
  }

  get hasError(): boolean {
    return this.read.diagnostics.some(isError);
  }

  /** The charts of the standard rules that apply. */
  get standard(): Chart[] {
    const files = new Set(this.sentences.map(({ sentence }) => sentence.source.file));
    return this.read.specification.charts.filter(({ span }) => !files.has(span.file));
  }

  /** Equal for sentences that became the same. Undefined if one of them has an error. */
  meaningOf(...sentences: Outlined[]): string | undefined {
    if (sentences.some((each) => this.readBack.errorIn(each))) return undefined;
    return sentences
      .flatMap((each) => [
        ...this.readBack.declared(each.sentence),
        ...each.definitions.map(({ of, caseIndex }) => of.id + shapeOf(of.cases[caseIndex])),
        ...[...each.claims, ...each.charts].map(shapeOf),
      ])
      .join('\n');
  }
}
