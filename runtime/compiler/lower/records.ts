import type { Element } from '../../../charts/model/chart.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import type { Variable } from '../../../charts/model/query.ts';
import {
  bindsOf,
  distinct,
  elementsOf,
  freeVariables,
  includes,
  messageQueries,
  queriesOf,
} from '../../../charts/model/walk.ts';
import { FIRST_SLOT, standingCuts, type LoweredChart } from '../../forms/cuts.ts';
import type { Layout } from '../../forms/layout.ts';

function usedIn(elements: Element[]): Variable[] {
  return elements.flatMap(queriesOf).flatMap(freeVariables);
}

/**
 * Gives a place in the record of a chart's copies to each variable that one can need after waiting, and gives the
 * record's size. `helpers` are the counters and flags that lowering has added.
 */
export function layOutRecord(lowered: LoweredChart, helpers: Variable[], layout: Layout): number {
  const elements = elementsOf(lowered.chart);
  const seen = new Set<number>();
  for (const element of elements) {
    for (const { id } of distinct([...bindsOf(element), ...usedIn([element])]))
      (seen.has(id) ? lowered.needed : seen).add(id);
  }
  lowered.shown = distinct([...elements.flatMap(bindsOf), ...usedIn(elements)]).filter(
    ({ type }) => type !== NUMBER,
  );

  const cuts = standingCuts(lowered);
  const patterns = cuts.flatMap(({ arrows, outOfTurn, forbids, breakers }) => [
    ...arrows,
    ...outOfTurn,
    ...forbids,
    ...breakers,
  ]);
  const used = [
    ...usedIn(cuts[0]?.ahead ?? []),
    ...patterns.flatMap(({ message }) => messageQueries(message)).flatMap(freeVariables),
  ];
  const bound = cuts.flatMap(({ scope, arrows, replaces }) => [
    ...scope,
    ...arrows.flatMap(({ message }) => message.binds),
    ...(replaces?.binds ?? []),
  ]);
  const boundIds = new Set(bound.map(({ id }) => id));
  const kept = distinct([...used.filter(({ id }) => boundIds.has(id)), ...helpers]);

  // Numbers come first, since each must start at an even cell.
  let at = FIRST_SLOT + (cuts.some(({ seconds }) => seconds) ? 2 : 0);
  for (const variable of kept.sort(
    (one, other) => Number(other.type === NUMBER) - Number(one.type === NUMBER),
  )) {
    lowered.slots.set(variable.id, { variable, at });
    at += variable.type === NUMBER ? 2 : 1;
  }
  const key = keyOf(lowered, layout);
  const extent = key && layout.extent(key.variable.type);
  lowered.lasting ||= (extent?.size ?? 0) > CROWD;
  if (lowered.lasting) lowered.listCell = layout.allocate(2);
  if (lowered.lasting && key && extent) {
    lowered.key = { ...key, lists: layout.allocate(2 * extent.capacity) - 2 * extent.first, links: at };
    at += 2;
  }
  return at + (at & 1);
}

/** With so many objects in a class, a copy for each is better listed than looked for along the agenda. */
const CROWD = 2000;

function keyOf(lowered: LoweredChart, layout: Layout): { variable: Variable; at: number } | undefined {
  const { opening, leading, chart, slots, assigned } = lowered;
  const forked = elementsOf(chart).flatMap((element) => (element.kind === 'every' ? [element.variable] : []));
  const first = opening.arrows.length === 1 ? opening.arrows[0].message.binds : [];
  const cuts = standingCuts(lowered);
  const isKey = (variable: Variable): boolean =>
    !variable.piece &&
    layout.hasClass(variable.type) &&
    slots.has(variable.id) &&
    !includes(assigned, variable) &&
    cuts.every(({ scope }) => includes(scope, variable));
  return slots.get([...forked, ...leading.binds, ...first].find(isKey)?.id ?? -1);
}
