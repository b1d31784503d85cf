import type { Chart } from '../model/chart.ts';
import { isOffer, type Analysis, type Footprint } from './footprint.ts';
import { CHANCE, HISTORY } from '../model/meanings.ts';
import { boundedSends, mayFault } from './may-fault.ts';
import { isStep, mayMatch } from '../model/messages.ts';
import { PIECE_KIND, TURN } from '../model/model.ts';
import { append } from '../model/names.ts';
import { DRAW, PASS_TURN, START, WIN, type Message } from '../model/query.ts';
import { arrowsOf, elementsOf } from '../model/walk.ts';
import { isTimed } from '../model/watching.ts';

/** The part of a program that a trial of legality has to run. */
export interface Slice {
  charts: Set<Chart>;
  /** Those among them that can refuse a move or hold it up. The others only bear on these. */
  seeds: Set<Chart>;
  /** The sends that matter. A copy may stop once none is ahead of it. */
  sends: Set<Message>;
  reads: Set<string>;
  /** The verbs whose host methods write something that matters. */
  hosted: Set<string>;
}

export interface Slices {
  trial: Slice;
  question: Slice;
  /** For a rule that asks how a move would end: every rule, where there is one that does. */
  foresight: Slice;
}

/** Whether a chart can refuse a move, or hold it up, on purpose. */
export function guards({ chart, forbids }: Footprint): boolean {
  const isGuard = elementsOf(chart).some(
    (element) =>
      (element.kind === 'condition' && element.temperature === 'hot') ||
      arrowsOf(element).some(
        ({ mode, temperature }) => mode === 'owed' || (mode === 'monitored' && temperature === 'hot'),
      ),
  );
  return !chart.watch && (isGuard || forbids.length > 0);
}

export function onlyDeclaresResults(footprint: Footprint): boolean {
  const { chart, sends } = footprint;
  return (
    chart.kind === 'universal' &&
    sends.length > 0 &&
    sends.every(({ verb }) => verb === WIN || verb === DRAW) &&
    !guards(footprint)
  );
}

/** A rule that only sets the game up is over before any move. */
export function actsInMoves({ chart, monitors, forbids }: Footprint): boolean {
  const isOfStart = monitors.length === 1 && monitors[0].verb === START && forbids.length === 0;
  const lingers = elementsOf(chart).some(
    (element) => isTimed(element) || arrowsOf(element).some(({ eventually }) => eventually),
  );
  return !isOffer(chart) && (!isOfStart || lingers);
}

/**
 * `trial` decides whether a move commits. `question` does so for a rule that asks, and would recurse for ever with a rule
 * such as checkmate in it. They are one object where they are the same. With `whole`, each keeps all that it may.
 */
export function trialSlices(analysis: Analysis, whole = false): Slices {
  const acting = analysis.footprints.filter(actsInMoves);
  const faulty = mayFault(analysis, acting);
  const sliceOf = (among: Footprint[], isSeed: (footprint: Footprint) => boolean): Slice => {
    const least = closure(analysis, among, isSeed, faulty);
    return whole ? { ...closure(analysis, among, isSeed, among), hosted: least.hosted } : least;
  };
  const trial = sliceOf(acting, () => true);
  const foresees = analysis.footprints.some(({ asks }) => asks.some((ask) => ask.foresees));
  const foresight = foresees ? wholeSlice(analysis, acting) : trial;
  const isQuiet = ({ asks }: Footprint): boolean => asks.length === 0;
  if (acting.every((each) => isQuiet(each) || guards(each) || !trial.charts.has(each.chart)))
    return { trial, question: trial, foresight };
  const answering = acting.filter((each) => isQuiet(each) || guards(each));
  return { trial, question: sliceOf(answering, () => true), foresight };
}

/** Some charts with all that they send, and no host method. */
export function wholeSlice({ specification }: Analysis, footprints: Footprint[]): Slice {
  const charts = new Set(footprints.map(({ chart }) => chart));
  return {
    charts,
    seeds: charts,
    sends: new Set(footprints.flatMap(({ sends }) => sends)),
    reads: new Set([HISTORY, ...specification.model.properties.map(({ id }) => id)]),
    hosted: new Set(),
  };
}

/** The rules that refuse a move on purpose or by a stated bound, and all that can affect those. */
export function guardingSlice(analysis: Analysis): Slice {
  const acting = analysis.footprints.filter(actsInMoves);
  return closure(analysis, acting, () => true, []);
}

/** Of the charts `among`, keeps the seeds that guard or are `faulty`, and all that can affect those. */
function closure(
  analysis: Analysis,
  among: Footprint[],
  isSeed: (footprint: Footprint) => boolean,
  faulty: Footprint[],
): Slice {
  const { footprints, sent, specification, impliedBy, writtenBy } = analysis;
  const { model } = specification;
  const slice: Slice = {
    charts: new Set(),
    seeds: new Set(),
    sends: new Set(),
    reads: new Set(),
    hosted: new Set(),
  };
  const candidates = new Set(among);
  const owedVerbs = new Set(footprints.flatMap(({ owes }) => owes.map(({ verb }) => verb)));
  const carried = new Set(model.properties.flatMap((each) => (each.carried ? each.id : [])));
  const writers = new Map<string, [Footprint, Message][]>();
  for (const footprint of among) {
    for (const message of footprint.sends) {
      const ids = footprint.writes.has(CHANCE) ? [...footprint.writes] : writtenBy(message);
      for (const id of ids) append(writers, id, [footprint, message]);
    }
  }
  const queue: Footprint[] = [];
  const needed: string[] = [];
  const keep = (footprint: Footprint, messages: Message[] = []): void => {
    if (!candidates.has(footprint)) return;
    for (const message of messages) {
      if (!slice.sends.has(message)) needed.push(...dependsOn(analysis, message, carried));
      slice.sends.add(message);
    }
    if (!slice.charts.has(footprint.chart)) queue.push(footprint);
    slice.charts.add(footprint.chart);
  };
  const senders = (pattern: Message) =>
    sent.near(pattern).filter(({ message, owner }) => !isOffer(owner.chart) && mayMatch(message, pattern));
  /** A test on the move itself is made before anything in the move has been written. */
  const comesFirst = (patterns: Message[]): boolean =>
    patterns.every((pattern) => !owedVerbs.has(pattern.verb) && senders(pattern).length === 0);
  const isSettled = ({ chart, forbids }: Footprint): boolean =>
    chart.kind === 'prohibition' && comesFirst(forbids);

  const bounded = boundedSends(analysis);
  for (const footprint of faulty.filter(isSeed)) keep(footprint, footprint.sends);
  for (const footprint of among.filter(isSeed)) {
    const sends = bounded(footprint);
    if (sends.length > 0 || (guards(footprint) && !isSettled(footprint))) keep(footprint, sends);
  }
  slice.seeds = new Set(slice.charts);
  for (const { chart, sends, reads } of footprints)
    if (isOffer(chart) && owedVerbs.has(sends[0].verb)) needed.push(...reads);
  // A listed move stops at the first pause after a draw, so a trial must make every draw that play does.
  if (owedVerbs.size > 0 && writers.has(CHANCE)) needed.push(CHANCE);

  const follow = (footprint: Footprint, asks: boolean): void => {
    const { chart, triggers, monitors, forbids, sends } = footprint;
    const isFirst = chart.kind === 'universal' && !asks && comesFirst(triggers);
    needed.push(...(isFirst ? footprint.laterReads : footprint.reads));
    if (goesOnAfterTurn(chart)) needed.push(TURN);
    // Its own sends count too: another chart's equal request can take its turn, or come out of turn.
    const shared = sends.filter(({ verb }) => verb !== PASS_TURN);
    for (const pattern of [...monitors, ...forbids, ...shared]) {
      if (pattern.property !== undefined && !shared.includes(pattern)) needed.push(pattern.property);
      for (const { owner, message } of senders(pattern)) {
        if (owner === footprint && shared.includes(pattern)) continue;
        const isCause = (each: Message): boolean =>
          each === message || impliedBy(each).some(({ span }) => span === message.span);
        keep(owner, owner.sends.filter(isCause));
      }
    }
    if (chart.kind === 'exception') keep(footprint, sends);
  };
  let asks = false;
  for (let next = 0; next < queue.length || needed.length > 0;) {
    const id = needed.pop();
    if (id !== undefined) {
      if (!slice.reads.has(id))
        for (const [footprint, message] of writers.get(id) ?? []) keep(footprint, [message]);
      slice.reads.add(id);
    } else if (!asks && queue[next].asks.length > 0 && !isSettled(queue[next])) {
      // The answer is a trial in the middle of this one, for which even a test on a move comes after some writes.
      [asks, next] = [true, 0];
      const asked = new Set(footprints.flatMap((each) => each.asks.map(({ verb }) => verb)));
      for (const { chart, reads, sends } of footprints)
        if (
          chart.kind === 'offer' ||
          chart.kind === 'prohibition' ||
          (isOffer(chart) && asked.has(sends[0].verb))
        )
          needed.push(...reads);
    } else {
      const footprint = queue[next++];
      if (!isSettled(footprint)) follow(footprint, asks);
    }
  }
  for (const { verb, writes } of model.hosted)
    if (writes.some((id) => slice.reads.has(id))) slice.hosted.add(verb);
  return slice;
}

/** What the effect of a message reads, beside its arguments. */
function dependsOn({ meanings }: Analysis, message: Message, carried: ReadonlySet<string>): string[] {
  const { verb, property = '' } = message;
  return [
    ...(isStep(message) ? [property] : []),
    ...(carried.has(property) ? [PIECE_KIND] : []),
    ...(meanings.verb(verb)?.reads ?? []),
  ];
}

/** Whether a chart does more once the turn has passed, when it matters to whom. */
function goesOnAfterTurn(chart: Chart): boolean {
  const passes = elementsOf(chart).map((element) =>
    arrowsOf(element).some(({ mode, message }) => mode === 'executed' && message.verb === PASS_TURN),
  );
  return passes.includes(true) && passes.indexOf(true) < passes.lastIndexOf(false);
}
