import type { Code } from '../../games/code.ts';
import { folderOf } from '../../games/titles.ts';
import type { CompileOptions, Host } from '../../index.ts';
import type { FromWorker, Requests, Rules, ToWorker } from '../../protocols/session.ts';
import { Compiler } from './compiler.ts';
import { LiveGame } from './live-game.ts';
import { messageOf } from './message-of.ts';
import type { TextContext } from './queries.ts';

type Query = (context: unknown, ...args: unknown[]) => unknown;
type Handlers = {
  [Name in keyof Requests]: (
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

const QUERIES = import.meta.glob<Record<string, Query>>('./*/queries.ts');
const CODE = import.meta.glob<Code>(['../../games/*/code.ts', '../../games/*/variants/code.ts'], {
  import: 'default',
});

async function optionsOf(rules: Rules): Promise<CompileOptions> {
  const { notation, host } = (await CODE[`../../games/${folderOf(rules.bundled ?? '')}/code.ts`]?.()) ?? {};
  const own: { default: Host } | undefined =
    rules.host === undefined ? undefined : await import(/* @vite-ignore */ rules.host);
  return { without: rules.without, settings: rules.settings, notation, host: { ...host, ...own?.default } };
}

async function contextOf(rules: Rules): Promise<TextContext> {
  return { sources: rules.sources, saved: rules.saved, options: await optionsOf(rules) };
}

async function queryOf(view: string, name: string): Promise<Query> {
  return (await QUERIES[`./${view}/queries.ts`]())[name];
}

function handlersOf(live: LiveGame): Handlers {
  const compiler = new Compiler();
  return {
    load: async (rules, resumed) => {
      const compiled = await compiler.compile(await contextOf(rules), rules.precompiled);
      const { program } = compiled;
      const control =
        program && rules.strategy && (await import('./verify/controller.ts')).controlOf(program, rules);
      return live.load(rules, compiled, resumed, control);
    },
    send: async (command) => {
      if ('input' in command && typeof command.input === 'string') await compiler.fetchReader();
      return live.send(command);
    },
    whyNot: (squares) => live.session.whyNot(squares),
    forecast: (attempts) => live.session.forecast(attempts),
    leaflet: () => live.session.leaflet(),
    runClock: (isRunning) => live.runClock(isRunning),
    seatBots: (players) => live.seatBots(players),
    askGame: async (view, name, args) => {
      const [query] = await Promise.all([queryOf(view, name), compiler.fetchReader()]);
      return query(live.context, ...args);
    },
    askText: async (rules, view, name, args) => (await queryOf(view, name))(await contextOf(rules), ...args),
  };
}

/** A worker's side of a channel. Gives the function that takes each request. */
export function answering(post: (messages: FromWorker[]) => void): (request: ToWorker) => void {
  /** What a request changes goes with its answer, so that the page never shows the one without the other. */
  let outbox: FromWorker[] | undefined;
  const handlers = handlersOf(
    new LiveGame((progress) => (outbox ? outbox.push(progress) : post([progress]))),
  );

  const answer = async ({ id, name, args }: ToWorker): Promise<void> => {
    const news: FromWorker[] = (outbox = []);
    try {
      const reply = { id, answer: await Reflect.apply(handlers[name], undefined, args) };
      post([...news, reply]);
    } catch (error) {
      post([...news, { id, error: messageOf(error) }]);
    }
    outbox = undefined;
  };

  // One at a time, so that a request never overtakes one that is waiting for a module to load.
  let queue = Promise.resolve();
  return (request) => void (queue = queue.then(() => answer(request)));
}
