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
}

/** What a fused superstep gives, beside `COMMITTED` and `REFUSED`, when it meets something that only the scheduler can do. */
export const UNFUSED = 3;
/** The outcome of a move that has been gathered, and neither tried nor held against the prohibitions. */
export const UNTRIED = 4;

/** What is done with each move on offer: it is judged and listed, judged and counted, or kept untried if it cannot pause. */
export const LIST = 0;
export const COUNT = 1;
export const GATHER = 2;

/** In the place of the entry of a move's second event: at a pause, list and try those that could follow, or give up. */
export const PROPOSE = -1;
export const NO_SECOND = -2;

/** Listing, judging and playing moves without the scheduler. Whatever is `UNFUSED` is left to it. */
export interface DirectCode {
  /** Gives how many moves it has counted or gathered, beside those that it has listed. */
  offer(player: number, mode: number): number;
  /** Lists the moves whose last Square is this one or, for 0, that name none. */
  offerOn(player: number, square: number): void;
  /** Takes one out of those that were last gathered, and plays it. Gives -1 if it is refused, or else its new entry, with its outcome. */
  playGathered(player: number, index: number): number;
  /** Lists one move that is on offer and not forbidden, drawn with no bias, and gives its entry. It may give -1 though there is one. */
  sample: ((player: number, draws: Draws) => number) | undefined;
  /** These two take the entries of a move's first and second events. They roll back all but a move that is played and commits. */
  play: (events: Float64Array, at: number, second: number) => number;
  trial: DirectCode['play'];
  blocked(events: Float64Array, at: number): boolean;
  /** Whether the list may hold a move twice. */
  repeats: boolean;
}
