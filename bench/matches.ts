import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { SavedGame } from '../index.ts';
import { MatchClient, socketUrl } from '../protocols/match/client.ts';
import type { Answer } from '../protocols/match/notices.ts';
import { options } from './options.ts';
import { COMMAND } from './processes.ts';
import { bundledProgram, GAME } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { median } from './timing.ts';

const COUNT = options.quick ? 50 : 1000;
const INTERVAL_MS = 2000;
const ROUNDS = options.quick ? 2 : 6;
/** The first matches are played on before the clock starts, so that the others do not all begin on cold code. */
const WARMED = 20;

function accepted(answer: Answer): void {
  expectSame('A request', JSON.stringify(answer), '{}');
}

async function matchAt(url: string): Promise<MatchClient[]> {
  const players = ['White', 'Black'].map(
    (name) => new MatchClient(() => new WebSocket(socketUrl(url)), { name }),
  );
  for (const player of players) await player.until(() => player.status === 'online');
  accepted(await players[0].ask({ type: 'start', game: 'chess' }));
  accepted(await players[1].ask({ type: 'join', match: players[0].match?.id ?? '' }));
  return players;
}

function megabytesOf(pid: number | undefined): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

async function measure(): Promise<Figure[]> {
  const game = bundledProgram('chess').start();
  for (const move of GAME) game.play(move);
  const events = game.savedMoves.map(({ events: [event] }) => event);
  const saves = mkdtempSync(join(tmpdir(), 'playout-'));
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--saves', saves]);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    const matches: MatchClient[][] = [];
    while (matches.length < COUNT)
      matches.push(...(await Promise.all(Array.from({ length: 10 }, () => matchAt(url)))));
    const headStart = (index: number): number => (index < WARMED ? events.length - ROUNDS : 0);
    await Promise.all(
      matches.map(async (players, index) => {
        for (let ply = 0; ply < headStart(index); ply++) accepted(await players[ply % 2].play(events[ply]));
      }),
    );

    const replies: number[] = [];
    const start = performance.now();
    await Promise.all(
      matches.map(async (players, index) => {
        for (let round = 0; round < ROUNDS; round++) {
          const ply = headStart(index) + round;
          const due = start + (round + index / COUNT) * INTERVAL_MS;
          await pause(due - performance.now());
          accepted(await players[ply % 2].play(events[ply]));
          // From when it was due, so that a late reply cannot hide the wait of the move after it.
          replies.push(performance.now() - due);
        }
      }),
    );
    const megabytes = megabytesOf(server.pid);
    const written = readdirSync(saves)
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => (JSON.parse(readFileSync(join(saves, name), 'utf8')) as SavedGame).moves);
    expectSame('The saves', written.length, COUNT * ROUNDS + WARMED * headStart(0));
    const name = `${COUNT.toLocaleString('en')} chess matches`;
    const slow = replies.toSorted((one, other) => one - other)[Math.floor(replies.length * 0.99)];
    return [
      { what: `${name}, median reply`, value: median(replies), unit: 'ms' },
      { what: `${name}, 99th-percentile reply`, value: slow, unit: 'ms', atMost: 100 },
      { what: `${name}, the server's memory`, value: megabytes, unit: 'MB', atMost: 500 },
    ];
  } finally {
    server.kill();
    await once(server, 'exit');
    rmSync(saves, { recursive: true });
  }
}

export const MATCHES: Row[] = [{ name: 'matches', keys: ['matches'], measure }];
