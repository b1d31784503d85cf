import { NUMBER } from '../charts/model.ts';
import type { Variable } from '../charts/query.ts';
import {
  ACTIVE,
  CUT,
  DEADLINE,
  FIRST_SLOT,
  NEXT,
  PARKED,
  type Cut,
  type Loop,
  type LoweredChart,
  type Operation,
  type Rest,
} from './cuts.ts';
import { negation } from './emitter.ts';
import { CLOCK } from './layout.ts';
import { nameOf } from './board-code.ts';
import { UNMET } from './scheduler.ts';
import type { Unit } from './unit.ts';

/**
 * The eager work of one copy, from where it stands to where it next waits or closes. Its variables are locals,
 * and a new copy gets a record only if it comes to wait.
 */
export class Continuation {
  private readonly unit: Unit;
  private readonly chart: LoweredChart;
  /** Where the copy `c` stands; a new copy stands nowhere. */
  private readonly from: Cut | undefined;
  /** In a trial: whether anything that matters lies ahead of a cut. */
  private readonly matters: ((cut: Cut) => boolean) | undefined;
  private readonly changed = new Map<number, Variable>();

  constructor(unit: Unit, chart: LoweredChart, from: Cut | undefined, matters?: (cut: Cut) => boolean) {
    this.unit = unit;
    this.chart = chart;
    this.from = from;
    this.matters = matters;
    for (const variable of chart.assigned) unit.code.loose.add(variable);
  }

  emit(rest: Rest): void {
    for (let part: Rest | undefined = rest; part; part = part.outer) {
      if (this.operations(part.operations.slice(part.from))) return;
      if (part.loop) this.loop(part.loop);
    }
    this.close();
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

  /** Leaves the copy at a cut. Gives whether it always does. */
  wait(cut: Cut): boolean {
    const { unit, chart, from } = this;
    const { out, code } = unit;
    if (!chart.lasting && this.matters?.(cut) === false) {
      this.close();
      return true;
    }
    const suspend = (): void => {
      const acts = cut.forbids.length > 0 || cut.arrows.some(({ mode }) => mode !== 'monitored');
      if (acts && !this.matters) unit.fire(chart.chart);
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

  /** Gives whether the code always returns. */
  private operations(operations: Operation[]): boolean {
    return operations.some((operation) => this.operation(operation));
  }

  private assigning(variables: Variable[]): void {
    for (const variable of variables) this.changed.set(variable.id, variable);
  }

  private operation(operation: Operation): boolean {
    const { out, code } = this.unit;
    switch (operation.kind) {
      case 'wait':
        return this.wait(operation.cut);
      case 'test': {
        const ends = [false, false];
        const { element } = operation;
        const noteFailure =
          this.matters || element === undefined
            ? undefined
            : (): void => out.line(`${out.local('failed')} = ${element + 1};`);
        this.assigning(operation.binds);
        out.when(
          code.binding(operation.binds, operation.where, ({ id }) => this.chart.needed.has(id)),
          () => (ends[0] = this.operations(operation.body)),
          operation.otherwise.length > 0
            ? () => (ends[1] = this.operations(operation.otherwise))
            : noteFailure,
        );
        return ends[0] && ends[1];
      }
      case 'require':
        out.when(negation(code.test(operation.where)), () => {
          this.unit.fire(this.chart.chart);
          out.line(`return K.fail(${UNMET}, ${operation.site});`);
        });
        return false;
      case 'assign':
        this.assigning([operation.variable]);
        out.line(
          `${out.local(nameOf(operation.variable))} = ${code.valueFor(operation.value, operation.variable.type)};`,
        );
        return false;
      case 'loop':
        if (operation.each) {
          const list = out.local(nameOf(operation.each.list));
          if (this.chart.lasting) out.line(`C.dropChain(${list});`);
          out.line(
            `${list} = C.chain(${code.list(operation.each.variable, operation.where)}, ${this.chart.lasting});`,
          );
        }
        this.loop(operation);
        return false;
      case 'fork': {
        const ids = new Set([...this.chart.needed, ...this.chart.slots.keys(), operation.variable.id, 0]);
        const names = [...ids]
          .filter((id) => !this.chart.lists.some((list) => list.id === id))
          .map((id) => out.local(`v${id}`));
        const child = new Continuation(this.unit, this.chart, undefined, this.matters);
        const name = out.define(out.fresh('fork'), names, () =>
          child.emit({ operations: operation.body, from: 0 }),
        );
        out.line(
          `for (${nameOf(operation.variable)} of ${code.list(operation.variable, operation.where)}) ${name}(${names.join(', ')});`,
        );
        return false;
      }
    }
  }

  private loop({ each, where, body, site }: Loop): void {
    const { out, code } = this.unit;
    // A later turn may wait before it reaches what an earlier one assigned.
    this.assigning([...assignedIn(body), ...(each ? [each.variable, each.list] : [])]);
    const list = each && out.local(nameOf(each.list));
    out.block(`while (${list ? `${list} !== 0` : code.test(where)})`, () => {
      out.line(`if (K.turn(${site})) return;`);
      if (each && list) {
        out.line(`${out.local(nameOf(each.variable))} = M[${list} + ${FIRST_SLOT}];`);
        out.line(`${list} = C.unchain(${list}, ${this.chart.lasting});`);
      }
      this.operations(body);
    });
  }
}

function assignedIn(operations: Operation[]): Variable[] {
  return operations.flatMap((operation) => {
    if (operation.kind === 'assign') return [operation.variable];
    if (operation.kind === 'test')
      return [...operation.binds, ...assignedIn(operation.body), ...assignedIn(operation.otherwise)];
    return operation.kind === 'loop'
      ? [
          ...(operation.each ? [operation.each.variable, operation.each.list] : []),
          ...assignedIn(operation.body),
        ]
      : [];
  });
}
