import { NUMBER } from '../../../charts/model/model.ts';
import {
  ACTIVE,
  CUT,
  DEADLINE,
  FIRST_SLOT,
  NEXT,
  PARKED,
  type Cut,
  type LoweredChart,
  type Operation,
} from '../../forms/cuts.ts';
import { EagerCode } from './eager-code.ts';
import { negation } from '../tree/emitter.ts';
import { CLOCK } from '../../forms/layout.ts';
import { nameOf } from '../query/board-code.ts';
import { UNMET } from '../../machine/scheduler.ts';
import type { Unit } from './unit.ts';

/** The eager work of a copy that the scheduler runs. A new one gets a record only if it comes to wait. */
export class Continuation extends EagerCode {
  /** Where the copy `c` stands; a new copy stands nowhere. */
  private readonly from: Cut | undefined;

  constructor(unit: Unit, chart: LoweredChart, from: Cut | undefined, matters?: (cut: Cut) => boolean) {
    super(unit, chart, matters);
    this.from = from;
  }

  close(): void {
    const { out } = this.unit;
    const { lasting, lists, index, shown } = this.chart;
    if (!this.matters)
      out.line(
        `R.onEnded?.(${index}, ${out.local('failed')}, [${shown.map((variable) => out.local(nameOf(variable))).join(', ')}]);`,
      );
    if (lasting) for (const list of lists) out.line(`C.dropChain(${out.local(nameOf(list))});`);
    if (this.from) this.release();
    out.line('return;');
  }

  /** The list that holds just the copies that could be twins of `c`, and where its links are. */
  private get nearestList(): string {
    const { key, listCell } = this.chart;
    return key ? `${key.lists} + 2 * M[c + ${key.at}], c, ${key.links}` : `${listCell}, c, ${NEXT}`;
  }

  private release(): void {
    const { lasting, listCell, key } = this.chart;
    if (key) this.unit.out.line(`C.unlink(${this.nearestList});`);
    this.unit.out.line(lasting ? `C.closeLasting(${listCell}, c);` : 'C.close(c);');
  }

  protected stay(cut: Cut): boolean {
    const { unit, chart, from } = this;
    const { out, code } = unit;
    const suspend = (): void => {
      this.noteArrival(cut);
      if (!from)
        out.line(`${out.local('c')} = ${chart.lasting ? `C.openLasting(${chart.listCell})` : 'C.open()'};`);
      unit.write(chart, CUT, String(cut.id));
      unit.save(
        chart,
        from ? this.changed.values() : [...chart.slots.values()].map(({ variable }) => variable),
      );
      if (!from && chart.key) out.line(`C.link(${this.nearestList});`);
      if (cut.seconds)
        unit.write(chart, DEADLINE, `N[${CLOCK / 2}] + Math.max(1, ${out.local('delay')})`, true);
      if (cut.seconds) out.line('K.timersStarted?.push(c);');
      if (cut.phase > PARKED) out.line('K.defer(c);');
      else if (cut.phase === ACTIVE && from?.phase !== ACTIVE) out.line(from ? 'K.wake(c);' : 'K.append(c);');
      else if (cut.phase === PARKED && cut.forbids.some(({ flag }) => !flag) && !cut.seconds) {
        const end = Math.max(
          FIRST_SLOT,
          ...[...chart.slots.values()].map(({ variable, at }) => at + (variable.type === NUMBER ? 2 : 1)),
        );
        if (chart.lists.length === 0 && !chart.cuts.some(({ seconds }) => seconds))
          out.when(`C.hasTwin(${this.nearestList}, ${end})`, () => this.release());
      }
      out.line('return;');
    };
    if (cut.seconds) out.line(`${out.local('delay')} = Math.round(1000 * ${code.term(cut.seconds)});`);
    const isNeeded = cut.until
      ? negation(code.test(cut.until))
      : cut.seconds && cut.arrows.length === 0
        ? 'delay > 0'
        : 'true';
    out.when(isNeeded, suspend);
    return isNeeded === 'true';
  }

  protected refuse(site: number): void {
    this.unit.out.line(`return K.fail(${UNMET}, ${site});`);
  }

  protected fork({ variable, where, body }: Operation & { kind: 'fork' }): void {
    const { out, code } = this.unit;
    const ids = new Set([...this.chart.needed, ...this.chart.slots.keys(), variable.id, 0]);
    const names = [...ids]
      .filter((id) => !this.chart.lists.some((list) => list.id === id))
      .map((id) => out.local(`v${id}`));
    const child = new Continuation(this.unit, this.chart, undefined, this.matters);
    const name = out.define(out.fresh('fork'), names, () => child.emit({ operations: body, from: 0 }));
    out.line(`for (${nameOf(variable)} of ${code.list(variable, where)}) ${name}(${names.join(', ')});`);
  }

  protected countTurn(site: number): void {
    this.unit.out.line(`if (K.turn(${site})) return;`);
  }

  protected startList(list: string, matches: string): void {
    const { lasting } = this.chart;
    if (lasting) this.unit.out.line(`C.dropChain(${list});`);
    this.unit.out.line(`${list} = C.chain(${matches}, ${lasting});`);
  }

  protected hasNext(list: string): string {
    return `${list} !== 0`;
  }

  protected takeNext(list: string, variable: string): void {
    this.unit.out.line(`${variable} = M[${list} + ${FIRST_SLOT}];`);
    this.unit.out.line(`${list} = C.unchain(${list}, ${this.chart.lasting});`);
  }

  protected failureNote(element: number): (() => void) | undefined {
    const { out } = this.unit;
    return this.matters ? undefined : () => out.line(`${out.local('failed')} = ${element + 1};`);
  }
}
