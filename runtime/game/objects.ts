import { LIMITS } from '../../charts/model/limits.ts';
import {
  initialOf,
  isInRange,
  rangeText,
  KIND,
  NUMBER,
  TRUTH,
  WORD,
  type Fact,
  type Property,
  type Value,
  type ValueType,
  IN_HAND,
} from '../../charts/model/model.ts';
import { listed, nameKey, nearestName } from '../../charts/model/names.ts';
import type { Concepts } from '../compiler/verb-code.ts';
import type { Extent, Layout } from '../forms/layout.ts';
import type { Machine } from '../machine.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { withArticle } from '../../charts/model/wording.ts';

/** One game's objects and their properties, by name. Use it only while that game has the machine. */
export class Objects {
  readonly layout: Layout;
  readonly concepts: Concepts;
  private readonly machine: Machine;
  /** The names that events have given to objects of inferred classes. */
  private readonly givenNames = new Map<number, string>();
  private readonly givenIds = new Map<string, number>();

  constructor(machine: Machine) {
    this.machine = machine;
    this.layout = machine.layout;
    this.concepts = machine.prepared.concepts;
  }

  members({ first, size, added }: Extent): number[] {
    return Array.from(
      { length: size + (added ? this.machine.store.cells[added] : 0) },
      (_, index) => first + index,
    );
  }

  encode(value: Value, type: ValueType): number {
    return (
      (typeof value === 'string' ? this.givenId(value) : undefined) ??
      this.layout.encode(value, type === NUMBER)
    );
  }

  decode(stored: number, type: ValueType): Value {
    return (type === NUMBER ? undefined : this.givenNames.get(stored)) ?? this.layout.decode(stored, type);
  }

  isGiven(id: number): boolean {
    return this.givenNames.size > 0 && this.givenNames.has(id);
  }

  name(id: number): string {
    return String(this.decode(id, WORD));
  }

  /** Makes a new object of an inferred class. It lasts until the store is rolled back past it. */
  adopt(name: string, extent: Extent): number {
    const { store } = this.machine;
    const { first, size, added = 0, of } = extent;
    if (store.cells[added] === LIMITS.namedObjects) {
      throw new PlayoutError(
        `Events may name at most ${LIMITS.namedObjects} new objects of the class ${of.name}. Declare its objects instead.`,
      );
    }
    const id = first + size + store.cells[added];
    store.set(added, store.cells[added] + 1);
    this.givenNames.set(id, name);
    this.givenIds.set(nameKey(name), id);
    for (const { id: property, initial, type } of this.propertiesOf(extent))
      this.machine.write(property, id, this.encode(initial, type));
    return id;
  }

  propertiesOf({ of }: Extent): Property[] {
    return this.layout.propertiesOf(of.name);
  }

  get(object: string, property: string): Value {
    const found = this.locate(object, property);
    return this.decode(this.machine.read(found.property.id, found.id), found.property.type);
  }

  /** Sets a property with no event. The property is given by name or by id. */
  put({ object, property, value }: Fact): void {
    const found = this.locate(object, property, true);
    this.machine.write(found.property.id, found.id, this.checked(found.property, value));
  }

  /** A value as a property stores it, if the property can hold it. */
  checked(property: Property, value: Value): number {
    const { name, type, values } = property;
    const refuse = (wanted: string): PlayoutError =>
      new PlayoutError(`The ${name} cannot be ${JSON.stringify(value)}: it is ${wanted}.`);
    if (type === NUMBER && value !== null && !Number.isFinite(value)) throw refuse('a number');
    if (!isInRange(property, value)) throw refuse(rangeText(property));
    if (property.id === IN_HAND && !(Number.isInteger(value) && Number(value) >= 0))
      throw refuse('a whole number, 0 or more');
    if (type === TRUTH && value !== null && typeof value !== 'boolean') throw refuse('true or false');
    if (values && value !== null && !values.some((each) => nameKey(each) === nameKey(String(value))))
      throw refuse(listed(values, 'or'));
    const stored = this.encode(value, type);
    const sorts = this.layout.model.piles?.filter(({ place }) => place === property.id) ?? [];
    if (
      stored !== 0 &&
      sorts.length > 0 &&
      !sorts.some((sort) => sort.class === this.layout.extentOf(stored)?.of.name)
    )
      throw refuse(`the name of a pile that can hold ${withArticle(property.owner)}`);
    if (stored === 0 || !this.layout.hasClass(type) || this.layout.extentOf(stored)?.of.name === type)
      return stored;
    const { objects } = this.layout.extent(type).of;
    throw refuse(objects.length <= 8 || type === KIND ? listed(objects, 'or') : `a ${type}`);
  }

  /** With `adopts`, a new name joins the one inferred class that has the property. */
  locate(object: string, property: string, adopts = false): { id: number; property: Property } {
    const { layout } = this;
    const isIt = ({ id, name }: Property): boolean => id === property || nameKey(name) === nameKey(property);
    let id = this.givenId(object) ?? layout.knownId(object) ?? 0;
    if (adopts && !layout.extentOf(id)) {
      const open = layout.model.properties
        .filter(isIt)
        .map(({ owner }) => layout.extent(owner))
        .filter(({ added }) => added);
      if (open.length === 1) id = this.adopt(object, open[0]);
    }
    const extent = layout.extentOf(id);
    if (!extent)
      throw new PlayoutError(
        `There is no object "${object}".${suggestion(
          object,
          layout.model.classes.flatMap(({ objects }) => objects),
        )}`,
      );
    const own = this.propertiesOf(extent);
    const found = own.find((each) => each.name === property || each.id === property) ?? own.find(isIt);
    if (found) return { id, property: found };
    throw new PlayoutError(
      `${object} has no "${property}".${suggestion(
        property,
        this.propertiesOf(extent).map(({ name }) => name),
      )}`,
    );
  }

  /** Every property of every object. */
  facts(): (Fact & { of: Property; id: number })[] {
    return this.layout.model.classes.flatMap(({ name }) => {
      const extent = this.layout.extent(name);
      const properties = this.propertiesOf(extent);
      return (properties.length > 0 ? this.members(extent) : []).flatMap((id) =>
        properties.map((of) => ({
          object: this.name(id),
          property: of.name,
          value: this.decode(this.machine.read(of.id, id), of.type),
          of,
          id,
        })),
      );
    });
  }

  /** Gives every property its initial value, with no set-up. */
  blank(): void {
    for (const property of this.layout.model.properties) {
      const { id, owner, initials } = property;
      const common = this.encode(property.initial, property.type);
      for (const object of this.members(this.layout.extent(owner)))
        this.machine.write(id, object, initials ? this.initial(property, object) : common);
    }
  }

  /** A property's initial value, as it is stored. */
  initial(property: Property, object: number): number {
    return this.encode(
      property.initials ? initialOf(property, this.name(object)) : property.initial,
      property.type,
    );
  }

  private givenId(name: string): number | undefined {
    const id = this.givenIds.size > 0 ? this.givenIds.get(nameKey(name)) : undefined;
    const extent = id === undefined ? undefined : this.layout.extentOf(id);
    const isLive =
      id !== undefined &&
      extent?.added &&
      id < extent.first + extent.size + this.machine.store.cells[extent.added];
    return isLive && nameKey(this.givenNames.get(id) ?? '') === nameKey(name) ? id : undefined;
  }
}

function suggestion(name: string, candidates: string[]): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
