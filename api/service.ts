import type { Span } from '../charts/model/diagnostic.ts';
import { WORDS } from '../concepts/words.ts';
import { spanOf, type Sentence, type Source } from '../grammar/text/sentences.ts';
import { complete, type Completion } from '../grammar/service/completion.ts';
import { explain as explainWord, explainReading, type Explanation } from '../grammar/service/explanation.ts';
import { Edition } from '../grammar/service/edition.ts';
import type { Lexicon } from '../grammar/service/lexicon.ts';
import { mentionsIn, type Mention } from '../grammar/service/mentions.ts';
import { originsOf } from '../grammar/service/origins.ts';
import { outline, type Outlined } from '../grammar/service/outline.ts';
import type { ReadBack, SentenceReading } from '../grammar/service/read-back.ts';
import { rolesIn, type Extent, type RoleSpan } from '../grammar/service/roles.ts';
import { withWarnings } from './compile.ts';
import { compileRead, sourcesOf } from './compile-to-play.ts';
import type { Compiled, CompileOptions } from './program.ts';

export interface Hover extends Extent {
  explanations: Explanation[];
}

/** A sentence, from its label to its full stop, and what it became. */
export interface SentenceOutline extends Extent {
  /** The name of its first chart. */
  rule?: string;
  definition?: { id: string; caseIndex: number };
}

/**
 * What an editor asks about rules as they stand, mistakes and all. Make a new one after each edit:
 * it reads the sources once, and answers with plain data. Places are offsets into a file's text.
 */
export class LanguageService {
  readonly sources: readonly Source[];
  /** What `compile` gives for the same sources. */
  readonly compiled: Compiled;
  private readonly lexicon: Lexicon;
  private readonly readBack: ReadBack;

  constructor(sources: readonly Source[], options: CompileOptions = {}) {
    this.sources = sourcesOf(sources);
    const { read, lexicon, readBack } = new Edition(this.sources, WORDS, options);
    this.compiled = withWarnings(compileRead(read, this.sources, options));
    this.lexicon = lexicon;
    this.readBack = readBack;
  }

  /** What each word is, for colouring. */
  roles(file: string): RoleSpan[] {
    return rolesIn(this.lexicon, this.source(file));
  }

  sentences(file: string): SentenceOutline[] {
    return outline(this.lexicon, file).map(({ start, end, charts: [chart], definitions: [definition] }) => ({
      start,
      end,
      rule: chart?.name,
      definition: definition && { id: definition.of.id, caseIndex: definition.caseIndex },
    }));
  }

  /** How each sentence was understood: those of the program and its standard rules, of one file, or that touch a part of that file. */
  readings(file?: string, within: Extent = { start: 0, end: Infinity }): SentenceReading[] {
    return [...new Set(file === undefined ? this.sources.map((source) => source.file) : [file])]
      .flatMap((each) => outline(this.lexicon, each))
      .filter(({ start, end }) => start <= within.end && within.start <= end)
      .map((each) => this.readBack.of(each))
      .concat(file === undefined ? this.readBack.standard() : []);
  }

  /** What can come next, given the words before the cursor. */
  complete(file: string, offset: number): Completion {
    return complete(this.lexicon, this.source(file), offset);
  }

  /** What a name or a built-in word means. On a sentence's label or first word, how it was understood. */
  hover(file: string, offset: number): Hover | undefined {
    const found = this.sentenceAt(file, offset);
    if (!found) return undefined;
    const { sentence } = found;
    const [first] = sentence.tokens;
    const mention = this.mentionAt(sentence, offset);
    const understood = offset <= first.end ? [explainReading(this.readBack.of(found))] : [];
    const explanations = [...understood, ...(mention ? explainWord(this.lexicon, mention.meaning) : [])];
    const { start, end } = mention ? spanOf(sentence, mention.at) : { start: found.start, end: first.end };
    return explanations.length > 0 ? { start, end, explanations } : undefined;
  }

  /** Where a name is declared, each sentence that defines it, or for an inferred name its first use. */
  definition(file: string, offset: number): Span[] {
    const sentence = this.sentenceAt(file, offset)?.sentence;
    const mention = sentence && this.mentionAt(sentence, offset);
    return mention ? originsOf(this.lexicon, mention.meaning, sentence) : [];
  }

  private source(file: string): Source {
    return this.sources.find((source) => source.file === file) ?? { file, text: '' };
  }

  private sentenceAt(file: string, offset: number): Outlined | undefined {
    return outline(this.lexicon, file).findLast(({ start, end }) => start <= offset && offset <= end);
  }

  private mentionAt(sentence: Sentence, offset: number): Mention | undefined {
    return mentionsIn(this.lexicon, sentence).findLast(({ at }) => {
      const { start, end } = spanOf(sentence, at);
      return start <= offset && offset <= end;
    });
  }
}

/** Every sentence of the rules, with how it was understood. This never throws for bad text. */
export function explain(rules: string | readonly Source[], options: CompileOptions = {}): SentenceReading[] {
  return new LanguageService(sourcesOf(rules), options).readings();
}
