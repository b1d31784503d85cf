import type { Fact, Model } from '../../charts/model/model.ts';
import type { EventInput, Move } from './events.ts';
import { readPosition, splitPosition, unnotated, writePosition } from './position-text.ts';
import { arrange, judge } from './set-up.ts';
import type { Table } from './table.ts';

/** A game's own way of writing positions and moves, such as FEN and SAN. Bad text throws a `PlayoutError`. */
export interface Notation<Game> {
  /** What differs from a blank board. A property is given by name. Without these two, positions are in the general form. */
  readPosition?(text: string, model: Model): Fact[];
  /** Looks at a position that it has read, once the game holds it, and throws if it is impossible. */
  checkPosition?(game: Game): void;
  writePosition?(game: Game): string;
  /** Gives nothing if the text is not in this notation. The events need not be legal: the rules decide that. */
  readMove?(game: Game, text: string): EventInput[] | undefined;
  /** Writes a move that is legal now. */
  writeMove?(game: Game, move: Move): string;
}

/** Sets up a position that is in the notation, in the general form, or in both. Gives whether the notation read any of it. */
export function setPosition(
  table: Table,
  notation: Pick<Notation<unknown>, 'readPosition'> | undefined,
  position: string,
  judges: boolean,
): boolean {
  const { machine, objects } = table;
  const { notated, general } = splitPosition(position);
  const isNotated = notation?.readPosition !== undefined && (notated !== '' || general === '');
  const facts = [
    ...((isNotated && notation.readPosition?.(notated, machine.layout.model)) || []),
    ...readPosition(objects, isNotated ? general : position),
  ];
  arrange(machine, objects, facts);
  table.watchFromHere();
  if (judges) judge(machine, objects, facts);
  return isNotated;
}

/** What the notation wrote, followed by whatever it has no place for. If it wrote nothing, the general form. */
export function positionText(
  { machine, objects }: Table,
  notation: Pick<Notation<unknown>, 'readPosition'> | undefined,
  notated: string | undefined,
): string {
  if (notated === undefined) return writePosition(objects);
  const rest = unnotated(objects, () => notation?.readPosition?.(notated, machine.layout.model));
  return rest === '-' ? notated : `${notated} ${rest}`;
}
