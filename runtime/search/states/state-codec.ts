import type { Machine } from '../../machine.ts';
import { BitWriter, type BitReader } from './bits.ts';
import { CopyCodec } from './copy-codec.ts';
import { HistoryCodec } from './history-codec.ts';
import { Memory } from './memory.ts';
import { PropertyCodec } from './property-codec.ts';

/**
 * A state as a key, and back. A state is all that a rule can read: the properties, the live copies with the time
 * left on their timers, and as much of the history as some rule looks at. A key is good until the next is made.
 */
export class StateCodec {
  readonly copies: CopyCodec;
  private readonly machine: Machine;
  private readonly properties: PropertyCodec;
  private readonly history: HistoryCodec;
  private readonly key = new BitWriter();
  private readonly hasCopies: boolean;
  private readonly hasHistory: boolean;
  /** The place in the journal from which states are restored. */
  private base = -1;

  constructor(machine: Machine, memory = new Memory(), isBlurred = false, ignoresClaims = false) {
    this.machine = machine;
    this.properties = new PropertyCodec(machine);
    this.copies = new CopyCodec(machine, isBlurred, ignoresClaims);
    this.history = new HistoryCodec(machine, memory);
    this.hasCopies = this.copies.lasting.length > 0;
    this.hasHistory = this.history.isRead;
  }

  /** `tag` is a number of the search's own, which makes states differ as well. */
  encode(tag: number | undefined, ignoresAges = false): BitWriter {
    const { key } = this;
    key.clear();
    this.properties.encode(key);
    if (this.hasCopies) this.copies.encode(key, ignoresAges);
    if (this.hasHistory) this.history.encode(key);
    if (tag !== undefined) key.number(tag);
    key.finish();
    return key;
  }

  /** The properties alone. */
  describePosition(): string {
    const { key } = this;
    key.clear();
    this.properties.encode(key);
    key.finish();
    return String(key);
  }

  /** A moment inside a superstep, with some more numbers that tell it from others. */
  describeMoment(more: number[]): string {
    const { key } = this;
    key.clear();
    this.properties.encode(key);
    this.copies.encode(key);
    this.copies.encodeScheduled(key);
    key.numbers([this.machine.scheduler.mover, ...more]);
    key.finish();
    return String(key);
  }

  /** As `describeMoment`, with the order of the copies, and in a form that every codec of the same rules gives alike. */
  spellMoment(more: number[]): string {
    const { key } = this;
    key.clear();
    this.properties.spell(key, this.copies.rename);
    this.copies.encode(key);
    this.copies.encodeScheduled(key, true);
    if (this.hasHistory) this.history.spell(key);
    key.numbers([this.machine.scheduler.mover, ...more]);
    key.finish();
    return String(key);
  }

  /** Always use it on the one game, which loses its own state. What is left to read is the tag. */
  restore(key: BitReader): void {
    const { store } = this.machine;
    if (this.base < 0) {
      this.copies.closeAll();
      this.base = store.top;
    }
    store.rollback(this.base);
    this.properties.restore(key);
    if (this.hasCopies) this.copies.restore(key);
    if (this.hasHistory) this.history.restore(key);
  }
}
