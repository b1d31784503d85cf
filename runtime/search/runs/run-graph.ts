import type { Memory } from '../states/memory.ts';
import { NOTHING, TIME, type Debt, type Debts } from './debts.ts';

/** About what the JavaScript engine takes for each. */
const NODE_BYTES = 260;
const EDGE_BYTES = 80;

/** A place in a run. The outside chooses how it goes on, unless it is the system's. */
export interface Node {
  /** The number of its state, if it is at rest. */
  state?: number;
  isSystems: boolean;
  /** Every way on is known. */
  isWhole: boolean;
  debts: Debts;
  out: Edge[];
  into: Edge[];
}

export interface Edge {
  from: Node;
  to: Node;
  /** The debts that stay unpaid all along it. */
  kept: Debts;
  /** Nothing happens, for as long as one likes. */
  isIdle: boolean;
}

/** The transitions that a search has found, with what each leaves owing. Questions about whole runs are put to it. */
export class RunGraph {
  readonly nodes: Node[] = [];
  private readonly byState = new Map<number, Node>();
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  /** The nodes that are at rest, the nearest to the start first. */
  get states(): Node[] {
    return [...this.byState].sort(([one], [other]) => one - other).map(([, node]) => node);
  }

  /** What a run must pay again and again to count: time, and the debts of those outside. */
  get fairness(): Debt[] {
    const owed = [...new Set(this.nodes.map(({ debts }) => debts))].flatMap((debts) => [...debts]);
    return [...new Set([TIME, ...owed.filter(({ isFair }) => isFair)])];
  }

  add(more: Partial<Node> = {}): Node {
    this.memory.take(NODE_BYTES);
    const node: Node = { isSystems: false, isWhole: false, debts: NOTHING, out: [], into: [], ...more };
    this.nodes.push(node);
    return node;
  }

  at(state: number): Node {
    const node = this.byState.get(state) ?? this.add({ state });
    this.byState.set(state, node);
    return node;
  }

  link(from: Node, to: Node, kept: Debts, isIdle = false): void {
    if (from.out.some((edge) => edge.to === to && edge.kept === kept && edge.isIdle === isIdle)) return;
    this.memory.take(EDGE_BYTES);
    const edge = { from, to, kept, isIdle };
    // Doing nothing is the plainest way to put something off, so it is tried first.
    if (isIdle) from.out.unshift(edge);
    else from.out.push(edge);
    to.into.push(edge);
  }

  /** The nearest state from which no run pays a debt. */
  firstHopeless(debt: Debt, owing: Node[]): Node | undefined {
    const pays = ({ to, kept }: Edge): boolean => !kept.has(debt) || !to.debts.has(debt);
    const hopeful = new Set(owing.filter(({ isWhole, out }) => !isWhole || out.some(pays)));
    for (const { into } of hopeful) for (const { from } of into) if (from.debts.has(debt)) hopeful.add(from);
    return owing.find((node) => !hopeful.has(node));
  }
}
