import { describe, expect, test } from 'vitest';
import { START } from './chess-positions.ts';
import { load, play, source } from './programs.ts';

const chess = load('chess');
const after = (moves, position) => play(chess.start({ position }), moves);
const CLAIM = 'the player claims a draw';
const THERE_AND_BACK = 'Nf3 Nf6 Ng1 Ng8 ';

describe('repetition', () => {
  test('a draw may be claimed at the third occurrence, and not before', () => {
    const game = after(`${THERE_AND_BACK} Nf3 Nf6 Ng1`);
    expect(game.play(CLAIM).ok).toBe(false);
    expect(play(game, 'Ng8').result).toBeNull();
    game.play(CLAIM);
    expect(game.result).toEqual({ draw: true, rule: 'Claim' });
  });

  test('the fifth occurrence ends the game', () => {
    const game = after(`${THERE_AND_BACK.repeat(3)} Nf3 Nf6 Ng1`);
    expect(game.result).toBeNull();
    expect(play(game, 'Ng8').result).toEqual({ draw: true, rule: 'Fivefold' });
  });

  test('an en passant capture that is not legal does not make a position new', () => {
    const game = after(
      'h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6',
      '6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1',
    );
    expect(game.explain(CLAIM)).not.toBeNull();
    expect(play(game, 'Rg7').explain(CLAIM)).toBeNull();
  });

  test.each([
    ['a legal en passant capture', 'e4 a6 e5 d5', THERE_AND_BACK],
    ['a right to castle', 'e4 e5', 'Ke2 Ke7 Ke1 Ke8 '],
  ])('%s makes a position different', (_name, opening, cycle) => {
    const game = after(`${opening} ${cycle.repeat(2)}`);
    expect(game.explain(CLAIM)).not.toBeNull();
    expect(play(game, cycle).explain(CLAIM)).toBeNull();
  });

  test('a position that was taken back does not count', () => {
    const game = after(THERE_AND_BACK.repeat(2));
    for (let ply = 0; ply < 4; ply++) game.undo();
    expect(game.explain(CLAIM)).not.toBeNull();
  });
});

describe('quiet moves', () => {
  const withClock = (clock) => `6k1/5ppp/8/8/8/8/7P/R3K3 w - - ${clock} 90`;

  test('a draw may be claimed after fifty moves by each side', () => {
    expect(after('Ra2', withClock(98)).explain(CLAIM)).not.toBeNull();
    expect(after('Ra2', withClock(99)).explain(CLAIM)).toBeNull();
    expect(after('h3', withClock(99)).explain(CLAIM)).not.toBeNull();
  });

  test('seventy-five end the game, unless the last one mates', () => {
    expect(after('Ra2', withClock(148)).result).toBeNull();
    expect(after('Ra2', withClock(149)).result).toEqual({ draw: true, rule: 'SeventyFiveMoves' });
    expect(after('Ra8#', withClock(149)).result).toEqual({ winner: 'White', rule: 'Checkmate' });
  });
});

test('a player may resign out of turn, but not move', () => {
  const game = after('e4');
  expect(game.explain('White moves from d2 to d4').kind).toBe('not-your-turn');
  game.play('White resigns');
  expect(game.result).toEqual({ winner: 'Black', rule: 'Resignation' });
  expect(game.moves()).toEqual([]);
  expect(game.explain('e5').kind).toBe('over');
});

describe('promotion', () => {
  const position = '7k/P7/8/8/8/8/8/4K3 w - - 0 1';
  const promoted = 'R6k/8/8/8/8/8/8/4K3 b - - 0 1';

  test.each(['a8=R+', 'a8R', 'a8(R)', 'a7a8r', 'a7-a8=R', 'a8 R', 'a7a8 =r'])('%s is one move', (moves) => {
    const game = after(moves, position);
    expect([game.position, game.history.length]).toEqual([promoted, 1]);
    game.undo();
    expect(game.position).toBe(position);
  });

  test('waits for the choice, and offers nothing else', () => {
    const game = chess.start({ position });
    expect(game.play('a8').status).toBe('paused');
    expect(
      game
        .moves()
        .map(({ events }) => events[0].args.object)
        .sort(),
    ).toEqual(['bishop', 'knight', 'queen', 'rook']);
    expect([game.explain('Ke2').rule, game.explain('K').rule]).toEqual(['Promotion', 'Promotion']);
    game.play('White chooses a rook');
    expect(game.position).toBe(promoted);
  });
});

test('undo and redo pass through every position of a game', () => {
  const game = chess.start();
  const moves = 'e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O g4 Nd5 f3 Bh4+'.split(' ');
  const positions = [START, ...moves.map((move) => play(game, move).position)];
  for (const position of positions.toReversed().slice(1)) expect(game.undo() && game.position).toBe(position);
  expect(game.undo()).toBe(false);
  for (const position of positions.slice(1)) expect(game.redo() && game.position).toBe(position);
  expect(game.redo()).toBe(false);
});

describe('King of the Hill', () => {
  const hill = load('chess', { add: [source('chess/variants/king-of-the-hill.lsc')] });
  const onHill = (moves, position) => play(hill.start({ position }), moves);

  test('a king that reaches the centre wins, and no other piece does', () => {
    const game = onHill('e4 a6 Ke2 a5 Ke3 a4');
    expect(game.result).toBeNull();
    expect(play(game, 'Kd4').result).toEqual({ winner: 'White', rule: 'KingOfTheHill' });
    expect(after('e4 a6 Ke2 a5 Ke3 a4 Kd4').result).toBeNull();
  });

  test('a king cannot climb into check', () => {
    expect(onHill('', '3r3k/8/8/8/8/4K3/8/8 w - - 0 1').explain('Kd4').rule).toBe('KingSafety');
  });

  test('a lone king can still win', () => {
    expect(onHill('Kb1 Ke5', '8/8/4k3/8/8/8/8/K7 w - - 0 1').result.winner).toBe('Black');
  });
});
