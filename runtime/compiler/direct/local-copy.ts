import { CHANCE } from '../../../charts/analysis/footprint.ts';
import { queriesOf } from '../../../charts/model/walk.ts';
import { nameOf } from '../query/board-code.ts';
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
import { EagerCode } from '../code/eager-code.ts';
import { REFUSED } from '../../machine/scheduler.ts';
import type { Unit } from '../code/unit.ts';

/** What a fused superstep gives, beside `COMMITTED` and `REFUSED`, when it meets something that only the scheduler can do. */
export const UNFUSED = 3;
export const GIVE_UP = `return ${UNFUSED};`;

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
  readonly at: string;
  /** Without it, a copy that comes to wait gives the superstep up. */
  private readonly mayWait: boolean;
  private label = '';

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
    this.at = unit.out.fresh('at');
  }

  /** Writes code that `close` and `wait` leave. */
  stretch(write: () => void): void {
    const outer = this.label;
    this.label = this.unit.out.fresh('work');
    this.unit.out.block(`${this.label}:`, write);
    this.label = outer;
  }

  /** Goes on from a cut to the next. */
  goOn(rest: Rest): void {
    this.load();
    this.stretch(() => this.emit(rest));
  }

  /** The names of all that holds it between cuts. */
  locals(): string[] {
    return [this.at, ...[...this.chart.slots.keys()].map((id) => this.kept(id))];
  }

  load(): void {
    const { out } = this.unit;
    for (const { variable } of this.chart.slots.values())
      out.line(`${out.local(nameOf(variable))} = ${this.kept(variable.id)};`);
  }

  /** Its variables that stand for the piece on one Square go with it to another. */
  follow(from: string, to: string): void {
    for (const { variable } of this.chart.slots.values())
      if (variable.piece)
        this.unit.out.line(`if (${this.kept(variable.id)} === ${from}) ${this.kept(variable.id)} = ${to};`);
  }

  close(): void {
    this.unit.out.line(`${this.unit.out.local(this.at)} = 0;`);
    this.unit.out.line(`break ${this.label};`);
  }

  protected stay(cut: Cut): boolean {
    const { out } = this.unit;
    if (!this.canStay(cut)) {
      out.line(GIVE_UP);
      return true;
    }
    this.noteArrival(cut);
    this.cuts.add(cut);
    out.line(`${out.local(this.at)} = ${cut.id};`);
    for (const { variable } of this.chart.slots.values())
      out.line(`${this.kept(variable.id)} = ${out.local(nameOf(variable))};`);
    out.line(`break ${this.label};`);
    return true;
  }

  protected refuse(): void {
    this.unit.out.line(`return ${REFUSED};`);
  }

  protected fork(): void {
    this.unit.out.line(GIVE_UP);
  }

  protected countTurn(): void {
    this.unit.out.line(`if (++${this.unit.out.local('turns')} > ${MOST_TURNS}) ${GIVE_UP}`);
  }

  protected startList(list: string, matches: string): void {
    this.unit.out.line(`${list} = R.lastFirst(${matches});`);
  }

  protected hasNext(list: string): string {
    return `${list}.length > 0`;
  }

  protected takeNext(list: string, variable: string): void {
    this.unit.out.line(`${variable} = ${list}.pop();`);
  }

  protected failureNote(): undefined {
    return undefined;
  }

  private kept(id: number): string {
    return this.unit.out.local(`${this.at}v${id}`);
  }

  private canStay(cut: Cut): boolean {
    const { phase, arrows, ahead } = cut;
    if (!this.mayWait || arrows.length > 1 || phase === PARKED || phase === LAST) return false;
    if (phase === OWED && !isHot(cut)) return false;
    if (phase === ACTIVE) return true;
    // Deferred copies go on here by age, and under the scheduler as they were deferred. Only chance could tell.
    const { analysis } = this.unit.prepared;
    return (
      !isInLoop(cut) && !ahead.flatMap(queriesOf).some((query) => analysis.reading(query).reads.has(CHANCE))
    );
  }
}
