import { outline } from '../model/messages.ts';
import type { Message } from '../model/query.ts';

/** The groups of nodes that each lead back to themselves, by Tarjan's method without recursion. */
export function cycles<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Node[][] {
  const order = new Map<Node, number>();
  const open: Node[] = [];
  const closed = new Set<Node>();
  const found: Node[][] = [];
  const enter = (node: Node) => {
    order.set(node, order.size);
    return { node, edges: next(node), at: 0, low: order.size - 1, depth: open.push(node) - 1 };
  };
  for (const root of nodes) {
    for (const path = order.has(root) ? [] : [enter(root)]; path.length > 0;) {
      const top = path[path.length - 1];
      if (top.at < top.edges.length) {
        const target = top.edges[top.at++];
        if (!order.has(target)) path.push(enter(target));
        else if (!closed.has(target)) top.low = Math.min(top.low, order.get(target) ?? top.low);
        continue;
      }
      path.pop();
      if (top.low < (order.get(top.node) ?? 0)) {
        path[path.length - 1].low = Math.min(path[path.length - 1].low, top.low);
        continue;
      }
      const group = open.splice(top.depth);
      for (const node of group) closed.add(node);
      if (group.length > 1 || top.edges.includes(top.node)) found.push(group);
    }
  }
  return found;
}

/** The groups of senders that set each other off. Events are nodes too, so that one that many share costs no more. */
export function cyclesThroughEvents<Sender extends { chart: unknown }>(
  senders: readonly Sender[],
  sends: (sender: Sender) => Message[],
  listeners: (message: Message) => Sender[],
): Sender[][] {
  const events = new Map<string, Message>();
  const eventOf = (message: Message): Message => {
    const key = outline(message);
    if (!events.has(key)) events.set(key, message);
    return events.get(key) ?? message;
  };
  const isSender = (node: Sender | Message): node is Sender => 'chart' in node;
  return cycles<Sender | Message>(senders, (node) =>
    isSender(node) ? sends(node).map(eventOf) : listeners(node),
  ).map((group) => group.filter(isSender));
}
