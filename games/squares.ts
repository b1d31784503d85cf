import { PlayoutError, type Model } from '../index.ts';
import { perModel } from './per-model.ts';

export function fileOf(square: string): string {
  return square[0];
}

export function rankOf(square: string): string {
  return square.slice(1);
}

/** Counted from 0. */
export function columnOf(square: string): number {
  return square.charCodeAt(0) - 97;
}

/** The names of the Squares in the order in which an `Explorer` numbers them. */
export function squaresOf({ board, classes }: Model): string[] {
  return classes.find(({ name }) => name === board?.class)?.objects ?? [];
}

/** The names of the Squares as a diagram has them: top rank first. */
export const ranksOf = perModel((model): readonly (readonly string[])[] => {
  const { columns = 0, rows = 0 } = model.board ?? {};
  const squares = squaresOf(model);
  return Array.from({ length: rows }, (_, row) =>
    squares.slice(row * columns, (row + 1) * columns),
  ).reverse();
});

export function readSquare(model: Model, text: string): string {
  const square = text.toLowerCase();
  if (squaresOf(model).includes(square)) return square;
  throw new PlayoutError(`The board has no ${square}.`);
}
