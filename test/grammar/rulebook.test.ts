import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { errorsOf, programOf } from '../support/programs.ts';

const sourcesOf = (name, text) => [bundled.get(name).sources[0], { file: 'house.lsc', text }];
const withRule = (name, text) => programOf(sourcesOf(name, text), { notation: bundled.get(name).notation });

/** The pieces on the board, and the result or else whose turn it is. */
function look(game) {
  const cells = game.objects.Square ?? game.objects.Point ?? game.objects.Cell;
  const parts = cells.length === 9 ? ['mark'] : ['kind', 'owner'];
  const state = game.result ? `[${game.result.winner}]` : game.turn;
  return `${state} ${cells.map((cell) => parts.map((part) => game.get(cell, part) ?? '').join('')).join()}`;
}

/** Plays two programs side by side. Gives the first move that only one has, if any. */
function difference(programs, position) {
  let seed = 1;
  for (let round = 0; round < 4; round++) {
    const games = programs.map((program) => program.start({ position }));
    for (let ply = 0; ply < 40; ply++) {
      const [one, other] = games.map(
        (game) => new Map(game.moves().map((move) => [game.preview(move, () => look(game)), move])),
      );
      const odd = [...one].find(([key]) => !other.has(key)) ?? [...other].find(([key]) => !one.has(key));
      if (odd) return odd[1].text;
      const keys = [...one.keys()]
        .filter((key) => !key.startsWith('['))
        .toSorted((first, second) => first.localeCompare(second));
      if (keys.length === 0) break;
      const key = keys[(seed = (seed * 48271) % 2147483647) % keys.length];
      games[0].play(one.get(key));
      games[1].play(other.get(key));
    }
  }
  return undefined;
}

const BUSY = 'r3k2r/pP1q1pb1/2n2n2/1B1pp1B1/3PP1b1/2N2N2/Pp1Q1P2/R3K2R w KQkq - 0 1';
const AFTER_MARK = 'when the player marks a Square S,';

describe('a house rule plays as the same rule in the wording of charts', () => {
  it.each([
    [
      'chess',
      'Bishops never take knights.',
      'the player cannot move a bishop to a Square that holds a knight.',
    ],
    [
      'chess',
      'Only a queen may capture a bishop.',
      'the player cannot move from a Square S to a Square T if T holds a bishop and S holds no queen.',
    ],
    [
      'chess',
      'Black may not castle.',
      'Black cannot move their king to a Square T if the king can castle to T.',
    ],
    [
      'chess',
      'Queenside castling is forbidden.',
      "the player cannot move their king to a Square T if the king can castle to T and T's column is 3.",
      'r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1',
    ],
    [
      'chess',
      'Pawns promote only to knights.',
      'the player cannot choose a queen. the player cannot choose a rook. the player cannot choose a bishop.',
    ],
    [
      'chess',
      'A king may also move like a knight.',
      'A king threatens a Square T if T is a leap of 1 by 2 from the king.',
    ],
    [
      'chess',
      'A pawn may also move one square sideways.',
      'the player may move their pawn to an empty Square T if T is beside the pawn.',
    ],
    [
      'chess',
      'A queen may capture only if the player is in check.',
      'the player cannot move a queen to a Square that holds a piece unless the player is in check.',
    ],
    [
      'chess',
      'Whoever takes a knight loses.',
      'when the player moves to a Square that holds a knight, in the end the opponent wins.',
    ],
    [
      'chess',
      'The game is drawn if both queens are gone.',
      'when the turn passes, if there is no queen, the game is drawn.',
      '4k3/8/8/3q4/3Q4/8/P7/3RK3 w - - 0 1',
    ],
    [
      'chess',
      'A bishop that captures becomes a rook.',
      'when the player moves a bishop B to a Square that holds a piece, after that B becomes a rook.',
    ],
    [
      'chess',
      'An enemy piece next to one of your knights cannot move.',
      "the player cannot move from a Square S if S is next to the opponent's knight.",
    ],
    ['tic-tac-toe', 'O starts.', 'Initially the turn is O.'],
    [
      'tic-tac-toe',
      'A player must mark the centre if it is empty.',
      'the player cannot mark a Square S if b2 is empty and S is not b2.',
    ],
    [
      'tic-tac-toe',
      'Marking the centre earns another turn.',
      `${AFTER_MARK} if S is b2, the turn passes to the player.`,
    ],
    [
      'tic-tac-toe',
      'The first player to take two corners wins.',
      `${AFTER_MARK} in the end if the number of Squares in the corner whose mark is the player is at least 2, the player wins.`,
    ],
    [
      'connect-four',
      'Three in a row is enough to win.',
      "when a disc is placed on a Cell C, if C is in a line of 3 of the player's discs, the player wins.",
    ],
    [
      'connect-four',
      "Each player's first two discs must go in the middle column.",
      "the player cannot drop a disc in a Cell C if C's column is not 4 and the player has fewer than 2 discs.",
    ],
    [
      'reversi',
      'The first player to have ten discs wins.',
      'when the player places a disc, in the end if the player has at least 10 discs, the player wins.',
    ],
    ['reversi', 'A player may pass at any time.', 'the player may pass.'],
    [
      'chess',
      'When a bishop captures a knight, both pieces are taken off the board.',
      'when the player moves a bishop to a Square T that holds a knight, after that the piece on T is removed.',
    ],
    [
      'chess',
      'A rook may not capture while it is standing on the edge.',
      'the player cannot move a rook R to a Square that holds a piece if R is on the edge.',
    ],
    [
      'tic-tac-toe',
      'Whoever marks a corner loses.',
      `${AFTER_MARK} if S is in the corner, the opponent wins.`,
    ],
    [
      'tic-tac-toe',
      'The first player to mark a corner takes an extra turn.',
      `The game can be rewarded. ${AFTER_MARK} if S is in the corner and the game is not rewarded, the game becomes rewarded and the turn passes to the player.`,
    ],
    [
      'connect-four',
      'A player may pass, but not straight after the opponent has passed.',
      `The game can be quiet. the player may pass if the game is not quiet.
       when the player passes, the game becomes quiet and the turn passes.
       when the player drops a disc, the game is no longer quiet.`,
    ],
    [
      'reversi',
      'Instead of placing a disc, a player may flip an enemy disc.',
      "the player may convert any of the opponent's discs. when the player converts a Square S, S's owner changes to the player and the turn passes.",
    ],
    [
      'chess',
      'Instead of moving, a player may remove one of their own pawns.',
      `the player may lift any of their pawns. when the player lifts a Square S, S is captured and the skipped square changes to nothing and the turn passes.`,
    ],
    [
      'chess',
      "In our club, bishops aren't allowed to grab pawns under any circumstances.",
      'the player cannot move a bishop to a Square that holds a pawn.',
    ],
    ['go', 'Nobody may play on the first line.', 'the player cannot place a stone on the edge.'],
  ])('%s: %s', (name, plain, charted, position = name === 'chess' ? BUSY : undefined) => {
    const [ours, theirs, unchanged] = [plain, charted, ''].map((text) => withRule(name, text));
    expect(difference([ours, theirs], position)).toBeUndefined();
    expect(difference([ours, unchanged], position)).toBeDefined();
  });
});

describe('a sentence that could mean two things, or that says more than is read, is refused', () => {
  it.each([
    ['chess', 'A king cannot capture a piece unless it is a pawn.', 'could be'],
    ['chess', 'There are no captures in the first five moves.', ''],
    ['chess', 'Pawns may capture backwards.', 'straight back or diagonally'],
    ['chess', 'Stalemate is a win.', ''],
    ['chess', 'White starts without a rook.', 'does not say which'],
    ['chess', 'Moving both of your knights to the centre wins.', 'are several'],
    ['chess', 'White starts with no king on d4.', 'A set-up reads like'],
    ['reversi', 'The first player to have ten discs moves again.', ''],
    ['reversi', 'Discs on the edge are never flipped.', 'still legal?'],
    ['go', 'Stones on the edge cannot be captured.', 'spare the piece'],
  ])('%s: %s', (name, text, advice) => {
    expect(errorsOf(sourcesOf(name, text)).map(({ message }) => message)).toEqual([
      expect.stringContaining(advice),
    ]);
  });
});

describe('a house rule in chess', () => {
  const after = (text, moves, position) => {
    const game = withRule('chess', text).start({ position });
    for (const move of moves) game.play(move);
    return game;
  };

  it('shortens the move of a piece that moves like others', () => {
    const game = after('The queen may move at most three squares.', ['e3', 'e6']);
    expect(['Qg4', 'Qh5'].map((move) => game.explain(move) === null)).toEqual([true, false]);
  });

  it("counts a piece's rank from its owner's side", () => {
    const game = after(
      'A pawn on the seventh rank cannot be captured.',
      [],
      '7k/P7/8/8/r7/8/P7/7K b - - 0 1',
    );
    expect(['Rxa2', 'Rxa7'].map((move) => game.explain(move) === null)).toEqual([true, false]);
  });

  it('counts a castled rook as having moved', () => {
    const moves = ['O-O', 'Nf3+', 'Kh1', 'Nd2', 'a3'];
    const game = after(
      'A rook that has not moved cannot be captured.',
      moves,
      '4k3/8/8/4n3/8/8/P7/4K2R w K - 0 1',
    );
    expect(game.explain('Nxf1')).toBeNull();
  });

  it('counts captures over the game', () => {
    const game = after(
      'Each player may capture at most one piece.',
      ['Rxa4', 'Kg8'],
      '7k/8/8/p7/p7/8/8/R6K w - - 0 1',
    );
    expect(game.explain('Rxa5')).not.toBeNull();
  });
});

describe('a game with no "when" rule', () => {
  const FOXES = `The board is a grid of 4 by 4 Squares. The players are Red and Blue. The pieces are fox and hen.
    Red starts with a fox on a1. Blue starts with hens on c4 and d4.
    A fox moves one square in any direction. A hen moves one square forward.
    If you can capture, you must. A player who has no pieces loses.`;

  it('is played by the standard rules', () => {
    const game = programOf(FOXES).start();
    expect(game.moves()).toHaveLength(3);
    for (const move of ['a1 to b2', 'c4 to c3']) game.play(`the player moves from ${move}`);
    expect(game.moves().map(({ text }) => text)).toEqual(['Red moves from b2 to c3']);
  });

  it('tests its endings after a move that does not pass the turn', () => {
    const game = programOf(`The players are Ann and Bob. A player has a score, which is a number.
      the player may roll. when the player rolls, the player's score increases by 5.
      the player may hold. when the player holds, the turn passes.
      A player wins if their score is at least 10.`).start();
    for (const move of ['Ann rolls', 'Ann rolls']) game.play(move);
    expect(game.result).toMatchObject({ winner: 'Ann' });
  });
});

describe('a house rule', () => {
  const played = (name, text, moves, position) => {
    const game = withRule(name, text).start({ position });
    for (const move of moves) expect(game.play(move).ok).toBe(true);
    return game;
  };

  it('places the stone that is captured, and not the one that captures', () => {
    const text = 'A player who captures a stone on the edge loses.';
    expect(played('go', text, ['d1', 'e1', 'f1', 'e5', 'e2']).result.winner).toBe('White');
    expect(played('go', text, ['d2', 'e2', 'f2', 'a9', 'e3', 'b9', 'e1']).result).toBeNull();
  });

  it('makes a duty of "must capture with a pawn" after "if a pawn can capture"', () => {
    const text = 'If one of your pawns can capture, you must capture with a pawn.';
    expect(played('chess', text, ['e4', 'd5']).moves()).toHaveLength(1);
  });

  it('changes the size of the board', () => {
    expect(played('tic-tac-toe', 'The game is played on a 4 by 4 board.', []).moves()).toHaveLength(16);
  });

  it('swaps two pieces as a move', () => {
    const text = 'Once per game, a player may swap their king with their queen.';
    const game = played('chess', text, []);
    const swaps = () => game.moves().filter((move) => move.text.includes('swaps'));
    game.play(swaps()[0]);
    game.play('e5');
    expect([game.get('d1', 'kind'), game.get('e1', 'kind'), swaps()]).toEqual(['king', 'queen', []]);
  });
});
