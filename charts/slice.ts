import type { Chart } from './chart.ts';
import { cycles } from './cycles.ts';
import { diagnostic, type Diagnostic } from './diagnostic.ts';
import { CHANCE, HISTORY, isOffer, loopsAmong, type Analysis, type Footprint } from './footprint.ts';
import { impliedBy, mayMatch, mayUnify, writtenBy } from './messages.ts';
import { append, listed } from './names.ts';
import { argument, DRAW, MOVE, PASS_TURN, WIN, type Message } from './query.ts';
import { arrowsOf, elementsOf } from './walk.ts';

/** The part of a program that a trial of legality has to run. */
export interface Slice {
  charts: Set<Chart>;
  /** The sends that matter. A copy may stop once none is ahead of it. */
  sends: Set<Message>;
  reads: Set<string>;
}

/** Whether a chart can refuse a move, or hold it up, on purpose. */
function guards({ chart, forbids }: Footprint): boolean {
  const isGuard = elementsOf(chart).some(
    (element) =>
      (element.kind === 'condition' && element.temperature === 'hot') ||
      arrowsOf(element).some(
        ({ mode, temperature }) => mode === 'owed' || (mode === 'monitored' && temperature === 'hot'),
      ),
  );
  return isGuard || forbids.length > 0;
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

/** Whether a chart could end a superstep in a fault: by looping, calling a host, or waiting on another that waits on it. */
function mayFault(
  footprint: Footprint,
  { sent, specification }: Analysis,
  ranged: ReadonlySet<string>,
): boolean {
  const ordered = ({ sends }: Footprint): Message[] => sends.filter(({ verb }) => verb !== PASS_TURN);
  const isEntangled = (message: Message): boolean =>
    sent
      .near(message)
      .some(
        ({ owner, message: other }) =>
          owner !== footprint && ordered(owner).length > 1 && mayUnify(message, other),
      );
  const isDelicate = (message: Message): boolean =>
    specification.model.hosted.some(({ verb }) => verb === message.verb) ||
    (message.property !== undefined && ranged.has(message.property)) ||
    (message.verb === MOVE && argument(message, 'to')?.kind !== 'variable') ||
    message.args.some(({ term }) => term.kind === 'arithmetic' || term.kind === 'quantity');
  return (
    elementsOf(footprint.chart).some(({ kind }) => kind === 'while' || kind === 'repeat') ||
    footprint.sends.some(isDelicate) ||
    (ordered(footprint).length > 1 && ordered(footprint).some(isEntangled))
  );
}

/** Keeps each chart that can refuse a move or fail, and all that can affect those. With `whole`, keeps all that it may. */
export function trialSlice(analysis: Analysis, whole = false): Slice {
  const { footprints, sent, specification } = analysis;
  const slice: Slice = { charts: new Set(), sends: new Set(), reads: new Set() };
  const owedVerbs = new Set(footprints.flatMap(({ owes }) => owes.map(({ verb }) => verb)));
  const acting = footprints.filter((each) => !isOffer(each.chart) && !onlyDeclaresResults(each));
  const writers = new Map<string, [Footprint, Message][]>();
  for (const footprint of acting) {
    for (const message of footprint.sends) {
      const ids = footprint.writes.has(CHANCE)
        ? [...footprint.writes]
        : writtenBy(message, specification.model);
      for (const id of ids) append(writers, id, [footprint, message]);
    }
  }
  const queue: Footprint[] = [];
  const keep = (footprint: Footprint, ...messages: Message[]): void => {
    if (isOffer(footprint.chart) || onlyDeclaresResults(footprint)) return;
    for (const message of messages) slice.sends.add(message);
    if (!slice.charts.has(footprint.chart)) queue.push(footprint);
    slice.charts.add(footprint.chart);
  };
  const need = (ids: Iterable<string>): void => {
    for (const id of ids) {
      if (!slice.reads.has(id))
        for (const [footprint, message] of writers.get(id) ?? []) keep(footprint, message);
      slice.reads.add(id);
    }
  };
  const senders = (pattern: Message) =>
    sent.near(pattern).filter(({ message, owner }) => !isOffer(owner.chart) && mayMatch(message, pattern));
  /** A test on the move itself is made before anything in the move has been written. */
  const comesFirst = (patterns: Message[]): boolean =>
    patterns.every((pattern) => !owedVerbs.has(pattern.verb) && senders(pattern).length === 0);

  const ranged = new Set(specification.model.properties.flatMap(({ id, range }) => (range ? id : [])));
  const looping = new Set(loopsAmong(analysis, acting).flat());
  for (const footprint of acting) {
    const isRisky =
      footprint.asks.length === 0 &&
      (whole || looping.has(footprint) || mayFault(footprint, analysis, ranged));
    const isSettled = footprint.chart.kind === 'prohibition' && comesFirst(footprint.forbids);
    if (isRisky) keep(footprint, ...footprint.sends);
    else if (guards(footprint) && !isSettled) keep(footprint);
  }
  for (const { chart, sends, reads } of footprints)
    if (isOffer(chart) && owedVerbs.has(sends[0].verb)) need(reads);
  for (const footprint of queue) {
    if (footprint.chart.kind === 'prohibition' && comesFirst(footprint.forbids)) continue;
    need(
      footprint.chart.kind === 'universal' && comesFirst(footprint.triggers)
        ? footprint.laterReads
        : footprint.reads,
    );
    if (footprint.asks.length > 0)
      for (const other of footprints) if (!onlyDeclaresResults(other)) need(other.reads);
    if (footprint.reads.has(HISTORY)) slice.reads.add(HISTORY);
    // Its own sends count too: another chart's equal request can take its turn, or come out of turn.
    const shared = footprint.sends.filter(({ verb }) => verb !== PASS_TURN);
    for (const pattern of [...footprint.monitors, ...footprint.forbids, ...shared]) {
      for (const { owner, message } of senders(pattern)) {
        if (owner === footprint && shared.includes(pattern)) continue;
        const causes = owner.sends.filter(
          (each) =>
            each === message ||
            impliedBy(each, specification.model).some(({ span }) => span === message.span),
        );
        keep(owner, ...causes);
      }
    }
    if (footprint.chart.kind === 'exception') keep(footprint, ...footprint.sends);
  }
  return slice;
}

/** Legality that is asked for while it is being worked out would never be settled. */
export function circularLegality(analysis: Analysis): Diagnostic[] {
  const { footprints } = analysis;
  if (!footprints.some(({ asks }) => asks.length > 0)) return [];
  const slice = trialSlice(analysis);
  const offers = footprints.filter(({ chart }) => chart.kind === 'offer');
  const verbs = [...new Set(offers.map(({ sends }) => sends[0].verb))];
  const askers = new Map<string, Footprint[]>();
  for (const verb of verbs) {
    const involved = new Set(offers.filter(({ sends }) => sends[0].verb === verb));
    for (const each of footprints)
      if (each.forbids.some((message) => message.verb === verb)) involved.add(each);
    for (const footprint of involved) {
      const resumed = [...footprint.sends, ...footprint.implied, ...footprint.owes].flatMap((message) =>
        analysis.monitored.near(message).filter((entry) => mayMatch(message, entry.message)),
      );
      for (const { owner } of resumed) if (slice.charts.has(owner.chart)) involved.add(owner);
    }
    askers.set(
      verb,
      [...involved].filter(({ asks }) => asks.length > 0),
    );
  }
  const asked = ({ asks }: Footprint): string[] =>
    asks.flatMap(({ verb, except }) => (verb ? [verb] : verbs.filter((each) => each !== except)));
  return cycles(verbs, (verb) => askers.get(verb)?.flatMap(asked) ?? []).map((group) => {
    const rules = [...new Set(group.flatMap((verb) => askers.get(verb) ?? []))].filter((each) =>
      asked(each).some((verb) => group.includes(verb)),
    );
    const names = rules.map(({ chart }) => chart.name);
    const message =
      `Whether a player ${listed(
        group.map((verb) => `"${verb}"`),
        'or',
      )} legally depends on itself, through ${listed(names)}. ` +
      'Test the board with a definition instead of asking what the player can do.';
    return diagnostic('circular', rules[0].chart.span, message, { rules: names });
  });
}
