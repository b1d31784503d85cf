import { ELAPSE, UNSEEN, type GameEvent, type Model, type Played, type Value } from '../index.ts';
import { AMEND, CAPTURE, PUT, STOP } from '../internal.ts';
import type { Line } from './session.ts';
import { classOf } from './event-text.ts';

/** The rows of a move list. */

// prettier-ignore
const ARROWS: Record<string, string> = {
  top: '↑', right: '→', bottom: '↓', left: '←', 'top right': '↗︎', 'top left': '↖︎', 'bottom right': '↘︎', 'bottom left': '↙︎',
};

export function isTimePassing({ events }: Played): boolean {
  return events.at(0)?.verb === ELAPSE;
}

/** "passes" is written "pass", and "takes back" "take back". */
export function stemOf(verb: string): string {
  return verb.replace(/^\S+/, (word) =>
    word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|sh|ch|x|zz|o)es$|(?<!s)s$/, ''),
  );
}

export const SUIT_SIGNS = new Map(Object.entries({ clubs: '♣', diamonds: '♦', spades: '♠', hearts: '♥' }));

/** "queen of spades" is written Q♠, and "top right Corner of a1" a1↗. */
export function shortName(name: string): string {
  const [, rank, suit] = /^(?:\w+ )?(\d+|jack|queen|king|ace) of (\w+)$/.exec(name) ?? [];
  if (SUIT_SIGNS.has(suit)) return (/\d/.test(rank) ? rank : rank[0].toUpperCase()) + SUIT_SIGNS.get(suit);
  const [, way, square] =
    /^((?:top|bottom)(?: left| right)?|left|right) \w+ of ([a-z]+\d+)$/.exec(name) ?? [];
  return way ? square + ARROWS[way] : name;
}

/** "Point20" is written 20, "White's bar" bar, and Ann's "AnnCard9" 9. */
function bareName(name: Value): string {
  return String(name).replace(/^.+'s |^\D+(?=\d+$)/, '');
}

/** The verb goes without saying where a piece moves between Squares, where a card is played, or where it is the `usual` one. */
function shortEvent(model: Model, event: GameEvent, usual: string | undefined, joint: string): string {
  const { pieces, piles } = model;
  const { verb, args, squares, sender } = event;
  if (verb === UNSEEN) return piles ? '?' : '(unseen)';
  const isGiven = (value: unknown): boolean => pieces.length === 1 && value === pieces[0].name;
  const roles = Object.entries(args).filter(([, value]) => !isGiven(value));
  const isAllSquares = squares.length > 0 && squares.length === roles.length;
  if (isAllSquares && (squares.length > 1 || verb === usual)) return squares.join(joint);
  const names = roles.map(([role, value], at) => {
    const isOwn = String(value).startsWith(`${sender}${classOf(model, value)?.name}`);
    const name = isOwn ? bareName(value) : shortName(String(value ?? 'nothing'));
    // Two numbers would run together.
    return typeof value === 'number' && typeof roles[at - 1]?.[1] === 'number' ? `${role} ${name}` : name;
  });
  return verb === 'plays' && names.length > 0 ? names.join(' ') : [stemOf(verb), ...names].join(' ');
}

/** On a board of piles, a move by so many steps is written by its ends: 24–20. */
function shortStep({ board, piles }: Model, { events: [{ args }, next], trace }: Played): string | undefined {
  const [first, second] = trace.filter(({ verb }) => verb === PUT);
  if (next || !first || !args.from || !piles?.some((sort) => sort.class === board?.class)) return undefined;
  return [args.from, first.args.to].map(bareName).join(second ? '×' : '–');
}

/** What the dice came to in a move that only rolls them, as far as the trace shows it. */
function thrown({ properties }: Model, { events: [{ verb }, next], trace }: Played): Value[] {
  if (next || verb !== 'rolls') return [];
  const isFace = (property?: string): boolean =>
    properties.some(({ id, range }) => id === property && range?.[0] === 1);
  return trace.flatMap(({ property, args }) => (isFace(property) ? (args.to ?? []) : []));
}

/** A move of `history`. With no `notation` of the game's own, it gets a short form. */
export function lineOf(
  model: Model,
  history: readonly Played[],
  played: Played,
  notation = played.text,
): Line {
  const { events, isMove, trace, text } = played;
  const line = { notation, mover: isMove ? events[0].sender : null, isTimePassing: isTimePassing(played) };
  if (!isMove || notation !== text || events.some(({ verb, property }) => verb === AMEND || property))
    return line;
  const usual = history.find((each) => each.isMove && each.events[0].squares.length > 0)?.events[0].verb;
  // A piece that is taken by an event of its own, as after a mill, is not taken by the step before.
  const removed = events
    .flatMap(({ squares }) => (squares.length === 1 ? squares : []))
    .filter((square) => !events[0].squares.includes(square));
  const joint = trace.some(({ verb, squares }) => verb === CAPTURE && !removed.includes(squares[0]))
    ? '×'
    : '–';
  const short = events
    .filter(({ verb }, at) => verb !== STOP || at === 0)
    .map((event) => shortEvent(model, event, usual, joint))
    .join(', ')
    // A piece that goes on is named once on each Square: c3×e5×g7.
    .replace(/\b(\w+), \1(?=[×–])/g, '$1');
  return { ...line, short: shortStep(model, played) ?? [short, ...thrown(model, played)].join(' ') };
}
