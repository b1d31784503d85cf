import type { Specification } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Value } from '../model/model.ts';
import { argument, type Comparison, type Message } from '../model/query.ts';
import { arrowsOf, elementsOf, messagesOf, queriesOf, visit, type Query } from '../model/walk.ts';

/** Something that a sentence says, with the nearest place for it. Definitions and looks are no rule's. */
export interface Mention<Part> {
  part: Part;
  span: Span;
  rule?: string;
}

export interface Mentions {
  /** Every term and formula, and all their parts. */
  queries: Mention<Query>[];
  messages: (Mention<Message> & { isSent: boolean })[];
}

export function mentionsIn({
  charts,
  definitions,
  claims,
  model: { looks, position },
}: Specification): Mentions {
  const found: Mentions = { queries: [], messages: [] };
  const add = (query: Query | undefined, around?: Span, rule?: string): void => {
    if (!query) return;
    visit(query, (part) => {
      const span = ('span' in part ? part.span : undefined) ?? around;
      if (span) found.queries.push({ part, span, rule });
    });
  };
  for (const chart of charts)
    for (const element of elementsOf(chart)) {
      const sent = arrowsOf(element).filter(({ mode }) => mode === 'executed');
      for (const part of messagesOf(element)) {
        const isSent = sent.some(({ message }) => message === part);
        found.messages.push({ part, span: part.span, rule: chart.name, isSent });
      }
      for (const query of queriesOf(element)) add(query, element.span, chart.name);
    }
  for (const { where, value, span } of definitions.flatMap(({ cases }) => cases)) {
    add(where, span);
    add(value, span);
  }
  for (const { where, span, name } of claims) add(where, span, name);
  for (const { where } of [...looks.tints, ...looks.statuses]) add(where);
  for (const { term } of position) add(term);
  return found;
}

export function rulesIn(mentions: Mention<unknown>[]): string[] {
  return [...new Set(mentions.flatMap(({ rule }) => rule ?? []))];
}

/** A property compared with a constant, or set to one. */
export interface Use {
  id: string;
  comparison: Comparison;
  value: Value;
  isSet: boolean;
}

const MIRRORS = { '=': '=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

export function* constantUses({ queries, messages }: Mentions): Generator<Mention<Use>> {
  for (const { part, ...place } of queries) {
    if (part.kind !== 'compare') continue;
    const { left, right, comparison } = part;
    if (left.kind === 'property' && right.kind === 'constant')
      yield { ...place, part: { id: left.property, comparison, value: right.value, isSet: false } };
    if (left.kind === 'constant' && right.kind === 'property')
      yield {
        ...place,
        part: { id: right.property, comparison: MIRRORS[comparison], value: left.value, isSet: false },
      };
  }
  for (const { part, isSent, ...place } of messages)
    for (const term of [argument(part, 'to'), argument(part, 'from')])
      if (part.property !== undefined && term?.kind === 'constant')
        yield { ...place, part: { id: part.property, comparison: '=', value: term.value, isSet: isSent } };
}
