import type { Budget } from '../budget.ts';
import type { Explorer } from '../explorer.ts';

/** How a search of one position is to go. */
export interface Brief {
  explorer: Explorer;
  budget: Budget;
  /** The most, in log odds, by which a position is misjudged. It makes a weaker player. */
  noise?: number;
  /** The deepest to look, in moves. */
  depth?: number;
  /** Is told after each depth. */
  onDepth?: (finding: Finding) => void;
}

/** What a search has found, about the moves of the explorer's latest list. */
export interface Finding {
  /** The index of the best. */
  best: number;
  depth: number;
  /** By player: their chance of winning, with a draw as a share. */
  chances: Float64Array;
  /** For the player who is to decide, in log odds. */
  score: number;
  /** If the end is proved: the moves until then, negative if that player loses. */
  endsIn?: number;
  /** The positions that were reached. */
  nodes: number;
  /** By index: what each move is worth to that player, if all were weighed. Those passed over are not a number. */
  values?: Float64Array;
}

/** The numbers from 0 up to `count` in random order, so that equal moves are equally likely. */
export function shuffled(explorer: Explorer, count: number): number[] {
  const order = Array.from({ length: count }, (_, index) => index);
  for (let at = count - 1; at > 0; at--) {
    const other = explorer.random(at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}
