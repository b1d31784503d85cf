import { NUMBER, PIECE_KIND, PIECE_OWNER, TRUTH, type Property } from '../../../charts/model/model.ts';
import type { Extent } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import type { BitReader, BitWriter } from './bits.ts';

/** How many values are expected of a property that may hold any word. */
const USUAL_WORDS = 15;
const WIDEST = 16;
const ESCAPE = 0;

/** One property of all of a class's objects. The first values that are seen get short codes, and any others are written out. */
class Column {
  readonly id: string;
  readonly extent: Extent;
  readonly base: number;
  readonly isNumber: boolean;
  readonly width: number;
  private codes = new Uint16Array(64);
  readonly values = [0];

  constructor({ layout }: Machine, { id, owner, type, values }: Property) {
    const { pieces, players } = layout.model;
    this.id = id;
    this.extent = layout.extent(owner);
    this.base = layout.base(id);
    this.isNumber = type === NUMBER;
    const some =
      values?.length ?? (type === TRUTH ? 1 : layout.hasClass(type) ? layout.extent(type).size : 0);
    const expected = id === PIECE_KIND ? pieces.length * Math.max(players.length, 1) : some;
    this.width = Math.min(32 - Math.clz32(expected > 0 ? expected + 1 : USUAL_WORDS), WIDEST);
  }

  /** Codes are gathered in a local and written several at a time, since a search spends much of its time here. */
  encode(key: BitWriter, cells: Int32Array, first: number, end: number): void {
    const { width } = this;
    let { codes } = this;
    let gathered = 0;
    let used = 0;
    for (let at = first; at < end; at++) {
      const value = cells[at];
      const code = value >>> 0 < codes.length ? codes[value] : ESCAPE;
      if (used > 0 && (code === ESCAPE || used + width > 30)) {
        key.bits(gathered, used);
        gathered = used = 0;
      }
      if (code === ESCAPE) {
        this.introduce(key, value);
        codes = this.codes;
      } else {
        gathered |= code << used;
        used += width;
      }
    }
    if (used > 0) key.bits(gathered, used);
  }

  /** Writes a value that has no code yet. */
  private introduce(key: BitWriter, value: number): void {
    if (this.values.length === 1 << this.width || value < 0) {
      key.bits(ESCAPE, this.width);
      return key.number(value);
    }
    if (value >= this.codes.length) {
      const larger = new Uint16Array(2 * value);
      larger.set(this.codes);
      this.codes = larger;
    }
    key.bits((this.codes[value] = this.values.push(value) - 1), this.width);
  }
}

/** Every property that can change, packed. A piece's kind and owner share a cell, and are packed as one value. */
export class PropertyCodec {
  private readonly machine: Machine;
  private readonly columns: Column[];
  /** The cells that count the objects that events have named. */
  private readonly counters: number[];

  constructor(machine: Machine) {
    const { layout } = machine;
    this.machine = machine;
    this.columns = layout.model.properties
      .filter(({ id, setting }) => !setting && id !== PIECE_OWNER)
      .map((property) => new Column(machine, property));
    this.counters = layout.model.classes.flatMap(({ name }) => layout.extent(name).added ?? []);
  }

  encode(key: BitWriter): void {
    const { cells, numbers } = this.machine.store;
    for (const counter of this.counters) key.number(cells[counter]);
    for (const column of this.columns) {
      const first = column.base + column.extent.first;
      const end = first + this.countOf(column.extent);
      if (column.isNumber) for (let at = first; at < end; at++) key.number(numbers[at]);
      else column.encode(key, cells, first, end);
    }
  }

  /** Longer than a key, but the same whatever has been encoded before. */
  spell(key: BitWriter, rename: (id: number) => number): void {
    const { cells, numbers } = this.machine.store;
    for (const { id, base, extent, isNumber } of this.columns) {
      const first = base + extent.first;
      const values = [...(isNumber ? numbers : cells).subarray(first, first + this.countOf(extent))];
      key.numbers(isNumber || id === PIECE_KIND ? values : values.map(rename));
    }
  }

  restore(key: BitReader): void {
    const { machine } = this;
    const { store } = machine;
    for (const counter of this.counters) store.set(counter, key.number());
    for (const { id, base, extent, isNumber, width, values } of this.columns) {
      const end = extent.first + this.countOf(extent);
      for (let object = extent.first; object < end; object++) {
        const code = isNumber ? ESCAPE : key.bits(width);
        const value = code === ESCAPE ? key.number() : values[code];
        if (value === (isNumber ? store.numbers[base + object] : store.cells[base + object])) continue;
        if (id === PIECE_KIND) machine.code.put(object, value);
        else machine.write(id, object, value);
      }
    }
  }

  private countOf({ size, added }: Extent): number {
    return added === undefined ? size : size + this.machine.store.cells[added];
  }
}
