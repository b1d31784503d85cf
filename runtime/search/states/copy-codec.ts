import { NUMBER } from '../../../charts/model.ts';
import { includes } from '../../../charts/walk.ts';
import {
  ACTIVE,
  AGE,
  CUT,
  DEADLINE,
  FIRST_SLOT,
  isHot,
  NEXT,
  type Cut,
  type LoweredChart,
} from '../../cuts.ts';
import { CAPTURES_MADE, CLOCK } from '../../layout.ts';
import type { Machine } from '../../machine.ts';
import { compareRows } from '../../support.ts';
import type { BitReader, BitWriter } from './bits.ts';
import { traitsOf, type CutTraits } from './cut-traits.ts';

/** A variable in a copy's record: a number, the matches of a "for each" that are left, a Square, or another name. */
interface Slot {
  at: number;
  holds: 'number' | 'chain' | 'square' | 'name';
}

/** A live copy that stands at a hot message. */
export interface Obligation {
  copy: number;
  cut: Cut;
  /** The system is to send the message, rather than to wait for it. */
  isSystems: boolean;
  /** The same for the same copy, however the state was reached. */
  name: string;
}

/**
 * Live copies as rows of numbers: the cut, the time left, and the variables. Where a copy lies in memory is left
 * out, and of the ages only the order is kept, and only where it can change a run.
 */
export class CopyCodec {
  /** The most copies in the last state encoded that were alike in every way, and could not be merged. */
  mostAlike = 0;
  readonly lasting: LoweredChart[];
  private readonly machine: Machine;
  private readonly traits = new Map<Cut, CutTraits>();
  private readonly slots = new Map<LoweredChart, Slot[]>();
  /** The cells, less the Square's id, of all that travels with a piece. */
  private readonly carried: { base: number; isNumber: boolean }[];

  constructor(machine: Machine) {
    const { layout, prepared } = machine;
    this.machine = machine;
    this.lasting = prepared.lowered.charts.filter(({ lasting }) => lasting);
    this.carried = layout.model.properties
      .filter(({ carried }) => carried)
      .map(({ id, type }) => ({ base: layout.base(id), isNumber: type === NUMBER }));
  }

  /** With `ignoresAges`, states that differ only in which copy is older get the same key. */
  encode(key: BitWriter, ignoresAges = false): void {
    const { cells } = this.machine.store;
    const copies = this.live().sort((one, other) => cells[one + AGE] - cells[other + AGE]);
    const [inOrder, sorted]: number[][][] = [[], []];
    const alike = new Map<string, number>();
    this.mostAlike = 0;
    for (const copy of copies) {
      const { isAgeless, merges } = this.traitsAt(copy);
      const row = this.rowOf(copy);
      const name = copies.length > 1 ? row.join() : '';
      const count = (alike.get(name) ?? 0) + 1;
      if (merges && count > 1) continue;
      alike.set(name, count);
      this.mostAlike = Math.max(this.mostAlike, count);
      (isAgeless || ignoresAges ? sorted : inOrder).push(row);
    }
    writeRows(key, [...inOrder, ...sorted.sort(compareRows)]);
  }

  /** The copies of a superstep that is under way. Any that is ready may be chosen next, so their order says nothing. */
  encodeScheduled(key: BitWriter): void {
    const { scheduler } = this.machine;
    const [inOrder, sorted]: number[][][] = [[], []];
    for (const copy of scheduler.scheduled()) {
      const isFree = scheduler.cutOf(copy).phase === ACTIVE && !this.traitsAt(copy).queues;
      (isFree ? sorted : inOrder).push(this.rowOf(copy));
    }
    writeRows(key, [...inOrder, ...sorted.sort(compareRows)]);
  }

  /** Opens the copies of a key. There must be none alive. */
  restore(key: BitReader): void {
    const { copies } = this.machine;
    // The store has the latest age. The count outside it must not grow with every state.
    const { age } = copies;
    for (let count = key.number(); count > 0; count--) this.open(key.numbers());
    copies.age = age;
  }

  closeAll(): void {
    const { copies, store } = this.machine;
    for (const chart of this.lasting) {
      const { key, listCell } = chart;
      for (const copy of copies.listed(chart)) {
        if (key) copies.unlink(key.lists + 2 * store.cells[copy + key.at], copy, key.links);
        copies.closeLasting(listCell, copy);
      }
    }
  }

  obligations(): Obligation[] {
    const { scheduler } = this.machine;
    return this.live()
      .filter((copy) => isHot(scheduler.cutOf(copy)))
      .map((copy) => {
        const cut = scheduler.cutOf(copy);
        return { copy, cut, isSystems: cut.phase === ACTIVE, name: this.rowOf(copy).join() };
      });
  }

  /** Whether a copy has gone on or closed since a mark in the journal, even if another now stands in its place. */
  hasMoved(copy: number, mark: number): boolean {
    const { journal, top } = this.machine.store;
    for (let at = mark; at < top; at += 2)
      if (journal[at] === copy + CUT || journal[at] === copy + AGE) return true;
    return false;
  }

  private live(): number[] {
    const found = [];
    for (const chart of this.lasting) for (const copy of this.machine.copies.listed(chart)) found.push(copy);
    return found;
  }

  private traitsAt(copy: number): CutTraits {
    const cut = this.machine.scheduler.cutOf(copy);
    let found = this.traits.get(cut);
    if (!found) this.traits.set(cut, (found = traitsOf(cut, this.machine.prepared.analysis)));
    return found;
  }

  private slotsOf(chart: LoweredChart): Slot[] {
    let found = this.slots.get(chart);
    if (!found) {
      found = [...chart.slots.values()].map(({ variable, at }): Slot => {
        if (includes(chart.lists, variable)) return { at, holds: 'chain' };
        const isSquare = variable.type === this.machine.layout.board?.class;
        return { at, holds: variable.type === NUMBER ? 'number' : isSquare ? 'square' : 'name' };
      });
      this.slots.set(chart, found);
    }
    return found;
  }

  /** A captured piece lies beside the board. It is state only while a copy can still ask about it. */
  private isCaptured(square: number): boolean {
    const { board, voidSquare } = this.machine.layout;
    return board !== undefined && square >= board.first + board.size && square < voidSquare;
  }

  private rowOf(copy: number): number[] {
    const { cells, numbers } = this.machine.store;
    const { id, seconds, chart } = this.machine.scheduler.cutOf(copy);
    const row = [id];
    if (seconds) row.push(numbers[(copy + DEADLINE) / 2] - numbers[CLOCK / 2]);
    for (const { at, holds } of this.slotsOf(chart)) {
      const value = holds === 'number' ? numbers[(copy + at) / 2] : cells[copy + at];
      if (holds === 'chain') {
        for (let link = value; link !== 0; link = cells[link + NEXT]) row.push(cells[link + FIRST_SLOT]);
        row.push(END_OF_CHAIN);
      } else row.push(value);
      if (holds === 'square' && this.isCaptured(value)) {
        row.push(cells[CAPTURES_MADE]);
        for (const { base, isNumber } of this.carried) row.push((isNumber ? numbers : cells)[base + value]);
      }
    }
    return row;
  }

  private open(row: number[]): void {
    const { store, copies, prepared } = this.machine;
    const { id, seconds, chart } = prepared.lowered.cuts[row[0] - 1];
    const copy = copies.openLasting(chart.listCell);
    let next = 1;
    store.set(copy + CUT, id);
    if (seconds) store.setNumber((copy + DEADLINE) / 2, store.numbers[CLOCK / 2] + row[next++]);
    for (const { at, holds } of this.slotsOf(chart)) {
      const value = row[next++];
      if (holds === 'number') store.setNumber((copy + at) / 2, value);
      else if (holds === 'chain') {
        const end = row.indexOf(END_OF_CHAIN, next - 1);
        store.set(copy + at, copies.chain(row.slice(next - 1, end), true));
        next = end + 1;
      } else store.set(copy + at, value);
      if (holds === 'square' && this.isCaptured(value)) {
        store.set(CAPTURES_MADE, row[next++]);
        for (const { base, isNumber } of this.carried) {
          if (isNumber) store.setNumber(base + value, row[next++]);
          else store.set(base + value, row[next++]);
        }
      }
    }
    const { key } = chart;
    if (key) copies.link(key.lists + 2 * store.cells[copy + key.at], copy, key.links);
  }
}

/** No cell holds a fraction. */
const END_OF_CHAIN = 0.5;

function writeRows(key: BitWriter, rows: number[][]): void {
  key.number(rows.length);
  for (const row of rows) key.numbers(row);
}
