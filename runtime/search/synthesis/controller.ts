import { WORD } from '../../../charts/model/model.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Controller, Steering } from '../../game/strategies.ts';
import type { Machine } from '../../machine.ts';
import { Memory } from '../states/memory.ts';
import { regionGauge } from '../states/regions.ts';
import { StateCodec } from '../states/state-codec.ts';
import { momentName } from './moments.ts';

/**
 * Looks each choice up in a table. Of the waits that the system must end, it pursues one until that ends, and then the
 * next in turn: all that it remembers is which.
 */
export class TableController implements Controller {
  /** The names of those waits. */
  private readonly goals: string[];
  /** By moment: the choice with no wait to pursue, and then with each. One that is not here is the default. */
  private readonly table: ReadonlyMap<string, number[]>;
  /** See `Clock`. */
  private readonly beat: number;
  /** Of the machine that made the table. Another numbers the same words in its own order. */
  private readonly home: Layout;
  private readonly codecs = new WeakMap<Machine, StateCodec>();

  constructor(goals: string[], table: TableController['table'], beat: number, home: Layout) {
    this.home = home;
    this.goals = goals;
    this.table = table;
    this.beat = beat;
  }

  steer(machine: Machine, memory: number | undefined, isTime: boolean): Steering {
    const { goals, table } = this;
    const codec = this.codecOf(machine);
    const waits = memory === undefined || goals.length === 0 ? [] : codec.copies.waits(false);
    const inTurn = goals.map((_, step) => ((memory ?? 0) + step) % goals.length);
    const goal = inTurn.find((each) => waits.some(({ name }) => name === goals[each])) ?? -1;
    const pursued = waits.filter(({ name }) => name === goals[goal]);
    const mark = machine.store.top;
    return {
      pick: (requests) => table.get(momentName(machine, codec, requests, isTime))?.[goal + 1] ?? 0,
      get memory() {
        const isOpen = pursued.some(({ copy }) => !codec.copies.hasMoved(copy, mark));
        return isOpen ? goal : (goal + 1) % Math.max(goals.length, 1);
      },
    };
  }

  private codecOf(machine: Machine): StateCodec {
    let codec = this.codecs.get(machine);
    if (!codec) {
      this.codecs.set(machine, (codec = new StateCodec(machine, new Memory(), false, true)));
      const { layout } = machine;
      codec.copies.rename = (id) =>
        id <= layout.trueId ? id : (this.home.knownId(String(layout.decode(id, WORD))) ?? -1);
      if (this.beat > 0) codec.copies.gauge = regionGauge(this.beat);
    }
    return codec;
  }
}
