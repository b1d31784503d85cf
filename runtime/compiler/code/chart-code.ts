import { NUMBER } from '../../../charts/model/model.ts';
import { MOVER } from '../../../charts/model/query.ts';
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
import { CLOCK } from '../../forms/layout.ts';
import { UNMET } from '../../machine/scheduler.ts';
import { cells, copies, COPY, math, nameOf, numbers, scheduler, support } from '../names.ts';
import { fieldsOf, named, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { EagerCode } from './eager-code.ts';
import type { Unit } from './unit.ts';

/** 1 more than the element whose test last failed. */
const FAILED = named('failed');

/** The eager work of a copy that the scheduler runs. A new one gets a record only if it comes to wait. */
export class Continuation extends EagerCode {
  /** Where the copy stands; a new copy stands nowhere. */
  private readonly from: Cut | undefined;

  constructor(unit: Unit, chart: LoweredChart, from: Cut | undefined, matters?: (cut: Cut) => boolean) {
    super(unit, chart, matters);
    this.from = from;
  }

  close(): void {
    const { out } = this.unit;
    const { lasting, lists, index, shown } = this.chart;
    if (!this.matters) {
      const values = shown.map((variable) => out.local(nameOf(variable)));
      out.write`if (${support.onEnded} !== ${UNDEFINED}) ${support.onEnded}(${index}, ${out.local(FAILED)}, [${values}]);`;
    }
    if (lasting) for (const list of lists) out.write`${copies.dropChain}(${out.local(nameOf(list))});`;
    if (this.from) this.release();
    out.write`return;`;
  }

  /** The list that holds just the copies that could be its twins, the copy, and where its links are. */
  private get nearestList(): Expr[] {
    const { key, listCell } = this.chart;
    return key
      ? [js`${key.lists} + 2 * ${cells}[${COPY} + ${key.at}]`, COPY, key.links]
      : [listCell, COPY, NEXT];
  }

  private release(): void {
    const { lasting, listCell, key } = this.chart;
    this.unit.out.write`
      if (${key !== undefined}) ${copies.unlink}(${this.nearestList});
      if (${lasting}) ${copies.closeLasting}(${listCell}, ${COPY});
      else ${copies.close}(${COPY});`;
  }

  protected stay(cut: Cut): boolean {
    const { unit, chart, from } = this;
    const { out, code } = unit;
    const delay = out.fresh('delay');
    const suspend = (): void => {
      this.noteArrival(cut);
      if (!from)
        out.write`${COPY} = ${chart.lasting} ? ${copies.openLasting}(${chart.listCell}) : ${copies.open}();`;
      unit.write(chart, CUT, cut.id);
      unit.save(
        chart,
        from ? this.changed.values() : [...chart.slots.values()].map(({ variable }) => variable),
      );
      if (!from && chart.key) out.write`${copies.link}(${this.nearestList});`;
      if (cut.seconds) {
        const { timersStarted } = scheduler;
        unit.write(chart, DEADLINE, js`${numbers}[${CLOCK / 2}] + ${math.max}(1, ${delay})`, true);
        out.write`if (${timersStarted} !== ${UNDEFINED}) ${fieldsOf<number[]>(timersStarted).push}(${COPY});`;
      }
      if (cut.phase > PARKED) out.write`${scheduler.defer}(${COPY});`;
      else if (cut.phase === ACTIVE && from?.phase !== ACTIVE)
        out.write`${from ? scheduler.wake : scheduler.append}(${COPY});`;
      else if (cut.phase === PARKED && !cut.seconds && merges(cut)) {
        const end = Math.max(
          FIRST_SLOT,
          ...[...chart.slots.values()].map(({ variable, at }) => at + (variable.type === NUMBER ? 2 : 1)),
        );
        if (chart.lists.length === 0 && !chart.cuts.some(({ seconds }) => seconds))
          out.when(js`${copies.hasTwin}(${this.nearestList}, ${end})`, () => this.release());
      }
      out.write`return;`;
    };
    if (cut.seconds) out.write`${delay} = ${math.round}(1000 * ${code.term(cut.seconds)});`;
    const isNeeded = cut.until
      ? js`!${code.test(cut.until)}`
      : !cut.seconds || cut.arrows.length > 0 || js`${delay} > 0`;
    out.when(isNeeded, suspend);
    return isNeeded === true;
  }

  protected refuse(site: number): void {
    this.unit.out.write`return ${scheduler.fail}(${UNMET}, ${site});`;
  }

  protected fork({ each, body }: Operation & { kind: 'fork' }): void {
    const { out, code } = this.unit;
    const ids = new Set([...this.chart.needed, ...this.chart.slots.keys(), MOVER.id]);
    if (each) ids.add(each.variable.id);
    const names = [...ids]
      .filter((id) => !this.chart.lists.some((list) => list.id === id))
      .map((id) => out.local(nameOf({ id })));
    const child = new Continuation(this.unit, this.chart, undefined, this.matters);
    const fork = out.define('fork', names, () => child.emit({ operations: body, from: 0 }));
    const bound = js`${fieldsOf<CallableFunction>(fork).bind}(${UNDEFINED}, ${names})`;
    const open = (): void =>
      out.write`
        if (${!this.from} || ${scheduler.isFirstEdition}) ${fork}(${names});
        else ${scheduler.before}(${COPY}, ${bound});`;
    if (each) out.write`for (${nameOf(each.variable)} of ${code.list(each.variable, each.where)}) ${open}`;
    else open();
  }

  protected countTurn(site: number): void {
    this.unit.out.write`if (${scheduler.turn}(${site})) return;`;
  }

  protected startList(list: Name, matches: Expr): void {
    const { lasting } = this.chart;
    this.unit.out
      .write`if (${lasting}) ${copies.dropChain}(${list}); ${list} = ${copies.chain}(${matches}, ${lasting});`;
  }

  protected hasNext(list: Name): Expr {
    return js`${list} !== 0`;
  }

  protected takeNext(list: Name, variable: Name): void {
    this.unit.out
      .write`${variable} = ${cells}[${list} + ${FIRST_SLOT}], ${list} = ${copies.unchain}(${list}, ${this.chart.lasting});`;
  }

  protected failureNote(element: number): (() => void) | undefined {
    return this.matters ? undefined : () => this.unit.out.write`${FAILED} = ${element + 1};`;
  }
}

/** Whether a second copy that stands here with the same bindings would add nothing. */
function merges({ forbids, chart, isAwaited, next }: Cut): boolean {
  const isLast = next.from === next.operations.length && !next.outer;
  return (
    forbids.some(({ flag }) => !flag) || chart.chart.watch !== undefined || (isAwaited === true && isLast)
  );
}
