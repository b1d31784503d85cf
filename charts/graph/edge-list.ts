import { GraphError } from './graph-error.ts';

export const EDGE_KINDS = ['causal', 'unified', 'data', 'blocking', 'legality'] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** `to` depends on `from`, but for a unified edge, which has no direction and starts at the earlier chart. */
export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  /** The messages or the questions in the author's words, or the properties. */
  about: string[];
  /** The same in short: verbs and properties. */
  topics: string[];
  /** Why it is there: a sentence for each ground, which names both rules. */
  reasons: string[];
}

/** One ground for an edge. */
export interface Ground {
  topic: string;
  about: string;
  reason: string;
}

/** Rules that all share one property have edges by the square of their number. */
const MOST_EDGES = 1_000_000;

/** One edge for each pair of nodes and kind, however many grounds there are for it. */
export class EdgeList {
  readonly edges: GraphEdge[] = [];
  private readonly known = new Map<string, Map<string, GraphEdge>>();

  add(kind: EdgeKind, from: string, to: string, { topic, about, reason }: Ground): void {
    if (from === to && kind !== 'causal') return;
    const leaving = this.known.get(kind + from) ?? new Map<string, GraphEdge>();
    this.known.set(kind + from, leaving);
    const edge = leaving.get(to);
    if (edge) {
      if (!edge.topics.includes(topic)) edge.topics.push(topic);
      if (!edge.about.includes(about)) edge.about.push(about);
      if (!edge.reasons.includes(reason)) edge.reasons.push(reason);
      return;
    }
    if (this.edges.length === MOST_EDGES)
      throw new GraphError(
        `The graph has more than ${MOST_EDGES.toLocaleString('en')} edges. Leave some sections out, or take one file at a time.`,
      );
    const added = { from, to, kind, about: [about], topics: [topic], reasons: [reason] };
    leaving.set(to, added);
    this.edges.push(added);
  }
}
