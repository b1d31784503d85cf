import type { Span } from '../model/diagnostic.ts';
import { oneLine } from '../draw/text.ts';
import { isOffer, type Analysis, type Footprint } from '../analysis/footprint.ts';
import { CHANCE } from '../model/meanings.ts';
import { mayMatch, mayUnify, MessageIndex } from '../model/messages.ts';
import { append, nameKey } from '../model/names.ts';
import { CAPTURE, type Message } from '../model/query.ts';
import { elementsOf } from '../model/walk.ts';
import { waitsForTime } from './company.ts';
import { EdgeList, type GraphEdge, type Ground } from './edge-list.ts';
import { addLegalityEdges } from './legality.ts';
import { Narrowing, type Site } from './narrowing.ts';
import { propertyTopic, topicText } from '../draw/topics.ts';

/** The ids of the nodes that are no charts. */
export interface Outside {
  user: string;
  clock: string;
}

const quotes = new WeakMap<Span, string>();

function quoted({ span }: { span: Span }): string {
  if (!quotes.has(span)) quotes.set(span, `“${oneLine(span.text)}”`);
  return quotes.get(span) ?? '';
}

/** "Move sends “the turn passes”". */
function sending({ message, owner: { chart, implied, owes } }: Site): string {
  if (isOffer(chart)) return `${chart.name} offers ${quoted(message)}`;
  if (owes.includes(message)) return `${chart.name} asks for ${quoted(message)}`;
  const effect = message.verb === CAPTURE ? ', which can capture' : ', which writes a property';
  return `${chart.name} sends ${quoted(message)}${implied.includes(message) ? effect : ''}`;
}

function hearing({ message, owner: { chart, triggers, owes } }: Site): string {
  const verb = triggers.includes(message) ? 'starts on' : owes.includes(message) ? 'asks for' : 'waits for';
  return `${chart.name} ${verb} ${quoted(message)}`;
}

function isReplaced({ message, owner }: Site): boolean {
  return elementsOf(owner.chart).some((each) => each.kind === 'instead' && each.message === message);
}

function forbidding(site: Site): string {
  return `${site.owner.chart.name} ${isReplaced(site) ? 'acts instead of' : 'says'} ${quoted(site.message)}`;
}

function groundOf(message: Message, { specification, meanings }: Analysis, reason: string): Ground {
  return {
    topic: topicText(message, specification.model, meanings),
    about: quoted(message).slice(1, -1),
    reason,
  };
}

/** Without a `narrowing`, messages meet whatever their arguments. */
function addMessageEdges(list: EdgeList, analysis: Analysis, narrowing: Narrowing | undefined): void {
  const { footprints } = analysis;
  const seen = (message: Message): Message => (narrowing ? message : { ...message, args: [] });
  // A move that a chart offers, or makes a player owe, reaches other charts as if that chart had sent it.
  const [reaching, requested] = [new MessageIndex<Footprint>(), new MessageIndex<Footprint>()];
  const requestsOf = ({ chart, sends }: Footprint): Message[] => (isOffer(chart) ? [] : sends);
  for (const footprint of footprints) {
    const { sends, implied, owes } = footprint;
    for (const message of [...sends, ...implied, ...owes]) reaching.add(message, footprint);
    for (const message of requestsOf(footprint)) requested.add(message, footprint);
  }
  const order = new Map(footprints.map((footprint, index) => [footprint, index]));
  const sendersOf = (pattern: Message): Site[] =>
    reaching
      .near(seen(pattern))
      .filter(({ message }) => message.span !== pattern.span && mayMatch(seen(message), seen(pattern)));
  for (const [owner, index] of order) {
    const { name } = owner.chart;
    for (const message of owner.monitors) {
      const heard = { message, owner };
      for (const sent of sendersOf(message).filter((each) => narrowing?.setsOff(each, heard) ?? true)) {
        const ground = groundOf(message, analysis, `${sending(sent)}, and ${hearing(heard)}.`);
        list.add('causal', sent.owner.chart.name, name, ground);
      }
    }
    for (const message of owner.forbids) {
      const ban = { message, owner };
      for (const sent of sendersOf(message).filter((each) => narrowing?.fits(each, ban) ?? true)) {
        const ground = groundOf(message, analysis, `${sending(sent)}, but ${forbidding(ban)}.`);
        list.add('blocking', name, sent.owner.chart.name, ground);
        // What takes a request's place is set off by it.
        if (sent.owner !== owner && isReplaced(ban)) list.add('causal', sent.owner.chart.name, name, ground);
      }
    }
    for (const message of requestsOf(owner)) {
      const [request, start] = [seen(message), sending({ message, owner })];
      for (const sent of requested.near(request)) {
        const other = seen(sent.message);
        if ((order.get(sent.owner) ?? 0) <= index || !(mayUnify(request, other) || mayUnify(other, request)))
          continue;
        const reason = `${start} and ${sending(sent)}, which can be one event.`;
        list.add('unified', name, sent.owner.chart.name, groundOf(message, analysis, reason));
      }
    }
  }
}

function addOutsideEdges(list: EdgeList, analysis: Analysis, outside: Outside): void {
  const inputs = new MessageIndex<null>();
  for (const { message } of analysis.inputs) inputs.add(message, null);
  // What one rule lets in from outside is heard by every rule that it fits.
  const comesIn = (pattern: Message): boolean =>
    inputs.near(pattern).some(({ message }) => message === pattern || mayMatch(message, pattern));
  const sourceOf = ({ sender }: Message): string =>
    sender?.kind === 'constant' && nameKey(String(sender.value)) === 'clock' ? outside.clock : outside.user;
  for (const owner of analysis.footprints) {
    const { chart, sends, owes, monitors, forbids } = owner;
    const ground = (message: Message, words: (site: Site) => string): Ground =>
      groundOf(message, analysis, `${words({ message, owner })}, which can come from outside.`);
    for (const message of isOffer(chart) ? sends : owes)
      list.add('causal', sourceOf(message), chart.name, ground(message, sending));
    for (const message of monitors.filter(comesIn))
      list.add('causal', sourceOf(message), chart.name, ground(message, hearing));
    for (const message of forbids.filter(comesIn))
      list.add('blocking', chart.name, sourceOf(message), ground(message, forbidding));
    for (const element of elementsOf(chart).filter(waitsForTime)) {
      const words = quoted(element.kind === 'deadline' ? element.arrow.message : element);
      const reason = `${chart.name} waits for time to pass, at ${words}.`;
      list.add('causal', outside.clock, chart.name, {
        topic: 'time passes',
        about: words.slice(1, -1),
        reason,
      });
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
      for (const reader of readers.get(id) ?? []) {
        const reason = `${chart.name} changes ${topic}, and ${reader} depends on that.`;
        list.add('data', chart.name, reader, { topic, about: topic, reason });
      }
    }
}

export function edgesOf(analysis: Analysis, outside: Outside, ignoreArguments: boolean): GraphEdge[] {
  const list = new EdgeList();
  const narrowing = ignoreArguments ? undefined : new Narrowing(analysis);
  addOutsideEdges(list, analysis, outside);
  addMessageEdges(list, analysis, narrowing);
  addLegalityEdges(list, analysis, narrowing);
  addDataEdges(list, analysis);
  return list.edges;
}
