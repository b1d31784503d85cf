import type { Command, Line, Scene } from '../protocols/session.ts';
import { wholeLine } from './variations.ts';

/** How the moves of a scene are set out in the move list. */

export type Place = Omit<Extract<Command, { type: 'browse' }>, 'type'>;

export interface Item {
  line: Line;
  /** Just after the move. */
  place: Place;
  /** Its column, or -1 if it takes a whole row. */
  seat: number;
  round: number;
  /** The round, for its first move. */
  number?: number;
}

export interface Sheet {
  items: Item[];
  /** How many of them lead to the position on the board. */
  shown: number;
  /** The variations that are set under each item: the last of the round from which they part. */
  asides: Map<number, Item[][]>;
}

const LONGEST_IN_A_COLUMN = 10;

/** Short moves are set in rounds, one column to a player. A long move, or a numbered one, takes a row. */
function itemsOf(players: string[], lines: Line[], isInRounds: boolean, variation?: number): Item[] {
  let [round, previous] = [0, Infinity];
  const items = lines.flatMap((line, index): Item[] => {
    if (line.isTimePassing) return [];
    const seat = isInRounds && line.mover !== null ? players.indexOf(line.mover) : -1;
    const number = seat <= previous || previous < 0 ? ++round : undefined;
    previous = seat;
    return [{ line, place: { length: index + 1, variation }, seat, round, number }];
  });
  // The last move leads to the game as it is, with the time that has passed since.
  return items.map((item) =>
    item === items.at(-1) ? { ...item, place: { length: lines.length, variation } } : item,
  );
}

export function sheetOf({ model: { players, looks }, history, variations = [], isBrowsing }: Scene): Sheet {
  const others = [...variations.entries()].slice(isBrowsing ? 1 : 0);
  const main = isBrowsing && variations.length > 0 ? wholeLine(history, variations[0]) : history;
  const isInRounds =
    !looks.moveNumbers &&
    main.every(
      ({ notation, short = notation, mover }) => mover === null || short.length <= LONGEST_IN_A_COLUMN,
    );
  const items = itemsOf(players, main, isInRounds);
  const shown = history.filter(({ isTimePassing }) => !isTimePassing).length;
  const asides: Sheet['asides'] = new Map();
  for (const [index, variation] of others) {
    const all = itemsOf(players, wholeLine(history, variation), isInRounds, index);
    const shared = history.slice(0, variation.from).filter(({ isTimePassing }) => !isTimePassing).length;
    // Past the position on the board, it may go the same way as the main line for a while.
    const differing = all.findIndex(
      ({ line }, at) => at >= shared && line.notation !== items.at(at)?.line.notation,
    );
    const fork = shared === shown && differing >= 0 ? differing : shared;
    const under =
      fork < items.length ? items.findLastIndex(({ round }) => round === items[fork].round) : items.length;
    asides.set(under, [...(asides.get(under) ?? []), all.slice(fork)]);
  }
  return { items, shown, asides };
}
