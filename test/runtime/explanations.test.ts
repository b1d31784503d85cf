import { describe, expect, it } from 'vitest';
import chess from '../../games/chess/chess.lsc?raw';
import { programOf } from '../support/programs.ts';

const program = programOf(chess);
const MIDDLE =
  'e1=White:king h1=White:rook h1.unmoved=false d4=White:queen b3=White:bishop g3=White:knight a2=White:pawn a3=Black:pawn h2=White:pawn e8=Black:king';

describe('a move that no rule offers', () => {
  it.each([
    ['e1', 'e3', 'KingMove', 'T is next to the king'],
    ['e1', 'g1', 'Castle', 'the rook is unmoved'],
    ['d4', 'e6', 'QueenMove', 'T is in sight of the queen'],
    ['h1', 'g2', 'RookMove', 'T is orthogonally in sight of the rook'],
    ['b3', 'b5', 'BishopMove', 'T is diagonally in sight of the bishop'],
    ['g3', 'g5', 'KnightMove', 'T is a leap of 1 by 2 from the knight'],
    ['a2', 'a3', 'PawnStep', 'T is empty'],
    ['a2', 'a4', 'DoubleStep', 'T is in sight of the pawn'],
    ['a2', 'b3', 'PawnCapture', "the opponent's piece"],
    ['e8', 'e7', 'KingMove', 'their king'],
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
