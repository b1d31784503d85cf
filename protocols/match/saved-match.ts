import * as v from 'valibot';
import { PlayoutError, readSave, type SavedGame } from '../../index.ts';
import { playerName, timeControl } from './requests.ts';

const seat = v.object({
  player: v.string(),
  name: playerName,
  /** The SHA-256 of the token that holds it, so that reading a save gives nobody a seat. */
  holder: v.string(),
  plays: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  /** A bot's seat has no holder. */
  isBot: v.optional(v.boolean()),
  /** Its player has resigned or run out of time, and a bot plays on for the others' sake. */
  isGivenUp: v.optional(v.boolean()),
  /** Left on its clock when the file was written. */
  seconds: v.optional(v.pipe(v.number(), v.finite())),
});

const details = v.object({
  /** The name under which the server offered these rules. */
  game: v.optional(v.string()),
  title: v.string(),
  /** The bundled program whose notation and host to take. */
  bundled: v.optional(v.string()),
  started: v.pipe(v.string(), v.isoTimestamp()),
  phase: v.picklist(['waiting', 'playing', 'saved', 'over']),
  /** Those of the rules, the first to move first. An older file learns them when it is next entered. */
  players: v.optional(v.array(v.string())),
  /** Those that are taken, in the order in which they were. */
  seats: v.array(seat),
  clock: v.optional(timeControl),
  isPrivate: v.optional(v.boolean()),
  /** A result that the rules did not give: by resignation, on time or by agreement. */
  ending: v.optional(
    v.union([
      v.object({ winner: v.string(), rule: v.string() }),
      v.object({ draw: v.literal(true), rule: v.string() }),
    ]),
  ),
  /** The player whose resignation is the `ending`. An older file has only this. */
  resigned: v.optional(v.string()),
});

export type Seat = v.InferOutput<typeof seat>;
export type MatchDetails = v.InferOutput<typeof details>;

/** A saved game with one more field, which whatever else opens saves can ignore. */
export interface SavedMatch extends SavedGame {
  match: MatchDetails;
}

/** A saved game that was no match gets the details given. Throws a `PlayoutError` if it is damaged. */
export function readSavedMatch(data: unknown, otherwise: MatchDetails): SavedMatch {
  const game = readSave(data);
  const { success, output, issues } = v.safeParse(v.object({ match: v.optional(details, otherwise) }), data);
  if (!success) throw new PlayoutError(`Its "${v.getDotPath(issues[0])}" is damaged (${issues[0].message}).`);
  const { phase, seats, players } = output.match;
  // A waiting match may be cancelled, which must never cost a move.
  if (
    phase === 'waiting' ? game.moves.length > 0 : phase !== 'saved' && seats.length < (players?.length ?? 2)
  )
    throw new PlayoutError(`Its phase, "${phase}", does not suit its seats and its moves.`);
  return { ...game, ...output };
}
