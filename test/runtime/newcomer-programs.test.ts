import { describe, expect, it } from 'vitest';
import { compile, verify } from '../../index.ts';
import { picker } from '../games/programs.ts';
import amazons from '../programs/amazons.lsc?raw';
import linesOfAction from '../programs/lines-of-action.lsc?raw';
import microwave from '../programs/microwave.lsc?raw';
import morris from '../programs/morris.lsc?raw';
import tricks from '../programs/tricks.lsc?raw';
import { programOf, start } from '../support/programs.ts';

const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

/** The Squares from one outward to the edge of the board, without it. */
function ray(square, [x, y], size) {
  const [column, row] = [square.charCodeAt(0) - 97 + x, Number(square.slice(1)) + y];
  if (column < 0 || column >= size || row < 1 || row > size) return [];
  const next = String.fromCharCode(97 + column) + row;
  return [next, ...ray(next, [x, y], size)];
}

const byText = (one, other) => one.localeCompare(other);
const squaresOf = (state, player) => Object.keys(state).filter((name) => state[name].owner === player);
const squaresIn = ({ text }) => text.match(/\b[a-j]\d+\b/g)?.join(' ') ?? 'pass';

/**
 * Plays a random game to its end beside an oracle. That is given the state, the player to move and the other, and
 * answers with the winner or else the legal moves.
 */
function expectAgreement(rules, seed, oracle, wording = squaresIn) {
  const game = start(rules, { seed });
  const pick = picker(seed);
  function expected() {
    const { state } = game;
    const other = game.objects.player.find((player) => player !== state.game.turn);
    return oracle(state, state.game.turn, other);
  }
  while (!game.result) {
    const moves = game.moves();
    expect(moves.map(wording).toSorted(byText)).toEqual(expected().toSorted(byText));
    game.play(pick(moves));
  }
  expect(game.result.winner).toBe(expected());
}

it.each(Object.entries({ amazons, linesOfAction, morris, tricks, microwave }))(
  '%s has no warnings, and passes its examples',
  (_, rules) => {
    const { program, diagnostics } = compile(rules);
    expect(diagnostics.map(({ message }) => message)).toEqual([]);
    expect(program.test().length).toBeGreaterThan(1);
    expect(program.test().filter(({ passed }) => !passed)).toEqual([]);
  },
);

describe('Amazons', () => {
  function oracle(state, player, other) {
    const reach = (from, vacated) =>
      STEPS.flatMap((step) => {
        const line = ray(from, step, 10);
        const stop = line.findIndex((square) => state[square].kind && square !== vacated);
        return stop < 0 ? line : line.slice(0, stop);
      });
    const moves = squaresOf(state, player).flatMap((from) =>
      reach(from).flatMap((to) => reach(to, from).map((shot) => `${from} ${to} ${shot}`)),
    );
    return moves.length > 0 ? moves : other;
  }

  it('opens with 2,176 moves', () => expect(start(amazons).perft(1)).toBe(2176));
  it('agrees with an oracle', () => expectAgreement(amazons, 1, oracle));
});

describe('Lines of Action', () => {
  function isUnited(squares) {
    const group = new Set(squares.slice(0, 1));
    for (const square of group)
      for (const [next] of STEPS.map((step) => ray(square, step, 8)))
        if (squares.includes(next)) group.add(next);
    return group.size === squares.length;
  }

  function oracle(state, player, other) {
    const winner = [other, player].find((side) => isUnited(squaresOf(state, side)));
    const moves = squaresOf(state, player).flatMap((from) =>
      STEPS.flatMap(([x, y]) => {
        const ahead = ray(from, [x, y], 8);
        const passed = [...ahead, ...ray(from, [-x, -y], 8)].filter((square) => state[square].kind).length;
        const to = ahead[passed];
        const isBlocked = ahead.slice(0, passed).some((square) => state[square].owner === other);
        return to && !isBlocked && state[to].owner !== player ? [`${from} ${to}`] : [];
      }),
    );
    return winner ?? (moves.length > 0 ? moves : ['pass']);
  }

  it.each([1, 2])('agrees with an oracle in game %i', (seed) => expectAgreement(linesOfAction, seed, oracle));
});

describe("Nine Men's Morris", () => {
  const ROWS = [
    'a1 d1 g1',
    'b2 d2 f2',
    'c3 d3 e3',
    'a4 b4 c4',
    'e4 f4 g4',
    'c5 d5 e5',
    'b6 d6 f6',
    'a7 d7 g7',
  ];
  const transposed = (point) => 'abcdefg'[point[1] - 1] + (point.charCodeAt(0) - 96);
  const MILLS = ROWS.map((row) => row.split(' ')).flatMap((row) => [row, row.map(transposed)]);
  const isInMill = (point, men) =>
    MILLS.some((mill) => mill.includes(point) && mill.every((p) => men.includes(p)));
  const adjoin = (p, q) =>
    MILLS.some((mill) => mill.includes(p) && mill.includes(q) && [p, q].includes(mill[1]));

  function oracle(state, player, other) {
    const [men, foes] = [squaresOf(state, player), squaresOf(state, other)];
    const loose = foes.filter((point) => !isInMill(point, foes));
    const empty = [...new Set(MILLS.flat())].filter((point) => !state[point].kind);
    const steps =
      state[player].reserve > 0
        ? empty.map((to) => [to])
        : men.flatMap((from) =>
            empty.filter((to) => men.length === 3 || adjoin(from, to)).map((to) => [from, to]),
          );
    if (steps.length === 0 || (state[player].reserve === 0 && men.length < 3)) return other;
    return steps.flatMap((step) =>
      isInMill(step.at(-1), [...men.filter((man) => man !== step[0]), step.at(-1)])
        ? (loose.length > 0 ? loose : foes).map((foe) => [...step, foe].join(' '))
        : [step.join(' ')],
    );
  }

  it.each([1, 2, 3, 4, 5])('agrees with an oracle in game %i', (seed) =>
    expectAgreement(morris, seed, oracle),
  );
});

describe('the card game', () => {
  const handOf = (state, player) => Object.keys(state).filter((name) => state[name].holder === player);

  function oracle(state, player) {
    const hand = handOf(state, player);
    const following = hand.filter((card) => card[0] === state.game.lead?.[0]);
    return (
      ['Ann', 'Bob'].find((side) => state[side].score === 2) ?? (following.length > 0 ? following : hand)
    );
  }

  it('agrees with an oracle', () => {
    for (let seed = 1; seed <= 30; seed++)
      expectAgreement(tricks, seed, oracle, ({ text }) => text.slice(-2));
  });

  it('shows a player only their own hand', () => {
    const game = start(tricks);
    const { state } = game.seenBy('Ann');
    expect(handOf(game.state, 'Bob')).toHaveLength(3);
    expect(handOf(state, 'Bob')).toEqual([]);
    expect(handOf(state, 'Ann')).toEqual(handOf(game.state, 'Ann'));
  });

  it('has each of the 56 × 10 deals, and no fault', () => {
    const { complete, statesPerPly, problems } = verify(programOf(tricks));
    expect([complete, statesPerPly[0], problems]).toEqual([true, 560, []]);
  });
});

describe('the microwave', () => {
  it('keeps its claims in all its states', () => {
    const { complete, states, claims } = verify(programOf(microwave));
    // Off: the door open or closed, with 0 to 3 seconds left. On: 1 to 3 left, at either half of a second.
    expect([complete, states]).toEqual([true, 2 * 4 + 3 * 2]);
    expect(claims.map(({ verdict }) => verdict)).toEqual(['holds', 'holds', 'holds']);
  });

  it('is unsafe without its interlock', () => {
    const [safe] = verify(programOf(microwave, { without: ['Interlock'] })).claims;
    expect(safe).toMatchObject({
      verdict: 'broken',
      trace: ['the user presses more', 'the user presses start', 'the user opens the door'],
    });
  });
});
