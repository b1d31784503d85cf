import { KIND, PLAYER, type Model, type Property } from '../../charts/model/model.ts';
import { append, nameKey } from '../../charts/model/names.ts';
import type { Definition } from '../../charts/model/query.ts';
import type { Token } from '../text/lexer.ts';
import type { Read } from '../read-program.ts';
import type { Sentence } from '../text/sentences.ts';
import { NameTable, type Noun, type Template, type Vocabulary } from '../parse/vocabulary.ts';
import { Glossary, type BuiltIn } from './glossary.ts';

/** What a stretch of words stands for. */
export type Meaning =
  | { sort: 'class'; noun: Noun }
  | { sort: 'object' | 'region' | 'value' | 'verb'; name: string }
  /** Several only if nothing says whose it is. */
  | { sort: 'property'; properties: Property[] }
  | { sort: 'defined'; definitions: Definition[] }
  /** `noun` is missing for a number or a value. */
  | { sort: 'lifeline'; name: string; noun?: Noun; introducedAt: number }
  | { sort: 'label'; sentence: Sentence }
  | { sort: 'built-in'; entry: BuiltIn }
  | { sort: 'literal' };

export interface Match {
  end: number;
  meaning: Meaning;
}

/** The words of a program that has been read, and what each can mean. */
export class Lexicon {
  readonly read: Read;
  readonly glossary: Glossary;
  readonly model: Model;
  readonly vocabulary: Vocabulary;
  readonly labels = new NameTable<Sentence>();
  private readonly properties = new NameTable<Property[]>();
  private readonly quantities = new NameTable<Definition[]>();
  private readonly values = new NameTable<string>();
  private readonly sentencesByFile = new Map<string, Sentence[]>();

  constructor(read: Read) {
    this.read = read;
    this.glossary = new Glossary(read.context.words.wordings);
    this.model = read.specification.model;
    this.vocabulary = read.context.builder.vocabulary;
    for (const each of this.model.properties)
      (this.properties.get(each.name) ?? this.properties.set(each.name, [])).push(each);
    for (const each of read.specification.definitions.filter(({ type }) => type !== undefined))
      (this.quantities.get(each.words[1]) ?? this.quantities.set(each.words[1], [])).push(each);
    for (const word of this.model.words) this.values.set(word, word);
    for (const sentence of read.sentences) {
      append(this.sentencesByFile, sentence.source.file, sentence);
      if (sentence.label) this.labels.set(sentence.label, sentence);
    }
  }

  sentencesOf(file: string): Sentence[] {
    return this.sentencesByFile.get(file) ?? [];
  }

  has(needs: BuiltIn['needs']): boolean {
    return needs === 'board' ? this.model.board !== undefined : !needs || this.model.players.length > 0;
  }

  definitionsOf({ id }: Template): Definition[] {
    return (this.read.context.signatures.get(id) ?? []).map(({ definition }) => definition);
  }

  /** The names of the quantities that a class has, or with no class, of those that stand alone. */
  quantitiesOf(owner?: string): string[] {
    return this.quantities
      .entries()
      .map(([{ words }]) => words[1])
      .filter((name) =>
        this.read.context.signatures.get(nameKey(name))?.some(({ slots }) => slots[0] === owner),
      );
  }

  /** The class whose properties may be named after these words. A piece has those of its cell. */
  classOf(meaning: Meaning | undefined): string | undefined {
    const { builder } = this.read.context;
    switch (meaning?.sort) {
      case 'class':
      case 'lifeline':
        return meaning.noun && (meaning.noun.sort === 'class' ? meaning.noun.name : this.model.board?.class);
      case 'object': {
        const name = builder.classOf(meaning.name)?.name;
        return name === KIND ? this.model.board?.class : name;
      }
      case 'property':
        return builder.classNamed(meaning.properties[0].type)?.name;
      case 'built-in':
        return meaning.entry.role === 'class' ? PLAYER : undefined;
      default:
        return undefined;
    }
  }

  /** Everything but a verb that can start at a token. Of equally long matches, the likelier comes first. */
  namesAt(tokens: Token[], at: number, owner?: string): Match[] {
    const { nouns, objects } = this.vocabulary;
    const from = <Entry>(table: NameTable<Entry>, meaning: (entry: Entry) => Meaning): Match[] =>
      table.match(tokens, at).map(({ end, entry }) => ({ end, meaning: meaning(entry) }));
    const owned = this.properties.match(tokens, at).flatMap(({ end, entry }): Match[] => {
      const properties = entry.filter((each) => each.owner === owner);
      return properties.length > 0 ? [{ end, meaning: { sort: 'property', properties } }] : [];
    });
    const matches: Match[] = [
      ...owned,
      ...from(nouns, (noun) => ({ sort: 'class', noun })),
      ...this.templatesAt(tokens, at),
      ...from(objects, (name) => ({ sort: 'object', name })),
      ...from(this.quantities, (definitions) => ({ sort: 'defined', definitions })),
      ...from(this.properties, (properties) => ({ sort: 'property', properties })),
      ...from(this.read.context.builder.regions, ({ name }) => ({ sort: 'region', name })),
      ...from(this.values, (name) => ({ sort: 'value', name })),
      ...this.builtInsAt(tokens, at),
    ];
    return matches.sort((one, other) => other.end - one.end);
  }

  builtInsAt(tokens: Token[], at: number): Match[] {
    return this.glossary
      .at(tokens, at)
      .filter(({ entry }) => this.has(entry.needs))
      .map(({ end, entry }) => ({ end, meaning: { sort: 'built-in', entry } }));
  }

  verbAt(tokens: Token[], at: number): Match | undefined {
    const end = this.vocabulary.verbEnds(tokens, at).at(-1);
    const words = tokens.slice(at, end ?? at).map(({ text }) => text);
    const name = end && this.vocabulary.verb(words.join(' '));
    return name ? { end, meaning: { sort: 'verb', name } } : undefined;
  }

  /** A definition is known by its words up to the first slot. */
  private templatesAt(tokens: Token[], at: number): Match[] {
    return (this.vocabulary.templates.get(tokens[at].stem) ?? []).flatMap((template): Match[] => {
      const { parts } = template;
      const leading = parts.includes(null) ? parts.slice(0, parts.indexOf(null)) : parts;
      const definitions = this.definitionsOf(template);
      return leading.every((part, index) => tokens[at + index]?.stem === part)
        ? [{ end: at + leading.length, meaning: { sort: 'defined', definitions } }]
        : [];
    });
  }
}
