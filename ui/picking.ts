import type { EventInput, Game, GameEvent, Move, Refusal, View } from '../index.ts';

/** From clicks on Squares to events. A selection is the Squares clicked so far. */

/** What a click comes to. */
export interface Picked {
  selection: string[];
  play?: GameEvent;
  refused?: { squares: string[]; refusal: Refusal };
}

/** The first event of each move, once: the four promotions on one Square begin alike. */
export function firstEvents(moves: Move[]): GameEvent[] {
  return [...new Map(moves.map(({ events: [event] }) => [event.text, event])).values()];
}

function startingWith(events: GameEvent[], selection: string[]): GameEvent[] {
  return events.filter(({ squares }) => selection.every((name, index) => squares[index] === name));
}

/** The events that need no further Square. */
export function completed(events: GameEvent[], selection: string[]): GameEvent[] {
  return startingWith(events, selection).filter(({ squares }) => squares.length === selection.length);
}

/** The Squares that can be clicked next. */
export function nextSquares(events: GameEvent[], selection: string[]): Set<string> {
  return new Set(startingWith(events, selection).flatMap(({ squares }) => squares[selection.length] ?? []));
}

/** A piece that must go on is already in the player's hand. */
export function heldSquares(game: Game, events: GameEvent[]): string[] {
  const [only, ...others] = nextSquares(events, []);
  const isHeld = game.pending.length > 0 && only && others.length === 0;
  return isHeld && completed(events, [only]).length === 0 ? [only] : [];
}

/**
 * The Squares to mark as possible. With nothing selected that is worth doing only for moves of one click,
 * and only where the rules allow few of the empty Squares.
 */
export function targetsOf(game: Game, view: View, events: GameEvent[], selection: string[]): Set<string> {
  if (selection.length > 0 || game.pending.length > 0) return nextSquares(events, selection);
  const squares = view.board?.squares ?? [];
  const single = new Set(events.flatMap((event) => (event.squares.length === 1 ? event.squares : [])));
  const isNarrow =
    single.size <= squares.length / 3 && squares.some(({ name, token }) => !token && !single.has(name));
  return isNarrow ? single : new Set();
}

/** An event like this one, on other Squares. */
function movedTo({ verb, property, sender, args, squares }: GameEvent, others: string[]): EventInput[] {
  const roles = Object.keys(args).filter((role) => squares.includes(String(args[role])));
  if (roles.length !== others.length) return [];
  const changed = Object.fromEntries(roles.map((role, index) => [role, others[index]]));
  return [{ verb, property, sender, args: { ...args, ...changed } }];
}

/** Of all that the clicks could have meant, a move that was offered and then refused says most. */
function whyNot(game: Game, events: GameEvent[], squares: string[]): Picked['refused'] {
  const nearFirst = [...startingWith(events, squares.slice(0, -1)), ...events];
  const alike = [...new Map(nearFirst.map((event) => [event.verb, event])).values()];
  const attempts = [...alike.flatMap((event) => movedTo(event, squares)), ...game.eventsOn(squares)];
  const distinct = new Map(
    attempts.map((attempt) => [JSON.stringify([attempt.verb, attempt.args]), attempt]),
  );
  const refusals = [...distinct.values()].flatMap((attempt) => game.explain(attempt) ?? []);
  const refusal = refusals.find(({ kind }) => kind !== 'not-offered') ?? refusals[0];
  return refusal && { squares, refusal };
}

/** `events` are those on offer now. */
export function pick(
  game: Game,
  view: View,
  events: GameEvent[],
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
  const refused = whyNot(game, events, clicked);
  if (selection.length === 0) {
    // A piece that cannot move may still be picked up, so that its player can ask why not.
    const isMovingGame = !refused || events.some(({ squares }) => squares.length > 1);
    return token && isMovingGame ? { selection: clicked } : { selection: [], refused };
  }
  const isStart = events.some(({ squares }) => squares.length > 1 && squares[0] === square);
  const isOwn = token !== undefined && token.owner === view.turn && !view.result && game.pending.length === 0;
  if (!isStart && !isOwn) return { selection: [], refused };
  return { selection: [square], refused: refused?.refusal.kind === 'not-offered' ? undefined : refused };
}
