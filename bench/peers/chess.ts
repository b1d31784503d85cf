import { Chess as ChessJs } from 'chess.js';
import { Chess } from 'chessops/chess';
import { SquareSet } from 'chessops/squareSet';
import { randomBelow, type Ending } from '../sample.ts';

/** Neither peer is asked about fivefold repetition, which random games hardly ever reach. That favours them. */
const QUIET_LIMIT = 150;
const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'] as const;

/** No move is built but the one that is played: the moves are counted in their bit sets. */
export function chessopsGame(): Ending {
  const position = Chess.default();
  const origins: number[] = [];
  const targets: SquareSet[] = [];
  for (let moves = 0; ; moves++) {
    const { board, turn } = position;
    const context = position.ctx();
    const promoting = board.pawn.intersect(SquareSet.fromRank(turn === 'white' ? 6 : 1));
    const ways = (from: number): number => (promoting.has(from) ? PROMOTIONS.length : 1);
    let [count, pieces] = [0, 0];
    for (const from of board[turn]) {
      origins[pieces] = from;
      targets[pieces] = position.dests(from, context);
      count += targets[pieces++].size() * ways(from);
    }
    if (count === 0 && context.checkers.nonEmpty()) return { moves, score: turn === 'white' ? 0 : 1 };
    if (count === 0 || position.halfmoves >= QUIET_LIMIT || position.isInsufficientMaterial())
      return { moves, score: 0.5 };
    let [rest, piece] = [randomBelow(count), 0];
    for (let own; rest >= (own = targets[piece].size() * ways(origins[piece])); piece++) rest -= own;
    const from = origins[piece];
    let left = targets[piece];
    for (; rest >= ways(from); rest -= ways(from)) left = left.withoutFirst();
    position.play({
      from,
      to: left.first() ?? from,
      promotion: ways(from) > 1 ? PROMOTIONS[rest] : undefined,
    });
  }
}

export function chessJsGame(): Ending {
  const game = new ChessJs();
  for (let moves = 0, quiet = 0; ; moves++) {
    const legal = game.moves();
    if (legal.length === 0 && game.inCheck()) return { moves, score: game.turn() === 'w' ? 0 : 1 };
    if (legal.length === 0 || quiet >= QUIET_LIMIT || game.isInsufficientMaterial())
      return { moves, score: 0.5 };
    const { piece, captured } = game.move(legal[randomBelow(legal.length)], { strict: true });
    quiet = piece === 'p' || captured ? 0 : quiet + 1;
  }
}
