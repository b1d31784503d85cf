import { IntList, type Memory } from '../states/memory.ts';

export const NOT_FORCED = -1;

const PLAYER_BITS = 4;
const PLAYER_MASK = (1 << PLAYER_BITS) - 1;
const WHOLE = 1 << (2 * PLAYER_BITS);
/** What `forcedWins` takes besides the graph. */
const WORKING_BYTES = { state: 24, move: 4 };

/** The states of a game and the moves between them. The moves are added state by state, in order. */
export class GameGraph {
  /** By state: the player to move, the winner above that, and whether all its moves are known. */
  private readonly facts: IntList;
  private readonly firstMoves: IntList;
  private readonly targets: IntList;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
    this.facts = new IntList(memory);
    this.firstMoves = new IntList(memory);
    this.targets = new IntList(memory);
  }

  addState(turn: number, winner: number): void {
    this.memory.take(WORKING_BYTES.state);
    this.facts.push(turn | (winner << PLAYER_BITS));
  }

  beginMoves(state: number): void {
    while (this.firstMoves.length <= state) this.firstMoves.push(this.targets.length);
  }

  addMove(to: number): void {
    this.memory.take(WORKING_BYTES.move);
    this.targets.push(to);
  }

  markWhole(state: number): void {
    this.facts.set(state, this.facts.get(state) | WHOLE);
  }

  turnAt(state: number): number {
    return this.facts.get(state) & PLAYER_MASK;
  }

  movesFrom(state: number): number[] {
    const first = this.firstMove(state);
    return Array.from({ length: this.firstMove(state + 1) - first }, (_, index) =>
      this.targets.get(first + index),
    );
  }

  /**
   * By state: in how many moves a player can force a win against the best defence, or `NOT_FORCED`. It works back
   * from the wins, so play that can go round for ever is no win, and nor is play that leaves the known states.
   */
  forcedWins(player: number): Int32Array {
    const { facts } = this;
    const size = facts.length;
    const { starts, sources } = this.reversed();
    const plies = new Int32Array(size).fill(NOT_FORCED);
    const refuted = new Int32Array(size);
    const queue = new Int32Array(size);
    let end = 0;
    for (let state = 0; state < size; state++)
      if (((facts.get(state) >> PLAYER_BITS) & PLAYER_MASK) === player) plies[(queue[end++] = state)] = 0;
    for (let next = 0; next < end; next++) {
      const won = queue[next];
      for (let at = starts[won]; at < starts[won + 1]; at++) {
        const state = sources[at];
        if (plies[state] !== NOT_FORCED) continue;
        const isLastDefence =
          ++refuted[state] === this.firstMove(state + 1) - this.firstMove(state) &&
          (facts.get(state) & WHOLE) !== 0;
        if (isLastDefence || this.turnAt(state) === player) plies[(queue[end++] = state)] = plies[won] + 1;
      }
    }
    return plies;
  }

  private firstMove(state: number): number {
    return state < this.firstMoves.length ? this.firstMoves.get(state) : this.targets.length;
  }

  private reversed(): { starts: Int32Array; sources: Int32Array } {
    const { targets } = this;
    const { length } = targets;
    const starts = new Int32Array(this.facts.length + 1);
    const sources = new Int32Array(length);
    for (let at = 0; at < length; at++) starts[targets.get(at)]++;
    for (let state = 1; state < starts.length; state++) starts[state] += starts[state - 1];
    for (let state = 0; state < this.firstMoves.length; state++)
      for (let at = this.firstMove(state); at < this.firstMove(state + 1); at++)
        sources[--starts[targets.get(at)]] = state;
    return { starts, sources };
  }
}
