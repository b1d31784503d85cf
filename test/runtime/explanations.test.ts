import { describe, expect, it } from 'vitest';
import chess from '../../games/chess/chess.lsc?raw';
import { bundled } from '../../games/index.ts';
import draughts from '../programs/draughts.lsc?raw';
import kalah from '../programs/kalah.lsc?raw';
import { programOf } from '../support/programs.ts';

const program = programOf(chess);
const MIDDLE =
  'e1=White:king h1=White:rook h1.unmoved=false d4=White:queen b3=White:bishop g3=White:knight a2=White:pawn a3=Black:pawn h2=White:pawn e8=Black:king';

describe('a move that no rule offers', () => {
  it.each([
    ['e1', 'e3', 'KingMove', 'one square in any direction'],
    ['e1', 'g1', 'Castle', 'the rook is unmoved'],
    ['d4', 'e6', 'QueenMove', 'like a rook or a bishop'],
    ['h1', 'g2', 'RookMove', 'any distance orthogonally'],
    ['b3', 'b5', 'BishopMove', 'any distance diagonally'],
    ['g3', 'g5', 'KnightMove', 'in an L-shape'],
    ['a2', 'a3', 'PawnStep', 'without capturing'],
    ['a2', 'a4', 'DoubleStep', 'two squares forward'],
    ['a2', 'b3', 'PawnCapture', 'captures'],
  ])('from %s to %s is nearest to %s, and fails at "%s"', (from, to, rule, part) => {
    const refusal = program.start({ position: MIDDLE }).explain({ verb: 'moves', args: { from, to } });
    expect(refusal).toMatchObject({ kind: 'not-offered', rule, part: { text: part } });
  });

  it('is never put down to a sentence about another kind of piece', () => {
    const game = program.start({ position: MIDDLE });
    for (const from of ['e1', 'h1', 'd4', 'b3', 'g3', 'h2']) {
      for (const { name: to } of game.view().board.squares) {
        const refusal = game.explain({ verb: 'moves', args: { from, to } });
        const sentence =
          refusal?.kind === 'not-offered'
            ? (refusal.definition ?? refusal.sentence).text
            : game.get(from, 'kind');
        expect(sentence, `${from} to ${to}`).toContain(game.get(from, 'kind'));
      }
    }
  });
});

describe("a beginner's mistake", () => {
  const games = {
    chess: programOf(chess, { notation: bundled.get('chess').notation }),
    draughts: programOf(
      draughts
        .replaceAll(/\b(?:step|jump)(s?) (their|from|a piece|again)/g, 'move$1 $2')
        .replace(/^Must:.*$|^Jumped:[^]*?passes\./gm, ''),
    ),
    kalah: programOf(kalah),
  };

  it.each([
    ['chess', 'e3 e6', 'e3e5', 'DoubleStep', 'on its second rank'],
    ['chess', '', 'e2e5', 'DoubleStep', 'two squares forward'],
    ['chess', 'e4 e6', 'e4e3', 'PawnStep', 'one square forward'],
    ['chess', 'e4 e5', 'e4e5', 'PawnStep', 'without capturing'],
    ['chess', '', 'e2d3', 'PawnCapture', 'captures'],
    ['chess', 'e4 a6 e5 d5 h3 h6', 'e5d6', 'EnPassant', 'the skipped square'],
    ['chess', 'e4 a6 e5 d5 h3 h6', 'e5f6', 'PawnCapture', 'captures'],
    ['chess', 'Nf3 e6', 'f2f4', 'DoubleStep', "White's knight on f3 is in the way"],
    ['chess', 'e4 e5 Bc4 Bc5', 'O-O', 'Castle', "White's knight on g1 is in the way"],
    ['chess', 'd4 d5 Qd3 Qd6 Bf4 Bf5', 'O-O-O', 'Castle', "White's knight on b1 is in the way"],
    ['chess', 'e4 e5 Bc4 Bc5 Nf3 Nf6 Ke2 a6 Ke1 a5', 'O-O', 'Castle', 'king is unmoved'],
    ['chess', '', 'a1a4', 'RookMove', "White's pawn on a2 is in the way"],
    ['chess', '', 'g1g3', 'KnightMove', 'in an L-shape'],
    ['chess', '', 'White moves from e7 to e5', 'DoubleStep', "It is White's turn"],
    ['chess', 'e4', 'Nf3', 'KnightMove', "It is Black's turn, not White's"],
    ['draughts', '', 'Black moves from c3 to c4', 'Step', 'diagonally in front of'],
    ['draughts', '', 'Black moves from c3 to e5', 'Jump', 'between P and T'],
    ['draughts', '', 'Black moves from b2 to c3', 'Step', 'empty'],
    ['draughts', '', 'Black moves from b6 to c5', 'Step', "It is Black's turn"],
    ['kalah', '', 'South sows Pit9', 'Sow', "It is South's turn, and Pit9 is North's"],
    ['kalah', '', 'South sows Pit7', 'Sow', 'not in the stores'],
  ])('in %s after "%s", "%s" is put down to %s: %s', (name, before, mistake, rule, words) => {
    const game = games[name].start();
    for (const move of before.split(' ').filter(Boolean)) expect(game.play(move).ok).toBe(true);
    const refusal = game.explain(mistake);
    expect(refusal.rule).toBe(rule);
    expect(refusal.message.replace(/The nearest is .*?"\./, '')).toContain(words);
  });
});
