import {
  GAME,
  NUMBER,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  TURN,
  WINNER,
  type Property,
} from '../../../charts/model/model.ts';
import { nameKey } from '../../../charts/model/names.ts';
import { propertyText, valueText } from '../../../charts/model/wording.ts';
import type { Extent } from '../../forms/layout.ts';
import type { Encoded } from '../../game/events.ts';
import type { Table } from '../../game/table.ts';
import type { Machine } from '../../machine.ts';
import { scramble } from '../../machine/chance.ts';
import type { Note } from '../../machine/support.ts';
import type { Common } from './changes.ts';

/** One property of the objects that both programs name. */
interface Column {
  property: Property;
  extent: Extent;
  named: number[];
  base: number;
  salt: number;
  /** By object: the value when the last digest was made, and its part in that. */
  last: Float64Array;
  terms: Int32Array;
}

function hashOf(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = scramble(hash ^ text.charCodeAt(at));
  return hash;
}

function hashOfNumber(value: number): number {
  return value === (value | 0) ? value : hashOf(String(value));
}

/**
 * A state, and the messages that led to it, in terms that do not depend on the program's layout: as a hash for the
 * search, and in English for the reader. Each method needs the table's game to have the machine.
 */
export class Outcome {
  /** Whether the messages of a superstep have to be noted. */
  readonly hasMessages: boolean;
  private readonly machine: Machine;
  private readonly common: Common;
  private readonly columns: Column[];
  private readonly signatureHashes: number[];
  private readonly nameHashes: (number | undefined)[] = [0];

  constructor({ machine, objects }: Table, common: Common) {
    const { layout, prepared } = machine;
    this.machine = machine;
    this.common = common;
    this.hasMessages = common.verbs.size > 0;
    this.signatureHashes = prepared.signatures.all.map(({ verb, property, slots }) =>
      hashOf([verb, property, ...slots.map(({ role }) => role)].join()),
    );
    this.columns = layout.model.properties
      .filter(({ id }) => common.properties.has(id))
      .map((property) => {
        const extent = layout.extent(property.owner);
        const named = objects
          .members({ ...extent, added: undefined })
          .filter((id) => common.objects.has(nameKey(objects.name(id))));
        const [last, terms] = [new Float64Array(extent.capacity).fill(NaN), new Int32Array(extent.capacity)];
        return {
          property,
          extent,
          named,
          base: layout.base(property.id),
          salt: hashOf(property.id),
          last,
          terms,
        };
      });
  }

  /** Mixes an event into a hash: all of it, or its verb, its sender and its last argument. */
  withEvent(table: Table, hash: number, { signature, args }: Encoded, isWhole = true): number {
    const { slots } = this.machine.prepared.signatures.all[signature];
    let mixed = scramble(hash ^ this.signatureHashes[signature]);
    for (let slot = 0; slot < slots.length; slot++) {
      if (!isWhole && slot > 0 && slot < slots.length - 1) continue;
      const value = slots[slot].type === NUMBER ? hashOfNumber(args[slot]) : this.nameHash(table, args[slot]);
      mixed = scramble(mixed + value);
    }
    return mixed;
  }

  /** The order of the messages is left out, since a new rule can change it to no effect. */
  digest(table: Table, notes: readonly Note[]): number {
    const { layout, store, decider, isOver } = this.machine;
    let sum = isOver ? 0 : this.nameHash(table, decider);
    for (const column of this.columns) {
      const { id, type } = column.property;
      if (id === PIECE_OWNER || (isOver && id === TURN)) continue;
      const { base, salt, last, terms } = column;
      const values = type === NUMBER ? store.numbers : store.cells;
      const objects = this.objectsOf(table, column);
      for (let index = 0; index < objects.length; index++) {
        const stored = values[base + objects[index]];
        // Few values change from one digest to the next.
        if (stored !== last[index]) {
          const value =
            type === NUMBER
              ? hashOfNumber(stored)
              : id === PIECE_KIND
                ? this.nameHash(table, layout.kindOf(stored)) +
                  3 * this.nameHash(table, layout.ownerOf(stored))
                : this.nameHash(table, stored);
          last[index] = stored;
          terms[index] = scramble(scramble(salt ^ this.nameHash(table, objects[index])) + value);
        }
        sum = (sum + terms[index]) | 0;
      }
    }
    for (const note of notes) if (this.counts(note)) sum = (sum + this.withEvent(table, 0, note)) | 0;
    if (this.common.sights) for (const text of this.unseen(table)) sum = (sum + hashOf(text)) | 0;
    return sum;
  }

  /** Clauses such as "e4 holds White's pawn". Two outcomes with different digests differ in some of these. */
  clauses(table: Table, notes: readonly Note[]): string[] {
    const { objects } = table;
    const { layout, decider } = this.machine;
    const result = table.result();
    const standing = result
      ? 'winner' in result
        ? `${result.winner} wins`
        : 'the game is drawn'
      : `${objects.name(decider)} is to play`;
    const values = this.columns
      .filter(({ property }) => ![PIECE_OWNER, WINNER, OVER, TURN].includes(property.id))
      .flatMap((column) =>
        this.objectsOf(table, column).flatMap(
          (object) => this.valueClause(table, column.property, object) ?? [],
        ),
      );
    const times = new Map<string, number>();
    for (const { text } of table.entriesOf(notes.filter((note) => this.counts(note))))
      times.set(text, (times.get(text) ?? 0) + 1);
    const turn = !result && decider !== this.machine.turn ? ` in ${objects.get(GAME, TURN)}'s turn` : '';
    return [
      ...(layout.model.players.length > 0 ? [standing + turn] : []),
      ...values,
      ...[...times].map(([text, count]) => (count === 1 ? text : `${text} (${count} times)`)),
      ...(this.common.sights ? this.unseen(table) : []),
    ];
  }

  private valueClause(
    { objects }: Table,
    { id, name, type, flag, carried }: Property,
    object: number,
  ): string | undefined {
    const { layout } = this.machine;
    const textOf = (stored: number, of: string): string =>
      valueText(objects.decode(stored, of), of === NUMBER ? undefined : layout.extentOf(stored)?.of);
    const [stored, subject] = [this.machine.read(id, object), textOf(object, '')];
    if (carried && id !== PIECE_KIND && this.machine.read(PIECE_KIND, object) === 0) return undefined;
    if (flag) return `${subject} is ${stored === 0 ? 'not ' : ''}${name}`;
    if (id !== PIECE_KIND)
      return `${propertyText(subject, name, layout.extentOf(object)?.of)} is ${textOf(stored, type)}`;
    const owner = this.machine.read(PIECE_OWNER, object);
    if (stored === 0) return `${subject} is empty`;
    return `${subject} holds ${owner === 0 ? textOf(stored, type) : `${objects.name(owner)}'s ${objects.name(stored)}`}`;
  }

  private unseen(table: Table): string[] {
    const { objects, engine } = table;
    const { layout, isOver } = this.machine;
    if (!layout.model.hides || isOver) return [];
    return layout.model.players.flatMap((player) => {
      const seen = table.aside(() => engine.sights.seenBy(layout.idOf(player)));
      const values = this.columns.flatMap((column) =>
        this.objectsOf(table, column)
          .filter((object) => !seen.knows(column.property, object))
          .map((object) =>
            propertyText(objects.name(object), column.property.name, layout.extentOf(object)?.of),
          ),
      );
      return [...values, ...(seen.moves ? [] : ["the others' moves"])].map(
        (what) => `${player} does not see ${what}`,
      );
    });
  }

  private counts({ signature, chart }: Note): boolean {
    return chart >= 0 && this.common.verbs.has(this.machine.prepared.signatures.all[signature].verb);
  }

  private objectsOf({ objects }: Table, { extent, named }: Column): number[] {
    return extent.added ? [...named, ...objects.members(extent).slice(extent.size)] : named;
  }

  private nameHash({ objects }: Table, id: number): number {
    return (this.nameHashes[id] ??= hashOf(nameKey(objects.name(id))));
  }
}
