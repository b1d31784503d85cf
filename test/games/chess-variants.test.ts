import { castlingSide, Chess, type Position } from 'chessops/chess';
import { makeFen, parseFen } from 'chessops/fen';
import { type Move, ROLES } from 'chessops/types';
import { makeSquare, parseSquare } from 'chessops/util';
import { Antichess, Atomic, Crazyhouse, ThreeCheck } from 'chessops/variant';
import { expect, test } from 'vitest';
import { writeUci } from '../../games/index.ts';
import { load, picker, play } from './programs.ts';

const GAMES = 25;
const MOST_MOVES = 120;

/** Pieces in hand may be written in any order. */
const sorted = (board: string) => board.replace(/(?<=\[)\w+/, (hands) => hands.split('').toSorted().join(''));
const boardOf = (game) => sorted(game.position.split(' ')[0]);

/** A move in the form that chessops takes, in which the king castles onto its rook. */
function theirsFor({ events: [{ verb, args }, choice] }, position: Position): Move {
  const king = position.board.kingOf(position.turn)!;
  if (verb === 'places') return { role: args.object, to: parseSquare(args.on) };
  if (verb === 'castles')
    return { from: king, to: position.castles.rook[position.turn][args.on === 'kingside' ? 'h' : 'a']! };
  const move = { from: parseSquare(args.from), to: parseSquare(args.to), promotion: choice?.args.object };
  const side = castlingSide(position, move);
  return side ? { from: king, to: position.castles.rook[position.turn][side]! } : move;
}

function legalIn(position: Position): string[] {
  const drops = ROLES.flatMap((role) => [...position.dropDests()].map((to) => ({ role, to })));
  const moves = [...position.allDests()].flatMap(([from, targets]) =>
    [...targets].flatMap((to) =>
      [undefined, 'queen', 'rook', 'bishop', 'knight', 'king'].map(
        (promotion) => ({ from, to, promotion }) as Move,
      ),
    ),
  );
  return [...moves, ...drops].filter((move) => position.isLegal(move)).map(textOf);
}

function textOf(move: Move): string {
  return 'from' in move
    ? `${makeSquare(move.from)}${makeSquare(move.to)}${move.promotion ?? ''}`
    : `${move.role}@${makeSquare(move.to)}`;
}

test.each([
  ['chess960', (game) => Chess.fromSetup(parseFen(`${boardOf(game)} w KQkq -`).unwrap()).unwrap()],
  ['three-check', () => ThreeCheck.default()],
  ['crazyhouse', () => Crazyhouse.default()],
  ['atomic', () => Atomic.default()],
  ['antichess', () => Antichess.default()],
])('random games of %s agree with chessops', (name, startOf) => {
  const program = load(name, { without: ['SeventyFiveMoves', 'Fivefold'] });
  for (let seed = 1; seed <= GAMES; seed++) {
    const [game, pick] = [program.start({ seed }), picker(seed)];
    const position: Position = startOf(game);
    for (let played = 0; played < MOST_MOVES && !position.isEnd(); played++) {
      const moves = game.moves();
      const texts = moves.map((move) => textOf(theirsFor(move, position)));
      expect(texts.toSorted(), game.position).toEqual(legalIn(position).toSorted());
      // Left to chance, castling would hardly come up.
      const move = pick([
        ...moves,
        ...moves
          .filter(({ events }) => events[0].verb === 'castles')
          .flatMap((castling) => moves.map(() => castling)),
      ]);
      position.play(theirsFor(move, position));
      game.play(move);
      expect(boardOf(game)).toBe(sorted(makeFen(position.toSetup()).split(' ')[0]));
    }
    const outcome = position.outcome();
    expect(game.result && (game.result.winner?.toLowerCase() ?? 'draw'), game.position).toBe(
      outcome ? (outcome.winner ?? 'draw') : null,
    );
  }
});

test('Chess960 starts from many positions, each with unlike bishops and the king between the rooks', () => {
  const program = load('chess960');
  const ranks = Array.from({ length: 300 }, (_, seed) => boardOf(program.start({ seed })).split('/'));
  for (const rank of ranks) {
    expect(rank[0]).toBe(rank[7].toLowerCase());
    expect(rank[0].split('').toSorted().join('')).toBe('bbknnqrr');
    expect(rank[0]).toMatch(/r.*k.*r/);
    expect(rank[0]).toMatch(/b(..)*b/);
  }
  // 300 even draws from 960 give 258 different ones, give or take 5.
  expect(new Set(ranks.map(([rank]) => rank)).size).toBeGreaterThan(240);
});

test('crazyhouse has drops in SAN and UCI, and hands and promoted pieces in FEN', () => {
  const position = 'Q~3k2r/8/8/8/8/8/8/4K3[NPrr] b k - 0 9';
  const game = load('crazyhouse').start({ position });
  expect(game.position).toBe(position);
  expect(game.moves().map((move) => game.notate(move))).toContain('R@d8');
  expect(game.moves().map((move) => writeUci(game, move))).toContain('R@d8');
  expect(play(game, 'R@d8 @e7 Rxa8 N@f6+').position).toBe('r3k2r/4P3/5N2/8/8/8/8/4K3[rp] b k - 1 11');
  expect(() => load('crazyhouse').start({ position: position.replace('NP', 'X') })).toThrow(/"X"/);
  expect(() => load('chess').start({ position: position.replace('~', '') })).toThrow(/no pieces in hand/);
});

test('in crazyhouse a rook that is dropped in the corner cannot castle', () => {
  const game = load('crazyhouse').start({ position: '4k3/8/8/8/8/8/8/R3K3[R] w Q -' });
  expect(play(game, 'R@h1 Ke7').play('O-O').ok).toBe(false);
  expect(game.play('O-O-O').ok).toBe(true);
});
