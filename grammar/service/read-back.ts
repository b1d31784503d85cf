import { oneLine } from '../../charts/draw/text.ts';
import type { Chart, Claim } from '../../charts/model/chart.ts';
import { isError, type Diagnostic, type Span } from '../../charts/model/diagnostic.ts';
import { listed } from '../../charts/model/names.ts';
import { chartEnglish, definitionEnglish, triggerEnglish } from '../print/english.ts';
import { QueryEnglish } from '../print/query-english.ts';
import type { Read } from '../read-program.ts';
import { placeOf } from '../sentence-sorts.ts';
import type { Sentence } from '../text/sentences.ts';
import type { Contributions } from './contributions.ts';
import type { Lexicon } from './lexicon.ts';
import { classEnglish, propertyEnglish, startEnglish, type Wording } from './model-english.ts';
import { isIn, type Outlined } from './outline.ts';
import type { Extent } from './roles.ts';

/** A sentence is `unread` if it has an error, and `unused` if it is left out or replaced. */
export type SentenceKind =
  | 'rule'
  | 'offer'
  | 'action'
  | 'prohibition'
  | 'exception'
  | 'example'
  | 'definition'
  | 'claim'
  | 'requirement'
  | 'assumption'
  | 'declaration'
  | 'unread'
  | 'unused';

/** A sentence, and how it was understood. */
export interface SentenceReading extends Extent {
  file: string;
  line: number;
  /** Its label, or else its file and line. */
  name: string;
  label?: string;
  section: string;
  kind: SentenceKind;
  /** As written, on one line, without its label. */
  text: string;
  /** Made from what the sentence became, never from its words. If it became nothing, this says why. */
  reading: string;
  /** Declarations that nobody wrote, of the things that this sentence is the first to name. */
  inferred: string[];
}

const CLAIMED = {
  never: 'never the case',
  always: 'always the case',
  possible: 'possible',
  recoverable: 'always possible',
};

/** The read-back of each sentence of one program. The command, the workbench and the language server all show this. */
export class ReadBack {
  private readonly lexicon: Lexicon;
  private readonly contributions: Contributions;
  private readonly wording: Wording;
  private readonly readWithout: (name: string) => Read;

  /** `readWithout` reads the program again with one sentence left out. */
  constructor(lexicon: Lexicon, contributions: Contributions, readWithout: (name: string) => Read) {
    this.readWithout = readWithout;
    this.lexicon = lexicon;
    this.contributions = contributions;
    this.wording = { builder: lexicon.read.context.builder, queryWords: () => this.queryWords() };
  }

  of(outlined: Outlined): SentenceReading {
    const { sentence, start, end } = outlined;
    const { source, label, section, tokens } = sentence;
    const { file } = source;
    const { line } = tokens[0];
    const [kind, reading] = this.understood(outlined);
    return {
      file,
      line,
      start,
      end,
      name: this.lexicon.read.names.get(sentence) ?? label ?? placeOf(sentence),
      label,
      section,
      kind,
      text: oneLine(source.text.slice(tokens[0].start, end)),
      reading,
      inferred: kind === 'unread' ? [] : this.inferred(outlined).map(asSentence),
    };
  }

  /** The standard rules that apply, which no file of the author's holds. */
  standard(): SentenceReading[] {
    const { specification, sentences, context } = this.lexicon.read;
    const files = new Set(sentences.map(({ source }) => source.file));
    return specification.charts
      .filter(({ span }) => !files.has(span.file))
      .map((chart) => {
        const { name, section, span } = chart;
        const { file, line, start, end, text } = span;
        const [kind, reading] = [
          kindOf([chart], false, false),
          chartEnglish(chart, specification, context.words.english),
        ];
        return {
          file,
          line,
          start,
          end,
          name,
          label: name,
          section,
          kind,
          text: `${text}.`,
          reading,
          inferred: [],
        };
      });
  }

  errorIn(outlined: Outlined): Diagnostic | undefined {
    return this.lexicon.read.diagnostics.find((found) => isError(found) && isIn(outlined, found));
  }

  /** What a sentence puts in the model, as declarations. */
  declared(sentence: Sentence): string[] {
    const own = this.wording.builder.readings.get(sentence);
    return (own ?? this.contributions.said(sentence, this.wording)).map(asSentence);
  }

  private understood(outlined: Outlined): [SentenceKind, string] {
    const { sentence, charts, definitions, claims } = outlined;
    const { specification, names, context } = this.lexicon.read;
    const error = this.errorIn(outlined);
    if (error) return ['unread', `It has an error. ${error.message}`];
    const said = [
      ...this.declared(sentence),
      ...definitions.map(({ of, caseIndex }) =>
        asSentence(definitionEnglish(of, of.cases[caseIndex], this.queryWords())),
      ),
      ...claims.map((claim) => asSentence(this.claim(claim))),
      ...charts.map((chart) => chartEnglish(chart, specification, context.words.english)),
      ...this.overriding(sentence),
    ];
    if (said.length > 0) return [kindOf(charts, definitions.length > 0, claims.length > 0), said.join(' ')];
    return [
      'unused',
      names.has(sentence)
        ? 'It adds nothing: another sentence says the same, or replaces it.'
        : 'It is left out.',
    ];
  }

  /** What a sentence does to the rules before it, or to their start. */
  private overriding(sentence: Sentence): string[] {
    const { builder, overrides } = this.lexicon.read.context;
    const overridden = overrides.get(sentence);
    if (!overridden) return [];
    const rules = [...new Set(overridden)];
    if (rules.length > 0) return [`This sets aside the rule${rules.length > 1 ? 's' : ''} ${listed(rules)}.`];
    const otherwise = this.readWithout(sentence.label ?? placeOf(sentence)).context.builder;
    const start = startEnglish(builder, otherwise).map(asSentence);
    return start.length > 0 ? start : ['The game starts as it would without this sentence.'];
  }

  private inferred(outlined: Outlined): string[] {
    const { classes, properties } = this.lexicon.model;
    const { builder } = this.wording;
    const isNew = ({ declared, span }: { declared: boolean; span: Span }): boolean =>
      !declared && isIn(outlined, span);
    return [
      ...classes.filter(isNew).flatMap((each) => classEnglish(each, builder)),
      ...properties.filter(isNew).flatMap((each) => propertyEnglish(each, builder)),
    ];
  }

  private claim({ kind, where, watcher }: Claim): string {
    const { specification, context } = this.lexicon.read;
    if (watcher && kind === 'always')
      return chartEnglish(watcher, specification, context.words.english).slice(0, -1);
    const words = this.queryWords();
    return `it is ${CLAIMED[kind]} that ${watcher ? triggerEnglish(watcher, words) : words.scoped(where)}`;
  }

  private queryWords(): QueryEnglish {
    const { specification, context } = this.lexicon.read;
    return new QueryEnglish(specification, context.words.english);
  }
}

function kindOf([first]: Chart[], defines: boolean, claims: boolean): SentenceKind {
  if (first) return first.watch ?? (first.kind === 'universal' ? 'rule' : first.kind);
  return defines ? 'definition' : claims ? 'claim' : 'declaration';
}

function asSentence(words: string): string {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}
