import type { ChartKind } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Analysis } from '../analysis/footprint.ts';
import { append, nameKey } from '../model/names.ts';
import { commonestTopics, communitiesOf } from './communities.ts';
import type { GraphEdge } from './edge-list.ts';
import { edgesOf, type Outside } from './edges.ts';

export interface GraphOptions {
  group?: 'communities' | 'sections';
  /** Messages meet whatever their arguments and guards. */
  ignoreArguments?: boolean;
}

export interface GraphNode {
  /** A chart's name; or "user" or "clock", in brackets if a chart has that name. */
  id: string;
  /** A section's title, or "around" a community's commonest message or best-connected chart. */
  cluster: string;
  /** A `folded` node stands for a whole cluster. */
  kind: ChartKind | keyof Outside | 'folded';
  /** Drawn in the place of its id. */
  caption?: string;
  /** A chart's sentence. */
  span?: Span;
}

export interface DependencyGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export function unusedName(name: string, taken: ReadonlySet<string>): string {
  return taken.has(nameKey(name)) ? unusedName(`(${name})`, taken) : name;
}

/** How the charts of a program depend on each other. Throws a `GraphError` past a million edges. */
export function dependencyGraph(analysis: Analysis, options: GraphOptions = {}): DependencyGraph {
  const { charts } = analysis.specification;
  const names = new Set(charts.map(({ name }) => nameKey(name)));
  const outside: Outside = { user: unusedName('user', names), clock: unusedName('clock', names) };
  const edges = edgesOf(analysis, outside, options.ignoreArguments ?? false);
  const sections = new Set(charts.map(({ section }) => nameKey(section)));
  const [beyond, untitled] = ['Outside', 'No section'].map((name) => unusedName(name, sections));
  const nodes: GraphNode[] = [
    ...(['user', 'clock'] as const)
      .filter((kind) => edges.some(({ from, to }) => from === outside[kind] || to === outside[kind]))
      .map((kind) => ({ id: outside[kind], cluster: beyond, kind })),
    ...charts.map(({ name, section, kind, span }) => ({
      id: name,
      cluster: section || untitled,
      kind,
      span,
    })),
  ];
  if (options.group === 'sections') return { nodes, edges };

  const communities = communitiesOf(
    nodes.map(({ id }) => id),
    edges,
  );
  const topics = commonestTopics(communities, edges);
  const clusters = new Map<string, string>();
  for (const [index, members] of communities.entries()) {
    const centre = members.find((id) => id !== outside.user && id !== outside.clock) ?? members[0];
    for (const id of members) clusters.set(id, `around ${topics[index] ? `“${topics[index]}”` : centre}`);
  }
  return { nodes: nodes.map((node) => ({ ...node, cluster: clusters.get(node.id) ?? node.cluster })), edges };
}

export function clustersOf({ nodes }: DependencyGraph): Map<string, GraphNode[]> {
  const clusters = new Map<string, GraphNode[]>();
  for (const node of nodes) append(clusters, node.cluster, node);
  return clusters;
}

/** The selected node depends on those `upstream`, those `downstream` depend on it, and some are `both`. */
export type Relation = 'selected' | 'upstream' | 'downstream' | 'both';

/** How each neighbour stands to a node. A unified edge has no direction, so it counts for neither. */
export function relationsTo({ edges }: DependencyGraph, selected: string | undefined): Map<string, Relation> {
  const relations = new Map<string, Relation>();
  const mark = (id: string, relation: Relation): void =>
    void relations.set(id, (relations.get(id) ?? relation) === relation ? relation : 'both');
  for (const { from, to, kind } of edges) {
    if (kind === 'unified') continue;
    if (to === selected) mark(from, 'upstream');
    if (from === selected) mark(to, 'downstream');
  }
  return selected === undefined ? relations : relations.set(selected, 'selected');
}
