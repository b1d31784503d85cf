import { assign, fromCallback, sendTo, setup } from 'xstate';

/** What a browser's WebSocket and that of `ws` have in common. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

export interface Line {
  dial(): Socket;
  /** Called each time that the socket opens. */
  greet(): void;
  hear(text: string): void;
}

type Event = { type: 'opened' | 'welcomed' | 'dropped' | 'close' } | { type: 'send'; text: string };

const socket = fromCallback<Event, Line>(({ input: line, sendBack, receive }) => {
  const dialled = line.dial();
  let isWanted = true;
  const report = (type: 'opened' | 'dropped') => (): void => {
    if (isWanted) sendBack({ type });
  };
  dialled.addEventListener('open', report('opened'));
  dialled.addEventListener('close', report('dropped'));
  dialled.addEventListener('error', report('dropped'));
  dialled.addEventListener('message', ({ data }) => isWanted && line.hear(String(data)));
  receive((event) => event.type === 'send' && dialled.send(event.text));
  return () => {
    isWanted = false;
    dialled.close();
  };
});

const dropped = [
  { guard: 'hasBeenOnline', target: '#connection.retrying' },
  { target: '#connection.closed' },
] as const;

/**
 * - `linked`: there is a socket. It is `dialling`, then `greeting` the server, then `online`.
 * - `retrying`: the link was lost, and is tried again after a pause that grows to three seconds.
 * - `closed`: on purpose, or because the server could not be reached in the first place.
 */
export const connectionMachine = setup({
  types: {
    input: {} as Line,
    context: {} as { line: Line; hasBeenOnline: boolean; failures: number },
    events: {} as Event,
  },
  actors: { socket },
  guards: { hasBeenOnline: ({ context }) => context.hasBeenOnline },
  delays: {
    dialling: 10_000,
    // Spread out, so that the clients of a restarted server do not all come back at once.
    pause: ({ context }) => Math.min(100 * 2 ** context.failures, 3000) * (0.5 + Math.random() / 2),
  },
}).createMachine({
  id: 'connection',
  context: ({ input }) => ({ line: input, hasBeenOnline: false, failures: 0 }),
  initial: 'linked',
  on: { close: '.closed' },
  states: {
    linked: {
      invoke: { id: 'socket', src: 'socket', input: ({ context }) => context.line },
      initial: 'dialling',
      on: { dropped: [...dropped], send: { actions: sendTo('socket', ({ event }) => event) } },
      states: {
        dialling: { on: { opened: 'greeting' }, after: { dialling: [...dropped] } },
        greeting: { entry: ({ context }) => context.line.greet(), on: { welcomed: 'online' } },
        online: { entry: assign({ hasBeenOnline: true, failures: 0 }) },
      },
    },
    retrying: {
      exit: assign({ failures: ({ context }) => context.failures + 1 }),
      after: { pause: 'linked' },
    },
    closed: { type: 'final' },
  },
});
