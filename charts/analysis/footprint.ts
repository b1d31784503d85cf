import type { Chart, Element, Specification } from '../model/chart.ts';
import { effectsOf, type Effects } from './effects.ts';
import { cyclesThroughEvents } from './cycles.ts';
import { CHANCE, HISTORY, type Meanings } from '../model/meanings.ts';
import { answersTo, isBuiltIn, mayMatch, MessageIndex } from '../model/messages.ts';
import { OVER, PIECE_KIND, WINNER, type Aspect, type Model } from '../model/model.ts';
import {
  constant,
  MOVER,
  property,
  type Definition,
  type Message,
  type Term,
  type Variable,
} from '../model/query.ts';
import {
  arrowsOf,
  bindsOf,
  elementsOf,
  introduced,
  messagesOf,
  queriesOf,
  visit,
  type Query,
} from '../model/walk.ts';
import { isTimed, breachOf } from '../model/watching.ts';
import { USER } from '../model/values.ts';

export interface Reading {
  /** Property ids, through every definition that is used. */
  reads: Set<string>;
  /** The questions of legality: a verb, or any verb but `except`. */
  asks: { verb?: string; except?: string; otherwise?: boolean; foresees?: boolean }[];
  /** Whether it multiplies or divides, and so may give a number that is not finite. */
  mayOverflow?: boolean;
}

/** What a chart sends, waits for, forbids, reads and writes. The compiler, the checker and the graph share it. */
export interface Footprint extends Reading {
  chart: Chart;
  /** Executed messages. For an offer, the move that it offers. */
  sends: Message[];
  /** Events that follow from those by themselves. */
  implied: Message[];
  /** The messages that open a copy. */
  triggers: Message[];
  /** Every message that is waited for or listened to, triggers included. */
  monitors: Message[];
  owes: Message[];
  /** What "cannot" forbids and "instead of" replaces. */
  forbids: Message[];
  writes: Set<string>;
  /** The reads that may come after the step in which a copy opens. */
  laterReads: Set<string>;
}

export interface Analysis extends Effects {
  /** One for each chart, in order. */
  footprints: Footprint[];
  /** Every sent and implied message. */
  sent: MessageIndex<Footprint>;
  monitored: MessageIndex<Footprint>;
  forbidden: MessageIndex<Footprint>;
  /** In a program with no offer: the monitored and forbidden messages that no chart sends. */
  inputs: { message: Message; chart: Chart }[];
  /** Whether a rule or a claim compares positions, so that they must be remembered. */
  readsHistory: boolean;
  reading(query: Query): Reading;
}

export function isOffer({ kind }: Chart): boolean {
  return kind === 'offer' || kind === 'action';
}

/** Two positions are the same in what the rules say, or else in every property. */
export function positionAspects(model: Model): Aspect[] {
  if (model.position.length > 0) return model.position;
  return model.properties
    .filter(({ id, setting }) => !setting && id !== WINNER && id !== OVER)
    .map(({ id, owner }) => {
      const found = model.classes.find(({ name }) => name === owner);
      if (found?.lone) return { term: property(constant(found.objects[0]), id) };
      const each: Variable = { kind: 'variable', id: MOVER.id + 1, name: `the ${owner}`, type: owner };
      return { each, term: property(each, id) };
    });
}

function mayOverflow({ operator, right }: Term & { kind: 'arithmetic' }): boolean {
  if (operator === 'plus' || operator === 'minus') return false;
  return operator === 'times' || right.kind !== 'constant' || Math.abs(Number(right.value)) < 1;
}

function reader({
  specification: { model, definitions },
  ownReads,
}: Effects): (query: Query, into?: Reading) => Reading {
  const byId = new Map(definitions.map((definition) => [definition.id, definition]));
  const known = new Map<Definition | typeof HISTORY, Reading>();
  const include = (into: Reading, key: Definition | typeof HISTORY, queries: () => Query[]): void => {
    let found = known.get(key);
    if (!found) {
      known.set(key, (found = { reads: new Set(), asks: [] }));
      for (const query of queries()) read(query, found);
    }
    if (found === into) return;
    into.mayOverflow ||= found.mayOverflow;
    for (const id of found.reads) into.reads.add(id);
    into.asks.push(...found.asks.filter((ask) => !into.asks.includes(ask)));
  };
  const read = (query: Query, into: Reading = { reads: new Set(), asks: [] }): Reading => {
    visit(query, (part) => {
      const own = ownReads(part);
      for (const id of own) into.reads.add(id);
      if (part.kind === 'legal') {
        const { move, except, otherwise, after } = part;
        into.asks.push({ verb: move?.verb, except, otherwise, foresees: after !== undefined });
      }
      if (part.kind === 'arithmetic' && mayOverflow(part)) into.mayOverflow = true;
      if (introduced(part).some(({ piece }) => piece)) into.reads.add(PIECE_KIND);
      if (own.includes(HISTORY)) include(into, HISTORY, () => positionAspects(model).map(({ term }) => term));
      const definition = 'definition' in part ? byId.get(part.definition) : undefined;
      if (definition)
        include(into, definition, () =>
          definition.cases.flatMap(({ where, value }) => (value ? [where, value] : [where])),
        );
    });
    return into;
  };
  return read;
}

function waits(element: Element): boolean {
  return !['condition', 'if', 'assign'].includes(element.kind) || isTimed(element);
}

function footprintOf(
  chart: Chart,
  { specification: { model }, writtenBy, impliedBy }: Effects,
  read: ReturnType<typeof reader>,
): Footprint {
  const elements = elementsOf(chart);
  const arrows = elements.flatMap(arrowsOf);
  const inMode = (wanted: string): Message[] =>
    arrows.filter(({ mode }) => mode === wanted).map(({ message }) => message);
  const sends = chart.watch ? [breachOf(chart)] : inMode(isOffer(chart) ? 'monitored' : 'executed');
  const forbids = elements.flatMap((element) =>
    !chart.watch && (element.kind === 'forbid' || element.kind === 'instead') ? [element.message] : [],
  );
  const monitors = elements
    .flatMap(messagesOf)
    .filter((message) => !sends.includes(message) && !forbids.includes(message));
  const first = chart.prechart.find(waits);
  const all: Reading = { reads: new Set(), asks: [] };
  const later: Reading = { reads: new Set(), asks: [] };
  let hasWaited = false;
  for (const element of elements) {
    hasWaited ||= waits(element) && element !== first;
    const binds = bindsOf(element);
    for (const into of hasWaited ? [all, later] : [all]) {
      for (const query of queriesOf(element)) read(query, into);
      if (binds.some(({ piece }) => piece)) into.reads.add(PIECE_KIND);
    }
  }
  for (const id of sends.flatMap(
    ({ verb }) => model.hosted.find((each) => each.verb === verb)?.reads ?? [],
  )) {
    all.reads.add(id);
    later.reads.add(id);
  }
  const writes = new Set(sends.flatMap(writtenBy));
  if (all.reads.has(CHANCE)) writes.add(CHANCE);
  const implied = sends.flatMap(impliedBy);
  const triggers = first ? messagesOf(first) : [];
  return {
    chart,
    sends,
    implied,
    triggers,
    monitors,
    owes: arrows.filter(({ mode }) => mode === 'owed').flatMap(answersTo),
    forbids,
    writes,
    ...all,
    laterReads: later.reads,
  };
}

export function analyse(specification: Specification, meanings: Meanings): Analysis {
  const { charts } = specification;
  const effects = effectsOf(specification, meanings);
  const read = reader(effects);
  const footprints = charts.map((chart) => footprintOf(chart, effects, read));
  const [sent, monitored, forbidden] = [0, 1, 2].map(() => new MessageIndex<Footprint>());
  for (const footprint of footprints) {
    for (const message of [...footprint.sends, ...footprint.implied]) sent.add(message, footprint);
    for (const message of footprint.monitors) monitored.add(message, footprint);
    for (const message of footprint.forbids) forbidden.add(message, footprint);
  }
  const analysis: Analysis = {
    ...effects,
    footprints,
    sent,
    monitored,
    forbidden,
    inputs: [],
    readsHistory: [...footprints, ...specification.claims.map(({ where }) => read(where))].some(({ reads }) =>
      reads.has(HISTORY),
    ),
    reading: (query) => read(query),
  };
  if (!charts.some(isOffer)) analysis.inputs = inputsOf(analysis);
  return analysis;
}

/** A change that only its own consequences can make, as in "when the page changes, … the page changes to home", is an input too. */
function inputsOf(analysis: Analysis): Analysis['inputs'] {
  const { footprints, sent } = analysis;
  const groups = loopsAmong(analysis, footprints);
  const groupOf = new Map(groups.flatMap((group) => group.map((footprint) => [footprint, group])));
  return footprints.flatMap((footprint) => {
    const { chart, monitors, forbids, triggers } = footprint;
    const isInput = (message: Message): boolean => {
      const group =
        message.property !== undefined && triggers.includes(message) ? groupOf.get(footprint) : undefined;
      const isSent = sent
        .near(message)
        .some((entry) => mayMatch(entry.message, message) && !(group && groupOf.get(entry.owner) === group));
      // What a requirement asks of the system does not come from outside for want of a rule that sends it.
      const isAsked = chart.watch === 'requirement' && !chart.prechart.flatMap(messagesOf).includes(message);
      const isUsers = message.sender?.kind === 'constant' && message.sender.value === USER;
      const canCome = chart.watch !== 'claim' && (!isAsked || isUsers);
      return (!isBuiltIn(message) || message.property !== undefined) && !isSent && canCome;
    };
    return [...monitors, ...forbids].filter(isInput).map((message) => ({ message, chart }));
  });
}

/** The charts of which a chart's messages open copies. */
export function openedBy(analysis: Analysis, { sends, implied }: Footprint): Footprint[] {
  return [...sends, ...implied].flatMap((message) => triggeredBy(analysis, message));
}

/** The charts of which a message opens a copy. */
function triggeredBy({ monitored }: Analysis, sent: Message): Footprint[] {
  return monitored
    .near(sent)
    .filter(({ message, owner }) => owner.triggers.includes(message) && mayMatch(sent, message))
    .map(({ owner }) => owner);
}

/** The groups of charts that can set each other off, among those that these lead to. */
export function loopsAmong(analysis: Analysis, footprints: Footprint[]): Footprint[][] {
  return cyclesThroughEvents(
    footprints,
    ({ sends, implied }) => [...sends, ...implied],
    (message) => triggeredBy(analysis, message),
  );
}
