import { DETERMINERS } from '../../charts/model/closed-words.ts';
import { thirdPerson } from '../text/inflection.ts';
import { tokenize, type Token } from '../text/lexer.ts';
import type { Keyword } from '../parse/readings.ts';
import type { Suggestion } from './completion.ts';
import type { Expectations } from './expectations.ts';
import type { BuiltIn } from './glossary.ts';
import type { Lexicon } from './lexicon.ts';
import { takesBareVerb } from './mentions.ts';
import { RANK } from './ranks.ts';

/** Suggestions that are words of the language itself. */

function starter(text: string, detail: string, needs?: BuiltIn['needs']) {
  return { needs, suggestion: { text, detail, role: 'keyword', rank: RANK.common } satisfies Suggestion };
}

const STARTERS = [
  starter('when', 'a rule'),
  starter('the player may', 'an offer', 'players'),
  starter('the player cannot', 'a prohibition', 'players'),
  starter('when the player', 'a rule', 'players'),
  starter('when the turn passes,', 'a rule', 'players'),
  starter('when the user', 'a rule'),
  starter('the user may', 'an offer'),
  starter('the user cannot', 'a prohibition'),
  starter('instead of', 'an exception'),
  starter('for example,', 'a scenario'),
  starter('A', 'a definition or a property'),
  starter('Every', 'a starting state'),
  starter('Initially', 'a starting value'),
  starter('There is', 'an object'),
  starter('There are', 'a class'),
  starter('The board is a grid of', 'a board'),
  starter('The board is a hexagon of', 'a board'),
  starter('The board is a ring of', 'a board'),
  starter('The board is a track of', 'a board'),
  starter('The directions are', 'directions as values', 'board'),
  starter('A player sees', 'who sees what', 'players'),
  starter('It is never the case that', 'a claim'),
  starter('It is always the case that', 'a claim'),
  starter('It is possible that', 'a claim'),
  starter('The players are', 'the players'),
  starter('The pieces are', 'the pieces', 'board'),
  starter('The game has', 'a property', 'players'),
  starter('The game starts from this diagram:', 'a set-up', 'board'),
  starter('Two positions are the same if they agree in', 'repetition', 'players'),
  starter('The status adds', 'a look'),
  starter('The rule', 'leaves a rule out'),
];

/** A game has players and no user, and its board and its players are declared once. */
export function starters(lexicon: Lexicon): Suggestion[] {
  const isIdle = (text: string): boolean =>
    (lexicon.has('players') && /the user|^The players/.test(text)) ||
    (lexicon.has('board') && text.startsWith('The board'));
  return STARTERS.filter(({ needs }) => lexicon.has(needs)).map(({ suggestion }) =>
    isIdle(suggestion.text) ? { ...suggestion, rank: RANK.crowd } : suggestion,
  );
}

const JOINTS = {
  afterTrigger: ['and', 'and then', 'or', 'then', 'in any order', 'twice'],
  afterTest: ['and', 'or'],
  afterOffer: ['if', 'unless', 'while', 'until'],
  afterStep: ['and', 'and then', 'if', 'unless', 'until', 'instead of', 'in any order', 'twice'],
  beforeStep: [
    'if',
    'unless',
    'and',
    'as long as',
    'for each',
    'for every',
    'after that',
    'in the end',
    'instead of',
    'with a chance of',
  ],
};

/** The words that join clauses. */
export function joints(tokens: Token[], { clauseAfter, opensClause }: Expectations): Suggestion[] {
  const has = (word: string): boolean => tokens.some((token) => token.word === word);
  const words: string[] = [];
  if (clauseAfter === 'Start') words.push(...JOINTS.afterOffer);
  else if (/^(?:If|Unless|While|Definition)$/.test(clauseAfter ?? '')) words.push(...JOINTS.afterTest);
  else if (clauseAfter) words.push(...(has(',') ? JOINTS.afterStep : JOINTS.afterTrigger));
  if (/^an?$/.test(tokens[0].word) && tokens.length > 3 && !has('if') && !has('has') && !opensClause)
    words.push('if');
  if (clauseAfter && has('example') && has('not')) words.push('because of');
  if (opensClause && has(',') && /^(?:,|;|and|then|otherwise)$/.test(tokens[tokens.length - 1].word))
    words.push(...JOINTS.beforeStep, ...(has('if') ? ['otherwise'] : []));
  return words.map((text) => ({ text, role: 'keyword', rank: RANK.common }));
}

/** The likeliest first. */
const COMMON =
  'is|may|cannot|has|is not|must|changes|the|their|a|any|to|from|on|that|whose|every|no|its|it'.split('|');
const ARITHMETIC =
  /^(?:plus|minus|times|multiplied|divided|modulo|(?:milli)?seconds?|ms|minutes?|hours?|days?|increases?|decreases?|exceeds?|hundred|thousand)\b/;
const OF_THE_BOARD =
  /^(?:up|down|left|right|straight|directly|forwards|backwards|in any direction|first|second|third|last)\b/;
/** Some readers test a word and name none, so they are tried on these, unless any name would do. */
const [ANY_NAME, ...SMALL_WORDS] = tokenize('name to from on off in at with by for first second third last');

/** A keyword with those that must follow it, such as "in sight of". A verb agrees with the word before. */
function wordings(first: Keyword, isBare: boolean): string[] {
  const spelled = (word: string, bare: boolean): string =>
    word.endsWith('~') ? (bare ? word.slice(0, -1) : thirdPerson(word.slice(0, -1))) : word;
  let rest = '';
  for (let next = first.next; next; next = next.next)
    if (!next.optional || (first.optional && next.words[0] === 'the'))
      rest += ` ${spelled(next.words[0], false)}`;
  return first.words.map((word) =>
    `${spelled(word, isBare)}${rest}`.replace(/ (?=[,'])/g, '').replace('can not', 'cannot'),
  );
}

/** The keywords that the grammar expects. A synonym is offered only once it is being typed. */
export function grammarWords(
  lexicon: Lexicon,
  tokens: Token[],
  wanted: Expectations['wanted'],
  withSynonyms: boolean,
  followsNumber: boolean,
): Suggestion[] {
  const texts = new Map<string, number>();
  const add = (text: string, isSynonym: boolean): void => {
    const rank = COMMON.includes(text)
      ? RANK.common + COMMON.indexOf(text) / 100
      : isSynonym
        ? RANK.synonym
        : RANK.keyword;
    if (rank !== RANK.synonym || withSynonyms) texts.set(text, Math.min(rank, texts.get(text) ?? rank));
  };
  const isBare = takesBareVerb(tokens, tokens.length);
  const followsArticle = DETERMINERS.has(tokens[tokens.length - 1].word);
  for (const { at, what } of wanted) {
    if (at < tokens.length) continue;
    if ('keyword' in what)
      wordings(what.keyword, isBare).forEach((text, index) =>
        add(text, index > 0 || (what.keyword.optional && text.includes(' '))),
      );
    if ('accepts' in what && what.accepts(ANY_NAME) === undefined)
      for (const token of SMALL_WORDS) if (what.accepts(token) !== undefined) add(token.word, false);
    if ('sort' in what && what.sort === 'names' && !followsArticle)
      for (const text of ['their', 'its']) add(text, false);
  }
  return [...texts].flatMap(([text, rank]): Suggestion[] => {
    if (!/^\p{L}/u.test(text) || (ARITHMETIC.test(text) && !followsNumber && !withSynonyms)) return [];
    if (/^the any|^eventually be/.test(text) || (followsArticle && text === 'any')) return [];
    if (OF_THE_BOARD.test(text) && !lexicon.has('board')) return [];
    const words = tokenize(text);
    const entries = words.flatMap((_, at) => lexicon.glossary.at(words, at)).map(({ entry }) => entry);
    if (!entries.every(({ needs }) => lexicon.has(needs))) return [];
    const role = entries.find((entry) => entry.role !== 'keyword')?.role ?? 'keyword';
    return [{ text, role, rank: role === 'keyword' || rank !== RANK.keyword ? rank : RANK.builtIn }];
  });
}
