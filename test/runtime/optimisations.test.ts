import { describe, expect, it } from 'vitest';
import chess from '../../games/chess/chess.lsc?raw';
import fog from '../programs/fog.lsc?raw';
import {
  DEVICE_EVENTS,
  DEVICE_MODEL,
  deviceRules,
  GAME_MODEL,
  gameRules,
  WIDE_GAME_MODEL,
} from '../support/generate.ts';
import { OPTIMISATION_SETS, start } from '../support/programs.ts';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const pickFrom = (items, seed, turn) => items[(seed * 7919 + turn * turn * 31 + turn * 17) % items.length];
const summary = (outcome) =>
  outcome.ok ? outcome.trace.map(({ text, rule }) => `${rule}: ${text}`) : outcome.refusal.message;

describe('generated systems', () => {
  const story = (game, seed) =>
    seeds(14).map((turn) => [
      summary(game.play(pickFrom(DEVICE_EVENTS, seed, turn))),
      game.position,
      game.nextDeadline,
    ]);
  // A rule set that never settles takes a million steps to say so.
  const settles = (rules) =>
    !/when (the bell rings|the oven halts|the oven mode|any (lit )?Lamp K|[^,]* or the bell)/.test(rules);
  const programs = seeds(150).map((seed) => ({ seed, rules: DEVICE_MODEL + deviceRules(seed, 4) }));
  const sample = programs.filter(({ seed, rules }) => seed <= 30 || settles(rules));

  it('give the same traces with the optimisations off', () => {
    let refused = 0;
    for (const { seed, rules } of sample) {
      const [fast, slow] = OPTIMISATION_SETS.slice(0, 2).map((optimisations) =>
        story(start(rules, { optimisations }), seed),
      );
      expect(fast, rules).toEqual(slow);
      refused += fast.filter(
        ([outcome]) => typeof outcome === 'string' && !outcome.startsWith('No rule'),
      ).length;
    }
    expect(refused).toBeGreaterThan(10);
  }, 120_000);

  it('are left as they were by a refusal, by explain, and by undo', () => {
    for (const { seed, rules } of sample) {
      const [plain, disturbed] = [start(rules), start(rules)];
      for (const turn of seeds(10)) {
        disturbed.explain(pickFrom(DEVICE_EVENTS, seed + 1, turn));
        if (disturbed.play(pickFrom(DEVICE_EVENTS, seed + 2, turn)).ok) disturbed.undo();
        const event = pickFrom(DEVICE_EVENTS, seed, turn);
        expect(summary(disturbed.play(event)), rules).toEqual(summary(plain.play(event)));
        expect([disturbed.position, disturbed.clock], rules).toEqual([plain.position, plain.clock]);
      }
    }
  }, 120_000);
});

/** Every legal move with the position that it leads to, along a seeded walk that the explorer plays. */
function explored(game, seed, turns) {
  return game.explore((explorer) => {
    const seen = [];
    for (let turn = 0; turn < turns; turn++) {
      const indexes = Array.from({ length: explorer.list() }, (_, index) => index);
      const moves = indexes
        .map((index) => ({ index, text: explorer.move(index).text }))
        .sort((one, other) => one.text.localeCompare(other.text));
      for (const { index, text } of moves) {
        const mark = explorer.mark();
        seen.push([text, explorer.play(index), game.position, game.result, game.copies.length]);
        explorer.rollback(mark);
      }
      if (moves.length > 0) explorer.play(pickFrom(moves, seed, turn).index);
      explorer.unlist();
    }
    return seen;
  });
}

describe('fused supersteps', () => {
  const bothWays = (rules, seed, turns) =>
    [{}, { fuse: false }].map((optimisations) => explored(start(rules, { optimisations }), seed, turns));

  it('lead where the scheduler does, in generated games', () => {
    for (const seed of seeds(60)) {
      const rules = GAME_MODEL + gameRules(seed + 200);
      const [fused, scheduled] = bothWays(rules, seed, 10);
      expect(fused, rules).toEqual(scheduled);
    }
  }, 120_000);

  it('lead where the scheduler does, when pieces shield a lord and moves pause', () => {
    let paused = 0;
    for (const seed of seeds(40)) {
      const rules = GAME_MODEL + gameRules(seed, { isGuarded: true });
      const [fused, scheduled] = bothWays(rules, seed, 14);
      expect(fused, rules).toEqual(scheduled);
      paused += fused.filter(([text]) => text.includes('and then')).length;
    }
    expect(paused).toBeGreaterThan(200);
  }, 120_000);

  it('count the moves that the scheduler does, and draw only those', () => {
    let leaves = 0;
    for (const seed of seeds(30)) {
      const rules =
        (seed % 2 ? WIDE_GAME_MODEL : GAME_MODEL) + gameRules(seed + 500, { isGuarded: seed % 5 > 0 });
      const [fused, scheduled] = [{}, { fuse: false, sets: false }].map((optimisations) =>
        start(rules, { optimisations }),
      );
      for (let turn = 0; turn < 8 && scheduled.moves().length > 0; turn++) {
        const depth = turn % 4 === 3 && scheduled.moves().length < 100 ? 2 : 1;
        const count = fused.perft(depth);
        expect(count, rules).toBe(scheduled.perft(depth));
        leaves += count;
        const drawn = fused.explore((explorer) => {
          explorer.seed(turn);
          return explorer.playRandom() && fused.position;
        });
        const move = scheduled
          .moves()
          .find((each) => scheduled.preview(each, () => scheduled.position) === drawn);
        expect(move, rules).toBeDefined();
        for (const game of [fused, scheduled]) game.play(move.text);
      }
    }
    expect(leaves).toBeGreaterThan(10_000);
  }, 120_000);

  it('lead where the scheduler does, in generated systems', () => {
    for (const seed of seeds(200)) {
      const rules = DEVICE_MODEL + deviceRules(seed + 1000, 4, { isBrief: true });
      const [fused, scheduled] = bothWays(rules, seed, 6);
      expect(fused, rules).toEqual(scheduled);
    }
  }, 120_000);

  it('draw each legal move as often as any other, with those that start alike or are offered twice', () => {
    const game = start(`${chess}\nTwice: the player may move their king to any Square next to it.`, {
      position: 'b7=White:pawn h1=White:king a2=Black:rook h8=Black:king',
      without: ['Draws'],
    });
    const counts = new Map();
    game.explore((explorer) => {
      for (let draw = 0; draw < 5000; draw++) {
        const mark = explorer.mark();
        explorer.playRandom();
        counts.set(game.position, (counts.get(game.position) ?? 0) + 1);
        explorer.rollback(mark);
      }
    });
    expect(counts.size).toBe(5);
    for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
  });
});

describe('a test in the end of what a player sees', () => {
  it('is made after each move, though it names no piece', () => {
    const rules = `${fog.replaceAll(' and the turn passes', '')}\nWhen the player moves, in the end it must be the case that (the player does not see c3).`;
    const counts = [{}, { skipTrials: false }].map((optimisations) =>
      start(rules, { optimisations }).perft(1),
    );
    // Three traps, and two of the three steps: the one to b2 would show c3.
    expect(counts).toEqual([5, 5]);
  });
});

describe('a choice at the end of a move', () => {
  const RACE =
    'b7=White:pawn c7=White:pawn e2=White:king c8=Black:knight d7=Black:king f2=Black:pawn g2=Black:pawn h8=Black:rook';

  it.each([
    ['that no rule can see', ''],
    [
      'of a kind that is guarded',
      "A player is shaky if the player's queen is under attack. When the player moves, in the end the player must not be shaky.",
    ],
    [
      'from a kind that is guarded',
      "When the player moves, in the end the player's pawn must not be next to the opponent's rook.",
    ],
    ['that another rule hears of', 'When the player chooses a rook, the player must be Black.'],
    ['that is forbidden', 'The player cannot choose a bishop.'],
    [
      'whose effect another rule hears of',
      "When any piece's kind changes to knight, the player must be Black.",
    ],
    [
      'for a piece of the opponent',
      "The player may move the opponent's pawn to any empty Square on the player's last rank.",
    ],
    [
      'beside a second one',
      'When a pawn moves to b8, the player must choose a rook or a knight, and the pawn becomes the chosen piece.',
    ],
  ])('is counted as it is listed: one %s', (_, rule) => {
    const [counted, listed] = [{}, { fuse: false }].map((optimisations) =>
      start(`${chess}\n${rule}`, { position: RACE, without: ['Draws'], optimisations }),
    );
    const counts = [1, 2].map((depth) => listed.perft(depth));
    expect(counts[0]).toBeGreaterThan(0);
    expect([1, 2].map((depth) => counted.perft(depth))).toEqual(counts);
  });
});

describe('generated games', () => {
  it('give the same moves and traces whichever optimisation is off', () => {
    let played = 0;
    for (const seed of seeds(48)) {
      const rules = GAME_MODEL + gameRules(seed);
      const [fast, other] = [{}, OPTIMISATION_SETS[1 + (seed % (OPTIMISATION_SETS.length - 1))]].map(
        (optimisations) => start(rules, { optimisations }),
      );
      expect(fast.perft(2), rules).toBe(other.perft(2));
      for (let turn = 0; turn < 16 && fast.moves().length > 0; turn++, played++) {
        const moves = fast.moves().map(({ text }) => text);
        expect(moves, rules).toEqual(other.moves().map(({ text }) => text));
        const outcome = fast.play(pickFrom(moves, seed, turn));
        expect(summary(outcome), rules).toEqual(summary(other.play(pickFrom(moves, seed, turn))));
        expect(outcome, rules).toMatchObject({ ok: true, status: 'played' });
      }
    }
    expect(played).toBeGreaterThan(300);
  }, 120_000);

  it('list just the moves that play accepts', () => {
    for (const seed of seeds(12)) {
      const rules = GAME_MODEL + gameRules(seed + 100);
      const game = start(rules);
      for (let turn = 0; turn < 4 && game.moves().length > 1; turn++)
        game.play(pickFrom(game.moves(), seed, turn));
      const squares = game.view().board.squares.map(({ name }) => name);
      const tried = squares
        .filter((from) => game.get(from, 'owner') === game.turn)
        .flatMap((from) => squares.map((to) => ({ from, to })));
      const accepted = tried.filter((args) => game.preview({ verb: 'moves', args }, () => true));
      expect(
        accepted.map(({ from, to }) => from + to),
        rules,
      ).toEqual([...new Set(game.moves().map(({ events }) => events[0].squares.join('')))]);
    }
  }, 120_000);
});
