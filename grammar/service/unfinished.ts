import { NUMBER } from '../../charts/model/model.ts';
import type { Token } from '../text/lexer.ts';
import type { Sentence } from '../text/sentences.ts';
import type { Lexicon } from './lexicon.ts';
import { mentionsIn, type Mention } from './mentions.ts';

/** The words of a sentence up to the cursor, and what the last of them are about. */
export class Unfinished {
  readonly lexicon: Lexicon;
  readonly tokens: Token[];
  readonly mentions: Mention[];

  constructor(lexicon: Lexicon, sentence: Sentence) {
    this.lexicon = lexicon;
    this.tokens = sentence.tokens;
    this.mentions = mentionsIn(lexicon, sentence);
  }

  /** Whether the last word can be a number, so that arithmetic may follow. */
  get followsNumber(): boolean {
    const last = this.mentions.at(-1);
    if (last?.at[1] !== this.tokens.length) return false;
    const { meaning } = last;
    if (meaning.sort === 'property') return meaning.properties.some(({ type }) => type === NUMBER);
    if (meaning.sort === 'defined') return meaning.definitions.some(({ type }) => type === NUMBER);
    return meaning.sort === 'literal' || (meaning.sort === 'lifeline' && !meaning.noun);
  }

  /** Whether the last words name a thing, and are no adjective that a noun could follow. */
  get followsThing(): boolean {
    const last = this.mentions.at(-1);
    if (last?.at[1] !== this.tokens.length) return false;
    const { meaning } = last;
    return meaning.sort === 'property'
      ? !meaning.properties[0].flag
      : this.lexicon.classOf(meaning) !== undefined;
  }

  /** The sort of clause that is being written, as its last joint tells. */
  get clause(): 'opening' | 'trigger' | 'test' | 'consequence' {
    const joint = this.tokens.findLast(({ word }) =>
      /^(?:when|whenever|if|unless|while|then|otherwise|,|;)$/.test(word),
    )?.word;
    if (joint === undefined) return 'opening';
    if (joint.startsWith('when') || this.tokens[1]?.word === 'example') return 'trigger';
    return /^(?:if|unless|while)$/.test(joint) ? 'test' : 'consequence';
  }

  /** The last thing named, if only "is", "can" and the like have come since. */
  thingBefore(at: number): Mention | undefined {
    const found = this.mentions.findLast(
      (each) => each.at[1] <= at && (each.meaning.sort !== 'built-in' || each.meaning.entry.role === 'class'),
    );
    return found &&
      /^(?:(?:is|are|be|not|can|does|must|may|no longer|becomes?|that) ?)*$/.test(
        this.wordsBetween(found.at[1], at),
      )
      ? found
      : undefined;
  }

  subjectBefore(at: number): string | undefined {
    return this.lexicon.classOf(this.thingBefore(at)?.meaning);
  }

  wordsBetween(from: number, to: number): string {
    return this.tokens
      .slice(from, to)
      .map(({ word }) => word)
      .join(' ');
  }
}
