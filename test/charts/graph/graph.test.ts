import { describe, expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { dependencyGraph, GraphError, graphSvg, layOutGraph, relationsTo } from '../../../index.ts';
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

  test('an event that one rule lets in from outside reaches each rule that it fits', () => {
    expect(
      edges(`The Lamps are hall and porch. A Lamp can flash.
        Own: when the user taps, hall flashes.
        Let: when porch flashes, the bell rings.
        Any: when any Lamp flashes, the horn sounds.`),
    ).toEqual(['Own causal Any', 'user causal Any', 'user causal Let', 'user causal Own']);
  });

  test('a replacement holds a request back, and is set off by it', () => {
    const rules =
      'Call: when the user calls, the bell rings.\nQuiet: instead of the bell ringing, the lamp flashes.';
    expect(edges(rules)).toEqual(['Call causal Quiet', 'Quiet blocking Call', 'user causal Call']);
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
      clock: when the clock ticks, the user cannot kick the pad until the bell rings.`);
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
      'User causal clock',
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
        'KingSafety legality Checkmate',
        'EnPassant legality Threefold',
      ]),
    );
    for (const absent of [
      'user causal Move',
      'KingMove unified QueenMove',
      'Skip data KnightMove',
      'Promotion causal Promotion',
      'KnightMove causal CastleRook',
      'KnightMove causal EnPassantCapture',
      'CastleOutOfCheck blocking KingMove',
      'CastleThroughCheck blocking KnightMove',
      'KnightMove legality Threefold',
      'Resign legality Checkmate',
    ])
      expect(found).not.toContain(absent);
  });
});

describe('narrowing', () => {
  const FIELD = `The board is a grid of 6 by 6 Squares. The players are Red and Blue. The pieces are frog, toad and newt.
    The pond is c3 to d4. The bank is a1 to f1.
    Go: when the player moves from a Square S to a Square T, the turn passes.\n`;
  const HOP = 'the player may move their frog P to a Square T if';
  const meets = (rules, kind) => edges(FIELD + rules).some((edge) => edge.match(`^[AB] ${kind} [AB]$`));

  test.each([
    ['T is next to P', 'P is a toad', 'P is a frog'],
    ['T is next to P', 'T is two steps sideways from P', 'T is one step sideways from P'],
    ['T is a leap of 1 by 2 from P', 'T is in line with P', 'P is a leap of 2 by 1 from T'],
    ['T is one step forward from P', 'T is one step backward from P', 'T is one step down from P'],
    ['T is diagonally in sight of P', 'T is orthogonally in line with P', 'T is next to P'],
    ['T is in sight of P', 'a Square between P and T is not empty', 'a Square between P and T is empty'],
    ['T is empty', "T holds the opponent's piece", 'T is in the pond'],
    ["T holds the opponent's piece", "T holds the player's piece", 'T holds a frog'],
    ['T is in the pond', 'T is in the bank', 'P is in the bank'],
    ['the tally is less than 3', 'the tally is at least 3', 'the tally is at least 2'],
  ])('an offer where %s misses a rule where %s, and meets one where %s', (offered, ...tests) => {
    const offer = `The game has a tally, which is a number. A: ${HOP} ${offered}.\n`;
    const moved = 'B: when the player moves a piece P to a Square T';
    const banned = 'B: the player cannot move a piece P to a Square T';
    expect(tests.map((test) => meets(`${offer}${moved}, if ${test}, the bell rings.`, 'causal'))).toEqual([
      false,
      true,
    ]);
    expect(tests.map((test) => meets(`${offer}${banned} if ${test}.`, 'blocking'))).toEqual([false, true]);
    expect(
      meets(`${offer}${moved}, if ${tests[0]}, the bell rings, otherwise the horn sounds.`, 'causal'),
    ).toBe(true);
  });

  test('a piece keeps its kind, unless a rule can give it another', () => {
    const rules = `Hop: ${HOP} T is next to P.
      A: when the player moves a frog P to a Square T, P moves to T.
      B: when a toad moves, the bell rings.\n`;
    const changing = (kind) => `${rules}When the player moves a piece P to the pond, P becomes a ${kind}.`;
    expect([rules, changing('newt'), changing('toad')].map((each) => meets(each, 'causal'))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("a sender's guard counts while nothing can have changed what it tests", () => {
    const reaches = (wait, more) =>
      edges(`The lamp has a mode, which is day or night.
        A: when the user knocks, if the lamp mode is day, ${wait} the bell rings.
        B: when the bell rings, if the lamp mode is night, the owl hoots.
        Dusk: when ${more}, the lamp mode changes to night.`).includes('A causal B');
    expect(reaches('', 'the user yawns')).toBe(false);
    expect(reaches('', 'the user knocks')).toBe(true);
    expect(reaches('2 seconds elapse and', 'the user yawns')).toBe(true);
  });

  test('the value that is written counts', () => {
    expect(
      edges(`The lamp has a mode, which is day or night.
        Dawn: when the user wakes, the lamp mode changes to day.
        Dusk: when the user yawns, the lamp mode changes to night.
        Owl: when the lamp mode changes, if the lamp mode is night, the owl hoots.`).filter((edge) =>
        edge.endsWith('causal Owl'),
      ),
    ).toEqual(['Dusk causal Owl']);
  });
});

test('a question of legality has edges from the rules that decide just that move', () => {
  const graph = graphOf(`The players are Ann and Bob. The game has a pile, which is a number, initially 3.
    Take: the player may take any number from 1 to 2.
    Pass: the player may pass.
    Busy: the player cannot pass if the player can take.
    Shy: the player cannot take 2 if the player is Bob.
    Count: when the player takes any number N, the pile decreases by N and the turn passes.
    Floor: when the pile changes, the pile must be at least 0.
    Cheer: when the player takes, the bell rings.
    Rest: when the player passes, the pile must be 0 and the turn passes.`);
  const legality = graph.edges.filter(({ kind }) => kind === 'legality');
  expect(legality.map(({ from, to }) => `${from} ${to}`).sort()).toEqual([
    'Count Busy',
    'Floor Busy',
    'Shy Busy',
    'Take Busy',
  ]);
  expect(legality.find(({ from }) => from === 'Floor').reasons).toEqual([
    'Busy asks what is legal, at “the player can take”, and Floor can refuse such a move.',
  ]);
});

test('each edge says why it is there, in the JSON and in the picture', () => {
  const graph = graphOf(bundled.get('chess').sources);
  const svg = graphSvg(layOutGraph(graph)).replaceAll('&#39;', "'");
  for (const { from, to, reasons } of graph.edges) {
    expect(reasons.length).toBeGreaterThan(0);
    for (const reason of reasons) {
      for (const name of [from, to]) expect(reason).toContain(name === 'user' ? 'outside' : name);
      expect(svg.includes(reason), reason).toBe(true);
    }
  }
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
