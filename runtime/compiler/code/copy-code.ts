import type { Slice } from '../../../charts/analysis/slice.ts';
import type { Chart, Element } from '../../../charts/model/chart.ts';
import { arrowsOf } from '../../../charts/model/walk.ts';
import type { Cut, LoweredChart, Rest } from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { COPY, nameOf } from '../names.ts';
import type { Expr, Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { Continuation } from './chart-code.ts';
import type { Needs } from './effect-code.ts';
import type { Unit } from './unit.ts';

/** The charts that one set of steps covers, all or a slice, and the code that takes their copies from cut to cut. */
export class CopyCode {
  readonly unit: Unit;
  readonly slice: Slice | undefined;
  readonly charts: LoweredChart[];
  readonly needs: Needs;

  constructor(unit: Unit, slice?: Slice) {
    this.unit = unit;
    this.slice = slice;
    this.charts = unit.prepared.lowered.charts.filter(({ chart }) => this.has(chart));
    const withPieces = this.charts.filter(({ slots }) =>
      [...slots.values()].some(({ variable }) => variable.piece),
    );
    this.needs = {
      isRead: (id) => slice?.reads.has(id) ?? true,
      hasPieces: withPieces.length > 0,
      hasLastingPieces: withPieces.some(({ lasting }) => lasting),
      isHeard: (verb) => {
        const signature = unit.prepared.signatures.of({ verb, args: [] });
        const arrows = (signature ? this.concerned(signature) : []).flatMap(({ cuts }) =>
          cuts.flatMap((cut) => cut.arrows),
        );
        return arrows.some(({ mode, message }) => mode !== 'executed' && message.verb === verb);
      },
    };
  }

  private has(chart: Chart): boolean {
    return this.slice?.charts.has(chart) ?? true;
  }

  concerned(signature: Signature): LoweredChart[] {
    return this.unit.prepared.concerned.get(signature)?.filter(({ chart }) => this.has(chart)) ?? [];
  }

  readonly matters = ({ ahead }: Pick<Cut, 'ahead'>): boolean => {
    const { slice } = this;
    const counts = (element: Element): boolean =>
      element.kind === 'while' ||
      element.kind === 'repeat' ||
      (element.kind === 'condition' && element.temperature === 'hot') ||
      arrowsOf(element).some(({ mode, message }) => mode !== 'executed' || slice?.sends.has(message));
    return slice === undefined || ahead.some(counts);
  };

  continuation(chart: LoweredChart, from?: Cut): Continuation {
    return new Continuation(this.unit, chart, from, this.slice && this.matters);
  }

  private readonly onwards = new Map<Rest, Map<Cut, Name>>();

  /** A call that takes the copy from a cut along a way out of it. */
  onward(cut: Cut, rest: Rest): Expr {
    const byCut = this.onwards.get(rest) ?? new Map<Cut, Name>();
    const name =
      byCut.get(cut) ??
      this.unit.out.define('onward', [COPY], () => {
        this.unit.load(cut.chart);
        this.continuation(cut.chart, cut).emit(rest);
      });
    this.onwards.set(rest, byCut.set(cut, name));
    return js`${name}(${COPY})`;
  }

  /** The copy has seen one of its cut's messages. */
  emitPassed(cut: Cut, index: number, result = false): void {
    const { unit } = this;
    const { out } = unit;
    const { done, arrows, chart } = cut;
    unit.save(chart, arrows[index].message.binds);
    if (done) {
      out.write`${nameOf(done)} |= ${1 << index};`;
      unit.save(chart, [done]);
    }
    out.write`if (${!done || js`${nameOf(done)} === ${2 ** arrows.length - 1}`}) ${this.onward(cut, cut.next)}; return ${result};`;
  }
}
