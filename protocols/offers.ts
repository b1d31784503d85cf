import type { EventInput, GameEvent, Move, Value } from '../index.ts';

/** Events of one verb: every way to take one value for each role. Thousands of moves come to a few of these. */
export interface Offer extends Pick<GameEvent, 'verb' | 'property' | 'sender'> {
  /** In the order of the sentence. */
  args: Record<string, Value[]>;
  /** Where more such events follow at once, each naming one thing: the fewest and the most that there are in all. */
  several?: [number, number];
  /** By `keyOf` an event: the pile to which it takes something, and what it writes on the score sheet. */
  to?: Record<string, Value>;
  scores?: Record<string, Value>;
}

/** An event with all its parts given. */
export type Offered = EventInput & Pick<GameEvent, 'sender' | 'args'>;

/** Tells apart the events of one offer. */
export function keyOf({ args }: Offered): string {
  return Object.values(args).join(', ');
}

/** In the order in which each key first comes. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The same for all events, and all offers, that differ only in their arguments' values. */
export function shapeOf({ verb, property, sender, args }: Offer | Offered): string {
  return [verb, property, sender, ...Object.keys(args)].join('\n');
}

/** Products that share no event, and together hold just these. First values that go on alike share a product. */
function factor(events: GameEvent[], [role, ...others]: string[]): Offer['args'][] {
  if (role === undefined) return [{}];
  const branches = [...groupBy(events, ({ args }) => args[role])].flatMap(([value, alike]) =>
    factor(alike, others).map((rest) => ({ value, rest })),
  );
  return [...groupBy(branches, ({ rest }) => JSON.stringify(rest)).values()].map((alike) => ({
    [role]: alike.map(({ value }) => value),
    ...alike[0].rest,
  }));
}

/** How many events of one shape a move begins with. */
function runOf({ events }: Move): number {
  const other = events.findIndex((event, at) => at > 0 && shapeOf(event) !== shapeOf(events[0]));
  return other < 0 ? events.length : other;
}

/** The first event of each move, once: the four promotions on one Square begin alike. */
export function packMoves(moves: Move[]): Offer[] {
  return [...groupBy(moves, ({ events }) => shapeOf(events[0])).values()].flatMap((alike) => {
    const events = alike.map((move) => move.events[0]);
    const [{ verb, property, sender, args: example }] = events;
    const runs = Object.keys(example).length === 1 ? [...new Set(alike.map(runOf))] : [1];
    const several: [number, number] = [Math.min(...runs), Math.max(...runs)];
    return factor(events, Object.keys(example)).map((args) => ({
      verb,
      ...(property !== undefined && { property }),
      sender,
      args,
      ...(several[1] > 1 && { several }),
    }));
  });
}

export function unpack(offers: Offer[]): Offered[] {
  return offers.flatMap(({ verb, property, sender, args }) =>
    Object.entries(args).reduce<Offered[]>(
      (events, [role, values]) =>
        events.flatMap((event) =>
          values.map((value) => ({ ...event, args: { ...event.args, [role]: value } })),
        ),
      [{ verb, ...(property !== undefined && { property }), sender, args: {} }],
    ),
  );
}

export function countOf(offers: Offer[]): number {
  const sizeOf = ({ args }: Offer): number =>
    Object.values(args).reduce((size, { length }) => size * length, 1);
  return offers.reduce((count, offer) => count + sizeOf(offer), 0);
}
