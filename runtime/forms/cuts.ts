import type { Chart, Element, MessageElement } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import {
  argument,
  PASS_TURN,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';

// A cut's phase says when the scheduler looks at a copy there. The later ones are taken in this order.

/** It has a message to send. */
export const ACTIVE = 1;
/** Only an event or the clock moves it. */
export const PARKED = 2;
export const AFTER_TRIGGERED = 3;
export const OWED = 4;
export const IN_THE_END = 5;
export const TURN_TO = 6;
export const TURN_ON = 7;
export const LAST = 8;

/** The intermediate form of a chart: eager work between the places where a copy waits. */
export type Operation =
  | { kind: 'wait'; cut: Cut }
  /** `element` is the index in the chart of the test as written. */
  | {
      kind: 'test';
      binds: Variable[];
      where: Formula;
      body: Operation[];
      otherwise: Operation[];
      element?: number;
    }
  | { kind: 'require'; where: Formula; site: number }
  /** Notes in the trace that the chart is broken. With `closes`, the copy is then done. */
  | { kind: 'breach'; closes: boolean }
  | { kind: 'assign'; variable: Variable; value: Term }
  | Loop
  /** Opens a copy that runs the body: one, or one for each match. */
  | { kind: 'fork'; each?: { variable: Variable; where: Formula }; body: Operation[] };

/** Runs while `where` holds or, given `each`, once for each match of it, which `list` keeps. */
export interface Loop {
  kind: 'loop';
  where: Formula;
  each?: { variable: Variable; list: Variable };
  body: Operation[];
  site: number;
}

/** What is left to do: the rest of a block, and then either a loop's next turn or the rest outside. */
export interface Rest {
  operations: Operation[];
  from: number;
  loop?: Loop;
  outer?: Rest;
}

/** A place where a live copy waits. */
export interface Cut {
  id: number;
  chart: LoweredChart;
  phase: number;
  /** The element just below it. There is none at the wait for the end of a superstep. */
  element?: Element;
  span: Span;
  site: number;
  /** The messages that are enabled here. With `done`, a bit for each, all of them are needed; otherwise any one. */
  arrows: MessageElement[];
  done?: Variable;
  /** A state that ends the wait. */
  until?: Formula;
  /** What it waits for must come in the end. */
  isAwaited?: boolean;
  /** A request that is replaced. */
  replaces?: Message;
  seconds?: Term;
  /** Where a message leads, and where the clock or the end of the superstep does. */
  next: Rest;
  late?: Rest;
  /** Loops around it that an event would end, outermost first. */
  breakers: { message: Message; next: Rest }[];
  /** What it forbids: always, or while `flag` is set. */
  forbids: { message: Message; flag?: Variable; site: number }[];
  /** The chart's own messages that would be out of turn here. */
  outOfTurn: MessageElement[];
  /** The variables that are bound on every path to it. */
  scope: Variable[];
  /** The elements that a copy here has yet to pass, or may pass again. */
  ahead: Element[];
}

export interface LoweredChart {
  index: number;
  chart: Chart;
  /** Where copies begin. No copy ever stands here, unless its messages may come in any order. */
  opening: Cut;
  /** Tests before the first message. */
  leading: { binds: Variable[]; where: Formula; every: Variable[] };
  cuts: Cut[];
  /** Its copies can outlive a superstep, or hold others back: they are journalled, and listed from `listCell`. */
  lasting: boolean;
  listCell: number;
  /**
   * A lifeline that each copy binds once and for all. Copies are also listed by its object, from the two cells at
   * `lists` plus twice its id and through the two at `links` in their records, so that an event finds only its own.
   */
  key?: { variable: Variable; at: number; lists: number; links: number };
  /** Where in a copy's record each variable is kept. */
  slots: Map<number, { variable: Variable; at: number }>;
  /** Variables that are read after they are bound. */
  needed: Set<number>;
  /** The variables that the author named or introduced, for showing a copy that has ended. */
  shown: Variable[];
  assigned: Variable[];
  /** The variables that hold the matches of a "for each", and those among them whose matches are pieces. */
  lists: Variable[];
  pieceLists: Variable[];
}

/** Something that can refuse an event. */
export interface Site {
  chart: Chart;
  span: Span;
}

/** The cells of a copy's record. The variables follow; in a chart that waits for the clock, its deadline is first. */
export const CUT = 0;
export const AGE = 1;
export const NEXT = 2;
export const PREVIOUS = 3;
export const DEADLINE = 4;
export const FIRST_SLOT = 4;

export function isHot({ arrows }: Cut): boolean {
  return arrows.some(({ temperature }) => temperature === 'hot');
}

/** A blocked message here is no deadlock: it may be sent in a later superstep. */
export function isPatient({ arrows, seconds }: Cut): boolean {
  return seconds !== undefined || arrows.some(({ eventually }) => eventually);
}

/** The cuts at which a copy of the chart can stand. */
export function standingCuts({ cuts, opening }: LoweredChart): Cut[] {
  return opening.done ? cuts : cuts.slice(1);
}

export function phaseOf(arrows: MessageElement[]): number {
  const [{ mode, message }] = arrows;
  if (mode === 'owed') return OWED;
  if (mode === 'executed' && message.verb === PASS_TURN && arrows.length === 1)
    return argument(message, 'to') ? TURN_TO : TURN_ON;
  return arrows.some((arrow) => arrow.mode === 'executed') ? ACTIVE : PARKED;
}

/** Every chart in its intermediate form. Cuts and sites are numbered from 1. */
export interface Lowered {
  charts: LoweredChart[];
  cuts: Cut[];
  sites: Site[];
  /** The cells in a copy's record. */
  recordSize: number;
}
