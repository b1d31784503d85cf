import type { Analysis } from '../../../charts/analysis/footprint.ts';
import { HISTORY } from '../../../charts/model/meanings.ts';
import { isTerm, visit } from '../../../charts/model/walk.ts';
import { MOVES_MADE } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import { BitReader, BitWriter } from './bits.ts';
import { KeySet } from './key-set.ts';
import type { Memory } from './memory.ts';
import { queriesIn } from './program-queries.ts';
import { compareRows } from '../../machine/support.ts';

/** What the rules can tell of the earlier positions: the order of the latest, and how often each of the rest stood. */
function reachOf(analysis: Analysis): { latest: number; counts: boolean } {
  const reach = { latest: 0, counts: false };
  if (!analysis.readsHistory) return reach;
  for (const query of queriesIn(analysis.specification)) {
    visit(query, (part) => {
      if (!analysis.ownReads(part).includes(HISTORY)) return;
      const movesAgo = isTerm(part) ? undefined : analysis.meanings.relation(part)?.looksBack?.(part);
      if (!movesAgo) return void (reach.counts = true);
      reach.latest = Math.max(reach.latest, movesAgo.kind === 'constant' ? Number(movesAgo.value) : Infinity);
    });
  }
  return reach;
}

/** The earlier positions, as far as a rule reads them. Each is written as its number among all that have been seen. */
export class HistoryCodec {
  private readonly positions: KeySet;
  private readonly machine: Machine;
  private readonly latest: number;
  private readonly counts: boolean;
  private readonly writer = new BitWriter();
  private readonly reader = new BitReader();

  constructor(machine: Machine, memory: Memory) {
    this.positions = new KeySet(memory);
    this.machine = machine;
    ({ latest: this.latest, counts: this.counts } = reachOf(machine.prepared.analysis));
  }

  get isRead(): boolean {
    return this.counts || this.latest > 0;
  }

  encode(key: BitWriter): void {
    const made = this.machine.store.cells[MOVES_MADE];
    const older = Math.max(made - this.latest, 0);
    const numbers = [];
    for (let move = 0; this.counts && move < older; move++) numbers.push(this.numberOf(move));
    numbers.sort((one, other) => one - other);
    for (let move = older; move < made; move++) numbers.push(this.numberOf(move));
    key.numbers(numbers);
  }

  /** Longer than a key, but the same whatever has been encoded before. */
  spell(key: BitWriter): void {
    const { hashes } = this.machine.support.history;
    const made = this.machine.store.cells[MOVES_MADE];
    const older = Math.max(made - this.latest, 0);
    const rows = Array.from({ length: made }, (_, move) => [hashes[2 * move], hashes[2 * move + 1]]);
    key.numbers(
      [...(this.counts ? rows.slice(0, older).sort(compareRows) : []), ...rows.slice(older)].flat(),
    );
  }

  restore(key: BitReader): void {
    const { reader, machine } = this;
    machine.store.set(MOVES_MADE, 0);
    for (const number of key.numbers()) {
      this.positions.read(number, reader);
      const half = (): number => reader.bits(16) | (reader.bits(16) << 16);
      machine.support.history.add(half(), half());
    }
  }

  private numberOf(move: number): number {
    const { writer } = this;
    const { hashes } = this.machine.support.history;
    writer.words[0] = hashes[2 * move];
    writer.words[1] = hashes[2 * move + 1];
    writer.length = 2;
    return this.positions.add(writer);
  }
}
