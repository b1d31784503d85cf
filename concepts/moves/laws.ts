import { AUXILIARIES } from '../../charts/model/closed-words.ts';
import {
  costing,
  extended,
  form,
  Input,
  mapped,
  oneOf,
  readAll,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { resizing } from '../../grammar/declare/board-size.ts';
import type { Vocabulary } from '../../grammar/parse/vocabulary.ts';
import { attempt } from '../../grammar/text/mistake.ts';
import type { Sentence } from '../../grammar/text/sentences.ts';
import { circumstance, leads, who } from './clauses.ts';
import { consequence } from './consequence-syntax.ts';
import { consequenceLaw } from './consequences.ts';
import { pieces, places } from './deed-syntax.ts';
import type { Law } from './draft.ts';
import { PLAY_WORDS } from './lexicon.ts';
import { lineRule } from './line-rules.ts';
import { forcedPass } from './passing.ts';
import { permissions } from './permission-syntax.ts';
import { permissionLaw } from './permissions.ts';
import { reworded, withTokens } from './rewording.ts';
import { scoring } from './scoring.ts';
import { setUp } from './set-up-syntax.ts';
import { ownDuty } from './own-duties.ts';

/** Whole sentences, as a rulebook words them. */

function whole(found: (Law | undefined)[]): Law[] | undefined {
  return found.every((law) => law !== undefined) ? found : undefined;
}

const said: Reader<Law[]> = rule(() => [
  mapped(oneOf(costing(-0.3, setUp), costing(-1, lineRule), costing(-1, forcedPass), scoring), (law) => [
    law,
  ]),
  mapped(ownDuty, (law) => [law]),
  (input, at) =>
    mapped(consequence, (found) => whole([consequenceLaw(found, input.sentence.adds === true)]))(input, at),
  (input, at) =>
    mapped(permissions, (all) => whole(all.map((each) => permissionLaw(each, input.sentence.adds === true))))(
      input,
      at,
    ),
]);

// A change of size is a declaration, and has been applied.
const part = rule<Law[]>(() => [
  said,
  mapped(resizing, () => []),
  form`${said} as usual`(([found]) => found, 0.5),
]);

/** It says only that the rest of the game is as it was. */
const unchanged = wordings<Law[]>({
  '[then] [after] [that] play|turns alternate~|continue~|proceed~ as usual': [],
  '[then] [after] [that] we|you|players|they take turns as usual': [],
  '[then] [after] [that] the players alternate [as] [usual]': [],
  'all [the] other rules are|stay|remain unchanged|normal': [],
  'everything else is|stays|remains unchanged|normal': [],
});

const STOP = wordings({ '; [and|but]': 0 });
const AND = wordings({ '[,] and|but': 0, ', while|whereas|so|with': 0 });

/** After "If …,", a second part might stand under that too, unless it has terms of its own. */
const further: Reader<Law[]> = rule(() => [
  form`${oneOf(STOP, AND)} ${unchanged}`(([, found]) => found),
  form`${AND} ${forcedPass}`(([, law]) => [law]),
  form`${STOP} ${part}`(([, found]) => found, 1),
  (input, at) =>
    form`${AND} ${(_, start) => (circumstance(input, 0).length > 0 && circumstance(input, start).length === 0 ? [] : part(input, start))}`(
      ([, found]) => found,
      1,
    )(input, at),
]);

/** A sentence may lay down several things. */
export const laws: Reader<Law[]> = rule(() => [
  extended(part, (sofar) => mapped(further, (more) => [...sofar, ...more])),
]);

const opening = form`${leads} ${oneOf<unknown>(who, pieces, places)}`(() => 0);
const MOST_TRIED = 4;

/** "A may not X and passes" says "A" of both, and "If C, X and Y" says "if C" of both. Each way repeats those words. */
function spelledOut(input: Input): Sentence[] {
  const { sentence, tokens } = input;
  const isVerb = (at: number): boolean =>
    AUXILIARIES.has(tokens[at]?.word) ||
    PLAY_WORDS.has(tokens[at]?.stem) ||
    /^(?:start|begin)s?$/.test(tokens[at]?.word);
  const isDenied = (end: number): boolean =>
    tokens.slice(0, end).some(({ word }) => /^(?:no|nobody|neither)$/.test(word));
  const subjects = opening(input, 0).flatMap(({ end }) => (isVerb(end) && !isDenied(end) ? end : []));
  const terms = leads(input, 0).flatMap(({ end }) => (tokens[end - 1]?.word === ',' ? end : []));
  // "The corners are closed, so nobody may play there."
  const there = tokens.findIndex(
    ({ word }, at) =>
      word === 'there' || (/^(?:it|them)$/.test(word) && /^(?:on|in)$/.test(tokens[at - 1]?.word)),
  );
  const named = places(input, 0).flatMap(({ end }) => {
    if (there < end || !isVerb(end)) return [];
    const again = tokens
      .slice(0, end)
      .map((token) => ({ ...token, start: tokens[there].start, end: tokens[there].end }));
    const on =
      tokens[there].word === 'there' ? [{ ...tokens[there], word: 'on', key: 'on', stem: 'on' }] : [];
    return withTokens(sentence, tokens.toSpliced(there, 1, ...on, ...again));
  });
  const repeated = tokens.flatMap((joint, at) =>
    (/^(?:and|but)$/.test(joint.word) ? (isVerb(at + 1) ? subjects : terms) : [])
      .filter((end) => end < at)
      .map((end) => {
        const again = [{ ...joint, word: ';', key: ';', stem: ';' }, ...tokens.slice(0, end)];
        const before = tokens.slice(0, tokens[at - 1].word === ',' ? at - 1 : at);
        const placed = again.map((token) => ({ ...token, start: joint.start, end: joint.end }));
        return withTokens(sentence, [...before, ...placed, ...tokens.slice(at + 1)]);
      }),
  );
  return [...repeated, ...named];
}

/** What a sentence lays down, and the words in which it was read. */
export interface Enactment {
  worded: Sentence;
  laws: Law[];
}

export function readLaws(sentence: Sentence, vocabulary: Vocabulary): Enactment | undefined {
  const inputOf = (each: Sentence): Input => new Input(each, vocabulary, { isQuick: true, isClosed: true });
  const read = (input: Input): Enactment | undefined => {
    const found = readAll(laws, input);
    return found && { worded: input.sentence, laws: found };
  };
  const first = inputOf(reworded(sentence, vocabulary));
  return attempt(
    () =>
      read(first) ??
      spelledOut(first)
        .slice(0, MOST_TRIED)
        .reduce<Enactment | undefined>((found, each) => found ?? read(inputOf(each)), undefined),
    () => {},
  );
}
