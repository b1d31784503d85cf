import type { Variable } from '../../../charts/model/query.ts';
import type { Cut, Loop, LoweredChart, Operation, Rest } from '../../forms/cuts.ts';
import { nameOf, support } from '../names.ts';
import type { Expr, Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import type { Unit } from './unit.ts';
import { breachOf } from '../../../charts/model/watching.ts';

/**
 * The eager work of one copy, from where it stands to where it next waits or closes. Its variables are locals
 * meanwhile. A subclass says where the copy is kept.
 */
export abstract class EagerCode {
  protected readonly unit: Unit;
  protected readonly chart: LoweredChart;
  /** In a trial: whether anything that matters lies ahead of a cut. */
  protected readonly matters: ((cut: Cut) => boolean) | undefined;
  protected readonly changed = new Map<number, Variable>();

  constructor(unit: Unit, chart: LoweredChart, matters?: (cut: Cut) => boolean) {
    this.unit = unit;
    this.chart = chart;
    this.matters = matters;
    for (const variable of chart.assigned) unit.code.loose.add(variable);
  }

  abstract close(): void;
  /** Gives whether the copy always stays there. */
  protected abstract stay(cut: Cut): boolean;
  protected abstract refuse(site: number): void;
  protected abstract fork(operation: Operation & { kind: 'fork' }): void;
  /** Counts a turn of a loop, and leaves if there have been too many. */
  protected abstract countTurn(site: number): void;
  /** The matches of a "for each" are kept in the variable `list`. */
  protected abstract startList(list: Name, matches: Expr): void;
  protected abstract hasNext(list: Name): Expr;
  protected abstract takeNext(list: Name, variable: Name): void;
  /** What notes that a test as written has failed, if anyone is to be told. */
  protected abstract failureNote(element: number): (() => void) | undefined;

  emit(rest: Rest): void {
    for (let part: Rest | undefined = rest; part; part = part.outer) {
      if (this.operations(part.operations.slice(part.from))) return;
      if (part.loop) this.loop(part.loop);
    }
    this.close();
  }

  /** Leaves the copy at a cut. Gives whether it always does. */
  wait(cut: Cut): boolean {
    if (this.chart.lasting || this.matters?.(cut) !== false) return this.stay(cut);
    this.close();
    return true;
  }

  /** A copy that comes to send, ask for or forbid something has fired. */
  protected noteArrival({ forbids, arrows }: Cut): void {
    const acts = forbids.length > 0 || arrows.some(({ mode }) => mode !== 'monitored');
    if (acts && !this.matters) this.unit.fire(this.chart.chart);
  }

  private noteBreach(): void {
    const { unit } = this;
    const { chart, index } = this.chart;
    const message = breachOf(chart);
    const signature = unit.prepared.signatures.of(message);
    if (!signature || this.matters) return;
    unit.fire(chart);
    unit.out
      .write`${support.noteAside}(${signature.id}, [${unit.event(signature).argumentsOf(message)}], ${index});`;
  }

  /** Gives whether the code always leaves. */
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
        const { element, otherwise } = operation;
        const noteFailure = element === undefined ? undefined : this.failureNote(element);
        this.assigning(operation.binds);
        out.when(
          code.binding(operation.binds, operation.where, ({ id }) => this.chart.needed.has(id)),
          () => (ends[0] = this.operations(operation.body)),
          otherwise.length > 0 ? () => (ends[1] = this.operations(otherwise)) : noteFailure,
        );
        return ends[0] && ends[1];
      }
      case 'require':
        out.when(js`!${code.test(operation.where)}`, () => {
          this.unit.fire(this.chart.chart);
          this.refuse(operation.site);
        });
        return false;
      case 'breach':
        this.noteBreach();
        if (operation.closes) this.close();
        return operation.closes;
      case 'assign':
        this.assigning([operation.variable]);
        out.write`${nameOf(operation.variable)} = ${code.valueFor(operation.value, operation.variable.type)};`;
        return false;
      case 'loop':
        if (operation.each)
          this.startList(
            out.local(nameOf(operation.each.list)),
            code.list(operation.each.variable, operation.where),
          );
        this.loop(operation);
        return false;
      case 'fork':
        this.fork(operation);
        return false;
    }
  }

  private loop({ each, where, body, site }: Loop): void {
    const { out, code } = this.unit;
    // A later turn may wait before it reaches what an earlier one assigned.
    this.assigning([...assignedIn(body), ...(each ? [each.variable, each.list] : [])]);
    const list = each && out.local(nameOf(each.list));
    out.write`while (${list ? this.hasNext(list) : code.test(where)}) ${() => {
      this.countTurn(site);
      if (each && list) this.takeNext(list, nameOf(each.variable));
      this.operations(body);
    }}`;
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
