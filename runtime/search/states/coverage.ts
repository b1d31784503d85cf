import { listed } from '../../../charts/model/names.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import { RAREST } from './draws.ts';
import type { Gap, SpaceOptions, StateSpace } from './state-space.ts';

/** How far a search may go, and what it says of how far it went. */

export interface SearchOptions extends Pick<SpaceOptions, 'allOrders' | 'tick'> {
  /** The longest run, in events. */
  depth?: number;
  states?: number;
  /** Megabytes for what the search remembers. */
  memory?: number;
}

const SEARCH_DEFAULTS = {
  depth: 10_000,
  /** With a depth, only memory bounds the states. */
  states: 2_000_000,
  memory: 1024,
} as const;

/** A state with more live copies that are alike in every way is not followed: they would pile up for ever. */
export const MOST_ALIKE = 20;

export type Limit =
  | Gap
  | 'depth'
  | 'states'
  | 'memory'
  | 'stopped'
  | 'answered'
  | 'unlisted'
  | 'copies'
  | 'endless'
  | 'claim'
  | 'interruptions';

export interface SearchProgress {
  states: number;
  /** The length of the runs that are being extended. */
  ply: number;
  bytes: number;
}

export interface Coverage {
  /** Whether every reachable state was seen. */
  complete: boolean;
  /** Why not. */
  limits: { kind: Limit; message: string }[];
  /** What "reachable" was taken to mean, where there was a choice. */
  assumptions: string[];
  /** The seconds by which time passed, or null if no rule waits for the clock. */
  tick: number | null;
  states: number;
  /** The states by the length of the shortest run to each. */
  statesPerPly: number[];
  bytes: number;
}

export type Bounds = Required<Pick<SearchOptions, 'depth' | 'states' | 'memory'>>;

export function boundsOf({ depth, states, memory, tick }: SearchOptions): Bounds {
  const require = (name: string, value: number | undefined, least: number): void => {
    if (value !== undefined && !(value >= least))
      throw new PlayoutError(`The ${name} must be at least ${least}, and not ${value}.`);
  };
  require('depth', depth, 0);
  require('number of states', states, 1);
  require('memory', memory, 1);
  require('tick', tick, 0.001);
  return {
    depth: Math.floor(depth ?? SEARCH_DEFAULTS.depth),
    states: states ?? (depth === undefined ? SEARCH_DEFAULTS.states : Infinity),
    memory: memory ?? SEARCH_DEFAULTS.memory,
  };
}

export function limitText(kind: Limit, bounds: Bounds, space: StateSpace | undefined): string {
  const texts: Record<Limit, string> = {
    depth: `Runs of more than ${bounds.depth.toLocaleString('en')} events were not followed.`,
    states: `It stopped at the bound of ${bounds.states.toLocaleString('en')} states.`,
    memory: `It stopped at the bound of ${bounds.memory.toLocaleString('en')} MB.`,
    stopped: 'It was stopped before its end.',
    answered: 'It ended as soon as it had the answer.',
    chance: `Not every outcome of chance was followed: there are too many, or some are rarer than 1 in ${RAREST.toLocaleString('en')}, or decide what is on offer.`,
    orders: 'A superstep has too many orders to try them all.',
    continuations: 'An event can go on in too many ways to try them all.',
    unlisted: `The events of ${listed([...(space?.unlisted.sampled ?? [])].map(({ name }) => name))} cannot all be listed, so some values stood in for the rest. Give a range, or declare the objects.`,
    copies: `Equal live copies pile up, and states with more than ${MOST_ALIKE} of them were not followed.`,
    timing:
      'Timers can run out of step with each other, and an event between two ticks may lead to more. A shorter tick may find it.',
    claim: 'A claim or a requirement has no verdict: it draws on chance, or the program cannot start.',
    interruptions:
      'Something can happen besides the move of the player whose turn it is, so the result may depend on who is quicker.',
    endless: 'It stopped after many supersteps that ran to a limit, since each takes long.',
  };
  return texts[kind];
}

export function assumptionsOf({ table }: StateSpace): string[] {
  const { model, charts } = table.machine.prepared.analysis.specification;
  const assumed = charts.filter(({ watch }) => watch === 'assumption').map(({ name }) => name);
  return [
    ...(assumed.length > 0 ? [`Only the runs that keep to ${listed(assumed)} count.`] : []),
    ...(model.hosted.length > 0
      ? ['Host methods depend only on their events and on the properties that they read.']
      : []),
  ];
}
