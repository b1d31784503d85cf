import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { append } from '../model/names.ts';
import type { EdgeKind, GraphEdge } from './edge-list.ts';

/**
 * Triggering ties two charts closely, and sharing a property, which nearly all do, loosely. A question of legality
 * reaches into every cluster, so it counts for none.
 */
const WEIGHTS: Record<EdgeKind, number> = { causal: 4, blocking: 4, unified: 2, data: 1, legality: 0 };

/** Louvain communities, in the order of `ids`. Each starts with the member that has most edges about messages. */
export function communitiesOf(ids: readonly string[], edges: readonly GraphEdge[]): string[][] {
  // Keys are numbers, as the library keeps them in plain objects, where "constructor" is taken.
  const keys = new Map(ids.map((id, index) => [id, index]));
  const graph = new UndirectedGraph<object, { weight: number }>();
  for (const key of keys.values()) graph.addNode(key);
  for (const { from, to, kind } of edges)
    if (from !== to && WEIGHTS[kind] > 0)
      graph.updateEdge(keys.get(from), keys.get(to), ({ weight = 0 }) => ({
        weight: weight + WEIGHTS[kind],
      }));
  const generator = xoroshiro128plus(1);
  generator.jump();
  const found = louvain(graph, { rng: () => uniformFloat64(generator) });
  const members = new Map<number, number[]>();
  for (const key of keys.values()) append(members, found[key], key);
  const messages = ids.map(() => 0);
  for (const { from, to, kind } of edges)
    if (kind !== 'data' && kind !== 'legality') for (const id of [from, to]) messages[keys.get(id) ?? 0]++;
  return [...members.values()].map((community) =>
    community.sort((one, other) => messages[other] - messages[one]).map((key) => ids[key]),
  );
}

/** For each community, the message on most of the causal edges inside it, unless it is another's commonest too. */
export function commonestTopics(
  communities: string[][],
  edges: readonly GraphEdge[],
): (string | undefined)[] {
  const tallies = communities.map(() => new Map<string, number>());
  const tallyOf = new Map(communities.flatMap((members, index) => members.map((id) => [id, tallies[index]])));
  for (const { from, to, kind, topics } of edges) {
    const tally = tallyOf.get(from);
    if (kind !== 'causal' || !tally || tally !== tallyOf.get(to)) continue;
    for (const topic of topics) tally.set(topic, (tally.get(topic) ?? 0) + 1);
  }
  const commonest = tallies.map((tally) => [...tally].sort(([, one], [, other]) => other - one).at(0)?.[0]);
  const claims = new Map<string | undefined, number>();
  for (const topic of commonest) claims.set(topic, (claims.get(topic) ?? 0) + 1);
  return commonest.map((topic) => (claims.get(topic) === 1 ? topic : undefined));
}
