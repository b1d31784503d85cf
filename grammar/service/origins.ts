import type { Span } from '../../charts/model/diagnostic.ts';
import { KIND } from '../../charts/model/model.ts';
import { spanOf, type Sentence } from '../text/sentences.ts';
import type { Lexicon, Meaning } from './lexicon.ts';
import { mentionsIn } from './mentions.ts';

/** What two mentions of one thing share. */
function identities(meaning: Meaning): unknown[] {
  switch (meaning.sort) {
    case 'class':
      return [meaning.noun];
    case 'property':
      return meaning.properties;
    case 'defined':
      return meaning.definitions;
    default:
      return 'name' in meaning ? [`${meaning.sort} ${meaning.name}`] : [];
  }
}

/** The sentences that the model records as bringing a thing in. */
function recorded(lexicon: Lexicon, meaning: Meaning): Span[] {
  const { builder } = lexicon.read.context;
  const declared = (found: { declared: boolean; span: Span } | undefined): Span[] =>
    found?.declared ? [found.span] : [];
  switch (meaning.sort) {
    case 'class':
      return declared(builder.classNamed(meaning.noun.sort === 'class' ? meaning.noun.name : KIND));
    case 'object':
      return declared(builder.classOf(meaning.name));
    case 'property':
      return meaning.properties.flatMap(declared);
    case 'value':
      return lexicon.model.properties
        .filter(({ values }) => values?.includes(meaning.name))
        .flatMap(declared);
    case 'defined':
      return meaning.definitions.flatMap(({ cases }) => cases.map(({ span }) => span));
    default:
      return [];
  }
}

/** Where a name is declared or defined, or else where it is first used. */
export function originsOf(lexicon: Lexicon, meaning: Meaning, within: Sentence): Span[] {
  if (meaning.sort === 'lifeline') return [spanOf(within, [meaning.introducedAt, meaning.introducedAt + 1])];
  if (meaning.sort === 'label') return [spanOf(meaning.sentence)];
  const wanted = new Set(identities(meaning));
  if (wanted.size === 0) return [];
  const mentionIn = (sentence: Sentence): Span | undefined => {
    const found = mentionsIn(lexicon, sentence).find((each) =>
      identities(each.meaning).some((one) => wanted.has(one)),
    );
    return found && spanOf(sentence, found.at);
  };
  const places = recorded(lexicon, meaning).flatMap(({ file, start }) => {
    const sentence = lexicon.sentencesOf(file).findLast(({ tokens }) => tokens[0].start <= start);
    return sentence ? [mentionIn(sentence) ?? spanOf(sentence)] : [];
  });
  if (places.length > 0) return places;
  const { sentences, trees, context } = lexicon.read;
  const isDeclared =
    meaning.sort === 'region' || (meaning.sort === 'verb' && context.builder.declaredVerbs.has(meaning.name));
  for (const sentence of sentences) {
    const found = isDeclared && trees.has(sentence) ? undefined : mentionIn(sentence);
    if (found) return [found];
  }
  return [];
}
