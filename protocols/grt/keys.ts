import {
  GAME,
  OVER,
  PIECE_OWNER,
  PlayoutError,
  TURN,
  WINNER,
  type Game,
  type Model,
  type Property,
  type Value,
  type View,
} from '../../index.ts';
import { EMPTY_SQUARE, type Vector } from './messages.ts';

const LONGEST_SIDE = 1000;

/** The board as GRT's square: a name for each index, or nothing where it is padded, at the right or the bottom. */
export function squareOf({ board }: View): { size: number; names: (string | undefined)[] } {
  const { columns = 0, rows = 0, squares = [] } = board ?? {};
  const size = Math.max(columns, rows);
  if (size > LONGEST_SIDE)
    throw new PlayoutError(`GRT sends a board as a square, of at most ${LONGEST_SIDE} cells a side.`);
  const names = Array.from<string | undefined>({ length: size * size });
  for (const { name, column, row } of squares) names[(rows - row) * size + column - 1] = name;
  return { size, names };
}

function elementOf(value: Value): string {
  return value === null ? EMPTY_SQUARE : String(value);
}

function globals(values: Value[]): Vector {
  return { prequel: values.map(elementOf), size: 0, cells: [], postquel: [] };
}

function outcomeOf({ result }: Game): string[] {
  return result === null ? [] : ['winner' in result ? `${result.winner} wins` : 'draw'];
}

function keyName({ name, owner }: Property, { board }: Model): string {
  return owner === GAME || owner === board?.class ? name : `${owner} ${name}`;
}

/** What each key reads: the properties of the Squares, then every other property, then what the rules display. */
export function keysOf(game: Game): Map<string, () => Vector> {
  const { model } = game;
  const view = game.view();
  const { size, names } = squareOf(view);
  const keys = new Map<string, () => Vector>();
  const properties = model.properties.filter(({ id }) => id !== WINNER && id !== OVER);
  // A tool shows the first key first, and where there is one kind of piece only its owner is worth seeing.
  if (model.pieces.length === 1)
    properties.sort((one, other) => Number(other.id === PIECE_OWNER) - Number(one.id === PIECE_OWNER));
  for (const { id, name } of properties.filter(({ owner }) => owner === model.board?.class)) {
    const cell = (square?: string): string => (square === undefined ? '' : elementOf(game.get(square, id)));
    keys.set(name, () => ({ ...globals([]), size, cells: names.map(cell) }));
  }
  for (const property of properties.filter(({ owner }) => owner !== model.board?.class)) {
    const { id, owner } = property;
    const name = keyName(property, model);
    keys.set(keys.has(name) ? `${owner} ${name}` : name, () => {
      if (id === TURN) return globals([game.turn, ...outcomeOf(game)]);
      return globals((game.objects[owner] ?? [owner]).map((object) => game.get(object, id)));
    });
  }
  for (const [index, { label }] of view.displays.entries())
    if (!keys.has(label)) keys.set(label, () => globals([game.view().displays[index].value]));
  return keys;
}
