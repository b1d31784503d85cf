import { isLabel } from '../../charts/model/closed-words.ts';
import { append } from '../../charts/model/names.ts';
import { tokenize, type Token } from '../text/lexer.ts';
import type { Sentence } from '../text/sentences.ts';
import type { Suggestion } from './completion.ts';
import type { Lexicon } from './lexicon.ts';
import { RANK } from './ranks.ts';

/** A place in another sentence that follows the same words as the cursor does. */
interface Precedent {
  tokens: Token[];
  at: number;
  weight: number;
}

const LONGEST_CONTEXT = 4;
/** What one more word in common multiplies a precedent's weight by. The same sort of clause counts as two words. */
const CLOSER = 4;
/** With less weight than this behind it, a suggestion keeps its rank and only wins ties. */
const CONVINCING = CLOSER;
const MOST_PRECEDENTS = 500;
const CLAUSE_OPENERS = new Set(['when', 'whenever', 'if', 'unless', ',', ';', 'example']);

function openerBefore(tokens: Token[], at: number): string | undefined {
  return tokens.slice(0, at).findLast(({ word }) => CLAUSE_OPENERS.has(word))?.word;
}

/**
 * Moves up what the program's other sentences say after the same words: an n-gram model of the author's own text.
 * All kinds of piece count as one word, and so do all lifelines and all numbers.
 */
export function byPrecedent(
  lexicon: Lexicon,
  written: Token[],
  others: Sentence[],
  suggestions: Suggestion[],
): Suggestion[] {
  const { nouns, objects } = lexicon.vocabulary;
  const symbolOf = ({ type, text, word }: Token): string => {
    if (type === 'number') return '#number';
    if (type === 'word' && word !== 'a' && isLabel(text) && !objects.has(text)) return '#lifeline';
    return nouns.get(text)?.sort === 'kind' ? '#kind' : word;
  };
  const context = written.slice(-LONGEST_CONTEXT).map(symbolOf).reverse();
  const opener = openerBefore(written, written.length);
  const precedents: Precedent[] = [];
  for (const { tokens } of others) {
    for (let at = 1; at < tokens.length && precedents.length < MOST_PRECEDENTS; at++) {
      let shared = 0;
      while (shared < Math.min(at, context.length) && symbolOf(tokens[at - 1 - shared]) === context[shared])
        shared++;
      if (shared > 0)
        precedents.push({
          tokens,
          at,
          weight: CLOSER ** (shared - (openerBefore(tokens, at) === opener ? 1 : 3)),
        });
    }
  }
  const byNext = new Map<string, Precedent[]>();
  for (const each of precedents) append(byNext, symbolOf(each.tokens[each.at]), each);
  return suggestions.map((suggestion) => {
    // A property's values stay in the order that they were given in.
    if (suggestion.role === 'value' && suggestion.rank === RANK.fitting) return suggestion;
    const words = tokenize(suggestion.text);
    const followed = (words[0] && byNext.get(symbolOf(words[0]))) ?? [];
    let support = 0;
    for (const { tokens, at, weight } of followed) {
      const next = tokens.slice(at, at + words.length);
      if (next.length < words.length || words.some((word, index) => symbolOf(word) !== symbolOf(next[index])))
        continue;
      // "The player" saves more typing than "the", and "pawn" is likelier where "pawn" stood than where "king" did.
      support += weight * words.length * (words[0].word === next[0].word ? 1 : 0.5);
    }
    const rank = support >= CONVINCING ? Math.min(suggestion.rank, RANK.precedent) : suggestion.rank;
    return support > 0 ? { ...suggestion, rank: Math.floor(rank) - support / (1 + support) / 2 } : suggestion;
  });
}
