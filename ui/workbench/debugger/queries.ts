import {
  compile,
  elementsOf,
  type Chart,
  type Game,
  type GameEvent,
  type LiveCopy,
  type Played,
  type PlayInput,
  type Program,
  type Span,
  type Step,
  type Superstep,
  type TraceEntry,
} from '../../../index.ts';
import { gameBefore } from '../chart/game-before.ts';
import type { GameContext } from '../queries.ts';
import type { Act } from '../state.ts';

/** A superstep to look into: what comes from outside, and when. */
export interface Subject {
  /** How many entries of the history come before it. */
  at: number;
  /** The events of an unfinished move that it goes on from. */
  earlier: GameEvent[];
  input: PlayInput;
  choices: number[];
}

export type Line = Pick<TraceEntry, 'text' | 'rule'>;

/** One step of a superstep in full, among the messages of the steps round it. */
export interface Look extends Pick<Superstep, 'events' | 'refusal' | 'choices' | 'length'> {
  index: number;
  /** A superstep has none if its event is refused at once. */
  step: Step | undefined;
  /** The copies that a false test closed in this step. */
  failed: LiveCopy[];
  /** The words of each rule that acts in this step. */
  acts: Act[];
  outline: { index: number; lines: Line[]; more: number }[];
}

export interface Stop {
  rule: string;
  index: number;
}

export interface Summary {
  lines: Line[];
  more: number;
}

export interface Overview {
  start: Summary;
  summaries: Map<number, Summary>;
  copies: LiveCopy[];
  moreCopies: number;
}

export interface Rule {
  name: string;
  sentence: string;
}

export interface Section {
  name: string;
  rules: Rule[];
}

const MOST_LINES = 12;
const STEPS_AROUND = 20;
const MOST_COPIES = 50;
/** `inspect` keeps 500 steps, so windows this far apart overlap. */
const WINDOW = 480;
/** How far ahead a breakpoint is sought step by step. A rule's first message and a refusal are found anywhere. */
const MOST_SEARCHED = 10 * WINDOW;

/** The superstep last inspected, so that stepping through it does not run it again. */
const inspected = new WeakMap<Game, { key: string; after: Played | undefined; superstep: Superstep }>();

function gameFor(game: Game, { at, earlier }: Subject): Game {
  if (at === game.history.length && JSON.stringify(earlier) === JSON.stringify(game.pending)) return game;
  const copy = gameBefore(game, at);
  if (earlier.length > 0) copy.play(earlier);
  return copy;
}

/** A superstep with its steps from `from` on, among which is the step `index`. */
function inspect(game: Game, subject: Subject, index = 0): Superstep & { from: number } {
  const from = index - (index % WINDOW);
  const [key, after] = [JSON.stringify([subject, from]), game.history[subject.at - 1]];
  let known = inspected.get(game);
  if (known?.key !== key || known.after !== after) {
    known = { key, after, superstep: gameFor(game, subject).inspect(subject.input, subject.choices, from) };
    inspected.set(game, known);
  }
  return { ...known.superstep, from };
}

function summary(trace: TraceEntry[]): Summary {
  const lines = trace.slice(0, MOST_LINES).map(({ text, rule }) => ({ text, rule }));
  return { lines, more: trace.length - lines.length };
}

/** An index past the end gives the last step. */
export function look({ game, program }: GameContext, subject: Subject, wanted: number): Look {
  const { steps, from, events, refusal, choices, length, offer } = inspect(game, subject, wanted);
  if (wanted > 0 && wanted >= length) return look({ game, program }, subject, Math.max(0, length - 1));
  const first = Math.max(from, Math.floor(wanted / STEPS_AROUND - 1) * STEPS_AROUND);
  const outline = steps
    .slice(first - from, first - from + 3 * STEPS_AROUND)
    .map(({ happened }, offset) => ({ index: first + offset, ...summary(happened) }));
  if (first === 0 && outline[0]?.lines[0]) outline[0].lines[0].rule ??= offer;
  const step = steps.at(wanted - from);
  const lengths = new Map(program.charts.map((chart) => [chart.name, elementsOf(chart).length]));
  const failed = step?.ended.filter(({ rule, element }) => element !== lengths.get(rule)) ?? [];
  const chartOf = (rule: string | null): Chart[] => program.charts.filter(({ name }) => name === rule);
  const acts = [
    ...(wanted === 0 ? chartOf(offer) : []).flatMap(({ name, main }) =>
      main.map(({ span }) => ({ rule: name, span })),
    ),
    ...(step?.happened.slice(0, 1) ?? []).flatMap((sent) =>
      chartOf(sent.rule).flatMap((chart) =>
        sendersOf(chart, sent, steps[wanted - from - 1]?.copies ?? []).map((span) => ({
          rule: chart.name,
          span,
        })),
      ),
    ),
    ...(step?.blocked ?? []).map(({ by, span }) => ({ rule: by, span })),
    ...failed.map(({ rule, span }) => ({ rule, span })),
    ...(wanted === length - 1 && refusal?.rule && refusal.sentence
      ? [{ rule: refusal.rule, span: refusal.part ?? refusal.sentence }]
      : []),
  ];
  return { events, refusal, choices, length, index: wanted, step, failed, acts, outline };
}

/** The words in a chart that sent a message: of those with its verb, any that a copy stood at just before. */
function sendersOf(chart: Chart, { verb, property }: TraceEntry, copies: LiveCopy[]): Span[] {
  const fitting = elementsOf(chart).flatMap((element, index) =>
    (element.kind === 'unordered' ? element.parts : element.kind === 'message' ? [element] : [])
      .filter(
        ({ mode, message }) => mode === 'executed' && message.verb === verb && message.property === property,
      )
      .map(({ message }) => ({ index, span: message.span })),
  );
  const reached = fitting.filter(({ index }) =>
    copies.some(({ rule, element }) => rule === chart.name && element === index),
  );
  return (reached.length > 0 ? reached : fitting).map(({ span }) => span);
}

/** The step that holds a superstep's `line`th message from the system. */
export function stepOfLine({ game }: GameContext, subject: Subject, line: number): number {
  let count = 0;
  const { steps } = inspect(game, subject);
  return Math.max(
    0,
    steps.findIndex(({ happened }) => (count += sentBy(happened).length) > line),
  );
}

/** The step of the event itself, after those of any unfinished move that it goes on from. -1 if it has none. */
export function firstNewStep({ game }: GameContext, subject: Subject): number {
  const { steps } = inspect(game, subject);
  if (subject.earlier.length === 0) return steps.length > 0 ? 0 : -1;
  let count = 0;
  return steps.findIndex(
    ({ happened }) => (count += happened.length - sentBy(happened).length) > subject.earlier.length,
  );
}

/**
 * The first step from `start` on at which one of these rules acts: it offers the event, sends a message, begins
 * to block one, or refuses the event. A rule that never sends a message also acts when a copy of it closes.
 */
export function nextStop(
  { game, program }: GameContext,
  subject: Subject,
  rules: string[],
  start: number,
): Stop | undefined {
  if (rules.length === 0) return undefined;
  const silent = new Set(
    program.analysis.footprints.flatMap(({ chart, sends }) => (sends.length > 0 ? [] : chart.name)),
  );
  const { length, firsts, refusal, offer } = inspect(game, subject, start);
  const stops: Stop[] = Object.entries(firsts).map(([rule, index]) => ({ rule, index }));
  stops.push(...(refusal?.rules ?? []).map((rule) => ({ rule, index: length - 1 })));
  if (offer !== null) stops.push({ rule: offer, index: 0 });
  const wanted = ({ rule, index }: Stop): boolean => index >= start && rules.includes(rule);
  const [known] = stops.filter(wanted).sort((one, other) => one.index - other.index);
  const end = Math.min(known?.index ?? length, start + MOST_SEARCHED);
  for (let at = start; at < end; at += WINDOW - (at % WINDOW)) {
    const { steps, from } = inspect(game, subject, at);
    const found = steps
      .flatMap(({ happened, blocked, ended }, offset) =>
        [
          ...happened.flatMap(({ rule }) => rule ?? []),
          ...blocked
            .map(({ by }) => by)
            .filter((by) => !steps[offset - 1]?.blocked.some((old) => old.by === by)),
          ...ended.map(({ rule }) => rule).filter((rule) => silent.has(rule)),
        ].map((rule) => ({ rule, index: from + offset })),
      )
      .find(wanted);
    if (found && found.index < end) return found;
  }
  return known;
}

function sentBy(trace: TraceEntry[]): TraceEntry[] {
  return trace.filter(({ rule }) => rule !== null);
}

/** What the system sent at the start and in these entries of the history, and the copies that are waiting now. */
export function overview({ game }: GameContext, entries: number[]): Overview {
  const { copies, history, startTrace } = game;
  return {
    start: summary(sentBy(startTrace)),
    summaries: new Map(entries.map((at) => [at, summary(sentBy(history[at]?.trace ?? []))])),
    copies: copies.slice(0, MOST_COPIES),
    moreCopies: Math.max(0, copies.length - MOST_COPIES),
  };
}

function everyChart({ sources, options, charts }: Program): Program['charts'] {
  return options.without?.length
    ? compile(sources, { ...options, without: [] }).specification.charts
    : charts;
}

/** Every rule by its section, those that are switched off too. */
export function sections({ program }: GameContext): Section[] {
  const byName = new Map<string, Section>();
  for (const { name, section, span } of everyChart(program)) {
    const found = byName.get(section) ?? { name: section, rules: [] };
    found.rules.push({ name, sentence: span.text });
    byName.set(section, found);
  }
  return [...byName.values()];
}
