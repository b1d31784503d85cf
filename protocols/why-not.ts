import type { EventInput, Game, GameEvent } from '../index.ts';
import type { Explained } from './session.ts';

/** An event like this one, on other Squares. */
function movedTo({ verb, property, sender, args, squares }: GameEvent, others: string[]): EventInput[] {
  const roles = Object.keys(args).filter((role) => squares.includes(String(args[role])));
  if (roles.length !== others.length) return [];
  const changed = Object.fromEntries(roles.map((role, index) => [role, others[index]]));
  return [{ verb, property, sender, args: { ...args, ...changed } }];
}

/**
 * Why no event on just these Squares can be played, or null if none names so many. Of all that the clicks could have
 * meant, a move that was offered and then refused says most.  Do not ask it of a game that hides things.
 */
export function whyNot(game: Game, squares: string[]): Explained | null {
  const events = game.moves().map(({ events: [first] }) => first);
  const near = events.filter((event) => squares.slice(0, -1).every((name, at) => event.squares[at] === name));
  const alike = [...new Map([...near, ...events].map((event) => [event.verb, event])).values()];
  const attempts = [...alike.flatMap((event) => movedTo(event, squares)), ...game.eventsOn(squares)];
  const distinct = new Map(
    attempts.map((attempt) => [JSON.stringify([attempt.verb, attempt.args]), attempt]),
  );
  const found = [...distinct.values()].flatMap((input) => {
    const refusal = game.explain(input);
    return refusal ? [{ input, refusal }] : [];
  });
  return found.find(({ refusal }) => refusal.kind !== 'not-offered') ?? found.at(0) ?? null;
}
