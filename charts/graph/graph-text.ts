import { COLOURS } from '../draw/svg.ts';
import { printable } from '../draw/text.ts';
import { EDGE_KINDS, type EdgeKind } from './edge-list.ts';
import { clustersOf, relationsTo, type DependencyGraph, type Relation } from './graph.ts';

/** The graph in the languages of other tools, with every edge by itself. */

const BOTH = '#ddd6fe';

function fillOf(relation: Relation): string {
  return relation === 'both' ? BOTH : COLOURS[relation][0];
}

const DOT_EDGES: Record<EdgeKind, string> = {
  causal: 'style=solid',
  unified: 'style=bold, dir=both, arrowhead=dot, arrowtail=dot',
  data: 'style=dotted, arrowhead=vee',
  blocking: 'style=dashed, arrowhead=tee',
  legality: 'style=dashed, arrowhead=odiamond',
};

/** Graphviz reads backslashes and HTML entities inside quotes. */
function dotText(text: string): string {
  return `"${printable(text).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;
}

export function graphDot(graph: DependencyGraph, selected?: string): string {
  const relations = relationsTo(graph, selected);
  const clusters = [...clustersOf(graph)].flatMap(([name, nodes], index) => [
    `  subgraph cluster_${index} {`,
    `    label=${dotText(name)};`,
    ...nodes.map(({ id, span }) => {
      const relation = relations.get(id);
      const fill = relation ? `, fillcolor="${fillOf(relation)}"` : '';
      return `    ${dotText(id)} [label=${dotText(id)}${span ? '' : ', shape=ellipse'}${fill}];`;
    }),
    '  }',
  ]);
  const edges = graph.edges.map(
    ({ from, to, kind, topics, reasons }) =>
      `  ${dotText(from)} -> ${dotText(to)} [class=${kind}, label=${dotText(topics.join(', '))}, tooltip=${dotText(reasons.join(' '))}, color="${COLOURS[kind][0]}", ${DOT_EDGES[kind]}];`,
  );
  return [
    'digraph charts {',
    // Without newrank, Graphviz fails on clusters that have many edges between them.
    '  graph [rankdir=LR, newrank=true, style=rounded, fontname=Helvetica];',
    '  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];',
    '  edge [fontname=Helvetica, fontsize=10];',
    ...clusters,
    ...edges,
    '}',
  ].join('\n');
}

const MERMAID_EDGES: Record<EdgeKind, string> = {
  causal: '-->',
  unified: '===',
  data: '-.->',
  blocking: '--x',
  legality: '--o',
};

/** Mermaid reads HTML, Markdown and directives inside quotes, so all punctuation goes by its code. */
function mermaidText(text: string): string {
  return `"${printable(text).replace(/[^\p{L}\p{M}\p{N} ,]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}

export function graphMermaid(graph: DependencyGraph, selected?: string): string {
  const keys = new Map(graph.nodes.map(({ id }, index) => [id, `n${index}`]));
  const clusters = [...clustersOf(graph)].flatMap(([name, nodes], index) => [
    `  subgraph c${index} [${mermaidText(name)}]`,
    ...nodes.map(
      ({ id, span }) => `    ${keys.get(id)}${span ? `[${mermaidText(id)}]` : `([${mermaidText(id)}])`}`,
    ),
    '  end',
  ]);
  const edges = graph.edges.map(
    ({ from, to, kind, topics }) =>
      `  ${keys.get(from)} ${MERMAID_EDGES[kind]}|${mermaidText(topics.join(', '))}| ${keys.get(to)}`,
  );
  const colours = EDGE_KINDS.flatMap((kind) => {
    const indexes = graph.edges.flatMap((edge, index) => (edge.kind === kind ? [index] : []));
    return indexes.length > 0 ? [`  linkStyle ${indexes.join(',')} stroke:${COLOURS[kind][0]}`] : [];
  });
  const fills = [...relationsTo(graph, selected)].map(
    ([id, relation]) => `  style ${keys.get(id)} fill:${fillOf(relation)},color:${COLOURS.ink[0]}`,
  );
  return ['flowchart LR', ...clusters, ...edges, ...colours, ...fills].join('\n');
}
