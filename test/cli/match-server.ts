import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { MatchClient, socketUrl } from '../../protocols/match/client.ts';
import { COMMAND, folderOf } from './playout.ts';

/** A port that the system hands out could go to another test while this server is down, so each worker has its own. */
function sparePort() {
  return String(12_000 + 200 * (Number(process.env.VITEST_POOL_ID) % 35) + randomInt(200));
}

/** Runs `playout serve` until it is killed. `cleanUp` is given the function that does so. */
export async function serve(args: string[], { saves = folderOf({}), cleanUp = onTestFinished } = {}) {
  let child;
  let stderr = '';
  async function start(port, words) {
    child = spawn(process.execPath, [COMMAND, 'serve', ...words, '--port', port, '--saves', saves]);
    child.stderr.on('data', (chunk) => (stderr += chunk));
    for await (const line of createInterface(child.stdout)) return new URL(line);
    await finished(child.stderr);
    throw new Error(`"playout serve" printed no address. ${stderr}`);
  }
  /** Its lock is removed to spare the next server the wait. */
  async function kill() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(join(saves, '.server.lock'), { recursive: true, force: true });
  }
  cleanUp(kill);
  const url = await start(sparePort(), args).catch(() => start(sparePort(), args));

  /** A client that keeps every text that it is sent. */
  async function player(name, token?) {
    const heard: string[] = [];
    const sockets: WebSocket[] = [];
    const dial = () => {
      sockets.push(
        new WebSocket(socketUrl(url)).on('message', (bytes: Buffer) => heard.push(bytes.toString())),
      );
      return sockets.at(-1)!;
    };
    const client = new MatchClient(dial, { name, token });
    onTestFinished(() => client.close());
    await client.until(() => client.status === 'online');
    return Object.assign(client, { heard, drop: () => sockets.at(-1)!.terminate() });
  }

  return {
    url,
    saves,
    kill,
    player,
    stderr: () => stderr,
    process: () => child,
    /** The folder's files, apart from those of the lock. */
    files: () => readdirSync(saves).filter((name) => !name.startsWith('.server')),
    fileOf: (id) => join(saves, `${id}.json`),
    saveOf: (id) => JSON.parse(readFileSync(join(saves, `${id}.json`), 'utf8')),
    /** On the same port, so that the clients find it again. */
    async restart(words = args) {
      await kill();
      await start(url.port, words);
    },
    /** Two players in a match that has begun. The first is to move. */
    async pair(game, settings?, terms = {}) {
      const [first, second] = await Promise.all([player('Ann'), player('Bob')]);
      expect(await first.ask({ type: 'start', game, settings, ...terms })).toEqual({});
      expect(await second.ask({ type: 'join', match: first.match!.id })).toEqual({});
      await first.until(() => first.scene);
      return [first, second] as const;
    },
    /** A bare socket, for what a client would not send. */
    async socket(options = {}) {
      const socket = new WebSocket(socketUrl(url), options);
      onTestFinished(() => socket.terminate());
      await once(socket, 'open');
      const replies: ((reply: unknown) => void)[] = [];
      socket.on('message', (bytes: Buffer) => {
        const notice = JSON.parse(bytes.toString());
        if (notice.type === 'reply') replies.shift()?.(notice);
      });
      const ask = (request) =>
        new Promise((resolve) => {
          replies.push(resolve);
          socket.send(typeof request === 'string' ? request : JSON.stringify({ id: 1, ...request }));
        });
      return Object.assign(socket, { ask });
    },
  };
}

/** One server for all the tests of a file, which starts with these saves. It is there once they run. */
export function sharedServer(args: string[], files = {}) {
  const saves = mkdtempSync(join(tmpdir(), 'playout-'));
  const server = {} as Awaited<ReturnType<typeof serve>>;
  for (const [name, text] of Object.entries<string>(files)) writeFileSync(join(saves, name), text);
  beforeAll(async () => void Object.assign(server, await serve(args, { saves, cleanUp: () => {} })));
  afterAll(async () => {
    await server.kill();
    rmSync(saves, { recursive: true });
  });
  return server;
}

/** The server answers in order, so after this the client has been told all that happened before. */
export function caughtUp(client) {
  return client.ask({ type: 'list' });
}

/** Plays the moves in turn, each of which must be accepted. */
export async function playAll(players, moves) {
  for (const [index, move] of moves.entries())
    expect(await players[index % 2].play(move), String(move)).toEqual({});
  await Promise.all(players.map(caughtUp));
}

export function notations(client) {
  return client.scene.history.map(({ notation }) => notation);
}

/** Runs `playout client`. `until` waits for a text that has not been waited for yet, and gives all up to it. */
export function terminal(args: string[], state = folderOf({}), key = '', command = COMMAND) {
  const env = { ...process.env, XDG_STATE_HOME: state, PLAYOUT_KEY: key };
  const child = spawn(process.execPath, [command, 'client', ...args], { env, cwd: state });
  onTestFinished(() => void child.kill());
  const exited = once(child, 'close').then(([code]) => code);
  let unread = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (unread += text));
  async function until(text) {
    await expect.poll(() => unread, { timeout: 30_000, interval: 10 }).toContain(text);
    const read = unread.slice(0, unread.indexOf(text) + text.length);
    unread = unread.slice(read.length);
    return read;
  }
  return {
    state,
    exited,
    until,
    async type(line, awaited = '') {
      child.stdin.write(`${line}
`);
      return until(awaited);
    },
  };
}
