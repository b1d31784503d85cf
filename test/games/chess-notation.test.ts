import { describe, expect, test } from 'vitest';
import { writeUci } from '../../games/index.ts';
import { PlayoutError } from '../../index.ts';
import { KIWIPETE, START } from './chess-positions.ts';
import { load, play } from './programs.ts';

const chess = load('chess');
const after = (moves, position) => play(chess.start({ position }), moves);

function writtenBack(game, move) {
  const { text } = play(game, move).history.at(-1);
  game.undo();
  return game.notate(game.moves().find((each) => each.text === text));
}

describe('FEN', () => {
  test.each([
    ['4k3/8/8/8/8/8/8/4K2R w K -', '4k3/8/8/8/8/8/8/4K2R w K - 0 1'],
    ['\uFEFF 4k3/8/8/8/8/8/8/R3K2R\tb  QK - 3 9\r\n', '4k3/8/8/8/8/8/8/R3K2R b KQ - 3 9'],
    ['4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2', '4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2'],
    ['4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2', '4k3/8/8/K2pP2r/8/8/8/8 w - - 0 2'],
  ])('%j is written back as %s', (position, written) => {
    expect(chess.start({ position }).position).toBe(written);
  });

  test.each([
    ['', /0 fields/],
    ['4k3/8/8/8/8/8/4K3 w - -', /8 ranks, but 7/],
    ['4k3/8/8/9/8/8/8/4K3 w - -', /rank 5 has 9 squares/],
    ['4k3/8/8/7Z/8/8/8/4K3 w - -', /no piece is written "Z"/],
    ['8/8/8/8/8/8/8/4K3 w - -', /Black has no king/],
    ['4k3/8/8/8/8/8/8/K3K3 w - -', /White has 2 kings/],
    ['P3k3/8/8/8/8/8/8/4K3 w - -', /pawn cannot stand on a8/],
    ['4k3/8/8/8/8/8/8/4K3 x - -', /side to move/],
    ['4k3/8/8/8/8/8/8/4K3 w K -', /rook on h1/],
    ['4k3/8/8/8/8/8/8/4K2R w KK -', /castling rights/],
    ['4k3/8/8/8/8/8/8/4K3 w - d6', /no pawn of Black's/],
    ['4k3/8/8/3pP3/8/8/8/4K3 w - d3', /en passant square is d3/],
    ['4k3/8/8/8/8/8/8/4K3 w - z9', /en passant field/],
    ['4k3/8/8/8/8/8/8/4K3 w - - -1 1', /halfmove clock/],
    ['4k3/8/8/8/8/8/8/4K3 w - - 0 x', /move number/],
    ['4k3/8/8/8/8/8/4R3/4K3 w - -', /other king is in check/],
  ])('%j is refused with its cause', (position, cause) => {
    expect(() => chess.start({ position })).toThrow(PlayoutError);
    expect(() => chess.start({ position })).toThrow(cause);
  });

  test('a position that is already decided shows its result', () => {
    expect(after('', 'R5k1/5ppp/8/8/8/8/8/4K3 b - -').result).toEqual({ winner: 'White', rule: 'Checkmate' });
    expect(after('', '7k/5Q2/6K1/8/8/8/8/8 b - -').result).toEqual({ draw: true, rule: 'Stalemate' });
  });

  test('a king and a rook with no right cannot castle', () => {
    const game = after('', 'r3k2r/8/8/8/8/8/8/R3K2R w Qk - 0 1');
    expect([game.explain('O-O')?.rule, game.explain('O-O-O')]).toEqual(['Castle', null]);
  });

  test("a variant's own pieces are read and written", () => {
    const text = `The other piece is camel. The other piece is written C.
      A camel threatens a Square T if T is a leap of 1 by 3 from the camel.
      The player may move their camel to any Square that it threatens.`;
    const game = load('chess', { add: [{ file: 'camel.lsc', text }] }).start({
      position: '4k3/7p/8/8/8/8/2C4P/4K3 w - -',
    });
    expect(writtenBack(game, 'c2d5')).toBe('Cd5+');
    expect(play(game, 'Cd5').position).toBe('4k3/7p/8/3C4/8/8/7P/4K3 b - - 1 1');
  });
});

describe('SAN and UCI', () => {
  test.each([
    ['e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Qf5 Nc6 Bb5', 'Nge7', 'Ne7'],
    ...['0-0', 'o-o', 'O–O', 'O-O!?', 'e1g1'].map((typed) => ['e4 e5 Nf3 Nc6 Bc4 Bc5', typed, 'O-O']),
    ...['Ng1f3', 'Ng1-f3', 'N1f3', 'nf3', 'Nf3?!', 'g1-f3', 'NF3', 'G1F3', '1.Nf3'].map((typed) => [
      '',
      typed,
      'Nf3',
    ]),
    ...['ed5', 'e4xd5', 'exd5!'].map((typed) => ['e4 d5', typed, 'exd5']),
    ['e4 a6 e5 d5', 'exd6e.p.', 'exd6'],
    ['e4', '1...B5', 'b5'],
    ['e4 b5', 'BXB5', 'Bxb5'],
    ['e4 f5', 'Qh5', 'Qh5+'],
    ['f3 e5 g4', 'Qh4++', 'Qh4#'],
    ['b3 e5 Bb2 Bc5 h3 Bd4 h4 Bc3', 'Bxc3', 'Bxc3'],
    ['d4 e6 h3 Bb4 c3 Bxc3', 'bxc3', 'bxc3'],
  ])('after "%s", %s is written back as %s', (opening, typed, written) => {
    expect(writtenBack(after(opening), typed)).toBe(written);
  });

  test.each([
    ['4r1k1/8/8/8/8/8/4N3/4K1N1 w - -', 'Nc3', 'KingSafety'],
    [START, 'Nd2', 'OwnPiece'],
    [START, 'Nf4', 'KnightMove'],
    [START, 'd1d2', 'OwnPiece'],
    [START, 'O-O', 'Castle'],
    ['4kr2/8/8/8/8/8/8/4K2R w K -', 'O-O', 'CastleThroughCheck'],
    ['4r1k1/8/8/8/8/8/8/4K2R w K -', 'O-O', 'CastleOutOfCheck'],
    ['4k3/8/8/8/8/8/8/R4K2 w - -', 'O-O', 'Castle'],
    ['7k/P7/8/8/8/8/8/4K3 w - -', 'a8=K', 'Promotion'],
  ])('in %s, %s is refused by %s', (position, move, rule) => {
    expect(after('', position).play(move).refusal.rule).toBe(rule);
  });

  test.each([
    ['Nd2', '"Nd2" is ambiguous. Write Nbd2 or Nfd2.'],
    ['Qd2', 'White has no queen, so cannot play "Qd2".'],
    ['Ncd2', 'White has no knight on the c-file, so cannot play "Ncd2".'],
    ['Zd2', 'No piece is written "Z".'],
    ['Nd9', 'The board has no d9.'],
    ['e2e9', 'The board has no e9.'],
  ])('%s cannot be read', (move, message) => {
    expect(after('', '4k3/8/8/8/8/5N2/8/1N2K3 w - -').play(move).refusal).toMatchObject({
      kind: 'unreadable',
      message,
    });
  });

  test('writing a move disturbs neither redo nor listeners', () => {
    const game = after('f3 e5 g4 Qh4');
    game.undo();
    let changes = 0;
    game.subscribe(() => changes++);
    expect(game.moves().map((move) => game.notate(move))).toContain('Qh4#');
    expect(changes).toBe(0);
    expect(game.redo() && game.result.winner).toBe('Black');
  });

  test('an action is written in English', () => {
    const game = chess.start();
    const [resignation] = game.actions('Black');
    expect([game.notate(resignation), writeUci(game, resignation)]).toEqual([
      'Black resigns',
      'Black resigns',
    ]);
  });
});

// The rules and sections whose properties and events the notation uses.
const parts = [
  'Move',
  'KingSafety',
  'Promotion',
  'Skip',
  'Moved',
  'Checkmate',
  'Quiet',
  'Draws',
  'En passant',
  'Castling',
];

test.each(parts)('without %s, moves are read back as they were written', (name) => {
  const game = load('chess', { without: [name] }).start({ position: KIWIPETE });
  expect(game.position.split(' ')[0]).toBe(KIWIPETE.split(' ')[0]);
  const moves = game.moves().filter((_move, index) => index % 4 === 0);
  expect(moves.length).toBeGreaterThan(7);
  expect(moves.map((move) => game.preview(game.notate(move), () => game.history.at(-1).text))).toEqual(
    moves.map(({ text }) => text),
  );
});
