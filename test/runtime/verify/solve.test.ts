import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findRun, reach, solve } from '../../../index.ts';
import { load, play } from '../../games/programs.ts';
import { programOf, start } from '../../support/programs.ts';
import { follow } from './traces.ts';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
const hasWon = (grid, mark) => LINES.some((line) => line.split('').every((at) => grid[at] === mark));
const count = (grid, mark) => grid.split(mark).length - 1;
const GRIDS = Array.from({ length: 3 ** 9 }, (_, n) =>
  n
    .toString(3)
    .padStart(9, '0')
    .replace(/./g, (digit) => 'BXO'[digit]),
);

/** By counting marks, with no search. */
function isLegit(grid) {
  const lead = count(grid, 'X') - count(grid, 'O');
  return (lead === 0 && !hasWon(grid, 'X')) || (lead === 1 && !hasWon(grid, 'O'));
}

/** For the player to move: 1, 0 or -1. */
function minimax(grid) {
  if (hasWon(grid, 'X') || hasWon(grid, 'O')) return -1;
  const mark = count(grid, 'X') > count(grid, 'O') ? 'O' : 'X';
  const after = grid
    .split('')
    .flatMap((each, at) =>
      each === 'B' ? [0 - minimax(grid.slice(0, at) + mark + grid.slice(at + 1))] : [],
    );
  return after.length === 0 ? 0 : Math.max(...after);
}

const ticTacToe = load('tic-tac-toe');
const testProgram = (name) =>
  programOf(readFileSync(new URL(`../../programs/${name}.lsc`, import.meta.url), 'utf8'));

describe('solve', () => {
  test('tic-tac-toe is a draw, and only the centre answers a corner', () => {
    expect(solve(ticTacToe.start())).toMatchObject({
      complete: true,
      result: { draw: true },
      best: { length: 9 },
    });
    const game = play(ticTacToe.start(), 'a1');
    expect(solve(game).best).toEqual(['O marks b2']);
    expect(game.position).toBe('BBBBBBXBB');
  });

  test('agrees with minimax, and its line ends in the win', () => {
    for (const position of GRIDS.filter((grid) => isLegit(grid) && count(grid, 'B') < 7).filter(
      (_, index) => index % 40 === 0,
    )) {
      const game = ticTacToe.start({ position });
      const mover = count(position, 'X') > count(position, 'O') ? 'O' : 'X';
      const { result, line } = solve(game);
      expect(result.draw ? 0 : result.winner === mover ? 1 : -1, position).toBe(minimax(position));
      for (const move of line) game.play(move);
      expect([game.result?.winner, line.length]).toEqual([result.winner, result.plies ?? 0]);
    }
  });

  test('Nim is lost just where the heaps cancel out', () => {
    const nim = testProgram('nim');
    for (const heaps of [
      [1, 2, 3],
      [1, 4, 5],
      [2, 3, 4],
      [3, 3, 1],
    ]) {
      const position = `game.turn=First ${heaps.map((size, at) => `Heap${at + 1}.size=${size}`).join(' ')}`;
      expect(solve(nim.start({ position })).result.winner).toBe(
        heaps.reduce((sum, size) => sum ^ size) ? 'First' : 'Second',
      );
    }
  });

  test('a win is proved in a game too large to search, and otherwise the result is not known', () => {
    const chess = load('chess');
    const mate = solve(chess.start({ position: 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1' }), { depth: 3 });
    expect(mate).toMatchObject({
      complete: false,
      result: { winner: 'White', plies: 3 },
      best: [expect.stringContaining('a1 to a6')],
    });
    expect(solve(chess.start(), { depth: 2 })).toMatchObject({ result: null, best: [] });
  });

  test('play that can go round for ever is a draw', () => {
    const game = start(`
      The players are Ann and Bob.
      The player may wait.
      The player may slip.
      When the player waits, the turn passes.
      When the player slips, the opponent wins.`);
    expect(solve(game)).toMatchObject({ result: { draw: true }, best: ['Ann waits'] });
  });

  test('refuses chance, hidden things, and a program with no players', () => {
    expect(() => solve(testProgram('pig').start())).toThrow('chance');
    expect(() => solve(testProgram('fog').start())).toThrow('hides');
    expect(() => solve(load('watch').start())).toThrow('no players');
  });
});

describe('reach', () => {
  test('judges all 19,683 grids of tic-tac-toe, with the moves to each', () => {
    const answers = reach(ticTacToe, GRIDS);
    expect(GRIDS.filter((grid, index) => answers[index].reachable !== isLegit(grid))).toEqual([]);
    const some = [...GRIDS.keys()].filter((index) => answers[index].reachable && index % 20 === 0);
    for (const index of some)
      expect(follow(ticTacToe, answers[index].trace).game.position).toBe(GRIDS[index]);
  });

  test('goes by what the game says makes two positions the same', () => {
    const found = reach(load('chess'), 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 9 30');
    expect(found.trace).toEqual([expect.stringContaining('e2 to e4'), expect.stringContaining('e7 to e5')]);
  });

  test('takes the general form with or without the turn, and does not say no when a bound came first', () => {
    const connectFour = load('connect-four');
    const ask = (position) => reach(connectFour, position, { depth: 3 }).reachable;
    expect(['a1=Red:disc', 'a1=Red:disc game.turn=Red', 'a2=Red:disc'].map(ask)).toEqual([true, null, null]);
    expect(() => reach(ticTacToe, 'XO')).toThrow('9 letters');
  });
});

describe('a run that satisfies an example', () => {
  const SAFE = `
    The safe can be armed.
    Code:  when the user presses red and then presses green, 2 seconds elapse and the safe opens.
    Arm:   when the user presses blue, the safe becomes armed.
    Siren: when the safe opens, if the safe is armed, the siren sounds.
    Flash: when the safe opens, the lamp flashes.
    Hush:  the user cannot press red if the safe is armed.

    Alarm:    for example, the siren sounds.
    Reversed: for example, the lamp flashes, and then the siren sounds, and then the user cannot press red because of Hush.
    Slow:     for example, the user presses blue, 7 seconds elapse, and then the safe is armed.
    Never:    for example, the user presses blue, the user presses red, and then the safe opens.`;
  const program = programOf(SAFE);

  test('has the events that the example leaves out', () => {
    const { trace } = findRun(program, 'alarm');
    expect(trace).toHaveLength(4);
    expect(
      follow(program, trace)
        .game.history.at(-1)
        .trace.map(({ text }) => text),
    ).toContain('the siren sounds');
  });

  test("takes another order of the system's messages where it must", () => {
    const { trace } = findRun(program, 'Reversed');
    expect(trace.at(-1)).toBe('2 seconds elapse [order 2]');
    expect(
      follow(program, trace)
        .game.history.at(-1)
        .trace.slice(-2)
        .map(({ rule }) => rule),
    ).toEqual(['Flash', 'Siren']);
  });

  test('waits as long as the example says', () => {
    expect(findRun(program, 'Slow').trace).toEqual(['the user presses blue', '7 seconds elapse']);
  });

  test('may not exist, or be misnamed', () => {
    expect(findRun(program, 'Never')).toMatchObject({ reachable: false, complete: true });
    expect(() => findRun(program, 'Alarn')).toThrow('Did you mean "Alarm"?');
  });
});

describe('a win that someone else could prevent', () => {
  const RACE = `
    The players are Ida and Jo.
    Cross: the player may cross.
    Home:  when the player crosses, the player wins.`;
  const solved = (more) => {
    const { result, complete, limits } = solve(start(`${RACE}\n${more}`));
    return [result, complete, limits.map(({ kind }) => kind)];
  };

  test.each([
    'A player may grab in or out of turn. When the player grabs, the player wins.',
    'A player may grab at any time. When a player P grabs, P wins.',
    'The storm may break. When the storm breaks, the game is drawn.',
  ])('is not known with: %s', (more) => {
    expect(solved(more)).toEqual([null, false, ['interruptions']]);
  });

  test('is a draw if they can claim one, and stands if they can only resign', () => {
    expect(solved('A player may claim at any time. When a player claims, the game is drawn.')).toEqual([
      { draw: true },
      true,
      [],
    ]);
    expect(solved('A player may resign at any time. When a player resigns, the opponent wins.')).toEqual([
      { winner: 'Ida', plies: 1 },
      true,
      [],
    ]);
  });
});
