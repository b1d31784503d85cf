import { NUMBER } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import { includes } from '../../../charts/model/walk.ts';
import {
  ACTIVE,
  AGE,
  CUT,
  DEADLINE,
  FIRST_SLOT,
  isHot,
  LAST,
  NEXT,
  type Cut,
  type LoweredChart,
} from '../../forms/cuts.ts';
import { CAPTURES_MADE, CLOCK, NEXT_AGE } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import { compareRows } from '../../machine/support.ts';
import type { BitReader, BitWriter } from './bits.ts';
import { traitsOf, type CutTraits } from './cut-traits.ts';
import type { Chart } from '../../../charts/model/chart.ts';
import type { Gauge } from './regions.ts';

/** A variable in a copy's record: a number, the matches of a "for each" that are left, a Square, or another name. */
interface Slot {
  at: number;
  holds: 'number' | 'chain' | 'square' | 'name';
  isPiece?: boolean;
}

/** A live copy that stands at a hot message, or at something that a watching chart awaits. */
export interface Wait {
  copy: number;
  cut: Cut;
  /** The system is to send the message, someone outside is, or a chart only watches for it. */
  owner: 'system' | 'outside' | 'clock' | NonNullable<Chart['watch']>;
  /** The same for the same copy, however the state was reached, whatever time is left, and wherever its pieces stand. */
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
  gauge: Gauge | undefined;
  /** The id to write for a word's. A codec that changes this cannot restore its keys. */
  rename = (id: number): number => id;
  /** How the last state encoded wrote the time left. */
  private gauged: ReturnType<Gauge> | undefined;
  private readonly machine: Machine;
  /**
   * Under a blurred clock, equal timers may be due at different moments: two are kept, and stand for two or more. A copy
   * that only the clock can wake has no age until then, when it is given each in turn.
   */
  private readonly isBlurred: boolean;
  private readonly traits = new Map<Cut, CutTraits>();
  private readonly slots = new Map<LoweredChart, Slot[]>();
  /** The cells, less the Square's id, of all that travels with a piece. */
  private readonly carried: { base: number; isNumber: boolean }[];

  constructor(machine: Machine, isBlurred: boolean, ignoresClaims = false) {
    const { layout, prepared } = machine;
    this.machine = machine;
    this.isBlurred = isBlurred;
    this.lasting = prepared.lowered.charts.filter(
      ({ lasting, chart }) => lasting && !(ignoresClaims && chart.watch === 'claim'),
    );
    this.carried = layout.model.properties
      .filter(({ carried }) => carried)
      .map(({ id, type }) => ({ base: layout.base(id), isNumber: type === NUMBER }));
  }

  /** With `ignoresAges`, states that differ only in which copy is older get the same key. */
  encode(key: BitWriter, ignoresAges = false): void {
    const { cells } = this.machine.store;
    const copies = this.telling().sort((one, other) => cells[one + AGE] - cells[other + AGE]);
    this.gauged = this.gauge?.(this.timers().map((copy) => this.timeLeft(copy)));
    const [inOrder, sorted]: number[][][] = [[], []];
    const alike = new Map<string, number>();
    this.mostAlike = 0;
    for (const copy of copies) {
      const { isAgeless, merges } = this.traitsAt(copy);
      const row = this.rowOf(copy, this.gauged);
      const name = copies.length > 1 ? row.join() : '';
      const count = (alike.get(name) ?? 0) + 1;
      if (merges && count > (this.isBlurred && this.isTimer(copy) ? 2 : 1)) continue;
      alike.set(name, count);
      this.mostAlike = Math.max(this.mostAlike, count);
      (isAgeless || ignoresAges || (this.isBlurred && this.isAsleep(copy)) ? sorted : inOrder).push(row);
    }
    writeRows(key, [...inOrder, ...sorted.sort(compareRows)]);
  }

  /** The copies of a superstep that is under way. Any that is ready may be chosen next, so their order only numbers the choices. */
  encodeScheduled(key: BitWriter, keepsOrder = false): void {
    const { scheduler, store } = this.machine;
    const [inOrder, sorted]: number[][][] = [[], []];
    const names = new Set<string>();
    const copies = scheduler.scheduled();
    if (keepsOrder) copies.sort((one, other) => store.cells[one + AGE] - store.cells[other + AGE]);
    for (const copy of copies) {
      const { phase, chart } = scheduler.cutOf(copy);
      const { queues, merges } = this.traitsAt(copy);
      const row = this.rowOf(copy, this.gauged);
      if ((merges && names.has(row.join())) || (keepsOrder && chart.chart.watch)) continue;
      names.add(row.join());
      (phase === ACTIVE && !queues && !keepsOrder ? sorted : inOrder).push(row);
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

  /** A deadline of the system's or of a watching chart's is none: it is kept or broken when its time comes. */
  waits(withTimers: boolean): Wait[] {
    return this.live().flatMap((copy): Wait[] => {
      const cut = this.machine.scheduler.cutOf(copy);
      const { watch } = cut.chart.chart;
      const owner = watch ?? (cut.phase === ACTIVE ? 'system' : 'outside');
      const isOpen = (watch ? cut.isAwaited : isHot(cut)) && (owner === 'outside' || !cut.seconds);
      if (!isOpen && !(withTimers && cut.seconds)) return [];
      return [{ copy, cut, owner: isOpen ? owner : 'clock', name: this.rowOf(copy, () => 0, false).join() }];
    });
  }

  /** How many hot messages the system has yet to send. */
  get unsent(): number {
    const cuts = this.live().map((copy) => this.machine.scheduler.cutOf(copy));
    return cuts.filter((cut) => isHot(cut) && cut.phase === ACTIVE).length;
  }

  /** Whether a copy has gone on or closed since a mark in the journal, even if another now stands in its place. */
  hasMoved(copy: number, mark: number): boolean {
    const { journal, top } = this.machine.store;
    for (let at = mark; at < top; at += 2)
      if (journal[at] === copy + CUT || journal[at] === copy + AGE) return true;
    return false;
  }

  /** The copies that wait for the clock. */
  timers(): number[] {
    return this.telling().filter((copy) => this.isTimer(copy));
  }

  /** Whole milliseconds. */
  timeLeft(timer: number): number {
    const { numbers } = this.machine.store;
    return Math.max(0, Math.floor(numbers[(timer + DEADLINE) / 2] - numbers[CLOCK / 2]));
  }

  /** The most timers that differ only in when they are due within one beat. */
  mostInOneBeat(beat: number): number {
    const sets = new Map<string, number[]>();
    for (const timer of this.timers())
      append(sets, this.rowOf(timer, (left) => Math.floor(left / beat)).join(), this.timeLeft(timer));
    return Math.max(0, ...Array.from(sets.values(), (lefts) => new Set(lefts).size));
  }

  /** Sorts timers into sets that do as one when they run out together. */
  alike(timers: number[]): number[][] {
    const sets = new Map<string | number, number[]>();
    for (const timer of timers)
      append(sets, this.traitsAt(timer).merges ? this.rowOf(timer).join() : timer, timer);
    return [...sets.values()];
  }

  /** Gives the timers that are about to run out their places among the copies that have an age. */
  placeByAge(timers: number[], choose: (count: number) => number): void {
    const { store } = this.machine;
    const hasAge = (copy: number): boolean => !this.traitsAt(copy).isAgeless;
    const placed = this.live().filter((copy) => hasAge(copy) && !this.isAsleep(copy));
    const woken = timers.filter((copy) => hasAge(copy) && this.isAsleep(copy));
    const ages = [...placed, ...woken]
      .map((copy) => store.cells[copy + AGE])
      .sort((one, other) => one - other);
    placed.sort((one, other) => store.cells[one + AGE] - store.cells[other + AGE]);
    for (const copy of woken) placed.splice(choose(placed.length + 1), 0, copy);
    for (const [place, copy] of placed.entries()) store.set(copy + AGE, ages[place]);
  }

  duplicate(copy: number): number {
    const { copies, store } = this.machine;
    const { age } = copies;
    copies.age = Math.max(age, store.cells[NEXT_AGE]);
    const made = this.open(this.rowOf(copy));
    copies.age = age;
    return made;
  }

  private isAsleep(copy: number): boolean {
    const { seconds, arrows, breakers, until } = this.machine.scheduler.cutOf(copy);
    return seconds !== undefined && arrows.length + breakers.length === 0 && !until;
  }

  private isTimer(copy: number): boolean {
    return this.machine.scheduler.cutOf(copy).seconds !== undefined;
  }

  private live(): number[] {
    const found = [];
    for (const chart of this.lasting) for (const copy of this.machine.copies.listed(chart)) found.push(copy);
    return found;
  }

  /** The live copies, but for those that only watch for a deadline which an equal copy will miss first. */
  private telling(): number[] {
    const all = this.live();
    const due = all.filter((copy) => this.machine.scheduler.cutOf(copy).phase === LAST);
    const live =
      due.length === 0 ? all : all.filter((copy) => !due.some((each) => this.overtakes(each, copy)));
    const soonest = new Map<string, number>();
    const rivals = live.filter((copy) => this.traitsAt(copy).onlySoonestTells);
    if (rivals.length < 2) return live;
    for (const copy of rivals.sort((one, other) => this.timeLeft(other) - this.timeLeft(one)))
      soonest.set(this.rowOf(copy, () => 0).join(), copy);
    const kept = new Set(soonest.values());
    return live.filter((copy) => kept.has(copy) || !this.traitsAt(copy).onlySoonestTells);
  }

  /** Whether a copy whose deadline is this very moment waits for the same as one that still has time. */
  private overtakes(due: number, copy: number): boolean {
    const [one, other] = [due, copy].map((each) => this.machine.scheduler.cutOf(each));
    return (
      this.traitsAt(copy).onlySoonestTells &&
      one.arrows === other.arrows &&
      one.until === other.until &&
      this.rowOf(due).slice(1).join() === this.rowOf(copy).slice(2).join()
    );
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
        const holds = variable.type === NUMBER ? 'number' : isSquare ? 'square' : 'name';
        return { at, holds, isPiece: variable.piece };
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

  private rowOf(copy: number, gauged?: (left: number) => number, withPieces = true): number[] {
    const { cells, numbers } = this.machine.store;
    const { id, seconds, chart } = this.machine.scheduler.cutOf(copy);
    const row = [id];
    if (seconds) row.push(gauged ? gauged(this.timeLeft(copy)) : this.timeLeft(copy));
    for (const { at, holds, isPiece } of this.slotsOf(chart)) {
      if (isPiece && !withPieces) continue;
      const value = holds === 'number' ? numbers[(copy + at) / 2] : cells[copy + at];
      if (holds === 'chain') {
        for (let link = value; link !== 0; link = cells[link + NEXT]) row.push(cells[link + FIRST_SLOT]);
        row.push(END_OF_CHAIN);
      } else row.push(holds === 'name' ? this.rename(value) : value);
      if (holds === 'square' && this.isCaptured(value)) {
        row.push(cells[CAPTURES_MADE]);
        for (const { base, isNumber } of this.carried) row.push((isNumber ? numbers : cells)[base + value]);
      }
    }
    return row;
  }

  private open(row: number[]): number {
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
    return copy;
  }
}

/** No cell holds a fraction. */
const END_OF_CHAIN = 0.5;

function writeRows(key: BitWriter, rows: number[][]): void {
  key.number(rows.length);
  for (const row of rows) key.numbers(row);
}
