import { PlayoutError, type Game, type Model } from '../../index.ts';
import { squaresOf } from '../squares.ts';

export interface Piece {
  kind: string;
  owner: string;
}

/** The letters come from the rules, so that a variant's new pieces can be written too. */
export function letterOf({ pieces }: Model, kind: string): string {
  return pieces.find(({ name }) => name === kind)?.letter ?? kind[0].toUpperCase();
}

export function kindOf(model: Model, letter: string): string | undefined {
  return model.pieces.find(({ name }) => letterOf(model, name) === letter.toUpperCase())?.name;
}

export function readKind(model: Model, letter: string): string {
  const kind = kindOf(model, letter);
  if (kind) return kind;
  throw new PlayoutError(`No piece is written "${letter}".`);
}

export function pieceOn(game: Game, square: string): Piece | undefined {
  const kind = game.get(square, 'kind');
  return kind === null ? undefined : { kind: String(kind), owner: String(game.get(square, 'owner')) };
}

export function isPiece(piece: Piece | undefined, kind: string, owner: string | null): boolean {
  return piece?.kind === kind && piece.owner === owner;
}

/** Where the player to move has pieces of a kind. */
export function squaresHolding(game: Game, kind: string): string[] {
  const { turn } = game;
  return squaresOf(game.model).filter(
    (square) => game.get(square, 'kind') === kind && game.get(square, 'owner') === turn,
  );
}
