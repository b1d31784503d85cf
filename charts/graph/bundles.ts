import { append } from '../model/names.ts';
import type { EdgeKind, GraphEdge } from './edge-list.ts';

/**
 * Edges of one kind and topic that lead from each of some nodes to each of some others.
 * Drawn as one wire, ten offers that trigger seven rules take 17 taps instead of 70 lines.
 */
export interface Bundle {
  kind: EdgeKind;
  topic: string;
  edges: GraphEdge[];
}

/** Splits edges by the set of nodes that their source reaches. */
function bicliques(edges: GraphEdge[]): GraphEdge[][] {
  const targets = new Set(edges.map(({ to }) => to));
  const leaving = new Map<string, GraphEdge[]>();
  for (const edge of edges) append(leaving, edge.from, edge);
  const alike = new Map<string, GraphEdge[]>();
  for (const [from, own] of leaving) {
    // A chart that reads what it writes has no edge to itself, yet belongs with the other writers.
    const itself = own[0].kind === 'data' && targets.has(from) ? [from] : [];
    const key = JSON.stringify([...own.map(({ to }) => to), ...itself].sort());
    for (const edge of own) append(alike, key, edge);
  }
  return [...alike.values()];
}

/** Unified edges start at the earlier chart, so the first of a clique has an edge to all the rest. */
function cliques(edges: GraphEdge[]): GraphEdge[][] {
  const firsts = new Map<string, string>();
  const groups = new Map<string, GraphEdge[]>();
  for (const edge of edges) {
    const first = firsts.get(edge.from) ?? edge.from;
    if (!firsts.has(edge.to)) firsts.set(edge.to, first);
    append(groups, first, edge);
  }
  return [...groups.values()].flatMap((group) => {
    const { size } = new Set(group.flatMap(({ from, to }) => [from, to]));
    return group.length === (size * (size - 1)) / 2 ? [group] : group.map((edge) => [edge]);
  });
}

/** Puts each edge in just one bundle: that of its commonest topic. */
export function bundlesOf(edges: readonly GraphEdge[]): Bundle[] {
  const byTopic = new Map<string, GraphEdge[]>();
  for (const edge of edges) for (const topic of edge.topics) append(byTopic, edge.kind + topic, edge);
  const taken = new Set<GraphEdge>();
  return [...byTopic]
    .sort(([, one], [, other]) => other.length - one.length)
    .flatMap(([key, all]) => {
      const { kind } = all[0];
      const free = all.filter((edge) => !taken.has(edge));
      for (const edge of free) taken.add(edge);
      const groups = kind === 'unified' ? cliques(free) : bicliques(free);
      return groups.map((group) => ({ kind, topic: key.slice(kind.length), edges: group }));
    });
}
