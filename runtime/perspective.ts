import { PIECE_KIND, PIECE_OWNER, type Property, type Value } from '../charts/model.ts';
import { ELAPSE, type GameEvent, type Played, type TraceEntry } from './events.ts';
import { writePosition } from './position-text.ts';
import type { Seen } from './sights.ts';
import type { Table } from './table.ts';
import type { View } from './view.ts';

/** The verb of a move that the player did not see. */
export const UNSEEN = '#unseen';

/** A game as one player knows it. Once it is over, nothing is hidden. */
export class Perspective {
  private readonly table: Table;
  /** The player's id, or 0 for someone who sees all. */
  private readonly viewer: number;
  private readonly seen: Seen | undefined;

  constructor(table: Table, viewer: number) {
    const { machine, engine } = table;
    this.table = table;
    this.viewer = viewer;
    this.seen = table.aside(() =>
      viewer !== 0 && machine.layout.model.hides && !machine.isOver
        ? engine.sights.seenBy(viewer)
        : undefined,
    );
  }

  /** Transactions with no more of their events and their traces than the player knows. */
  known(played: readonly Played[]): readonly Played[] {
    const { seen, table } = this;
    if (!seen) return played;
    const name = table.objects.name(this.viewer);
    return played.map(({ events, text, isMove, trace }): Played => {
      const [{ sender, verb }] = events;
      const told = this.told(trace);
      if (seen.moves || sender === name || verb === ELAPSE) return { events, text, isMove, trace: told };
      const event: GameEvent = {
        verb: UNSEEN,
        sender,
        args: {},
        squares: [],
        text: `${sender} ${isMove ? 'moves' : 'acts'}`,
      };
      return { events: [event], text: event.text, isMove, trace: told };
    });
  }

  view(startTrace: readonly TraceEntry[], played: readonly Played[]): View {
    const { table, seen, viewer } = this;
    const { engine, objects } = table;
    const hiding = seen && { seen, mask: (): void => engine.sights.mask(seen, objects) };
    return table.aside(() =>
      engine.viewer.view({
        objects,
        result: table.result(),
        startTrace,
        played: this.known(played),
        viewer,
        hiding,
      }),
    );
  }

  state(): Record<string, Record<string, Value>> {
    const { table, seen } = this;
    const { engine, objects } = table;
    return table.aside(() => {
      if (!seen) return table.state();
      engine.sights.mask(seen, objects);
      return table.state(
        (property, object) => seen.shows(property, object) && !this.isStrayPart(property, object),
      );
    });
  }

  /** A position that agrees with all that the player sees, and otherwise with a game that has just started. */
  guess(fresh: Table): string {
    const { table, seen, viewer } = this;
    const { engine, machine } = table;
    const { sights } = engine;
    const values: [Property, number, number][] = [];
    table.aside(() => {
      if (seen) sights.mask(seen, table.objects);
      sights.forEachValue(table.objects, (property, object) => {
        if ((seen?.shows(property, object) ?? true) && !this.isStrayPart(property, object))
          values.push([property, object, machine.read(property.id, object)]);
      });
    });
    return fresh.aside(() => {
      for (const [{ id }, object, value] of values) {
        // A piece of unseen kind has to be of some kind.
        if (id === PIECE_OWNER && value !== 0 && machine.read(PIECE_KIND, object) === 0) {
          const { first, size } = machine.layout.extent(machine.layout.property(PIECE_KIND).type);
          machine.write(PIECE_KIND, object, machine.support.random(first, first + size - 1));
        }
        machine.write(id, object, value);
      }
      // What the player would have seen, and did not, is not there.
      const wouldSee = sights.seenBy(viewer);
      sights.forEachValue(fresh.objects, (property, object) => {
        if (
          property.carried &&
          seen?.shows(property, object) === false &&
          wouldSee.knows(property, object) &&
          !seen.shows(machine.layout.property(PIECE_OWNER), object)
        )
          sights.blank(property, object, fresh.objects);
      });
      return writePosition(fresh.objects);
    });
  }

  /** Which part of which figure it is would give away where the rest lies. */
  private isStrayPart({ owner }: Property, object: number): boolean {
    const { machine } = this.table;
    const figure = machine.layout.model.figures.find(({ parts }) => parts === owner);
    return figure !== undefined && this.seen?.objects.has(machine.read(figure.whole, object)) === false;
  }

  private told(trace: readonly TraceEntry[]): TraceEntry[] {
    const name = this.table.objects.name(this.viewer);
    return trace.filter(({ told, sender }) => told !== undefined && sender === name);
  }
}
