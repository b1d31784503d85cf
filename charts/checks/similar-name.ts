import type { Span } from '../model/diagnostic.ts';
import { isBuiltIn } from '../model/messages.ts';
import type { Model } from '../model/model.ts';
import { append, nameKey } from '../model/names.ts';
import { argument, type Term } from '../model/query.ts';
import type { Query } from '../model/walk.ts';
import { rulesIn, type Mention, type Mentions } from './mentions.ts';
import { respelling, shortList, wordIn, type Finding } from './report.ts';

interface Name {
  text: string;
  sort: 'verb' | 'noun';
  isDeclared: boolean;
  mentions: Mention<unknown>[];
  /** Whether some rule sends or sets it, and whether some rule waits for it or tests it. */
  isGiven: boolean;
  isTaken: boolean;
}

/** More names than this that differ in one place are a family, such as rowa, rowb, rowc and rowd. */
const FAMILY = 3;
/** Longer names are sentences in quotes. */
const LONGEST = 60;

function namesIn(model: Model, { queries, messages }: Mentions): Name[] {
  const names = new Map<string, Name>();
  const named = (text: string, sort: Name['sort'] = 'noun'): Name => {
    const key = `${sort} ${nameKey(text)}`;
    const name = names.get(key) ?? {
      text,
      sort,
      isDeclared: false,
      mentions: [],
      isGiven: false,
      isTaken: false,
    };
    names.set(key, name);
    return name;
  };
  const note = (name: Name, mention: Mention<unknown>, isGiven: boolean): void => {
    name.mentions.push(mention);
    name[isGiven ? 'isGiven' : 'isTaken'] = true;
  };
  const properties = new Map(model.properties.map(({ id, name }) => [id, name]));
  const given = new Set<Query | Term | undefined>();
  for (const mention of messages) {
    const { part, isSent } = mention;
    if (part.property !== undefined) note(named(properties.get(part.property) ?? ''), mention, isSent);
    else if (!isBuiltIn(part)) note(named(part.verb, 'verb'), mention, isSent);
    if (isSent)
      for (const term of [part.sender, argument(part, 'to'), argument(part, 'object')]) given.add(term);
  }
  for (const mention of queries) {
    const { part } = mention;
    if (part.kind === 'property') note(named(properties.get(part.property) ?? ''), mention, false);
    if (part.kind === 'constant' && typeof part.value === 'string')
      note(named(part.value), mention, given.has(part));
  }
  for (const { name, objects, declared, lone, span } of model.classes) {
    if (!lone) named(name).mentions.push({ part: name, span });
    if (declared) for (const text of lone ? objects : [name, ...objects]) named(text).isDeclared = true;
  }
  for (const { name, values = [], declared, initial, initials = {} } of model.properties) {
    if (declared) for (const text of [name, ...values]) named(text).isDeclared = true;
    for (const value of [initial, ...Object.values(initials)])
      if (typeof value === 'string') named(value).isGiven = true;
  }
  for (const { value } of model.setup) if (typeof value === 'string') named(value).isGiven = true;
  for (const { verb } of model.hosted) named(verb, 'verb').isDeclared = true;
  return [...names.values()].filter(({ text }) => text.length <= LONGEST);
}

function wordsOf(text: string): string[] {
  return text.split(/[\s_-]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
}

/** The one word in which two names differ, or the names whole. */
function difference(one: string, other: string): [string, string] {
  const [mine, theirs] = [wordsOf(one), wordsOf(other)];
  const at = mine.length === theirs.length ? mine.findIndex((word, index) => word !== theirs[index]) : -1;
  return at < 0 ? [nameKey(one), nameKey(other)] : [mine[at], theirs[at]];
}

/** Whether one slip of the hand explains two names better than their being two words. */
function isSlip(suspect: Name, other: Name): boolean {
  const [word, meant] = difference(suspect.text, other.text);
  if (word.replace(/\D/g, '') !== meant.replace(/\D/g, '')) return false;
  let at = 0;
  while (at < word.length && word[at] === meant[at]) at++;
  const rest = (text: string, skip: number): string => text.slice(at + skip);
  const isSwap = word[at] === meant[at + 1] && word[at + 1] === meant[at] && rest(word, 2) === rest(meant, 2);
  // A timer is no misspelt time.
  if (`${word}r` === meant || `${meant}r` === word) return false;
  const isGap = rest(word, 1) === rest(meant, 0) || rest(word, 0) === rest(meant, 1);
  // Rhymes (light, night) are words of their own, and so is a last letter that tells two things apart.
  const isReplaced = rest(word, 1) === rest(meant, 1) && at < word.length - 1;
  if (at === 0 ? !isSwap : !isSwap && !isGap && !isReplaced) return false;
  // One that is only set beside one that is only tested is stronger evidence, so a shorter word will do.
  const areHalves = suspect.isGiven !== suspect.isTaken && suspect.isGiven !== other.isGiven;
  const letters = Math.max(word.length, meant.length) - (suspect.sort === 'verb' ? 1 : 0);
  return (
    letters >= (isSwap ? 4 : isGap ? 5 : 6) + (areHalves || isSwap ? 0 : 1) - (areHalves && isGap ? 1 : 0)
  );
}

/** Pairs of names that are the same once each has lost at most one letter. */
function* neighbours(names: Name[]): Generator<[Name, Name]> {
  const shelves = new Map<string, Name[]>();
  for (const name of names) {
    const key = nameKey(name.text);
    const stems = new Set([key]);
    for (let at = 0; at < key.length; at++)
      if (!/\d/.test(key[at])) stems.add(key.slice(0, at) + key.slice(at + 1));
    for (const stem of stems) append(shelves, `${name.sort} ${stem}`, name);
  }
  for (const shelf of shelves.values())
    if (shelf.length > 1 && shelf.length <= FAMILY)
      for (const [index, one] of shelf.entries())
        for (const other of shelf.slice(index + 1)) yield [one, other];
}

/** How much a name looks meant: declared, then used on both sides, then used often. */
function standing({ isDeclared, isGiven, isTaken, mentions }: Name): number {
  return isDeclared ? Infinity : (isGiven && isTaken ? 1e9 : 0) + mentions.length;
}

/** Inferred names that are one slip away from another name. */
export function* similarNames(model: Model, mentions: Mentions): Generator<Finding> {
  const told = new Set<Name>();
  for (const [one, two] of neighbours(namesIn(model, mentions))) {
    const isFirst =
      standing(one) === standing(two) ? one.text.length < two.text.length : standing(one) < standing(two);
    const [suspect, other] = isFirst ? [one, two] : [two, one];
    if (suspect.isDeclared || suspect.mentions.length === 0 || told.has(suspect) || !isSlip(suspect, other))
      continue;
    told.add(suspect);
    const [word, meant] = difference(suspect.text, other.text);
    const place: Span = suspect.mentions[0].span;
    const [mine, theirs] = [suspect, other].map(({ text, mentions: uses }) => {
      const rules = rulesIn(uses);
      return rules.length > 0 ? `"${text}" (in ${shortList(rules)})` : `"${text}"`;
    });
    yield {
      span: wordIn(place, word) ?? place,
      rules: rulesIn([...suspect.mentions, ...other.mentions]),
      message: `${mine} is nearly the same as ${theirs}, but they are two names. If one thing is meant, spell them alike; if two, declare them or make them differ more.`,
      fixes: respelling(place, word, meant),
    };
  }
}
