import { ELAPSE, UNSEEN, type GameEvent, type Model, type Played } from '../index.ts';
import { AMEND, CAPTURE } from '../internal.ts';
import type { Line } from './session.ts';

/** The rows of a move list. */

export function isTimePassing({ events }: Played): boolean {
  return events.at(0)?.verb === ELAPSE;
}

/** "passes" is written "pass", and "takes back" "take back". */
function stemOf(verb: string): string {
  return verb.replace(/^\S+/, (word) =>
    word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|sh|ch|x|zz|o)es$|(?<!s)s$/, ''),
  );
}

/** The verb goes without saying where a piece moves between Squares, or where it is the `usual` one. */
function shortEvent({ pieces }: Model, event: GameEvent, usual: string | undefined, joint: string): string {
  const { verb, args, squares } = event;
  if (verb === UNSEEN) return '(unseen)';
  const isGiven = (value: unknown): boolean => pieces.length === 1 && value === pieces[0].name;
  const values = Object.values(args).filter((value) => !isGiven(value));
  const isAllSquares = squares.length > 0 && squares.length === values.length;
  if (isAllSquares && (squares.length > 1 || verb === usual)) return squares.join(joint);
  return [stemOf(verb), ...values.map((value) => String(value ?? 'nothing'))].join(' ');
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
  const joint = trace.some(({ verb }) => verb === CAPTURE) ? '×' : '–';
  const short = events
    .map((event) => shortEvent(model, event, usual, joint))
    .join(', ')
    // A piece that goes on is named once on each Square: c3×e5×g7.
    .replace(/\b(\w+), \1(?=[×–])/g, '$1');
  return { ...line, short };
}
