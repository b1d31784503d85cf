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

/** The top of a stack that has grown comes from the nearest that has lost one of that owner's. */
function restackings(before: Board, after: Board): Motion[] {
  const gain = (index: number, owner: string | null): number => {
    const [was, now] = [before, after].map(
      ({ squares }) => squares[index].token?.stack?.filter((each) => each === owner).length ?? 0,
    );
    return now - was;
  };
  return after.squares.flatMap(({ name: square, token }, index): Motion[] => {
    if (!token || gain(index, token.owner) <= 0) return [];
    const sources = [...after.squares.keys()].filter((other) => gain(other, token.owner) < 0);
    const [source] = sources.sort((one, other) => Math.abs(one - index) - Math.abs(other - index));
    return [
      source === undefined
        ? { kind: 'arrive', square }
        : { kind: 'slide', square, from: after.squares[source].name },
    ];
  });
}

export function motionsBetween(before: Board, after: Board): Motion[] {
  if (before.squares.length !== after.squares.length) return [];
  if (after.squares.some(({ token }) => token?.stack)) return restackings(before, after);
  // Seeds are sown onward from the pit that was emptied.
  const first = after.fold
    ? Math.max(
        0,
        after.squares.findIndex(
          ({ token }, index) => token?.shows === '0' && before.squares[index].token?.shows !== '0',
        ),
      )
    : 0;
  const changes = after.squares
    .map((_, step) => (first + step) % after.squares.length)
    .map((index) => ({ now: after.squares[index], was: before.squares[index] }))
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
