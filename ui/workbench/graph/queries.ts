import {
  dependencyGraph,
  EDGE_KINDS,
  foldClusters,
  GRAPH_MEANINGS,
  layOutGraph,
  neighbourhood,
  relationsTo,
  sampleSvg,
  selectableGraphSvg,
  wiresTouching,
  type Box,
  type DependencyGraph,
  type GraphEdge,
  type GraphLayout,
  type GraphNode,
  type GraphOptions,
  type Relation,
} from '../../../index.ts';
import type { EdgeKind, Size } from '../../../internal.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';

export interface Settings extends Required<GraphOptions> {
  kinds: EdgeKind[];
  /** The clusters that are collapsed. */
  folded: string[];
  /** Just this node and its neighbours are drawn. */
  around: string | null;
}

export interface Drawing extends Size {
  svg: string;
  /** The nodes that are drawn. */
  nodes: Map<string, Pick<GraphNode, 'cluster' | 'kind'> & { box: Box }>;
  clusters: Map<string, Box>;
  /** The cluster of every node, drawn or not. */
  clusterOf: Map<string, string>;
  kinds: readonly EdgeKind[];
  legend: Map<EdgeKind | Relation, { svg: string; meaning: string }>;
}

/** What a selection changes in a drawing. */
export interface Highlight {
  /** The node that shows the selection: its own, or that of its collapsed cluster. */
  centre: string;
  relations: Map<string, Relation>;
  wires: number[];
  /** By name, whether or not their clusters are collapsed. */
  neighbours: Record<'upstream' | 'downstream' | 'unified', Neighbour[]>;
  /** How many more names those lists would have, and with which of the kinds of edge that are not chosen. */
  hidden: { count: number; kinds: Set<EdgeKind> };
}

export interface Neighbour {
  name: string;
  /** Those of its edges with the selected chart. */
  reasons?: string[];
}

/** Does the work again only when the key is not that of the last call. */
function latest<Result>(): (key: unknown[], work: () => Result) => Result {
  let kept: { key: string; result: Result } | undefined;
  return (parts, work) => {
    const key = JSON.stringify(parts);
    if (kept?.key !== key) kept = { key, result: work() };
    return kept.result;
  };
}

interface Built {
  whole: DependencyGraph;
  /** With just the chosen kinds of edge. */
  graph: DependencyGraph;
  layout: GraphLayout;
}

const [keptGraph, keptLayout] = [latest<DependencyGraph>(), latest<Built>()];

function build(context: TextContext, settings: Settings): Built {
  const { sources, options, saved } = context;
  const { group, ignoreArguments, kinds, folded, around } = settings;
  const key = [sources, saved, options.without, options.settings, group, ignoreArguments];
  return keptLayout([key, settings], () => {
    const whole = keptGraph(key, () => dependencyGraph(programOf(context).analysis, settings));
    const graph = { ...whole, edges: whole.edges.filter(({ kind }) => kinds.includes(kind)) };
    const part = graph.nodes.find(({ id }) => id === around);
    return {
      whole,
      graph,
      layout: layOutGraph(foldClusters(part ? neighbourhood(graph, part.id) : graph, new Set(folded))),
    };
  });
}

export function draw(context: TextContext, settings: Settings): Drawing {
  const { graph, layout } = build(context, settings);
  const explained = [...EDGE_KINDS, 'selected', 'upstream', 'downstream'] as const;
  return {
    svg: selectableGraphSvg(layout),
    width: layout.width,
    height: layout.height,
    nodes: new Map(layout.nodes.map(({ id, cluster, kind, box }) => [id, { cluster, kind, box }])),
    clusters: new Map(layout.clusters.map(({ name, box }) => [name, box])),
    clusterOf: new Map(graph.nodes.map(({ id, cluster }) => [id, cluster])),
    kinds: EDGE_KINDS,
    legend: new Map(explained.map((each) => [each, { svg: sampleSvg(each), meaning: GRAPH_MEANINGS[each] }])),
  };
}

/** Nothing, if the graph has no such node. */
export function highlight(context: TextContext, settings: Settings, name: string): Highlight | null {
  const { whole, graph, layout } = build(context, settings);
  const node = graph.nodes.find(({ id }) => id === name);
  if (!node) return null;
  const standIn = layout.nodes.find(({ kind, cluster }) => kind === 'folded' && cluster === node.cluster);
  const centre = standIn?.id ?? name;
  const otherEnd = ({ from, to }: GraphEdge): string => (from === name ? to : from);
  const { edges } = neighbourhood(whole, name);
  const hidden = { count: 0, kinds: new Set<EdgeKind>() };
  const along = (test: (edge: GraphEdge) => boolean): Neighbour[] => {
    const byName = new Map<string, GraphEdge[]>(graph.nodes.map(({ id }) => [id, []]));
    for (const edge of edges.filter(test)) byName.get(otherEnd(edge))?.push(edge);
    return [...byName].flatMap(([other, own]) => {
      const drawn = own.filter(({ kind }) => settings.kinds.includes(kind));
      if (drawn.length > 0) return [{ name: other, reasons: drawn.flatMap(({ reasons }) => reasons) }];
      if (own.length > 0) hidden.count++;
      for (const { kind } of own) hidden.kinds.add(kind);
      return [];
    });
  };
  return {
    centre,
    relations: relationsTo(layout.graph, centre),
    wires: wiresTouching(layout, centre),
    neighbours: {
      upstream: along(({ kind, to }) => kind !== 'unified' && to === name),
      downstream: along(({ kind, from }) => kind !== 'unified' && from === name),
      unified: along(({ kind }) => kind === 'unified'),
    },
    hidden,
  };
}
