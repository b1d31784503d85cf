import { PlayoutError, type EventInput, type Game, type Move } from '../../index.ts';
import { columnOf, fileOf, rankOf, ranksOf } from '../squares.ts';
import { kindOf, letterOf, pieceOn, squaresHolding } from './pieces.ts';
import { choiceOf, coordinatesOf, eventsOf, readKind, type Coordinates } from './uci.ts';

/** A small b is a file, so a bishop needs its capital. */
const SAN =
  /^(?<letter>[A-Z]|[kqrn](?=[a-z\d]{2}))?(?<file>[a-w])?(?<rank>\d{1,2})?[-x:]?(?<to>[a-w]\d{1,2})(?:[=/]?\(?(?<promotion>[A-Za-z])\)?)?$/;
const CASTLING = /^[O0]-?[O0](?<long>-?[O0])?$/i;
const CHOICE = /^=?(?<letter>[a-z])$/i;

function distance(one: string, other: string): number {
  return Math.hypot(columnOf(one) - columnOf(other), Number(rankOf(one)) - Number(rankOf(other)));
}

function readCastling(game: Game, isLong: boolean): EventInput[] {
  const [from] = squaresHolding(game, 'king');
  const to = ranksOf(game.model).find((rank) => rank.includes(from))?.[columnOf(from) + (isLong ? -2 : 2)];
  if (to) return eventsOf({ from, to });
  throw new PlayoutError(`${game.turn} cannot castle: the king is not on its first square.`);
}

/** The one legal move. With none, the one that came nearest, so that its refusal names the right rule. */
function likeliest(game: Game, text: string, candidates: Coordinates[]): Coordinates {
  if (candidates.length === 1) return candidates[0];
  const tried = candidates
    .toSorted((one, other) => distance(one.from, one.to) - distance(other.from, other.to))
    .map((move) => ({ move, refusal: game.explain(eventsOf({ ...move, promotion: undefined })) }));
  const legal = tried.filter(({ refusal }) => !refusal).map(({ move }) => move);
  if (legal.length > 1) {
    const options = legal.map((move) => bareSan(game, move)).toSorted();
    throw new PlayoutError(`"${text}" is ambiguous. Write ${options.join(' or ')}.`);
  }
  return legal[0] ?? (tried.find(({ refusal }) => refusal?.kind !== 'not-offered') ?? tried[0]).move;
}

export function readSan(game: Game, text: string): EventInput[] | undefined {
  const { model } = game;
  const chosen = game.pending.length > 0 && CHOICE.exec(text)?.groups?.letter;
  if (chosen) return [choiceOf(readKind(model, chosen))];
  const castling = CASTLING.exec(text);
  if (castling) return readCastling(game, castling.groups?.long !== undefined);
  const parts: Partial<Record<string, string>> = SAN.exec(text)?.groups ?? {};
  const { letter = 'P', rank, to } = parts;
  const kind = kindOf(model, letter);
  if (!to || !kind) return undefined;
  if (!ranksOf(model).flat().includes(to)) throw new PlayoutError(`The board has no ${to}.`);
  const file = parts.file ?? (kind === 'pawn' ? fileOf(to) : undefined);
  const promotion = parts.promotion && readKind(model, parts.promotion);
  const candidates = squaresHolding(game, kind)
    .filter((from) => (!file || fileOf(from) === file) && (!rank || rankOf(from) === rank))
    .map((from) => ({ from, to, promotion }));
  if (candidates.length > 0) return eventsOf(likeliest(game, text, candidates));
  const place =
    file && rank ? ` on ${file}${rank}` : file ? ` on the ${file}-file` : rank && ` on rank ${rank}`;
  throw new PlayoutError(`${game.turn} has no ${kind}${place ?? ''}, so cannot play "${text}".`);
}

/** As little of the first Square as tells the piece from others of its kind that could go there. */
function origin(game: Game, kind: string, { from, to }: Coordinates): string {
  const rivals = squaresHolding(game, kind).filter(
    (other) => other !== from && !game.explain(eventsOf({ from: other, to })),
  );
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
  if (!coordinates) return move.text;
  const sign = game.preview(move, () => {
    if (!game.holds('the player is in check')) return '';
    return game.holds('the player has no legal move') ? '#' : '+';
  });
  return `${bareSan(game, coordinates)}${sign ?? ''}`;
}
