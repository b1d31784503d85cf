import type { Specification } from './chart.ts';
import { MOVER } from './query.ts';

/** These list variables, in an order that means nothing. */
const BINDERS = new Set(['binds', 'variables', 'every']);

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/**
 * What one sentence became, as text that is the same however it was worded or placed. It has no spans and no
 * names of rules, and its variables are numbered in the order of their first use.
 */
export function shapeOf(part: unknown): string {
  const numbers = new Map<unknown, number>([[MOVER.id, 0]]);
  const walk = (node: unknown, withBinders: boolean): unknown => {
    if (Array.isArray(node)) return node.map((item) => walk(item, withBinders));
    if (!isRecord(node)) return node;
    if (node.kind === 'variable') {
      if (!numbers.has(node.id)) numbers.set(node.id, numbers.size);
      return `${String(node.piece ? 'piece' : node.type)} ${numbers.get(node.id)}`;
    }
    const isKept = (key: string): boolean =>
      node[key] !== undefined &&
      key !== 'span' &&
      !(node === part && key === 'name') &&
      (withBinders || !BINDERS.has(key));
    const field = (key: string): unknown => {
      const value = walk(node[key], withBinders);
      return BINDERS.has(key) && Array.isArray(value) ? value.map(String).sort() : value;
    };
    const keys = Object.keys(node).filter(isKept).sort();
    return Object.fromEntries(keys.map((key) => [key, field(key)]));
  };
  walk(part, false);
  return JSON.stringify(walk(part, true));
}

/** The same for two programs exactly if their sentences became the same. */
export function meaningOf({ model, definitions, charts, examples, claims }: Specification): string {
  return [model, ...definitions, ...charts, ...examples, ...claims].map(shapeOf).join('\n');
}
