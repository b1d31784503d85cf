import type { Size } from '../draw/text.ts';
import { append } from '../model/names.ts';

/**
 * Each bundle is one wire. It leaves nodes on their right and enters them on their left, by taps that join
 * upright tracks beside each column. One level stretch, which carries the label, joins its tracks.
 *
 * From left to right, each column is four zones: entering tracks, nodes, leaving tracks, labels.
 */
export const ZONES = { to: 0, nodes: 1, from: 2, labels: 3 } as const;

export function zoneOf(column: number, part: keyof typeof ZONES): number {
  return 4 * column + ZONES[part];
}

/** Heights are multiples of this, and wires keep two apart. */
export const STEP = 4;
export const PITCH = 2 * STEP;

export interface Tap {
  zone: number;
  y: number;
}

export interface Wire {
  taps: Tap[];
  label: Size;
}

export interface Route {
  /** The height of the level stretch, and the zone of its label. */
  y: number;
  labelZone: number;
  /** Its track's number in each zone where it has taps. */
  tracks: Map<number, number>;
}

/** Which heights are taken in each zone, and by which wire. */
export class Occupancy {
  private readonly zones = new Map<number, Map<number, Wire | null>>();

  take(zone: number, top: number, bottom: number, by: Wire | null = null): void {
    const taken = this.zones.get(zone) ?? new Map<number, Wire | null>();
    this.zones.set(zone, taken);
    for (let y = top; y <= bottom; y += STEP) taken.set(y, taken.has(y) && taken.get(y) !== by ? null : by);
  }

  isFree(zone: number, top: number, bottom: number, wire: Wire): boolean {
    const taken = this.zones.get(zone);
    for (let y = top - STEP; y <= bottom + STEP; y += STEP)
      if (taken?.has(y) && taken.get(y) !== wire) return false;
    return true;
  }
}

function extent(values: number[]): [number, number] {
  return [
    values.reduce((one, other) => Math.min(one, other)),
    values.reduce((one, other) => Math.max(one, other)),
  ];
}

/** Level with a lone tap if there is one, so that the wire runs straight to it. */
function preferredHeight({ taps }: Wire): number {
  const [entering, leaving] = [ZONES.to, ZONES.from].map((part) =>
    taps.filter(({ zone }) => zone % 4 === part),
  );
  if (entering.length === 1) return entering[0].y;
  return leaving.map(({ y }) => y).sort((one, other) => one - other)[Math.floor((leaving.length - 1) / 2)];
}

/** The nearest height at which nothing is in the wire's way. There is always one below the picture. */
function levelStretch(wire: Wire, occupancy: Occupancy): Omit<Route, 'tracks'> {
  const zones = wire.taps.map(({ zone }) => zone);
  const labelZone = extent(zones.filter((zone) => zone % 4 === ZONES.from))[0] + 1;
  const [first, last] = extent([...zones, labelZone]);
  const reach = (zone: number): number =>
    zone === labelZone ? Math.floor(wire.label.height / 2 / STEP) * STEP : 0;
  const isClear = (y: number): boolean => {
    for (let zone = first; zone <= last; zone++)
      if (!occupancy.isFree(zone, y - reach(zone), y + reach(zone), wire)) return false;
    return y >= wire.label.height / 2;
  };
  let y = preferredHeight(wire);
  for (let tried = 1; !isClear(y); tried++) y += (tried % 2 === 1 ? tried : -tried) * STEP;
  for (let zone = first; zone <= last; zone++) occupancy.take(zone, y - reach(zone), y + reach(zone), wire);
  return { y, labelZone };
}

/** Routes wires so that they cross, but never run along each other or through what is already taken. */
export function route(
  wires: Wire[],
  occupancy: Occupancy,
): { routes: Route[]; trackCounts: Map<number, number> } {
  for (const wire of wires) for (const { zone, y } of wire.taps) occupancy.take(zone, y, y, wire);
  const routes = wires.map((wire): Route => ({ ...levelStretch(wire, occupancy), tracks: new Map() }));
  const uprights = new Map<number, { of: Route; top: number; bottom: number }[]>();
  for (const [index, of] of routes.entries()) {
    const heights = new Map<number, number[]>();
    for (const { zone, y } of wires[index].taps) append(heights, zone, y);
    for (const [zone, own] of heights) {
      const [top, bottom] = extent([...own, of.y]);
      append(uprights, zone, { of, top, bottom });
    }
  }
  const trackCounts = new Map<number, number>();
  for (const [zone, own] of uprights) {
    const bottoms: number[] = [];
    for (const { of, top, bottom } of own.sort((one, other) => one.top - other.top)) {
      const free = bottoms.findIndex((each) => each + PITCH <= top);
      const track = free < 0 ? bottoms.length : free;
      bottoms[track] = bottom;
      of.tracks.set(zone, track);
    }
    trackCounts.set(zone, bottoms.length);
  }
  return { routes, trackCounts };
}
