import { nameKey, type GameEvent, type Model, type Value } from '../../index.ts';
import { eventText, isSquare, worded } from '../../protocols/event-text.ts';
import { packMoves, unpack, type Offer } from '../../protocols/offers.ts';
import type { Scene } from '../../protocols/session.ts';
import { thingsOn } from '../../protocols/table-offers.ts';
import { shortName } from '../../protocols/lines.ts';

/** From what a player types to the events on offer, and from those back to a list short enough to read. */

const MOST_SPELT_OUT = 12;

function wordsOf(text: string): string[] {
  return text.match(/-?[\p{L}\p{M}\p{N}]+(?:\.\d+)?/gu)?.map(nameKey) ?? [];
}

/** A card may be typed as it is printed, or with its suit's initial: Q♠ or qs. */
function withCardsNamed({ view }: Scene, line: string): string {
  const names = new Map(
    thingsOn(view).flatMap(({ name, suit = '' }) => {
      const short = shortName(name).toLowerCase();
      return short === name.toLowerCase()
        ? []
        : [short, short.slice(0, -1) + suit[0]].map((key) => [key, name]);
    }),
  );
  return line.replace(/\S+/g, (word) => names.get(word.toLowerCase()) ?? word);
}

/** An order may be typed as a command: "fire" for "fires". */
function isSameWord(typed: string, word: string): boolean {
  return [typed, `${typed}s`, `${typed}es`, typed.replace(/y$/, 'ies')].includes(word);
}

function isInOrder(typed: string[], words: string[]): boolean {
  return (
    words.reduce(
      (found, word) => found + Number(found < typed.length && isSameWord(typed[found], word)),
      0,
    ) === typed.length
  );
}

/** The events that have all these words. One that is typed in full is `exact`. */
export function eventsNamed(scene: Scene, line: string): { events: GameEvent[]; isExact: boolean } {
  const { model, moves, actions, seat } = scene;
  const typed = wordsOf(withCardsNamed(scene, line).replace(/^the player\b/i, () => seat ?? ''));
  const offered = unpack([...moves, ...actions]).map((event) => worded(model, event));
  const exact = offered.filter(({ text }) => wordsOf(text).join(' ') === typed.join(' '));
  if (exact.length > 0) return { events: exact, isExact: true };
  const has =
    (words: string[]) =>
    (word: string): boolean =>
      words.some((other) => isSameWord(word, other));
  const labels = new Map<Value, string | undefined>(
    thingsOn(scene.view).map(({ name, label }) => [name, label]),
  );
  const events = offered.filter(({ text, verb, args }) => {
    const values = Object.values(args);
    // "Bid 3" names the card with a 3 on it.
    const written = values.flatMap((value) => wordsOf(labels.get(value) ?? ''));
    const words = [...wordsOf(text), ...written];
    // "The" or the player's own name must not be enough to play the only move that there is.
    if (!typed.every(has(words)) || !typed.some(has([...wordsOf([verb, ...values].join(' ')), ...written])))
      return false;
    // Where two Squares or two numbers could be mixed up, the order of the words counts.
    const isAlike = (test: (value: Value) => boolean): boolean => values.filter(test).length > 1;
    const needsOrder =
      isAlike((value) => isSquare(model, value)) || isAlike((value) => typeof value === 'number');
    return !needsOrder || isInOrder(typed, words);
  });
  return { events, isExact: false };
}

/** A line for each product: "White moves from b1 to {a3|c3}". */
export function offersText(model: Model, offers: Offer[]): string {
  const lines = offers.map((offer) => {
    const roles = Object.entries(offer.args);
    const blanks = roles
      .filter(([, values]) => values.length > 1)
      .map(([role, values]) => [role, `{${valuesText(values)}}`]);
    const args = Object.fromEntries(roles.map(([role, [first]]) => [role, first]));
    return eventText(model, { ...offer, args }, Object.fromEntries(blanks));
  });
  return lines.join('\n');
}

export function eventsText(model: Model, events: GameEvent[]): string {
  return offersText(model, packMoves(events.map((event) => ({ events: [event], text: event.text }))));
}

function valuesText(values: Value[]): string {
  return values.length <= MOST_SPELT_OUT
    ? values.join('|')
    : `${values.slice(0, 3).join('|')}|…|${values.at(-1)}: ${values.length} in all`;
}
