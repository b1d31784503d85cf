import { GAME, WINNER, WON } from '../../charts/model/model.ts';
import type { Machine } from '../machine.ts';

/** Reads who has won, for the searches. A set of players is a number, with the bit `1 << player` for each. */
export class Winners {
  private readonly winnerCell: number;
  /** By player, from the first. Empty if no win can be shared. */
  private readonly wonCells: number[];
  private readonly everyone: number;

  constructor(private readonly machine: Machine) {
    const { layout } = machine;
    const { players, properties } = layout.model;
    this.winnerCell = players.length > 0 ? layout.base(WINNER) + layout.idOf(GAME) : 0;
    this.wonCells = properties.some(({ id }) => id === WON)
      ? players.map((player) => layout.base(WON) + layout.idOf(player))
      : [];
    this.everyone = players.length > 1 ? (2 << players.length) - 2 : -1;
  }

  get all(): number {
    const { cells } = this.machine.store;
    const winner = cells[this.winnerCell];
    let all = winner === 0 ? 0 : 1 << winner;
    for (let at = 0; at < this.wonCells.length; at++) if (cells[this.wonCells[at]] !== 0) all |= 2 << at;
    return all;
  }

  /** A win that all the players share is as good as a draw, and gives 0. */
  get one(): number {
    const isEven = this.wonCells.length > 0 && this.all === this.everyone;
    return isEven ? 0 : this.machine.store.cells[this.winnerCell];
  }
}

export function isAmong(winners: number, player: number): boolean {
  return ((winners >> player) & 1) === 1;
}

export function isShared(winners: number): boolean {
  return (winners & (winners - 1)) !== 0;
}

/** What a result is worth to a player. A game is worth 1, which its winners share or, in a draw, all the players. */
export function shareOf(winners: number, player: number, players: number): number {
  if (winners === 0) return 1 / Math.max(2, players);
  let count = 0;
  for (let left = winners; left !== 0; left &= left - 1) count++;
  return Number(isAmong(winners, player)) / count;
}
