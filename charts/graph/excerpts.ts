import { nameKey } from '../model/names.ts';
import type { GraphEdge } from './edge-list.ts';
import { clustersOf, unusedName, type DependencyGraph, type GraphNode } from './graph.ts';

/** Smaller graphs that are made from a whole one. */

/** One node, the nodes that share an edge with it, and those edges. */
export function neighbourhood({ nodes, edges }: DependencyGraph, centre: string): DependencyGraph {
  const own = edges.filter(({ from, to }) => from === centre || to === centre);
  const kept = new Set([centre, ...own.flatMap(({ from, to }) => [from, to])]);
  return { nodes: nodes.filter(({ id }) => kept.has(id)), edges: own };
}

/** Each of these clusters becomes one `folded` node, which takes over the edges that leave or enter it. */
export function foldClusters(graph: DependencyGraph, folded: ReadonlySet<string>): DependencyGraph {
  const taken = new Set(graph.nodes.map(({ id }) => nameKey(id)));
  const standIns = new Map<string, string>();
  const nodes = [...clustersOf(graph)].flatMap(([cluster, members]): GraphNode[] => {
    if (!folded.has(cluster)) return members;
    const id = unusedName(`${cluster} (${members.length})`, taken);
    taken.add(nameKey(id));
    for (const member of members) standIns.set(member.id, id);
    return [{ id, cluster, kind: 'folded', caption: `${members.length} collapsed` }];
  });
  if (standIns.size === 0) return graph;

  const order = new Map(nodes.map(({ id }, index) => [id, index]));
  const merged = new Map<
    string,
    { edge: GraphEdge; about: Set<string>; topics: Set<string>; reasons: string[] }
  >();
  for (const edge of graph.edges) {
    const ends = [edge.from, edge.to].map((id) => standIns.get(id) ?? id);
    if (standIns.has(edge.from) && ends[0] === ends[1]) continue;
    if (edge.kind === 'unified') ends.sort((one, other) => (order.get(one) ?? 0) - (order.get(other) ?? 0));
    const key = JSON.stringify([edge.kind, ...ends]);
    const [from, to] = ends;
    const found = merged.get(key) ?? {
      edge: { ...edge, from, to },
      about: new Set(),
      topics: new Set(),
      reasons: [],
    };
    merged.set(key, found);
    for (const words of edge.about) found.about.add(words);
    for (const topic of edge.topics) found.topics.add(topic);
    found.reasons.push(...edge.reasons);
  }
  const edges = [...merged.values()].map(({ edge, about, topics, reasons }) => ({
    ...edge,
    about: [...about],
    topics: [...topics],
    reasons,
  }));
  return { nodes, edges };
}
