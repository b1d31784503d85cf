import { isPublic, type Property, type Sight } from '../../charts/model/model.ts';
import { js } from '../compiler/tree/template.ts';
import type { Machine } from '../machine.ts';
import { Objects } from '../game/objects.ts';

/** What one player sees of one state. */
export class Seen {
  /** The objects that are seen whole, Squares among them. */
  readonly objects = new Set<number>();
  /** Whether the other players' moves are seen. */
  moves = false;
  /** The verbs of those that are not, even so. */
  readonly secretVerbs = new Set<string>();
  private readonly shown = new Map<Property, Set<number>>();
  /** What is shown, but as if it were not there. To leave it out would give it away. */
  private readonly blanked = new Map<Property, Set<number>>();

  /** Whether a value is given for the property. */
  shows(property: Property, object: number): boolean {
    return isPublic(property) || this.shown.get(property)?.has(object) === true;
  }

  /** Whether that value is the true one. */
  knows(property: Property, object: number): boolean {
    return isPublic(property) || (this.shows(property, object) && !this.isDenied(property, object));
  }

  /** Whether a "cannot see" speaks of it. */
  isDenied(property: Property, object: number): boolean {
    return this.blanked.get(property)?.has(object) === true;
  }

  /** For a denial that holds in every state, so that leaving the values out tells nothing. */
  omit(property: Property, objects: number[]): void {
    for (const object of objects) this.shown.get(property)?.delete(object);
  }

  note(properties: Property[], objects: number[], denies: boolean): void {
    const table = denies ? this.blanked : this.shown;
    for (const property of properties) {
      const known = table.get(property) ?? new Set();
      table.set(property, known);
      for (const object of objects) known.add(object);
    }
  }
}

/** The sentences that say who sees what, compiled. */
export class Sights {
  private readonly machine: Machine;
  private readonly sights: (Sight & { matches: (player: number) => number[]; isFixed: boolean })[];
  private readonly objects: Objects;
  private readonly written: Set<string>;

  constructor(machine: Machine, sights = machine.layout.model.sights) {
    this.machine = machine;
    this.objects = new Objects(machine);
    this.written = new Set(machine.prepared.analysis.footprints.flatMap(({ writes }) => [...writes]));
    this.sights = sights
      .toSorted((one, other) => Number(one.denies) - Number(other.denies))
      .map((sight) => ({
        ...sight,
        isFixed: !sight.of?.piece && machine.prepared.analysis.reading(sight.where).reads.size === 0,
        matches: machine.compileQuery<number[]>([], ({ code }) =>
          sight.of ? code.list(sight.of, sight.where) : js`${code.test(sight.where)} ? [0] : []`,
        ),
      }));
  }

  /** Whether a player sees an object or, given its index in the model, knows one property of it. */
  sees(player: number, object: number, property: number): boolean {
    const { hides, properties } = this.machine.layout.model;
    if (!hides) return true;
    const seen = this.seenBy(player);
    return property < 0 ? seen.objects.has(object) : seen.knows(properties[property], object);
  }

  seenBy(player: number): Seen {
    const { objects } = this;
    const { layout } = this.machine;
    const seen = new Seen();
    const noteWhole = (className: string, ids: number[], denies: boolean): void => {
      seen.note(layout.propertiesOf(className), ids, denies);
      for (const id of ids) seen.objects[denies ? 'delete' : 'add'](id);
      const figure = layout.model.figures.find((each) => each.class === className);
      if (!figure) return;
      const wholes = new Set(ids);
      const parts = objects.members(layout.extent(figure.parts));
      noteWhole(
        figure.parts,
        parts.filter((part) => wholes.has(this.machine.read(figure.whole, part))),
        denies,
      );
    };
    for (const { of, property, verb, denies, matches, isFixed } of this.sights) {
      const ids = matches(player);
      // A move stays in the history, so what is secret in any state has to be so in all.
      if (verb !== undefined) seen.secretVerbs.add(verb);
      else if (!of) seen.moves = ids.length > 0 ? !denies : seen.moves;
      else if (property !== undefined) seen.note([layout.property(property)], ids, denies);
      else if (of.piece)
        seen.note(
          layout.propertiesOf(of.type).filter(({ carried }) => carried),
          ids,
          denies,
        );
      else noteWhole(of.type, ids, denies);
      if (denies && isFixed && property !== undefined) seen.omit(layout.property(property), ids);
    }
    return seen;
  }

  /** Overwrites all that a player does not know, so that nothing worked out from the store afterwards can give it away. */
  mask(seen: Seen, objects: Objects): void {
    this.forEachValue(objects, (property, object) => {
      if (!seen.knows(property, object))
        this.machine.write(property.id, object, this.blank(seen, property, object, objects));
    });
  }

  /** What stands in for an unknown value. What no rule changes can be read in the rules, and stays unless it is denied. */
  blank(seen: Seen, property: Property, object: number, objects: Objects): number {
    const isOpen = !this.written.has(property.id) && !seen.isDenied(property, object);
    return property.carried === true || isOpen ? objects.initial(property, object) : 0;
  }

  forEachValue(objects: Objects, visit: (property: Property, object: number) => void): void {
    const { layout } = this.machine;
    for (const property of layout.model.properties)
      for (const object of objects.members(layout.extent(property.owner))) visit(property, object);
  }
}
