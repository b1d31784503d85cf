import { describe, expect, test } from 'vitest';
import { Backgammon } from './backgammon.ts';
import { DECK, rankOf } from './cards.ts';
import { ChineseCheckers, HOLES } from './chinese-checkers.ts';
import { CrazyEights } from './crazy-eights.ts';
import { DotsAndBoxes } from './dots-and-boxes.ts';
import { Goofspiel } from './goofspiel.ts';
import { Hearts } from './hearts.ts';
import { Kalah } from './kalah.ts';
import { Klondike } from './klondike.ts';
import { Leduc } from './leduc.ts';
import { LiarsDice } from './liars-dice.ts';
import { Pentominoes } from './pentominoes.ts';
import { Quoridor } from './quoridor.ts';
import { FACES, type Outcome, range, type Referee, sum } from './referee.ts';
import { scoreOfSide, Spades } from './spades.ts';
import { CATEGORIES, Yacht } from './yacht.ts';

const copyOf = (value: unknown): unknown => (Array.isArray(value) ? value.map(copyOf) : value);

/** A referee changes nothing in place but itself and its arrays. */
function after<R extends Referee>(referee: R, ...actions: string[]): R {
  const next = Object.create(Object.getPrototypeOf(referee));
  for (const [key, value] of Object.entries(referee)) next[key] = copyOf(value);
  for (const action of actions) next.apply(action);
  return next;
}

function perft(referee: Referee, depth: number): number {
  const actions = referee.actions();
  return depth === 1
    ? actions.length
    : sum(actions.map((action) => perft(after(referee, action), depth - 1)));
}

/** `prefer` narrows the choice, in games that aimless play would not finish. */
function playOut(referee: Referee, seed: number, prefer = (actions: string[]) => actions): Outcome {
  let state = seed * 1_000_003;
  for (let steps = 0; !referee.outcome; steps++) {
    if (steps === 20_000) throw new Error('The game does not end.');
    const actions = prefer(referee.actions());
    state = (state * 48_271) % 2_147_483_647;
    referee.apply(actions[state % actions.length]);
  }
  return referee.outcome;
}

const preferring =
  (pattern: RegExp) =>
  (actions: string[]): string[] => {
    const matching = actions.filter((action) => pattern.test(action));
    return matching.length > 0 ? matching : actions;
  };

describe('published counts', () => {
  test('kalah', () => {
    expect(perft(new Kalah(), 8)).toBe(563_055);
  });

  test('quoridor', () => {
    expect([1, 2].map((depth) => perft(new Quoridor(), depth))).toEqual([131, 16_677]);
  });

  test('leduc', () => {
    const found = { histories: 0, final: 0 };
    const informationSets = new Set<string>();
    function visit(referee: Leduc, history: string[]): void {
      const actor = referee.actor();
      found.histories++;
      if (actor === undefined) found.final++;
      else if (actor !== 'chance') informationSets.add([history[actor], ...history.slice(2)].join());
      for (const action of referee.actions()) visit(after(referee, action), [...history, action]);
    }
    visit(new Leduc(), []);
    expect([found.histories, found.final, informationSets.size]).toEqual([9457, 5520, 936]);
  });

  test('backgammon', () => {
    const results = (referee: Backgammon): string[] =>
      referee.actor() === 0
        ? referee.actions().flatMap((action) => results(after(referee, action)))
        : [referee.sides.join()];
    const rolls = FACES.flatMap((low, index) => FACES.slice(index).map((high) => [low, high]));
    const plays = rolls.map((roll) => new Set(results(after(new Backgammon({ first: 0 }), ...roll))).size);
    expect(sum(plays)).toBe(447);
  });
});

describe('seeded random games end', () => {
  const games: [string, () => Referee, RegExp?][] = [
    ['kalah', () => new Kalah()],
    ['quoridor', () => new Quoridor()],
    ['dots and boxes', () => new DotsAndBoxes(4, 3)],
    ['pentominoes', () => new Pentominoes()],
    ['yacht', () => new Yacht(3)],
    ["liar's dice", () => new LiarsDice(4)],
    ['hearts', () => new Hearts()],
    ['spades', () => new Spades(), /^bid [23]$/],
    ['crazy eights for two', () => new CrazyEights(2)],
    ['crazy eights for five', () => new CrazyEights(5)],
    ['goofspiel', () => new Goofspiel()],
    ['leduc', () => new Leduc()],
    ['backgammon', () => new Backgammon()],
  ];

  test.each(games.map(([name, start, pattern]) => ({ name, start, pattern })))(
    '$name',
    ({ start, pattern }) => {
      for (const seed of range(3, 1)) {
        const referee = start();
        expect(playOut(referee, seed, pattern && preferring(pattern)).winners).not.toEqual([]);
        expect([referee.actor(), referee.actions()]).toEqual([undefined, []]);
      }
    },
  );

  test.each(range(5, 2))('chinese checkers for %i, who make for their corners', (players) => {
    const referee = new ChineseCheckers(players);
    const holes = Object.fromEntries(HOLES.map((hole) => [hole.name, hole]));
    const squared = (x: number, y: number): number => x * x + x * y + y * y;
    const { winners } = playOut(referee, 1, (actions) => {
      const target = referee.targets[referee.player].map((name) => holes[name]);
      const remoteness = (name: string): number =>
        sum(target.map(({ x, y }) => squared(x - holes[name].x, y - holes[name].y)));
      const costs = actions.map((action) => action.split('-').map(remoteness)).map(([from, to]) => to - from);
      const third = costs.toSorted((a, b) => a - b)[2];
      return actions.filter((_, index) => costs[index] <= third);
    });
    expect(referee.pegs[winners[0]].toSorted()).toEqual(referee.targets[winners[0]].toSorted());
  });

  test('klondike, which keeps its 52 cards until it is given up', () => {
    const referee = new Klondike();
    let steps = 0;
    playOut(referee, 1, (actions) =>
      ++steps < 1000 ? actions.filter((action) => action !== 'resign') : actions,
    );
    const { unseen, columns, foundations, waste, stock } = referee;
    expect([unseen, ...columns, ...foundations, waste, stock].flat().sort()).toEqual(DECK.toSorted());
  });
});

describe('rules that those counts do not reach', () => {
  test('an illegal action is refused', () => {
    expect(() => new Quoridor().apply('e3')).toThrow('not legal');
  });

  test('a quoridor pawn jumps, or goes aside when a wall is behind the other', () => {
    const facing = after(new Quoridor(), 'e2', 'e8', 'e3', 'e7', 'e4', 'e6', 'e5');
    const steps = (referee: Quoridor): string[] =>
      referee
        .actions()
        .filter((action) => action.length === 2)
        .sort();
    expect(steps(facing)).toEqual(['d6', 'e4', 'e7', 'f6']);
    expect(steps(after(facing, 'e6h'))).toEqual(['d5', 'd6', 'e4', 'f5', 'f6']);
  });

  test('the star has 121 holes and 14 openings, and the pentominoes 2,308', () => {
    expect([HOLES.length, perft(new ChineseCheckers(), 1), perft(new Pentominoes(), 1)]).toEqual([
      121, 14, 2308,
    ]);
  });

  test('closing two boxes scores both', () => {
    const lines = ['a1-b1', 'b1-c1', 'a2-b2', 'b2-c2', 'a1-a2', 'c1-c2', 'b1-b2'];
    expect(after(new DotsAndBoxes(2, 1), ...lines).outcome).toEqual({ winners: [0], scores: [2, 0] });
  });

  test('five of a kind is four of a kind, but no full house', () => {
    const scores = Object.values(CATEGORIES).map((score) => score([3, 3, 3, 3, 3]));
    expect(scores).toEqual([0, 0, 15, 0, 0, 0, 0, 12, 0, 0, 15, 50]);
  });

  test('a one makes a bid good only when it is wild', () => {
    const winners = (onesAreWild: boolean): number[] =>
      after(new LiarsDice(2, { dice: 1, onesAreWild }), '1', '5', '2x5', 'challenge').outcome!.winners;
    expect([winners(false), winners(true)]).toEqual([[1], [0]]);
  });

  test('shooting the moon gives the others 26', () => {
    const referee = new Hearts();
    referee.handsPlayed = 3;
    // Dealt in order, player 0 has every club.
    while (referee.handsPlayed === 3) referee.apply(referee.actions()[0]);
    expect(referee.scores).toEqual([0, 26, 26, 26]);
  });

  test("a failed nil's tricks are bags, and do not help the partner", () => {
    expect(scoreOfSide([0, 4], [0, 5])).toEqual({ points: 141, bags: 1 });
    expect(scoreOfSide([0, 4], [2, 3])).toEqual({ points: -138, bags: 2 });
  });

  test('klondike is won when the cards turn up lowest first', () => {
    const referee = new Klondike();
    const outcome = playOut(referee, 1, (actions) =>
      referee.actor() === 'chance'
        ? actions.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, 1)
        : preferring(/up$/)(actions.filter((action) => /up$|draw|redeal/.test(action))),
    );
    expect(outcome).toEqual({ winners: [0], scores: [52] });
  });

  test('of two backgammon dice that cannot both be played, the higher must be', () => {
    const referee = new Backgammon({ first: 0 });
    const side = (points: Record<number, number>): number[] => range(26).map((point) => points[point] ?? 0);
    referee.sides = [side({ 24: 1, 1: 14 }), side({ 12: 15 })];
    expect(after(referee, '5', '6').actions()).toEqual(['24 by 6']);
  });
});
