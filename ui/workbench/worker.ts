import { CODE } from '../../games/code.ts';
import type { CompileOptions, Host } from '../../index.ts';
import type { FromWorker, Requests, Rules, ToWorker } from '../../protocols/session.ts';
import { LiveGame } from './live-game.ts';
import { messageOf } from './message-of.ts';

/** The worker in which rules are compiled and played, so that the page never waits for them. */

type Query = (context: unknown, ...args: unknown[]) => unknown;
type Handlers = {
  [Name in keyof Requests]: (
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

const QUERIES = import.meta.glob<Record<string, Query>>('./*/queries.ts');

/** What a request changes goes with its answer, so that the page never shows the one without the other. */
let outbox: FromWorker[] | undefined;
const live = new LiveGame((progress) => (outbox ? outbox.push(progress) : self.postMessage([progress], {})));

async function optionsOf(rules: Rules): Promise<CompileOptions> {
  const { notation, host } = CODE.get(rules.bundled ?? '') ?? {};
  const own: { default: Host } | undefined =
    rules.host === undefined ? undefined : await import(/* @vite-ignore */ rules.host);
  return { without: rules.without, settings: rules.settings, notation, host: { ...host, ...own?.default } };
}

async function queryOf(view: string, name: string): Promise<Query> {
  return (await QUERIES[`./${view}/queries.ts`]())[name];
}

const handlers: Handlers = {
  load: async (rules, resumed) => live.load(rules, await optionsOf(rules), resumed),
  send: (command) => live.send(command),
  whyNot: (squares) => live.whyNot(squares),
  runClock: (isRunning) => live.runClock(isRunning),
  seatBots: (players) => live.seatBots(players),
  askGame: async (view, name, args) => (await queryOf(view, name))(live.context, ...args),
  askText: async (rules, view, name, args) =>
    (await queryOf(view, name))({ sources: rules.sources, options: await optionsOf(rules) }, ...args),
};

async function answer({ id, name, args }: ToWorker): Promise<void> {
  const news: FromWorker[] = (outbox = []);
  try {
    const reply = { id, answer: await Reflect.apply(handlers[name], undefined, args) };
    self.postMessage([...news, reply], {});
  } catch (error) {
    self.postMessage([...news, { id, error: messageOf(error) }], {});
  }
  outbox = undefined;
}

// One at a time, so that a request never overtakes one that is waiting for a module to load.
let queue = Promise.resolve();
self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => answer(data));
});
