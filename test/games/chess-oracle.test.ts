import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { writeUci } from '../../games/index.ts';
import { KIWIPETE, PERFT, ROOK_ENDING, SHALLOW, START, TRICKY } from './chess-positions.ts';
import { load, picker, play, programOf, source } from './programs.ts';
import { compile } from '../../index.ts';

const chess = load('chess');
const endless = load('chess', { without: ['Draws'] });

const uciMoves = (game) =>
  game
    .moves()
    .map((move) => writeUci(game, move))
    .sort();
const oracleMoves = (oracle) => oracle.moves({ verbose: true });

function endingOf(oracle) {
  if (oracle.isCheckmate()) return { winner: oracle.turn() === 'w' ? 'Black' : 'White', rule: 'Checkmate' };
  if (oracle.isStalemate()) return { draw: true, rule: 'Stalemate' };
  if (oracle.isInsufficientMaterial()) return { draw: true, rule: 'InsufficientMaterial' };
  return Number(oracle.fen().split(' ')[4]) >= 150 ? { draw: true, rule: 'SeventyFiveMoves' } : null;
}

describe('perft', () => {
  test.each(PERFT)(
    '%s has the published counts',
    (position, counts) => {
      const game = endless.start({ position });
      expect(counts.map((_, depth) => game.perft(depth + 1))).toEqual(counts);
    },
    60_000,
  );

  const expectShallowCounts = (program) =>
    expect(SHALLOW.map(([position]) => [position, program.start({ position }).perft(3)])).toEqual(SHALLOW);

  test.each(['plan', 'index', 'slice', 'omitScans'])(
    'is the same with %s switched off',
    (name) => {
      expectShallowCounts(load('chess', { without: ['Draws'], optimisations: { [name]: false } }));
    },
    60_000,
  );

  test.each([1, 2, 3])(
    'is the same with the "when" rules shuffled, seed %i',
    (seed) => {
      const pick = picker(seed);
      const { file, text } = source('chess/chess.lsc');
      const whenRule = /^\w+: +when [^.]*\./gm;
      const left = text.match(whenRule);
      expect(left).toHaveLength(
        chess.charts.filter(({ span }) => span.file !== 'standard.lsc' && /\bwhen\b/.test(span.text)).length,
      );
      const shuffled = text.replace(whenRule, () => left.splice(left.indexOf(pick(left)), 1)[0]);
      expect(shuffled).not.toBe(text);
      expectShallowCounts(
        programOf(compile([{ file, text: shuffled }], { notation: chess.options.notation })),
      );
    },
    60_000,
  );
});

test('seeded random games agree with chess.js move for move', () => {
  const pick = picker(7);
  const seen = new Set();
  for (const position of [START, ...TRICKY, ...Array(6).fill(TRICKY.at(-2))]) {
    const [game, oracle] = [chess.start({ position }), new Chess(position)];
    for (let ply = 0; ply < 70; ply++) {
      const fen = oracle.fen();
      expect(game.position).toBe(fen);
      expect(game.holds('the player is in check'), fen).toBe(oracle.inCheck());
      expect(game.result, fen).toEqual(endingOf(oracle));
      seen.add(game.result?.rule);
      if (game.result) break;
      if (oracle.isDrawByFiftyMoves()) seen.add('FiftyMoves');
      expect(
        game.actions(game.turn).some(({ text }) => text.endsWith('claims a draw')),
        fen,
      ).toBe(oracle.isDrawByFiftyMoves() || oracle.isThreefoldRepetition());
      const expected = oracleMoves(oracle);
      const moves = new Map(game.moves().map((move) => [writeUci(game, move), move]));
      expect(new Set(moves.keys()), fen).toEqual(new Set(expected.map(({ lan }) => lan)));
      expect(game.perft(1), fen).toBe(expected.length);
      const move = pick(expected);
      for (const { lan, san } of ply % 8 === 0 ? expected : [move])
        expect(game.notate(moves.get(lan)), fen).toBe(san);
      play(game, pick([move.san, move.san, move.lan]));
      oracle.move(move.san);
    }
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['Checkmate', 'Stalemate', 'InsufficientMaterial', 'FiftyMoves']),
  );
}, 60_000);

/** Walks along moves that are legal in chess, and compares a variant's moves with what they should be. */
function differences(program, positions, expectedMoves) {
  const pick = picker(11);
  let count = 0;
  for (const position of positions) {
    const [game, oracle] = [program.start({ position }), new Chess(position)];
    for (let ply = 0; ply < 20; ply++) {
      const legal = oracleMoves(oracle);
      const expected = expectedMoves(oracle, legal);
      expect(uciMoves(game), oracle.fen()).toEqual(expected.toSorted());
      if (expected.length !== legal.length) count++;
      const move = pick(legal.filter(({ lan }) => expected.includes(lan)));
      if (!move) break;
      play(game, move.lan);
      oracle.move(move.san);
    }
  }
  return count;
}

describe('one sentence less', () => {
  test('without EnPassant, only the en passant captures are gone', () => {
    const program = load('chess', { without: ['Draws', 'EnPassant'] });
    const others = (_oracle, legal) => legal.filter((move) => !move.isEnPassant()).map(({ lan }) => lan);
    expect(differences(program, [KIWIPETE, ...Array(4).fill(TRICKY[7])], others)).toBeGreaterThan(0);
  });

  test('without KingSafety, a move may leave the king attacked, and castling keeps its other conditions', () => {
    const program = load('chess', { without: ['Draws', 'KingSafety'] });
    const name = (index) => `${'abcdefgh'[index & 7]}${8 - (index >> 4)}`;
    const unsafe = (oracle) => {
      const moves = oracle
        ._moves({ legal: false })
        .filter(({ piece, from, to }) => piece !== 'k' || Math.abs(from - to) !== 2)
        .map(({ from, to, promotion = '' }) => `${name(from)}${name(to)}${promotion}`);
      // chess.js tests the king's last Square along with the others, so castling is worked out here.
      const [rank, enemy] = oracle.turn() === 'w' ? [1, 'b'] : [8, 'w'];
      const rights = oracle.getCastlingRights(oracle.turn());
      const castlings = [
        ['k', 'fg'],
        ['q', 'dcb'],
      ].filter(
        ([side, files]) =>
          rights[side] &&
          files.split('').every((file) => !oracle.get(file + rank)) &&
          ['e', files[0]].every((file) => !oracle.isAttacked(file + rank, enemy)),
      );
      return [...moves, ...castlings.map(([, files]) => `e${rank}${files[1]}${rank}`)];
    };
    const positions = [KIWIPETE, ROOK_ENDING, '4k1r1/8/8/8/8/8/8/4K2R w K - 0 1', TRICKY[6]];
    expect(differences(program, positions, unsafe)).toBeGreaterThan(10);
  });
});

test('the rules alone, with the pieces renamed and no notation, are still chess', () => {
  const names = {
    king: 'shah',
    queen: 'vizier',
    rook: 'chariot',
    bishop: 'elephant',
    knight: 'horse',
    pawn: 'soldier',
  };
  const { file, text } = source('chess/chess.lsc');
  const renamed = text.replace(/\b(king|queen|rook|bishop|knight|pawn)(?=s?\b)/g, (word) => names[word]);
  const game = programOf(compile([{ file, text: renamed }])).start();
  expect(game.get('e1', 'kind')).toBe('shah');
  expect(game.perft(4)).toBe(197281);
  const oracle = new Chess();
  for (const san of 'e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 Nf3 Nc6 Bc4 h6'.split(' ')) {
    const { from, to } = oracle.move(san);
    expect(game.play(`the player moves from ${from} to ${to}`).ok).toBe(true);
    expect(game.perft(2)).toBe(oracle.perft(2));
  }
}, 60_000);
