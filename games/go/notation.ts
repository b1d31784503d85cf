import {
  PlayoutError,
  type EventInput,
  type Game,
  type Model,
  type Move,
  type Notation,
} from '../../index.ts';
import { squaresOf } from '../squares.ts';
import type { Colour } from './sgf.ts';

const MOVE = /^(?:(?<colour>b|w|black|white)\s+)?(?:pass|(?<square>[a-z]\d{1,2}))$/i;

/** A move as it is written: "d4" or "pass", perhaps after a colour, as in "W d4". */
export interface WrittenMove {
  player: Colour | undefined;
  square: string | undefined;
}

export function parseMove(text: string): WrittenMove | undefined {
  const parts: Partial<Record<string, string>> | undefined = MOVE.exec(text)?.groups;
  if (!parts) return undefined;
  const { colour, square } = parts;
  return {
    player: colour === undefined ? undefined : /^b/i.test(colour) ? 'Black' : 'White',
    square: square?.toLowerCase(),
  };
}

function checkPoint(model: Model, square: string): void {
  if (squaresOf(model).includes(square)) return;
  throw new PlayoutError(`The board has no ${square}.${square[0] === 'i' ? ' Its columns skip I.' : ''}`);
}

function readMove({ model }: Game, text: string): EventInput[] | undefined {
  const move = parseMove(text);
  if (!move) return undefined;
  const { player: sender, square } = move;
  if (square === undefined) return [{ verb: 'passes', sender }];
  checkPoint(model, square);
  return [{ verb: 'places', sender, args: { object: 'stone', on: square } }];
}

/** Where a move puts a stone, null for a pass, and nothing for any other move or action. */
export function pointOf({ events }: Move): string | null | undefined {
  const [{ verb, squares }] = events;
  if (events.length > 1) return undefined;
  return verb === 'passes' ? null : verb === 'places' ? squares[0] : undefined;
}

function writeMove({ turn }: Game, move: Move): string {
  const point = pointOf(move);
  if (point === undefined) return move.text;
  const [{ sender }] = move.events;
  return `${sender === turn ? '' : `${sender?.[0]} `}${point ?? 'pass'}`;
}

/** Moves are written as in GTP. Positions keep the general form. */
export const goNotation: Notation<Game> = { readMove, writeMove };
