import type { Model, Value, View } from '../index.ts';
import { squaresUnder, type PoseView } from '../internal.ts';
import { classOf } from '../protocols/event-text.ts';
import type { Offered } from '../protocols/offers.ts';
import type { Pickable } from './picking.ts';
import { thingsOn } from '../protocols/table-offers.ts';

/** A spot is anything that is drawn and can be touched: a Square, a Side, a card, a pile, a piece in hand, a line of the score sheet. */

/** At a Corner, these words lay something along the lines that meet there. Each has a spot of its own. */
export const LIES = ['horizontal', 'vertical'];

function posesOn({ table }: View): PoseView[] {
  return table?.shapes?.flatMap(({ poses }) => poses) ?? [];
}

export function isPose(view: View, name: string | undefined): boolean {
  return posesOn(view).some((pose) => pose.name === name);
}

/** A shape is laid by a touch on any Square that it can cover. Of the ways to cover that, the one whose middle is nearest is meant. */
export function withShapesSnapped(view: View, events: Pickable[]): Pickable[] {
  const poses = new Map(posesOn(view).map((pose) => [pose.name, pose]));
  if (poses.size === 0) return events;
  const best = new Map<string, { event: Pickable; distance: number }>();
  const others = events.filter((event) => {
    const pose = event.squares.flatMap((name) => poses.get(name) ?? []).at(0);
    const anchor = event.squares.find((name) => name !== pose?.name);
    if (!pose || anchor === undefined || event.squares.length !== 2) return true;
    const under = squaresUnder(view.board?.squares ?? [], pose, anchor);
    const covers = under.map(({ name }) => name);
    for (const { name, column, row } of under) {
      const distance = under.reduce(
        (sum, other) => sum + (other.column - column) ** 2 + (other.row - row) ** 2,
        0,
      );
      const key = `${event.verb} ${pose.name} ${name}`;
      if (distance < (best.get(key)?.distance ?? Infinity))
        best.set(key, { event: { ...event, squares: [pose.name, name], covers }, distance });
    }
    return false;
  });
  return [...others, ...[...best.values()].map(({ event }) => event)];
}

export function spotNames(view: View): Set<Value> {
  const { board, table } = view;
  const rows = table?.sheet.flatMap((row) => [row, ...row.cells]);
  return new Set(
    [board?.squares, board?.borders, table?.piles, thingsOn(view), rows, posesOn(view)].flatMap((all = []) =>
      all.map(({ name }) => name),
    ),
  );
}

/** The ways to play an event by touch: for each, the spots in their order. `to` is where it takes something. */
export function waysToTouch(
  model: Model,
  view: View,
  names: ReadonlySet<Value>,
  { verb, sender, args }: Offered,
  to: Value = null,
): string[][] {
  const values = Object.values(args);
  const spots = [sender, ...values].flatMap((value) => (names.has(value) ? String(value) : []));
  const lie = LIES.find((word) => values.includes(word));
  if (spots.length === 1 && lie && classOf(model, spots[0])?.name === model.board?.corners)
    return [[`${spots[0]}, ${lie}`]];
  const { reserves = [], piles = [], things = [] } = view.table ?? {};
  const reserve = reserves.find(
    ({ owner, shows, count }) => owner === sender && count > 0 && values.includes(shows),
  );
  // With one kind of piece, there is no need to say which.
  if (reserve && spots.length === 1)
    return [[reserve.name, ...spots], ...(model.pieces.length === 1 ? [spots] : [])];
  if (names.has(to)) return [[...spots, String(to)], ...(values.length === 1 ? [spots] : [])];
  if (spots.length > 0 || values.length > 0) return [spots];
  const deck = piles.find(({ faces, holder }) => faces === 'down' && !holder);
  if (deck && /^(?:draws|deals|turns|redeals|recycles)\b/.test(verb)) return [[], [deck.name]];
  // With no board, the dice are what is chosen among, and a slip must not throw them.
  const dice = /^(?:rolls|throws)\b/.test(verb) && view.board ? things : [];
  return [[], ...dice.map(({ name }) => [name])];
}

/** An event like one of those on offer, but on these spots, so that the rules can say what is wrong with it. */
export function nearMiss(model: Model, events: Pickable[], touched: string[]): Offered | undefined {
  const fits = ({ squares, args }: Pickable): boolean =>
    squares.length === touched.length &&
    squares.every(
      (spot, at) =>
        spot === touched[at] ||
        (Object.values(args).includes(spot) && classOf(model, spot) === classOf(model, touched[at])),
    );
  const like = events.find(fits);
  if (!like) return undefined;
  const swapped = new Map<Value, string>(like.squares.map((spot, at) => [spot, touched[at]]));
  return {
    ...like,
    args: Object.fromEntries(
      Object.entries(like.args).map(([role, value]) => [role, swapped.get(value) ?? value]),
    ),
  };
}
