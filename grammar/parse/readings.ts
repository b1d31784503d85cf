import { LIMITS } from '../../charts/model/limits.ts';
import { nameKey } from '../../charts/model/names.ts';
import { stem } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';
import { Mistake } from '../text/mistake.ts';
import { spanOf, type Range, type Sentence } from '../text/sentences.ts';
import type { Template, Vocabulary } from './vocabulary.ts';

/**
 * One way to read the words up to `end`. Any word may be a name or a verb, so a phrase often has several;
 * the cost counts what had to be guessed, and the cheapest reading of the whole sentence wins.
 */
export interface Reading<Value> {
  end: number;
  cost: number;
  value: Value;
}

export interface Reader<Value> {
  (input: Input, at: number): readonly Reading<Value>[];
  /** The stems of the only words that it can start with, if that is known. */
  starts?: readonly string[];
}

/** What a reader looks for at a place. */
export type Wanted =
  | { keyword: Keyword }
  | { accepts: (found: Token) => unknown }
  | { shape: Template['shape'] }
  | { sort: 'nouns' | 'adjectives' | 'parts' | 'names' | 'verbs' };

// The readers below count through arrays: most of a file is read before they are optimised, when iterators are slow.

const NONE: readonly never[] = [];

/** Readers that call each other for one level of an author's nesting. */
const READERS_PER_LEVEL = 4;

export interface Manner {
  /** It does not gather what is `expected`. */
  isQuick?: boolean;
  /** It guesses no word: each must be the language's or the program's. */
  isClosed?: boolean;
  /** Of two forms that read the same words equally well, it takes the later. So a rival reading is found. */
  takesLater?: boolean;
}

export class Input {
  readonly sentence: Sentence;
  readonly tokens: Token[];
  readonly vocabulary: Vocabulary;
  readonly isQuick: boolean;
  readonly isClosed: boolean;
  readonly takesLater: boolean;
  /** Whether two forms have read the same words equally well. */
  hasTie = false;
  /** How far any reading got, and the keywords that would have let it go on. */
  furthest = 0;
  expected = new Set<string>();
  /** Whether another reading came close, so that more vocabulary could change the result. */
  guessed = false;
  /** Set by completion, to learn what could be written next. */
  wants?: (at: number, wanted: Wanted) => void;
  private readonly lastPlaces = new Map<string, number>();
  private depth = 0;
  private readonly memory: (readonly Reading<unknown>[] | undefined)[][] = [];

  constructor(
    sentence: Sentence,
    vocabulary: Vocabulary,
    { isQuick = false, isClosed = false, takesLater = false }: Manner = {},
  ) {
    this.isClosed = isClosed;
    this.takesLater = takesLater;
    this.isQuick = isQuick;
    this.sentence = sentence;
    this.tokens = sentence.tokens;
    this.vocabulary = vocabulary;
    this.tokens.forEach(({ stem: each }, at) => this.lastPlaces.set(each, at));
  }

  /** Whether a word with one of these stems comes at a place or after it. */
  hasAhead(stems: readonly string[], at: number): boolean {
    for (let index = 0; index < stems.length; index++)
      if ((this.lastPlaces.get(stems[index]) ?? -1) >= at) return true;
    return false;
  }

  reached(at: number, expected?: string): void {
    if (this.isQuick) return;
    if (at > this.furthest) [this.furthest, this.expected] = [at, new Set()];
    if (at === this.furthest && expected) this.expected.add(expected);
  }

  remembered<Value>(id: number, at: number, reader: Reader<Value>): readonly Reading<Value>[] {
    const row = (this.memory[id] ??= []);
    if (!row[at]) {
      if (++this.depth > LIMITS.nesting * READERS_PER_LEVEL) throw tooDeep(this.sentence, at);
      row[at] = reader(this, at);
      this.depth--;
    }
    // Each id belongs to one reader, so its row holds that reader's values.
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    return row[at] as readonly Reading<Value>[];
  }
}

export function tooDeep(sentence: Sentence, at: number): Mistake {
  const message = `This sentence nests more than ${LIMITS.nesting} levels deep. Name its parts in definitions.`;
  return new Mistake('limit', spanOf(sentence, [at, at + 1]), message);
}

/** Keeps the cheapest reading for each end; of equals, the one offered first, unless `ties` takes the later. */
export function keep<Value>(best: Reading<Value>[], reading: Reading<Value>, ties?: Input): void {
  let index = best.length - 1;
  while (index >= 0 && best[index].end !== reading.end) index--;
  if (index < 0) best.push(reading);
  else if (reading.cost < best[index].cost - 1e-9) best[index] = reading;
  else if (ties && reading.cost < best[index].cost + 1e-9) {
    ties.hasTie = true;
    if (ties.takesLater) best[index] = reading;
  }
}

let nextRuleId = 0;

/** A reader whose forms are built on first use, so that rules can name each other, and tried once a place. */
export function rule<Value>(build: () => Reader<NoInfer<Value>>[]): Reader<Value> {
  const id = nextRuleId++;
  let forms: Reader<Value> | undefined;
  return (input, at) => input.remembered(id, at, (forms ??= oneOf(...build())));
}

export function oneOf<Value>(...readers: Reader<Value>[]): Reader<Value> {
  const open = readers.filter(({ starts }) => !starts);
  const byStart = new Map<string, Reader<Value>[]>();
  for (const start of readers.flatMap(({ starts }) => starts ?? [])) {
    if (!byStart.has(start))
      byStart.set(
        start,
        readers.filter(({ starts }) => starts?.includes(start) ?? true),
      );
  }
  const reader: Reader<Value> = (input, at) => {
    let best: Reading<Value>[] | undefined;
    const possible = input.isQuick ? (byStart.get(input.tokens[at]?.stem) ?? open) : readers;
    for (let index = 0; index < possible.length; index++) {
      const readings = possible[index](input, at);
      for (let each = 0; each < readings.length; each++) keep((best ??= []), readings[each], input);
    }
    return best ?? NONE;
  };
  reader.starts = open.length === 0 ? [...byStart.keys()] : undefined;
  return reader;
}

export function optional<Value>(reader: Reader<Value>): Reader<Value | undefined> {
  return oneOf<Value | undefined>(reader, (_, at) => [{ end: at, cost: 0, value: undefined }]);
}

/** Reads `first`, then as many steps as follow; `next` gives the reader of the value so far, one step longer. */
export function extended<Value>(
  first: Reader<Value>,
  next: (value: Value, start: number) => Reader<Value> | undefined,
): Reader<Value> {
  return (input, at) => {
    const readings = first(input, at);
    if (readings.length === 0) return NONE;
    const pending = [...readings];
    const done: Reading<Value>[] = [];
    while (pending.length > 0) {
      const [reading] = pending.sort((one, other) => one.end - other.end).splice(0, 1);
      done.push(reading);
      for (const step of next(reading.value, at)?.(input, reading.end) ?? NONE) {
        keep(pending, { end: step.end, cost: step.cost + reading.cost, value: step.value });
      }
    }
    return done.reverse();
  };
}

export function mapped<From, To>(
  reader: Reader<From>,
  build: (value: From, range: Range) => To | undefined,
  cost = 0,
): Reader<To> {
  const result: Reader<To> = (input, at) => {
    const readings = reader(input, at);
    if (readings.length === 0) return NONE;
    const built: Reading<To>[] = [];
    for (let index = 0; index < readings.length; index++) {
      const reading = readings[index];
      const value = build(reading.value, [at, reading.end]);
      if (value !== undefined) built.push({ end: reading.end, cost: reading.cost + cost, value });
    }
    return built;
  };
  result.starts = reader.starts;
  return result;
}

export function costing<Value>(cost: number, reader: Reader<Value>): Reader<Value> {
  return mapped(reader, (value) => value, cost);
}

export function repeated<Item>(item: Reader<Item>, stepCost = 0): Reader<Item[]> {
  return extended(
    mapped(item, (first) => [first]),
    (items) => mapped(item, (last) => [...items, last], stepCost),
  );
}

/** One item or more, with a joint between each two. */
export function listOf<Item>(item: Reader<Item>, joint: Reader<unknown>, stepCost = 0): Reader<Item[]> {
  const further = form`${joint} ${item}`(([, next]) => next, stepCost);
  return extended(
    mapped(item, (first) => [first]),
    (sofar) => mapped(further, (next) => [...sofar, next]),
  );
}

/** Reads one token. */
export function token<Value>(read: (found: Token) => Value | undefined): Reader<Value> {
  return (input, at) => {
    input.wants?.(at, { accepts: read });
    const value = at < input.tokens.length ? read(input.tokens[at]) : undefined;
    if (value === undefined) return NONE;
    input.reached(at + 1);
    return [{ end: at + 1, cost: 0, value }];
  };
}

/** Every keyword of every form, for suggestions. */
export const KEYWORDS = new Set<string>();

export interface Keyword {
  words: string[];
  stems: string[];
  /** The stems of all that it matches. */
  starts: string[];
  optional: boolean;
  /** The keyword after it in its form, unless a hole comes first. */
  next?: Keyword;
}

type Values<Readers> = {
  [Index in keyof Readers]: Readers[Index] extends Reader<infer Value> ? Value : never;
};

/** Builds a value from what the holes of a form read. Giving `undefined` rejects the reading. */
export type Form<Holes> = <Value>(
  build: (holes: Holes, range: Range) => Value | undefined,
  cost?: number,
) => Reader<Value>;

/**
 * A wording with holes: form`a leap of ${number} by ${number}`. Among its keywords `a|an` is either word,
 * `[the]` may be left out, and `change~` is any form of that verb.
 */
export function form<Readers extends Reader<unknown>[]>(
  wording: readonly string[],
  ...holes: Readers
): Form<Values<Readers>> {
  const steps = wording.flatMap((text, index) => [
    ...linked(text.split(/\s+/).filter(Boolean).map(keyword)),
    ...holes.slice(index, index + 1),
  ]);
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return (build, cost) => mapped(sequence(steps) as Reader<Values<Readers>>, build, cost);
}

/** Reads any of the wordings, and gives the value beside it. */
export function wordings<const Value>(table: Record<string, Value>): Reader<Value> {
  return oneOf(...Object.entries(table).map(([wording, value]) => form([wording])(() => value)));
}

function keyword(written: string): Keyword {
  const words = written.replace(/[[\]]/g, '').split('|');
  for (const word of words) KEYWORDS.add(word.replace('~', ''));
  const stems = words.filter((word) => word.endsWith('~')).map((word) => stem(word.slice(0, -1)));
  return { words, stems, starts: words.map(stemOfKeyword), optional: written.startsWith('[') };
}

function stemOfKeyword(word: string): string {
  return /^\p{L}/u.test(word) ? stem(nameKey(word.replace('~', ''))) : word;
}

function linked(keywords: Keyword[]): Keyword[] {
  keywords.forEach((each, index) => (each.next = keywords[index + 1]));
  return keywords;
}

function matches(input: Input, at: number, wanted: Keyword): boolean {
  const { words, stems } = wanted;
  input.wants?.(at, { keyword: wanted });
  const found = input.tokens[at];
  const matched = found !== undefined && (words.includes(found.word) || stems.includes(found.stem));
  if (matched) input.reached(at + 1);
  else if (!input.isQuick && at >= input.furthest) input.reached(at, words[0].replace('~', ''));
  return matched;
}

function sequence(steps: (Keyword | Reader<unknown>)[]): Reader<unknown[]> {
  const [first] = steps;
  const needed = steps
    .slice(1)
    .flatMap((step) => (typeof step === 'function' || step.optional ? [] : [step.starts]));
  const reader: Reader<unknown[]> = (input, at) => {
    if (typeof first === 'object' && !first.optional && !matches(input, at, first)) return NONE;
    if (input.isQuick)
      for (let index = 0; index < needed.length; index++) if (!input.hasAhead(needed[index], at)) return NONE;
    const opening = typeof first === 'function' ? first(input, at) : undefined;
    if (opening?.length === 0) return NONE;
    let frontier: Reading<unknown[]>[] = [{ end: at, cost: 0, value: [] }];
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      const next: Reading<unknown[]>[] = [];
      for (let place = 0; place < frontier.length; place++) {
        const sofar = frontier[place];
        if (typeof step === 'function') {
          const readings = (index === 0 && opening) || step(input, sofar.end);
          for (let each = 0; each < readings.length; each++) {
            const { end, cost, value } = readings[each];
            keep(next, { end, cost: sofar.cost + cost, value: [...sofar.value, value] });
          }
        } else {
          if (matches(input, sofar.end, step))
            keep(next, { end: sofar.end + 1, cost: sofar.cost, value: sofar.value });
          if (step.optional) keep(next, sofar);
        }
      }
      if (next.length === 0) return NONE;
      // Longer readings go first, so that a tie gives a trailing phrase to the nearest noun.
      frontier = next.length > 1 ? next.sort((one, other) => other.end - one.end) : next;
    }
    return frontier;
  };
  // It starts with one of its optional keywords, or else with the first step that it must take.
  const leading = steps.slice(0, steps.findIndex((step) => typeof step === 'function' || !step.optional) + 1);
  const starts = leading.map((step) => step.starts);
  reader.starts =
    starts.length > 0 && !starts.includes(undefined) ? starts.flatMap((each) => each ?? []) : undefined;
  return reader;
}

/** Reads the rest of a sentence quickly or, failing that, with care, for `refuse` to say where it gave out. */
export function readOrRefuse<Value>(
  reader: Reader<Value>,
  quick: Input,
  from: number,
  refuse: (input: Input) => Error,
): Value {
  const found = readAll(reader, quick, from);
  if (found !== undefined) return found;
  const input = new Input(quick.sentence, quick.vocabulary, { isClosed: quick.isClosed });
  input.reached(from);
  readAll(reader, input, from);
  throw refuse(input);
}

/** The cheapest reading that takes in the rest of the sentence. */
export function readAll<Value>(reader: Reader<Value>, input: Input, from = 0): Value | undefined {
  return reader(input, from).find(({ end }) => end === input.tokens.length)?.value;
}

/** What a reader makes of a sentence and, if the order of its forms decided that, the rival too. */
export function withRival<Value>(
  read: (input: Input) => Value,
  sentence: Sentence,
  vocabulary: Vocabulary,
  isClosed = false,
): Value[] {
  const input = new Input(sentence, vocabulary, { isQuick: true, isClosed });
  const found = read(input);
  if (!input.hasTie || found === undefined) return [found];
  const rival = read(new Input(sentence, vocabulary, { isQuick: true, isClosed, takesLater: true }));
  return JSON.stringify(rival) === JSON.stringify(found) ? [found] : [found, rival];
}
