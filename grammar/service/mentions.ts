import { DETERMINERS, isLabel } from '../../charts/model/closed-words.ts';
import { nameKey } from '../../charts/model/names.ts';
import { stem } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';
import type { Range, Sentence } from '../text/sentences.ts';
import { visitSyntax, type Action } from '../parse/syntax.ts';
import type { Lexicon, Match, Meaning } from './lexicon.ts';

/** Some words of a sentence, and what they stand for there. */
export interface Mention {
  at: Range;
  meaning: Meaning;
}

const BEFORE_A_VERB = new Set(['may', 'can', 'must', 'shall', 'will', 'not', 'never', 'eventually']);
const BEFORE_A_LABEL = /(?:^| )(?:because of|the (?:rule|section)s?(?: .*(?:,|and))?)$/;

/**
 * What the words of a sentence stand for. A rule's syntax says which are its verbs;
 * in any other sentence, a broken one included, the word before decides.
 */
export function mentionsIn(lexicon: Lexicon, sentence: Sentence): Mention[] {
  const { tokens } = sentence;
  const tree = lexicon.read.trees.get(sentence);
  const verbs = verbsOf(lexicon, tokens, tree);
  const lifelines = new Map<string, Meaning>();
  const mentions: Mention[] = [];

  const lifelineAt = (at: number): Match | undefined => {
    const { text, key, type } = tokens[at];
    const before = mentions.at(-1);
    const noun = before?.at[1] === at && before.meaning.sort === 'class' ? before.meaning.noun : undefined;
    const follows = noun !== undefined || /^(?:number|value)$/.test(tokens[at - 1]?.word);
    const isAssigned = tokens[at + 1]?.word === 'is' && tokens[at + 2]?.word === 'assigned';
    if (type !== 'word' || text === 'a' || (text === 'A' && at === 0)) return undefined;
    const isNew = isAssigned || (follows && isLabel(text) && !lexicon.vocabulary.objects.has(text));
    if (isNew && !lifelines.has(key))
      lifelines.set(key, { sort: 'lifeline', name: text, noun, introducedAt: at });
    const meaning = lifelines.get(key);
    return meaning && { end: at + 1, meaning };
  };

  const wordAt = (at: number): Match | undefined => {
    const [name] = lexicon.namesAt(tokens, at, ownerBefore(lexicon, tokens, mentions, at));
    const verb = lexicon.verbAt(tokens, at);
    const before = tokens[at - 1]?.word;
    const isNominal = DETERMINERS.has(before) || before === "'s";
    if (!verb || !name) return name ?? (isNominal ? undefined : verb);
    const isVerb = takesBareVerb(tokens, at) ? name.meaning.sort !== 'defined' : verb.end > name.end;
    return isVerb && !tree ? verb : name;
  };

  for (let at = 0; at < tokens.length;) {
    const found =
      verbs.get(at) ?? labelAt(lexicon, tokens, at) ?? literalAt(tokens, at) ?? lifelineAt(at) ?? wordAt(at);
    if (found) mentions.push({ at: [at, found.end], meaning: found.meaning });
    at = found?.end ?? at + 1;
  }
  return mentions;
}

/** Whether a verb here has no ending, as after "may". */
export function takesBareVerb(tokens: Token[], at: number): boolean {
  return BEFORE_A_VERB.has(tokens[at - 1]?.word);
}

/** The class of the thing named just before a place, as in "the oven …" and "S's …". */
export function ownerBefore(
  lexicon: Lexicon,
  tokens: Token[],
  mentions: Mention[],
  at: number,
): string | undefined {
  const end = tokens[at - 1]?.word === "'s" ? at - 1 : at;
  if (tokens[at - 1]?.word === 'its') {
    const thing = mentions.findLast(({ at: [from], meaning }) => from < at && meaning.sort === 'class');
    return lexicon.classOf(thing?.meaning);
  }
  const before = mentions.findLast((each) => each.at[1] <= end);
  return before?.at[1] === end ? lexicon.classOf(before.meaning) : undefined;
}

function literalAt(tokens: Token[], at: number): Match | undefined {
  const { type } = tokens[at];
  return type === 'number' || type === 'text' ? { end: at + 1, meaning: { sort: 'literal' } } : undefined;
}

/** Whether the words before a place call for the label of a rule. */
export function wantsLabel(tokens: Token[], at: number): boolean {
  const from = /^(?:rule|section)s?$/.test(tokens[1]?.word) ? 0 : Math.max(0, at - 2);
  return BEFORE_A_LABEL.test(
    tokens
      .slice(from, at)
      .map(({ word }) => word)
      .join(' '),
  );
}

function labelAt(lexicon: Lexicon, tokens: Token[], at: number): Match | undefined {
  const quoted = tokens[at].type === 'text' ? lexicon.labels.get(tokens[at].text) : undefined;
  const found = quoted ? { end: at + 1, entry: quoted } : lexicon.labels.match(tokens, at).at(-1);
  return found && wantsLabel(tokens, at)
    ? { end: found.end, meaning: { sort: 'label', sentence: found.entry } }
    : undefined;
}

/** The verbs of a rule, by the token at which each starts. */
function verbsOf(lexicon: Lexicon, tokens: Token[], tree: unknown): Map<number, Match> {
  const verbs = new Map<number, Match>();
  const add = ({ verb, at: [from, to] }: Action, passive = false): void => {
    const first = stem(nameKey(verb.split(' ')[0]));
    const places = Array.from({ length: to - from }, (_, index) => from + index);
    const isVerb = (place: number): boolean => tokens[place].stem === first;
    const at = passive ? places.findLast(isVerb) : places.find(isVerb);
    if (at === undefined) return;
    const name = lexicon.vocabulary.verb(verb) ?? verb;
    const isTwoWords = verb.includes(' ') && tokens[at + 1]?.key === nameKey(verb.split(' ')[1]);
    const own: Match = {
      end: (isTwoWords && lexicon.verbAt(tokens, at)?.end) || at + 1,
      meaning: { sort: 'verb', name },
    };
    const builtIn = lexicon.builtInsAt(tokens, at).find(({ meaning }) => isEnding(meaning));
    verbs.set(at, builtIn ?? own);
  };
  visitSyntax(tree, (node) => {
    if (node.kind === 'happening') add(node.action, node.passive);
    if (node.kind === 'can' && node.move) add(node.move);
  });
  return verbs;
}

/** "Wins" and "loses" are read as any verb is, but the engine carries them out. */
function isEnding(meaning: Meaning): boolean {
  return meaning.sort === 'built-in' && meaning.entry.role === 'verb' && meaning.entry.needs === 'players';
}
