import {
  GAME,
  NUMBER,
  PLAYER,
  TRUTH,
  type Model,
  type Property,
  type Value,
} from '../../charts/model/model.ts';
import { pileProperties, pilesOf } from '../../charts/model/piles.ts';
import type { Played } from '../game/events.ts';
import type { Objects } from '../game/objects.ts';
import type { Machine } from '../machine.ts';
import type { Seen } from './sights.ts';

/** How the things of a class are drawn: a die has one number with a range, and a disc has nothing but an owner. */
export type ThingLook = 'card' | 'die' | 'disc';

/** A card, a die or a checker. */
export interface Thing {
  name: string;
  look: ThingLook;
  owner?: string;
  suit?: string;
  rank?: number;
  /** What a die shows, if that is seen. */
  pips?: number;
  /** How often a die can still be played, where the rules count its uses. */
  uses?: number;
  /** What else is written on it. */
  label?: string;
  /** The adjectives that rules have made true of it, such as "kept". */
  marks?: string[];
  /** Who played it to a trick. */
  by?: string;
}

/** The transactions that the viewer knows of, from the start. */
export type Past = readonly Pick<Played, 'events' | 'trace'>[];

function pipsOf({ properties, players, board }: Model, type: string): Property | undefined {
  const [only, ...others] = properties.filter(({ owner, range }) => owner === type && range);
  const isThing = players.length > 0 && ![PLAYER, GAME, board?.class].includes(type);
  return isThing && others.length === 0 && (only?.range?.[0] === 1 || /\bdi(?:c?e)$/i.test(type))
    ? only
    : undefined;
}

/** The classes whose objects lie on a table. */
export function thingClasses(model: Model): string[] {
  return model.classes
    .map(({ name }) => name)
    .filter((name) => pilesOf(model, name).length > 0 || (model.figures.length === 0 && pipsOf(model, name)));
}

/** Reads objects by name, as far as a viewer knows them. */
export class Glance {
  readonly model: Model;
  private readonly machine: Machine;
  private readonly objects: Objects;
  private readonly written: ReadonlySet<string>;
  private readonly ofPiles: ReadonlySet<string>;
  private readonly seen: Seen | undefined;

  /** `written` are the properties that some rule changes. The rest can be read in the rules. */
  constructor(machine: Machine, objects: Objects, written: ReadonlySet<string>, seen: Seen | undefined) {
    this.model = machine.layout.model;
    this.machine = machine;
    this.objects = objects;
    this.written = written;
    this.ofPiles = new Set(pileProperties(this.model));
    this.seen = seen;
  }

  members(type: string): string[] {
    return this.model.classes.find(({ name }) => name === type)?.objects ?? [];
  }

  /** Gives undefined for what is hidden. */
  read(id: string, name: string): Value | undefined {
    const { machine, seen } = this;
    const [property, object] = [machine.layout.property(id), machine.layout.idOf(name)];
    const isKnown =
      !seen || seen.knows(property, object) || (this.isFixed(property) && !seen.isDenied(property, object));
    return isKnown ? this.objects.decode(machine.read(id, object), property.type) : undefined;
  }

  /** What tells the objects of a class apart for good, such as a suit. */
  fixed(type: string): Property[] {
    return this.own(type).filter((property) => this.isFixed(property) && property.initials);
  }

  changing(type: string): Property[] {
    return this.own(type).filter((property) => !this.isFixed(property));
  }

  lookOf(type: string): ThingLook {
    if (pipsOf(this.model, type)) return 'die';
    return this.fixed(type).every((each) => each.type === PLAYER) && !/card$/i.test(type) ? 'disc' : 'card';
  }

  /** Nothing, if its face is hidden. */
  thing(type: string, name: string): Thing | null {
    const thing: Thing = { name, look: this.lookOf(type) };
    const pips = pipsOf(this.model, type);
    const words: Value[] = [];
    for (const property of this.own(type)) {
      const [value, isFixed] = [this.read(property.id, name), this.isFixed(property)];
      if (value === undefined && isFixed && property !== pips) return null;
      if (value === undefined || value === null || value === false) continue;
      if (property === pips) thing.pips = Number(value);
      else if (property.type === PLAYER) thing.owner ??= String(value);
      else if (property.type === TRUTH)
        thing.marks = isFixed ? thing.marks : [...(thing.marks ?? []), property.name];
      else if (pips && !isFixed && property.name === 'uses') thing.uses = Number(value);
      else if (property.name === 'suit') thing.suit = String(value);
      else if (property.name === 'rank' && property.type === NUMBER) thing.rank = Number(value);
      else if (isFixed && property.initials) words.push(value);
    }
    if (words.length > 0) thing.label = words.join(' ');
    return thing;
  }

  private isFixed({ id }: Property): boolean {
    return !this.written.has(id) && !this.ofPiles.has(id);
  }

  private own(type: string): Property[] {
    return this.machine.layout.propertiesOf(type).filter(({ id }) => !this.ofPiles.has(id));
  }
}
