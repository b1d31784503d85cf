import type { Model, Value, View } from '../index.ts';
import { isSquare, squaresOf } from '../protocols/event-text.ts';
import { groupBy, keyOf, shapeOf, unpack, type Offer, type Offered } from '../protocols/offers.ts';
import type { Scene } from '../protocols/session.ts';
import type { Pickable } from './picking.ts';
import { spotNames, waysToTouch, withShapesSnapped } from './spots.ts';
import { thingsOn } from '../protocols/table-offers.ts';

/** Moves that are too varied to be told by their Squares are orders, which are put together a part at a time. */

/** With more than this, a chooser or a row of buttons is too long to read. */
export const MOST_WORDINGS = 12;

/** All that can be played. */
export interface Choices {
  /** Played by their Squares, or by a button each. */
  events: Pickable[];
  orders: Offer[];
  /** The figures on the board that can be given an order. */
  figures: string[];
  /** Things of which a move takes several. They are gathered first, and then played together. */
  several?: { events: Pickable[]; least: number; most: number };
}

/** An order as far as it has been chosen. */
export interface Draft {
  figure?: string;
  /** The offers of one shape, with one value left in each role that is chosen. */
  offers?: Offer[];
  /** The roles in which a Square has been picked. */
  picked?: string[];
  /** The draft that this one came from. */
  before?: Draft;
}

/** What is to be chosen next. */
export interface Question {
  role: string;
  values: Value[];
  isSquare: boolean;
}

export function pickables(model: Model, offers: Offer[]): Pickable[] {
  return unpack(offers).map((event) => ({ ...event, squares: squaresOf(model, event) }));
}

function figureOn({ board }: View, square: string): string | undefined {
  return board?.squares.find(({ name }) => name === square)?.token?.part?.figure?.name;
}

/** The first role that names the sender's own figures. */
function figureRole({ args }: Offer, figures: ReadonlySet<Value>): string | undefined {
  return Object.keys(args).find((role) => args[role].some((value) => figures.has(value)));
}

function withoutSpots(spots: ReadonlySet<Value>, offer: Offer): Offer {
  const args = Object.entries(offer.args).filter(([, values]) => !spots.has(values[0]));
  return { ...offer, args: Object.fromEntries(args) };
}

export function choicesOf({ model, view, moves }: Scene): Choices {
  const tokens = view.board?.squares.flatMap(({ token }) => token ?? []) ?? [];
  const own = new Set(
    tokens.flatMap(({ owner, part }) =>
      [null, view.turn].includes(owner) ? (part?.figure?.name ?? []) : [],
    ),
  );
  const named = new Set(moves.flatMap((offer) => offer.args[figureRole(offer, own) ?? ''] ?? []));
  const figures = [...own]
    .filter((name) => named.has(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const spots = spotNames(view);
  const wordings = new Set(
    unpack(moves.map((offer) => withoutSpots(spots, offer))).map((event) => JSON.stringify(event)),
  );
  // Among figures, a click on a Square chooses one, so it cannot also be a move.
  const isOrder = (offer: Offer): boolean =>
    figures.length > 0
      ? Object.keys(offer.args).length > 0
      : wordings.size > MOST_WORDINGS && Object.keys(withoutSpots(spots, offer).args).length > 0;
  const touchable = (offers: Offer[]): Pickable[] =>
    offers.flatMap((offer) =>
      unpack([offer]).flatMap((event) =>
        waysToTouch(model, view, spots, event, offer.to?.[keyOf(event)]).map((squares) => ({
          ...event,
          squares,
        })),
      ),
    );
  const things = new Set<Value>(thingsOn(view).map(({ name }) => name));
  const gathered = moves.find(
    ({ several, args }) => several && Object.values(args)[0].every((value) => things.has(value)),
  );
  const [least, most] = gathered?.several ?? [1, 1];
  return {
    events: withShapesSnapped(view, touchable(moves.filter((offer) => !isOrder(offer)))),
    ...(gathered && { several: { events: touchable([gathered]), least, most } }),
    orders: moves.filter(isOrder),
    figures,
  };
}

function narrowed(offers: Offer[], role: string, value: Value): Offer[] {
  return offers.flatMap((offer) =>
    offer.args[role].includes(value) ? [{ ...offer, args: { ...offer.args, [role]: [value] } }] : [],
  );
}

/** A draft for each kind of order that the figure can be given or, with none, that is given to no figure. */
export function kindsOf({ orders, figures }: Choices, figure: string | undefined): Draft[] {
  const all = new Set(figures);
  const fitting = orders.flatMap((offer) => {
    const role = figureRole(offer, all);
    if (role === undefined || figure === undefined) return role === figure ? [offer] : [];
    return narrowed([offer], role, figure);
  });
  return [...groupBy(fitting, shapeOf).values()].map((offers) => ({
    figure,
    offers,
    before: figure === undefined ? {} : { figure, before: {} },
  }));
}

function rankOf({ isSquare, values }: Question): number {
  return isSquare ? 2 : Number(typeof values[0] === 'number');
}

/** Words come first, then numbers, then Squares. One that leaves no choice is not asked for, but a Square always is. */
export function questionsOf(model: Model, { offers = [], picked = [] }: Draft): Question[] {
  return Object.keys(offers[0]?.args ?? {})
    .map((role) => {
      const values = [...new Set(offers.flatMap(({ args }) => args[role]))];
      if (values.every((value) => typeof value === 'number')) values.sort((one, other) => one - other);
      return { role, values, isSquare: values.every((value) => isSquare(model, value)) };
    })
    .filter((question) => (question.isSquare ? !picked.includes(question.role) : question.values.length > 1))
    .sort((one, other) => rankOf(one) - rankOf(other));
}

export function answered(draft: Draft, { role }: Question, value: Value): Draft {
  const { offers = [], picked = [] } = draft;
  return { ...draft, offers: narrowed(offers, role, value), picked: [...picked, role], before: draft };
}

/** One of the events that a draft may still become. Once no question is left, the only one. */
export function exampleOf({ offers = [] }: Draft): Offered {
  const args = Object.entries(offers[0].args).map(([role, [value]]): [string, Value] => [role, value]);
  return { ...offers[0], args: Object.fromEntries(args) };
}

/** The draft after a click on a Square, or nothing if the click has no bearing on it. */
export function clicked(
  { model, view }: Scene,
  { figures }: Choices,
  draft: Draft,
  square: string,
): Draft | undefined {
  const question = questionsOf(model, draft).at(0);
  const figure = figureOn(view, square);
  const answer = question?.values.find((value) => value === square || value === figure);
  if (question && answer !== undefined) return answered(draft, question, answer);
  if (figure !== undefined && figures.includes(figure))
    return figure === draft.figure && !question ? {} : { figure, before: {} };
  if (question) return draft;
  return figures.length > 0 ? {} : undefined;
}

export function isGatherable({ several }: Choices, name: string): boolean {
  return several?.events.some(({ squares }) => squares[0] === name) ?? false;
}

/** By the name of a line of the score sheet, or of a cell: what a move would write there. */
export function scoresOf(offers: Offer[]): Map<string, Value> {
  return new Map(offers.flatMap(({ scores = {} }) => Object.entries(scores)));
}
