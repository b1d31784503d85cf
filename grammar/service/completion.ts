import { ICON_NAMES } from '../../charts/model/icons.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { splitSentences, type Sentence, type Source } from '../text/sentences.ts';
import { accidentsAt } from './accidents.ts';
import { expectationsAfter } from './expectations.ts';
import { grammarWords, joints, starters } from './grammar-words.ts';
import type { Lexicon } from './lexicon.ts';
import { wantsLabel } from './mentions.ts';
import { ModelWords } from './model-words.ts';
import { byPrecedent } from './precedents.ts';
import { extentOf, type Role } from './roles.ts';
import { Unfinished } from './unfinished.ts';

export interface Suggestion {
  text: string;
  role: Role;
  /** A few words on what it is. */
  detail?: string;
  /** The lower, the likelier. */
  rank: number;
}

/** Each suggestion takes the place of the text from `start` to the cursor. The likeliest come first. */
export interface Completion {
  start: number;
  suggestions: Suggestion[];
}

/** Stands for the word being typed, to learn which sentence that belongs to. */
const PLACEHOLDER = 'x';
const MOST_SUGGESTIONS = 200;

export function complete(lexicon: Lexicon, source: Source, offset: number): Completion {
  const recent = source.text.slice(Math.max(0, offset - 200), offset);
  const icon = /looks like ["“]([^"”\r\n]*)$/i.exec(recent)?.[1];
  const typed = icon ?? /[\p{L}\p{M}\p{N}_-]*$/u.exec(recent)?.[0] ?? '';
  const start = offset - typed.length;
  const all: Suggestion[] =
    icon === undefined
      ? suggestionsAt(lexicon, source, start, typed)
      : ICON_NAMES.map((text) => ({ text, role: 'value', detail: 'icon', rank: 0 }));
  const byText = new Map<string, Suggestion>();
  for (const each of all.sort((one, other) => one.rank - other.rank)) {
    const key = each.text.toLowerCase();
    if (key.startsWith(typed.toLowerCase()) && !byText.has(key)) byText.set(key, each);
  }
  return { start, suggestions: [...byText.values()].slice(0, MOST_SUGGESTIONS) };
}

function suggestionsAt(lexicon: Lexicon, source: Source, start: number, typed: string): Suggestion[] {
  const sentence = sentenceUpTo(lexicon, source, start);
  if (!sentence || sentence.tokens.length > LIMITS.sentenceWords) return [];
  const { tokens } = sentence;
  if (tokens.length === 0) return starters(lexicon);
  if (wantsLabel(tokens, tokens.length))
    return lexicon.labels.entries().map(({ label = '' }) => ({ text: label, role: 'label', rank: 0 }));
  if (
    /\bwhich is (?:.* )?an?$/.test(tokens.map(({ word }) => word).join(' ')) &&
    tokens.some(({ word }) => word === 'has')
  ) {
    const classes = lexicon.model.classes.filter(({ lone }) => !lone).map(({ name }) => name);
    return ['number', 'word', ...classes].map((text) => ({ text, role: 'class', detail: 'type', rank: 0 }));
  }
  const written = new Unfinished(lexicon, sentence);
  const isAccident = accidentsAt(lexicon, { file: source.file, start });
  const expected = expectationsAfter(sentence, lexicon.vocabulary, written.followsThing);
  const own = lexicon.sentencesOf(source.file).findLast((each) => each.tokens[0].start < start);
  const others = lexicon.read.sentences.filter((each) => each !== own);
  return byPrecedent(lexicon, tokens, others, [
    ...new ModelWords(written).suggestions(expected.wanted).filter(({ text }) => !isAccident(text)),
    ...grammarWords(lexicon, tokens, expected.wanted, typed !== '', written.followsNumber),
    ...joints(tokens, expected),
  ]);
}

/** The words of the sentence at a place, up to it. A comment, a heading and a diagram have none. */
function sentenceUpTo(lexicon: Lexicon, { file, text }: Source, start: number): Sentence | undefined {
  const sentences = lexicon.sentencesOf(file);
  const index = sentences.findLastIndex(({ tokens }) => tokens[0].start < start);
  const from = index < 0 ? 0 : extentOf(sentences, index).start;
  // Indentation decides where a sentence ends, so the first line keeps its own.
  const indent = ' '.repeat(from - text.slice(0, from).lastIndexOf('\n') - 1);
  const source = { file, text: indent + text.slice(from, start) + PLACEHOLDER };
  const last = splitSentences(source).at(-1);
  const tokens = last?.tokens.slice(0, -1) ?? [];
  const isQuoted = tokens.some(({ type }) => type === 'stray');
  return last?.tokens.at(-1)?.end === source.text.length && !isQuoted ? { ...last, tokens } : undefined;
}
