import { LIMITS } from '../../charts/model/limits.ts';
import { AGE, CUT, FIRST_SLOT, NEXT, PREVIOUS, type Lowered, type LoweredChart } from '../forms/cuts.ts';
import { NEXT_AGE, POOL_FREE, POOL_TOP } from '../forms/layout.ts';
import type { Store } from './store.ts';

/** Ages leave a gap, so that a copy can be put just before another: a replacement, or a match of "for every". */
const AGE_STEP = 2;

/** The cells that the records of live copies need, after `stateSize` cells of other state. */
export function storeSize(stateSize: number, { charts, recordSize }: Lowered): number {
  return stateSize + (charts.some(({ lasting }) => lasting) ? 2 : 1) * (LIMITS.liveCopies + 1) * recordSize;
}

/**
 * The records of live copies. Lasting ones are state like any other, journalled and listed by chart. The rest
 * are gone by the end of their transaction, so they need no journal: their space is simply used again.
 */
export class Copies {
  top: number;
  free = 0;
  age = AGE_STEP;
  /** The age of the copies that open now, or 0 if each is the youngest. */
  givenAge = 0;
  /** Called when there is no room. The record that is handed out then is a spare, so that the caller can finish. */
  onCrowded: () => void = () => {};

  private readonly store: Store;
  private readonly cells: Int32Array;
  private readonly size: number;
  private readonly lastingEnd: number;
  private readonly end: number;
  /** By cut: where its chart keeps variables that stand for pieces. */
  private readonly pieceSlots: number[][];
  /** By cut: where it keeps the chains of pieces that a "for each" has yet to come to. */
  private readonly chainSlots: number[][];
  private readonly lastingWithPieces: LoweredChart[];

  constructor(store: Store, { charts, cuts, recordSize }: Lowered) {
    this.store = store;
    this.cells = store.cells;
    this.size = recordSize;
    this.end = store.cells.length - recordSize;
    this.top = this.end - LIMITS.liveCopies * recordSize;
    this.lastingEnd = this.top - recordSize;
    const slotsOf = ({ slots }: LoweredChart): number[] =>
      [...slots.values()].filter(({ variable }) => variable.piece).map(({ at }) => at);
    this.pieceSlots = [[], ...cuts.map(({ chart }) => slotsOf(chart))];
    this.chainSlots = [
      [],
      ...cuts.map(({ chart }) => chart.pieceLists.flatMap(({ id }) => chart.slots.get(id)?.at ?? [])),
    ];
    this.lastingWithPieces = charts.filter((chart) => chart.lasting && slotsOf(chart).length > 0);
  }

  open(): number {
    let copy = this.free;
    if (copy !== 0) this.free = this.cells[copy + NEXT];
    else if ((copy = this.top) < this.end) this.top = copy + this.size;
    else this.onCrowded();
    this.cells[copy + AGE] = this.givenAge || (this.age += AGE_STEP);
    return copy;
  }

  close(copy: number): void {
    this.cells[copy + AGE] = 0;
    this.cells[copy + NEXT] = this.free;
    this.free = copy;
  }

  openLasting(list: number): number {
    const copy = this.takeLasting();
    this.store.set(copy + AGE, this.givenAge || (this.age += AGE_STEP));
    this.store.set(NEXT_AGE, this.age);
    this.link(list, copy, NEXT);
    return copy;
  }

  closeLasting(list: number, copy: number): void {
    this.unlink(list, copy, NEXT);
    this.store.set(copy + AGE, 0);
    this.returnLasting(copy);
  }

  /** Adds a copy to the end of a list. Its first and last are in the cells at `list`, and a copy's next and previous at `links`. */
  link(list: number, copy: number, links: number): void {
    const { store } = this;
    const last = this.cells[list + 1];
    store.set(copy + links, 0);
    store.set(copy + links + 1, last);
    if (last !== copy) store.set(last === 0 ? list : last + links, copy);
    store.set(list + 1, copy);
  }

  unlink(list: number, copy: number, links: number): void {
    const [next, previous] = [this.cells[copy + links], this.cells[copy + links + 1]];
    this.store.set(previous === 0 ? list : previous + links, next);
    this.store.set(next === 0 ? list + 1 : next + links + 1, previous);
  }

  /** Whether another copy on a list stands at the same cut with the same bindings. */
  hasTwin(list: number, copy: number, links: number, slotsEnd: number): boolean {
    const { cells } = this;
    for (let other = cells[list]; other !== 0; other = cells[other + links]) {
      let isSame = other !== copy && cells[other + CUT] === cells[copy + CUT];
      for (let at = FIRST_SLOT; isSame && at < slotsEnd; at++)
        isSame = cells[other + at] === cells[copy + at];
      if (isSame) return true;
    }
    return false;
  }

  /** The matches of a "for each", as a chain of records, since its body may wait or change what matches. */
  chain(values: number[], lasting: boolean): number {
    let first = 0;
    for (const value of values.reverse()) {
      const link = lasting ? this.takeLasting() : this.open();
      this.write(lasting, link + NEXT, first);
      this.write(lasting, link + FIRST_SLOT, value);
      first = link;
    }
    return first;
  }

  /** Frees the first link of a chain, and gives the rest. */
  unchain(link: number, lasting: boolean): number {
    const rest = this.cells[link + NEXT];
    if (lasting) this.returnLasting(link);
    else this.close(link);
    return rest;
  }

  dropChain(first: number): void {
    for (let link = first; link !== 0;) link = this.unchain(link, true);
  }

  follow(copy: number, from: number, to: number): void {
    const slots = this.pieceSlots[this.cells[copy + CUT]];
    for (let index = 0; index < slots.length; index++) {
      if (this.cells[copy + slots[index]] === from)
        this.write(copy <= this.lastingEnd, copy + slots[index], to);
    }
    const chains = this.chainSlots[this.cells[copy + CUT]];
    for (let index = 0; index < chains.length; index++) {
      for (let link = this.cells[copy + chains[index]]; link !== 0; link = this.cells[link + NEXT])
        if (this.cells[link + FIRST_SLOT] === from)
          this.write(copy <= this.lastingEnd, link + FIRST_SLOT, to);
    }
  }

  followLasting(from: number, to: number): void {
    for (let index = 0; index < this.lastingWithPieces.length; index++) {
      for (const copy of this.listed(this.lastingWithPieces[index])) this.follow(copy, from, to);
    }
  }

  listed({ listCell }: LoweredChart): number[] {
    const found = [];
    for (let copy = this.cells[listCell]; copy !== 0; copy = this.cells[copy + NEXT]) found.push(copy);
    return found;
  }

  private write(journalled: boolean, address: number, value: number): void {
    if (journalled) this.store.set(address, value);
    else this.cells[address] = value;
  }

  private takeLasting(): number {
    const { store, cells } = this;
    let copy = cells[POOL_FREE];
    if (copy !== 0) store.set(POOL_FREE, cells[copy + PREVIOUS]);
    else if ((copy = cells[POOL_TOP]) < this.lastingEnd) store.set(POOL_TOP, copy + this.size);
    else this.onCrowded();
    return copy;
  }

  /** Free records are linked through `PREVIOUS`, so that a walk along a list can still step past one. */
  private returnLasting(copy: number): void {
    this.store.set(copy + PREVIOUS, this.cells[POOL_FREE]);
    this.store.set(POOL_FREE, copy);
  }
}
