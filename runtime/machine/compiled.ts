import type { Draws } from './chance.ts';
import type { Steps } from './scheduler.ts';

/** What the compiler gives the machine to run. */

export interface CompiledProgram {
  play: Steps;
  trial: Steps;
  /** The trials by which a rule's question is answered. */
  question: Steps;
  /** Those by which a rule learns how a move would end. They run every rule, and no host method. */
  foresight: Steps;
  /** Only the rules that declare results, for a position that is set up rather than played to. */
  judge: Steps;
  /** Only the rules that note on a piece that it has moved. */
  mark: Steps;
  /** Propose the moves, and the actions, that are offered to a player. */
  moves(player: number): void;
  movesOutOfTurn(player: number): void;
  actions(player: number): void;
  /** Proposes the events that a copy is owed. */
  owed(copy: number): void;
  /** The site that forbids an event, or 0. */
  blocked(events: Float64Array, at: number): number;
  describePosition(): void;
  put(square: number, piece: number): void;
  /** Writes the property whose bit sets start at `rows`. */
  writeIndexed(rows: number, square: number, value: number): void;
}

/** What a fused superstep gives, beside `COMMITTED` and `REFUSED`, when it meets something that only the scheduler can do. */
export const UNFUSED = 3;
/** The outcome of a move that has been gathered, and neither tried nor held against the prohibitions. */
export const UNTRIED = 4;
/** Plus a number: the outcome of a move that pauses, and has so many legal ways to end, which are not listed. */
export const WAYS = 8;

/**
 * What is done with each move on offer: it is judged and listed, kept untried if it cannot pause, judged and counted,
 * or judged until one is legal.
 */
export const LIST = 0;
export const GATHER = 1;
export const COUNT = 2;
export const ASK = 3;

/** In the place of the entry of a move's last event. At a pause: give up; list and try each way on; find one that is legal; or count those. */
export const ENDED = -1;
export const PROPOSE = -2;
export const ANY_WAY = -3;
export const TALLY = -4;

/** In the place of the entry of a move that was drawn: it was refused, or it has been played and nobody needs its entry. */
export const MISSED = -1;
export const PLAYED = -2;

/** Listing, judging and playing moves without the scheduler. Whatever is `UNFUSED` is left to it. */
export interface DirectCode {
  /** Gives how many moves it has counted or gathered, beside those that it has listed. */
  offer(player: number, mode: number): number;
  /** Lists the moves whose last Square is this one or, for 0, that name none. */
  offerOn(player: number, square: number): void;
  /**
   * Takes one out of those that were last gathered, and plays it. Gives `MISSED` if it is refused, or else its new entry,
   * with its outcome.
   */
  playGathered: ((player: number, index: number, isListed: true) => number) | undefined;
  /** If it is more than 1, each move that is gathered may have so many ways to end, and is only listed with their number. */
  mostWays: number;
  /** As `playGathered`, for a move that is drawn blindly, with no bias. It may miss though there is one. */
  sample: ((player: number, draws: Draws, isListed: true) => number) | undefined;
  /**
   * Plays so, with no list, until the game is over or pauses, and gives the number of moves. `finish` is left a move that
   * is `UNFUSED`, or else the draw among those just listed and so many that are gathered. It says whether it has played.
   */
  playOut(draws: Draws, most: number, finish: (at: number, gathered: number) => boolean): number;
  /** These two take the entries of a move's first and last events. They roll back all but a move that is played and commits. */
  play: (events: Float64Array, at: number, rest: number) => number;
  trial: DirectCode['play'];
  /** As `play`, for a rule that asks how a move would end. */
  foresee: DirectCode['play'];
  blocked(events: Float64Array, at: number): boolean;
  /** Whether the list may hold a move twice. */
  repeats: boolean;
}
