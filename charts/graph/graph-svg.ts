import {
  ARROWHEAD,
  coordinates,
  paint,
  picture,
  rect,
  tag,
  text,
  tip,
  type Content,
  type Markup,
  type Styles,
} from '../draw/svg.ts';
import { oneLine, placed, wrap, type Box, type Point } from '../draw/text.ts';
import { EDGE_KINDS, type EdgeKind, type GraphEdge } from './edges.ts';
import type { GraphLayout, Line } from './graph-layout.ts';
import { relationsTo, type Relation } from './graph.ts';

const MARGIN = 16;
const BEND = 7;
const LEGEND = { column: 310, row: 22, sample: 44 };

const TIPS: Record<EdgeKind, string> = {
  causal: ARROWHEAD,
  unified: 'M0,0a3,3 0 1 0 -6,0a3,3 0 1 0 6,0',
  data: 'M-7,-3.5L0,0L-7,3.5',
  blocking: 'M-2,-4V4H-5V-4Z',
};

const MEANINGS: Record<EdgeKind | Relation, string> = {
  causal: 'causal: sends what the other monitors',
  unified: 'unified: both send the same message',
  data: 'data: writes what the other reads',
  blocking: 'blocking: forbids what the other sends',
  selected: 'the selected chart',
  upstream: 'the selected chart depends on it',
  downstream: 'it depends on the selected chart',
  both: 'each depends on the other',
};

function styles(): Styles {
  return {
    '.cluster rect': paint('fill', 'panel') + paint('stroke', 'border'),
    '.body': paint('fill', 'paper') + paint('stroke', 'ink'),
    '.user .body': 'stroke-width:2;',
    '.clock .body': 'stroke-width:2;',
    '.selected .body': `stroke-width:3;${paint('fill', 'selected')}`,
    '.upstream .body': paint('fill', 'upstream'),
    '.downstream .body': paint('fill', 'downstream'),
    '.both .body': paint('fill', 'upstream'),
    '.half': paint('fill', 'downstream'),
    '.bar': paint('fill', 'ink'),
    ...Object.fromEntries(EDGE_KINDS.map((kind) => [`.${kind}`, paint('color', kind)])),
    '.line': 'fill:none;stroke:currentColor;stroke-width:1.3;',
    '.tip': 'fill:currentColor;stroke:currentColor;',
    '.unified .line': 'stroke-width:2.6;',
    '.data .line': 'stroke-dasharray:2 3;',
    '.data .tip': 'fill:none;',
    '.blocking .line': 'stroke-dasharray:8 4;',
    '.topic rect': paint('fill', 'paper'),
    '.topic text': 'fill:currentColor;font-style:italic;',
    '.faded': 'opacity:0.4;',
  };
}

/** Rounded corners tell a wire that branches from two that cross. */
function curve(points: Point[]): string {
  const bends = points.slice(1, -1).map((corner, index) => {
    const toward = ({ x, y }: Point): string => {
      const share = Math.min(0.5, BEND / Math.hypot(x - corner.x, y - corner.y));
      return coordinates({ x: corner.x + (x - corner.x) * share, y: corner.y + (y - corner.y) * share });
    };
    return `L${toward(points[index])}Q${coordinates(corner)} ${toward(points[index + 2])}`;
  });
  return `M${coordinates(points[0])}${bends.join('')}L${coordinates(points[points.length - 1])}`;
}

function stroke(kind: EdgeKind, { end, points }: Pick<Line, 'end' | 'points'>): Content {
  return [
    tag('path', { class: 'line', d: curve(points) }),
    (end === 'to' || kind === 'unified') && tip(points, TIPS[kind], 'tip'),
  ];
}

/** A bar on the left or the right says what blue and pink say. */
function body(box: Box, relation: Relation | undefined, radius: number): Content {
  const { x, y, width, height } = box;
  const bar = (at: number): Markup => rect({ x: at, y: y + 5, width: 3, height: height - 10 }, 'bar');
  return [
    rect(box, 'body', radius),
    relation === 'both' &&
      rect({ x: x + width / 2, y: y + 1, width: width / 2 - 1, height: height - 2 }, 'half', radius),
    (relation === 'upstream' || relation === 'both') && bar(x + 5),
    (relation === 'downstream' || relation === 'both') && bar(x + width - 8),
  ];
}

function legend(top: number, columns: number, relations: Relation[]): Markup {
  const entries = [...EDGE_KINDS, ...relations].map((entry, index) => {
    const x = (index % columns) * LEGEND.column;
    const y = top + Math.floor(index / columns) * LEGEND.row;
    const kind = EDGE_KINDS.find((each) => each === entry);
    const sample = kind
      ? stroke(kind, {
          end: 'to',
          points: [
            { x, y: y + 8 },
            { x: x + LEGEND.sample, y: y + 8 },
          ],
        })
      : body({ x, y: y - 1, width: LEGEND.sample, height: 18 }, relations[index - EDGE_KINDS.length], 4);
    return tag(
      'g',
      { class: entry },
      sample,
      text(placed(wrap(MEANINGS[entry], LEGEND.column), x + LEGEND.sample + 8, y)),
    );
  });
  return tag('g', { class: 'legend' }, entries);
}

function tooltip(edges: GraphEdge[]): Markup {
  return tag(
    'title',
    {},
    `${edges[0].kind}: ${[...new Set(edges.flatMap(({ about }) => about))].join('; ')}`,
  );
}

/** The graph with its clusters and a legend. With a selected node, the edges that miss it fade. */
export function graphSvg(layout: GraphLayout, selected?: string): string {
  const relations = relationsTo(layout.graph, selected);
  const isLit = ({ edges }: { edges: GraphEdge[] }): boolean =>
    selected === undefined || edges.some(({ from, to }) => from === selected || to === selected);
  const clusters = layout.clusters.map(({ name, box, label }) =>
    tag('g', { class: 'cluster', 'data-cluster': name }, rect(box, 'area', 10), text(label, 'note')),
  );
  const wires = (lit: boolean): Content =>
    layout.bundles.map((bundle, index) => {
      const { kind, topic, edges, lines, box, label } = bundle;
      const data = { 'data-kind': kind, 'data-bundle': index, 'data-topic': topic };
      return [
        lines
          .filter((line) => isLit(line) === lit)
          .map((line) =>
            tag(
              'g',
              { class: `edge ${kind}`, ...data, [`data-${line.end}`]: line.node },
              tooltip(line.edges),
              stroke(kind, line),
            ),
          ),
        isLit(bundle) === lit &&
          tag('g', { class: `topic ${kind}`, ...data }, tooltip(edges), rect(box, 'pill', 8), text(label)),
      ];
    });
  const nodes = layout.nodes.map(({ id, cluster, kind, span, box, label }) =>
    tag(
      'g',
      {
        class: `node ${kind} ${relations.get(id) ?? ''}`.trim(),
        'data-name': id,
        'data-cluster': cluster,
        'data-file': span?.file,
        'data-start': span?.start,
        'data-end': span?.end,
      },
      span && tag('title', {}, oneLine(span.text)),
      body(box, relations.get(id), span ? 4 : 12),
      text(label),
    ),
  );
  const explained: Relation[] = selected === undefined ? [] : ['selected', 'upstream', 'downstream', 'both'];
  const columns = layout.width >= 4 * LEGEND.column ? 4 : 2;
  const top = layout.height + MARGIN;
  const size = {
    width: Math.max(layout.width, columns * LEGEND.column) + 2 * MARGIN,
    height: top + ((EDGE_KINDS.length + explained.length) / columns) * LEGEND.row + 2 * MARGIN,
  };
  const content = [
    clusters,
    tag('g', { class: 'faded' }, wires(false)),
    wires(true),
    nodes,
    legend(top, columns, explained),
  ];
  const shifted = tag('g', { transform: `translate(${MARGIN},${MARGIN})` }, content);
  return picture('playout-graph', size, 'How the charts depend on each other', styles(), shifted);
}
