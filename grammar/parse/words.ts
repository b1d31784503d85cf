import { CARDINALS, isLabel, LOADED, ORDINALS, PARTICLES, TENS } from '../../charts/model/closed-words.ts';
import type { Value } from '../../charts/model/model.ts';
import { isCommonVerb, isGesture, isPast, isThirdPerson } from '../text/inflection.ts';
import { isOpen, type Token } from '../text/lexer.ts';
import {
  costing,
  form,
  keep,
  mapped,
  oneOf,
  repeated,
  token,
  wordings,
  type Input,
  type Reader,
  type Reading,
} from './readings.ts';
import { supplied } from './slots.ts';
import type { NameTable, Noun, Vocabulary } from './vocabulary.ts';

/** What each guess costs. Only their order matters; the tests in `test/grammar` pin it. */
export const COST = {
  newName: 2,
  furtherWord: 1,
  verbLikeWordInName: 3,
  objectInsideName: 2,
  newPart: 3,
  newAdjective: 4,
  newNoun: 5,
  inflectedVerb: 1,
  commonVerb: 2,
  bareVerb: 5,
  propertyAsVerb: 10,
  builtIn: -0.25,
  synonym: 0.3,
} as const;

const LONGEST_GUESS = 5;
/** "Double clicks" is one verb. */
const GESTURE_KINDS = new Set(['double', 'long', 'short']);
const BORROWED = new Set(['a', 'on', 'off', 'in', 'plus', 'minus', 'times', 'over']);

const NUMBER_BY_WORD = new Map([
  ...CARDINALS.map((word, value) => [word, value] as const),
  ...TENS.flatMap((tens, index) =>
    CARDINALS.slice(0, 10).map(
      (units, value) => [value ? `${tens}-${units}` : tens, 20 + 10 * index + value] as const,
    ),
  ),
]);

function spelledNumber({ word }: Token): number | undefined {
  return NUMBER_BY_WORD.get(word);
}

const spelled = token(spelledNumber);
const unsigned = oneOf(
  token((found) => (found.type === 'number' ? Number(found.word) : undefined)),
  spelled,
  form`a dozen`(() => 12),
  form`${spelled} ${spelled}`(([tens, units]) => (tens >= 20 && units < 10 ? tens + units : undefined)),
  form`${spelled} ${wordings({ hundred: 100, thousand: 1000 })}`(([count, unit]) => count * unit),
);

export const number: Reader<number> = oneOf(
  unsigned,
  form`- ${unsigned}`(([value]) => -value),
);

/** From 1; "last" is -1. */
export const ordinal: Reader<number> = token(({ word }) => {
  if (word === 'last') return -1;
  const cardinal = word
    .replace(/ieth$/, 'y')
    .replace(/^twelfth$/, 'twelve')
    .replace(/(?<=teen|eleven)th$/, '');
  const regular = cardinal === word ? undefined : NUMBER_BY_WORD.get(cardinal);
  const index = /^\d+(?:st|nd|rd|th)$/.test(word) ? parseInt(word) : (regular ?? ORDINALS.indexOf(word) + 1);
  return index || undefined;
});

const NOUN_IN_LY = /^(?:supply|reply|family|assembly|anomaly|belly|tally|rally|jelly|\w*fly|eventually)$/;

/** Reads a word that the language does not know, and that may be guessed at. */
function newWord<Value>(read: (found: Token) => Value | undefined): Reader<Value> {
  const reader = token(read);
  return (input, at) => (mayBeNew(input, at) ? reader(input, at) : []);
}

/** A loaded word can begin a longer name ("the only key"), or be a value on its own ("changes to always"). */
function mayBeNew({ tokens, vocabulary, isClosed }: Input, at: number, isInName = false): boolean {
  if (isClosed) return false;
  if (/^(?:same|different)$/.test(tokens[at]?.word) && isOpen(tokens[at + 1]))
    return vocabulary.isFirstEdition;
  if (vocabulary.isFirstEdition || !LOADED.has(tokens[at]?.word)) return true;
  const before = tokens[at - 1]?.word;
  return isInName && (isOpen(tokens[at + 1]) ? before === 'the' : before === 'to' || before === 'is');
}

export const adverb: Reader<string> = newWord(({ word }) =>
  /^\p{L}{3,}ly$/u.test(word) && !NOUN_IN_LY.test(word) ? word : undefined,
);

export const quoted: Reader<string> = token((found) => (found.type === 'text' ? found.text : undefined));

/** Quotes change nothing: "0" is the number, and "true" is true. */
export function plainValue(text: string): Value {
  if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text)) return Number(text);
  if (/^(?:true|false)$/i.test(text)) return text.length === 4;
  return text.trim() === '' ? null : text;
}

export const literal: Reader<{ value: Value }> = oneOf<{ value: Value }>(
  form`${number} [percent|degrees]`(([value]) => ({ value })),
  mapped(quoted, (text) => ({ value: plainValue(text) })),
  wordings({ 'nothing|nobody': { value: null }, true: { value: true }, false: { value: false } }),
);

export const label: Reader<string> = token((found) =>
  // "A" is a label only as a capital: the article is too common.
  found.type === 'word' && isLabel(found.text) && found.text !== 'a' ? found.text : undefined,
);

function wordsOf(input: Input, from: number, to: number): string[] {
  return input.tokens.slice(from, to).map(({ text }) => text);
}

function known<Entry>(
  sort: 'nouns' | 'adjectives' | 'parts',
  table: (vocabulary: Vocabulary) => NameTable<Entry>,
): Reader<Entry> {
  return (input, at) => {
    input.wants?.(at, { sort });
    return table(input.vocabulary)
      .match(input.tokens, at)
      .map(({ end, entry }) => {
        input.reached(end);
        return { end, cost: 0, value: entry };
      });
  };
}

function looksInflected(found: Token): boolean {
  return isThirdPerson(found.word) || isPast(found.word);
}

/** Every run of unreserved words from here, at a cost that grows with how unlike a name it is. */
function guessedWords(firstCost: number, isDeclaring = false): Reader<string[]> {
  return (input, at) => {
    const readings: Reading<string[]>[] = [];
    let cost = firstCost;
    for (let end = at; end < at + LONGEST_GUESS; end++) {
      const found = input.tokens[end];
      // After "the", a reserved word can start a name that goes on: "the on button", "the plus key".
      const isBorrowed =
        input.tokens[at - 1]?.word === 'the' &&
        (BORROWED.has(found?.word) || found?.type === 'number') &&
        isOpen(input.tokens[end + 1]) &&
        (end === at || found.word === 'off');
      if (isBorrowed) cost += COST.furtherWord;
      if (isBorrowed) continue;
      if (
        !isOpen(found) ||
        !(isDeclaring || mayBeNew(input, end, true)) ||
        (end === at && spelledNumber(found) !== undefined && input.tokens[at - 1]?.word !== 'the')
      )
        break;
      if (end > at)
        cost +=
          COST.furtherWord +
          (looksInflected(found) || isCommonVerb(found.word) || spelledNumber(found) !== undefined
            ? COST.verbLikeWordInName
            : 0);
      readings.unshift({ end: end + 1, cost, value: wordsOf(input, at, end + 1) });
      input.reached(end + 1);
    }
    return readings;
  };
}

/** The words of a name in a declaration. */
export const newName: Reader<string> = mapped(guessedWords(0, true), (words) => words.join(' '));

const declaredNoun: Reader<Noun> = known('nouns', ({ nouns }) => nouns);
const everydayNoun = costing(COST.synonym, supplied('noun'));

/** A noun of the program's or, where it has no such word, an everyday one for a cell or a piece. */
export const knownNoun: Reader<Noun> = (input, at) => {
  const found = declaredNoun(input, at);
  return found.length > 0 || isProgramWord(input, at) ? found : everydayNoun(input, at);
};

/** Whether one of the program's own names starts here, or a first edition is being read, which had no others. */
export function isProgramWord({ vocabulary, tokens }: Input, at: number): boolean {
  return (
    vocabulary.isFirstEdition ||
    [vocabulary.names, vocabulary.objects].some((table) => table.match(tokens, at).length > 0)
  );
}

export const unknownNoun: Reader<Noun> = mapped(
  newWord((found) => (isOpen(found) ? found.text : undefined)),
  (name): Noun => ({ name, sort: 'unknown' }),
  COST.newNoun,
);

/** "The mode button" names a button, where "any red button" and "the locked door" describe one. */
function isInName({ tokens }: Input, at: number): boolean {
  return tokens.slice(0, at).findLast((found) => !isOpen(found))?.word === 'the' && !isPast(tokens[at].word);
}

export const adjective: Reader<string> = oneOf(
  known('adjectives', ({ adjectives }) => adjectives),
  (input, at) => {
    const found = input.tokens[at];
    const fits =
      isOpen(found) &&
      mayBeNew(input, at) &&
      declaredNoun(input, at).length === 0 &&
      input.vocabulary.verbEnds(input.tokens, at).length === 0;
    return fits && spelledNumber(found) === undefined
      ? [
          {
            end: at + 1,
            cost:
              (isInName(input, at) ? COST.propertyAsVerb : COST.newAdjective) +
              (isThirdPerson(found.word) ? COST.verbLikeWordInName : 0),
            value: found.text,
          },
        ]
      : [];
  },
);

export const knownPart: Reader<string> = known('parts', ({ parts }) => parts);

/** The name of a property or a quantity, after its owner. */
export const partName: Reader<string> = oneOf(knownPart, (input, at) =>
  guessedWords(COST.newPart)(input, at).map(({ end, cost, value }) => ({
    end,
    cost: cost + (looksInflected(input.tokens[at]) ? COST.verbLikeWordInName : 0),
    value: value.join(' '),
  })),
);

const guessedName = guessedWords(COST.newName);

/** The words that name an object, a value, a label or a property of one of them. */
export const nameWords: Reader<string[]> = (input, at) => {
  const { tokens, vocabulary } = input;
  input.wants?.(at, { sort: 'names' });
  const readings: Reading<string[]>[] = [];
  const add = (end: number, cost: number): void => {
    input.reached(end);
    keep(readings, { end, cost, value: wordsOf(input, at, end) });
  };
  const owners = [...vocabulary.objects.match(tokens, at), ...label(input, at)];
  for (const { end } of [...owners, ...vocabulary.names.match(tokens, at)]) add(end, 0);
  for (const owner of owners) for (const { end } of knownPart(input, owner.end)) add(end, 0);
  // A phrase that starts with a class describes its members; it names nothing new.
  if (input.isClosed) for (const { end } of vocabulary.adjectives.match(tokens, at)) add(end, COST.synonym);
  if (declaredNoun(input, at).length > 0 && owners.length === 0) return readings;
  for (const { end, cost } of guessedName(input, at)) {
    // In "the d button", the letter is the button's name.
    const isInside = owners.some(
      (owner) =>
        owner.end < end &&
        !(isLabel(tokens[at].text) && declaredNoun(input, owner.end).some((noun) => noun.end === end)),
    );
    add(end, cost + (isInside ? COST.objectInsideName : 0));
  }
  return readings;
};

/** Known verbs, of one word or several, and any new word at a cost. */
export const verbWords: Reader<string> = (input, at) => {
  const { tokens, vocabulary } = input;
  const found = tokens[at];
  input.wants?.(at, { sort: 'verbs' });
  const isTimeout = found?.word === 'times' && tokens[at + 1]?.word === 'out';
  if ((!isOpen(found) || PARTICLES.has(found.word)) && !isTimeout) return [];
  input.reached(at + 1);
  // In "the fan speed and …", a known property is no verb, whatever else "speed" may be.
  const endsName = [1, 2, 3].some(
    (back) => at >= back && vocabulary.names.match(tokens, at - back).some(({ end }) => end === at + 1),
  );
  const doubt = endsName ? COST.propertyAsVerb : 0;
  const readings = vocabulary
    .verbEnds(tokens, at)
    .map((end) => ({ end, cost: doubt, value: wordsOf(input, at, end).join(' ') }));
  const guess = looksInflected(found)
    ? COST.inflectedVerb
    : isCommonVerb(found.word)
      ? COST.commonVerb
      : COST.bareVerb;
  if (mayBeNew(input, at)) keep(readings, { end: at + 1, cost: guess + doubt, value: found.text });
  const next = tokens[at + 1];
  if (GESTURE_KINDS.has(found.word) && isOpen(next) && isGesture(next.word))
    keep(readings, { end: at + 2, cost: 0, value: `${found.text}-${next.text}` });
  return readings;
};

/** A label or a heading, which may be any words at all. It costs more the longer it is, so "and" can still part two. */
export const heading: Reader<string> = mapped(
  repeated(
    token(({ type, text, word }) =>
      type === 'word' || type === 'number' || word === "'s" ? text : undefined,
    ),
    COST.furtherWord,
  ),
  (words) => words.join(' ').replaceAll(/ (?=['’])/g, ''),
);
