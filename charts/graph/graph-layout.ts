import {
  around,
  centred,
  middleOf,
  placed,
  wrap,
  type Box,
  type Label,
  type Point,
  type Size,
} from '../draw/text.ts';
import { append } from '../model/names.ts';
import { bundlesOf, type Bundle } from './bundles.ts';
import type { GraphEdge } from './edge-list.ts';
import { clustersOf, type DependencyGraph, type GraphNode } from './graph.ts';
import { place, type Band, type Slot } from './placement.ts';
import { Occupancy, PITCH, route, STEP, zoneOf, type Wire } from './wiring.ts';

/** One stretch of a bundle, from its label to a node. */
export interface Line {
  node: string;
  /** Whether the node is the edges' `from` or their `to`. Every node of a unified bundle is a `from`. */
  end: 'from' | 'to';
  edges: GraphEdge[];
  points: Point[];
}

/** Where everything in a graph's picture goes, as plain data. */
export interface GraphLayout extends Size {
  graph: DependencyGraph;
  clusters: { name: string; box: Box; label: Label }[];
  nodes: (GraphNode & { box: Box; label: Label })[];
  bundles: (Bundle & { box: Box; label: Label; lines: Line[] })[];
}

const NAME_WIDTH = 190;
const TOPIC_WIDTH = 130;
/** Between a node and its nearest track: room for an arrowhead and a bend. */
const CLEARANCE = 20;
const BAND_PADDING = 12;

function linesOf({ kind, edges }: Bundle): Line[] {
  const ends = { from: new Map<string, GraphEdge[]>(), to: new Map<string, GraphEdge[]>() };
  for (const edge of edges) {
    append(ends.from, edge.from, edge);
    append(kind === 'unified' ? ends.from : ends.to, edge.to, edge);
  }
  return (['from', 'to'] as const).flatMap((end) =>
    [...ends[end]].map(([node, own]) => ({ node, end, edges: own, points: [] })),
  );
}

function onPitch(length: number): number {
  return Math.ceil(length / PITCH) * PITCH;
}

function known<Key, Found>(map: ReadonlyMap<Key, Found>, key: Key): Found {
  const found = map.get(key);
  if (found === undefined) throw new Error(`The layout has no place for ${JSON.stringify(key)}.`);
  return found;
}

function obstacles(slots: Iterable<Slot>, bands: Band[], headroomOf: (name: string) => number): Occupancy {
  const occupancy = new Occupancy();
  for (const { column, top, height } of slots) occupancy.take(zoneOf(column, 'nodes'), top, top + height);
  for (const { name, first, last, top, bottom } of bands) {
    occupancy.take(zoneOf(first, 'nodes'), top, top + headroomOf(name));
    for (let zone = zoneOf(first, 'nodes'); zone <= zoneOf(last, 'nodes'); zone++)
      for (const y of [top, bottom]) occupancy.take(zone, y, y);
  }
  return occupancy;
}

/** The width of each zone, as much as its widest content needs. */
class Zones {
  private readonly widths: (number | undefined)[] = [];
  private lefts: number[] = [];

  need(zone: number, width: number): void {
    this.widths[zone] = Math.max(this.widths[zone] ?? 0, width);
  }

  /** Fixes their places, and returns the whole width. */
  settle(): number {
    let x = BAND_PADDING;
    this.lefts = [x, ...Array.from(this.widths, (width = 0) => (x += width))];
    return x;
  }

  across(first: number, last = first): Pick<Box, 'x' | 'width'> {
    return { x: this.lefts[first], width: this.lefts[last + 1] - this.lefts[first] };
  }
}

/** Lays a graph out as a wiring diagram: no wire passes behind a node, however dense the graph. */
export function layOutGraph(graph: DependencyGraph): GraphLayout {
  const bundles = bundlesOf(graph.edges).map((bundle) => ({ ...bundle, lines: linesOf(bundle) }));
  const names = new Map(graph.nodes.map(({ id, caption = id }) => [id, wrap(caption, NAME_WIDTH)]));
  const titles = new Map([...clustersOf(graph).keys()].map((name) => [name, wrap(name, NAME_WIDTH)]));
  const ports = { from: new Map<string, Line[]>(), to: new Map<string, Line[]>() };
  for (const { lines } of bundles) for (const line of lines) append(ports[line.end], line.node, line);
  const heightOf = (id: string): number =>
    onPitch(
      Math.max(
        known(names, id).height + 8,
        ...[ports.from, ports.to].map((side) => ((side.get(id)?.length ?? 0) + 1) * PITCH),
      ),
    );
  const headroomOf = (name: string): number => onPitch(known(titles, name).height + 8);
  const { slots, bands } = place(graph, heightOf, headroomOf);

  const heights = new Map<Line, number>();
  for (const [id, lines] of [...ports.from, ...ports.to]) {
    const { top, height } = known(slots, id);
    for (const [index, line] of lines.entries())
      heights.set(line, top + height / 2 + (2 * index + 1 - lines.length) * STEP);
  }
  const topics = bundles.map(({ topic }) => wrap(topic, TOPIC_WIDTH));
  const wires = bundles.map(({ lines }, index): Wire => ({
    taps: lines.map((line) => ({
      zone: zoneOf(known(slots, line.node).column, line.end),
      y: known(heights, line),
    })),
    label: { width: topics[index].width + 8, height: topics[index].height + 2 },
  }));
  const { routes, trackCounts } = route(wires, obstacles(slots.values(), bands, headroomOf));

  const zones = new Zones();
  for (const [id, { column }] of slots) {
    zones.need(zoneOf(column, 'nodes'), known(names, id).width + 24);
    zones.need(zoneOf(column, 'from'), CLEARANCE + BAND_PADDING);
  }
  for (const { name, first } of bands) zones.need(zoneOf(first, 'nodes'), known(titles, name).width);
  for (const [zone, count] of trackCounts) zones.need(zone, CLEARANCE + count * PITCH);
  for (const [index, { labelZone }] of routes.entries()) zones.need(labelZone, wires[index].label.width);
  const width = zones.settle();

  const wired = bundles.map((bundle, index) => {
    const { y, labelZone, tracks } = routes[index];
    const middle = middleOf({ ...zones.across(labelZone), y, height: 0 });
    const lines = bundle.lines.map((line, at): Line => {
      const tap = wires[index].taps[at];
      const zone = zones.across(tap.zone);
      const [x, away] = line.end === 'from' ? [zone.x, 1] : [zone.x + zone.width, -1];
      const track = x + away * (CLEARANCE + known(tracks, tap.zone) * PITCH);
      return { ...line, points: [middle, { x: track, y }, { x: track, y: tap.y }, { x, y: tap.y }] };
    });
    return {
      ...bundle,
      lines,
      box: around(middle, wires[index].label),
      label: centred(topics[index], middle),
    };
  });
  const clusters = bands.map(({ name, first, last, top, bottom }) => {
    const inside = zones.across(zoneOf(first, 'nodes'), zoneOf(last, 'nodes'));
    const box = {
      x: inside.x - BAND_PADDING,
      y: top,
      width: inside.width + 2 * BAND_PADDING,
      height: bottom - top,
    };
    return { name, box, label: placed(known(titles, name), inside.x, top + STEP) };
  });
  const nodes = graph.nodes.map((node) => {
    const { column, top, height } = known(slots, node.id);
    const box = { ...zones.across(zoneOf(column, 'nodes')), y: top, height };
    return { ...node, box, label: centred(known(names, node.id), middleOf(box)) };
  });
  const height = [...clusters, ...wired].reduce((lowest, { box }) => Math.max(lowest, box.y + box.height), 0);
  return { graph, width, height, clusters, nodes, bundles: wired };
}
