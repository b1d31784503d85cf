import * as v from 'valibot';
import { createActor, type Actor } from 'xstate';
import type { EventInput } from '../../index.ts';
import type { Scene } from '../session.ts';
import { connectionMachine, type Socket } from './connection.ts';
import { jsonOf } from './json.ts';
import { notice, type Answer, type HostedGame, type Lobby, type Notice, type Standing } from './notices.ts';
import { SOCKET_URL, VERSION, type Request } from './requests.ts';

export interface Identity {
  name: string;
  /** Holds this player's seats. The server gives one to a client that has none. */
  token?: string;
}

const LOST: Answer = { error: { code: 'lost', message: 'The connection to the server is lost.' } };
const HELLO = 0;

/** The socket of the server whose page is at `page`. */
export function socketUrl(page: string | URL): string {
  return new URL(SOCKET_URL, page).href.replace(/^http/, 'ws');
}

/** What follows the page's address in a link to a match. */
export function fragmentOf(match: string, as: 'match' | 'watch' = 'match'): string {
  return `#${new URLSearchParams({ [as]: match })}`;
}

/** One player's side of the protocol: what the server has told so far, kept up to date across lost connections. */
export class MatchClient {
  identity: Identity;
  games: HostedGame[] = [];
  lobby: Lobby = { open: [], saved: [], current: [] };
  match: Standing | undefined;
  /** When `match` was told, by `performance.now`. */
  private told = 0;
  /** Present once the match is being played. */
  scene: Scene | undefined;
  /** Why the last match was left, if the server said. */
  parting: string | undefined;
  /** Why the connection is closed, if the server turned it away or made no sense. */
  fault: string | undefined;
  private readonly connection: Actor<typeof connectionMachine>;
  private readonly unanswered = new Map<number, { request: Request; settle: (answer: Answer) => void }>();
  private readonly listeners = new Set<() => void>();
  private lastId = HELLO;
  private lastPlay: Promise<unknown> = Promise.resolve();

  constructor(dial: () => Socket, identity: Identity) {
    this.identity = identity;
    const greet = (): void => {
      const back = this.match && {
        match: this.match.id,
        resume: this.match.phase === 'resuming',
        watch: this.match.you === null,
      };
      this.send(HELLO, { type: 'hello', version: VERSION, ...this.identity, ...back });
    };
    this.connection = createActor(connectionMachine, {
      input: { dial, greet, hear: (text) => this.hear(text) },
    });
    let last = this.status;
    this.connection.subscribe(() => {
      if (last === this.status) return;
      last = this.status;
      this.followStatus();
    });
    this.connection.start();
  }

  get status(): 'connecting' | 'online' | 'reconnecting' | 'closed' {
    const snapshot = this.connection.getSnapshot();
    if (snapshot.matches('closed')) return 'closed';
    if (snapshot.matches({ linked: 'online' })) return 'online';
    return snapshot.context.hasBeenOnline ? 'reconnecting' : 'connecting';
  }

  /** What a player has left on the clock now. */
  secondsOf(player: string): number | undefined {
    const { seats = [], running } = this.match ?? {};
    const seconds = seats.find((seat) => seat.player === player)?.seconds;
    const gone = player === running ? (performance.now() - this.told) / 1000 : 0;
    return seconds === undefined ? undefined : Math.max(0, seconds - gone);
  }

  /** By the time of the answer, all that the request changed has been told. */
  ask(request: Request): Promise<Answer> {
    const { status } = this;
    if (status === 'closed' || (status !== 'online' && !('number' in request))) return Promise.resolve(LOST);
    return new Promise((settle) => {
      this.unanswered.set(++this.lastId, { request, settle });
      if (status === 'online') this.send(this.lastId, request);
    });
  }

  /** Waits out a lost connection, and is played at most once. */
  play(input: string | EventInput): Promise<Answer> {
    return this.numbered({ type: 'play', input });
  }

  /** Takes back one's own move that is half made. */
  takeBack(): Promise<Answer> {
    return this.numbered({ type: 'take-back' });
  }

  async leave(): Promise<Answer> {
    const answer = await this.ask({ type: 'leave' });
    if (!answer.error) this.match = this.scene = undefined;
    this.announce();
    return answer;
  }

  /** Calls `listener` after every change. Gives a function that stops it. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Resolves when the test holds, or the connection is closed for good. */
  until(test: () => unknown): Promise<void> {
    return new Promise((resolve) => {
      const look = (): void => {
        if (!test() && this.status !== 'closed') return;
        stop();
        resolve();
      };
      const stop = this.subscribe(look);
      look();
    });
  }

  close(): void {
    if (this.status !== 'closed') this.connection.send({ type: 'close' });
  }

  /** A play's number is known only once the one before it has been answered. */
  private numbered(
    play: { type: 'play'; input: string | EventInput } | { type: 'take-back' },
  ): Promise<Answer> {
    const match = this.match?.id ?? '';
    const answer = this.lastPlay.then(() => this.ask({ ...play, match, number: this.match?.plays ?? 0 }));
    this.lastPlay = answer;
    return answer;
  }

  private send(id: number, request: Request): void {
    this.connection.send({ type: 'send', text: JSON.stringify({ id, ...request }) });
  }

  /** Only a numbered request is safe to send again. */
  private followStatus(): void {
    for (const [id, { request }] of this.unanswered) {
      if (this.status === 'online') this.send(id, request);
      else if (this.status === 'closed' || !('number' in request)) this.settle(id, LOST);
    }
    this.announce();
  }

  private settle(id: number, answer: Answer): void {
    this.unanswered.get(id)?.settle(answer);
    this.unanswered.delete(id);
  }

  private hear(text: string): void {
    const { success, output } = v.safeParse(notice, jsonOf(text));
    if (!success) return this.giveUp('The server sent something that this client cannot read.');
    if (output.type !== 'reply') return this.follow(output);
    const { type: _, id, ...answer } = output;
    if (id !== HELLO) this.settle(id ?? HELLO, answer);
    else if (answer.error) this.giveUp(answer.error.message);
    else this.connection.send({ type: 'welcomed' });
  }

  private giveUp(reason: string): void {
    this.fault = reason;
    this.close();
  }

  private follow(told: Exclude<Notice, { type: 'reply' }>): void {
    if (told.type === 'welcome') {
      this.identity = { name: told.name, token: told.token };
      this.games = told.games;
    } else if (told.type === 'lobby') {
      this.lobby = { open: told.open, saved: told.saved, current: told.current };
    } else if (told.type === 'left') {
      [this.match, this.scene, this.parting] = [undefined, undefined, told.message];
    } else {
      if (told.match.id !== this.match?.id) this.scene = this.parting = undefined;
      [this.match, this.told] = [told.match, performance.now()];
      const model = told.scene?.model ?? this.scene?.model;
      if (told.scene && model) {
        const { kept, history, ...rest } = told.scene;
        this.scene = { ...rest, model, history: [...(this.scene?.history.slice(0, kept) ?? []), ...history] };
      }
    }
    this.announce();
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
