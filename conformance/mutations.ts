import { CARDINALS, ORDINALS } from '../charts/model/closed-words.ts';
import type { Model } from '../charts/model/model.ts';
import { plural, singular } from '../grammar/text/inflection.ts';
import type { Token } from '../grammar/text/lexer.ts';

/** The ways to add, drop or change one word of a sentence so that it says something else. */

export interface Mutation {
  sort: 'negative' | 'number' | 'quantifier' | 'only' | 'owner';
  start: number;
  end: number;
  text: string;
}

type Swaps = Partial<Record<string, string[]>>;

const SWAPS: Record<Mutation['sort'], Swaps> = {
  negative: {
    not: [''],
    never: ['', 'always'],
    always: ['never'],
    no: ['a'],
    none: ['one'],
    nothing: ['something'],
    neither: ['either'],
    if: ['unless'],
    unless: ['if'],
    with: ['without'],
    without: ['with'],
    ...Object.fromEntries(['a', 'an', 'any', 'each', 'every'].map((word) => [word, ['no']])),
    ...Object.fromEntries(['is', 'are', 'does', 'do'].map((word) => [word, [`${word} not`]])),
    ...Object.fromEntries(['may', 'can', 'must'].map((word) => [word, [`${word} not`, `${word} never`]])),
  },
  number: {
    ...Object.fromEntries(
      [CARDINALS, ORDINALS].flatMap((words) => words.slice(1).map((next, at) => [words[at], [next]])),
    ),
    once: ['twice'],
    twice: ['once'],
    least: ['most'],
    most: ['least'],
    more: ['fewer'],
    fewer: ['more'],
    greater: ['less'],
    less: ['greater'],
    exactly: ['at most'],
  },
  quantifier: {
    a: ['every'],
    an: ['every'],
    any: ['every'],
    some: ['all'],
    every: ['any'],
    each: ['any'],
    all: ['some'],
  },
  only: { only: [''], may: ['may only'], can: ['can only'] },
  owner: {
    their: ["the opponent's"],
    own: ["opponent's"],
    friendly: ['enemy'],
    enemy: ['friendly'],
    opponent: ['player'],
    other: [''],
    another: ['a'],
  },
};

const SORTS = Object.keys(SWAPS) as Mutation['sort'][];
const TESTING = new Set(['if', 'unless', 'while']);

/**
 * Where a sentence speaks in general, "a", "any", "each" and "every" are synonyms: "the player may mark any Square".
 * They differ in a test, which runs from an "if", an "unless" or a "while" to the next comma.
 */
function isInTest(before: Token[]): boolean {
  return TESTING.has(before.findLast(({ word }) => TESTING.has(word) || /^[,;]$/.test(word))?.word ?? '');
}

export function mutationsOf(tokens: Token[], { players, pieces }: Model): Mutation[] {
  const kinds = new Set(['piece', ...pieces.map(({ name }) => name)]);
  return tokens.flatMap((token, at): Mutation[] => {
    const { type, word, text: written, start, end } = token;
    const [before, next] = [tokens[at - 1], tokens.at(at + 1)];
    const found: Mutation[] = [];
    const add = (sort: Mutation['sort'], text: string, to = end): number =>
      found.push({ sort, start, end: to, text });
    // The two halves of "cannot" share their place.
    if (next?.start === start) return [];
    if (before?.start === start) return [{ sort: 'negative', start, end, text: before.word }];
    if (type === 'number') add('number', String(Number(written) + 1));
    // "A" may be a label, and "No" a name.
    if (type !== 'word' || (at > 0 && written !== word && !players.includes(written))) return found;

    // "No other move" is "no move" but the one that the sentence is about.
    if (word === 'other' && before?.word === 'no') return found;
    for (const sort of SORTS)
      if (sort !== 'quantifier' || isInTest(tokens.slice(0, at)))
        for (const text of Object.hasOwn(SWAPS[sort], word) ? (SWAPS[sort][word] ?? []) : []) add(sort, text);
    if (/^an?$/.test(word) && next?.type === 'word') add('number', `two ${plural(next.text)}`, next.end);
    if (word === 'player' && before?.word === 'the') add('owner', 'opponent');
    if (kinds.has(singular(word)) && /^(?:an?|any|the|every|each|no)$/.test(before?.word))
      add('owner', `enemy ${word}`);
    if (players.length > 1 && players.includes(written))
      add('owner', players[(players.indexOf(written) + 1) % players.length]);
    return found;
  });
}
