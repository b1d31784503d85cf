import { nameKey, type Result } from '../../index.ts';
import { LONGEST_NAME } from '../../protocols/match/requests.ts';
import type { MatchDetails, Seat } from '../../protocols/match/saved-match.ts';
import { MatchError } from './match-error.ts';

/** Who sits where. Nothing here changes what it is given. */

type Seating = Pick<MatchDetails, 'players' | 'seats' | 'clock'>;

export function freePlayers({ players = [], seats }: Seating): string[] {
  return players.filter((player) => !seats.some((seat) => seat.player === player));
}

/** A file that has not been entered since it was written for two may not say who its players are. */
export function hasRoom({ players, seats }: Seating): boolean {
  return seats.length < (players?.length ?? 2);
}

export function inPlayingOrder({ players = [], seats }: Seating): Seat[] {
  return seats.toSorted((one, other) => players.indexOf(one.player) - players.indexOf(other.player));
}

export function peopleIn(seats: Seat[]): Seat[] {
  return seats.filter(({ isBot }) => !isBot);
}

/** The free seat of that name. */
export function freeSide(seating: Seating, side: string): string {
  const free = freePlayers(seating);
  const found = free.find((player) => nameKey(player) === nameKey(side));
  if (found !== undefined) return found;
  const choice = free.length === 0 ? 'None is.' : `Choose from ${free.join(', ')}.`;
  throw new MatchError('not-now', `"${side}" is not a free seat. ${choice}`);
}

export function personSeat(
  player: string,
  { name, holder }: Pick<Seat, 'name' | 'holder'>,
  { clock }: Pick<Seating, 'clock'>,
): Seat {
  return { player, name, holder, plays: 0, ...(clock && { seconds: clock.seconds }) };
}

export function botSeat(player: string): Seat {
  return { player, name: `${player} bot`.slice(-LONGEST_NAME), holder: '', plays: 0, isBot: true };
}

/** The same company, each moved along as far as gives `holder` the first move. */
export function seatsAgain({ players = [], seats, clock }: Seating, holder: string): Seat[] {
  const inOrder = inPlayingOrder({ players, seats });
  const first = inOrder.findIndex((seat) => seat.holder === holder);
  return players.map((player, index) => {
    const seat = inOrder[(first + index) % inOrder.length];
    return seat.isBot ? botSeat(player) : personSeat(player, seat, { clock });
  });
}

/** A game ends when only one player has not given up, or only bots are left. Otherwise a bot takes the seat. */
export function afterGivingUp(
  seats: Seat[],
  player: string,
  rule: string,
): { seats: Seat[]; ending?: Result } {
  const left = seats.filter((seat) => seat.player !== player && !seat.isGivenUp);
  if (left.length === 1) return { seats, ending: { winner: left[0].player, rule } };
  if (peopleIn(left).length === 0) return { seats, ending: { draw: true, rule } };
  return {
    seats: seats.map((seat) => (seat.player === player ? { ...botSeat(player), isGivenUp: true } : seat)),
  };
}
