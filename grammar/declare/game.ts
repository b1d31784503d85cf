import { columnName, isOneRow, placesOf, STEPS, type Board, type Vector } from '../../charts/model/board.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import {
  GAME,
  KIND,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  TURN,
  WINNER,
} from '../../charts/model/model.ts';
import { append, listed, nameKey } from '../../charts/model/names.ts';
import type { Token } from '../text/lexer.ts';
import { singular } from '../text/inflection.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import type { ModelBuilder } from './model-builder.ts';
import { spanOf, tokenSpan, type Sentence } from '../text/sentences.ts';

/** What declarations add to the model for boards, players and pieces. */

export function declareBoard(
  builder: ModelBuilder,
  span: Span,
  cells: string,
  board: Omit<Board, 'class'>,
): void {
  const { columns, rows } = board;
  if (![columns, rows].every((side) => Number.isInteger(side) && side > 0))
    throw new Mistake('syntax', span, 'Each side of a board is a whole number, 1 or more.');
  builder.makeRoom(columns * rows, span);
  const squares = builder.addClass(singular(cells), span, true);
  builder.model.board = { class: squares.name, ...board };
  builder.vocabulary.placed.add(squares.name);
  builder.object('board', span, true);
  for (const [column, row] of placesOf(board)) {
    const name = isOneRow(board)
      ? `${squares.name.replaceAll(' ', '')}${column + 1}`
      : `${columnName(column, builder.skippedLetter)}${row + 1}`;
    builder.addObject(name, squares, span);
  }
  builder.learnWords('board');
  if (isOneRow(board)) builder.vocabulary.parts.set('number', 'number');
}

export function declarePlayers(builder: ModelBuilder, span: Span, names: string[]): void {
  if (names.length > LIMITS.players) {
    throw new Mistake('limit', span, `A game may have at most ${LIMITS.players} players. Name fewer.`);
  }
  const players = builder.addClass(PLAYER, span, true);
  if (Number.isFinite(builder.seats) && builder.seats > names.length)
    throw new Mistake('mismatch', span, `There are to be ${builder.seats} players. Name as many.`);
  for (const name of names.slice(0, builder.seats))
    builder.vocabulary.adjectives.set(name, builder.addObject(name, players, span));
  builder.model.players = players.objects;
  builder.object(GAME, span, true);
  const game = builder.globalOwner(span);
  builder.addProperty(game, 'turn', span, {
    id: TURN,
    type: PLAYER,
    initial: players.objects[0],
    declared: true,
  });
  builder.addProperty(game, 'winner', span, { id: WINNER, type: PLAYER, declared: true });
  builder.addProperty(game, 'over', span, { id: OVER, type: TRUTH, declared: true });
  builder.vocabulary.players = players.objects;
  builder.learnWords('players');
  builder.vocabulary.adjectives.set('chosen', 'chosen');
  for (const verb of ['wins', 'loses']) builder.vocabulary.addVerb(verb, true);
}

/** Said again, in an add-on, it adds more kinds. */
export function declarePieces(builder: ModelBuilder, span: Span, written: string[]): void {
  const squares = builder.squares(span);
  if (builder.model.players.length === 0) {
    throw new Mistake(
      'unknown-name',
      span,
      'Pieces need owners. Declare them: "The players are White and Black."',
    );
  }
  const kinds = builder.addClass(KIND, span, true);
  if (kinds.objects.length === 0) {
    builder.vocabulary.addNoun({ name: 'piece', sort: 'piece' });
    builder.addProperty(squares, 'kind', span, { id: PIECE_KIND, type: KIND, declared: true, carried: true });
    builder.addProperty(squares, 'owner', span, {
      id: PIECE_OWNER,
      type: PLAYER,
      declared: true,
      carried: true,
    });
    builder.vocabulary.addVerb('moves', true);
  }
  const names = written.every((name) => singular(name) !== name) ? written.map(singular) : written;
  for (const name of names.filter((each) => builder.classOf(each) !== kinds)) {
    builder.model.pieces.push({ name: builder.addObject(name, kinds, span) });
    builder.vocabulary.addNoun({ name: builder.spelling(name), sort: 'kind' });
  }
}

/** Gives letters, in order, to all the pieces or else to those that have none yet. */
export function declareLetters(builder: ModelBuilder, span: Span, letters: string[]): void {
  if (letters.length === builder.model.pieces.length)
    for (const kind of builder.model.pieces) delete kind.letter;
  const unlettered = builder.model.pieces.filter(({ letter }) => letter === undefined);
  if (letters.length > unlettered.length || letters.some((letter) => !/^\p{L}$/u.test(letter))) {
    const names = listed(unlettered.map(({ name }) => name)) || 'the pieces';
    throw new Mistake('syntax', span, `Give one letter each for ${names}, in that order.`);
  }
  for (const [index, letter] of letters.entries()) {
    if (builder.model.pieces.some((kind) => kind.letter === letter.toUpperCase())) {
      throw new Mistake('ambiguous', span, `Two pieces are written ${letter}. Give each its own letter.`);
    }
    unlettered[index].letter = letter.toUpperCase();
  }
}

const BLANKS = '.-_+·';

/** On a board of another size, a diagram with an empty border keeps its pieces in the middle. */
function centred({ columns, rows }: Board, lines: Token[][], span: Span): Token[][] {
  const cells = lines.map((line) =>
    line.flatMap((token) => Array.from(token.text, (text) => ({ ...token, text }))),
  );
  const [across, up] = [(cells[0].length - columns) / 2, (cells.length - rows) / 2];
  const found = Array.from({ length: rows }, (_, row) =>
    Array.from(
      { length: columns },
      (__, column) => cells[row + up]?.[column + across] ?? { ...cells[0][0], text: '.' },
    ),
  );
  const pieces = (all: Token[][]): number => all.flat().filter(({ text }) => !BLANKS.includes(text)).length;
  const isFree = [
    cells[0],
    cells[cells.length - 1],
    ...cells.map((line) => [line[0], line[line.length - 1]]),
  ].every((edge) => pieces([edge]) === 0);
  if (pieces(found) === pieces(cells) && (isFree || (across === 0 && up === 0))) return found;
  throw new Mistake(
    'mismatch',
    span,
    'The pieces do not fit in the middle of such a board. Add "The game starts from this diagram:" and draw them.',
  );
}

/** Capitals are the first player's and small letters the second's. A later diagram replaces an earlier one. */
export function declareDiagram(builder: ModelBuilder, sentence: Sentence): void {
  const { model } = builder;
  const span = spanOf(sentence);
  const { objects } = builder.squares(span);
  const { rows } = builder.board(span);
  const byRow = new Map<number, string[]>();
  for (const [index, [, row]] of placesOf(builder.board(span)).entries()) append(byRow, row, objects[index]);
  const lines = builder.resizing
    ? centred(builder.board(span), sentence.diagram ?? [], builder.resizing.span)
    : (sentence.diagram ?? []);
  if (lines.length !== rows) {
    const advice = 'Put a colon after "diagram", then one line for each row, top row first.';
    throw new Mistake(
      'syntax',
      span,
      `The board has ${rows} rows, but the diagram has ${lines.length}. ${advice}`,
    );
  }
  const letterOf = ({ name, letter }: (typeof model.pieces)[number]): string =>
    letter ?? name[0].toUpperCase();
  model.setup = [];
  for (const [index, line] of lines.entries()) {
    const place = tokenSpan(sentence.source, line[0], line.at(-1));
    const cells = Array.from(line.map(({ text }) => text).join(''));
    const names = byRow.get(rows - 1 - index) ?? [];
    if (cells.length !== names.length) {
      throw new Mistake(
        'syntax',
        place,
        `This row has ${cells.length} cells, but the board is ${names.length} wide. Write "." for an empty one.`,
      );
    }
    for (const [column, cell] of cells.entries()) {
      if (BLANKS.includes(cell)) continue;
      const kinds = model.pieces.filter((kind) => letterOf(kind) === cell.toUpperCase());
      const advice = 'Give each its own letter, as in "The pieces are written K, Q and N."';
      if (kinds.length === 0) throw unknownName(place, cell, `No piece is written "${cell}".`, [], advice);
      if (kinds.length > 1) {
        throw new Mistake(
          'ambiguous',
          place,
          `"${cell}" could be ${listed(
            kinds.map(({ name }) => `a ${name}`),
            'or',
          )}. ${advice}`,
        );
      }
      const object = names[column];
      const owner = model.players[cell === cell.toUpperCase() ? 0 : 1] ?? model.players[0];
      model.setup.push(
        { object, property: PIECE_KIND, value: kinds[0].name },
        { object, property: PIECE_OWNER, value: owner },
      );
    }
  }
}

/** Each item is one Square, or two opposite corners of a block. */
export function squaresIn(builder: ModelBuilder, span: Span, items: string[][]): string[] {
  const squares = builder.squares(span);
  const places = placesOf(builder.board(span));
  const indexOf = (square: string): number => {
    const index =
      builder.classOf(square) === squares ? squares.objects.indexOf(builder.spelling(square)) : -1;
    if (index >= 0) return index;
    throw unknownName(
      span,
      square,
      `The board has no ${square}.`,
      [],
      `It runs from ${squares.objects[0]} to ${squares.objects.at(-1)}.`,
    );
  };
  const members = new Set<string>();
  for (const corners of items.map((item) => item.map(indexOf))) {
    const isWithin = (index: number, axis: number): boolean =>
      corners.some((corner) => places[corner][axis] <= places[index][axis]) &&
      corners.some((corner) => places[corner][axis] >= places[index][axis]);
    const [first, last] = [Math.min(...corners), Math.max(...corners)];
    const width = builder.board(span).columns;
    for (let index = Math.max(first - width, 0); index < Math.min(last + width, places.length); index++)
      if (isWithin(index, 0) && isWithin(index, 1)) members.add(squares.objects[index]);
  }
  return [...members];
}

export function declareRegion(builder: ModelBuilder, span: Span, name: string, items: string[][]): void {
  const members = squaresIn(builder, span, items);
  const known = builder.regions.get(name);
  if (known) known.squares = [...members];
  else builder.model.regions.push(builder.regions.set(name, { name, squares: [...members] }));
  builder.vocabulary.names.set(name, name);
}

/** Whether a column or a row is the middle one, or one of the middle two. */
export function isMiddle(index: number, count: number): boolean {
  return Math.abs(2 * index + 1 - count) <= 1;
}

/** Every board has an edge, corners, sides between those, and a centre, unless the program gives the name to something else. */
export function declareStandardRegion(builder: ModelBuilder, span: Span, name: string): void {
  const board = builder.board(span);
  if (!['edge', 'corner', 'centre', 'side'].includes(nameKey(name)) || builder.classOf(name)?.declared)
    return;
  const places = placesOf(board);
  const taken = new Set(places.map(String));
  const lacking = ([column, row]: Vector): number =>
    board.shape === 'ring'
      ? 0
      : STEPS[board.shape].orthogonally.filter(([x, y]) => !taken.has(`${column + x},${row + y}`)).length;
  const isIn = (place: Vector): boolean =>
    nameKey(name) === 'centre'
      ? isMiddle(place[0], board.columns) && isMiddle(place[1], board.rows)
      : nameKey(name) === 'side'
        ? lacking(place) === 1
        : lacking(place) >= (nameKey(name) === 'edge' ? 1 : STEPS[board.shape].orthogonally.length / 2);
  const squares = builder.squares(span).objects.filter((_, at) => isIn(places[at]));
  builder.model.regions.push(builder.regions.set(name, { name: nameKey(name), squares }));
}
