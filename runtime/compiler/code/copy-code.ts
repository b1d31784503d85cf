import type { Chart, Element } from '../../../charts/model/chart.ts';
import { CAPTURE } from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { arrowsOf } from '../../../charts/model/walk.ts';
import { Continuation } from './chart-code.ts';
import type { Cut, LoweredChart, Rest } from '../../forms/cuts.ts';
import { nameOf } from '../query/board-code.ts';
import type { Needs } from './effect-code.ts';
import type { Signature } from '../../forms/signatures.ts';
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
    const capture = unit.prepared.signatures.of({ verb: CAPTURE, args: [] });
    const withPieces = this.charts.filter(({ slots }) =>
      [...slots.values()].some(({ variable }) => variable.piece),
    );
    this.needs = {
      isRead: (id) => slice?.reads.has(id) ?? true,
      hasPieces: withPieces.length > 0,
      hasLastingPieces: withPieces.some(({ lasting }) => lasting),
      showsCaptures: (capture ? this.concerned(capture) : []).some(({ cuts }) =>
        cuts.some(({ arrows }) =>
          arrows.some(({ mode, message }) => mode !== 'executed' && message.verb === CAPTURE),
        ),
      ),
    };
  }

  private has(chart: Chart): boolean {
    return this.slice?.charts.has(chart) ?? true;
  }

  concerned(signature: Signature): LoweredChart[] {
    return this.unit.prepared.concerned.get(signature)?.filter(({ chart }) => this.has(chart)) ?? [];
  }

  readonly matters = ({ ahead }: Cut): boolean => {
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

  private readonly onwards = new Map<Rest, Map<Cut, string>>();

  /** The name of a function that takes a copy from a cut along a way out of it. */
  onward(cut: Cut, rest: Rest): string {
    const { out } = this.unit;
    const byCut = this.onwards.get(rest) ?? new Map<Cut, string>();
    this.onwards.set(rest, byCut);
    if (!byCut.has(cut)) {
      const name = out.define(out.fresh('onward'), ['c'], () => {
        this.unit.load(cut.chart);
        this.continuation(cut.chart, cut).emit(rest);
      });
      byCut.set(cut, name);
    }
    return byCut.get(cut) ?? '';
  }

  /** The copy `c` has seen one of its cut's messages. */
  emitPassed(cut: Cut, index: number, result = ''): void {
    const { unit } = this;
    const { done, arrows, chart } = cut;
    unit.save(chart, arrows[index].message.binds);
    if (done) {
      unit.out.line(`${nameOf(done)} |= ${1 << index};`);
      unit.save(chart, [done]);
    }
    unit.out.when(done ? `${nameOf(done)} === ${2 ** arrows.length - 1}` : 'true', () =>
      unit.out.line(`${this.onward(cut, cut.next)}(c);`),
    );
    unit.out.line(`return${result};`);
  }
}
