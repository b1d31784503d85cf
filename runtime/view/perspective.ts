import { PIECE_KIND, PIECE_OWNER, type Property, type Value } from '../../charts/model/model.ts';
import { withoutFacts } from '../game/amendment.ts';
import { moveOf } from '../game/event-text.ts';
import { AMEND, ELAPSE, type GameEvent, type Played, type TraceEntry } from '../game/events.ts';
import { fillPiles } from '../game/piles.ts';
import { writePosition } from '../game/position-text.ts';
import { Discretion } from './discretion.ts';
import type { Seen, Sights } from './sights.ts';
import type { Table } from '../game/table.ts';
import type { View } from './view.ts';

/** The verb of a move that the player did not see. */
export const UNSEEN = '#unseen';

/** A game as one player knows it. Once it is over, nothing is hidden. */
export class Perspective {
  private readonly table: Table;
  /** The player's id, or 0 for someone who sees all. */
  private readonly viewer: number;
  private readonly seen: Seen | undefined;

  /** With `onlooking`, the viewer is no player, and sees what those sights show. */
  constructor(table: Table, viewer: number, onlooking?: Sights) {
    const { machine, engine } = table;
    this.table = table;
    this.viewer = viewer;
    this.seen = table.aside(() =>
      (viewer !== 0 || onlooking) && machine.layout.model.hides && !machine.isOver
        ? (onlooking ?? engine.sights).seenBy(viewer)
        : undefined,
    );
  }

  /** Transactions with no more of their events and their traces than the player knows. */
  known(played: readonly Played[]): readonly Played[] {
    if (!this.seen) return played;
    return played.map(({ events, isMove, trace }): Played => ({
      ...moveOf(this.knownOf(events.map(withoutFacts), isMove, trace)),
      isMove,
      trace: this.told(trace),
    }));
  }

  /** The same for a move in progress. How far another player has gone on by themselves is not known. */
  knownSoFar(events: GameEvent[]): GameEvent[] {
    const { machine, objects } = this.table;
    const known = this.knownOf(events, true);
    const last = known.at(-1);
    const isThinking =
      last?.verb === UNSEEN && last.sender === this.table.use(() => objects.name(machine.decider));
    return isThinking ? known.slice(0, -1) : known;
  }

  /** Each stretch of another player's events becomes one that says only whose it was. */
  private knownOf(events: GameEvent[], isMove: boolean, trace: readonly TraceEntry[] = []): GameEvent[] {
    const { seen, name } = this;
    if (!seen) return events;
    return events.flatMap((event, index): GameEvent[] => {
      const { sender, verb } = event;
      // An amendment that stands for a player's own move also words the replies to it.
      const isKnown = verb === AMEND ? sender === null : sender === name || verb === ELAPSE;
      if (isKnown) return [event];
      if (seen.moves) {
        const words = seen.secretVerbs.has(verb) ? `${sender} ${verb}` : this.discretion.veiled(event, trace);
        return [words === undefined ? event : { verb: UNSEEN, sender, args: {}, squares: [], text: words }];
      }
      const text = `${sender} ${isMove ? 'moves' : 'acts'}`;
      return sender === events[index - 1]?.sender
        ? []
        : [{ verb: UNSEEN, sender, args: {}, squares: [], text }];
    });
  }

  view(startTrace: readonly TraceEntry[], played: readonly Played[], begun?: Played): View {
    const isKnown = begun && (this.knownSoFar(begun.events).length > 0 || this.told(begun.trace).length > 0);
    const { table, seen, viewer } = this;
    const { engine, objects } = table;
    const hiding = seen && { seen, mask: (): void => engine.sights.mask(seen, objects) };
    return table.aside(() =>
      engine.viewer.view({
        objects,
        result: table.result(),
        startTrace,
        played: this.known(isKnown ? [...played, begun] : played),
        viewer,
        hiding,
      }),
    );
  }

  state(): Record<string, Record<string, Value>> {
    const { table, seen } = this;
    return table.use(() => table.state(seen && ((property, object) => this.valueOf(property, object))));
  }

  /** A position that agrees with all that the player sees, and otherwise with a game that has just started. */
  guess(fresh: Table): string {
    const { table, seen, viewer } = this;
    const { engine, machine } = table;
    const { sights } = engine;
    const values: [Property, number, number][] = [];
    table.use(() =>
      sights.forEachValue(table.objects, (property, object) => {
        const value = this.valueOf(property, object);
        if (value !== undefined) values.push([property, object, value]);
        else if (seen?.isDenied(property, object))
          values.push([property, object, sights.blank(seen, property, object, table.objects)]);
      }),
    );
    return fresh.aside(() => {
      for (const { of, place } of machine.layout.model.piles ?? [])
        for (const thing of fresh.objects.members(machine.layout.extent(of))) machine.write(place, thing, 0);
      for (const [{ id }, object, value] of values) {
        // A piece of unseen kind has to be of some kind.
        if (id === PIECE_OWNER && value !== 0 && machine.read(PIECE_KIND, object) === 0) {
          const { first, size } = machine.layout.extent(machine.layout.property(PIECE_KIND).type);
          machine.write(PIECE_KIND, object, machine.support.random(first, first + size - 1));
        }
        machine.write(id, object, value);
      }
      fillPiles(machine, fresh.objects);
      // What the player would have seen, and did not, is not there.
      const wouldSee = sights.seenBy(viewer);
      sights.forEachValue(fresh.objects, (property, object) => {
        if (
          property.carried &&
          seen?.shows(property, object) === false &&
          wouldSee.knows(property, object) &&
          !seen.shows(machine.layout.property(PIECE_OWNER), object)
        )
          machine.write(property.id, object, sights.blank(seen, property, object, fresh.objects));
      });
      return writePosition(fresh.objects);
    });
  }

  /** A property as the player is given it, if they are. */
  private valueOf(property: Property, object: number): number | undefined {
    const { seen, table } = this;
    const { machine, engine, objects } = table;
    const figure = machine.layout.model.figures.find(({ parts }) => parts === property.owner);
    // Which part of which figure it is would give away where the rest lies.
    const isStray = figure && seen?.objects.has(machine.read(figure.whole, object)) === false;
    if (seen && (isStray === true || !seen.shows(property, object))) return undefined;
    return seen?.knows(property, object) === false
      ? engine.sights.blank(seen, property, object, objects)
      : machine.read(property.id, object);
  }

  private told(trace: readonly TraceEntry[]): TraceEntry[] {
    return trace.flatMap((entry) => {
      if (entry.told !== undefined) return entry.sender === this.name ? entry : [];
      // Which rule moved it may depend on a secret.
      return this.discretion.isInSight(entry) ? { ...entry, rule: null } : [];
    });
  }

  private get discretion(): Discretion {
    return new Discretion(this.table.objects, this.name);
  }

  private get name(): string | undefined {
    return this.viewer === 0 ? undefined : this.table.objects.name(this.viewer);
  }
}
