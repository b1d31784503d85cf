import { PlayoutError, type Explorer, type Fact, type Game, type Model, type Value } from '../../index.ts';
import { perModel } from '../per-model.ts';
import { quoted } from '../records/text.ts';
import { fileOf, rankOf, ranksOf, squaresOf } from '../squares.ts';
import { isPiece, kindOf, letterOf, pieceOn, type Piece } from './pieces.ts';

const SKIPPED = 'skipped square';
const QUIET = 'quiet count';
const UNMOVED = 'unmoved';
const PROMOTED = 'promoted';

type Placement = Map<string, Piece & { isPromoted: boolean }>;

function bad(cause: string): PlayoutError {
  return new PlayoutError(`Bad FEN: ${cause}.`);
}

/** A section of the rules may have been left out, and its properties with it. */
function has({ properties }: Model, property: string): boolean {
  return properties.some(({ name }) => name === property);
}

/** What each letter of the castling field says has not moved. */
export const castlings = perModel((model) => {
  const ranks = ranksOf(model);
  return [ranks[ranks.length - 1], ranks[0]].flatMap((rank, side) => {
    const home = { owner: model.players[side], king: rank[Math.floor(rank.length / 2)] };
    return [
      { ...home, letter: 'Kk'[side], rook: rank[rank.length - 1] },
      { ...home, letter: 'Qq'[side], rook: rank[0] },
    ];
  });
});

function ownerOf({ players }: Model, letter: string): string {
  return players[letter < 'a' ? 0 : 1];
}

/** Where the rules have pieces in hand, these follow the board in brackets, and a promoted piece has a tilde. */
const HANDS = /\[([^[\]]*)\]$/;

const reservesOf = perModel((model) =>
  model.properties.some(({ id }) => id === 'reserve.count')
    ? model.players.flatMap((owner, side) =>
        model.pieces.map(({ name }) => ({
          object: `${owner}'s ${name} reserve`,
          letter: side === 0 ? letterOf(model, name) : letterOf(model, name).toLowerCase(),
        })),
      )
    : [],
);

const marksPromoted = perModel((model) => reservesOf(model).length > 0 && has(model, PROMOTED));

function readHands(field: string, model: Model): Fact[] {
  const [reserves, letters] = [reservesOf(model), Array.from(HANDS.exec(field)?.[1] ?? '')];
  if (letters.length > 0 && reserves.length === 0) throw bad('these rules have no pieces in hand');
  const stray = letters.find((each) => !reserves.some(({ letter }) => letter === each));
  if (stray) throw bad(`no piece is written ${quoted(stray)}`);
  return reserves.map(({ object, letter }) => ({
    object,
    property: 'count',
    value: letters.filter((each) => each === letter).length,
  }));
}

function writeHands(game: Game): string {
  const hands = reservesOf(game.model).map(({ object, letter }) =>
    letter.repeat(Number(game.get(object, 'count'))),
  );
  return hands.length > 0 ? `[${hands.join('')}]` : '';
}

function readPlacement(field: string, model: Model): Placement {
  const ranks = ranksOf(model);
  const written = field.replace(HANDS, '').split('/');
  if (written.length !== ranks.length)
    throw bad(`the board has ${ranks.length} ranks, but ${written.length} are given`);
  const placement: Placement = new Map();
  for (const [row, squares] of ranks.entries()) {
    let column = 0;
    for (const item of written[row].match(marksPromoted(model) ? /[1-9]\d*|.~?/gu : /[1-9]\d*|./gu) ?? []) {
      const kind = kindOf(model, item.replace('~', ''));
      if (kind)
        placement.set(squares[column++], {
          kind,
          owner: ownerOf(model, item),
          isPromoted: item.endsWith('~'),
        });
      else if (Number(item) > 0) column += Number(item);
      else throw bad(`no piece is written ${quoted(item)}`);
    }
    if (column !== squares.length)
      throw bad(`rank ${rankOf(squares[0])} has ${column} squares, not ${squares.length}`);
  }
  return placement;
}

/** The game's own set-up says how many kings a side has, and on which edges no pawn may stand. */
const usualPlacement = perModel(({ setup, players, board }) => {
  const having = (value: string): string[] =>
    setup.filter((fact) => fact.value === value).map(({ object }) => object);
  return {
    kings: players.map((owner) => having('king').filter((square) => having(owner).includes(square)).length),
    edges: ['1', String(board?.rows)].filter(
      (rank) => !having('pawn').some((square) => rankOf(square) === rank),
    ),
  };
});

function checkPlacement(placement: Placement, model: Model): void {
  const { kings: wanted } = usualPlacement(model);
  for (const [side, owner] of model.players.entries()) {
    const kings = [...placement.values()].filter((piece) => isPiece(piece, 'king', owner)).length;
    if (kings !== wanted[side]) throw bad(`${owner} has ${kings === 0 ? 'no king' : `${kings} kings`}`);
  }
  checkPawns(placement, model);
}

function checkPawns(placement: Placement, model: Model): void {
  const { edges } = usualPlacement(model);
  for (const [square, { kind }] of placement)
    if (kind === 'pawn' && edges.includes(rankOf(square))) throw bad(`a pawn cannot stand on ${square}`);
}

function readUnmoved(field: string, placement: Placement, model: Model): Set<string> {
  if (!/^(?:-|[KQkq]{1,4})$/.test(field) || new Set(field).size < field.length)
    throw bad(`the castling rights are some of KQkq or "-", not ${quoted(field)}`);
  const rights = castlings(model).filter(({ letter }) => field.includes(letter));
  for (const { letter, owner, king, rook } of rights) {
    if (!isPiece(placement.get(king), 'king', owner) || !isPiece(placement.get(rook), 'rook', owner))
      throw bad(`the castling right ${letter} needs ${owner}'s king on ${king} and rook on ${rook}`);
  }
  return new Set(rights.flatMap(({ king, rook }) => [king, rook]));
}

function readSkipped(field: string, placement: Placement, model: Model, side: number): string | null {
  if (field === '-') return null;
  if (!squaresOf(model).includes(field))
    throw bad(`the en passant field is a square or "-", not ${quoted(field)}`);
  const forward = side === 0 ? 1 : -1;
  const rank = side === 0 ? Number(model.board?.rows) - 2 : 3;
  const [pawn, skipped, origin] = [-forward, 0, forward].map((step) => `${fileOf(field)}${rank + step}`);
  const owner = model.players[1 - side];
  const isClear = !placement.has(skipped) && !placement.has(origin);
  if (field === skipped && isClear && isPiece(placement.get(pawn), 'pawn', owner)) return field;
  throw bad(`the en passant square is ${field}, but no pawn of ${owner}'s can just have passed it`);
}

/** Position editors leave rights that the pieces rule out. A record plays without them, and `remark` is told. */
export function withoutStaleRights(fen: string, model: Model, remark: (text: string) => void): string {
  const [pieces = '', turn = '', castling = '', enPassant = '', ...counters] = fen.match(/\S+/g) ?? [];
  const isRead = (read: (placement: Placement) => unknown): boolean => {
    try {
      read(readPlacement(pieces, model));
      return true;
    } catch (error) {
      if (error instanceof PlayoutError) return false;
      throw error;
    }
  };
  if (!/^(?:-|[KQkq]+) (?:-|[a-z]\d+)$/.test(`${castling} ${enPassant}`) || !isRead(() => {})) return fen;
  const rights =
    castling.replace(/\w/g, (letter) =>
      isRead((placed) => readUnmoved(letter, placed, model)) ? letter : '',
    ) || '-';
  const skipped = isRead((placed) => readSkipped(enPassant, placed, model, Number(/b/i.test(turn))))
    ? enPassant
    : '-';
  if (rights !== castling)
    remark(`The pieces rule out the FEN's castling rights ${castling}, so they are read as ${rights}.`);
  if (skipped !== enPassant)
    remark(`No pawn can just have passed ${enPassant}, so the FEN's en passant square is left out.`);
  return [pieces, turn, rights, skipped, ...counters].join(' ');
}

function readCounter(field: string, name: string): number {
  if (/^\d{1,9}$/.test(field)) return Number(field);
  throw bad(`the ${name} is a whole number, not ${quoted(field)}`);
}

/** The two counters may be left out, as in EPD. */
export function readFen(text: string, model: Model): Fact[] {
  return factsIn(text, model, checkPlacement);
}

/** Takes any number of kings. */
export function readLooseFen(text: string, model: Model): Fact[] {
  return factsIn(text, model, checkPawns);
}

function factsIn(text: string, model: Model, check: typeof checkPlacement): Fact[] {
  const fields = text.match(/\S+/g) ?? [];
  if (fields.length < 4 || fields.length > 6) {
    throw bad(
      `it needs the pieces, the side to move, the castling rights and the en passant square, and may end with two counters, but has ${fields.length} ${fields.length === 1 ? 'field' : 'fields'}`,
    );
  }
  const [pieces = '', turn, castling, enPassant, clock = '0', moveNumber = '1'] = fields;
  const placement = readPlacement(pieces, model);
  check(placement, model);
  const side = ['w', 'b'].indexOf(turn.toLowerCase());
  if (side < 0) throw bad(`the side to move is w or b, not ${quoted(turn)}`);
  const unmoved = readUnmoved(castling, placement, model);
  readCounter(moveNumber, 'move number');
  return [
    { object: 'game', property: 'turn', value: model.players[side] },
    { object: 'game', property: SKIPPED, value: readSkipped(enPassant, placement, model, side) },
    { object: 'game', property: QUIET, value: readCounter(clock, 'halfmove clock') },
    ...[...placement].flatMap(([object, { kind, owner, isPromoted }]) => [
      { object, property: 'kind', value: kind },
      { object, property: 'owner', value: owner },
      { object, property: UNMOVED, value: unmoved.has(object) },
      ...(marksPromoted(model) ? [{ object, property: PROMOTED, value: isPromoted }] : []),
    ]),
    ...readHands(pieces, model),
  ].filter(({ property }) => has(model, property));
}

/** What only the rules can tell about a position that has been read. */
export function checkFen(game: Game): void {
  if (game.holds('the opponent is in check'))
    throw bad(`it is ${game.turn}'s move, but the other king is in check`);
}

/** An explorer reads the board several times as fast as a game does. */
function writePlacement(game: Game, explorer?: Explorer): string {
  const { model } = game;
  const ranks = ranksOf(model);
  const kinds = model.pieces.map(({ name }): Value => name);
  const letters = model.pieces.map(({ name }) => letterOf(model, name));
  const cell = (square: string, index: number): string => {
    const kind = explorer?.kindOn(index) ?? kinds.indexOf(game.get(square, 'kind'));
    if (kind < 0) return '.';
    const isFirsts = explorer
      ? explorer.ownerOn(index) === 1
      : game.get(square, 'owner') === model.players[0];
    const mark = marksPromoted(model) && game.get(square, PROMOTED) === true ? '~' : '';
    return (isFirsts ? letters[kind] : letters[kind].toLowerCase()) + mark;
  };
  return ranks
    .map((squares, row) =>
      squares
        .map((square, column) => cell(square, (ranks.length - 1 - row) * squares.length + column))
        .join(''),
    )
    .join('/')
    .replace(/\.+/g, (gap) => String(gap.length));
}

function writeCastling(game: Game): string {
  const waits = (square: string, kind: string, owner: string): boolean =>
    isPiece(pieceOn(game, square), kind, owner) && game.get(square, UNMOVED) === true;
  const rights = (has(game.model, UNMOVED) ? castlings(game.model) : []).filter(
    ({ owner, king, rook }) => waits(king, 'king', owner) && waits(rook, 'rook', owner),
  );
  return rights.map(({ letter }) => letter).join('') || '-';
}

function writeEnPassant(game: Game): string {
  const skipped = has(game.model, SKIPPED) ? game.get('game', SKIPPED) : null;
  const isOpen = skipped !== null && game.holds('the player can move a pawn to the skipped square');
  return isOpen ? String(skipped) : '-';
}

/** How many moves by either side came before a position, by its side to move and its move number. */
export function pliesBefore(fen = ''): number {
  const [, turn, , , , moveNumber] = fen.match(/\S+/g) ?? [];
  return 2 * ((Number(moveNumber) || 1) - 1) + Number(/^b$/i.test(turn));
}

export function writeFen(game: Game): string {
  const blacks = game.history.filter(
    ({ isMove, events }) => isMove && events[0].sender !== game.model.players[0],
  );
  return writeFenAt(game, Math.floor(pliesBefore(game.startPosition) / 2) + 1 + blacks.length);
}

/** For a position that was reached with no history, by which to count the moves. */
export function writeFenAt(game: Game, moveNumber: number, explorer?: Explorer): string {
  return [
    writePlacement(game, explorer) + writeHands(game),
    game.turn === game.model.players[0] ? 'w' : 'b',
    writeCastling(game),
    writeEnPassant(game),
    has(game.model, QUIET) ? game.get('game', QUIET) : 0,
    moveNumber,
  ].join(' ');
}
