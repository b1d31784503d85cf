import type { Chart } from '../model/chart.ts';
import type { Fix } from '../model/diagnostic.ts';
import { append } from '../model/names.ts';
import { MOVER } from '../model/query.ts';
import { namesOf, shortList, type Finding } from './report.ts';

type Node = Record<string, unknown>;

/** Fields that say where something was written, or that follow from the rest. */
const INCIDENTAL = new Set(['span', 'name', 'section', 'binds', 'variables']);
/** Fields that are spelled after the others, so that variables are numbered by the messages that bind them. */
const LATER = ['where', 'body', 'otherwise', 'late', 'main'];
const MIRRORED: Record<string, string> = { '>': '<', '>=': '<=' };

/** A text that charts share if they differ only in labels, the names of variables and the order of tests. */
function spelling(chart: Chart): string {
  const numbers = new Map<unknown, number>([[MOVER.id, 0]]);
  /** A draft leaves new variables unnumbered: it serves to sort parts whose order means nothing. */
  const spell = (value: unknown, isDraft: boolean): string => {
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    const inOrder = (parts: unknown[]): string => `[${parts.map((part) => spell(part, isDraft)).join()}]`;
    const inAnyOrder = (parts: unknown[]): string => {
      const drafts = parts.map((part) => ({ part, draft: spell(part, true) }));
      drafts.sort((one, other) => (one.draft < other.draft ? -1 : +(one.draft > other.draft)));
      return drafts.map(({ part, draft }) => (isDraft ? draft : spell(part, false))).join();
    };
    if (Array.isArray(value)) return inOrder(value);
    const node = value as Node;
    if (node.kind === 'variable') {
      if (!isDraft && !numbers.has(node.id)) numbers.set(node.id, numbers.size);
      return `${String(node.type)}${node.piece ? '*' : '#'}${numbers.get(node.id) ?? ''}`;
    }
    if (node.kind === 'compare') {
      const [comparison, sides] = [String(node.comparison), [node.left, node.right]];
      if (comparison === '=') return `=(${inAnyOrder(sides)})`;
      return comparison in MIRRORED
        ? MIRRORED[comparison] + inOrder(sides.reverse())
        : comparison + inOrder(sides);
    }
    const fields = Object.keys(node)
      .filter((field) => !INCIDENTAL.has(field) && node[field] !== undefined)
      .sort((one, other) => LATER.indexOf(one) - LATER.indexOf(other) || (one < other ? -1 : 1));
    const isUnordered = (field: string): boolean => field === 'parts' || (field === 'args' && 'verb' in node);
    return `{${fields.map((field) => `${field}:${isUnordered(field) ? inAnyOrder(node[field] as unknown[]) : spell(node[field], isDraft)}`).join()}}`;
  };
  return spell(chart, false);
}

/** A chart's span leaves out its label and its full stop. It is removed only if it is plain where the label starts. */
function removal({ name, span }: Chart): Fix[] {
  const label = name.endsWith(`:${span.line}`) ? 0 : `${name}: `.length;
  const isPlain = label === 0 || span.column === label + 1;
  return isPlain ? [{ title: `Remove ${name}`, start: span.start - label, end: span.end + 1, text: '' }] : [];
}

export function* duplicateRules(charts: Chart[]): Generator<Finding> {
  const bySpelling = new Map<string, Chart[]>();
  for (const chart of charts) append(bySpelling, spelling(chart), chart);
  for (const group of bySpelling.values()) {
    if (group.length < 2) continue;
    const rules = namesOf(group);
    const message = `${shortList(rules)} say the same thing. Keep one, or correct the one that was meant to differ.`;
    yield { span: group[1].span, message, rules, fixes: removal(group[1]) };
  }
}
