import { CHANCE } from '../../../charts/model/meanings.ts';
import { queriesOf } from '../../../charts/model/walk.ts';
import {
  ACTIVE,
  isHot,
  LAST,
  OWED,
  PARKED,
  type Cut,
  type LoweredChart,
  type Rest,
} from '../../forms/cuts.ts';
import { UNFUSED } from '../../machine/compiled.ts';
import { REFUSED } from '../../machine/scheduler.ts';
import { EagerCode } from '../code/eager-code.ts';
import type { Unit } from '../code/unit.ts';
import { nameOf, support } from '../names.ts';
import { fieldsOf, named, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';

const TURNS = named('turns');

/** The scheduler takes over a longer loop, so that the limit on steps is counted in one place. */
const MOST_TURNS = 10_000;

export function isInLoop({ next }: Cut): boolean {
  for (let rest: Rest | undefined = next; rest; rest = rest.outer) if (rest.loop) return true;
  return false;
}

/** A copy that lives in the local variables of a fused superstep. */
export class LocalCopy extends EagerCode {
  declare readonly chart: LoweredChart;
  readonly opener: LocalCopy | undefined;
  /** The cuts at which it may be standing when the code written so far has run. */
  readonly cuts = new Set<Cut>();
  /** The local that holds the id of its cut, or 0. */
  readonly at: Name;
  /** Without it, a copy that comes to wait gives the superstep up. */
  private readonly mayWait: boolean;
  private label: Name;
  /** Its variables between cuts, by id. */
  private readonly kept: Map<number, Name>;

  constructor(
    unit: Unit,
    chart: LoweredChart,
    matters: EagerCode['matters'],
    opener: LocalCopy | undefined,
    mayWait: boolean,
  ) {
    super(unit, chart, matters);
    this.opener = opener;
    this.mayWait = mayWait && !chart.lasting;
    this.at = this.label = unit.out.fresh('at');
    this.kept = new Map([...chart.slots.keys()].map((id) => [id, unit.out.fresh('kept')]));
  }

  /** Writes code that `close` and `wait` leave. */
  stretch(write: () => void): void {
    const outer = this.label;
    this.label = this.unit.out.fresh('work');
    this.unit.out.block(write, this.label);
    this.label = outer;
  }

  /** Goes on from a cut to the next. */
  goOn(rest: Rest): void {
    this.load();
    this.stretch(() => this.emit(rest));
  }

  /** All that holds it between cuts. */
  locals(): Name[] {
    return [this.at, ...this.kept.values()];
  }

  load(): void {
    for (const [id, kept] of this.kept) this.unit.out.write`${nameOf({ id })} = ${kept};`;
  }

  /** Its variables that stand for the piece on one Square go with it to another. */
  follow(from: Expr, to: Expr): void {
    for (const [id, kept] of this.kept)
      if (this.chart.slots.get(id)?.variable.piece)
        this.unit.out.write`if (${kept} === ${from}) ${kept} = ${to};`;
      else if (this.chart.pieceLists.some((list) => list.id === id))
        this.unit.out.write`if (${kept}) ${support.replace}(${kept}, ${from}, ${to});`;
  }

  close(): void {
    this.unit.out.write`${this.at} = 0; break ${this.label};`;
  }

  protected stay(cut: Cut): boolean {
    const { out } = this.unit;
    if (!this.canStay(cut)) {
      out.write`return ${UNFUSED};`;
      return true;
    }
    this.noteArrival(cut);
    this.cuts.add(cut);
    for (const [id, kept] of this.kept) out.write`${kept} = ${out.local(nameOf({ id }))};`;
    out.write`${this.at} = ${cut.id}; break ${this.label};`;
    return true;
  }

  protected refuse(): void {
    this.unit.out.write`return ${REFUSED};`;
  }

  protected fork(): void {
    this.unit.out.write`return ${UNFUSED};`;
  }

  protected countTurn(): void {
    this.unit.out.write`if (++${TURNS} > ${MOST_TURNS}) return ${UNFUSED};`;
  }

  protected startList(list: Name, matches: Expr): void {
    this.unit.out.write`${list} = ${support.lastFirst}(${matches});`;
  }

  protected hasNext(list: Name): Expr {
    return js`${fieldsOf<number[]>(list).length} > 0`;
  }

  protected takeNext(list: Name, variable: Name): void {
    this.unit.out.write`${variable} = ${fieldsOf<number[]>(list).pop}();`;
  }

  protected failureNote(): undefined {
    return undefined;
  }

  private canStay(cut: Cut): boolean {
    const { phase, arrows, ahead } = cut;
    // What a player may add to a move comes with "stops".
    const messages = phase === OWED && !isHot(cut) ? arrows.length - 1 : arrows.length;
    if (
      !this.mayWait ||
      messages > 1 ||
      cut.done ||
      phase === PARKED ||
      (phase === LAST && cut.element?.kind !== 'barrier')
    )
      return false;
    if (phase === ACTIVE) return true;
    // Deferred copies go on here by age, and under the scheduler as they were deferred. Only chance could tell.
    const { analysis } = this.unit.prepared;
    return (
      !isInLoop(cut) && !ahead.flatMap(queriesOf).some((query) => analysis.reading(query).reads.has(CHANCE))
    );
  }
}
