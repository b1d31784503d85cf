import { append } from '../../../charts/model/names.ts';

/** The nodes of a graph from which some path leads to a goal, the goals included. */
export function leadingTo<Node>(
  nodes: Node[],
  nextOf: (node: Node) => Node[],
  isGoal: (node: Node) => boolean,
): Set<Node> {
  const before = new Map<Node, Node[]>();
  for (const node of nodes) for (const next of nextOf(node)) append(before, next, node);
  const found = new Set(nodes.filter(isGoal));
  for (const node of found) for (const earlier of before.get(node) ?? []) found.add(earlier);
  return found;
}
