import * as v from 'valibot';
import {
  createEmptyActor,
  fromCallback,
  type AnyActorRef,
  type CallbackActorLogic,
  type CallbackSnapshot,
} from 'xstate';
import type { Outcome, Refusal, Result, TraceEntry } from '../runtime/game/events.ts';
import type { Game, StartOptions } from '../runtime/game/game.ts';
import type { PlayInput } from '../runtime/game/inputs.ts';
import { refusal } from '../runtime/game/refusals.ts';
import { newState, readState, writeState, type ActorState } from './actor-state.ts';
import type { Program } from './program.ts';
import { RealTime, WALL_CLOCK, type Clock } from './real-time.ts';
import { event as eventInput } from './event-schema.ts';

type Command =
  | { type: 'playout.play'; input: PlayInput }
  | { type: 'playout.choose'; index: number }
  | { type: 'playout.undo' }
  | { type: 'playout.redo' };

/** What a program's actor takes. Any other event is played by its type: `{ type: 'the user presses go' }`. */
export type ActorInput = Command | { type: string };

/**
 * What it sends to its parent, and emits. Each message of a rule has its English as its type, so that a machine
 * can say `on: { 'the bell rings': … }`. `playout.settled` comes last, after each superstep.
 */
export type ActorOutput =
  | { type: string; message: TraceEntry }
  | { type: 'playout.refused'; refusal: Refusal }
  | { type: 'playout.over'; result: Result }
  | { type: 'playout.settled'; game: Game };

const events = v.pipe(v.array(eventInput), v.nonEmpty());
const playInput = v.lazy((input) =>
  'events' in Object(input) ? v.object({ events }) : v.union([v.string(), events, eventInput]),
);

/** A timeout comes as an event, so that it waits its turn and subscribers hear of what it changes. */
const TIMEOUT = 'playout.timeout';
/** XState copies a snapshot as its status changes, and inspectors write it as JSON. A symbol suits both. */
const STATE = Symbol('state');

type Snapshot = CallbackSnapshot<StartOptions | undefined> & { [STATE]?: ActorState };

/**
 * A program as XState actor logic, to `invoke` or `spawn`. Its input is that of `start`, over these `defaults`, and
 * its time is that of its system's clock.
 */
export function fromProgram(
  program: Program,
  defaults: StartOptions = {},
): CallbackActorLogic<ActorInput, StartOptions | undefined, ActorOutput> {
  const snapshotOf = (input: StartOptions | undefined, state?: ActorState): Snapshot => ({
    status: 'active',
    output: undefined,
    error: undefined,
    input,
    [STATE]: state ?? newState(program, { ...defaults, ...input }),
  });
  const logic = fromCallback<ActorInput, StartOptions | undefined, ActorOutput>(
    ({ self, receive, sendBack, emit }) => {
      const state = (self.getSnapshot() as Required<Snapshot>)[STATE];
      const { game } = state;
      const tell = (event: ActorOutput): void => {
        emit(event);
        sendBack(event);
      };
      const report = (outcome: Outcome): void => {
        const trace = outcome.ok && outcome.status !== 'choosing' ? outcome.trace.slice(state.told) : [];
        state.told = game.pending.length + game.choices.length > 0 ? state.told + trace.length : 0;
        if (!outcome.ok) return tell({ type: 'playout.refused', refusal: outcome.refusal });
        time.schedule();
        for (const message of trace) if (message.rule !== null) tell({ type: message.text, message });
        if (game.result && trace.length > 0) tell({ type: 'playout.over', result: game.result });
        tell({ type: 'playout.settled', game });
      };
      const { clock, ring } = clockOf(self);
      const time = new RealTime(game, report, clock);
      time.schedule(state.lag());
      state.lag = () => time.lag;

      receive((event) => {
        if (event.type === TIMEOUT) return ring(event);
        if (event.type !== 'playout.undo' && event.type !== 'playout.redo') time.catchUp();
        const outcome = take(game, event);
        // A choice that is refused ends its transaction, and time goes on.
        if (!outcome.ok) time.schedule();
        report(outcome);
      });
      const trace = state.hasStarted ? [] : game.startTrace;
      state.hasStarted = true;
      report({ ok: true, status: 'played', trace });
      return () => {
        const { lag } = time;
        state.lag = () => lag;
        time.stop();
      };
    },
  );
  return {
    ...logic,
    getInitialSnapshot: (_, input) => snapshotOf(input),
    getPersistedSnapshot: ({ [STATE]: state, ...snapshot }: Snapshot) => ({
      ...snapshot,
      ...(state && { state: writeState(state) }),
    }),
    restoreSnapshot: (persisted) => {
      const { status, input, state } = persisted as Snapshot & { state?: unknown };
      if (status === 'error') return persisted as Snapshot;
      return snapshotOf(
        input,
        state === undefined ? undefined : readState(program, state, input?.strategy ?? defaults.strategy),
      );
    },
  };
}

/** Events may come from anywhere, so their fields are not taken on trust. */
function take(game: Game, event: { type: unknown; input?: unknown; index?: unknown }): Outcome {
  const { type, index } = event;
  if (type === 'playout.undo' || type === 'playout.redo') {
    game[type === 'playout.undo' ? 'undo' : 'redo']();
    return { ok: true, status: 'played', trace: [] };
  }
  if (type === 'playout.choose') {
    if (typeof index === 'number' && game.choices[index]) return game.choose(index);
    const last = game.choices.length - 1;
    return refused(
      'not-offered',
      last < 0 ? 'There is nothing to choose.' : `The "index" of a choice is from 0 to ${last}.`,
    );
  }
  const input = type === 'playout.play' ? event.input : type;
  if (v.is(playInput, input)) return game.play(input as PlayInput);
  return refused(
    'unreadable',
    'The "input" to play is a line of text, a move, an event or a list of events.',
  );
}

function refused(kind: Refusal['kind'], message: string): Outcome {
  return { ok: false, refusal: refusal(kind, message) };
}

/** The clock of an actor's system. Its timeouts are delayed events, which XState cancels however the actor ends. */
function clockOf(actor: AnyActorRef): { clock: Clock; ring: (event: object) => void } {
  const { scheduler, _clock: own } = actor.system;
  // XState's default is the wall clock, though it has no way to be read.
  const read: Clock = own === createEmptyActor().system._clock ? WALL_CLOCK : own;
  let awaited: { event: object; wake: () => void } | undefined;
  const clock: Clock = {
    now: read.now?.bind(read),
    setTimeout: (wake, milliseconds) => {
      const event = { type: TIMEOUT };
      awaited = { event, wake };
      scheduler.schedule(actor, actor, event, milliseconds, TIMEOUT);
    },
    clearTimeout: () => {
      awaited = undefined;
      scheduler.cancel(actor, TIMEOUT);
    },
  };
  return { clock, ring: (event) => (event === awaited?.event ? awaited.wake() : undefined) };
}
