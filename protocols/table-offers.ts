import type { Game, Move, Value, View } from '../index.ts';
import { PUT, Rehearsal, type Thing } from '../internal.ts';
import { keyOf, packMoves, unpack, type Offer } from './offers.ts';

/** What a table needs to know of the moves, and their words do not say. */

/** An offer of more events than this is not tried out. */
const MOST_TRIED = 60;

export function thingsOn({ table }: View): Thing[] {
  return [
    ...(table?.things ?? []),
    ...(table?.piles.flatMap(({ things }) => things.filter((thing) => thing !== null)) ?? []),
  ];
}

/** One player's moves as offers, with their `several`, `to` and `scores`. `view` is that player's. */
export function offersOn(game: Game, view: View, moves: Move[]): Offer[] {
  const offers = packMoves(moves);
  const { table, board } = view;
  const things = new Set<Value>(thingsOn(view).map(({ name }) => name));
  const player = offers[0]?.sender;
  if (!table || !player || game.pending.length > 0) return offers;
  const stacks = board?.squares.filter(({ token }) => token?.stack) ?? [];
  const piles = new Set<Value>([...table.piles, ...stacks].map(({ name }) => name));
  const cells = new Set<Value>(table.sheet.flatMap((row) => row.cells.map(({ name }) => name)));
  const rows = new Set<Value>(table.sheet.map(({ name }) => name));
  let made: [Rehearsal | undefined] | undefined;
  const rehearsal = (): Rehearsal | undefined => (made ??= [Rehearsal.of(game, player)])[0];

  return offers.map((offer): Offer => {
    const events = unpack([offer]);
    const roles = Object.entries(offer.args);
    if (roles.length === 0 || offer.several || events.length > MOST_TRIED) return offer;
    const found = (verb: string, among?: Set<Value>): Record<string, Value> =>
      Object.fromEntries(
        events.flatMap((event) => {
          const course = rehearsal()?.course(event);
          const entry = course?.find((each) => each.verb === verb && among?.has(each.sender) !== false);
          return entry ? [[keyOf(event), entry.args.to]] : [];
        }),
      );
    const [[role, values]] = roles;
    if (roles.length === 1 && values.every((value) => rows.has(value) || cells.has(value)))
      return { ...offer, scores: found('#set', cells) };
    const named = roles.filter(([, all]) => all.every((value) => things.has(value) || piles.has(value)));
    if (named.length !== 1) return offer;
    const isShared = offers.some(
      (other) =>
        other !== offer && Object.values(other.args).some((all) => all.some((each) => values.includes(each))),
    );
    // A card that can be played in just one way needs no place to be taken to.
    if (roles.length > 1 || isShared) return { ...offer, to: found(PUT) };
    const several = values.length > 1 && things.has(values[0]) && rehearsal()?.run(offer.verb, role, values);
    return several && several[1] > 1 ? { ...offer, several } : offer;
  });
}
