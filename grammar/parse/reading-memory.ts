import type { Sentence } from '../text/sentences.ts';
import type { Vocabulary } from './vocabulary.ts';

/**
 * How sentences were parsed the last time, for an editor that reads a program again after each key.
 * A parse depends only on a sentence's words and on the vocabulary, so it is reused while both stay the same.
 */
export class ReadingMemory {
  private readonly stages = new Map<string, { words: string; parses: Map<string, unknown> }>();

  /** Gives `parse`, made to remember. What this round of the stage does not ask for is forgotten. */
  recalling<Item extends Sentence | { sentence: Sentence }, Parse>(
    stage: string,
    vocabulary: Vocabulary,
    parse: (item: Item) => Parse,
  ): (item: Item) => Parse {
    const [words, last] = [vocabulary.fingerprint(), this.stages.get(stage)];
    const earlier = last?.words === words ? last.parses : undefined;
    const parses = new Map<string, unknown>();
    this.stages.set(stage, { words, parses });
    return (item) => {
      const { tokens }: Sentence = 'sentence' in item ? item.sentence : item;
      const key = tokens.map(({ type, text, word }) => `${type} ${word} ${text}`).join('\n');
      // A stage always parses to the one type.
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      const found = earlier?.has(key) ? (earlier.get(key) as Parse) : parse(item);
      parses.set(key, found);
      return found;
    };
  }
}
