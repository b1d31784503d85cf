import { supplied } from '../parse/slots.ts';
import { joint, type Chunk } from '../parse/chunks.ts';
import { happening, requirement, stateClause, statementOfWork, subjectless } from '../parse/clauses.ts';
import { condition, phrases } from '../parse/conditions.ts';
import { declaration } from '../declare/declarations.ts';
import { attempt } from '../text/mistake.ts';
import { Input, type Reader, type Reading, type Wanted } from '../parse/readings.ts';
import { kindOf } from '../parse/sentence-kind.ts';
import type { Sentence } from '../text/sentences.ts';
import { statement } from '../bind/statements.ts';
import type { Vocabulary } from '../parse/vocabulary.ts';
import { COST } from '../parse/words.ts';

/** What the grammar would read next, after the words of an unfinished sentence. */
export interface Expectations {
  /** Some start before the end, where the words so far may be the beginning of a longer name. */
  wanted: { at: number; what: Wanted }[];
  /** The joint that opened the last clause, if that clause could end here. */
  clauseAfter?: Opener;
  /** Whether a new clause starts here. */
  opensClause: boolean;
}

/** `Start` is the start of the sentence, and `Definition` the "if" of a definition. */
export type Opener = Chunk['type'] | 'Start' | 'Definition';

/** Almost anything can follow words that are taken for new names, so readings that guess less are tried first. */
const BUDGETS = [COST.newName - 0.01, COST.newPart + 0.9, COST.newNoun + 4, Infinity];
const LONGEST_LOOK_BACK = 4;

class FrugalInput extends Input {
  budget = Infinity;

  override remembered<Value>(id: number, at: number, reader: Reader<Value>): readonly Reading<Value>[] {
    return super.remembered(id, at, (input, from) =>
      reader(input, from).filter(({ cost }) => cost <= this.budget),
    );
  }
}

function clausesAfter(opener: Opener): Reader<unknown>[] {
  switch (opener) {
    case 'If':
    case 'Unless':
    case 'While':
    case 'When':
    case 'Until':
      return [stateClause, happening, statementOfWork];
    case 'And':
    case 'AndThen':
    case 'Or':
    case 'Then':
      return [happening, requirement, statementOfWork, subjectless, stateClause];
    default:
      return [happening, requirement, statementOfWork];
  }
}

function expectationsWithin(
  budget: number,
  sentence: Sentence,
  vocabulary: Vocabulary,
  followsThing: boolean,
): Expectations {
  const { tokens } = sentence;
  const end = tokens.length;
  const found: Expectations = { wanted: [], opensClause: false };
  const input = Object.assign(new FrugalInput(sentence, vocabulary), { budget });
  // One thing seldom follows another. Reading a phrase here before listening leaves its words unheard.
  if (followsThing) phrases.phrase(input, end);
  input.wants = (at, what) => {
    if (at === end || (at >= end - LONGEST_LOOK_BACK && ('sort' in what || 'shape' in what)))
      found.wanted.push({ at, what });
  };
  const read = (reader: Reader<unknown>, at: number, opener: Opener): number[] => {
    const ends = reader(input, at).map((reading) => reading.end);
    if (ends.includes(end)) found.clauseAfter ??= opener;
    found.opensClause ||= at === end;
    return ends;
  };

  const isCharted =
    /^(?:when|whenever|for|instead)$/.test(tokens[0].word) ||
    tokens
      .slice(0, 2)
      .map(({ word }) => word)
      .join(' ') === 'the player';
  if (vocabulary.isGame && !isCharted)
    supplied('law')(
      Object.assign(new FrugalInput(sentence, vocabulary, { isClosed: true }), {
        budget,
        wants: input.wants,
      }),
      0,
    );

  const ifAt = tokens.findIndex(({ word }) => word === 'if');
  const opensRule = /^(?:when|whenever|for|instead|if|unless|while|as)$/.test(tokens[0].word);
  if (ifAt > 0 && kindOf(sentence) === 'definition') {
    read(condition, ifAt + 1, 'Definition');
    return found;
  }
  if (!opensRule) for (const reader of [declaration, statement]) reader(input, 0);
  // A quantity: "The crowd is the number of …".
  const isAt = tokens.findIndex(({ word }) => word === 'is');
  if (!opensRule && isAt > 0 && tokens[isAt + 1]?.word === 'the') phrases.value(input, isAt + 1);

  // What a joint would read is kept out, or every value would be offered for the sake of "3 times".
  const quiet = Object.assign(new FrugalInput(sentence, vocabulary), { budget });
  const openers = new Map<number, Set<Opener>>([[0, new Set<Opener>(opensRule ? [] : ['Start'])]]);
  const clauseEnds = new Set<number>();
  for (let at = 0; at <= end; at++) {
    if (!openers.has(at) && !clauseEnds.has(at)) continue;
    for (const opener of openers.get(at) ?? [])
      for (const reader of clausesAfter(opener))
        for (const last of read(reader, at, opener)) clauseEnds.add(last);
    const isUnfinished =
      at < end && /^(?:for|with|after|as|instead|from|because|in|only|provided)$/.test(tokens[at].word);
    if (isUnfinished) joint(input, at);
    for (const { end: next, value } of joint(quiet, at))
      openers.set(next, (openers.get(next) ?? new Set<Opener>()).add(value.type));
  }
  return found;
}

/** The sentence must have at least one word. `followsThing`: its last words name a thing or a value. */
export function expectationsAfter(
  sentence: Sentence,
  vocabulary: Vocabulary,
  followsThing: boolean,
): Expectations {
  const wanted: Expectations['wanted'] = [];
  // An adjective after "is" is read as a guess, known or not.
  const endsInAdjective = vocabulary.adjectives.has(
    sentence.tokens.findLast(({ word }) => word !== ',')?.word ?? '',
  );
  for (const budget of BUDGETS.slice(endsInAdjective ? 1 : 0)) {
    const found = attempt(
      () => expectationsWithin(budget, sentence, vocabulary, followsThing),
      () => {},
    );
    if (!found) break;
    if (found.wanted.some(({ at }) => at === sentence.tokens.length)) return found;
    wanted.push(...found.wanted);
  }
  return { wanted, opensClause: false };
}
