import { LOADED } from '../../charts/model/closed-words.ts';
import { nearestName } from '../../charts/model/names.ts';
import {
  happening,
  requirement,
  stateClause,
  statementOfWork,
  subjectless,
  unlikelyState,
} from './clauses.ts';
import { phrases } from './conditions.ts';
import { isPast, isThirdPerson } from '../text/inflection.ts';
import { isCommonWord } from '../text/common-words.ts';
import { isOpen } from '../text/lexer.ts';
import { Mistake } from '../text/mistake.ts';
import { literalPhrase } from './things.ts';
import {
  costing,
  form,
  Input,
  KEYWORDS,
  mapped,
  oneOf,
  rule,
  token,
  wordings,
  type Reader,
} from './readings.ts';
import { spanOf, type Range } from '../text/sentences.ts';
import { supplied } from './slots.ts';
import type { Clause, Condition, Described, Phrase, Stance } from './syntax.ts';
import { verbKey } from './vocabulary.ts';
import { COST, newName, quoted } from './words.ts';
import { inWatch, stance } from './stances.ts';

const JOINT_BY_WORDING = {
  'when|whenever': 'When',
  'each|every time': 'When',
  'as soon as': 'When',
  'except if|when|while': 'Unless',
  ',': 'Comma',
  '[,] and|but': 'And',
  '[,] and then [,]': 'AndThen',
  '[,] then [,]': 'Then',
  '[,] or': 'Or',
  ';': 'Semicolon',
  '[only] if': 'If',
  'provided that': 'If',
  unless: 'Unless',
  '[,|;] [and|or] otherwise|else [,]': 'Otherwise',
  'as long as': 'While',
  '[only] while': 'While',
  '[,] until': 'Until',
  'instead of': 'InsteadOf',
  'after that [,]': 'AfterThat',
  'in the end [,]': 'InTheEnd',
  '[,] in any order [,|:]': 'InAnyOrder',
  'for example [,|:]': 'ForExample',
  '(': 'Open',
  ')': 'Close',
} as const;

export type Joint = (typeof JOINT_BY_WORDING)[keyof typeof JOINT_BY_WORDING];

/** A clause, or the words that join clauses. The structure of a sentence is parsed from these. */
export type Chunk = { at: Range } & (
  | { type: Joint }
  | { type: 'Clause'; clause: Clause }
  | { type: 'Times' | 'After' | 'Later' | 'During'; phrase: Phrase }
  | { type: 'Stance'; stance: Stance }
  | { type: 'Before' | 'OnlyAfter' | 'Either' }
  | { type: 'Guard'; condition: Condition }
  | { type: 'ForEach' | 'ForEvery'; phrase: Described }
  | { type: 'FromPosition' | 'BecauseOf'; text: string }
);

export const CHUNK_TYPES: readonly Chunk['type'][] = [
  ...new Set(Object.values(JOINT_BY_WORDING)),
  ...([
    'Clause',
    'Stance',
    'Before',
    'OnlyAfter',
    'Either',
    'Times',
    'After',
    'Later',
    'During',
    'ForEach',
    'ForEvery',
    'FromPosition',
    'BecauseOf',
  ] as const),
];

/** A concept's guard stands for "if" and its test. */
function spelledOut(found: Chunk): Chunk[] {
  if (found.type !== 'Guard') return [found];
  const { condition, at } = found;
  return [
    { type: 'If', at },
    { type: 'Clause', clause: { kind: 'state', condition, at }, at },
  ];
}

/** How many times: a value with no word guessed, or else one after "the", so that "a wrong pin three times" is no count. */
const count: Reader<Phrase> = (input, at) =>
  phrases
    .value(input, at)
    .filter(
      ({ cost, end }) =>
        input.tokens[end + 1]?.word !== 'out' && (cost < 1 || /^(?:the|\()$/.test(input.tokens[at].word)),
    );

const opening: Reader<Chunk> = rule(() => [
  form`after`((_, at): Chunk => ({ type: 'When', at }), 1),
  form`${phrases.duration} after`(([phrase], at): Chunk => ({ type: 'Later', phrase, at })),
  inWatch(mapped(stance, (found, at): Chunk => ({ type: 'Stance', stance: found, at }))),
]);

export const joint: Reader<Chunk> = rule(() => [
  mapped(wordings(JOINT_BY_WORDING), (type, at) => ({ type, at })),
  form`[repeat] ${count} times`(([phrase], at) => ({ type: 'Times', phrase, at })),
  form`1|one time`((_, at) => ({ type: 'Times', phrase: literalPhrase(1, at), at })),
  mapped(supplied('guard'), (condition, at) => ({ type: 'Guard', condition, at })),
  form`twice`((_, at) => ({ type: 'Times', phrase: literalPhrase(2, at), at })),
  form`after|in ${phrases.duration}`(([phrase], at) => ({ type: 'After', phrase, at })),
  // "After the door opens, …" and "5 seconds after the door opens, …".
  (input, at) => (at === 0 ? opening(input, at) : []),
  inWatch(mapped(wordings({ before: 'Before', 'only after': 'OnlyAfter' }), (type, at) => ({ type, at }))),
  form`either`((_, at) => ({ type: 'Either', at }), 1),
  form`${phrases.duration} later`(([phrase], at) => ({ type: 'After', phrase, at })),
  form`for ${phrases.duration}`(([phrase], at) => ({ type: 'During', phrase, at })),
  form`for each [of] ${phrases.described}`(([phrase], at) => ({ type: 'ForEach', phrase, at })),
  form`for every ${phrases.described}`(([phrase], at) => ({ type: 'ForEvery', phrase, at })),
  form`from the position ${quoted} [,]`(([text], at) => ({ type: 'FromPosition', text, at })),
  form`[,] because of ${oneOf(
    quoted,
    newName,
    costing(
      COST.newNoun,
      token(({ type, text }) => (type === 'word' ? text : undefined)),
    ),
  )}`(([text], at) => ({ type: 'BecauseOf', text, at })),
]);

/** What the last chunk leads a reader to expect. */
type Expecting = 'test' | 'jointAfterTest' | 'moreTest' | 'joint' | 'continuation' | 'clause';
const MISSING_COMMA = 6;
/** Built-in wordings cost less than nothing, by about this much in a sentence. */
const GREATEST_REBATE = 1;
const EVENT_AS_TEST = 3;
/** Of "[,] and" and "," then "and", the one chunk wins. */
const PER_CHUNK = 0.001;

function expectingAfter({ type, at }: Chunk, before: Expecting): Expecting {
  if (type === 'Clause' && before === 'test') return 'jointAfterTest';
  if (type === 'And' && before === 'jointAfterTest' && at[1] - at[0] === 1) return 'moreTest';
  if (type === 'If' || type === 'Unless' || type === 'While') return 'test';
  if (type === 'Clause') return 'joint';
  return type === 'And' || type === 'AndThen' || type === 'Or' || type === 'Then' ? 'continuation' : 'clause';
}

const CLAUSE_READERS: Record<Expecting, [Reader<Clause>, number][]> = {
  test: [
    [stateClause, 0],
    [happening, EVENT_AS_TEST],
    [statementOfWork, EVENT_AS_TEST],
  ],
  joint: [happening, requirement, statementOfWork].map((reader) => [reader, MISSING_COMMA]),
  jointAfterTest: [happening, requirement, statementOfWork].map((reader) => [reader, MISSING_COMMA]),
  // In "if A and the player cannot pass", the second part is a test too, and no prohibition.
  moreTest: [happening, requirement, statementOfWork].map((reader) => [reader, EVENT_AS_TEST]),
  clause: [happening, requirement, statementOfWork, unlikelyState].map((reader) => [reader, 0]),
  continuation: [happening, requirement, statementOfWork, unlikelyState, subjectless].map((reader) => [
    reader,
    0,
  ]),
};

interface Route {
  cost: number;
  chunk?: Chunk;
  before?: Route;
  /** Another way here that is just as good. */
  rival?: Route;
}

function chunksOf(route: Route): Chunk[] {
  const chunks: Chunk[] = [];
  for (let step: Route | undefined = route; step?.chunk; step = step.before) chunks.push(step.chunk);
  return chunks.reverse();
}

/** The cheapest way through a sentence. A missing comma is tried only on routes that might still cost under `bound`. */
function bestRoute(input: Input, bound: number): Route | undefined {
  const routes: Map<Expecting, Route>[] = Array.from({ length: input.tokens.length + 1 }, () => new Map());
  routes[0].set('clause', { cost: 0 });
  for (let at = 0; at < input.tokens.length; at++) {
    for (const [expecting, before] of routes[at]) {
      const extend = (found: Chunk, cost: number): void => {
        const route = { cost: before.cost + cost + PER_CHUNK, chunk: found, before };
        const best = routes[found.at[1]].get(expectingAfter(found, expecting));
        if (!best || route.cost < best.cost - 1e-9)
          routes[found.at[1]].set(expectingAfter(found, expecting), route);
        else if (route.cost < best.cost + 1e-9) best.rival ??= route;
      };
      for (const { cost, value } of joint(input, at)) extend(value, cost);
      for (const [reader, extra] of CLAUSE_READERS[expecting]) {
        if (extra === MISSING_COMMA && before.cost + extra - GREATEST_REBATE > bound) continue;
        for (const { cost, value, end } of reader(input, at)) {
          extend({ type: 'Clause', clause: value, at: [at, end] }, cost + extra);
        }
      }
    }
  }
  return [...routes[input.tokens.length].values()].sort((one, other) => one.cost - other.cost)[0];
}

/** Cuts a sentence into clauses and joints, in the way that needs least guessing. */
export function chunk(input: Input): Chunk[] {
  const punctuated = bestRoute(input, -Infinity);
  const best =
    punctuated && punctuated.cost < MISSING_COMMA - GREATEST_REBATE
      ? punctuated
      : bestRoute(input, punctuated?.cost ?? Infinity);
  if (!best && input.isQuick)
    return chunk(new Input(input.sentence, input.vocabulary, { takesLater: input.takesLater }));
  if (!best) throw unreadable(input);
  refuseRivals(input, best);
  input.guessed = chunksOf(best).some((found) => found.type === 'Clause' && isGuesswork(input, found.clause));
  return chunksOf(best).flatMap(spelledOut);
}

/** Whether a verb was picked from a run of new words, or new words were taken for a name, on slight evidence. */
function isGuesswork({ tokens, vocabulary }: Input, clause: Clause): boolean {
  if (clause.kind !== 'happening') return false;
  const { action, subject, passive } = clause;
  if (subject?.kind === 'list' || (!subject && !passive)) return true;
  if (action.verb.startsWith('#') || passive) return false;
  const [verbAt] = action.at;
  const isMarked =
    clause.modality !== 'plain' || isThirdPerson(tokens[verbAt].word) || isPast(tokens[verbAt].word);
  const isKnown = vocabulary.verbEnds(tokens, verbAt).length > 0;
  return !isKnown && (!isMarked || isOpen(tokens[verbAt + 1]));
}

function refuseRivals(input: Input, best: Route): void {
  const bracketed = (route: Route, from: number): string =>
    chunksOf(route)
      .filter(({ at }) => at[0] >= from)
      .map(({ type, at }) =>
        type === 'Clause' ? `[${spanOf(input.sentence, at).text}]` : spanOf(input.sentence, at).text,
      )
      .join(' ');
  for (let route: Route | undefined = best; route?.chunk; route = route.before) {
    const other = route.rival?.chunk;
    if (!route.rival || !other || other.at[0] === route.chunk.at[0]) continue;
    const clauses = (found: Route): string =>
      chunksOf(found)
        .flatMap(({ type, at }) => (type === 'Clause' ? at : []))
        .join();
    if (clauses(route) === clauses(route.rival)) continue;
    const starts = new Set(chunksOf(route.rival).map(({ at }) => at[0]));
    const from = chunksOf(route).findLast(({ at }) => starts.has(at[0]))?.at[0] ?? 0;
    throw twoReadings(input, [from, route.chunk.at[1]], bracketed(route, from), bracketed(route.rival, from));
  }
  for (const found of chunksOf(best)) {
    if (found.type === 'Clause' && found.clause.kind === 'happening')
      refuseRivalVerbs(input, found.clause.action.at);
  }
}

/** Two known verbs start at one word, and the shorter can take the rest of the longer as its object. */
function refuseRivalVerbs(input: Input, [from, to]: Range): void {
  const text = (start: number, end: number): string => spanOf(input.sentence, [start, end]).text;
  const ends = input.vocabulary.verbEnds(input.tokens, from).filter((end) => end <= to);
  const longest = ends.at(-1) ?? from;
  const shorter = ends.find((end) => {
    const rest = input.tokens.slice(end, longest);
    return rest.length > 1 && phrases.phrase(input, end).some((reading) => reading.end >= longest);
  });
  if (shorter === undefined) return;
  const asObject = `the verb "${text(from, shorter)}", with "${text(shorter, longest)}" as its object`;
  throw twoReadings(input, [from, longest], `the one verb "${text(from, longest)}"`, asObject);
}

function twoReadings(input: Input, at: Range, one: string, other: string): Mistake {
  const advice = 'Reword it, or rename one of the words, so that only one is left.';
  return new Mistake(
    'ambiguous',
    spanOf(input.sentence, at),
    `This can be read in two ways: (1) ${one}; (2) ${other}. ${advice}`,
  );
}

/** Says where every reading gave out, and what might have been meant. */
export function unreadable(input: Input): Mistake {
  const { tokens, sentence, furthest, vocabulary } = input;
  const known = [...vocabulary.allWords(), ...KEYWORDS];
  const isKnown = new Set(known.flatMap((name) => name.toLowerCase().split(' ')));
  const suspects = tokens.slice(Math.max(0, furthest - 4), furthest + 1).filter(isOpen);
  for (const suspect of suspects.reverse()) {
    const fits =
      isKnown.has(suspect.word) ||
      isCommonWord(suspect.word) ||
      suspect.word.length < 4 ||
      vocabulary.nouns.has(suspect.word);
    const meant = fits || vocabulary.verb(suspect.word) ? undefined : nearestName(suspect.text, known);
    // "Passes" is not a slip for "pass".
    if (meant === undefined || verbKey(meant) === verbKey(suspect.word)) continue;
    // Nor is "leads" one for "reads": people seldom miss a first letter.
    if (![suspect.word[0], suspect.word[1]].includes(meant[0].toLowerCase()) && !meant.endsWith(suspect.word))
      continue;
    const index = tokens.indexOf(suspect);
    const span = spanOf(sentence, [index, index + 1]);
    const fix = { title: `Change to "${meant}"`, start: span.start, end: span.end, text: meant };
    return new Mistake('syntax', span, `"${suspect.text}" makes no sense here. Did you mean "${meant}"?`, [
      fix,
    ]);
  }
  const last = tokens[furthest - 1];
  if (/^(?:plus|minus|times|modulo)$/.test(last?.word) && tokens[furthest]?.type !== 'word') {
    const problem = `"${last.text}" is a word for arithmetic, and needs a number on each side. As a name, put it in quotes.`;
    return new Mistake('syntax', spanOf(sentence, [furthest - 1, furthest]), problem);
  }
  const span = spanOf(sentence, [furthest, furthest + 1]);
  const expected = [...input.expected].filter((word) => /^\p{L}/u.test(word));
  const opener = tokens
    .slice(0, furthest)
    .findLast(({ word }) => ['if', 'whether', 'unless', ',', 'then', 'when'].includes(word))?.word;
  const [test, event] =
    vocabulary.placed.size > 0
      ? ['the Square is empty', 'the piece moves to the Square']
      : vocabulary.isGame
        ? ['the score is at least 3', 'the turn passes']
        : ['the lamp state is on', 'the lamp state changes to on'];
  const advice = LOADED.has(tokens[furthest]?.word)
    ? `Nothing here gives "${span.text}" a meaning. Say it with "if", a loop, or a property that counts.`
    : /^(?:if|whether|unless)$/.test(opener ?? '')
      ? `After "${opener}" comes a test, such as "${test}". A new one can be defined: "A Square S can reach a Square T if …".`
      : expected.length > 0 && expected.length <= 4
        ? `Next could come "${expected.join('" or "')}".`
        : `Each part needs a subject and a verb, as in "${event}".`;
  if (furthest >= tokens.length)
    return new Mistake('syntax', span, `The sentence stops too soon after "${span.text}". ${advice}`);
  const before =
    furthest > 0
      ? ` after "${spanOf(sentence, [Math.max(0, furthest - 3), furthest]).text}"`
      : ' at the start';
  return new Mistake('syntax', span, `"${span.text}" does not fit${before}. ${advice}`);
}
