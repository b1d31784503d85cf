import { describe, expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { graphDot, graphMermaid, graphSvg, layOutGraph } from '../../../index.ts';
import { DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../../support/generate.ts';
import { holds, HOSTILE, markupNames, overlap, overlaps, pageOf } from '../draw/geometry.ts';
import { chain, graphOf, manyRules } from './graphs.ts';

const chess = bundled.get('chess').sources;
const seeds = Array.from({ length: 12 }, (_, seed) => seed);

function stretchesOf({ lines }) {
  return lines.flatMap(({ points }) =>
    points.slice(1).map(({ x, y }, index) => {
      const before = points[index];
      return {
        x: Math.min(x, before.x),
        y: Math.min(y, before.y),
        width: Math.abs(x - before.x),
        height: Math.abs(y - before.y),
      };
    }),
  );
}

function runAlong(one, other) {
  if (one.height === 0 && other.height === 0 && one.y === other.y)
    return one.x < other.x + other.width && other.x < one.x + one.width;
  return (
    one.width === 0 &&
    other.width === 0 &&
    one.x === other.x &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

describe.each([
  ['chess', chess],
  ['no rules', ''],
  ['a long chain', chain(70, 'a')],
  ['many small trees', manyRules(120)],
  ...seeds.map((seed) => [`device ${seed}`, DEVICE_MODEL + deviceRules(seed, 12)]),
  ...seeds.slice(0, 4).map((seed) => [`game ${seed}`, GAME_MODEL + gameRules(seed)]),
])('the layout of %s', (_, rules) => {
  const layouts = ['communities', 'sections'].map((group) => layOutGraph(graphOf(rules, { group })));

  test('keeps boxes apart, and each node in its cluster', () => {
    for (const layout of layouts) {
      const { nodes, bundles, clusters } = layout;
      const boxes = [...[...nodes, ...bundles].map(({ box }) => box), ...clusters.map(({ label }) => label)];
      expect(overlaps(boxes)).toEqual([]);
      expect(overlaps(clusters.map(({ box }) => box))).toEqual([]);
      expect(boxes.filter((box) => !holds(pageOf(layout), box))).toEqual([]);
      for (const { box, cluster } of nodes)
        expect(holds(clusters.find(({ name }) => name === cluster).box, box)).toBe(true);
    }
  });

  test('runs no wire behind a node, through a label or along another wire', () => {
    for (const { nodes, bundles } of layouts) {
      const wires = bundles.map(stretchesOf);
      for (const [index, wire] of wires.entries()) {
        const boxes = [...nodes, ...bundles.toSpliced(index, 1)].map(({ box }) => box);
        const others = wires.slice(index + 1).flat();
        expect(
          wire.filter(
            (part) =>
              boxes.some((box) => overlap(part, box)) || others.some((other) => runAlong(part, other)),
          ),
        ).toEqual([]);
      }
    }
  });

  test('has wires that show just the edges of the graph', () => {
    const [{ graph, bundles }] = layouts;
    const key = (kind, ends) => `${kind} ${(kind === 'unified' ? ends.sort() : ends).join(' ')}`;
    const shown = bundles.flatMap(({ kind, lines }) => {
      const at = (end) => lines.filter((line) => line.end === end).map(({ node }) => node);
      return at('from').flatMap((from) =>
        at(kind === 'unified' ? 'from' : 'to').flatMap((to) =>
          from === to && kind !== 'causal' ? [] : [key(kind, [from, to])],
        ),
      );
    });
    expect(new Set(shown)).toEqual(new Set(graph.edges.map(({ kind, from, to }) => key(kind, [from, to]))));
  });
});

test('the hundreds of edges in chess take few wires', () => {
  const { graph, bundles } = layOutGraph(graphOf(chess));
  expect(bundles.length).toBeLessThan(graph.edges.length / 8);
});

test('500 charts make a picture that is no strip', () => {
  for (const rules of [manyRules(500), chain(500, 'a')]) {
    const { width, height } = layOutGraph(graphOf(rules));
    expect(Math.max(width / height, height / width)).toBeLessThan(6);
  }
});

test('a selection colours its neighbours in each format', () => {
  const graph = graphOf(chain(4, 'a'));
  const classes = [
    ...graphSvg(layOutGraph(graph), 'a1').matchAll(/class="node \w+ (\w+)" data-name="(\w+)"/g),
  ];
  expect(classes.map(([, relation, name]) => `${name} ${relation}`)).toEqual([
    'a0 upstream',
    'a1 selected',
    'a2 downstream',
  ]);
  expect(graphDot(graph, 'a1')).toContain('"a0" [label="a0", fillcolor="#bfdbfe"]');
  expect(graphMermaid(graph, 'a1')).toContain('style n3 fill:#fbcfe8');
});

describe("an author's text stays text", () => {
  const graphWith = (text) =>
    graphOf([{ file: `"${text}`, text: `# "${text}\nWhen the user says "${text}", the bell rings.` }], {
      group: 'sections',
    });
  const [plain, hostile] = ['x', HOSTILE].map(graphWith);

  test('in SVG', () => {
    const [one, other] = [plain, hostile].map((graph) => graphSvg(layOutGraph(graph)));
    expect(markupNames(other)).toEqual(markupNames(one));
    expect(other).not.toContain('\u0007');
  });

  test('in DOT', () => {
    const skeleton = (graph) => graphDot(graph).replace(/"(?:[^"\\]|\\["\\])*"/g, '');
    expect(skeleton(hostile)).toBe(skeleton(plain));
    expect(graphDot(hostile)).toContain('&amp;lt; \\\\N');
  });

  test('in Mermaid', () => {
    const skeleton = (graph) => graphMermaid(graph).replace(/"(?:[\w ,]|#\d+;)*"/g, '');
    expect(skeleton(hostile)).toBe(skeleton(plain));
  });
});

test('a community is named for its commonest message, unless another would be too', () => {
  const clusterOf = (rules, name) => graphOf(rules).nodes.find(({ id }) => id === name).cluster;
  expect(clusterOf(chess, 'Castle')).toBe('around “a piece moves”');
  expect(clusterOf(manyRules(60), 'R21')).toMatch(/^around R\d+$/);
});
