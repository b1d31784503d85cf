import type { Model, Token, View } from '../index.ts';
import type { SquareView } from '../internal.ts';
import { groupBy } from '../protocols/offers.ts';

type Board = NonNullable<View['board']>;

const FOG = '~';
const WIDEST_LABEL = 3;
/** A ring or a track is folded into lines of this many cells. */
const CELLS_A_LINE = 20;
const WIDEST_LINE = 80;
const SIGNS = ['#', '@', '%', '&', '+', '=', '$'];

/** The cells with their coordinates, and then what the letters in them mean. */
export function boardLines(board: Board, model: Model): string[] {
  const { labelOf, legend } = labelsFor(board.squares, model);
  const cellOf = ({ token, tint, fog }: SquareView): string =>
    (token ? (arrowOf(token) ?? labelOf(token) + (token.stack?.length ?? '')) : fog ? FOG : '.') +
    ((tint ?? token?.part?.tint) ? '*' : '');
  const { shape } = board;
  const cells =
    board.fold === 'points'
      ? pointLines(board, cellOf)
      : shape === 'ring' || shape === 'track'
        ? rowLines(board, cellOf, shape === 'ring')
        : shape === 'grid' && (board.borders ?? model.board?.links)
          ? drawnLines(board, cellOf, model.board?.links)
          : gridLines(board, cellOf, shape === 'hexagons');
  const meanings = [...legend, ...(board.squares.some(({ fog }) => fog) ? [`${FOG} unseen`] : [])];
  return [...cells, meanings.join(', '), ...figureLines(board)];
}

/** A figure's last part points the way that it is heading. */
function arrowOf({ part }: Token): string | undefined {
  if (!part?.figure || part.figure.number < part.figure.length || part.figure.length === 1) return undefined;
  const [across, up] = part.figure.heading;
  return up === 0 ? (across > 0 ? '>' : '<') : up > 0 ? '^' : 'v';
}

/** Moves name figures, so each is listed with its ends, and with its tinted parts. */
function figureLines({ squares }: Board): string[] {
  const numberOf = ({ token }: SquareView): number => token?.part?.figure?.number ?? 0;
  const parts = squares.filter(numberOf).sort((one, other) => numberOf(one) - numberOf(other));
  const lines = [...groupBy(parts, ({ token }) => token?.part?.figure?.name)].map(([name, own]) => {
    const ends = new Set([own[0].name, own[own.length - 1].name]);
    const tinted = own.flatMap(({ name: square, token }) =>
      token?.part?.tint ? [`${square} ${token.part.tint}`] : [],
    );
    return `${name}: ${[[...ends].join(' to '), ...tinted].join(', ')}`;
  });
  return inColumns(lines.sort(new Intl.Collator('en', { numeric: true }).compare));
}

function inColumns(texts: string[]): string[] {
  const width = widthOf(texts) + 2;
  const across = Math.max(1, Math.floor(WIDEST_LINE / width));
  return Array.from({ length: Math.ceil(texts.length / across) }, (_, row) =>
    texts
      .slice(row * across, (row + 1) * across)
      .map((text) => text.padEnd(width))
      .join('')
      .trimEnd(),
  );
}

function widthOf(texts: string[]): number {
  return texts.reduce((widest, text) => Math.max(widest, text.length), 0);
}

/** Among hexagons each row lies half a cell to the right of the one below, and a column runs up the slope. */
function gridLines(
  { columns, rows, squares }: Board,
  cellOf: (square: SquareView) => string,
  isSloped: boolean,
): string[] {
  const headings = Array.from({ length: columns }, () => '');
  const cells = Array.from({ length: rows }, () => [...headings]);
  for (const square of squares) {
    headings[square.column - 1] = square.name.replace(/\d+$/, '');
    cells[square.row - 1][square.column - 1] = cellOf(square);
  }
  // Half a cell must be a whole number of characters.
  const width = widthOf([...cells.flat(), ...headings]) | Number(isSloped);
  // A board that would not fit a terminal loses the gaps between its cells, and its headings are read downward.
  const isTight = !isSloped && width === 2 && columns * 3 + 3 > WIDEST_LINE;
  const feet = isTight ? [0, 1].map((at) => headings.map((heading) => heading.padStart(2)[at])) : [headings];
  const line = (row: number, texts: string[]): string => {
    const label = String(row || '').padStart(String(rows).length);
    const slope = ' '.repeat(isSloped ? (row * (width + 1)) / 2 : 0);
    return `${slope}${label}  ${texts.map((text) => text.padEnd(width)).join(isTight ? '' : ' ')}`.trimEnd();
  };
  return [
    ...cells.map((texts, row) => line(row + 1, texts)).reverse(),
    ...feet.map((texts) => line(0, texts)),
  ];
}

/** A grid with room between its cells, for the lines that join them or the walls that part them. */
function drawnLines(
  { columns, rows, squares, borders = [] }: Board,
  cellOf: (square: SquareView) => string,
  links: number[][] = [],
): string[] {
  const pitch = 2 * Math.ceil((widthOf(squares.map(cellOf)) + 3) / 2);
  const canvas = Array.from({ length: 2 * rows + 1 }, () =>
    Array.from({ length: pitch * columns + 1 }, () => ' '),
  );
  /** Places are in cells from the bottom left corner. */
  const write = (across: number, up: number, text: string): unknown =>
    canvas[Math.round(2 * (rows - up))].splice(
      Math.round(pitch * across) - ((text.length - 1) >> 1),
      text.length,
      ...text.split(''),
    );
  for (const pair of links) {
    const [from, to] = pair.map((index) => squares[index]);
    const [across, up] = [to.column - from.column, to.row - from.row];
    const steps = up === 0 ? pitch * Math.abs(across) : 2 * Math.abs(up);
    const sign = up === 0 ? '-' : across === 0 ? '|' : across * up > 0 ? '/' : '\\';
    for (let step = 1; step < steps; step++)
      write(from.column - 0.5 + (across * step) / steps, from.row - 0.5 + (up * step) / steps, sign);
  }
  for (let across = 0; across <= columns && borders.length > 0; across++)
    for (let up = 0; up <= rows; up++) write(across, up, '+');
  for (const { across, up } of borders.filter(({ mark }) => mark !== undefined))
    write(across, up, !Number.isInteger(across) ? '-'.repeat(pitch - 1) : Number.isInteger(up) ? '#' : '|');
  const feet = Array.from({ length: columns }, () => '');
  for (const square of squares) {
    write(square.column - 0.5, square.row - 0.5, cellOf(square));
    feet[square.column - 1] = square.name.replace(/\d+$/, '');
  }
  const line = (label: string | number, text: string): string =>
    `${String(label).padStart(String(rows).length)} ${text}`.trimEnd();
  return [
    ...canvas.map((row, at) => line(at % 2 === 1 ? rows - (at >> 1) : '', row.join(''))),
    line('', ' '.repeat(pitch / 2) + feet.map((text) => text.padEnd(pitch)).join('')),
  ];
}

/** In two rows, as on the board, each point by its number. */
function pointLines({ squares }: Board, cellOf: (square: SquareView) => string): string[] {
  const half = squares.length / 2;
  const [near, far] = [squares.slice(0, half).reverse(), squares.slice(half)];
  const number = (square: SquareView): string => String(squares.indexOf(square) + 1);
  const width = widthOf(squares.flatMap((square) => [number(square), cellOf(square)]));
  return [
    ...[far.map(number), far.map(cellOf), [], near.map(cellOf), near.map(number)].map((texts) =>
      texts
        .map((text) => text.padEnd(width))
        .join('  ')
        .trimEnd(),
    ),
    `1 is ${squares[0].name}`,
  ];
}

/** Each cell stands over its name. */
function rowLines({ squares }: Board, cellOf: (square: SquareView) => string, isRing: boolean): string[] {
  const width = widthOf(squares.flatMap((square) => [square.name, cellOf(square)]));
  const line = (texts: string[]): string =>
    texts
      .map((text) => text.padEnd(width))
      .join(' ')
      .trimEnd();
  const lines: string[] = [];
  for (let from = 0; from < squares.length; from += CELLS_A_LINE) {
    const some = squares.slice(from, from + CELLS_A_LINE);
    const onward = isRing && from + CELLS_A_LINE >= squares.length ? [`→ ${squares[0].name}`] : [];
    lines.push(line(some.map(cellOf)), line([...some.map(({ name }) => name), ...onward]));
  }
  return lines;
}

/** As in a set-up diagram where it can be: capitals for the first of two players, small letters for the second. */
function diagramLabel({ shows, owner }: Token, { pieces, players }: Model): string | undefined {
  const letter = pieces.find(({ name }) => name === shows)?.letter;
  if (owner === null || owner === shows)
    return letter ?? (shows.length <= WIDEST_LABEL || !isNaN(Number(shows)) ? shows : undefined);
  if (letter === undefined || players.length !== 2) return undefined;
  return owner === players[0] ? letter.toUpperCase() : letter.toLowerCase();
}

function nameOf({ shows, owner }: Token): string {
  return owner === null || owner === shows ? shows : `${owner} ${shows}`;
}

/** A token that has no letter of its own gets a free one, which the legend explains. */
function labelsFor(
  squares: SquareView[],
  model: Model,
): { labelOf: (token: Token) => string; legend: string[] } {
  const tokens = new Map(squares.flatMap(({ token }) => (token ? [[nameOf(token), token]] : [])));
  const labels = new Map([...tokens].map(([name, token]) => [name, diagramLabel(token, model)]));
  const isOneKind =
    new Set([...tokens.values()].map(({ shows }) => shows)).size === 1 && model.pieces.length <= 1;
  const legend: string[] = [];
  for (const [name, { shows, owner }] of [...tokens].sort(([one], [other]) => one.localeCompare(other))) {
    if (labels.get(name) !== undefined) continue;
    const letters = (isOneKind || owner === shows ? name : `${shows}${name}`).match(/\p{L}/gu) ?? [];
    const isSmall = owner === model.players[1] && owner !== shows && !isOneKind;
    const cased = letters.map((letter) => (isSmall ? letter.toLowerCase() : letter.toUpperCase()));
    const taken = new Set(labels.values());
    const label =
      [...(owner === null && model.players.length > 0 ? SIGNS : []), ...cased].find(
        (each) => !taken.has(each),
      ) ?? name;
    labels.set(name, label);
    legend.push(`${label} ${name}`);
  }
  return { labelOf: (token) => labels.get(nameOf(token)) ?? '', legend };
}
