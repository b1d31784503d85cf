import { columnName } from '../charts/model.ts';
import type { Game, Model, SquareView, Token, View } from '../index.ts';

/** The board and the displays, or every property if there is no board, and then the status. */
export function viewText(game: Game): string {
  const { board, displays, status } = game.view();
  const shown = displays.map(({ label, value }) => `${label}: ${value ?? 'nothing'}`);
  const lines = board ? [...boardLines(board, game.model), ...shown] : stateLines(game);
  return [...lines, status].filter(Boolean).join('\n');
}

export function stateLines(game: Game): string[] {
  return Object.entries(game.state).flatMap(([object, values]) =>
    Object.entries(values).map(([property, value]) => `${object} ${property}: ${value ?? 'nothing'}`),
  );
}

function boardLines({ columns, rows, squares }: NonNullable<View['board']>, model: Model): string[] {
  const cells = squares.map((square) => cellText(square, model));
  const headings = Array.from({ length: columns }, (_, column) => columnName(column));
  const width = [...cells, ...headings].reduce((widest, text) => Math.max(widest, text.length), 0);
  const line = (label: string, texts: string[]): string =>
    `${label.padStart(String(rows).length)}  ${texts.map((text) => text.padEnd(width)).join(' ')}`.trimEnd();
  const fromBottom = Array.from({ length: rows }, (_, row) =>
    line(String(row + 1), cells.slice(row * columns, (row + 1) * columns)),
  );
  return [...fromBottom.reverse(), line('', headings)];
}

function cellText({ token, tint }: SquareView, model: Model): string {
  return (token ? tokenText(token, model) : '.') + (tint ? '*' : '');
}

/** As in a set-up diagram where it can be: capitals for the first of two players, small letters for the second. */
function tokenText({ shows, owner }: Token, { pieces, players }: Model): string {
  const letter = pieces.find(({ name }) => name === shows)?.letter;
  if (owner === null || owner === shows) return letter ?? shows;
  if (letter === undefined || players.length !== 2) return `${owner}:${letter ?? shows}`;
  return owner === players[0] ? letter.toUpperCase() : letter.toLowerCase();
}
