import type { Budget } from './budget.ts';
import type { Explorer } from './explorer.ts';
import { isShared, shareOf } from './winners.ts';

/** How much an upper confidence bound favours a move that has seldom been tried. */
const EXPLORATION = 0.8;
/** A playout that goes on longer counts as a draw, since the game may never end. */
const LONGEST_PLAYOUT = 1000;
/** A long playout asks whether to stop after every so many moves. */
const MOVES_A_LOOK = 32;
/** Shorter playouts count as a part of one, and longer as several: a small game is searched out, and a large one gets its reply. */
const USUAL_PLAYOUT = { shortest: 30, longest: 200 };
const LEAST_COST = 0.15;
/** What a move that is listed in the tree adds to a playout's length. */
const LISTED = 0.1;

/** What one move of a playout costs, as a budget counts work. */
const WORK_A_MOVE = 0.15;
/** With RAVE: the exploration, the visits by which a move's own record weighs as much as its Square's, and the hope for one with neither. */
const RAVE = { exploration: 0.12, equivalence: 1000, hope: 1.1 };

const DRAWN = 0;
const UNKNOWN = -1;

/** A sequence of moves. Under chance or a guess it stands for every position that those moves can lead to. */
class Node {
  /** By the explorer's key. */
  children: Map<number, Node> | undefined;
  visits = 0;
  /** The visits to its parent at which its move was legal. */
  chances = 1;
  /** What its mover has gained from those visits. */
  reward = 0;
  /** The winner with best play, or `DRAWN`, once that is proved. */
  outcome = UNKNOWN;
  /** How many moves were last legal from here. */
  width = 0;
  /** For RAVE, by Square: the playouts from here in which the player to decide was first to play on it, and their reward. */
  rapid: Float32Array | undefined;

  constructor(readonly mover: number) {}

  get isLost(): boolean {
    return this.outcome > DRAWN && this.outcome !== this.mover;
  }
}

export interface SearchRules {
  players: number;
  hasChance: boolean;
  /** Whether the same moves always lead to the same position, so that results can be proved. */
  isCertain: boolean;
  shouldStop?: (() => boolean) | undefined;
  /** The number of Squares, to judge a move also by how its Square did when it was played later ("all moves as first"). */
  rapidSquares?: number;
}

/**
 * Monte Carlo tree search (UCT), in which each player seeks their own win. With chance or hidden things it is
 * information set search: one tree serves every course that the game may take.
 */
export class TreeSearch {
  private readonly root = new Node(0);
  /** The texts of the first moves that have been tried, by key. */
  private readonly moves = new Map<number, string>();
  /** The length of the present playout. */
  private work = 0;
  private isStopped = false;
  /** For RAVE: the Square and the player of each move of the present playout, and by Square who was first on it. */
  private readonly trail: number[] = [];
  private readonly firstOn: Int32Array;

  constructor(private readonly rules: SearchRules) {
    this.firstOn = new Int32Array(rules.rapidSquares ?? 0);
  }

  get isDone(): boolean {
    return this.isStopped || this.root.outcome !== UNKNOWN;
  }

  /** Spends some playouts on the explorer's position, or a budget if that ends first. */
  grow(explorer: Explorer, playouts: number, budget?: Budget): void {
    const mark = explorer.mark();
    const count = explorer.list();
    for (let left = playouts; count > 0 && left > 0 && !this.isDone;) {
      this.work = this.trail.length = 0;
      if (this.rules.hasChance) explorer.reseedChance();
      this.descend(explorer, count);
      explorer.rollback(mark);
      left -= costOf(this.work);
      budget?.spend(this.work * WORK_A_MOVE);
      if (this.isToStop() || budget?.isSpent) break;
    }
    explorer.unlist();
  }

  /** By text: how far each first move that was tried is to be trusted. Any move outweighs one that is proved to lose. */
  weights(): Map<string, number> {
    const weights = new Map<string, number>();
    for (const [key, node] of this.root.children ?? []) {
      const trust = node.visits + node.reward / node.visits;
      weights.set(
        this.moves.get(key) ?? '',
        node.outcome === node.mover ? Infinity : node.isLost ? -1 / trust : trust,
      );
    }
    return weights;
  }

  private isToStop(): boolean {
    return (this.isStopped ||= this.rules.shouldStop?.() ?? false);
  }

  /** Follows the best moves to a new node, and plays the game out from there. The first moves are the latest list. */
  private descend(explorer: Explorer, firstMoves: number): void {
    const path = [this.root];
    const index = this.select(explorer, this.root, firstMoves);
    const key = explorer.key(index);
    if (!this.moves.has(key)) this.moves.set(key, explorer.move(index).text);
    let node = this.step(explorer, path, index);
    while (node.visits > 0 && node.outcome === UNKNOWN && !explorer.isOver) {
      const count = explorer.list();
      const winning = node.children || !this.rules.isCertain ? -1 : this.winningMove(explorer, count);
      if (count > 0)
        node = this.step(explorer, path, winning < 0 ? this.select(explorer, node, count) : winning);
      explorer.unlist();
      if (count === 0) break;
    }
    // A shared win is neither the best result nor the worst, so it proves nothing.
    if (this.rules.isCertain && explorer.isOver && !isShared(explorer.winners))
      node.outcome = explorer.winner;
    const { outcome } = node;
    this.backUp(path, outcome === UNKNOWN ? this.playOut(explorer) : outcome === DRAWN ? 0 : 1 << outcome);
  }

  /** The index of a listed move that wins at once, or -1. Looking for one first proves a blunder at its second visit. */
  private winningMove(explorer: Explorer, count: number): number {
    const [mark, mover] = [explorer.mark(), explorer.turn];
    this.work += count * LISTED;
    for (let index = 0; index < count; index++) {
      const wins = explorer.play(index) && explorer.winners === 1 << mover;
      explorer.rollback(mark);
      if (wins) return index;
    }
    return -1;
  }

  /** The index of a move that is new to the node, or else of the one with the highest upper bound. */
  private select(explorer: Explorer, node: Node, count: number): number {
    node.width = count;
    this.work += count * LISTED;
    if (this.firstOn.length > 0) return this.selectRapidly(explorer, node, count);
    let [best, highest, untried] = [0, -Infinity, 0];
    for (let index = 0; index < count; index++) {
      const child = node.children?.get(explorer.key(index));
      if (!child) {
        if (explorer.random(++untried) === 0) best = index;
        continue;
      }
      child.chances++;
      if (untried > 0 || child.isLost) continue;
      const bound =
        child.reward / child.visits + EXPLORATION * Math.sqrt(Math.log(child.chances) / child.visits);
      if (bound <= highest) continue;
      best = index;
      highest = bound;
    }
    return best;
  }

  /** A move's own mean is blended with its Square's, which counts for less as the move is tried. No move has to be tried. */
  private selectRapidly(explorer: Explorer, node: Node, count: number): number {
    const rapid = (node.rapid ??= new Float32Array(2 * this.firstOn.length));
    const [offset, doubt] = [explorer.random(count), Math.log(node.visits + 2)];
    let [best, highest] = [0, -Infinity];
    for (let step = 0; step < count; step++) {
      const index = (offset + step) % count;
      const child = node.children?.get(explorer.key(index));
      if (child?.isLost) continue;
      const square = explorer.square(index, -1);
      const visits = child?.visits ?? 0;
      const met = square < 0 ? 0 : rapid[2 * square];
      const own = child ? child.reward / visits : RAVE.hope;
      const trust = met === 0 ? 0 : met / (met + visits + (met * visits) / RAVE.equivalence);
      const mean = trust === 0 ? own : trust * ((rapid[2 * square + 1] + 1) / (met + 2)) + (1 - trust) * own;
      const bound = mean + RAVE.exploration * Math.sqrt(doubt / (visits + 1));
      if (bound > highest) [best, highest] = [index, bound];
    }
    this.work += count * LISTED;
    return best;
  }

  private step(explorer: Explorer, path: Node[], index: number): Node {
    const children = (path[path.length - 1].children ??= new Map<number, Node>());
    const key = explorer.key(index);
    let child = children.get(key);
    if (!child) children.set(key, (child = new Node(explorer.turn)));
    explorer.play(index);
    if (this.firstOn.length > 0) this.trail.push(explorer.lastSquare, child.mover);
    path.push(child);
    return child;
  }

  private playOut(explorer: Explorer): number {
    let moves = 0;
    for (let { turn } = explorer; moves < LONGEST_PLAYOUT && !explorer.isOver && explorer.playRandom();) {
      if (this.firstOn.length > 0) {
        this.trail.push(explorer.lastSquare, turn);
        turn = explorer.turn;
      }
      if (++moves % MOVES_A_LOOK === 0 && this.isToStop()) break;
    }
    this.work += moves;
    return explorer.winners;
  }

  private backUp(path: Node[], winners: number): void {
    for (let depth = path.length - 1; depth > 0; depth--) {
      const node = path[depth];
      node.visits++;
      node.reward += shareOf(winners, node.mover, this.rules.players);
      if (node.outcome !== UNKNOWN) path[depth - 1].outcome = provedOutcome(path[depth - 1]);
    }
    if (this.firstOn.length > 0) this.backUpSquares(path, winners);
  }

  private backUpSquares(path: Node[], winners: number): void {
    const { trail, firstOn } = this;
    firstOn.fill(0);
    for (let depth = trail.length / 2 - 1; depth >= 0; depth--) {
      const [square, player] = [trail[2 * depth], trail[2 * depth + 1]];
      if (square >= 0) firstOn[square] = player;
      const rapid = depth < path.length - 1 ? path[depth].rapid : undefined;
      const reward = shareOf(winners, player, this.rules.players);
      for (let each = 0; rapid && each < firstOn.length; each++)
        if (firstOn[each] === player) {
          rapid[2 * each]++;
          rapid[2 * each + 1] += reward;
        }
    }
  }
}

/** How many playouts one of this length counts as. */
function costOf(length: number): number {
  const { shortest, longest } = USUAL_PLAYOUT;
  return length > longest ? length / longest : Math.min(1, Math.max(LEAST_COST, length / shortest));
}

/** Nothing is proved where a player who must lose can choose which of the others wins. */
function provedOutcome({ children, width }: Node): number {
  const nodes = [...(children?.values() ?? [])];
  const outcomes = new Set(nodes.map(({ outcome }) => outcome));
  if (outcomes.has(nodes[0].mover)) return nodes[0].mover;
  if (nodes.length < width || outcomes.has(UNKNOWN)) return UNKNOWN;
  if (outcomes.has(DRAWN)) return DRAWN;
  return outcomes.size === 1 ? nodes[0].outcome : UNKNOWN;
}
