import type { Diagnostic } from '../charts/model/diagnostic.ts';
import type { Value } from '../charts/model/model.ts';
import type { Context } from './bind/scope.ts';
import type { HostDeclarations } from './declare/host-declarations.ts';
import type { ModelBuilder } from './declare/model-builder.ts';
import type { ReadingMemory } from './parse/reading-memory.ts';
import { attempt } from './text/mistake.ts';
import { spanOf, type Sentence } from './text/sentences.ts';

export interface ReadOptions {
  /** Labels and sections to leave out. */
  without?: readonly string[];
  settings?: Readonly<Record<string, Value>>;
  host?: HostDeclarations;
  memory?: ReadingMemory;
  /** Reads as Playout did when saves were of version 1. */
  isFirstEdition?: boolean;
  /** Wraps the applying of each declaration, to see what it adds to the model. */
  watch?(sentence: Sentence, builder: ModelBuilder, apply: () => void): void;
}

type Item = Sentence | { sentence: Sentence };

/** Takes sentences through the stages of reading one at a time, so that a bad one never hides the next. */
export class Stages {
  readonly context: Context;
  readonly options: ReadOptions;
  readonly diagnostics: Diagnostic[] = [];
  /** The sentences that have an error. */
  readonly unread = new Set<Sentence>();

  constructor(context: Context, options: ReadOptions) {
    this.context = context;
    this.options = options;
  }

  readonly apply = (sentence: Sentence, work: () => void): void => {
    if (this.options.watch) this.options.watch(sentence, this.context.builder, work);
    else work();
  };

  readonly report = <Result>(sentence: Sentence | undefined, work: () => Result): Result | undefined =>
    attempt(work, (found) => {
      if (sentence) this.unread.add(sentence);
      this.diagnostics.push({
        ...found,
        ...(sentence && found.line === 0 && spanOf(sentence)),
        rules: sentence?.label ? [sentence.label] : [],
      });
    });

  recalling<Each extends Item, Parse>(stage: string, parse: (item: Each) => Parse): (item: Each) => Parse {
    return this.options.memory?.recalling(stage, this.context.builder.vocabulary, parse) ?? parse;
  }

  /** Takes each sentence through one stage, and keeps those that pass. */
  each<Each extends Item, Tree>(
    items: Each[],
    work: (item: Each) => Tree,
  ): { sentence: Sentence; tree: Tree }[] {
    return items.flatMap((item) => {
      const sentence: Sentence = 'sentence' in item ? item.sentence : item;
      return this.report(sentence, () => [{ sentence, tree: work(item) }]) ?? [];
    });
  }
}
