import { createHash, randomBytes } from 'node:crypto';
import * as v from 'valibot';
import type { WebSocket } from 'ws';
import { jsonOf } from '../../protocols/match/json.ts';
import type { Answer } from '../../protocols/match/notices.ts';
import { identified, readRequest } from '../../protocols/match/requests.ts';
import type { Guest } from './match.ts';
import type { Hall } from './hall.ts';
import type { MatchLimits } from './limits.ts';
import { MatchError } from './match-error.ts';

const POLICY_VIOLATION = 1008;
const HEARTBEAT_MS = 30_000;

/** Serves one connection, a request at a time, so that no client has more than one piece of work waiting. */
export function attend(socket: WebSocket, hall: Hall, limits: MatchLimits): void {
  let guest: Guest | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let allowance = limits.burst;
  let counted = performance.now();
  let isAlive = true;

  const tell: Guest['tell'] = (notice) => {
    if (socket.bufferedAmount > limits.unreadBytes) socket.terminate();
    else socket.send(typeof notice === 'string' ? notice : JSON.stringify(notice));
  };

  const answer = async (data: unknown): Promise<Answer> => {
    if (!v.is(identified, data))
      throw new MatchError('invalid', 'Send a JSON object with a whole number as its "id".');
    const request = readRequest(data);
    if (typeof request === 'string') throw new MatchError('invalid', request);
    if (request.type === 'hello') {
      if (guest) throw new MatchError('not-now', 'You have said hello already.');
      const { name, token = randomBytes(32).toString('base64url') } = request;
      guest = { name, holder: createHash('sha256').update(token).digest('hex'), tell };
      await hall.welcome(guest, token, request);
      return {};
    }
    if (!guest) throw new MatchError('not-now', 'Say hello first.');
    const plays = (): number => (guest && guest.match?.seatOf(guest)?.plays) ?? 0;
    const before = plays();
    const found = await hall.answer(guest, request);
    // A move that is played is free, so that two programs can play as fast as the disk allows.
    if (request.type === 'play' && plays() > before) allowance++;
    if (request.type === 'forecast') allowance -= limits.forecastCost;
    return found;
  };

  const reply = async (text: string): Promise<void> => {
    if (socket.readyState !== socket.OPEN) return;
    const data = jsonOf(text);
    const found = await answer(data).catch((error: unknown): Answer => {
      const { code, message } =
        error instanceof MatchError ? error : new MatchError('rules', 'The server failed.');
      return { error: { code, message } };
    });
    tell({ type: 'reply', id: v.is(identified, data) ? data.id : null, ...found });
  };

  const isWithinRate = (): boolean => {
    const now = performance.now();
    allowance = Math.min(limits.burst, allowance + ((now - counted) / 1000) * limits.requestsPerSecond) - 1;
    counted = now;
    if (allowance >= 0) return true;
    socket.close(POLICY_VIOLATION, 'Too many requests.');
    // Whatever else it sends is not even read, and it is cut off at the next heartbeat.
    socket.pause();
    return false;
  };

  const heartbeat = setInterval(() => {
    if (!isAlive || !guest) return socket.terminate();
    isAlive = false;
    socket.ping();
  }, HEARTBEAT_MS);

  socket
    .on('message', (bytes: Buffer) => {
      if (isWithinRate()) queue = queue.then(() => reply(bytes.toString()));
    })
    .on('ping', isWithinRate)
    .on('pong', () => (isAlive = isWithinRate()))
    // After a bad frame, `ws` closes the socket itself.
    .on('error', () => {})
    .on('close', () => {
      clearInterval(heartbeat);
      void queue.then(() => guest && hall.farewell(guest)).catch(() => {});
    });
}
