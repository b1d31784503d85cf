import { createHash } from 'node:crypto';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';

export const naval = compile(bundled.get('naval')!.sources).program!;

/** A position has no bases unless it lists them. */
export const BASES = Array.from(
  { length: 10 },
  (_, at) => `a${11 + at}=Red:base ad${11 + at}=Blue:base`,
).join(' ');

function tokenOf(match, player) {
  return createHash('sha256').update(`${match} ${player}`).digest('base64url');
}

/** The file of a match in progress, whose seats are held by `tokenOf`. */
export function matchFile(id, game) {
  const seats = game.model.players.map((player) => ({
    player,
    name: `${player} player`,
    holder: createHash('sha256').update(tokenOf(id, player)).digest('hex'),
    plays: 0,
  }));
  const match = { title: 'Trial', started: '2020-01-01T00:00:00.000Z', phase: 'playing', seats };
  return { [`${id}.json`]: JSON.stringify({ ...game.save(), match }) };
}

export async function takeSeat(server, match, player) {
  const client = await server.player(`${player} player`, tokenOf(match, player));
  await client.ask({ type: 'join', match });
  return client;
}
