import { once } from 'node:events';
import { clearLine, createInterface, cursorTo } from 'node:readline';
import * as v from 'valibot';
import { WebSocket } from 'ws';
import { PlayoutError } from '../../index.ts';
import { MatchClient, socketUrl } from '../../protocols/match/client.ts';
import { DEFAULT_PORT, playerName } from '../../protocols/match/requests.ts';
import { Commands } from '../client/commands.ts';
import { keyFile, readKey, writeKey } from '../client/keys.ts';
import { Narrator } from '../client/narrator.ts';
import { print, report } from '../terminal.ts';

const PATIENCE_MS = 5000;

export default async function client(given: string | undefined, options: { name?: string }): Promise<void> {
  const page = pageUrl(given ?? `127.0.0.1:${DEFAULT_PORT}`);
  const dial = (): WebSocket => new WebSocket(socketUrl(page), { handshakeTimeout: PATIENCE_MS });
  await knock(dial(), page);

  const isTerminal = process.stdin.isTTY;
  const input = createInterface({
    input: process.stdin,
    output: isTerminal ? process.stderr : undefined,
    crlfDelay: Infinity,
  });
  const lines = input[Symbol.asyncIterator]();
  const read = async (prompt: string): Promise<string | undefined> => {
    input.setPrompt(prompt);
    if (isTerminal) input.prompt();
    return ((await lines.next()).value as string | undefined)?.trim();
  };
  let match: MatchClient | undefined;
  // The keyboard's end of input also ends a `wait`. The end of a script does not.
  if (isTerminal) input.on('close', () => match?.close());
  try {
    if (options.name === undefined && !isTerminal) report('Your name:');
    match = await register(dial, page, options.name ?? (await read('Your name: ')) ?? '');
    await converse(
      match,
      page,
      () => read('> '),
      (text) => {
        if (isTerminal) cursorTo(process.stderr, 0);
        if (isTerminal) clearLine(process.stderr, 0);
        print(text);
        if (isTerminal) input.prompt(true);
      },
    );
  } finally {
    match?.close();
    input.close();
    process.stdin.destroy();
  }
}

function pageUrl(text: string): URL {
  const address = /^\w+:\/\//.test(text) ? text.replace(/^ws/i, 'http') : `http://${text}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new PlayoutError(
    `"${text}" is not the address of a server, such as http://127.0.0.1:${DEFAULT_PORT}/.`,
  );
}

/** Nobody should be asked for a name, only to hear that there is no server. */
async function knock(socket: WebSocket, page: URL): Promise<void> {
  await once(socket, 'open').catch((error: NodeJS.ErrnoException) => {
    throw new PlayoutError(
      `Cannot connect to ${page.href} (${error.code ?? error.message}). Is "playout serve" running there?`,
    );
  });
  socket.on('error', () => {}).terminate();
}

async function register(dial: () => WebSocket, page: URL, typed: string): Promise<MatchClient> {
  const { success, output: name, issues } = v.safeParse(playerName, typed);
  if (!success) throw new PlayoutError(issues[0].message);
  const file = keyFile(page, name);
  const token = process.env.PLAYOUT_KEY || readKey(file);
  const match = new MatchClient(dial, { name, token });
  await match.until(() => match.status === 'online');
  if (match.status === 'closed')
    throw new PlayoutError(`Cannot connect to ${page.href}. ${match.fault ?? ''}`.trim());
  try {
    if (token === undefined) writeKey(file, match.identity.token ?? '');
  } catch (error) {
    report(
      `${error instanceof Error ? error.message : ''} To come back to your games, keep what "key" prints.`,
    );
  }
  print(`Connected to ${page.href} as ${name}. Type "help" for the commands.`);
  return match;
}

async function converse(
  match: MatchClient,
  page: URL,
  read: () => Promise<string | undefined>,
  show: (text: string) => void,
): Promise<void> {
  const narrator = new Narrator(match, page);
  const commands = new Commands(match, narrator);
  const say = (text: string): void => {
    if (text !== '') show(text);
  };
  // What one request causes is told in several notices, which read better as one.
  let isHeld = false;
  match.subscribe(() => (isHeld && match.status === 'online') || say(narrator.news()));
  const closed = match.until(() => false).then(() => undefined);
  say(narrator.news());
  for (
    let line;
    (line = await Promise.race([read(), closed])) !== undefined && !/^(quit|exit)$/i.test(line);
  ) {
    if (line === '') continue;
    isHeld = !/^wait$/i.test(line);
    try {
      say(await commands.obey(line));
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      report(error.message);
    }
    isHeld = false;
    say(narrator.news());
  }
  if (match.fault !== undefined) throw new PlayoutError(match.fault);
}
