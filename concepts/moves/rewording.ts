import { append } from '../../charts/model/names.ts';
import { KEYWORDS } from '../../grammar/parse/readings.ts';
import type { Vocabulary } from '../../grammar/parse/vocabulary.ts';
import { inflectedLike, stem } from '../../grammar/text/inflection.ts';
import type { Token } from '../../grammar/text/lexer.ts';
import type { Sentence } from '../../grammar/text/sentences.ts';
import { SYNONYMS } from './synonyms.ts';

/** Puts a sentence into the words that the register's grammar knows, so that the grammar has each wording once. */

interface Slot {
  fits(token: Token | undefined): boolean;
  isOptional: boolean;
  /** It looks at the word after the phrase, or at the end of the clause, and takes nothing. */
  isAhead: boolean;
  isVerb: boolean;
}

interface Synonym {
  before?: Slot;
  slots: Slot[];
  words: string[];
}

const isBreak = (token: Token | undefined): boolean => !token || /^(?:[,;—()]|and|but)$/.test(token.word);

function slotOf(written: string): Slot {
  const words = written.replace(/[[\]<>!]/g, '').split('|');
  for (const word of words) KEYWORDS.add(word.replace('~', ''));
  const stems = words.filter((word) => word.endsWith('~')).map((word) => stem(word.slice(0, -1)));
  const fits = (token: Token | undefined): boolean =>
    (words.includes('$') && isBreak(token)) ||
    (words.includes('^') && !token) ||
    (token !== undefined && (words.includes(token.word) || stems.includes(token.stem)));
  return {
    fits: written.includes('!') ? (token) => !fits(token) : fits,
    isOptional: written.startsWith('['),
    isAhead: written.startsWith('>'),
    isVerb: stems.length > 0,
  };
}

/** By the stem of a word that can start them. */
let index: Map<string, Synonym[]> | undefined;

function indexed(): Map<string, Synonym[]> {
  const found = new Map<string, Synonym[]>();
  for (const [meant, patterns] of SYNONYMS)
    for (const pattern of patterns.split(' / ')) {
      const written = pattern.split(' ');
      const before = written[0].endsWith('<') ? slotOf(written.shift() ?? '') : undefined;
      const synonym = { before, slots: written.map(slotOf), words: meant.split(' ').filter(Boolean) };
      const openers = written.slice(0, written.findIndex((word) => !word.startsWith('[')) + 1);
      for (const key of new Set(
        openers.flatMap((each) =>
          each
            .replace(/[[\]~]/g, '')
            .split('|')
            .map(keyOf),
        ),
      ))
        append(found, key, synonym);
    }
  return found;
}

function keyOf(word: string): string {
  return /^\p{L}/u.test(word) ? stem(word.replaceAll('-', '')) : word;
}

/** Where the longest match of the slots ends, or -1. */
function endOf(tokens: Token[], at: number, [slot, ...rest]: Slot[]): number {
  if (!slot) return at;
  const taken = slot.fits(tokens[at]) ? (slot.isAhead ? at : endOf(tokens, at + 1, rest)) : -1;
  return slot.isOptional ? Math.max(taken, endOf(tokens, at, rest)) : taken;
}

/** A word that stands for some of the author's, and has their place in the text. */
function standingFor(word: string, first: Token, last: Token): Token {
  const made = { ...first, end: last.end, text: word, word, key: word.replaceAll('-', '') };
  return { ...made, type: /^\p{L}/u.test(word) ? 'word' : 'sign', stem: keyOf(word) };
}

function isProgramsOwn(
  { word, stem: key }: Token,
  { nouns, objects, names, templates, offered }: Vocabulary,
): boolean {
  return nouns.has(word) || objects.has(word) || names.has(word) || templates.has(key) || offered.has(key);
}

function rewordOnce(tokens: Token[], vocabulary: Vocabulary): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length;) {
    const candidates = (index ??= indexed()).get(tokens[at].stem) ?? [];
    let [best, end]: [Synonym | undefined, number] = [undefined, at];
    for (const each of candidates) {
      const reach = each.before?.fits(result.at(-1)) === false ? -1 : endOf(tokens, at, each.slots);
      if (reach > end) [best, end] = [each, reach];
    }
    if (!best || (end === at + 1 && isProgramsOwn(tokens[at], vocabulary))) {
      result.push(tokens[at++]);
      continue;
    }
    const taken = tokens.slice(at, end);
    const model = taken.find((token) => best.slots.some((slot) => slot.isVerb && slot.fits(token)));
    for (const word of best.words) {
      const form = word.endsWith('~') ? inflectedLike(word.slice(0, -1), model?.word ?? '') : word;
      result.push(standingFor(form, tokens[at], tokens[end - 1]));
    }
    at = end;
  }
  return result;
}

/** The same sentence in other tokens. It still starts and ends where it did. */
export function withTokens(sentence: Sentence, tokens: Token[]): Sentence {
  const [{ start, line, column }, { end }] = [
    sentence.tokens[0],
    sentence.tokens[sentence.tokens.length - 1],
  ];
  const kept = tokens.filter(({ word }) => word !== 'also');
  if (kept.length === 0) return sentence;
  kept[0] = { ...kept[0], start, line, column };
  kept[kept.length - 1] = { ...kept[kept.length - 1], end };
  return { ...sentence, tokens: kept, adds: sentence.adds === true || kept.length < tokens.length };
}

/** One synonym can uncover another: "you've got to" is "you have to", and so "you must". */
export function reworded(sentence: Sentence, vocabulary: Vocabulary): Sentence {
  return withTokens(sentence, rewordOnce(rewordOnce(sentence.tokens, vocabulary), vocabulary));
}
