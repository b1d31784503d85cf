/** docs/matches.md states these. */
export const MATCH_LIMITS = {
  requestBytes: 4096,
  /** A connection may send this many requests at once, and earns them back at the rate below. */
  burst: 200,
  requestsPerSecond: 50,
  /** A forecast tries hundreds of moves, and counts as so many more requests. */
  forecastCost: 9,
  /** A client that reads nothing is dropped once this much is waiting for it. */
  unreadBytes: 8_000_000,
  connections: 5000,
  /** For an address that is not loopback. */
  connectionsPerAddress: 64,
  matches: 5000,
  matchesPerPlayer: 20,
  files: 100_000,
  saveBytes: 40_000_000,
  moves: 5000,
  listed: 100,
  watchers: 50,
  /** Rule sets in play at one time, besides those that the server offers as they are. */
  threads: 16,
  threadMegabytes: 1024,
  secondsPerMove: 10,
  secondsToThink: 1,
  secondsToLoad: 60,
  /** How long a match that never began is kept with nobody in it. */
  secondsAbandoned: 600,
};

export type MatchLimits = typeof MATCH_LIMITS;
