import { IntList, type Memory } from '../states/memory.ts';

export const NOT_FORCED = -1;

const PLAYER_BITS = 4;
const PLAYER_MASK = (1 << PLAYER_BITS) - 1;
const WHOLE = 1 << (2 * PLAYER_BITS);
/** The first of a bit for each player, and one for an onlooker. */
const INTERRUPTED = WHOLE << 1;
/** What `forcedWins` takes besides the graph. */
const WORKING_BYTES = { node: 28, move: 4 };

/** By node: in how many moves a player can force a win against the best defence, and the node that such a game goes on to. */
export interface ForcedWins {
  plies: Int32Array;
  next: Int32Array;
}

/** The points at which a player decides, and the moves between them. */
export class GameGraph {
  /** By node: the player who decides, the winner above that, whether all its moves are known, and who can interrupt. */
  private readonly facts: IntList;
  private readonly sources: IntList;
  private readonly targets: IntList;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
    this.facts = new IntList(memory);
    this.sources = new IntList(memory);
    this.targets = new IntList(memory);
  }

  addNode(player: number, winner = 0): number {
    this.memory.take(WORKING_BYTES.node);
    this.facts.push(player | (winner << PLAYER_BITS));
    return this.facts.length - 1;
  }

  addMove(from: number, to: number): void {
    this.memory.take(WORKING_BYTES.move);
    this.sources.push(from);
    this.targets.push(to);
  }

  markWhole(node: number): void {
    this.facts.set(node, this.facts.get(node) | WHOLE);
  }

  /** Someone can do what is no move of the graph, so that nobody else can count on a win here. */
  markInterrupted(node: number, player: number): void {
    this.facts.set(node, this.facts.get(node) | (INTERRUPTED << player));
  }

  playerAt(node: number): number {
    return this.facts.get(node) & PLAYER_MASK;
  }

  /** It works back from the wins, so play that can go round for ever is no win, and nor is play that leaves the known nodes. */
  forcedWins(player: number): ForcedWins {
    const { facts } = this;
    const size = facts.length;
    const { starts, sources, defences } = this.reversed();
    const plies = new Int32Array(size).fill(NOT_FORCED);
    const [next, queue] = [new Int32Array(size), new Int32Array(size)];
    const byOthers = -INTERRUPTED & ~(INTERRUPTED << player);
    let end = 0;
    for (let node = 0; node < size; node++)
      if (((facts.get(node) >> PLAYER_BITS) & PLAYER_MASK) === player) plies[(queue[end++] = node)] = 0;
    for (let index = 0; index < end; index++) {
      const won = queue[index];
      for (let at = starts[won]; at < starts[won + 1]; at++) {
        const node = sources[at];
        if (plies[node] !== NOT_FORCED || (facts.get(node) & byOthers) !== 0) continue;
        const isLastDefence = --defences[node] === 0 && (facts.get(node) & WHOLE) !== 0;
        if (!isLastDefence && this.playerAt(node) !== player) continue;
        plies[(queue[end++] = node)] = plies[won] + 1;
        next[node] = won;
      }
    }
    return { plies, next };
  }

  private reversed(): { starts: Int32Array; sources: Int32Array; defences: Int32Array } {
    const { targets, facts } = this;
    const { length } = targets;
    const [starts, defences] = [new Int32Array(facts.length + 1), new Int32Array(facts.length)];
    const sources = new Int32Array(length);
    for (let at = 0; at < length; at++) starts[targets.get(at)]++;
    for (let node = 1; node < starts.length; node++) starts[node] += starts[node - 1];
    for (let at = 0; at < length; at++)
      defences[(sources[--starts[targets.get(at)]] = this.sources.get(at))]++;
    return { starts, sources, defences };
  }
}
