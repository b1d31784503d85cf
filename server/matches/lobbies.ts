import type { Listed, Lobby } from '../../protocols/match/notices.ts';
import type { Match } from './match.ts';
import { freePlayers, hasRoom, peopleIn } from './seats.ts';

/** Gives each player's lobby: their own matches, and at most `most` of those with a seat for anyone. */
export function lobbies(matches: Iterable<Match>, most: number): (holder: string) => Lobby {
  const byHolder = new Map<string, Match[]>();
  const free: Match[] = [];
  for (const match of matches) {
    const { seats, isPrivate } = match.details;
    for (const { holder } of peopleIn(seats)) byHolder.set(holder, [...(byHolder.get(holder) ?? []), match]);
    if (hasRoom(match.details) && !isPrivate && shelfOf(match) !== 'current' && free.length < most)
      free.push(match);
  }
  return (holder) => {
    const lobby: Lobby = { open: [], saved: [], current: [] };
    for (const match of new Set([...(byHolder.get(holder) ?? []), ...free]))
      lobby[shelfOf(match)].push(listing(match));
    return lobby;
  };
}

function shelfOf({ phase, isEmpty }: Match): keyof Lobby {
  if (phase === 'saved') return 'saved';
  return phase === 'playing' || isEmpty ? 'current' : 'open';
}

/** Nothing here changes with a move, since even that there was one may be hidden. */
function listing({ id, details }: Match): Listed {
  const { title, seats, started, players, clock } = details;
  return {
    id,
    title,
    names: seats.map(({ name }) => name),
    started,
    free: players && freePlayers(details),
    clock,
  };
}
