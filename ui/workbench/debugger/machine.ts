import { assign, setup } from 'xstate';
import type { Look, Subject } from './queries.ts';

/** A superstep that is being stepped through. A `held` one has not been played yet. */
export interface Visit {
  kind: 'held' | 'played' | 'refused';
  subject: Subject;
  look: Look;
  /** The rule whose breakpoint stopped here. */
  stoppedBy?: string;
}

type Event = { type: 'pause' | 'run' | 'leave' } | { type: 'show'; visit: Visit };

/**
 * - `running`: events are played at once, unless a breakpoint holds them, and time passes.
 * - `paused`: time stands still, and the next event is held at its first step.
 * - `stepping`: the page shows one step of a superstep. To `leave` is to go back to whichever came before.
 *   A held move stays held while other supersteps are looked into.
 */
export const debuggerMachine = setup({
  types: { context: {} as Record<'visit' | 'held', Visit | undefined>, events: {} as Event },
  actions: {
    show: assign(({ context, event }) =>
      event.type === 'show'
        ? { visit: event.visit, held: event.visit.kind === 'held' ? event.visit : context.held }
        : { visit: undefined, held: undefined },
    ),
  },
}).createMachine({
  id: 'debugger',
  context: { visit: undefined, held: undefined },
  initial: 'resting',
  on: {
    show: { target: '.stepping', actions: 'show' },
    pause: { target: '.resting.paused', actions: 'show' },
    run: { target: '.resting.running', actions: 'show' },
  },
  states: {
    resting: { initial: 'running', states: { running: {}, paused: {}, before: { type: 'history' } } },
    stepping: { on: { leave: { target: 'resting.before', actions: 'show' } } },
  },
});
