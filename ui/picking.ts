import type { Refusal } from '../index.ts';
import type { Offered } from '../protocols/offers.ts';
import type { Scene } from '../protocols/session.ts';

/** From clicks to events. A selection is the spots clicked so far, and here any spot goes by the name of a Square. */

/** An event on offer, with the spots by which it is played. */
export type Pickable = Offered & {
  squares: string[];
  /** The Squares under the shape that it lays. */
  covers?: string[];
};

/** What a click comes to. */
export interface Picked {
  selection: string[];
  play?: Pickable;
  /** For clicks that match no move: what they come to, once the game has said why. */
  explained?(refusal: Refusal | null): { selection: string[]; refusal: Refusal | null };
}

function startingWith<Event extends Pickable>(events: Event[], selection: string[]): Event[] {
  return events.filter(({ squares }) => selection.every((name, index) => squares[index] === name));
}

/** The events that need no further Square. */
export function completed<Event extends Pickable>(events: Event[], selection: string[]): Event[] {
  return startingWith(events, selection).filter(({ squares }) => squares.length === selection.length);
}

/** The Squares that can be clicked next. */
export function nextSquares(events: Pickable[], selection: string[]): Set<string> {
  return new Set(startingWith(events, selection).flatMap(({ squares }) => squares[selection.length] ?? []));
}

/** With a shape in hand: for each Square on which it can be laid, those that it would cover. */
export function previewsOf(events: Pickable[], selection: string[]): Map<string, string[]> {
  const laying = selection.length === 1 ? startingWith(events, selection) : [];
  return new Map(laying.flatMap(({ squares, covers }) => (covers ? [[squares[1], covers]] : [])));
}

/** A piece is dropped into a board of holes, so a click anywhere in a column means the one Square there that can be played. */
export function meantBy({ model, view }: Scene, events: Pickable[], square: string): string {
  if (
    model.looks.style !== 'holed' ||
    model.board?.shape !== 'grid' ||
    events.some(({ squares }) => squares.length > 1)
  )
    return square;
  const squares = view.board?.squares ?? [];
  const clicked = squares.find(({ name }) => name === square);
  const open = nextSquares(events, []);
  const [only, ...others] = squares.filter(
    ({ name, column }) => column === clicked?.column && open.has(name),
  );
  return only && others.length === 0 ? only.name : square;
}

/** A piece that must go on is already in the player's hand. */
export function heldSquares({ pending }: Scene, events: Pickable[]): string[] {
  const [only, ...others] = nextSquares(events, []);
  const isHeld = pending.length > 0 && only && others.length === 0;
  return isHeld && completed(events, [only]).length === 0 ? [only] : [];
}

/**
 * The Squares to mark as possible. With nothing selected that is worth doing only for moves of one click,
 * and only where the rules allow few of the empty Squares.
 */
export function targetsOf({ view, pending }: Scene, events: Pickable[], selection: string[]): Set<string> {
  if (selection.length > 0 || pending.length > 0) return nextSquares(events, selection);
  const squares = view.board?.squares ?? [];
  const single = new Set(events.flatMap((event) => (event.squares.length === 1 ? event.squares : [])));
  const isNarrow =
    single.size <= squares.length / 3 && squares.some(({ name, token }) => !token && !single.has(name));
  return isNarrow ? single : new Set();
}

/** `events` are those on offer now. */
export function pick(
  { view, pending }: Scene,
  events: Pickable[],
  selection: string[],
  square: string,
): Picked {
  const clicked = [...selection, square];
  const matching = startingWith(events, clicked);
  if (matching.length === 1 && matching[0].squares.length === clicked.length)
    return { selection: [], play: matching[0] };
  if (matching.length > 0) return { selection: clicked };
  if (selection.includes(square)) return { selection: selection.slice(0, selection.indexOf(square)) };

  const token = view.board?.squares.find(({ name }) => name === square)?.token;
  if (selection.length === 0) {
    // A piece that cannot move may still be picked up, so that its player can ask why not.
    if (token && events.some(({ squares }) => squares.length > 1)) return { selection: clicked };
    return {
      selection: [],
      explained: (refusal) => ({ selection: token && !refusal ? clicked : [], refusal }),
    };
  }
  const isStart = events.some(({ squares }) => squares.length > 1 && squares[0] === square);
  const isOwn = token !== undefined && token.owner === view.turn && !view.result && pending.length === 0;
  const next = isStart || isOwn ? [square] : [];
  const isWorthSaying = (refusal: Refusal | null): boolean =>
    next.length === 0 || refusal?.kind !== 'not-offered';
  return {
    selection: next,
    explained: (refusal) => ({ selection: next, refusal: isWorthSaying(refusal) ? refusal : null }),
  };
}
