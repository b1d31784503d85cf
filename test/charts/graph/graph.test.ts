import { describe, expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { dependencyGraph, GraphError, relationsTo } from '../../../index.ts';
import { DEVICE_EVENTS, DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../../support/generate.ts';
import { programOf } from '../../support/programs.ts';
import { analysisOf, chain, graphOf, manyRules } from './graphs.ts';

function edges(rules, options = {}) {
  return graphOf(rules, options)
    .edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`)
    .sort();
}

describe('edges', () => {
  test('each kind says what it is about', () => {
    const graph = graphOf(`
      Ring: when the user presses the key, the bell rings and the door position changes to open.
      Also: when the door position changes, the bell rings.
      Test: when the bell  rings, if the door position is open, the fan spins.
      Ban: the fan cannot spin.`);
    expect(
      graph.edges.map(({ from, kind, to, about }) => `${from} ${kind} ${to}: ${about.join()}`).sort(),
    ).toEqual([
      'Also causal Test: the bell rings',
      'Ban blocking Test: the fan cannot spin',
      'Ring causal Also: the door position changes',
      'Ring causal Test: the bell rings',
      'Ring data Test: the door position',
      'Ring unified Also: the bell rings',
      'user causal Ring: the user presses the key',
    ]);
  });

  test('different arguments keep messages apart, unless they are ignored', () => {
    const rules = `
      One: when the user taps the pad, the panel shows 1.
      Two: when the user kicks the pad, the panel shows 2.
      Seen: when the panel shows 2, the bell rings.`;
    const common = ['Two causal Seen', 'user causal One', 'user causal Two'];
    expect(edges(rules)).toEqual(common);
    expect(edges(rules, { ignoreArguments: true })).toEqual([
      'One causal Seen',
      'One unified Two',
      ...common,
    ]);
  });

  test('increases never unify', () => {
    const rules =
      'A: when the user taps the pad, the score increases.\nB: when the user taps the pad, the score increases.';
    expect(edges(rules)).toEqual(['user causal A', 'user causal B']);
  });

  test('a rule may trigger itself, but reading its own writes is no edge', () => {
    expect(
      edges('Up: when the fan speed changes, if the fan speed is less than 3, the fan speed increases.'),
    ).toEqual(['Up causal Up', 'user causal Up']);
  });

  test('the user and the clock take part under names that no chart has', () => {
    const graph = graphOf(`
      User: when the user taps the pad, 2 seconds elapse and the bell rings.
      clock: when the clock ticks, the user cannot kick the pad.`);
    expect(graph.nodes.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
      '(user) user',
      '(clock) clock',
      'User universal',
      'clock universal',
    ]);
    expect(graph.edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`).sort()).toEqual([
      '(clock) causal User',
      '(clock) causal clock',
      '(user) causal User',
      'clock blocking (user)',
    ]);
  });

  test('rules with no label on one line are two nodes', () => {
    const { nodes } = graphOf(
      'When the user taps the pad, the bell rings. When the bell rings, the fan spins.',
    );
    expect(new Set(nodes.map(({ id }) => id)).size).toBe(3);
  });

  test('in chess, moves come through offers, and reads go through definitions', () => {
    const found = edges(bundled.get('chess').sources);
    expect(found).toEqual(
      expect.arrayContaining([
        'user causal KnightMove',
        'KnightMove causal Move',
        'OwnPiece blocking KnightMove',
        'Move causal Checkmate',
        'user causal Promotion',
        'Moved data Castle',
        'Skip data EnPassant',
        'Stalemate unified Claim',
      ]),
    );
    for (const absent of [
      'user causal Move',
      'KingMove unified QueenMove',
      'Skip data KnightMove',
      'Promotion causal Promotion',
    ])
      expect(found).not.toContain(absent);
  });
});

describe('whenever the engine has one rule set off another, there is a causal edge', () => {
  /** Rules that only show that they fired, so that nothing but the rules under test can set them off. */
  const listeners = (triggers) =>
    triggers.map((trigger, index) => `\nEar${index}: when ${trigger}, the probe${index} beeps.`).join('');

  /** Checks each listener in some traces against the rules that acted before it. Gives those that fired. */
  function expectEdges(program, traces, rules) {
    const causal = dependencyGraph(program.analysis).edges.filter(({ kind }) => kind === 'causal');
    const acted = new Set();
    const fired = new Set();
    for (const { rule } of traces.flat()) {
      if (!rule?.startsWith('Ear')) acted.add(rule);
      if (acted.has(rule) || fired.has(rule)) continue;
      fired.add(rule);
      expect(
        causal.some(({ from, to }) => to === rule && acted.has(from)),
        `${rule} in\n${rules}`,
      ).toBe(true);
    }
    return [...fired];
  }

  test('for one generated rule of a device', () => {
    const triggers = [
      'the bell rings',
      'the oven hums',
      'the oven mode changes',
      'the oven mode is set to bake',
      'the oven mode changes to grill',
      'the oven heat increases',
      'the oven heat decreases',
      'the oven heat changes to 2',
      'any Lamp flashes',
      'hall fades',
      'any Lamp becomes lit',
      "porch's level changes",
      'the panel shows 1',
    ];
    const fired = Array.from({ length: 30 }, (_, seed) =>
      deviceRules(seed, 8)
        .split('\n')
        .filter((rule) => /: when the user(?![^,]* or )/.test(rule))
        .flatMap((rule) => {
          const program = programOf(DEVICE_MODEL + rule + listeners(triggers));
          const game = program.start({ seed });
          return expectEdges(
            program,
            DEVICE_EVENTS.map((event) => game.play(event).trace ?? []),
            rule,
          );
        }),
    );
    expect(new Set(fired.flat()).size).toBe(triggers.length);
  });

  test('for generated games, whose captures and turns no rule spells out', () => {
    const triggers = ['a piece is captured', 'a scout moves', 'the turn passes', 'the turn changes'];
    const fired = Array.from({ length: 4 }, (_, seed) => {
      const program = programOf(GAME_MODEL + gameRules(seed) + listeners(triggers));
      const game = program.start({ seed });
      for (let ply = 0, moves = game.moves(); ply < 30 && moves.length > 0; ply++, moves = game.moves())
        game.play(moves[(ply * 7) % moves.length]);
      return expectEdges(
        program,
        game.history.map(({ trace }) => trace),
        gameRules(seed),
      );
    });
    expect(new Set(fired.flat()).size).toBe(triggers.length);
  });
});

describe('clusters', () => {
  const rules = `# First\n${chain(4, 'a')}\n# Second\n${chain(2, 'b')}\n# Third\n${chain(4, 'b').split('\n').slice(2).join('\n')}`;
  const members = (options) => {
    const { nodes } = graphOf(rules, options);
    const charts = nodes.filter(({ span }) => span);
    return [...new Set(charts.map(({ cluster }) => cluster))].map((name) =>
      charts.flatMap(({ id, cluster }) => (cluster === name ? [id] : [])).join(' '),
    );
  };

  test('communities never join rules that only the user connects', () => {
    for (const community of members({})) expect(community).toMatch(/^(?:(?:a\d ?)+|(?:b\d ?)+)$/);
    expect(members({}).length).toBeLessThan(5);
  });

  test('sections are as the author wrote them', () => {
    expect(members({ group: 'sections' })).toEqual(['a0 a1 a2 a3', 'b0 b1', 'b2 b3']);
  });

  test('communities are the same each time, even where many divisions are as good', () => {
    const analysis = analysisOf(chain(60, 'a'));
    expect(dependencyGraph(analysis)).toEqual(dependencyGraph(analysis));
  });

  test('labels that plain objects already have are ordinary names', () => {
    const { nodes } = graphOf(
      'constructor: when the user taps the pad, the bell rings.\ntoString: when the bell rings, the fan spins.',
    );
    expect(nodes.map(({ id, cluster }) => [id, cluster])).toEqual(
      ['user', 'constructor', 'toString'].map((id) => [id, 'around “taps”']),
    );
  });
});

test('neighbours are upstream, downstream or both', () => {
  const graph = graphOf(`
    Before: when the user taps the pad, the bell rings.
    Middle: when the bell rings, if the fan speed is 0, the horn sounds and the lamp glows.
    After: when the horn sounds, the door opens.
    Mutual: when the lamp glows, the fan speed changes to 1.
    Peer: when the user kicks the pad, the horn sounds.`);
  expect(Object.fromEntries(relationsTo(graph, 'Middle'))).toEqual({
    Middle: 'selected',
    Before: 'upstream',
    After: 'downstream',
    Mutual: 'both',
  });
});

test('ten times the rules take about ten times as long', () => {
  const [small, large] = [1000, 10_000].map((count) => {
    const analysis = analysisOf(manyRules(count));
    const times = [0, 1, 2].map(() => {
      const before = process.cpuUsage();
      expect(dependencyGraph(analysis).edges.length).toBeGreaterThan(count);
      return process.cpuUsage(before).user;
    });
    return Math.min(...times);
  });
  expect(large / small).toBeLessThan(40);
});

test('a graph too dense to hold is refused', () => {
  const rule = (_, index) => `R${index}: when the user taps key${index}, the bell rings.`;
  expect(() => graphOf(Array.from({ length: 1420 }, rule).join('\n'))).toThrow(GraphError);
});
