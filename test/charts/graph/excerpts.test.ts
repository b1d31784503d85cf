import { expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import {
  foldClusters,
  layOutGraph,
  neighbourhood,
  selectableGraphSvg,
  usesOf,
  wiresTouching,
} from '../../../index.ts';
import { analysisOf, chain, graphOf } from './graphs.ts';

const { sources } = bundled.get('chess');

test('a collapsed cluster has just the edges that left or entered it', () => {
  const graph = graphOf(sources, { group: 'sections' });
  const folded = new Set(['Moving', 'Castling', 'Draws']);
  const keysOf = ({ nodes, edges }) => {
    const places = new Map(nodes.map(({ id, cluster }) => [id, folded.has(cluster) ? cluster : id]));
    return edges.flatMap(({ kind, from, to }) => {
      const ends = [places.get(from), places.get(to)];
      if (ends[0] === ends[1] && folded.has(ends[0])) return [];
      return [`${kind} ${(kind === 'unified' ? ends.map(String).sort() : ends).join(' > ')}`];
    });
  };
  const small = foldClusters(graph, folded);
  expect(new Set(keysOf(small))).toEqual(new Set(keysOf(graph)));
  expect(small.nodes.filter(({ cluster }) => folded.has(cluster))).toHaveLength(3);
  expect(small.edges).toHaveLength(new Set(keysOf(small)).size);
});

test('a neighbourhood is one step wide', () => {
  const { nodes, edges } = neighbourhood(graphOf(chain(6, 'a')), 'a2');
  expect(nodes.map(({ id }) => id)).toEqual(['a1', 'a2', 'a3']);
  expect(edges).toHaveLength(2);
});

test("a node's wires are found by their order in the picture", () => {
  const layout = layOutGraph(graphOf(chain(4, 'a')));
  const parts = [
    ...selectableGraphSvg(layout).matchAll(/<g [^>]*data-bundle[^>]*?(?:data-(from|to)="(\w+)")?>/g),
  ];
  const touching = wiresTouching(layout, 'a1').map((index) => parts[index].slice(1).join(' ').trim());
  expect(touching.filter(Boolean).sort()).toEqual(['from a0', 'from a1', 'to a1', 'to a2']);
});

test.each([
  [
    'A player is checkmated if',
    { use: ['Checkmate', 'Fivefold', 'SeventyFiveMoves', 'InsufficientMaterial'] },
  ],
  [
    'A rook keeps the right',
    { 'use indirectly': ['Castle', 'CastleRook', 'CastleOutOfCheck', 'CastleThroughCheck'] },
  ],
  ['The game has a quiet count', { write: ['Quiet'], read: expect.arrayContaining(['FiftyMoves']) }],
  ['The board is chequered', undefined],
])('the uses of "%s"', (words, expected) => {
  const [{ file, text }] = sources;
  const start = text.indexOf(words);
  const [found] = usesOf(analysisOf(sources), { file, start, end: text.indexOf('.', start) });
  const groups = found?.groups
    .filter(({ charts }) => charts.length > 0)
    .map(({ how, charts }) => [how, charts]);
  expect(groups && Object.fromEntries(groups)).toEqual(expected);
});
