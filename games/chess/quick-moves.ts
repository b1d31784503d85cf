import { PlayoutError, type Explorer, type Model } from '../../index.ts';
import { perModel } from '../per-model.ts';
import type { Doubt } from '../records/format.ts';
import { squaresOf } from '../squares.ts';
import { castlings } from './fen.ts';
import { bare } from './move-text.ts';
import { parseCastling, parseSan, startsFrom } from './san.ts';
import { coordinatesOf, parseUci } from './uci.ts';

/** What a written move says, in an explorer's numbers. The rules are asked which legal move that is. */
interface Pattern {
  to: number;
  /** By Square: 1 if the move may start there. */
  from: Uint8Array;
  /** An index into the model's pieces. Long notation names none. */
  kind: number | undefined;
  promotion: string | undefined;
  /** What the signs claim. */
  takes: boolean;
  checks: boolean;
  mates: boolean;
}

/** A large collection has some ten thousand different words. */
const REMEMBERED = 30_000;
/** For each side, since castling is written alike for both. */
const patternsOf = perModel(({ players }) => players.map(() => new Map<string, Pattern | null>()));

function patternOf(model: Model, side: number, written: string): Pattern | null {
  const text = bare(written);
  const squares = squaresOf(model);
  const long = parseUci(model, text);
  const san = long
    ? undefined
    : (parseSan(model, text) ?? parseCastling(model, text, castlings(model)[2 * side].king));
  const move = long ?? san;
  if (!move) return null;
  return {
    to: squares.indexOf(move.to),
    from: Uint8Array.from(squares, (square) => Number(san ? startsFrom(san, square) : square === long?.from)),
    kind: san && model.pieces.findIndex(({ name }) => name === san.kind),
    promotion: move.promotion,
    takes: /[x:]/.test(text),
    // Not the "+-" or "+/=" that say who stands better.
    checks: /[\p{L}\d).](?:\+{1,2}|#)[!?]*$/u.test(written),
    mates: written.includes('#'),
  };
}

function remembered(model: Model, side: number, text: string): Pattern | null {
  const known = patternsOf(model)[side];
  let pattern = known.get(text);
  if (pattern !== undefined) return pattern;
  try {
    pattern = patternOf(model, side, text);
  } catch (error) {
    if (!(error instanceof PlayoutError)) throw error;
    pattern = null;
  }
  if (known.size === REMEMBERED) known.clear();
  known.set(text, pattern);
  return pattern;
}

/** A pawn that leaves its file takes, en passant if the Square is empty. */
function takes(model: Model, explorer: Explorer, from: number, to: number): boolean {
  if (explorer.kindOn(to) >= 0) return true;
  return (
    model.pieces[explorer.kindOn(from)]?.name === 'pawn' && (to - from) % (model.board?.columns ?? 1) !== 0
  );
}

/** Rules that know no check are not asked again. */
const knowsCheck = perModel(() => ({ value: true }));

function doubtCheck(model: Model, explorer: Explorer, text: string, mates: boolean, doubt: Doubt): void {
  try {
    if (!knowsCheck(model).value) return;
    if (!explorer.question('the player is in check')()) doubt(text, 'gives no check');
    else if (mates && !explorer.question('the player has no legal move')()) doubt(text, 'is not mate');
  } catch (error) {
    if (!(error instanceof PlayoutError)) throw error;
    knowsCheck(model).value = false;
  }
}

/** Plays a move in SAN or UCI if exactly one legal move is written so. */
export function playQuickly(model: Model, explorer: Explorer, text: string, doubt: Doubt): boolean {
  const pattern = remembered(model, explorer.turn - 1, text);
  if (!pattern) return false;
  const { to, kind, promotion } = pattern;
  let [found, matches] = [0, 0];
  for (let index = explorer.list(to) - 1; index >= 0; index--) {
    const from = explorer.square(index, 0);
    if (!pattern.from[from] || (kind !== undefined && explorer.kindOn(from) !== kind)) continue;
    if (promotion !== undefined && coordinatesOf(explorer.move(index))?.promotion !== promotion) continue;
    found = index;
    matches++;
  }
  if (matches === 1 && pattern.takes && !takes(model, explorer, explorer.square(found, 0), to))
    doubt(text, 'captures nothing');
  const isPlayed = matches === 1 && explorer.play(found);
  explorer.unlist();
  if (isPlayed && pattern.checks) doubtCheck(model, explorer, text, pattern.mates, doubt);
  return isPlayed;
}
