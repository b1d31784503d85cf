import { append } from '../model/names.ts';
import { clustersOf, type DependencyGraph } from './graph.ts';

/** Nodes stand in columns, in the order in which they trigger each other. Clusters are stacked in bands. */

export interface Slot {
  column: number;
  top: number;
  height: number;
}

export interface Band {
  name: string;
  first: number;
  last: number;
  top: number;
  bottom: number;
}

/** Wide enough for one wire to pass between two nodes. */
const NODE_GAP = 16;
const BAND_GAP = 24;

/** How many triggers lead to each node, at most. A cycle is entered at its earliest node. */
function depthsOf({ nodes, edges }: DependencyGraph): Map<string, number> {
  const next = new Map<string, string[]>();
  const waiting = new Map(nodes.map(({ id }) => [id, 0]));
  for (const { from, to, kind } of edges) {
    if (kind !== 'causal' || from === to) continue;
    append(next, from, to);
    waiting.set(to, (waiting.get(to) ?? 0) + 1);
  }
  const depths = new Map<string, number>();
  const sources = nodes.filter(({ id }) => waiting.get(id) === 0);
  for (const root of [...sources, ...nodes]) {
    const ready = waiting.delete(root.id) ? [root.id] : [];
    for (const id of ready) {
      for (const target of next.get(id) ?? []) {
        const count = waiting.get(target);
        if (count === undefined) continue;
        depths.set(target, Math.max(depths.get(target) ?? 0, (depths.get(id) ?? 0) + 1));
        if (count > 1) waiting.set(target, count - 1);
        else if (waiting.delete(target)) ready.push(target);
      }
    }
  }
  return depths;
}

/** A cluster's nodes by column. A long chain wraps like a line of text, and a tall column spills into the next. */
function columnsOf(ids: string[], depths: Map<string, number>, side: number): [number, string[]][] {
  const depthOf = (id: string): number => (depths.get(id) ?? 0) % Math.max(9, Math.ceil(side / 2));
  const columns = new Map<number, string[]>();
  let column = 0;
  for (const id of ids.toSorted((one, other) => depthOf(one) - depthOf(other))) {
    column = Math.max(column, depthOf(id));
    if (columns.get(column)?.length === Math.max(16, 2 * side)) column++;
    append(columns, column, id);
  }
  return [...columns];
}

export function place(
  graph: DependencyGraph,
  heightOf: (id: string) => number,
  headroomOf: (cluster: string) => number,
): { slots: Map<string, Slot>; bands: Band[] } {
  const depths = depthsOf(graph);
  const side = Math.ceil(Math.sqrt(graph.nodes.length));
  const isOverview = graph.nodes.every(({ kind }) => kind === 'folded');
  const tallest = isOverview ? 90 * side : Math.max(1600, 150 * side);
  const slots = new Map<string, Slot>();
  const bands: Band[] = [];
  const skyline: (number | undefined)[] = [];
  let shift = 0;
  for (const [name, nodes] of clustersOf(graph)) {
    const columns = columnsOf(
      nodes.map(({ id }) => id),
      depths,
      side,
    );
    const [first, last] = [columns[0][0], columns[columns.length - 1][0]];
    const floor = (): number =>
      skyline
        .slice(first + shift, last + shift + 1)
        .reduce((lowest: number, each) => Math.max(lowest, each ?? 0), 0);
    if (floor() > tallest) shift = skyline.length;
    const top = floor();
    let bottom = top;
    for (const [column, ids] of columns) {
      let y = top + headroomOf(name);
      for (const id of ids) {
        slots.set(id, { column: column + shift, top: y, height: heightOf(id) });
        y += heightOf(id) + NODE_GAP;
      }
      bottom = Math.max(bottom, y - 4);
    }
    for (let column = first; column <= last; column++) skyline[column + shift] = bottom + BAND_GAP;
    bands.push({ name, first: first + shift, last: last + shift, top, bottom });
  }
  return { slots, bands };
}
