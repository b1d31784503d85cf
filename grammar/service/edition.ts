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

/** One reading of a program, with what each sentence became. */
export class Edition {
  readonly read: Read;
  readonly readBack: ReadBack;
  readonly lexicon: Lexicon;
  private readonly files: string[];
  private outlined: Outlined[] | undefined;

  constructor(sources: readonly Source[], words: Context['words'], options: ReadOptions) {
    const contributions = new Contributions();
    this.read = readProgram(sources, words, { ...options, watch: contributions.watch });
    const lexicon = (this.lexicon = new Lexicon(this.read));
    this.readBack = new ReadBack(lexicon, contributions, (name) =>
      readProgram(sources, words, { ...options, without: [...(options.without ?? []), name] }),
    );
    this.files = [...new Set(sources.map(({ file }) => file))];
  }

  /** In the order of the sources. */
  get sentences(): Outlined[] {
    return (this.outlined ??= this.files.flatMap((file) => outline(this.lexicon, file)));
  }

  get hasError(): boolean {
    return this.read.diagnostics.some(isError);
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
