import { NUMBER } from '../../../charts/model/model.ts';
import { scramble } from '../../machine/chance.ts';
import type { Store } from '../../machine/store.ts';
import type { Evaluation } from './evaluation.ts';

export const MOST_PLIES = 128;

const [IGNORED, HASHED, PIECE] = [0, 1, 2];

/**
 * Keeps up, move by move, a hash of the position, the number of pieces, and the first player's lead by their kinds and
 * places. It reads what a move wrote from the store's journal, so the rules' own code pays nothing for it.
 */
export class Tracker {
  /** By ply. The hash and the leads count from the root. */
  readonly low = new Int32Array(MOST_PLIES + 1);
  readonly high = new Int32Array(MOST_PLIES + 1);
  readonly pieces = new Int32Array(MOST_PLIES + 1);
  private readonly leadIfEmpty = new Float64Array(MOST_PLIES + 1);
  private readonly leadIfFull = new Float64Array(MOST_PLIES + 1);
  private readonly store: Store;
  /** By address. The live copies lie beyond these, and are all hashed. */
  private readonly roles: Uint8Array;
  /** By address: the last `follow` that met it. Only a cell's first entry has what it held before the move. */
  private readonly met: Int32Array;
  private follows = 0;

  constructor(private readonly evaluation: Evaluation) {
    const { machine, pieces, firstSquare, squares } = evaluation.ground;
    const { layout } = machine;
    this.store = machine.store;
    this.roles = new Uint8Array(layout.size);
    this.met = new Int32Array(layout.size);
    for (const { id, owner, type } of layout.model.properties) {
      const { first, size, capacity, added } = layout.extent(owner);
      const [start, width] = [layout.base(id) + first, type === NUMBER ? 2 : 1];
      this.roles.fill(HASHED, width * start, width * (start + (added === undefined ? size : capacity)));
    }
    this.roles.fill(PIECE, pieces + firstSquare, pieces + firstSquare + squares);
  }

  /** Takes the machine's position as the root. */
  begin(): void {
    this.pieces[0] = this.evaluation.ground.countPieces();
    this.met.fill((this.follows = 0));
  }

  /** Works out the next ply from this one, and from all that has been written since the mark. */
  follow(ply: number, mark: number): void {
    const { roles, met } = this;
    const { journal, cells, top } = this.store;
    const stamp = (this.follows = (this.follows + 1) | 0);
    let low = this.low[ply];
    let high = this.high[ply];
    this.pieces[ply + 1] = this.pieces[ply];
    this.leadIfEmpty[ply + 1] = this.leadIfEmpty[ply];
    this.leadIfFull[ply + 1] = this.leadIfFull[ply];
    for (let at = mark; at < top; at += 2) {
      const address = journal[at];
      const role = address < roles.length ? roles[address] : HASHED;
      if (role === IGNORED) continue;
      if (address < roles.length) {
        if (met[address] === stamp) continue;
        met[address] = stamp;
      }
      const was = journal[at + 1];
      const is = cells[address];
      if (was === is) continue;
      const key = scramble(address);
      const before = scramble(key ^ was);
      const after = scramble(key ^ is);
      low = (low + after - before) | 0;
      high = (high + scramble(after + address) - scramble(before + address)) | 0;
      if (role !== PIECE) continue;
      if (was !== 0) this.count(ply + 1, address, was, -1);
      if (is !== 0) this.count(ply + 1, address, is, 1);
    }
    this.low[ply + 1] = low;
    this.high[ply + 1] = high;
  }

  /** What the first player has gained by the move from this ply, in log odds, going by the pieces alone. */
  gain(ply: number): number {
    const stage = this.evaluation.stageOf(this.pieces[ply]);
    return (
      (this.leadIfEmpty[ply + 1] - this.leadIfEmpty[ply]) * (1 - stage) +
      (this.leadIfFull[ply + 1] - this.leadIfFull[ply]) * stage
    );
  }

  private count(ply: number, address: number, held: number, change: number): void {
    const { ground, weights, sum, places } = this.evaluation;
    const owner = ground.ownerOf[held];
    this.pieces[ply] += change;
    if (owner === 0) return;
    const square = address - ground.pieces - ground.firstSquare;
    const at = (owner - 1) * sum.width + places + ground.kindOf[held] * ground.squares + square;
    const sign = owner === 1 ? change : -change;
    this.leadIfEmpty[ply] += sign * weights[at];
    this.leadIfFull[ply] += sign * weights[at + (weights.length >> 1)];
  }
}
