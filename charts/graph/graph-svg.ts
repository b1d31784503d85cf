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
import { EDGE_KINDS, type EdgeKind, type GraphEdge } from './edge-list.ts';
import type { GraphLayout, Line } from './graph-layout.ts';
import { relationsTo, type Relation } from './graph.ts';

const TITLE = 'How the charts depend on each other';
const RELATIONS: readonly Relation[] = ['selected', 'upstream', 'downstream', 'both'];
const MARGIN = 16;
const BEND = 7;
const MOST_REASONS = 40;
const LEGEND = { column: 310, row: 22, sample: 44 };

const TIPS: Record<EdgeKind, string> = {
  causal: ARROWHEAD,
  unified: 'M0,0a3,3 0 1 0 -6,0a3,3 0 1 0 6,0',
  data: 'M-7,-3.5L0,0L-7,3.5',
  blocking: 'M-2,-4V4H-5V-4Z',
  legality: 'M0,0L-5,-3.5L-10,0L-5,3.5Z',
};

export const MEANINGS: Record<EdgeKind | Relation, string> = {
  causal: 'causal: sends what the other monitors',
  unified: 'unified: both send the same message',
  data: 'data: writes what the other reads',
  blocking: 'blocking: forbids what the other sends',
  legality: 'legality: decides what the other asks about',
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
    '.folded .body': 'stroke-width:2;stroke-dasharray:6 3;',
    ...Object.fromEntries(EDGE_KINDS.map((kind) => [`.${kind}`, paint('color', kind)])),
    '.line': 'fill:none;stroke:currentColor;stroke-width:1.3;',
    '.tip': 'fill:currentColor;stroke:currentColor;',
    '.unified .line': 'stroke-width:2.6;',
    '.data .line': 'stroke-dasharray:2 3;',
    '.data .tip': 'fill:none;',
    '.blocking .line': 'stroke-dasharray:8 4;',
    '.legality .line': 'stroke-dasharray:10 3 2 3;',
    '.legality .tip': paint('fill', 'paper'),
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
  const bar = (at: number, side: string): Markup =>
    rect({ x: at, y: y + 5, width: 3, height: height - 10 }, `bar ${side}`);
  return [
    rect(box, 'body', radius),
    relation === 'both' &&
      rect({ x: x + width / 2, y: y + 1, width: width / 2 - 1, height: height - 2 }, 'half', radius),
    (relation === 'upstream' || relation === 'both') && bar(x + 5, 'left'),
    (relation === 'downstream' || relation === 'both') && bar(x + width - 8, 'right'),
  ];
}

function sample(entry: EdgeKind | Relation, { x, y }: Point, width: number): Content {
  const kind = EDGE_KINDS.find((each) => each === entry);
  const relation = RELATIONS.find((each) => each === entry);
  const points = [x, x + width].map((at) => ({ x: at, y: y + 8 }));
  return kind ? stroke(kind, { end: 'to', points }) : body({ x, y: y - 1, width, height: 18 }, relation, 4);
}

/** How one kind of edge, or one relation, is drawn: for a page that has a legend of its own. */
export function sampleSvg(entry: EdgeKind | Relation): string {
  const content = tag('g', { class: entry }, sample(entry, { x: 2, y: 3 }, 24));
  return picture('playout-graph', { width: 28, height: 22 }, MEANINGS[entry], styles(), content);
}

function legend(top: number, columns: number, relations: readonly Relation[]): Markup {
  const entries = [...EDGE_KINDS, ...relations].map((entry, index) => {
    const x = (index % columns) * LEGEND.column;
    const y = top + Math.floor(index / columns) * LEGEND.row;
    return tag(
      'g',
      { class: entry },
      sample(entry, { x, y }, LEGEND.sample),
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

/** On the stretch at a node, the reasons for that node's edges. */
function reasonsTip(edges: GraphEdge[]): Markup {
  const lines = edges.slice(0, MOST_REASONS).map(({ reasons }) => reasons.join(' '));
  const rest = edges.length > MOST_REASONS ? [`And ${edges.length - MOST_REASONS} more.`] : [];
  return tag(
    'title',
    {},
    [...lines, ...rest].map((line) => [line, { svg: '\n' }]),
  );
}

function clusterMarks({ clusters }: GraphLayout): Content {
  return clusters.map(({ name, box, label }) =>
    tag('g', { class: 'cluster', 'data-cluster': name }, rect(box, 'area', 10), text(label, 'note')),
  );
}

/** A bundle's line, or its label. */
interface WirePart {
  edges: GraphEdge[];
}

function wireMarks({ bundles }: GraphLayout, isDrawn: (part: WirePart) => boolean): Content {
  return bundles.map((bundle, index) => {
    const { kind, topic, edges, lines, box, label } = bundle;
    const data = { 'data-kind': kind, 'data-bundle': index, 'data-topic': topic };
    return [
      lines
        .filter(isDrawn)
        .map((line) =>
          tag(
            'g',
            { class: `edge ${kind}`, ...data, [`data-${line.end}`]: line.node },
            reasonsTip(line.edges),
            stroke(kind, line),
          ),
        ),
      isDrawn(bundle) &&
        tag('g', { class: `topic ${kind}`, ...data }, tooltip(edges), rect(box, 'pill', 8), text(label)),
    ];
  });
}

function nodeMark(node: GraphLayout['nodes'][number], relation?: Relation, isSelectable = false): Markup {
  const { id, cluster, kind, span, box, label } = node;
  return tag(
    'g',
    {
      class: `node ${kind} ${relation ?? ''}`.trim(),
      'data-name': id,
      'data-cluster': cluster,
      'data-file': span?.file,
      'data-start': span?.start,
      'data-end': span?.end,
    },
    span && tag('title', {}, oneLine(span.text)),
    body(box, isSelectable ? 'both' : relation, span ? 4 : 12),
    isSelectable && tag('circle', { class: 'spark', cx: box.x + box.width - 2, cy: box.y + 1, r: 6 }),
    text(label),
  );
}

function touches(node: string): (part: WirePart) => boolean {
  return ({ edges }) => edges.some(({ from, to }) => from === node || to === node);
}

/** The graph with its clusters and a legend. With a selected node, the edges that miss it fade. */
export function graphSvg(layout: GraphLayout, selected?: string): string {
  const relations = relationsTo(layout.graph, selected);
  const isLit = selected === undefined ? () => true : touches(selected);
  const explained = selected === undefined ? [] : RELATIONS;
  const columns = layout.width >= 4 * LEGEND.column ? 4 : 2;
  const top = layout.height + MARGIN;
  const size = {
    width: Math.max(layout.width, columns * LEGEND.column) + 2 * MARGIN,
    height: top + Math.ceil((EDGE_KINDS.length + explained.length) / columns) * LEGEND.row + 2 * MARGIN,
  };
  const content = [
    clusterMarks(layout),
    tag(
      'g',
      { class: 'faded' },
      wireMarks(layout, (part) => !isLit(part)),
    ),
    wireMarks(layout, isLit),
    layout.nodes.map((node) => nodeMark(node, relations.get(node.id))),
    legend(top, columns, explained),
  ];
  const shifted = tag('g', { transform: `translate(${MARGIN},${MARGIN})` }, content);
  return picture('playout-graph', size, TITLE, styles(), shifted);
}

/**
 * The graph alone, for a page that shows a selection without drawing again: it gives each node its relation, and
 * `fired`, as classes, and looks up the wires in `wiresTouching`.
 */
export function selectableGraphSvg(layout: GraphLayout): string {
  const content = [
    clusterMarks(layout),
    wireMarks(layout, () => true),
    layout.nodes.map((node) => nodeMark(node, undefined, true)),
  ];
  const hidden: Styles = {
    '.spark': paint('fill', 'fired') + paint('stroke', 'ink'),
    '.node:not(.fired) .spark': 'display:none;',
    '.node:not(.both) .half': 'display:none;',
    '.node:not(.both,.upstream) .left': 'display:none;',
    '.node:not(.both,.downstream) .right': 'display:none;',
  };
  return picture('playout-graph', layout, TITLE, { ...styles(), ...hidden }, content);
}

/** Which of the `[data-bundle]` elements of `selectableGraphSvg` lead to or from a node, by their order. */
export function wiresTouching({ bundles }: GraphLayout, node: string): number[] {
  const isLit = touches(node);
  return bundles
    .flatMap((bundle): WirePart[] => [...bundle.lines, bundle])
    .flatMap((part, index) => (isLit(part) ? [index] : []));
}
