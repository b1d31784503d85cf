import type { Move } from '../events.ts';
import type { Explorer } from './explorer.ts';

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

  constructor(readonly mover: number) {}

  get isLost(): boolean {
    return this.outcome > DRAWN && this.outcome !== this.mover;
  }
}

export interface SearchRules {
  players: number;
  /** Whether the same moves always lead to the same position, so that results can be proved. */
  isCertain: boolean;
  shouldStop: (() => boolean) | undefined;
}

/** How the first move of each playout is limited. */
export interface Opening {
  allows?: (move: Move) => boolean;
  /** For a game of chance: fixes the draws of the first move. Those after it are always drawn afresh. */
  drawChance?: () => void;
}

/**
 * Monte Carlo tree search (UCT), in which each player seeks their own win. With chance or hidden things it is
 * information set search: one tree serves every course that the game may take.
 */
export class TreeSearch {
  private readonly root = new Node(0);
  /** The first moves that have been looked at, by key. */
  private readonly moves = new Map<number, Move>();
  /** The length of the present playout. */
  private work = 0;
  private isStopped = false;

  constructor(private readonly rules: SearchRules) {}

  get isDone(): boolean {
    return this.isStopped || this.root.outcome !== UNKNOWN;
  }

  /** Spends some playouts on the explorer's position. */
  grow(explorer: Explorer, playouts: number, { allows, drawChance }: Opening): void {
    const mark = explorer.mark();
    const listFirst = (): number[] =>
      Array.from({ length: explorer.list() }, (_, index) => index).filter(
        (index) => !allows || allows(this.moveAt(explorer, index)),
      );
    const fixed = drawChance ? undefined : listFirst();
    for (let left = playouts; left > 0 && !this.isDone;) {
      drawChance?.();
      this.work = 0;
      const first = fixed ?? listFirst();
      if (first.length > 0) this.descend(explorer, first, !fixed);
      if (!fixed) explorer.unlist();
      explorer.rollback(mark);
      left -= costOf(this.work);
      if (this.isToStop()) break;
    }
    if (fixed) explorer.unlist();
  }

  /** How far each first move that was tried is to be trusted. Any move outweighs one that is proved to lose. */
  weights(): { move: Move; weight: number }[] {
    return [...this.moves].flatMap(([key, move]) => {
      const node = this.root.children?.get(key);
      if (!node) return [];
      const trust = node.visits + node.reward / node.visits;
      return { move, weight: node.outcome === node.mover ? Infinity : node.isLost ? -1 / trust : trust };
    });
  }

  private isToStop(): boolean {
    return (this.isStopped ||= this.rules.shouldStop?.() ?? false);
  }

  private moveAt(explorer: Explorer, index: number): Move {
    const key = explorer.key(index);
    const move = this.moves.get(key) ?? explorer.move(index);
    this.moves.set(key, move);
    return move;
  }

  /** Follows the best moves to a new node, and plays the game out from there. `first` indexes the latest list. */
  private descend(explorer: Explorer, first: number[], hasChance: boolean): void {
    const path = [this.root];
    const index = this.select(explorer, this.root, first.length, first);
    this.moveAt(explorer, index);
    let node = this.step(explorer, path, index);
    if (hasChance) explorer.reseedChance();
    while (node.visits > 0 && node.outcome === UNKNOWN && !explorer.isOver) {
      const count = explorer.list();
      const winning = node.children || !this.rules.isCertain ? -1 : this.winningMove(explorer, count);
      if (count > 0)
        node = this.step(explorer, path, winning < 0 ? this.select(explorer, node, count) : winning);
      explorer.unlist();
      if (count === 0) break;
    }
    if (this.rules.isCertain && explorer.isOver) node.outcome = explorer.winner;
    this.backUp(path, node.outcome === UNKNOWN ? this.playOut(explorer) : node.outcome);
  }

  /** The index of a listed move that wins at once, or -1. Looking for one first proves a blunder at its second visit. */
  private winningMove(explorer: Explorer, count: number): number {
    const [mark, mover] = [explorer.mark(), explorer.turn];
    this.work += count * LISTED;
    for (let index = 0; index < count; index++) {
      const wins = explorer.play(index) && explorer.winner === mover;
      explorer.rollback(mark);
      if (wins) return index;
    }
    return -1;
  }

  /** The index of a move that is new to the node, or else of the one with the highest upper bound. */
  private select(explorer: Explorer, node: Node, count: number, among?: number[]): number {
    let [best, highest, untried] = [among?.[0] ?? 0, -Infinity, 0];
    for (let nth = 0; nth < count; nth++) {
      const index = among ? among[nth] : nth;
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
    node.width = count;
    this.work += count * LISTED;
    return best;
  }

  private step(explorer: Explorer, path: Node[], index: number): Node {
    const children = (path[path.length - 1].children ??= new Map<number, Node>());
    const key = explorer.key(index);
    let child = children.get(key);
    if (!child) children.set(key, (child = new Node(explorer.turn)));
    explorer.play(index);
    path.push(child);
    return child;
  }

  private playOut(explorer: Explorer): number {
    let moves = 0;
    while (moves < LONGEST_PLAYOUT && !explorer.isOver && explorer.playRandom())
      if (++moves % MOVES_A_LOOK === 0 && this.isToStop()) break;
    this.work += moves;
    return explorer.winner;
  }

  private backUp(path: Node[], winner: number): void {
    const share = 1 / Math.max(2, this.rules.players);
    for (let depth = path.length - 1; depth > 0; depth--) {
      const node = path[depth];
      node.visits++;
      node.reward += winner === DRAWN ? share : Number(winner === node.mover);
      if (node.outcome !== UNKNOWN) path[depth - 1].outcome = provedOutcome(path[depth - 1]);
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
