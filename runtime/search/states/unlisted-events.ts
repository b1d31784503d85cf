import type { Chart } from '../../../charts/model/chart.ts';
import { isOffer } from '../../../charts/analysis/footprint.ts';
import { isInRange, NUMBER, TRUTH, USER } from '../../../charts/model/model.ts';
import type { Term } from '../../../charts/model/query.ts';
import { visit } from '../../../charts/model/walk.ts';
import { canBeEmptied } from '../../game/admission.ts';
import type { Encoded } from '../../game/events.ts';
import type { Extent } from '../../forms/layout.ts';
import type { Table } from '../../game/table.ts';
import type { Offer } from '../../forms/signatures.ts';
import { playerOf, roleOf, type Role } from './listed-events.ts';
import { queriesIn } from './program-queries.ts';

/** Of values that cannot be listed, so many are tried. */
const SAMPLES = 24;
/** Of a class that events can add to, they add so many objects. */
const NEW_OBJECTS = 2;
const MOST_EVENTS = 5000;
/** A sender that no rule names. */
const STRANGER = 'stranger';

interface Values {
  values: number[];
  isAll: boolean;
}

export interface Unlisted extends Encoded {
  role: Role;
  /** Once its objects exist, it is among the listed events. */
  onlyAdds: boolean;
}

/**
 * The events from outside that no list holds: a write to a property, those with any number or any word in them, and
 * those that name a new object. Where they are without end, some stand in for the rest.
 */
export class UnlistedEvents {
  readonly events: Unlisted[];
  /** The rules that offer or hear more events than are tried. */
  readonly sampled = new Set<Chart>();
  /** Whether some values stand in for the rest, and not only some new objects. */
  readonly samplesValues: boolean;
  /** By the cell that counts a class's new objects: the most at which every event with further ones is still tried. */
  private readonly rooms = new Map<number, number>();
  private readonly table: Table;

  constructor(table: Table) {
    const { machine } = table;
    this.table = table;
    const found = new Map<string, Unlisted>();
    for (const offer of machine.prepared.offers) {
      const terms = table.engine.offers.terms(offer);
      const onlyAdds = offer.listed && (terms[0] !== undefined || this.sendersOf(offer).length === 1);
      if (onlyAdds && !terms.some((term) => this.extentOf(term)?.added)) continue;
      const [role, signature] = [roleOf(machine, offer), offer.signature.id];
      for (const args of this.argumentsOf(offer, terms)) {
        const key = [signature, ...args].join();
        if (found.get(key)?.onlyAdds !== false) found.set(key, { signature, args, role, onlyAdds });
      }
    }
    this.events = [...found.values()];
    this.samplesValues = this.sampled.size > 0;
  }

  /** Whether the state has so many new objects of some class that an event with further ones was not tried. */
  get isExhausted(): boolean {
    const { store } = this.table.machine;
    return [...this.rooms].some(([cell, most]) => store.cells[cell] > most);
  }

  /** Puts the event on the list, if it is on offer now. It may add objects to the store. */
  propose(table: Table, event: Unlisted): number | undefined {
    const { machine, objects, engine } = table;
    const { layout, list, store, prepared, code } = machine;
    const player = playerOf(machine, event.signature, event.args[0]) || machine.turn;
    let adds = false;
    for (const [slot, id] of event.args.entries()) {
      const isName = prepared.signatures.all[event.signature].slots[slot].type !== NUMBER;
      const extent = isName ? layout.extentOf(id) : undefined;
      if (!extent?.added) continue;
      const next = extent.first + extent.size + store.cells[extent.added];
      if (id > next) return undefined;
      if (id === next) objects.adopt(newName(table, extent, id), extent);
      adds ||= id === next;
    }
    const offer = event.onlyAdds && !adds ? undefined : engine.offers.find(event, player);
    if (!offer) return undefined;
    if (isOffer(offer.chart)) machine.support.fired[prepared.indexes.get(offer.chart) ?? -1] = 1;
    const at = list.push(event.signature, event.args);
    if (adds && code.blocked(list.events, at) === 0) this.sampled.add(offer.chart);
    return at;
  }

  private extentOf(term: Term | undefined): Extent | undefined {
    const { layout } = this.table.machine;
    return term?.kind === 'variable' && layout.hasClass(term.type) ? layout.extent(term.type) : undefined;
  }

  private argumentsOf(offer: Offer, terms: (Term | undefined)[]): number[][] {
    // One event can name a different new object in each of its places.
    const open = terms.flatMap((term) => this.extentOf(term)?.added ?? []);
    const added = Math.max(NEW_OBJECTS, open.length);
    for (const cell of open) {
      const room = this.table.machine.store.cells[cell] + added - open.length;
      this.rooms.set(cell, Math.min(room, this.rooms.get(cell) ?? room));
    }
    let rows: number[][] = [[]];
    for (const [slot, term] of terms.entries()) {
      const { values, isAll } = this.valuesFor(offer, slot, term, added);
      if (!isAll || rows.length * values.length > MOST_EVENTS) this.sampled.add(offer.chart);
      const kept = rows.slice(0, Math.ceil(MOST_EVENTS / values.length));
      rows = kept.flatMap((row) => values.map((value) => [...row, value]));
    }
    return rows;
  }

  private valuesFor(offer: Offer, slot: number, term: Term | undefined, added: number): Values {
    const { layout } = this.table.machine;
    const { signature } = offer;
    const all = (values: number[]): Values => ({ values, isAll: true });
    const ids = (names: string[]): number[] => names.map((name) => layout.idOf(name));
    const slotType = signature.slots[slot].type;
    if (term?.kind === 'constant') return all([layout.encode(term.value, slotType === NUMBER)]);
    if (!term && slot === 0 && signature.property === undefined) return all(this.sendersOf(offer));
    const written =
      signature.property !== undefined && slot > 0 ? layout.property(signature.property) : undefined;
    const emptied = written && canBeEmptied(written) ? [0] : [];
    if (written?.values) return all([...ids(written.values), ...emptied]);
    const [low, high] = written?.range ?? [0, Infinity];
    if (high - low < MOST_EVENTS) return all(Array.from({ length: high - low + 1 }, (_, step) => low + step));
    const type = this.extentOf(term)?.of.name ?? slotType;
    if (type === TRUTH) return all([layout.trueId, 0]);
    if (layout.hasClass(type)) return all([...this.membersOf(layout.extent(type), added), ...emptied]);
    const words = layout.model.words.length > 0 ? layout.model.words : ['something'];
    const numbers = (): number[] => this.numbers().filter((value) => !written || isInRange(written, value));
    return { values: (type === NUMBER ? numbers() : ids(words)).slice(0, SAMPLES), isAll: false };
  }

  /** Anyone can send what a passive names ("the door is opened"), and that matters if another rule says who sends it. */
  private sendersOf({ message }: Offer): number[] {
    const { layout, prepared } = this.table.machine;
    const { monitored, forbidden, sent } = prepared.analysis;
    const named = [monitored, forbidden, sent]
      .flatMap((index) => index.near(message))
      .flatMap((entry) => entry.message.sender ?? []);
    const senders = named.flatMap((term) => {
      const extent = this.extentOf(term);
      if (extent) return this.table.objects.members(extent);
      return term.kind === 'constant' ? [layout.encode(term.value, false)] : [];
    });
    return [
      ...new Set([layout.idOf(USER), ...senders, ...(named.length > 0 ? [layout.idOf(STRANGER)] : [])]),
    ];
  }

  private membersOf(extent: Extent, added: number): number[] {
    const length = this.table.objects.members(extent).length + (extent.added ? added : 0);
    return Array.from({ length }, (_, index) => extent.first + index);
  }

  /** What a test tells apart lies around the numbers that the rules mention. */
  private numbers(): number[] {
    const { specification } = this.table.machine.prepared.analysis;
    const found = new Set([1, 0]);
    const around = (value: unknown): void => {
      if (typeof value === 'number') for (const step of [0, 1, -1]) found.add(value + step);
    };
    for (const query of queriesIn(specification))
      visit(query, (part) => part.kind === 'constant' && around(part.value));
    for (const { setting, initial, range = [] } of specification.model.properties)
      for (const value of setting ? [initial] : range) around(value);
    return [...found];
  }
}

/** "Button3", unless the rules have taken that name. */
function newName({ machine }: Table, { of, first }: Extent, id: number): string {
  const name = `${of.name.replaceAll(' ', '')}${id - first + 1}`;
  return machine.layout.extentOf(machine.layout.knownId(name) ?? 0) ? `New${name}` : name;
}
