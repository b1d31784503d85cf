import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { compile, dependencyGraph } from '../../../index.ts';
import { featured } from '../../support/featured.ts';
import { DEVICE_EVENTS, DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../../support/generate.ts';
import { programOf } from '../../support/programs.ts';
import { Influences } from './influences.ts';

/** Set GRAPH_SEEDS for a longer search. */
const SEEDS = Number(process.env.GRAPH_SEEDS ?? 8);
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

const KINGS = 'a1=White:king h8=Black:king';
const moves = (text) =>
  text
    .split(' ')
    .map((move, ply) => `${ply % 2 ? 'Black' : 'White'} moves from ${move.replace('-', ' to ')}`);
const presses = (text) => text.split(' ').map((button) => `the user presses ${button}`);

/** A position, if not the first, and what is played from it. They show what no example or short random game does. */
const RUNS = {
  chess: [
    [undefined, ...moves('g1-f3 g8-f6 f3-g1 f6-g8 '.repeat(2).trim()), 'White claims a draw'],
    [undefined, ...moves('g1-f3 g8-f6 f3-g1 f6-g8 '.repeat(4).trim())],
    [`${KINGS} b1=White:rook game.quiet_count=100`, 'White claims a draw'],
    [`${KINGS} b1=White:rook game.quiet_count=149`, ...moves('b1-b2')],
    [`${KINGS} b2=Black:rook`, ...moves('a1-b2')],
    ['e1=White:king h1=White:rook a8=Black:king e8=Black:rook', ...moves('e1-g1')],
    // Only a position that is set up has such a skipped square.
    [`${KINGS} e5=White:pawn game.skipped_square=e6`, ...moves('e5-e6')],
    [`${KINGS} e2=White:pawn game.skipped_square=e4`, ...moves('e2-e4')],
    [`${KINGS} e5=White:pawn d6=Black:rook game.skipped_square=d6`, ...moves('e5-d6')],
    [`${KINGS} e5=White:pawn d5=Black:pawn d6=White:rook game.skipped_square=d6`, ...moves('e5-d6')],
  ],
  'connect-four': [
    [
      seeds(41)
        .map(
          (at) =>
            `${'abcdefg'[at % 7]}${1 + Math.floor(at / 7)}=${(((at % 7) >> 1) + Math.floor(at / 7)) % 2 ? 'Yellow' : 'Red'}:disc`,
        )
        .join(' '),
      'Red drops a disc in g6',
    ],
  ],
  reversi: [['a1=White:disc b1=Black:disc', 'Black passes']],
  go: [[undefined, 'White passes', 'White places a stone on a1', 'Black resigns']],
  watch: [[undefined, ...presses('mode mode start adjust mode mode adjust')]],
};

/** Some rules act only under other settings. */
const RUNS_UNDER = {
  go: [
    [
      { 'rule set': 'New Zealand' },
      'a1=Black:stone a2=White:stone b2=White:stone c1=White:stone game.turn=Black',
      'b1',
      'pass',
    ],
    [
      { 'rule set': 'Japanese', 'dead-stone marking': true },
      'a1=White:stone a2=Black:stone game.turn=Black',
      ...'b1,pass,pass,White passes,White marks a2,White accepts,Black accepts'.split(','),
    ],
  ],
};

/** These messages start a rule whose tests then fail, for reasons that lie in other rules. */
const ONLY_STARTED = {
  go: [
    'HandicapStones causal Capture',
    'Place causal End',
    'HandicapStones causal End',
    'Place causal PrisonerTaken',
    'HandicapStones causal PrisonerTaken',
  ],
  reversi: ['Next causal End'],
};

describe.each([...featured])('in %s', (name, { sources, ...code }) => {
  test('each influence has an edge, and each causal and blocking edge has a run that shows it', () => {
    const influences = new Influences(programOf(sources, code));
    influences.playExamples();
    // The naval game has thousands of moves, and an example for each.
    if (influences.program.model.players.length > 0 && name !== 'naval') influences.playAtRandom(1, 70);
    for (const [position, ...events] of RUNS[name] ?? []) {
      const game = influences.start({ position });
      for (const event of events) game.play(event);
    }
    const others = (RUNS_UNDER[name] ?? []).map(([settings, position, ...events]) => {
      const other = new Influences(programOf(sources, { ...code, settings }));
      const game = other.start({ position });
      for (const event of events) game.play(event);
      return other;
    });
    const unshown = influences.unshown.filter((edge) =>
      others.every((other) => other.unshown.includes(edge)),
    );
    expect([influences, ...others].flatMap(({ missing }) => missing)).toEqual([]);
    expect(unshown).toEqual(ONLY_STARTED[name] ?? []);
    // The start of a game cannot be watched step by step, so the next test shows the handicap's two.
    // Placing a piece captures what is there, but in Go another rule offers only empty Points.
    const isExcused = (edge) => edge.startsWith('Handicap') || edge === 'Place causal PrisonerTaken';
    expect(unshown.filter((edge) => !influences.woken.has(edge) && !isExcused(edge))).toEqual([]);
  });
});

test.each(['Capture', 'End'])(
  'in go, the handicap stones start a rule that has the trigger of %s',
  (rule) => {
    const { sources } = bundled.get('go');
    const trigger = programOf(sources).charts.find(({ name }) => name === rule).prechart[0].span.text;
    const twin = { file: 'twin.lsc', text: `Twin: when ${trigger}, the probe beeps.` };
    const game = programOf([...sources, twin], { settings: { handicap: 2 } }).start();
    const rules = game.startTrace.map((entry) => entry.rule);
    expect(rules[rules.indexOf('Twin') - 1]).toBe('HandicapStones');
  },
);

const FOLDER = join(import.meta.dirname, '../../programs');
const MICROWAVE = ['opens the door', 'closes the door', 'presses more', 'presses start'].map(
  (what) => `the user ${what}`,
);

test.each(readdirSync(FOLDER).filter((file) => file.endsWith('.lsc')))(
  'each influence in %s has an edge',
  (file) => {
    const influences = new Influences(programOf(readFileSync(join(FOLDER, file), 'utf8')));
    influences.playExamples();
    influences.playAtRandom(
      1,
      40,
      influences.program.model.players.length > 0 ? [] : [...MICROWAVE, '2 seconds elapse'],
    );
    expect(influences.missing).toEqual([]);
    expect(influences.seen.size).toBeGreaterThan(1);
  },
);

/** Rules over `GAME_MODEL` whose kinds, paths and guards often exclude each other, and often only seem to. */
function exclusiveRules(seed) {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2000 });
  const pick = (...options) => options[draws.pop() % options.length];
  const kind = () => pick('lord', 'archer', 'scout');
  const phase = () => `the phase is ${pick('', 'not ')}${pick('dawn', 'noon', 'dusk')}`;
  const lies = (T, S) =>
    `${T} is ${pick(
      `${pick(1, 2)} steps ${pick('', 'forward ', 'backward ', 'sideways ', 'diagonally ')}from`,
      `${pick('', 'orthogonally ', 'diagonally ', 'forward ')}in ${pick('sight of', 'line with')}`,
      'a leap of 1 by 2 from',
      'next to',
    )} ${S}`;
  const state = (T) =>
    `${T} ${pick('is empty', 'is not empty', 'is in the keep', 'is not in the keep', "holds the opponent's piece", "holds the player's piece", `holds a ${kind()}`, 'is exposed', 'is not exposed')}`;
  const guard = () =>
    pick(
      lies('T', 'P'),
      lies('P', 'T'),
      `it is not the case that (${lies('T', 'P')})`,
      state('T'),
      phase(),
      'P is tired',
      'a Square between P and T is not empty',
    );
  const moved = () => `when the player moves a ${pick(kind(), 'piece')} P to a Square T, if ${guard()},`;
  const act = () =>
    pick(
      'P shouts',
      'P shouts',
      'the bell rings',
      `P becomes a ${kind()}`,
      'P becomes tired',
      `the phase changes to ${pick('dawn', 'noon', 'dusk')}`,
      'the piece on T is captured',
      `after that P shouts`,
    );
  const quiet = () => pick('the tally increases', 'the horn sounds');
  const extra = () =>
    pick(
      `${moved()} ${act()}`,
      `${moved()} ${act()}`,
      `${moved()} ${act()} and ${act()}`,
      `${moved()} ${quiet()}, otherwise if ${guard()}, ${act()}`,
      `the player cannot move a ${kind()} P to a Square T if ${guard()}`,
      `when a ${kind()} P moves, if ${pick(phase(), 'P is tired', 'P is not tired')}, ${pick(quiet(), `P becomes a ${kind()}`)}`,
      `when a ${kind()} is captured, ${quiet()}`,
      `when a piece P shouts, if ${pick(`P is a ${kind()}`, state('P'), phase())}, ${quiet()}`,
      `when the bell rings, if ${phase()}, ${quiet()}`,
      `when the turn passes, if ${phase()}, the phase changes to ${pick('dawn', 'noon', 'dusk')}`,
      `when the phase changes, if ${phase()}, ${quiet()}`,
    );
  const rules = [
    ...seeds(6).map(
      () =>
        `the player may move their ${kind()} P to a Square T if ${lies('T', 'P')}${pick('', ` and ${guard()}`)}`,
    ),
    'when the player moves from a Square S to a Square T, the piece on S moves to T and the turn passes',
    // Older rules change what a sender has tested, before its message goes.
    `when the player moves a piece P, if ${phase()}, the phase changes to ${pick('dawn', 'noon', 'dusk')}`,
    `when the player moves a piece P, P becomes a ${pick('lord', 'archer')}`,
    'when the player moves a scout P, P shouts',
    `when the player moves, if the phase is dawn, the bell rings`,
    ...['lord', 'archer'].map((each) => `when a piece P shouts, if P is a ${each}, ${quiet()}`),
    `when the bell rings, if the phase is not dawn, ${quiet()}`,
    'the player may move their scout P to a Square T if T is one step forward from P',
    `when the player moves a piece P to a Square T, if T is one step up from P and the player is Red, ${quiet()}`,
    ...seeds(10).map(extra),
  ];
  const model = 'The game has a phase, which is dawn, noon or dusk, initially dawn. A Square can shout.';
  return [GAME_MODEL, model, ...rules.map((rule, index) => `R${index}: ${rule}.`)].join('\n');
}

test.each([
  ['devices', (seed) => DEVICE_MODEL + deviceRules(seed, 8, { isBrief: seed % 2 === 0 }), DEVICE_EVENTS],
  ['games', (seed) => GAME_MODEL + gameRules(seed, { isGuarded: seed % 2 === 0 })],
  ['games with rules that exclude each other', exclusiveRules],
])(
  'each influence in generated %s has an edge',
  (_, rulesOf, events) => {
    let [played, narrowed] = [0, 0];
    for (const seed of seeds(SEEDS)) {
      const { program } = compile(rulesOf(seed));
      if (!program) continue;
      const influences = new Influences(program);
      influences.playAtRandom(seed, 25, events);
      expect(influences.missing, rulesOf(seed)).toEqual([]);
      if (influences.seen.size > 2) played++;
      const loose = dependencyGraph(program.analysis, { ignoreArguments: true }).edges;
      if (
        loose.some(
          ({ from, kind, to }) => kind === 'causal' && !influences.edges.has(`${from} ${kind} ${to}`),
        )
      )
        narrowed++;
    }
    expect(played).toBeGreaterThan(SEEDS / 2);
    expect(narrowed).toBeGreaterThanOrEqual(rulesOf === exclusiveRules ? SEEDS / 2 : 0);
  },
  5000 * SEEDS,
);

test(
  'the first rule to act differently when another is taken away has an edge from it',
  () => {
    const EVENTS = [...DEVICE_EVENTS, ...DEVICE_EVENTS.toReversed()];
    /** Each message with its rule, up to the first refusal. */
    const sentBy = (program) => {
      const game = program.start({ seed: 1 });
      const outcomes = EVENTS.map((event) => game.play(event));
      const end = outcomes.findIndex(({ refusal }) => refusal && refusal.rule !== null);
      return outcomes
        .slice(0, end < 0 ? undefined : end)
        .map(({ trace = [] }) => trace.filter(({ rule }) => rule));
    };
    const said = (entry) =>
      entry && JSON.stringify([entry.verb, entry.property, entry.sender, entry.args.to ?? entry.args]);
    let byData = 0;
    for (const seed of seeds(SEEDS)) {
      // A draw of chance shifts all later ones, which is no dependence.
      const rules =
        DEVICE_MODEL + deviceRules(seed, 8, { isBrief: true }).replaceAll('a random number from 0 to 3', '3');
      const { program } = compile(rules);
      if (!program) continue;
      const { edges } = dependencyGraph(program.analysis);
      const whole = sentBy(program);
      for (const { name } of program.charts) {
        const less = sentBy(programOf(rules, { without: [name] }));
        const differing = less.slice(0, whole.length).flatMap((trace, at) => {
          const others = whole[at].filter(({ rule }) => rule !== name);
          const longer = trace.length > others.length ? trace : others;
          const first = longer.findIndex((_, index) => said(trace[index]) !== said(others[index]));
          return first < 0 ? [] : [[trace[first]?.rule, others[first]?.rule]];
        });
        if (differing.length === 0) continue;
        const next = (from) =>
          edges.filter((edge) => edge.from === from || (edge.kind === 'unified' && edge.to === from));
        const reaches = (edge) => [edge.from, edge.to].some((each) => differing[0].includes(each));
        // A rule that only holds others back sends nothing, so it may stand between the two.
        const holds = ({ to }) =>
          next(to).some((edge) => edge.kind !== 'data' && edge.kind !== 'causal' && reaches(edge));
        const found = next(name).filter((edge) => reaches(edge) || holds(edge));
        expect(found.length, `${name} and ${differing[0].join(' or ')} in ${rules}`).toBeGreaterThan(0);
        if (found.every(({ kind }) => kind === 'data')) byData++;
      }
    }
    expect(byData).toBeGreaterThan(0);
  },
  5000 * SEEDS,
);

describe('a rule without which other moves are legal has a legality edge to a rule that asks', () => {
  const ASK = '\nAsk: when the turn passes, if the player has no legal move, the game is drawn.';
  const firstEvents = (program, position) => {
    const texts = program
      .start({ position, seed: 1 })
      .moves()
      .map(({ events }) => String(events[0].text));
    return [...new Set(texts)].sort((one, other) => String(one).localeCompare(String(other))).join();
  };

  function deciders(rules, listed = []) {
    const program = programOf(rules + ASK);
    const game = program.start({ seed: 1 });
    const positions = [...listed];
    for (let ply = 0, legal = game.moves(); ply < 12 && legal.length > 0; ply++, legal = game.moves()) {
      positions.push(game.position);
      game.play(legal[(ply * 7) % legal.length]);
    }
    const answers = positions.map((position) => firstEvents(program, position));
    const seen = program.charts.flatMap(({ name }) => {
      const less = compile(rules + ASK, { without: [name] }).program;
      return less && positions.some((position, at) => firstEvents(less, position) !== answers[at])
        ? [name]
        : [];
    });
    const { edges } = dependencyGraph(program.analysis);
    return [seen, edges.flatMap(({ from, to, kind }) => (kind === 'legality' && to === 'Ask' ? [from] : []))];
  }

  test('in chess', () => {
    const [seen, drawn] = deciders(bundled.get('chess').sources[0].text, [
      'e1=White:king h1=White:rook a8=Black:king e8=Black:rook',
      'e1=White:king h1=White:rook a8=Black:king f8=Black:rook',
      'e1=White:king h1=White:rook a8=Black:king',
      'a5=White:king d5=White:pawn e5=Black:pawn h5=Black:rook h8=Black:king game.skipped_square=e6',
      `${KINGS} d5=White:pawn e5=Black:pawn c6=Black:pawn game.skipped_square=e6`,
    ]);
    // The other two take part in a trial, but no check depends on where the rook lands or what the pawn becomes.
    expect(drawn.sort()).toEqual([...seen, 'CastleRook', 'Promotion'].sort());
  });

  test.each(seeds(3))('in generated game %i', (seed) => {
    const [seen, drawn] = deciders(GAME_MODEL + gameRules(seed, { isGuarded: seed > 0 }));
    expect(seen.length).toBeGreaterThan(2);
    expect(drawn).toEqual(expect.arrayContaining(seen));
  });
});
