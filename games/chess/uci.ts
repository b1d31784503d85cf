import { type EventInput, type Game, type Model, type Move } from '../../index.ts';
import { columnOf, rankOf, readSquare, squaresOf } from '../squares.ts';
import { isPiece, letterOf, pieceOn, readKind } from './pieces.ts';
import { writeDrop } from './drops.ts';

/** A move by its Squares, with the kind of piece that a pawn becomes. */
export interface Coordinates {
  from: string;
  to: string;
  promotion?: string;
}

export function choiceOf(kind: string): EventInput {
  return { verb: 'chooses', args: { object: kind } };
}

export function eventsOf({ from, to, promotion }: Coordinates): EventInput[] {
  return [{ verb: 'moves', args: { from, to } }, ...(promotion ? [choiceOf(promotion)] : [])];
}

/** Gives nothing for what is not the move of a piece, such as a resignation. */
export function coordinatesOf({ events: [first, second] }: Move): Coordinates | undefined {
  if (first.verb !== 'moves' || first.squares.length !== 2) return undefined;
  const promotion = second?.verb === 'chooses' ? String(second.args.object) : undefined;
  return { from: String(first.args.from), to: String(first.args.to), promotion };
}

/** Also takes the long forms that people type: e2-e4, e4xd5, e7e8=Q. */
export function parseUci(model: Model, text: string): Coordinates | undefined {
  const [, from, to, letter] = /^([a-z]\d+)[-x:]?([a-z]\d+)=?([a-zA-Z])?$/.exec(text) ?? [];
  if (!from) return undefined;
  const promotion = letter && readKind(model, letter);
  return { from: readSquare(model, from), to: readSquare(model, to), promotion };
}

/** Many programs write castling as the king moving onto its own rook. */
function asCastling(game: Game, { from, to }: Coordinates): EventInput[] | undefined {
  const [king, rook] = [pieceOn(game, from), pieceOn(game, to)];
  if (!isPiece(king, 'king', game.turn) || !isPiece(rook, 'rook', game.turn) || rankOf(from) !== rankOf(to))
    return undefined;
  const across = columnOf(to) - columnOf(from);
  const squares = squaresOf(game.model);
  return Math.abs(across) > 2
    ? eventsOf({ from, to: squares[squares.indexOf(from) + 2 * Math.sign(across)] })
    : undefined;
}

export function readUci(game: Game, text: string): EventInput[] | undefined {
  const move = parseUci(game.model, text);
  return move && (asCastling(game, move) ?? eventsOf(move));
}

export function writeUci({ model }: Game, move: Move): string {
  const found = coordinatesOf(move);
  if (!found) return writeDrop(model, move) ?? move.text;
  return `${found.from}${found.to}${found.promotion ? letterOf(model, found.promotion).toLowerCase() : ''}`;
}
