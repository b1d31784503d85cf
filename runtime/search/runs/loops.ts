import { cycles } from '../../../charts/analysis/cycles.ts';
import type { Debt } from './debts.ts';
import { attract } from './evasion.ts';
import type { Edge, Node } from './run-graph.ts';

/**
 * A loop among some nodes that never pays a debt, and pays each of those in `fairness`. It starts at the first node that
 * lies on one. The system must have no choices.
 */
export function fairLoop(debt: Debt | undefined, nodes: Node[], fairness: Debt[]): Edge[] | undefined {
  const keeps = ({ kept }: Edge): boolean => !debt || kept.has(debt);
  const groupOf = new Map<Node, Set<Node>>();
  for (const members of cycles(nodes, ({ out }) => out.filter(keeps).map(({ to }) => to))) {
    const group = new Set(members);
    const inner = members.flatMap(({ out }) => out.filter((edge) => keeps(edge) && group.has(edge.to)));
    if (fairness.every((each) => isPaid(each, inner))) for (const node of group) groupOf.set(node, group);
  }
  const start = nodes.find((node) => groupOf.has(node));
  const group = start && groupOf.get(start);
  if (!group) return undefined;
  const loop: Edge[] = [];
  const stays = (edge: Edge): boolean => keeps(edge) && group.has(edge.to);
  const extend = (isGoal: (edge: Edge) => boolean): void => {
    const plan = attract(group, (edge) => stays(edge) && isGoal(edge), stays);
    for (
      let edge = plan.get(loop.at(-1)?.to ?? start);
      edge;
      edge = isGoal(edge) ? undefined : plan.get(edge.to)
    )
      loop.push(edge);
  };
  for (const each of fairness) if (!isPaid(each, loop)) extend(({ kept }) => !kept.has(each));
  if (loop.at(-1)?.to !== start) extend(({ to }) => to === start);
  return loop;
}

export function isPaid(debt: Debt, edges: Edge[]): boolean {
  return edges.some(({ kept }) => !kept.has(debt));
}
