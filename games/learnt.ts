import type { Learnt } from '../index.ts';

const BY_FILE = import.meta.glob<string>('./*/learnt.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});
const parsed = new Map<string, Learnt | undefined>();

/** What `playout train` has learnt of a bundled game. It is parsed when first asked for, since few commands need it. */
export function learntOf(name: string): Learnt | undefined {
  if (!parsed.has(name))
    parsed.set(name, JSON.parse(BY_FILE[`./${name}/learnt.json`] ?? 'null') ?? undefined);
  return parsed.get(name);
}
