import type { Entry, Variation } from '../protocols/session.ts';

function isSame(one: Entry, other: Entry | undefined): boolean {
  const keyOf = ({ events, choices }: Entry): string => JSON.stringify([events, choices]);
  return one === other || (other !== undefined && keyOf(one) === keyOf(other));
}

/** How many moves two lines begin with alike. */
export function commonLength(one: Entry[], other: Entry[]): number {
  const index = one.findIndex((entry, at) => !isSame(entry, other[at]));
  return index < 0 ? one.length : index;
}

/** A variation from the start of the game. */
export function wholeLine<Move>(history: Move[], { from, moves }: Variation<Move>): Move[] {
  return [...history.slice(0, from), ...moves];
}

/**
 * The variations of a game that has gone from one history to another. Nothing that was played is lost: what the new
 * history leaves out is a variation, unless it is only time passing or another variation holds it.
 */
export function variationsAfter(
  before: { history: Entry[]; variations: Variation<Entry>[] },
  history: Entry[],
): Variation<Entry>[] {
  const lines = before.variations.map((variation) => wholeLine(before.history, variation));
  const isHeld = before.variations.some(({ from }) => from === before.history.length);
  const found = [...(isHeld ? [] : [before.history]), ...lines]
    .map((line) => {
      const from = commonLength(history, line);
      return { from, moves: line.slice(from) };
    })
    .filter(({ moves }) => moves.some(({ isTimePassing }) => !isTimePassing));
  const ahead = found.find(({ from }) => from === history.length);
  return ahead ? [ahead, ...found.filter((other) => other !== ahead)] : found;
}
