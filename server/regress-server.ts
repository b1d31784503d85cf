import * as v from 'valibot';
import type { Reply, Request } from '../protocols/grt/messages.ts';
import {
  ASK_URL,
  RECORDING_URL,
  SUITE_URL,
  type Answer,
  type Recording,
} from '../protocols/grt/recording.ts';
import { SUITE_HEADING, writeExchange, type Exchange } from '../protocols/grt/suite.ts';
import type { BoardProcess } from './board-process.ts';
import { bodyOf } from './request-body.ts';
import { contentRoute, listen, sendJson, siteRoutes, siteServer } from './site-server.ts';

export interface RegressOptions {
  site: string;
  port: number;
  board: BoardProcess;
  /** Only to be shown. Nothing here can start a command. */
  command: string;
  /** Is given each exchange as it is added to the suite. */
  record(text: string): void;
}

const SHOWN_EXCHANGES = 50;

const element = v.pipe(
  v.string('An element should be text.'),
  v.maxLength(10_000, 'An element is too long.'),
);
const REQUEST: v.GenericSchema<Request> = v.variant(
  'code',
  [
    v.object({ code: v.literal('Vect_demand'), key: element }, 'Send {code, key}.'),
    v.object(
      { code: v.literal('Action_board'), action: element, position: element },
      'Send {code, action, position}.',
    ),
  ],
  'Send a Vect_demand or an Action_board.',
);

/** Serves the page of one running board to this machine alone, and gives its URL. */
export function serveRegress(options: RegressOptions): Promise<string> {
  const { site, port, board, command } = options;
  const texts: string[] = [];
  let latest: Exchange[] = [];
  const recording = (): Recording => {
    const { keys, actions, failure } = board;
    return { command, keys, actions, length: texts.length, latest, failure: failure?.message };
  };

  const ask = async (request: Request): Promise<Reply | undefined> => {
    const reply = await board.ask(request);
    const text = writeExchange({ request, reply });
    // A page that is loaded again looks again, which adds nothing.
    if (request.code === 'Vect_demand' && text === texts.at(-1)) return reply;
    texts.push(text);
    latest = [...latest, { request, reply }].slice(-SHOWN_EXCHANGES);
    options.record(text);
    return reply;
  };

  const routes = siteRoutes(site, 'regress.html');
  routes.set(
    `/${RECORDING_URL}`,
    contentRoute(RECORDING_URL, () => JSON.stringify(recording())),
  );
  routes.set(
    `/${SUITE_URL}`,
    contentRoute(SUITE_URL, () => SUITE_HEADING + texts.join('')),
  );
  routes.set(`/${ASK_URL}`, {
    methods: ['POST'],
    answer: async (request, response) => {
      const reply = await ask(await bodyOf(request, REQUEST)).catch((error: unknown) => {
        if (error === board.failure) return undefined;
        throw error;
      });
      sendJson(response, 200, { ...recording(), reply } satisfies Answer);
    },
  });
  return listen(siteServer(routes), port);
}
