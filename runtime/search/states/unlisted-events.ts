import type { Chart } from '../../../charts/chart.ts';
import { isOffer } from '../../../charts/footprint.ts';
import { NUMBER, PLAYER, TRUTH, USER } from '../../../charts/model.ts';
import type { Term } from '../../../charts/query.ts';
import { visit } from '../../../charts/walk.ts';
import type { Encoded } from '../../events.ts';
import type { Extent } from '../../layout.ts';
import type { Table } from '../../table.ts';
import type { Offer } from '../../unit.ts';
import { queriesIn } from './program-queries.ts';

/** Of values that cannot be listed, so many are tried. */
const SAMPLES = 24;
/** Of a class in which the rules name no object, events name so many. */
const NEW_OBJECTS = 2;
const MOST_EVENTS = 5000;

interface Values {
  values: number[];
  isAll: boolean;
}

/**
 * The events from outside that the engine's own list of moves leaves out: a user's in a game of players, a write to
 * a property, and those with any number or any word in them. Where they are without end, some stand in for the rest.
 */
export class UnlistedEvents {
  readonly events: Encoded[];
  /** The rules that offer or hear more events than are tried. */
  readonly sampled = new Set<Chart>();
  /** The classes that events could add objects to, and of which only those that the rules name are tried. */
  readonly openClasses = new Set<string>();
  /** Whether any event is a player's. */
  readonly offersMoves: boolean;
  private readonly table: Table;

  constructor(table: Table, movesOnly: boolean) {
    const { layout, prepared } = table.machine;
    this.table = table;
    this.offersMoves = prepared.offers.some(
      (offer) => offer.chart.kind !== 'action' && !this.isBystanders(offer),
    );
    const found = new Map<string, Encoded>();
    for (const offer of prepared.offers) {
      if (offer.chart.kind === 'action' && layout.model.players.length > 0) continue;
      if (movesOnly && this.isBystanders(offer)) continue;
      const open = offer.message.binds.flatMap(({ type }) =>
        layout.hasClass(type) && layout.extent(type).added ? [layout.extent(type)] : [],
      );
      for (const { of, size } of open) if (size > 0) this.openClasses.add(of.name);
      if (offer.listed && open.every(({ size }) => size > 0) && !this.isBystanders(offer)) continue;
      for (const args of this.argumentsOf(offer))
        found.set([offer.signature.id, ...args].join(), { signature: offer.signature.id, args });
    }
    this.events = [...found.values()];
  }

  /** Puts the event on the list, if it can come now. It may add objects to the store. */
  propose(table: Table, event: Encoded): number | undefined {
    const { machine, objects, engine } = table;
    const { layout, list, store, prepared, code } = machine;
    for (const [slot, id] of event.args.entries()) {
      const isName = prepared.signatures.all[event.signature].slots[slot].type !== NUMBER;
      const extent = isName ? layout.extentOf(id) : undefined;
      if (!extent?.added) continue;
      const next = extent.first + extent.size + store.cells[extent.added];
      if (id > next) return undefined;
      if (id === next) objects.adopt(`${extent.of.name.replaceAll(' ', '')}${id - extent.first + 1}`, extent);
    }
    const offer = engine.offers.find(event, machine.turn);
    if (!offer) return undefined;
    if (isOffer(offer.chart)) machine.support.fired[prepared.indexes.get(offer.chart) ?? -1] = 1;
    const at = list.push(event.signature, event.args);
    return code.blocked(list.events, at) === 0 ? at : undefined;
  }

  /** Whether a game of players takes the event from someone else. */
  private isBystanders({ message: { sender } }: Offer): boolean {
    const { layout } = this.table.machine;
    if (layout.model.players.length === 0 || !sender) return false;
    if (sender.kind !== 'constant') return sender.kind === 'variable' && sender.type !== PLAYER;
    return layout.extentOf(layout.encode(sender.value, false))?.of.name !== PLAYER;
  }

  private argumentsOf(offer: Offer): number[][] {
    let rows: number[][] = [[]];
    for (const [slot, term] of this.table.engine.offers.terms(offer).entries()) {
      const { values, isAll } = this.valuesFor(offer, slot, term);
      if (!isAll || rows.length * values.length > MOST_EVENTS) this.sampled.add(offer.chart);
      const kept = rows.slice(0, Math.ceil(MOST_EVENTS / values.length));
      rows = kept.flatMap((row) => values.map((value) => [...row, value]));
    }
    return rows;
  }

  private valuesFor({ signature }: Offer, slot: number, term: Term | undefined): Values {
    const { layout } = this.table.machine;
    const all = (values: number[]): Values => ({ values, isAll: true });
    const ids = (names: string[]): number[] => names.map((name) => layout.idOf(name));
    const slotType = signature.slots[slot].type;
    if (term?.kind === 'constant') return all([layout.encode(term.value, slotType === NUMBER)]);
    if (!term && slot === 0 && signature.property === undefined) return all(ids([USER]));
    const listed = signature.property !== undefined && slot > 0 && layout.property(signature.property).values;
    if (listed) return all(ids(listed));
    const type = term?.kind === 'variable' && layout.hasClass(term.type) ? term.type : slotType;
    if (type === TRUTH) return all([layout.trueId, 0]);
    if (layout.hasClass(type)) return this.membersOf(layout.extent(type));
    const words = layout.model.words.length > 0 ? layout.model.words : ['something'];
    return { values: (type === NUMBER ? this.numbers() : ids(words)).slice(0, SAMPLES), isAll: false };
  }

  private membersOf(extent: Extent): Values {
    const values = this.table.objects.members(extent);
    if (extent.size > 0 || !extent.added) return { values, isAll: true };
    const length = values.length + NEW_OBJECTS;
    return { values: Array.from({ length }, (_, index) => extent.first + index), isAll: false };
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
    for (const { setting, initial } of specification.model.properties) if (setting) around(initial);
    return [...found];
  }
}
