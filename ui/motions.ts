import type { Token } from '../index.ts';
import type { SquareView } from '../internal.ts';
import type { Board } from './shapes.ts';

/** How the things on a board have come to be where they are, as far as two pictures of it tell. */

export type Motion =
  | { kind: 'slide'; square: string; from: string }
  /** It has changed sides, or is a number that has changed, or was not there. */
  | { kind: 'flip' | 'count' | 'arrive'; square: string }
  | { kind: 'leave'; square: string; token: Token };

/** More changes than this are another position, and not a move. */
const MOST_CHANGES = 100;

/** The same for things that cannot be told apart. */
function keyOf(token: Token | undefined): string {
  const { name, number } = token?.part?.figure ?? {};
  return token ? JSON.stringify([token.shows, token.owner, name, number]) : '';
}

function isNumber(token: Token | undefined): boolean {
  return token !== undefined && Number.isFinite(Number(token.shows));
}

export function motionsBetween(before: Board, after: Board): Motion[] {
  if (before.squares.length !== after.squares.length) return [];
  const changes = after.squares
    .map((now, index) => ({ now, was: before.squares[index] }))
    // What fog covers or uncovers has not moved, unless it is a figure that is seen in both.
    .filter(
      ({ now, was }) =>
        keyOf(now.token) !== keyOf(was.token) && (now.fog === was.fog || now.token?.part || was.token?.part),
    );
  if (changes.length > MOST_CHANGES) return [];
  const left = new Set(changes.filter(({ was }) => was.token));
  const distance = (one: SquareView, other: SquareView): number =>
    Math.hypot(one.column - other.column, one.row - other.row);
  const arrivals = changes.flatMap(({ now, was }): Motion[] => {
    const { name: square, token } = now;
    if (!token) return [];
    if (isNumber(token)) return [{ kind: 'count', square }];
    // Two discs that change sides together have not changed places.
    const [source] = [...left]
      .filter(
        (other) => keyOf(other.was.token) === keyOf(token) && (token.part ?? !(was.token && other.now.token)),
      )
      .sort((one, other) => distance(one.was, now) - distance(other.was, now));
    if (!source) return [{ kind: was.token && was.token.owner !== token.owner ? 'flip' : 'arrive', square }];
    left.delete(source);
    return [{ kind: 'slide', square, from: source.was.name }];
  });
  const slidOnto = new Set(arrivals.flatMap(({ kind, square }) => (kind === 'slide' ? square : [])));
  const departures = [...left].flatMap(({ now, was: { name: square, token } }): Motion[] =>
    token && !token.part && (!now.token || slidOnto.has(square)) ? [{ kind: 'leave', square, token }] : [],
  );
  return [...arrivals, ...departures];
}
