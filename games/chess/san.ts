import { PlayoutError, type EventInput, type Game, type Model, type Move } from '../../index.ts';
import { columnOf, fileOf, rankOf, ranksOf, readSquare, squaresOf } from '../squares.ts';
import { letterOf, pieceOn, squaresHolding, readKind } from './pieces.ts';
import { choiceOf, coordinatesOf, eventsOf, type Coordinates } from './uci.ts';
import { DROP, writeDrop } from './drops.ts';

/** A small b is a file, so a bishop needs its capital. */
const SAN =
  /^(?<letter>[A-Z]|[kqrn](?=[a-z\d]{2}))?(?<file>[a-w])?(?<rank>\d{1,2})?[-x:]?(?<to>[a-w]\d{1,2})(?:[=/]?\(?(?<promotion>[A-Za-z])\)?)?$/;
const CASTLING = /^[O0]-?[O0](?<long>-?[O0])?$/i;
const CHOICE = /^=?(?<letter>[a-z])$/i;

function distance(one: string, other: string): number {
  return Math.hypot(columnOf(one) - columnOf(other), Number(rankOf(one)) - Number(rankOf(other)));
}

/** All that a move in SAN says, but for castling. */
export interface San {
  kind: string;
  file?: string;
  rank?: string;
  to: string;
  promotion?: string;
}

/** Whether the text has the form of a move. SAN may name both Squares, so this takes in UCI. */
export function isSanOrUci(text: string): boolean {
  return SAN.test(text) || CASTLING.test(text) || DROP.test(text);
}

export function parseSan(model: Model, text: string): San | undefined {
  const parts: Partial<Record<string, string>> = SAN.exec(text)?.groups ?? {};
  if (!parts.to) return undefined;
  const kind = readKind(model, parts.letter ?? 'P');
  const to = readSquare(model, parts.to);
  const file = parts.file ?? (kind === 'pawn' ? fileOf(to) : undefined);
  return { kind, file, rank: parts.rank, to, promotion: parts.promotion && readKind(model, parts.promotion) };
}

export function startsFrom({ file, rank }: San, square: string): boolean {
  return (!file || fileOf(square) === file) && (!rank || rankOf(square) === rank);
}

/** Castling is written for the king's move of two Squares along its rank. */
export function parseCastling(model: Model, text: string, from: string): San | undefined {
  const castling = CASTLING.exec(text);
  if (!castling) return undefined;
  const across = castling.groups?.long === undefined ? 2 : -2;
  const to = ranksOf(model).find((rank) => rank.includes(from))?.[columnOf(from) + across];
  return to === undefined ? undefined : { kind: 'king', file: fileOf(from), rank: rankOf(from), to };
}

function readCastling(game: Game, text: string): EventInput[] {
  const [from = ''] = squaresHolding(game, 'king');
  const move = parseCastling(game.model, text, from);
  if (move) return eventsOf({ from, to: move.to });
  throw new PlayoutError(`${game.turn} cannot castle: the king is not on its first square.`);
}

/** Those of the Squares from which the player may move to `to`. */
function reaching(game: Game, squares: string[], to: string): string[] {
  if (squares.length === 0 || game.pending.length > 0) return [];
  const names = squaresOf(game.model);
  const starts = game.explore((explorer) =>
    Array.from({ length: explorer.list(names.indexOf(to)) }, (_, index) => names[explorer.square(index, 0)]),
  );
  return squares.filter((from) => starts.includes(from));
}

/** The piece that has the move. If none has, the one that came nearest, so that the refusal names the right rule. */
function likeliest(game: Game, text: string, candidates: string[], to: string, promotion?: string): string {
  const legal = candidates.length === 1 ? candidates : reaching(game, candidates, to);
  if (legal.length === 1) return legal[0];
  if (legal.length > 1) {
    const options = legal.map((from) => bareSan(game, { from, to, promotion })).toSorted();
    throw new PlayoutError(`"${text}" is ambiguous. Write ${options.join(' or ')}.`);
  }
  const nearest = candidates.toSorted((one, other) => distance(one, to) - distance(other, to));
  return nearest.find((from) => game.explain(eventsOf({ from, to }))?.kind !== 'not-offered') ?? nearest[0];
}

export function readSan(game: Game, text: string): EventInput[] | undefined {
  const { model } = game;
  const chosen = game.pending.length > 0 && CHOICE.exec(text)?.groups?.letter;
  if (chosen) return [choiceOf(readKind(model, chosen))];
  if (CASTLING.test(text)) return readCastling(game, text);
  const san = parseSan(model, text);
  if (!san) return undefined;
  const { kind, file, rank, to, promotion } = san;
  const candidates = squaresHolding(game, kind).filter((from) => startsFrom(san, from));
  if (candidates.length > 0)
    return eventsOf({ from: likeliest(game, text, candidates, to, promotion), to, promotion });
  const place =
    file && rank ? ` on ${file}${rank}` : file ? ` on the ${file}-file` : rank && ` on rank ${rank}`;
  throw new PlayoutError(`${game.turn} has no ${kind}${place ?? ''}, so cannot play "${text}".`);
}

/** As little of the first Square as tells the piece from others of its kind that could go there. */
function origin(game: Game, kind: string, { from, to }: Coordinates): string {
  const others = squaresHolding(game, kind).filter((other) => other !== from);
  const rivals = reaching(game, others, to);
  if (rivals.length === 0) return '';
  if (rivals.every((other) => fileOf(other) !== fileOf(from))) return fileOf(from);
  return rivals.every((other) => rankOf(other) !== rankOf(from)) ? rankOf(from) : from;
}

function bareSan(game: Game, move: Coordinates): string {
  const { from, to, promotion } = move;
  const kind = String(game.get(from, 'kind'));
  const across = columnOf(to) - columnOf(from);
  if (kind === 'king' && Math.abs(across) === 2 && rankOf(from) === rankOf(to))
    return across > 0 ? 'O-O' : 'O-O-O';
  const start =
    kind === 'pawn'
      ? across === 0
        ? ''
        : `${fileOf(from)}x`
      : `${letterOf(game.model, kind)}${origin(game, kind, move)}${pieceOn(game, to) ? 'x' : ''}`;
  return `${start}${to}${promotion ? `=${letterOf(game.model, promotion)}` : ''}`;
}

export function writeSan(game: Game, move: Move): string {
  const coordinates = coordinatesOf(move);
  const written = coordinates ? bareSan(game, coordinates) : writeDrop(game.model, move);
  if (!written) return move.text;
  const sign = game.preview(move, () => {
    if (!game.holds('the player is in check')) return '';
    return game.holds('the player has no legal move') ? '#' : '+';
  });
  return `${written}${sign ?? ''}`;
}
