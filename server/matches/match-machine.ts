import { setup, type SnapshotFrom } from 'xstate';

export type MatchEvent = 'gather' | 'cancel' | 'move' | 'end' | 'save' | 'resume' | 'desert' | 'again';

/**
 * The life of a match. A request is allowed only if its event is, and a step is taken only once it is on disk.
 *
 * - `waiting`: new, and listed in the lobby until every seat is taken and every player is there.
 * - `playing`: goes on whoever is connected.
 * - `saved`: put aside, with nobody in it.
 * - `resuming`: someone is back, and waits for the others.
 */
export const matchMachine = setup({ types: { events: {} as { type: MatchEvent } } }).createMachine({
  id: 'match',
  initial: 'waiting',
  states: {
    waiting: { on: { gather: 'playing', cancel: 'cancelled' } },
    playing: { on: { move: 'playing', end: 'over', save: 'saved' } },
    saved: { on: { resume: 'resuming' } },
    resuming: { on: { gather: 'playing', desert: 'saved', end: 'over' } },
    over: { on: { again: 'over' } },
    cancelled: { type: 'final' },
  },
});

export type MatchState = SnapshotFrom<typeof matchMachine>;
export type Phase = MatchState['value'];
