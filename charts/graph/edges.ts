import type { Chart, Element } from '../chart.ts';
import { oneLine } from '../draw/text.ts';
import { CHANCE, isOffer, type Analysis, type Footprint } from '../footprint.ts';
import { mayMatch, mayUnify, MessageIndex } from '../messages.ts';
import { append, nameKey } from '../names.ts';
import type { Message } from '../query.ts';
import { elementsOf } from '../walk.ts';
import { GraphError } from './graph-error.ts';
import { propertyTopic, topicText } from './topics.ts';

export const EDGE_KINDS = ['causal', 'unified', 'data', 'blocking'] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** `to` depends on `from`, but for a unified edge, which has no direction and starts at the earlier chart. */
export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  /** The messages in the author's words, or the properties. */
  about: string[];
  /** The same in short: verbs and properties. */
  topics: string[];
}

/** The ids of the nodes that are no charts. */
export interface Outside {
  user: string;
  clock: string;
}

/** Rules that all share one property have edges by the square of their number. */
const MOST_EDGES = 1_000_000;

/** One edge for each pair of nodes and kind, however many reasons there are for it. */
class EdgeList {
  readonly edges: GraphEdge[] = [];
  private readonly known = new Map<string, Map<string, GraphEdge>>();

  add(kind: EdgeKind, from: string, to: string, topic: string, about = topic): void {
    if (from === to && kind !== 'causal') return;
    const leaving = this.known.get(kind + from) ?? new Map<string, GraphEdge>();
    this.known.set(kind + from, leaving);
    const edge = leaving.get(to);
    if (edge) {
      if (!edge.topics.includes(topic)) edge.topics.push(topic);
      if (!edge.about.includes(about)) edge.about.push(about);
      return;
    }
    if (this.edges.length === MOST_EDGES)
      throw new GraphError(
        `The graph has more than ${MOST_EDGES.toLocaleString('en')} edges. Leave some sections out, or take one file at a time.`,
      );
    const added = { from, to, kind, about: [about], topics: [topic] };
    leaving.set(to, added);
    this.edges.push(added);
  }
}

function waitsForTime(element: Element): boolean {
  return (
    element.kind === 'delay' ||
    element.kind === 'deadline' ||
    (element.kind === 'forbid' && element.until?.kind === 'time')
  );
}

function withoutArguments(message: Message): Message {
  return { ...message, args: [] };
}

function addMessageEdges(
  list: EdgeList,
  { footprints, specification }: Analysis,
  ignoreArguments: boolean,
): void {
  const seen = (messages: Message[]): Message[] =>
    ignoreArguments ? messages.map(withoutArguments) : messages;
  // A move that a chart offers, or makes a player owe, reaches other charts as if that chart had sent it.
  const [reaching, requested] = [new MessageIndex<Chart>(), new MessageIndex<Chart>()];
  const requestsOf = ({ chart, sends }: Footprint): Message[] => (isOffer(chart) ? [] : seen(sends));
  for (const footprint of footprints) {
    const { chart, sends, implied, owes } = footprint;
    for (const message of seen([...sends, ...implied, ...owes])) reaching.add(message, chart);
    for (const message of requestsOf(footprint)) requested.add(message, chart);
  }
  const order = new Map(footprints.map(({ chart }, index) => [chart, index]));
  const wordsOf = (message: Message): [string, string] => [
    topicText(message, specification.model),
    oneLine(message.span.text),
  ];
  const sendersOf = (pattern: Message): Chart[] =>
    reaching
      .near(pattern)
      .flatMap(({ message, owner }) =>
        message.span !== pattern.span && mayMatch(message, pattern) ? [owner] : [],
      );
  for (const footprint of footprints) {
    const { chart, monitors, forbids } = footprint;
    for (const pattern of seen(monitors)) {
      const words = wordsOf(pattern);
      for (const sender of sendersOf(pattern)) list.add('causal', sender.name, chart.name, ...words);
    }
    for (const pattern of seen(forbids)) {
      const words = wordsOf(pattern);
      for (const sender of sendersOf(pattern)) list.add('blocking', chart.name, sender.name, ...words);
    }
    for (const request of requestsOf(footprint)) {
      const words = wordsOf(request);
      for (const { message, owner } of requested.near(request))
        if (
          (order.get(owner) ?? 0) > (order.get(chart) ?? 0) &&
          (mayUnify(request, message) || mayUnify(message, request))
        )
          list.add('unified', chart.name, owner.name, ...words);
    }
  }
}

function addOutsideEdges(
  list: EdgeList,
  { footprints, inputs, specification }: Analysis,
  outside: Outside,
): void {
  const external = new Set(inputs.map(({ message }) => message));
  const add = (kind: EdgeKind, { name }: Chart, message: Message): void => {
    const { sender, span } = message;
    const source =
      sender?.kind === 'constant' && nameKey(String(sender.value)) === 'clock' ? outside.clock : outside.user;
    const [from, to] = kind === 'causal' ? [source, name] : [name, source];
    list.add(kind, from, to, topicText(message, specification.model), oneLine(span.text));
  };
  for (const { chart, sends, owes, monitors, forbids } of footprints) {
    for (const message of isOffer(chart) ? sends : owes) add('causal', chart, message);
    for (const message of monitors) if (external.has(message)) add('causal', chart, message);
    for (const message of forbids) if (external.has(message)) add('blocking', chart, message);
    for (const element of elementsOf(chart).filter(waitsForTime)) {
      const { span } = element.kind === 'deadline' ? element.arrow.message : element;
      list.add('causal', outside.clock, chart.name, 'time passes', oneLine(span.text));
    }
  }
}

function addDataEdges(list: EdgeList, { footprints, specification }: Analysis): void {
  const readers = new Map<string, string[]>();
  for (const { chart, reads } of footprints)
    for (const id of reads) if (id !== CHANCE) append(readers, id, chart.name);
  for (const { chart, writes } of footprints)
    for (const id of writes) {
      const topic = propertyTopic(id, specification.model);
      for (const reader of readers.get(id) ?? []) list.add('data', chart.name, reader, topic);
    }
}

export function edgesOf(analysis: Analysis, outside: Outside, ignoreArguments: boolean): GraphEdge[] {
  const list = new EdgeList();
  addOutsideEdges(list, analysis, outside);
  addMessageEdges(list, analysis, ignoreArguments);
  addDataEdges(list, analysis);
  return list.edges;
}
