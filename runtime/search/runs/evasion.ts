import type { Debt } from './debts.ts';
import type { Edge, Node } from './run-graph.ts';

/** By node, the edge that the outside takes there. */
export type Plan = Map<Node, Edge>;

/**
 * The attractor: where the outside can force a run onto a goal, by open edges, whatever the system chooses. The system
 * keeps away from what is `lost`. Each way is a shortest.
 */
export function attract(
  within: ReadonlySet<Node>,
  isGoal: (edge: Edge) => boolean,
  isOpen: (edge: Edge) => boolean,
  lost: Pick<Set<Node>, 'has'> = new Set(),
): Plan {
  const plan: Plan = new Map();
  const leadsOn = (edge: Edge): boolean =>
    lost.has(edge.to) || isGoal(edge) || (isOpen(edge) && plan.has(edge.to));
  const take = (edge: Edge): void => {
    const { from } = edge;
    if (within.has(from) && !plan.has(from) && (!from.isSystems || from.out.every(leadsOn)))
      plan.set(from, edge);
  };
  for (const { out } of within) for (const edge of out) if (isGoal(edge)) take(edge);
  for (const { into } of plan.keys()) for (const edge of into) if (isOpen(edge)) take(edge);
  return plan;
}

/**
 * Where the outside can keep a debt unpaid for ever, while it pays all of its own: a generalised Büchi game.
 */
export class Evasion {
  readonly region: Set<Node>;
  /** For the nodes where it could not. The system gets the debt paid by going to the lowest; those not here are at 0. */
  readonly ranks = new Map<Node, number>();
  readonly debt: Debt;
  private readonly fairness: Debt[];
  private readonly lost: Pick<Set<Node>, 'has'>;
  /** For each of the outside's debts, how it is paid without leaving the region. */
  private readonly plans: Plan[] = [];

  constructor(debt: Debt, nodes: Node[], fairness: Debt[], lost: Evasion['lost']) {
    this.debt = debt;
    this.fairness = fairness;
    this.lost = lost;
    const region = (this.region = new Set(nodes));
    this.drop(nodes.filter((node) => this.isForcedOut(node)));
    for (let at = 0, settled = 0; settled < fairness.length; at = (at + 1) % fairness.length) {
      const pays = (edge: Edge): boolean => this.stays(edge) && !edge.kept.has(fairness[at]);
      const plan = (this.plans[at] = attract(region, pays, this.stays, lost));
      settled = plan.size === region.size ? settled + 1 : 0;
      if (settled === 0) this.drop([...region].filter((node) => !plan.has(node)));
    }
  }

  /** The outside's next edge, after those that have been taken in the region. */
  next(node: Node, taken: Edge[]): Edge {
    const { fairness, plans } = this;
    let at = 0;
    for (const { kept } of taken)
      for (let paid = 0; paid < fairness.length && !kept.has(fairness[at]); paid++)
        at = (at + 1) % fairness.length;
    return plans[at].get(node) ?? node.out[0];
  }

  /** Where the last of these edges closes a loop that can be gone round for ever, or -1. */
  loopIn(taken: Edge[]): number {
    const end = taken.at(-1)?.to;
    if (end?.state === undefined) return -1;
    const isFair = (loop: Edge[]): boolean =>
      this.fairness.every((debt) => loop.some(({ kept }) => !kept.has(debt)));
    return taken.findLastIndex(({ from }, at) => from === end && isFair(taken.slice(at)));
  }

  private readonly stays = ({ kept, to }: Edge): boolean => kept.has(this.debt) && this.region.has(to);

  private isForcedOut({ isSystems, out }: Node): boolean {
    return isSystems
      ? out.some((edge) => !this.stays(edge) && !this.lost.has(edge.to))
      : !out.some(this.stays);
  }

  /** Takes some nodes out of the region, and then those from which the system can force a run to them. */
  private drop(trap: Node[]): void {
    const { region, ranks } = this;
    const first = ranks.size;
    const remove = (node: Node, rank: number): unknown => region.delete(node) && ranks.set(node, rank);
    for (const node of trap) remove(node, first);
    for (const node of trap)
      for (const { from } of node.into)
        if (region.has(from) && this.isForcedOut(from)) {
          remove(from, (ranks.get(node) ?? 0) + 1);
          trap.push(from);
        }
  }
}
